//! Watching what each stage of a pipeline gives, without making it give any more.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use super::{FUEL, Marks, Pipeline};
use crate::calc::draw::drawn;
use crate::calc::eval::Machine;
use crate::calc::eval::value::{Data, Eval, Fault, Kind, Value};
use crate::calc::infer::Signature;
use crate::calc::primitive::Primitive;
use crate::calc::term::Term;
use crate::calc::types::Type;
use crate::grid::Shape;

/// How many items of a lazy list a stage shows.
const SHOWN: usize = 3;

/// A stage of a pipeline, and a drawing of what came out of it.
pub struct Stage {
    pub name: String,
    pub value: String,
}

impl Pipeline {
    /// What each stage gave, from the first to run, and the value in the end. A lazy list shows only
    /// what the later stages asked of it.
    pub fn staged(&self, puzzle: &Marks) -> (Vec<Stage>, Eval<Data>) {
        let (shape, atoms) = (puzzle.shape(), &self.stages.0);
        let machine = Machine::new(shape, FUEL);
        let types = (0..atoms.len())
            .map(|at| Signature::applied(&Term(atoms[at..].to_vec()), self.takes.as_ref()?));
        let types = types.map(|it| it.unwrap_or(Type::Int)).collect_vec();
        let watches: Rc<[RefCell<Watch>]> = atoms.iter().map(|_| Default::default()).collect();
        let watched = |at: usize, value: Value| {
            if !is_lazy_list(&types[at], &value) {
                *watches[at].borrow_mut() = Watch::Whole(value.clone());
                return value;
            }
            *watches[at].borrow_mut() = Watch::Lazy(vec![], 0);
            let watches = watches.clone();
            let spy = move |item: &[Value]| Ok(watches[at].borrow_mut().saw(&item[0]));
            let spy = Value::node(Kind::Foreign(1, Rc::new(spy)), vec![]);
            Value::primitive(Primitive::Map, vec![spy, value])
        };
        let result = self.run(&machine, atoms, puzzle, watched).and_then(|it| machine.force(&it));
        let seen = watches.iter().map(RefCell::take).collect_vec();
        let stages = seen.iter().zip(atoms).zip(&types).rev().filter_map(|((watch, atom), it)| {
            Some(Stage { name: atom.to_string(), value: watch.drawn(it, shape)? })
        });
        (stages.collect(), result)
    }
}

/// A matrix is small, and is shown whole.
fn is_lazy_list(it: &Type, value: &Value) -> bool {
    let is_call = matches!(value, Value::Node(node) if matches!(node.kind, Kind::Call(_)));
    is_call && it.item_as(Type::Line).is_none()
}

#[derive(Default)]
enum Watch {
    #[default]
    NeverRan,
    Whole(Value),
    /// The first items that were asked for, and how many were.
    Lazy(Vec<Value>, u64),
}

impl Watch {
    fn saw(&mut self, item: &Value) -> Value {
        if let Watch::Lazy(first, count) = self {
            first.extend((first.len() < SHOWN).then(|| item.clone()));
            *count += 1;
        }
        item.clone()
    }

    fn drawn(&self, it: &Type, shape: Shape) -> Option<String> {
        let draw = |value: &Value| match Machine::new(shape, FUEL / 50).force(value) {
            Ok(data) => drawn(&data, it, shape, 3 * SHOWN),
            Err(Fault::GaveUp) => "(too large to show)".into(),
            Err(fault) => format!("({fault})"),
        };
        Some(match self {
            Watch::NeverRan => return None,
            Watch::Whole(value) => draw(value),
            Watch::Lazy(_, 0) => "a lazy list, of which no item was made".into(),
            Watch::Lazy(first, count) => {
                let more = if *count > SHOWN as u64 { "\n..." } else { "" };
                let made =
                    if *count == 1 { "1 item was".into() } else { format!("{count} items were") };
                format!(
                    "a lazy list, of which {made} made\n{}{more}",
                    draw(&Value::list(first.clone()))
                )
            }
        })
    }
}
