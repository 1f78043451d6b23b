//! The laws of setters' clues: Bird's `prune-row`, for any rule.

use itertools::Itertools;
use pearl_check::runner::{Evidence, Input, Law, Tried, run};
use pearl_check::show::Show;
use pearl_check::verdict::{Passed, Verdict, equal, require, same_items, told_if};
use pearl_derivation::cases::random::{Origin, below, pick, shape_among, shuffled};
use pearl_derivation::grid::{Cell, Choices, Digit, Filled, Marks, Matrix, Shape};
use pearl_derivation::list::cp;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::sliced::{Settings, SlicedSearch, derived_equations};
use pearl_solvers::engine::{self, Rules};
use pearl_solvers::rules::{Classic, Clue, support};
use pearl_solvers::solve::Solver;
use quickcheck::{Arbitrary, Gen};

use crate::cases::clued::{Clued, clue_for, every_kind};

const SUPPORT: &str = "the prune of a clue contains support ok, and is ok once its cells are fixed";

/// Thresholds so low that a small search does all that a long one does.
const EAGER: Settings = Settings {
    busy_boards: 0,
    first_inprocessing: 2,
    equations_for_restart: 0,
    stall_limit: 4,
    listed_solutions: 1,
};

pub(super) fn laws() -> Vec<Law> {
    let scope = "each kind on up to four cells, with all choices of three digits";
    vec![
        Law::checked_by("clue-support-short", SUPPORT, |_| {
            run(short_clues().into_iter(), keeps_support_of_all_choices)
        })
        .known_by(Evidence::Exhaustive(scope)),
        Law::new("clue-support", SUPPORT, keeps_support),
        Law::new("clues-filter", "groups clues ~ filter (all ok clues) . solve", groups_filters),
        Law::new("clues-candidates", "candidates clues = support (all ok clues)", finds_candidates),
        Law::new(
            "sliced-filter",
            "the search of 512 boards at a time ~ filter (all ok clues) . solve",
            sliced_filters,
        ),
        Law::new("derived-holds", "every solution satisfies every derived equation", derived_hold),
    ]
}

fn groups_filters(case: &Clued) -> Verdict {
    is_specified(case, ("groups clues m", engine::solutions(&case.rules(), &case.marks).collect()))
}

fn finds_candidates(case: &Clued) -> Verdict {
    let Ok(Ok(found)) = Solver::Groups.candidates(&case.rules(), &case.marks, Budget::UNLIMITED)
    else {
        return Err("It gave no answer.".into());
    };
    let solutions = case.specified();
    equal(("candidates", found), ("the specification", digits_used(case, &solutions)))?;
    told_if(solutions.len() > 1)
}

/// `groups` would finish these small cases by the plain search, so this calls the sliced one itself.
/// It checks its solutions, and then its candidates.
fn sliced_filters(case: &Clued) -> Verdict {
    let (rules, shape) = (case.rules(), case.marks.shape());
    if !SlicedSearch::takes(&rules) {
        return told_if(false);
    }
    let cells = case.marks.cells().copied().collect_vec();
    let search = || SlicedSearch::with_settings(&rules, &cells, EAGER);
    let mut found = Vec::new();
    for round in search() {
        found.extend(round.solutions.iter().map(|digits| Matrix::from_cells(shape, digits)));
    }
    let used = digits_used(case, &found);
    let passed = is_specified(case, ("the lanes", found))?;
    let seen = search().candidates(vec![Choices::NONE; cells.len()], Budget::UNLIMITED);
    let seen = Matrix::from_cells(shape, &seen.map_err(|gave_up| gave_up.to_string())?);
    equal(("their candidates", seen), ("the specification", used))?;
    Ok(passed)
}

/// It tells if the clues rule out some of the classic solutions, and not all.
fn is_specified(case: &Clued, found: (&str, Vec<Filled>)) -> Verdict {
    let specified = case.specified();
    let told = (1..case.classic().len()).contains(&specified.len());
    same_items(found, ("the specification", specified))?;
    told_if(told)
}

/// For each cell, the digits that it holds in these solutions.
fn digits_used(case: &Clued, solutions: &[Filled]) -> Marks {
    Matrix::from_fn(case.marks.shape(), |cell| solutions.iter().map(|grid| grid[cell]).collect())
}

/// For the choices of the case, and for the first twenty ways to fill them.
fn keeps_support(ClueWithChoices { shape, clue, choices }: &ClueWithChoices) -> Verdict {
    let lone = LoneClue::new(*shape, clue);
    let check = |choices: &[Choices]| {
        lone.prune_contains(choices, &support(&|digits| lone.ok(digits), choices))
    };
    let mut told = check(choices)? == Passed::Told;
    for digits in cp(choices.clone()).take(20) {
        told |= check(&digits.into_iter().map(Choices::only).collect_vec())? == Passed::Told;
    }
    told_if(told)
}

/// For every choice of three digits in each cell. To save time, `filter ok` is done once, on all the
/// digits, and each `support ok` is read off the result.
fn keeps_support_of_all_choices(ShortClue(clue): &ShortClue) -> Verdict {
    let (lone, mut told) = (LoneClue::new(three(), clue), false);
    let length = lone.cells.len();
    let allowed = cp(vec![three().digits(); length]).filter(|digits| lone.ok(digits)).collect_vec();
    for choices in cp(vec![(1..8).map(Choices::from_bits); length]) {
        let mut supported = vec![Choices::NONE; length];
        for digits in &allowed {
            if digits.iter().zip(&choices).all(|(&digit, cell)| cell.contains(digit)) {
                for (cell, &digit) in supported.iter_mut().zip(digits) {
                    *cell = *cell | Choices::only(digit);
                }
            }
        }
        told |= lone.prune_contains(&choices, &supported)? == Passed::Told;
    }
    told_if(told)
}

/// The cells of a clue, each once.
fn own_cells(shape: Shape, clue: &Clue) -> Vec<Cell> {
    clue.cells(shape).into_iter().unique().collect()
}

/// A clue as the only rule of a grid. Its methods take a value for each of its own cells.
struct LoneClue<'a> {
    clue: &'a Clue,
    rules: Rules,
    cells: Vec<Cell>,
    /// For each cell that the clue reads, its place among its own cells.
    places: Vec<usize>,
}

impl LoneClue<'_> {
    fn new(shape: Shape, clue: &Clue) -> LoneClue<'_> {
        let cells = own_cells(shape, clue);
        let place = |cell| cells.iter().position(|own| own == cell);
        let places = clue.cells(shape).iter().filter_map(place).collect();
        LoneClue { clue, rules: Rules::new(shape, clue.clone()).expect("it fits"), cells, places }
    }

    fn ok(&self, digits: &[Digit]) -> bool {
        let read = self.places.iter().map(|&place| digits[place]).collect_vec();
        self.clue.ok(self.rules.shape(), &read)
    }

    /// The law, given what `support ok` leaves of the choices. It tells if the prune removed
    /// something.
    fn prune_contains(&self, choices: &[Choices], supported: &[Choices]) -> Verdict {
        let shape = self.rules.shape();
        let mut all = vec![shape.digits(); shape.area()];
        for (&cell, &choices) in self.cells.iter().zip(choices) {
            all[shape.index(cell)] = choices;
        }
        let pruned = match engine::settled(&self.rules, all) {
            Some(board) => {
                self.cells.iter().map(|&cell| board.choices(shape.index(cell))).collect()
            }
            None => vec![Choices::NONE; choices.len()],
        };
        let contains = supported.iter().zip(&pruned).all(|(wanted, &left)| wanted.is_subset(left));
        let is_fixed = choices.iter().all(|cell| cell.len() == 1);
        require(contains && (!is_fixed || pruned == supported), || {
            format!(
                "Of {choices:?} the prune leaves {pruned:?}, and support ok leaves {supported:?}."
            )
        })?;
        told_if(pruned != choices)
    }
}

/// It tells if some equation has both signs, and so is no clue and no group.
fn derived_hold(GridWithSums { grid, sums, givens }: &GridWithSums) -> Verdict {
    let (shape, mut told) = (grid.shape(), false);
    let rules = Rules::new(shape, (Classic, sums.clone())).expect("they fit");
    let choices =
        |cell| if givens.contains(&cell) { Choices::only(grid[cell]) } else { shape.digits() };
    for equation in derived_equations(&rules, &choices, 30) {
        let terms = equation.terms.iter().map(|&(cell, weight)| weight * grid[cell].get() as i64);
        require(terms.sum::<i64>() == equation.total, || format!("It breaks {equation:?}."))?;
        told |= !equation.terms.iter().map(|&(_, weight)| weight > 0).all_equal();
    }
    told_if(told)
}

/// A clue on a grid with three digits.
struct ShortClue(Clue);

fn three() -> Shape {
    Shape::new(3, 1).expect("three is a side")
}

fn short_clues() -> Vec<ShortClue> {
    let [a, b, c, d] = [(0, 0), (1, 2), (2, 1), (1, 1)].map(|(row, col)| Cell::new(row, col));
    let mut clues = Vec::new();
    for line in [vec![b], vec![a, b], vec![a, b, c], vec![a, b, a], vec![c, b, a, d]] {
        for number in 0..8 {
            for clue in every_kind(three(), &line, number) {
                if own_cells(three(), &clue).len() <= 4 && !clues.contains(&clue) {
                    clues.push(clue);
                }
            }
        }
    }
    clues.into_iter().map(ShortClue).collect()
}

impl Show for ShortClue {
    fn show(&self) -> String {
        format!("clue = {:?}\n", self.0)
    }
}

impl Tried for ShortClue {
    fn smaller(&self) -> Box<dyn Iterator<Item = ShortClue>> {
        Box::new(std::iter::empty())
    }
}

/// A clue on a larger grid, and a few choices for each of its own cells.
#[derive(Clone)]
struct ClueWithChoices {
    shape: Shape,
    clue: Clue,
    choices: Vec<Choices>,
}

impl Arbitrary for ClueWithChoices {
    fn arbitrary(g: &mut Gen) -> ClueWithChoices {
        let shape = shape_among(g, &[(2, 2), (3, 2), (4, 2), (3, 3)]);
        let (grid, cells) = (Origin::new(g, shape).filled(), shape.cells().collect_vec());
        let clue = clue_for(g, &grid, &cells);
        let own = own_cells(shape, &clue);
        // So few that `support` can try every filling.
        let open = shuffled(g, own.iter().copied()).into_iter().take(5).collect_vec();
        let loosened = |cell: Cell| {
            let more = if open.contains(&cell) { below(g, 4) } else { 0 };
            (0..more).map(|_| pick(g, shape.digits())).chain([grid[cell]]).collect()
        };
        ClueWithChoices { choices: own.into_iter().map(loosened).collect(), shape, clue }
    }
}

impl Show for ClueWithChoices {
    fn show(&self) -> String {
        format!("boxes = {}\nclue = {:?}\n", self.shape, self.clue)
    }
}

impl Input for ClueWithChoices {}

/// A solved grid, some sums that it keeps, and some of its cells as givens.
#[derive(Clone)]
struct GridWithSums {
    grid: Filled,
    sums: Vec<Clue>,
    givens: Vec<Cell>,
}

impl Arbitrary for GridWithSums {
    fn arbitrary(g: &mut Gen) -> GridWithSums {
        let shape = shape_among(g, &[(2, 2), (3, 2), (2, 3), (3, 3)]);
        let grid = Origin::new(g, shape).filled();
        let sum = |g: &mut Gen| {
            // Near one another in reading order, so that they cancel against rows and boxes.
            let (first, step) = (below(g, shape.area()), pick(g, [1, 1, shape.side()]));
            let cells = shape.cells().skip(first).step_by(step).take(pick(g, 2..6)).collect_vec();
            Clue::Sum(cells.iter().map(|&cell| grid[cell].get()).sum(), cells)
        };
        let sums = (0..pick(g, 1..=shape.side())).map(|_| sum(g)).collect();
        let givens = shuffled(g, shape.cells()).into_iter().take(below(g, shape.side())).collect();
        GridWithSums { grid, sums, givens }
    }
}

impl Show for GridWithSums {
    fn show(&self) -> String {
        format!("clues = {:?}\ngivens = {:?}\n{}", self.sums, self.givens, self.grid.show())
    }
}

impl Input for GridWithSums {}
