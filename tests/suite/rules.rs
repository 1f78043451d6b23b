//! Constraints and the generator, as a downstream program sees them.

use itertools::Itertools;
use sudoku_pearl::rules::*;
use sudoku_pearl::*;

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn boxed(name: &str) -> Box<dyn Constraint> {
    match name {
        "diagonals" => Box::new(Diagonals),
        "anti-knight" => Box::new(Relative::knights_move()),
        "anti-king" => Box::new(Relative::kings_move()),
        "non-consecutive" => Box::new(Relative::non_consecutive()),
        _ => Box::new(Classic),
    }
}

#[test]
fn variant_puzzles_have_their_known_solutions() {
    for row in include_str!("../data/variants.tsv").lines().skip(1) {
        let (id, shape, names, puzzle, count, solution) = row.split('\t').next_tuple().unwrap();
        let shape: Shape = shape.parse().unwrap();
        let rules =
            Rules::new(shape, (Classic, names.split(',').map(boxed).collect_vec())).unwrap();
        let found = rules.solve(&grid(puzzle).with_shape(shape).unwrap()).unwrap().collect_vec();
        assert_eq!(found.len().to_string(), count, "{id}");
        assert!(found.len() != 1 || found[0].to_string() == solution, "{id}");
    }
}

#[test]
fn a_full_grid_that_breaks_the_rules_has_no_solution() {
    assert_eq!(solve_groups(&grid(&"1".repeat(81))).count(), 0);
}

#[test]
fn offsets_do_not_wrap_and_hold_from_both_ends() {
    let rule = Relative::new("next-door", [(0, 1), (0, 0), (isize::MIN, 0)]);
    assert!(rule.check(&grid("...11...........")));
    let one = Digit::new(1).unwrap();
    assert!(!rule.allows(&grid(".1.............."), Cell::new(0, 0), one));
    assert!(!rule.allows(&grid(".1.............."), Cell::new(0, 2), one));
}

#[test]
fn a_one_sided_rule_generates_only_valid_grids() {
    let shape = Shape::new(3, 2).unwrap();
    let rule = Relative::new("one-sided", [(1, 1)]).forbidding(|a, b| a.get() + 1 == b.get());
    let rules = Rules::new(shape, (Classic, rule)).unwrap();
    for seed in 0..10 {
        let puzzle = Generator::new(&rules).generate(seed).unwrap().puzzle;
        let solution = rules.solve(&puzzle).unwrap().exactly_one().ok().unwrap();
        let steps_up = |c: Cell| {
            solution
                .get(Cell::new(c.row + 1, c.col + 1))
                .is_some_and(|b| b.get() == solution[c].get() + 1)
        };
        assert!(complete(&solution) && !shape.cells().any(steps_up));
    }
}

#[test]
fn a_clash_names_both_cells_and_the_rule() {
    let rules = Rules::new(Shape::new(2, 2).unwrap(), (Classic, Relative::knights_move())).unwrap();
    let told = |text| rules.clash(&grid(text)).unwrap().to_string();
    assert_eq!(told("1.....1........."), "1 at r1c1 and 1 at r2c3 break the anti-knight rule");
    assert_eq!(told("2....2.........."), "r1c1 and r2c2 both hold 2 in box 1");
}

#[test]
fn what_does_not_fit_is_an_error() {
    let regions = Regions::new("aabb aabb ccdd ccdd".replace(' ', "").chars()).unwrap();
    let outside = Rules::new(Shape::new(2, 1).unwrap(), regions).unwrap_err();
    assert_eq!(outside, RulesError::Outside(Cell::new(0, 2)));
    assert!(Rules::classic(Shape::CLASSIC).solve(&grid(&".".repeat(16))).is_err());
    assert!(matches!(Regions::new("aaab".chars()), Err(RegionsError::Size { found: 3, .. })));
}

#[test]
fn a_seed_makes_the_same_puzzle_everywhere() {
    let made = Generator::new(&Rules::classic(Shape::CLASSIC)).generate(1).unwrap();
    assert_eq!(
        made.puzzle.to_string(),
        ".....27...1.....936....5..8..87....9..14.32......1...752...........3.....475.8..."
    );
}

#[test]
fn a_given_stays_when_its_proof_exceeds_the_budget() {
    let rules = Rules::classic(Shape::new(4, 4).unwrap());
    let made = Generator::new(&rules).with_budget(Budget::visits(250)).generate(1).unwrap();
    assert!(made.unproven > 0);
    assert_eq!(rules.solve(&made.puzzle).unwrap().count(), 1);
}

fn is_solved_within(nodes: u64, rules: &Rules, marks: &Matrix<Choices>) -> bool {
    let mut found = Solver::Groups.solutions(rules, marks, Budget::visits(nodes)).unwrap();
    found.next().is_some_and(|grid| grid.is_ok_and(|grid| rules.satisfied_by(&grid)))
}

#[test]
fn sparse_grids_have_no_heavy_tail() {
    for givens in [0, 2, 4, 7] {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/tails");
        let bytes = std::fs::read(format!("{folder}/jigsaw_{givens}_givens.txt")).unwrap();
        let puzzle = text::read(&bytes).next().unwrap().unwrap();
        let rules = Rules::new(puzzle.shape(), puzzle.constraint()).unwrap();
        assert!(is_solved_within(30_000, &rules, &puzzle.marks()), "{givens} givens");
        // With seven, some candidates are in no solution, and proving that takes longer.
        if givens < 7 {
            let all = Solver::Groups.candidates(&rules, &puzzle.marks(), Budget::visits(50_000));
            assert!(all.unwrap().is_ok(), "the candidates with {givens} givens");
        }
    }
    let rules = Rules::new(Shape::CLASSIC, (Classic, (Diagonals, Relative::knights_move())));
    assert!(is_solved_within(30_000, &rules.unwrap(), &choices(&Grid::blank(Shape::CLASSIC))));
}

/// The cells hold the same digit.
#[derive(Clone)]
struct Same(Vec<Cell>);

impl Propagator for Same {
    fn watched(&self) -> Vec<Cell> {
        self.0.clone()
    }

    fn narrow(&self, choices: &[Choices]) -> Vec<Choices> {
        vec![choices.iter().fold(choices[0], |all, &one| all & one); choices.len()]
    }
}

impl Constraint for Same {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let agrees = |&at: &Cell| at == cell || grid[at].is_none_or(|held| held == digit);
        !self.0.contains(&cell) || self.0.iter().all(agrees)
    }

    fn propagators(&self, _: Shape) -> Vec<Box<dyn Propagator>> {
        vec![Box::new(self.clone())]
    }

    fn is_listed(&self) -> bool {
        true
    }
}

#[test]
fn nothing_ignores_a_propagator() {
    let (shape, far) = (Shape::new(2, 2).unwrap(), Cell::new(3, 3));
    let rules = Rules::new(shape, (Classic, Same(vec![Cell::new(0, 0), far]))).unwrap();
    assert_eq!(rules.solve(&Grid::blank(shape)).unwrap().count(), 288 / 4);
    assert!(rules.clash(&grid("1..............2")).is_some());
    let marks = choices(&grid("1..............."));
    for solver in [Solver::Search, Solver::Cover] {
        assert!(solver.outcome(&rules, &marks, Budget::UNLIMITED).is_err());
    }
    let position = techniques::Position::new(&rules, &marks).unwrap();
    let step = &position.deductions(techniques::Technique::Clue)[0];
    assert_eq!(position.after(step).marks()[far].single(), Digit::new(1));
    let outside = Rules::new(shape, Same(vec![Cell::new(4, 0)])).unwrap_err();
    assert_eq!(outside, RulesError::Outside(Cell::new(4, 0)));
}

/// Panics if it is asked about more than it must be.
#[derive(Clone)]
enum MustNotBeAsked {
    Listed,
    OddAt(Cell),
}

impl Constraint for MustNotBeAsked {
    fn allows(&self, _: &Grid, cell: Cell, digit: Digit) -> bool {
        assert!(matches!(self, MustNotBeAsked::OddAt(own) if *own == cell), "asked about {cell}");
        digit.get() % 2 == 1
    }

    fn scope(&self, _: Shape) -> Option<Vec<Cell>> {
        if let MustNotBeAsked::OddAt(cell) = self { Some(vec![*cell]) } else { None }
    }

    fn is_listed(&self) -> bool {
        matches!(self, MustNotBeAsked::Listed)
    }
}

#[test]
fn only_the_unlisted_parts_are_asked_and_only_about_their_cells() {
    let shape = Shape::new(2, 2).unwrap();
    let both: Box<dyn Constraint> =
        Box::new(vec![MustNotBeAsked::Listed, MustNotBeAsked::OddAt(Cell::new(1, 2))]);
    let rules = Rules::new(shape, ((Classic, MustNotBeAsked::Listed), both)).unwrap();
    assert_eq!(rules.solve(&Grid::blank(shape)).unwrap().count(), 288 / 2);
}
