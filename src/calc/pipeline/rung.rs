//! A pipeline as a rung, so that it can race the others.

use std::iter::from_fn;

use pearl_derivation::grid::{Digit, log10_space};
use pearl_derivation::walk::{Step, Visit};

use super::{FUEL, Marks, Pipeline};
use crate::eval::Machine;
use crate::eval::value::{Eval, Fault, Value};
use crate::mistake::Mistake;
use crate::primitive::Primitive;
use crate::term::Atom;
use crate::types::{Type, shown};
use pearl_derivation::{prune, stable};

impl Pipeline {
    /// What a race calls it, if it takes a puzzle and gives grids.
    pub fn name_as_rung(&self) -> Result<String, Mistake> {
        if !self.is_function()
            || !self.gives.item().is_some_and(|it| {
                it.is_grid() || it.item().and_then(Type::item) == Some(&Type::Int)
            })
        {
            let [gives] = shown([&self.gives]);
            let cause = format!("a rung takes a puzzle and gives [Grid], but this gives {gives}");
            return Err(self.term.span().unwrap_or_default().mistake(cause));
        }
        Ok(self.term.to_string())
    }

    /// The grids that its `expand` makes, or the nodes of its `search`. If it meets a fault it ends,
    /// and tells `report`.
    pub fn visits<Report: Fn(Fault)>(
        &self,
        puzzle: &Marks,
        report: Report,
    ) -> impl Iterator<Item = Visit<Vec<Digit>>> + use<Report> {
        let machine = Machine::new(puzzle.shape(), FUEL);
        let list = self.run(&machine, &self.term.0, puzzle, |_, value| value);
        let mut turns = list.map(|list| machine.turns(&list));
        // With no `expand` or `search` to count, as in `cp . map cp`, each turn is a visit.
        let counts_turns = !self.term.uses().has_any(&Primitive::VISITING);
        // A strict stage such as `reverse` makes its grids in a burst, and gives them out later. So a
        // grid is held, and is a miss only if it has not come out by the next burst or the end.
        let (mut seen, mut held) = (0, 0);
        let turn = move || {
            let turn = match &mut turns {
                Ok(turns) => turns.next(),
                Err(fault) => Some(Err(fault.clone())),
            };
            let is_over = turn.is_none();
            let grid = turn
                .unwrap_or(Ok(None))
                .and_then(|it| it.map(|it| digits(&machine, &it)).transpose());
            let grid = grid.map_err(&report).ok()?;
            let fresh = machine.visited() - std::mem::replace(&mut seen, machine.visited());
            let misses = match fresh {
                _ if is_over => std::mem::take(&mut held) + fresh,
                _ if counts_turns => u64::from(grid.is_none()),
                0 => 0,
                _ => std::mem::replace(&mut held, fresh),
            };
            held = held.saturating_sub(u64::from(grid.is_some()));
            match (misses, &grid) {
                (0, None) if is_over => return None,
                // Only at a visit can the race stop it, so until then the fuel must.
                (0, None) => {}
                _ => machine.refuel(FUEL),
            }
            Some((0..misses).map(|_| Step::Fail).chain(grid.map(Step::Done)))
        };
        from_fn(turn).flatten().map(|step| Visit { depth: 0, step, note: () })
    }

    /// Whether it is only filters of an `expand`, and so goes through every grid.
    pub fn enumerates(&self) -> bool {
        let mut stages = self.stages.0.iter().map(|atom| atom.primitive());
        stages.find(|&stage| stage != Some(Primitive::Filter)) == Some(Some(Primitive::Expand))
    }

    /// The size of the one matrix that it expands, or that its search prunes to, if there is just one.
    pub fn log10_space(&self, puzzle: &Marks) -> Option<f64> {
        let stages = &self.stages.0;
        let visits =
            |atom: &Atom| atom.primitive().is_some_and(|it| Primitive::VISITING.contains(&it));
        let at = stages.iter().rposition(visits)?;
        let machine = Machine::new(puzzle.shape(), FUEL);
        let matrix = self.run(&machine, &stages[at + 1..], puzzle, |_, value| value).ok()?;
        let matrix = machine.force(&matrix).ok()?.as_marks(puzzle.shape())?;
        let is_search = stages[at].primitive() != Some(Primitive::Expand);
        Some(log10_space(&if is_search { stable(prune, matrix) } else { matrix }))
    }
}

fn digits(machine: &Machine, grid: &Value) -> Eval<Vec<Digit>> {
    let grid = machine.filled(grid)?.ok_or(Fault::Undefined("a grid has blanks".into()))?;
    Ok(grid.cells().copied().collect())
}
