//! The laws of the human techniques.

use pearl_check::runner::{Input, Law};
use pearl_check::show::{Plain, Show};
use pearl_check::verdict::{Verdict, equal, require, told_if};
use pearl_derivation::cases::random::{seed, shuffled};
use pearl_derivation::grid::{Digit, Grid, Marks, Shape, cols};
use pearl_derivation::naive::choices;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::{self, Rules};
use pearl_solvers::solve::Solver;
use pearl_solvers::solve::generate::Generator;
use pearl_solvers::techniques::{Deduction, Level, Position, Technique};
use quickcheck::{Arbitrary, Gen};

use super::reasons::{candidates_of, check_step, sample};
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
            path_replays,
        ),
        Law::new(
            "basics-groups",
            "singles, locked candidates and clues, until stable, = the prune of groups",
            basics_are_the_prune,
        ),
        Law::new(
            "uniqueness-keeps",
            "a uniqueness step keeps the solution if it is the only one, and is not given otherwise",
            keeps_the_only_solution,
        ),
        Law::new(
            "level-invariant",
            "level . transpose = level . relabel = level, by the techniques that are prunes",
            level_is_invariant,
        ),
    ]
}

/// The positions that these techniques lead through, from `start` to the end.
fn positions(start: Position, techniques: &[Technique]) -> Vec<Position> {
    let path = start.path(techniques);
    let mut positions = vec![start];
    for (_, after) in path {
        positions.push(after);
    }
    positions
}

/// Whether a position has every candidate of `marks`.
fn keeps(position: &Position, marks: &Marks) -> bool {
    marks.shape().cells().all(|cell| marks[cell].is_subset(position.candidates(cell)))
}

fn are_sound(game: &Game) -> Verdict {
    let position = game.position();
    let Ok(Ok(needed)) = Solver::Groups.candidates(game.rules(), &game.marks, Budget::UNLIMITED)
    else {
        return Err("there are no candidates".into());
    };
    let steps = sample(game, 6);
    for step in &steps {
        let after = position.after(step);
        require(keeps(&after, &needed), || format!("This loses a solution: {step}"))?;
        let has_changed = after.marks() != position.marks() || after.grid() != position.grid();
        require(has_changed, || format!("This changes nothing: {step}"))?;
    }
    told_if(!steps.is_empty() && needed.cells().all(|digits| !digits.is_empty()))
}

fn path_replays(game: &Game) -> Verdict {
    let start = game.position();
    let (mut grid, mut stepped, mut end) = (start.grid(), start.clone(), None);
    for (step, after) in start.path(Technique::ALL) {
        for &(cell, digit) in step.placed() {
            grid = grid.update(cell, Some(digit));
        }
        stepped = stepped.after(&step);
        end = Some(after);
    }
    let Some(end) = end else { return told_if(false) };
    equal(("replayed", stepped.marks()), ("the end of the path", end.marks()))?;
    equal(("replayed", grid), ("the end of the path", end.grid()))?;
    told_if(true)
}

fn basics_are_the_prune(game: &Game) -> Verdict {
    let end = positions(game.position(), Technique::BASIC).pop().expect("it has the start");
    let by_steps = (!end.is_contradictory()).then(|| end.marks());
    let pruned = engine::settled(game.rules(), game.marks.cells().copied().collect());
    let pruned = pruned.map(|board| board.marks(game.marks.shape()));
    // The engine combines setters' clues, so with those it may remove more.
    let may_differ =
        !game.rules().clues().is_empty() && pruned.as_ref().is_none_or(|marks| keeps(&end, marks));
    if !may_differ {
        equal(("step by step", by_steps), ("groups", pruned))?;
    }
    told_if(!end.is_contradictory() && end.marks() != game.marks)
}

/// It tries the puzzle with every given, and with one fewer.
fn keeps_the_only_solution(Proper { set, puzzle }: &Proper) -> Verdict {
    let solutions = |grid: &Grid| engine::solutions(&set.rules, &choices(grid));
    if let Some((first, _)) = puzzle.givens().next() {
        let looser = puzzle.update(first, None);
        if solutions(&looser).nth(1).is_some()
            && let Some((_, step)) = uniqueness_steps(&set.rules, &looser).first()
        {
            return Err(format!(
                "Without its first given it has several solutions, and yet: {step}"
            ));
        }
    }
    let truths = candidates_of(&solutions(puzzle).next().ok_or("no solution")?);
    let steps = uniqueness_steps(&set.rules, puzzle);
    for (position, step) in &steps {
        let loses = step.removed().iter().any(|removed| truths.contains(removed));
        require(!loses, || format!("This loses the solution: {step}"))?;
        check_step(position, step, &truths)?;
    }
    told_if(!steps.is_empty())
}

/// A few uniqueness steps from every third position that the basic techniques lead to.
fn uniqueness_steps(rules: &Rules, grid: &Grid) -> Vec<(Position, Deduction)> {
    let start = Position::new(rules, &choices(grid)).expect("the rules are for this shape");
    let mut steps = vec![];
    for position in positions(start, Technique::BASIC)[1..].iter().step_by(3) {
        for &technique in Technique::ALL.iter().filter(|technique| technique.needs_uniqueness()) {
            for step in position.some_deductions(technique, 2) {
                steps.push((position.clone(), step));
            }
        }
    }
    steps
}

fn level_is_invariant(Relabelled(grid, names): &Relabelled) -> Verdict {
    let rules = Rules::classic(Shape::CLASSIC);
    // One step can spoil a uniqueness pattern, so with those the order of steps matters.
    let mut prunes = Technique::ALL.to_vec();
    prunes.retain(|technique| !technique.needs_uniqueness());
    let level = |grid: &Grid| {
        let position = Position::new(&rules, &choices(grid)).expect("the grid is a classic 9x9");
        position.difficulty_with(&prunes).level
    };
    let given = level(grid);
    let relabelled = grid.map(|cell| cell.map(|digit| names[digit.index()]));
    let changed = [level(&cols(grid)), level(&relabelled)];
    equal(("changed", Plain(changed)), ("as given", Plain([given; 2])))?;
    told_if(given != Level::Easy)
}
