//! Watching what each stage of a pipeline gives, without making it give any more.

use itertools::Itertools;
use pearl_derivation::grid::Marks;
use pearl_haskell::data::Data;
use pearl_haskell::machine::{Eval, Fault, NOTED};
use pearl_haskell::program::expr::{Expr, Kind};
use pearl_haskell::types::Type;

use super::{FUEL, Pipeline};
use crate::draw::Exhibit;
use crate::kernel::Kernel;
use crate::printing::Printer;

/// A stage of a pipeline, and a drawing of what came out of it.
pub struct Stage {
    /// What was made, or the first items of that.
    pub exhibit: Exhibit,
    /// How much of it was made, if it is a lazy list.
    pub made: Option<u64>,
    ending: Ending,
}

/// Why a lazy list gave no more.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Reached,
    NotAskedFor,
    Stopped,
}

impl Stage {
    /// What there is to say of a lazy list.
    pub fn laziness(&self) -> Option<String> {
        let made = match self.made? {
            0 if self.ending == Ending::Reached => return Some("an empty list".into()),
            0 => "no item was made".into(),
            1 => "1 item was made".into(),
            count => format!("{count} items were made"),
        };
        let stopped = if self.ending == Ending::Stopped { " before the work stopped" } else { "" };
        Some(format!("a lazy list, of which {made}{stopped}"))
    }

    /// Whether it is a list that has, or may have, more items than are shown.
    pub fn is_cut(&self) -> bool {
        self.made.is_some_and(|made| made > NOTED as u64 || self.ending != Ending::Reached)
    }

    /// Its first items, in a form that cannot be taken for the whole if it is not.
    pub fn text(&self) -> String {
        let text = &self.exhibit.text;
        match text.strip_suffix(']').filter(|_| {
            !text.contains('\n') && !text.starts_with("[[") && self.exhibit.figure.is_none()
        }) {
            _ if !self.is_cut() => text.clone(),
            _ if self.made == Some(0) => "...".into(),
            Some(items) => format!("{items},...]"),
            None => format!("{text}\n..."),
        }
    }

    pub fn value(&self) -> String {
        let text = (self.made != Some(0)).then(|| self.text());
        [self.laziness(), text].into_iter().flatten().join("\n")
    }
}

impl Pipeline {
    /// What each stage gave, from the first to run, and the value in the end. A lazy list shows only
    /// what the later stages asked of it.
    pub fn staged(&self, puzzle: &Marks) -> (Vec<Stage>, Eval<Data>) {
        let type_at = |at| self.gives_for(&self.stages[at..], &self.takes.as_ref()?.0);
        let types =
            (0..self.stages.len()).map(|at| type_at(at).unwrap_or(Type::Variable(0))).collect_vec();
        // A matrix is small, and is shown whole.
        let is_lazy = |at: usize| types[at].item().is_some() && types[at].cell().is_none();
        let watch = |at: usize, value: Expr| {
            let number = Kind::Literal(Data::Int(2 * at as i64)).into();
            self.call(
                if is_lazy(at) { "runtimeNoteAll" } else { "runtimeNoteOne" },
                vec![number, value],
            )
        };
        let (mut machine, input) = match self.machine(&self.stages, puzzle, &watch, None) {
            Ok(ready) => ready,
            Err(fault) => return (vec![], Err(fault)),
        };
        let (result, mut stages) = (machine.value(&[input]), Vec::new());
        for (at, it) in types.iter().enumerate().rev() {
            machine.fuel = FUEL / 50;
            let ((count, noted), name) = (machine.noted(2 * at), self.stage_name(&self.stages[at]));
            let plain = |text| Exhibit { name: name.clone(), text, figure: None };
            let exhibit = match noted {
                Ok(items) if is_lazy(at) => {
                    self.pen(puzzle.shape()).exhibit(&name, &items, it, 3 * NOTED)
                }
                Ok(items) => items.items().first().map_or_else(
                    || plain("(never asked for)".into()),
                    |value| self.pen(puzzle.shape()).exhibit(&name, value, it, 3 * NOTED),
                ),
                Err(Fault::GaveUp) => plain("(too large to show)".into()),
                Err(fault) => plain(format!("({fault})")),
            };
            let ending = match (machine.noted(2 * at + 1).0, &result) {
                (1.., _) => Ending::Reached,
                (0, Ok(_)) => Ending::NotAskedFor,
                (0, Err(_)) => Ending::Stopped,
            };
            stages.push(Stage { exhibit, made: is_lazy(at).then_some(count), ending });
        }
        (stages, result)
    }

    /// As it was typed, unless it comes from a definition.
    fn stage_name(&self, stage: &Expr) -> String {
        if self.expr.parts().iter().any(|it| std::sync::Arc::ptr_eq(&it.kind, &stage.kind)) {
            return stage.span.text(&self.source);
        }
        let term = Kernel::new(&self.program, &[]).term(stage);
        term.map_or("a stage".into(), |it| Printer::new(&self.program, []).text(&it))
    }
}
