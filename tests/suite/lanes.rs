//! The `lanes` adapter as a downstream program sees it. Its laws are in the shared list.

use std::cell::Cell;
use std::iter::{once, repeat};

use itertools::Itertools;
use sudoku_pearl::lanes::{Packed, count_lanes, solve_lanes};
use sudoku_pearl::rules::Rules;
use sudoku_pearl::{Budget, Grid, Outcome, Shape, Solver, choices};

fn packed(line: &str) -> Packed {
    Packed::new(&line.parse().unwrap()).unwrap()
}

fn easy() -> impl Iterator<Item = Packed> + Clone {
    include_str!("../data/easy.txt").lines().map(packed)
}

/// Each sparse or broken grid, and its number of solutions up to 1,001.
fn adversarial() -> Vec<(Packed, u64)> {
    let row = |row: &str| {
        let (_, puzzle, solutions) = row.split('\t').next_tuple().unwrap();
        (packed(puzzle), solutions.parse().unwrap_or(1001))
    };
    include_str!("../data/adversarial.tsv").lines().skip(1).map(row).collect()
}

#[test]
fn answers_come_in_order_past_the_end_of_the_window() {
    let solutions = include_str!("../data/easy.solutions").lines().map(packed).collect_vec();
    let expected = solutions.into_iter().map(Outcome::Unique).cycle().take(3000);
    assert!(solve_lanes(easy().collect_vec().into_iter().cycle().take(3000)).eq(expected));
}

/// The first five would take seconds each, if they were not handed to `groups`.
#[test]
fn sparse_grids_are_counted_alone_and_together() {
    let (puzzles, counts): (Vec<_>, Vec<_>) = adversarial().into_iter().unzip();
    assert_eq!(count_lanes(puzzles.clone(), 1001).collect_vec(), counts);
    assert_eq!(
        puzzles.into_iter().flat_map(|puzzle| count_lanes([puzzle], 1001)).collect_vec(),
        counts
    );
}

#[test]
fn an_answer_does_not_depend_on_its_neighbours() {
    let puzzles = adversarial().into_iter().map(|(puzzle, _)| puzzle).collect_vec();
    let alone = puzzles.iter().flat_map(|&puzzle| solve_lanes([puzzle])).collect_vec();
    assert_eq!(solve_lanes(puzzles.clone()).collect_vec(), alone);
    let crowded = puzzles.into_iter().flat_map(|puzzle| once(puzzle).chain(easy()));
    assert_eq!(solve_lanes(crowded).step_by(1 + easy().count()).collect_vec(), alone);
}

#[test]
fn a_slow_puzzle_holds_up_a_bounded_number_of_others() {
    let (slow, quick, read) = (adversarial()[0].0, easy().next().unwrap(), Cell::new(0));
    let endless = once(slow).chain(repeat(quick)).inspect(|_| read.set(read.get() + 1));
    let mut outcomes = solve_lanes(endless);
    assert_eq!(read.get(), 0);
    assert_eq!(outcomes.next(), Some(Outcome::None));
    assert!(read.get() <= 1024, "{} were read", read.get());
}

#[test]
fn no_puzzles_have_no_answers() {
    assert_eq!(count_lanes(easy().take(0), 2).count() + solve_lanes(easy().take(0)).count(), 0);
}

#[test]
fn a_limit_of_zero_counts_nothing() {
    assert_eq!(count_lanes(easy().take(2), 0).collect_vec(), [0, 0]);
}

#[test]
fn only_a_classic_grid_packs() {
    assert_eq!(Packed::new(&Grid::blank(Shape::new(2, 2).unwrap())), None);
    assert_eq!(Packed::new(&Grid::blank(Shape::new(9, 1).unwrap())), None);
    assert_eq!(Packed::from_digits([10; 81]), None);
    assert!(easy().all(|puzzle| Packed::new(&puzzle.grid()) == Some(puzzle)));
}

#[test]
fn the_rung_by_itself_also_hands_a_heavy_tail_to_groups() {
    let (rules, budget) = (Rules::classic(Shape::CLASSIC), Budget::visits(20_000));
    for (puzzle, count) in adversarial() {
        let marks = choices(&puzzle.to_string().parse().unwrap());
        let found = Solver::Lanes.solutions(&rules, &marks, budget).unwrap().take(1001);
        let distinct = found.map(|grid| grid.unwrap().to_string()).counts();
        assert!(
            distinct.len() as u64 == count && distinct.values().all(|&times| times == 1),
            "{puzzle}"
        );
    }
}

/// Any budget leaves a command to `groups`, a puzzle at a time.
#[cfg(feature = "cli")]
#[test]
fn the_commands_answer_the_same_together_as_one_by_one() {
    let loosened = |(at, line): (usize, &str)| format!("{:.>81}", &line[at % 7 * 3..]);
    let lines = include_str!("../data/easy.txt").lines().take(18).enumerate().map(loosened);
    let plain = lines.chain([format!("{:.<81}", "11")]).join("\n");
    let marked = format!("{plain}\nnot a puzzle 123456789123456789\n{}\n", "123456789".repeat(81));
    let runs = [
        ("candidates", &plain),
        ("candidates --json", &marked),
        ("reduce", &plain),
        ("reduce --json", &marked),
        ("generate --seed 3 --count 40 --symmetry quarter", &String::new()),
        ("generate --seed 4 --count 2 --difficulty hard", &String::new()),
    ];
    for (command, input) in runs {
        let [together, alone] = ["", "--budget 99999999"]
            .map(|budget| crate::common::pearl(&format!("{command} {budget}"), input));
        assert!(together.lines().len() > 1, "{command}: {}", together.err);
        assert_eq!((together.out, together.err), (alone.out, alone.err), "{command}");
        assert_eq!(together.status, alone.status, "{command}");
    }
}

/// These go to the pool, which finds their solutions in no fixed order.
#[test]
fn a_hard_puzzle_less_a_given_has_the_first_solution_of_the_plain_search() {
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let less = |(at, _)| packed(&format!("{}.{}", &hard[..at], &hard[at + 1..]));
    let puzzles =
        hard.match_indices(char::is_numeric).map(less).chain([packed(hard)]).collect_vec();
    let rules = Rules::classic(Shape::CLASSIC);
    for (puzzle, outcome) in puzzles.iter().zip(solve_lanes(puzzles.clone())) {
        let plain = Solver::Lanes.outcome(&rules, &choices(&puzzle.grid()), Budget::UNLIMITED);
        match (outcome, plain.unwrap()) {
            (Outcome::Unique(found), Outcome::Unique(first))
            | (Outcome::Multiple(found), Outcome::Multiple(first)) => {
                assert_eq!(found.to_string(), first.to_string());
            }
            differing => panic!("{puzzle}: {differing:?}"),
        }
    }
}
