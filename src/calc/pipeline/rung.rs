//! A pipeline as a rung, so that it can race the others.

use pearl_derivation::grid::{Digit, Marks, Shape, log10_space};
use pearl_derivation::walk::{Step, Visit};
use pearl_derivation::{prune, stable};
use pearl_haskell::data::Data;
use pearl_haskell::machine::{Eval, Event, Fault};
use pearl_haskell::mistake::Checked;
use pearl_haskell::program::expr::{Expr, Global};
use pearl_haskell::types::Type;

use super::{FUEL, Pipeline};

/// The functions whose grids or nodes are counted.
const VISITING: [&str; 4] = ["expand", "search", "searchRec", "searchFirst"];

/// A stage such as `reverse` holds grids back. Past so many, those that it holds count as misses.
const MOST_HELD: u64 = 1 << 20;

impl Pipeline {
    /// What a race calls it, if it takes a puzzle and gives grids.
    pub fn name_as_rung(&self) -> Checked<String> {
        let may_be_grids =
            gives_grids(&self.gives) || self.gives.item().is_some_and(|it| it.id().is_none());
        if !self.is_function() || !may_be_grids {
            let gives = self.program.datatypes.show_types(&[&self.gives]).remove(0);
            return Err(self.expr.span.mistake(format!(
                "a rung takes a puzzle and gives [Grid], but this gives {gives}"
            )));
        }
        Ok(self.text())
    }

    /// The grids that its `expand` makes, or the nodes of its search. If it meets a fault it ends, and
    /// tells `report`.
    pub fn visits<Report: Fn(Fault)>(
        &self,
        puzzle: &Marks,
        report: Report,
    ) -> impl Iterator<Item = Visit<Vec<Digit>>> + use<Report> {
        let (shape, counted) = (puzzle.shape(), self.own_search());
        let reached = self.program.reached_from(&[&self.expr]);
        let counts_itself = counted.is_some()
            || VISITING.iter().any(|name| reached.contains(&self.program.built_in(name)));
        // With nothing else to count, as in `cp . map cp`, each item that a filter is given is a visit.
        let tested = self
            .stages
            .iter()
            .position(|it| !["filter", "take"].contains(&self.built_in(it)))
            .filter(|_| !counts_itself);
        let watch = |at: usize, value: Expr| {
            let value =
                if Some(at) == tested { self.call("runtimeVisitAll", vec![value]) } else { value };
            if at == 0 { self.call("runtimeEmitAll", vec![value]) } else { value }
        };
        let mut machine =
            self.machine(&self.stages, puzzle, &watch, counted).map(|(mut machine, input)| {
                machine.start(&[input]);
                machine
            });
        let before_visits = self.visiting().map_or(&[][..], |at| &self.stages[..at]);
        let streams =
            before_visits.iter().all(|it| ["filter", "map", "take"].contains(&self.built_in(it)));
        let (mut held, mut is_over, most_held) = (0, false, if streams { 1 } else { MOST_HELD });
        let step = move || loop {
            if held > if is_over { 0 } else { most_held } {
                held -= 1;
                return Some(Step::Fail);
            }
            let machine =
                machine.as_mut().map_err(|it| report(it.clone())).ok().filter(|_| !is_over)?;
            match machine.resume().map_err(&report).ok()? {
                Event::Done(_) => is_over = true,
                Event::Visit => (held, machine.fuel) = (held + 1, FUEL),
                Event::Emitted(grid) => {
                    (held, machine.fuel) = (held.saturating_sub(1), FUEL);
                    return digits(&grid, shape).map_err(&report).ok().map(Step::Done);
                }
            }
        };
        std::iter::from_fn(step).fuse().map(|step| Visit { depth: 0, step, note: () })
    }

    /// The user's own recursive function from a matrix to grids, whose calls are the nodes of a search.
    fn own_search(&self) -> Option<Global> {
        let program = &self.program;
        program.reached_from(&[&self.expr]).into_iter().rfind(|&it| {
            let (takes, gives) = program[it].scheme.body.uncurried();
            let takes_a_matrix = takes.last().is_some_and(|it| {
                it.cell().is_some()
                    || it.item().and_then(Type::item).is_some_and(Type::is_digit)
                        && it.has(&|part| part.id().is_some() && part.is_digit())
            });
            !program.is_built_in(it)
                && !program[it].cycle.is_empty()
                && takes_a_matrix
                && gives_grids(gives)
        })
    }

    /// The stage whose grids or nodes are counted.
    fn visiting(&self) -> Option<usize> {
        self.stages.iter().rposition(|it| VISITING.contains(&self.built_in(it)))
    }

    /// Whether it is only filters of an `expand`, and so goes through every grid.
    pub fn enumerates(&self) -> bool {
        self.stages.iter().map(|it| self.built_in(it)).find(|&name| name != "filter")
            == Some("expand")
    }

    /// The size of the one matrix that it expands, or that its search prunes to, if there is just one.
    pub fn log10_space(&self, puzzle: &Marks) -> Option<f64> {
        let at = self.visiting()?;
        let (mut machine, input) =
            self.machine(&self.stages[at + 1..], puzzle, &|_, value| value, None).ok()?;
        let matrix = machine.value(&[input]).ok()?.as_marks(puzzle.shape())?;
        Some(log10_space(&if self.built_in(&self.stages[at]) == "expand" {
            matrix
        } else {
            stable(prune, matrix)
        }))
    }
}

fn gives_grids(it: &Type) -> bool {
    it.item().and_then(Type::item).and_then(Type::item).is_some_and(Type::is_digit)
}

fn digits(grid: &Data, shape: Shape) -> Eval<Vec<Digit>> {
    let grid = grid.as_grid(shape).filter(|it| it.shape() == shape);
    let grid = grid.ok_or_else(|| {
        Fault::undefined(format!("it gave what is no {0}x{0} grid of digits", shape.side()))
    })?;
    grid.cells().copied().collect::<Option<_>>().ok_or(Fault::undefined("a grid has blanks"))
}
