//! Watching what each stage of a pipeline gives, without making it give any more.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use super::{FUEL, Marks, Pipeline};
use crate::draw::{Figure, drawn, figure};
use crate::eval::Machine;
use crate::eval::value::{Data, Eval, Fault, Kind, Value};
use crate::infer::Signature;
use crate::primitive::Primitive;
use crate::term::Term;
use crate::types::Type;

/// How many items of a lazy list a stage shows.
const SHOWN: usize = 3;

/// A stage of a pipeline, and a drawing of what came out of it.
pub struct Stage {
    pub name: String,
    /// How much of it was made, if it is a lazy list.
    pub made: Option<u64>,
    /// What was made, or the first items of that.
    pub text: String,
    pub figure: Option<Figure>,
}

impl Stage {
    /// What there is to say of a lazy list.
    pub fn laziness(&self) -> Option<String> {
        Some(match self.made? {
            0 => "a lazy list, of which no item was made".into(),
            1 => "a lazy list, of which 1 item was made".into(),
            count => format!("a lazy list, of which {count} items were made"),
        })
    }

    pub fn value(&self) -> String {
        let more = (self.made > Some(SHOWN as u64)).then(|| "...".into());
        let text = (self.made != Some(0)).then(|| self.text.clone());
        [self.laziness(), text, more].into_iter().flatten().join("\n")
    }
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
        let stages = seen
            .iter()
            .zip(atoms)
            .zip(&types)
            .rev()
            .filter_map(|((watch, atom), it)| watch.stage(atom.to_string(), it, shape));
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

    fn stage(&self, name: String, it: &Type, shape: Shape) -> Option<Stage> {
        let (value, made) = match self {
            Watch::NeverRan => return None,
            Watch::Whole(value) => (value.clone(), None),
            Watch::Lazy(first, count) => (Value::list(first.clone()), Some(*count)),
        };
        let (text, figure) = match Machine::new(shape, FUEL / 50).force(&value) {
            Ok(data) => (drawn(&data, it, shape, 3 * SHOWN), figure(&data, it, shape)),
            Err(Fault::GaveUp) => ("(too large to show)".into(), None),
            Err(fault) => (format!("({fault})"), None),
        };
        Some(Stage { name, made, text, figure })
    }
}
