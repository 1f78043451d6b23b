//! The laws of the human techniques.

use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::{Plain, Show};
use pearl_check::verdict::{Verdict, each, equal, require, told_if};
use pearl_derivation::cases::random::{seed, shuffled};
use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Matrix, Shape, cols};
use pearl_derivation::naive::choices;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine;
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::Solver;
use pearl_solvers::solve::generate::Generator;
use pearl_solvers::techniques::{Deduction, Level, Position, Technique};
use quickcheck::{Arbitrary, Gen};

use super::reasons::{is_checked, sample};
use crate::cases::games::Game;
use crate::cases::proper::Proper;

/// A minimal classic puzzle, and another name for each digit.
#[derive(Clone)]
struct Relabelled(Grid, Vec<Digit>);

impl Arbitrary for Relabelled {
    fn arbitrary(g: &mut Gen) -> Relabelled {
        let made = Generator::new(&Rules::classic(Shape::CLASSIC)).generate(seed(g));
        Relabelled(made.expect("classic grids exist").puzzle, shuffled(g, Shape::CLASSIC.digits()))
    }
}

impl Show for Relabelled {
    fn show(&self) -> String {
        format!("{}1-9 become {:?}", self.0.show(), self.1)
    }
}

impl Input for Relabelled {}

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new(
            "deductions-sound",
            "every deduction keeps every solution, and fills a cell or removes a candidate",
            are_sound,
        ),
        Law::new(
            "path-replays",
            "filling in a path's placements gives its final grid",
            |game: &Game| {
                let path = game.position().path(Technique::ALL).collect_vec();
                let placed = path.iter().flat_map(|(step, _)| step.placed());
                let replayed = placed.fold(game.position().grid(), |grid, &(cell, digit)| {
                    grid.update(cell, Some(digit))
                });
                let stepped =
                    path.iter().fold(game.position(), |position, (step, _)| position.after(step));
                let end = path.last().map_or(game.position(), |(_, end)| end.clone());
                equal(("replayed", stepped.marks()), ("the end of the path", end.marks()))?;
                equal(("replayed", replayed), ("the end of the path", end.grid()))?;
                told_if(!path.is_empty())
            },
        ),
        Law::new(
            "basics-groups",
            "singles, locked candidates and clues, until stable, = the prune of groups",
            |game: &Game| {
                let end = game
                    .position()
                    .path(&Technique::ALL[..6])
                    .last()
                    .map_or(game.position(), |(_, end)| end);
                let pruned = engine::settled(game.rules(), game.marks.cells().copied().collect());
                let by_steps = (!end.is_contradictory()).then(|| end.marks());
                let pruned = pruned.map(|board| board.marks(game.marks.shape()));
                // The engine combines setters' clues, so with those it may remove more.
                let is_within = |all: &Matrix<Choices>| {
                    all.entries().all(|(cell, digits)| digits.is_subset(end.candidates(cell)))
                };
                if game.rules().clues().is_empty() || !pruned.as_ref().is_none_or(is_within) {
                    equal(("step by step", by_steps), ("groups", pruned))?;
                }
                told_if(!end.is_contradictory() && end.marks() != game.marks)
            },
        ),
        Law::new(
            "uniqueness-keeps",
            "a uniqueness step keeps the solution if it is the only one, and is not given otherwise",
            keeps_the_only_solution,
        ),
        Law::new(
            "level-invariant",
            "level . transpose = level . relabel = level, by the techniques that are prunes",
            |Relabelled(grid, names)| {
                let rules = Rules::classic(Shape::CLASSIC);
                // One step can spoil a uniqueness pattern, so with those the order of steps matters.
                let prunes = Technique::ALL.iter().copied().filter(|it| !it.needs_uniqueness());
                let prunes = prunes.collect_vec();
                let level = |grid: &Grid| {
                    Position::new(&rules, &choices(grid))
                        .map(|it| it.difficulty_with(&prunes).level)
                };
                let given = level(grid);
                let relabelled = grid.map(|cell| cell.map(|digit| names[digit.index()]));
                equal(
                    ("changed", Plain([level(&cols(grid)), level(&relabelled)])),
                    ("as given", Plain([given.clone(), given.clone()])),
                )?;
                told_if(given != Ok(Level::Easy))
            },
        ),
    ]
}

fn are_sound(game: &Game) -> Verdict {
    let position = game.position();
    let needed = Solver::Groups.candidates(game.rules(), &game.marks, Budget::UNLIMITED);
    let needed = needed.ok().and_then(Result::ok).ok_or("there are no candidates")?;
    let is_sound = |step: Deduction| {
        let after = position.after(&step);
        let lost = |(cell, &digits): (Cell, &Choices)| !digits.is_subset(after.candidates(cell));
        require(!needed.entries().any(lost), || format!("This loses a solution: {step}"))?;
        require((after.marks(), after.grid()) != (position.marks(), position.grid()), || {
            format!("This changes nothing: {step}")
        })?;
        told_if(needed.cells().all(|digits| !digits.is_empty()))
    };
    each(sample(game, 6).into_iter().map(is_sound))
}

/// At each position that singles and locked candidates lead through, with every given and with one fewer.
fn keeps_the_only_solution(Proper { set, puzzle }: &Proper) -> Verdict {
    let steps_from = |grid: &Grid| {
        let start =
            Position::new(&set.rules, &choices(grid)).expect("the rules are for this shape");
        let arguments = Technique::ALL.iter().filter(|it| it.needs_uniqueness());
        let positions = start.path(&Technique::ALL[..6]).map(|(_, position)| position).step_by(3);
        positions.flat_map(move |position| {
            let steps = arguments.clone().flat_map(|&it| position.some_deductions(it, 2));
            steps.map(|step| (position.clone(), step)).collect_vec()
        })
    };
    let looser = puzzle.givens().next().map(|(cell, _)| puzzle.update(cell, None));
    let looser = looser.filter(|it| engine::solutions(&set.rules, &choices(it)).nth(1).is_some());
    if let Some((_, step)) = looser.iter().flat_map(steps_from).next() {
        return Err(format!("Without its first given it has several solutions, and yet: {step}"));
    }
    let solution = engine::solutions(&set.rules, &choices(puzzle)).next().ok_or("no solution")?;
    let truths = solution.entries().map(|(cell, &digit)| (cell, digit)).collect_vec();
    each(steps_from(puzzle).map(|(position, step)| {
        let loses = step.removed().iter().any(|it| truths.contains(it));
        require(!loses, || format!("This loses the solution: {step}"))?;
        is_checked(&position, &step, &truths)
    }))
}
