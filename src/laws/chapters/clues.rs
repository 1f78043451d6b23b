//! The laws of setters' clues: Bird's `prune-row`, for any rule.

use itertools::{Itertools, iproduct};
use pearl_check::runner::{Evidence, Input, Law, Tried, run};
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, each, equal, require, same_items, told_if};
use pearl_derivation::cases::random::{Origin, below, pick, shape_among, shuffled};
use pearl_derivation::grid::{Cell, Choices, Digit, Filled, Marks, Matrix, Shape};
use pearl_derivation::list::cp;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine;
use pearl_solvers::engine::Rules;
use pearl_solvers::engine::sliced::{self, Search};
use pearl_solvers::rules::{Classic, Clue, support};
use pearl_solvers::solve::Solver;
use quickcheck::{Arbitrary, Gen};

use crate::cases::clued::{Clued, clue_for, every_kind};

const SUPPORT: &str = "the prune of a clue contains support ok, and is ok once its cells are fixed";

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::checked_by("clue-support-short", SUPPORT, |_| {
            run(short_clues(), |Short(clue)| exhausted(clue))
        })
        .known_by(Evidence::Exhaustive(
            "each kind on up to four cells, with all choices of three digits",
        )),
        Law::new("clue-support", SUPPORT, |Loose { shape, clue, choices }| {
            let rules = Rules::new(*shape, clue.clone()).expect("it fits");
            let fillings =
                cp(choices.clone()).take(20).map(|it| it.into_iter().map(Choices::only).collect());
            each(
                [choices.clone()]
                    .into_iter()
                    .chain(fillings)
                    .map(|it| keeps_support(&rules, clue, &it)),
            )
        }),
        Law::new("clues-filter", "groups clues ~ filter (all ok clues) . solve", |case: &Clued| {
            let (found, specified) =
                (engine::solutions(&case.rules(), &case.marks), case.specified());
            let told = (1..case.classic().len()).contains(&specified.len());
            same_items(("groups clues m", found.collect()), ("the specification", specified))?;
            told_if(told)
        }),
        Law::new(
            "clues-candidates",
            "candidates clues = support (all ok clues)",
            |case: &Clued| {
                let found =
                    Solver::Groups.candidates(&case.rules(), &case.marks, Budget::UNLIMITED);
                let solutions = case.specified();
                let of_cell = |cell| solutions.iter().map(|grid| grid[cell]).collect();
                let specified = Matrix::from_fn(case.marks.shape(), of_cell);
                let found = found.ok().and_then(Result::ok).ok_or("It gave no answer.")?;
                equal(("candidates", found), ("the specification", specified))?;
                told_if(solutions.len() > 1)
            },
        ),
        Law::new(
            "sliced-filter",
            "the search of 512 boards at a time ~ filter (all ok clues) . solve",
            sliced_filters,
        ),
        Law::new("derived-holds", "every solution satisfies every derived equation", derived_hold),
    ]
}

/// `groups` would finish these small cases before the lanes were set up, so this calls them itself.
/// It checks their solutions, and then their candidates.
fn sliced_filters(case: &Clued) -> Verdict {
    let (rules, shape) = (case.rules(), case.marks.shape());
    if !Search::takes(&rules) {
        return told_if(false);
    }
    let cells = case.marks.cells().copied().collect_vec();
    let search = || Search::new(&rules, &cells, Vec::new()).hasty();
    let found = search().flat_map(|round| round.solutions).map(|it| Matrix::from_cells(shape, &it));
    let specified = case.specified();
    let used: Marks =
        Matrix::from_fn(shape, |cell| specified.iter().map(|grid| grid[cell]).collect());
    let told = (1..case.classic().len()).contains(&specified.len());
    same_items(("the lanes", found.collect()), ("the specification", specified))?;
    let seen = search().candidates(vec![Choices::NONE; cells.len()], Budget::UNLIMITED);
    let seen = Matrix::from_cells(shape, &seen.map_err(|it| it.to_string())?);
    equal(("their candidates", seen), ("the specification", used))?;
    told_if(told)
}

/// The cells of a clue, each once.
fn own_cells(shape: Shape, clue: &Clue) -> Vec<Cell> {
    clue.cells(shape).into_iter().unique().collect()
}

/// `choices` are those of its own cells. It tells if the prune removed something.
fn keeps_support(rules: &Rules, clue: &Clue, choices: &[Choices]) -> Verdict {
    let (shape, own) = (rules.shape(), own_cells(rules.shape(), clue));
    let places = clue
        .cells(shape)
        .iter()
        .filter_map(|cell| own.iter().position(|it| it == cell))
        .collect_vec();
    let ok = |digits: &[Digit]| clue.ok(shape, &places.iter().map(|&at| digits[at]).collect_vec());
    keeps(rules, &own, choices, &support(&ok, choices))
}

fn keeps(rules: &Rules, own: &[Cell], choices: &[Choices], supported: &[Choices]) -> Verdict {
    let shape = rules.shape();
    let mut cells = vec![shape.digits(); shape.area()];
    own.iter().zip(choices).for_each(|(&cell, &left)| cells[shape.index(cell)] = left);
    let board = engine::settled(rules, cells);
    let left =
        |&cell: &Cell| board.as_ref().map_or(Choices::NONE, |it| it.choices(shape.index(cell)));
    let pruned = own.iter().map(left).collect_vec();
    let contains = supported.iter().zip(&pruned).all(|(wanted, &left)| wanted.is_subset(left));
    let is_fixed = choices.iter().all(|it| it.len() == 1);
    require(contains && (!is_fixed || pruned == supported), || {
        format!("Of {choices:?} the prune leaves {pruned:?}, and support ok leaves {supported:?}.")
    })?;
    told_if(pruned != choices)
}

/// A clue on a grid with three digits.
struct Short(Clue);

fn three() -> Shape {
    Shape::new(3, 1).expect("three is a side")
}

fn short_clues() -> impl Iterator<Item = Short> {
    let [a, b, c, d] = [(0, 0), (1, 2), (2, 1), (1, 1)].map(|(row, col)| Cell::new(row, col));
    let lines = [vec![b], vec![a, b], vec![a, b, c], vec![a, b, a], vec![c, b, a, d]];
    let clues =
        iproduct!(lines, 0..8).flat_map(|(line, number)| every_kind(three(), &line, number));
    clues.unique().filter(|clue| own_cells(three(), clue).len() <= 4).map(Short)
}

/// `support ok` of every row of choices. The `filter ok` is done once, on all the digits.
fn exhausted(clue: &Clue) -> Verdict {
    let (shape, own) = (three(), own_cells(three(), clue));
    let rules = Rules::new(shape, clue.clone()).expect("it fits");
    let held = |digits: &[Digit], cell| Some(digits[own.iter().position(|&it| it == cell)?]);
    let is_ok = |digits: &Vec<Digit>| {
        clue.ok(
            shape,
            &clue.cells(shape).into_iter().filter_map(|it| held(digits, it)).collect_vec(),
        )
    };
    let allowed = cp(vec![shape.digits(); own.len()]).filter(is_ok).collect_vec();
    each(cp(vec![(1..8).map(Choices::from_bits); own.len()]).map(|choices| {
        let within =
            |digits: &&Vec<Digit>| digits.iter().zip(&choices).all(|(&it, set)| set.contains(it));
        let column = |at: usize| allowed.iter().filter(within).map(|digits| digits[at]).collect();
        keeps(&rules, &own, &choices, &(0..own.len()).map(column).collect_vec())
    }))
}

impl Show for Short {
    fn show(&self) -> String {
        format!("clue = {:?}\n", self.0)
    }
}

impl Tried for Short {
    fn smaller(&self) -> Box<dyn Iterator<Item = Short>> {
        Box::new(std::iter::empty())
    }
}

/// A clue on a larger grid, and a few choices for each of its own cells.
#[derive(Clone)]
struct Loose {
    shape: Shape,
    clue: Clue,
    choices: Vec<Choices>,
}

impl Arbitrary for Loose {
    fn arbitrary(g: &mut Gen) -> Loose {
        let shape = shape_among(g, &[(2, 2), (3, 2), (4, 2), (3, 3)]);
        let (grid, cells) = (Origin::new(g, shape).filled(), shape.cells().collect_vec());
        let clue = clue_for(g, &grid, &cells);
        let own = own_cells(shape, &clue);
        let open = shuffled(g, own.iter().copied()).into_iter().take(5).collect_vec();
        let loosened = |cell: Cell| {
            let more = if open.contains(&cell) { below(g, 4) } else { 0 };
            (0..more).map(|_| pick(g, shape.digits())).chain([grid[cell]]).collect()
        };
        Loose { choices: own.into_iter().map(loosened).collect(), shape, clue }
    }
}

impl Show for Loose {
    fn show(&self) -> String {
        format!("boxes = {}\nclue = {:?}\n", self.shape, self.clue)
    }
}

impl Input for Loose {}

/// A solved grid, some sums that it keeps, and some of its cells as givens.
#[derive(Clone)]
struct Summed {
    grid: Filled,
    sums: Vec<Clue>,
    givens: Vec<Cell>,
}

impl Arbitrary for Summed {
    fn arbitrary(g: &mut Gen) -> Summed {
        let shape = shape_among(g, &[(2, 2), (3, 2), (2, 3), (3, 3)]);
        let grid = Origin::new(g, shape).filled();
        let sum = |g: &mut Gen| {
            // Near one another in reading order, so that they cancel against rows and boxes.
            let (first, step) = (below(g, shape.area()), pick(g, [1, 1, shape.side()]));
            let cells = shape.cells().skip(first).step_by(step).take(pick(g, 2..6)).collect_vec();
            Clue::Sum(cells.iter().map(|&it| grid[it].get()).sum(), cells)
        };
        let sums = (0..pick(g, 1..=shape.side())).map(|_| sum(g)).collect();
        let givens = shuffled(g, shape.cells()).into_iter().take(below(g, shape.side())).collect();
        Summed { grid, sums, givens }
    }
}

impl Show for Summed {
    fn show(&self) -> String {
        format!("clues = {:?}\ngivens = {:?}\n{}", self.sums, self.givens, self.grid.show())
    }
}

impl Input for Summed {}

/// It tells if some equation has both signs, and so is no clue and no group.
fn derived_hold(Summed { grid, sums, givens }: &Summed) -> Verdict {
    let shape = grid.shape();
    let rules = Rules::new(shape, (Classic, sums.clone())).expect("they fit");
    let choices =
        |cell| if givens.contains(&cell) { Choices::only(grid[cell]) } else { shape.digits() };
    each(sliced::derived(&rules, &choices, 30).into_iter().map(|equation| {
        let terms = equation.terms.iter().map(|&(cell, weight)| weight * grid[cell].get() as i64);
        require(terms.sum::<i64>() == equation.total, || format!("It breaks {equation:?}."))?;
        told_if(!equation.terms.iter().map(|term| term.1 > 0).all_equal())
    }))
}
