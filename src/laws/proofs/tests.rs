//! The circuit computes what `u16` does, and each proof fails on a wrong sweep.

use itertools::{Itertools, iproduct};
use pearl_derivation::{complete, expand};
use pearl_solvers::lanes::triads::{self, ALL_DIGITS, Swept, sweep};
use pearl_solvers::lanes::word::Word;
use quickcheck::Gen;

use super::circuit::{Circuit, Values};
use super::claims::{self, SweepFn, SymbolicCells, SymbolicSweep};
use super::proof::{self, Claim, Proof, Unproved, prove};
use super::symbolic::{Symbolic, run_with};
use super::theorems::{BLOCKED, DELETES, KEEPS, SOLVED, Theorem, matrix};

type PlainCells = [u16; 81];

fn operations<W: Word>(a: W, b: W) -> [W; 10] {
    let all = a.all(0xA5C3);
    [a & b, a | b, a ^ b, !a, all, a.plus(b), a.least(b), a.if_empty(b), a.rest(), a.single()]
}

#[test]
fn symbolic_words_compute_what_u16_does() {
    let circuit = Circuit::new();
    let [a, b] = [(); 2].map(|()| Symbolic::unknown(&circuit, 16));
    let results = operations(a, b);
    let edges = (0..16).flat_map(|i| [1 << i, (1 << i) - 1, !(1 << i), u16::MAX << i]);
    let scattered = (0..=u16::MAX).map(|x| (x, x.wrapping_mul(40503).rotate_left(5)));
    for (x, y) in iproduct!(edges.clone(), edges).chain(scattered) {
        let values = run_with(&circuit, [(a, x), (b, y)]);
        assert_eq!(results.map(|word| word.value(&values)), operations(x, y), "on {x} and {y}");
    }
}

/// A solved grid, with more and more cells that are full or random.
fn samples() -> impl Iterator<Item = PlainCells> {
    let circuit = Circuit::new();
    let run = SymbolicSweep::of(|cells| sweep(cells), &circuit);
    let grid = plain(&run.before, &run.example().values);
    let (mut g, all) = (Gen::from_size_and_seed(16, 1), (0..512u16).collect_vec());
    let mut below = move |bound: usize| *g.choose(&all[..bound]).unwrap();
    (0..200).map(move |index| {
        grid.map(|cell| match below(256) {
            n if n >= index => cell,
            n if n % 16 == 15 => below(512),
            _ => ALL_DIGITS,
        })
    })
}

#[test]
fn the_circuit_computes_what_the_sweep_does() {
    let circuit = Circuit::new();
    let run = SymbolicSweep::of(|cells| sweep(cells), &circuit);
    for mut cells in samples() {
        let values = run_with(&circuit, run.before.into_iter().zip(cells));
        let Swept { measure, blocked } = sweep(&mut cells);
        assert_eq!(plain(&run.after, &values), cells);
        assert_eq!(run.swept.measure.value(&values), measure);
        assert_eq!(run.swept.blocked.value(&values), blocked);
    }
}

#[test]
fn valid_means_complete() {
    let circuit = Circuit::new();
    let run = SymbolicSweep::of(|cells| sweep(cells), &circuit);
    let (valid, grid) = (run.is_valid(&run.before), plain(&run.before, &run.example().values));
    // Swapping two rows, or two columns, is harmless only within a band or a stack.
    let lines = iproduct!([claims::row, claims::col], 0..9, 0..9);
    let lines = lines.map(|(line, a, b)| line(a).into_iter().zip(line(b)).collect_vec());
    let swapped = lines.chain((0..81).map(|i| vec![(10, i)])).map(|pairs| {
        let mut cells = grid;
        for (a, b) in pairs {
            cells.swap(a, b);
        }
        cells
    });
    let verdicts = swapped.chain(samples()).map(|cells| {
        let values = run_with(&circuit, run.before.into_iter().zip(cells));
        assert_eq!(values.of(valid.wire), is_complete(&cells), "{cells:?}");
        is_complete(&cells)
    });
    assert_eq!(verdicts.unique().count(), 2);
}

fn plain(cells: &SymbolicCells, values: &Values) -> PlainCells {
    cells.map(|cell| cell.value(values))
}

fn is_complete(cells: &PlainCells) -> bool {
    cells.iter().all(|cell| cell.count_ones() == 1)
        && expand(matrix(cells)).all(|grid| complete(&grid))
}

fn is_within(small: &PlainCells, large: &PlainCells) -> bool {
    small.iter().zip(large).all(|(small, large)| small & !large == 0)
}

/// A counterexample, run again on `u16`.
struct Replay {
    before: PlainCells,
    after: PlainCells,
    swept: Swept<u16>,
    solution: PlainCells,
}

fn refute(theorem: Theorem, wrong: SweepFn, on_u16: fn(&mut PlainCells) -> Swept<u16>) -> Replay {
    let circuit = Circuit::new();
    let run = SymbolicSweep::of(wrong, &circuit);
    let Some(Unproved::Refuted(values)) = theorem.attempt(&run).failure else {
        panic!("{} found no counterexample", theorem.name)
    };
    let (before, solution) = (plain(&run.before, &values), plain(&run.solution, &values));
    assert!(!theorem.has_solution || is_complete(&solution) && is_within(&solution, &before));

    let drawing = theorem.drawn(&run, &values);
    assert!(matrix(&before).to_string().lines().all(|line| drawing.contains(line.trim_end())));

    let mut after = before;
    let swept = on_u16(&mut after);
    Replay { before, after, swept, solution }
}

#[test]
fn a_sweep_that_refills_an_empty_cell_does_not_only_delete() {
    fn wrong<W: Word>(cells: &mut [W; 81]) -> Swept<W> {
        let swept = sweep(cells);
        cells[40] = cells[40] | cells[40].if_empty(cells[40].all(1));
        swept
    }
    let Replay { before, after, .. } = refute(DELETES, |cells| wrong(cells), wrong);
    assert!(!is_within(&after, &before));
    assert!(
        DELETES.check(|cells| wrong(cells)).1.is_some_and(|why| why.contains("The sweep says"))
    );
}

#[test]
fn a_sweep_that_takes_a_stranger_for_a_peer_loses_a_solution() {
    fn wrong<W: Word>(cells: &mut [W; 81]) -> Swept<W> {
        let swept = sweep(cells);
        cells[80] = cells[80] & !cells[0].single();
        swept
    }
    let Replay { after, solution, .. } = refute(KEEPS, |cells| wrong(cells), wrong);
    assert!(!is_within(&solution, &after));
}

#[test]
fn a_sweep_that_minds_a_repeat_on_the_diagonal_blocks_a_solvable_matrix() {
    fn wrong<W: Word>(cells: &mut [W; 81]) -> Swept<W> {
        let swept = sweep(cells);
        Swept { blocked: swept.blocked | cells[0].single() & cells[40].single(), ..swept }
    }
    assert_ne!(refute(BLOCKED, |cells| wrong(cells), wrong).swept.blocked, 0);
}

#[test]
fn a_sweep_that_forgets_to_write_a_cell_calls_an_invalid_grid_solved() {
    fn wrong<W: Word>(cells: &mut [W; 81]) -> Swept<W> {
        let unswept = cells[80];
        let swept = sweep(cells);
        cells[80] = unswept;
        swept
    }
    let Replay { after, swept, .. } = refute(SOLVED, |cells| wrong(cells), wrong);
    assert_eq!(swept, Swept { measure: triads::SOLVED, blocked: 0 });
    assert!(!is_complete(&after));
}

#[test]
fn a_sweep_that_never_says_solved_proves_nothing() {
    let (_, failure) = SOLVED.check(|cells| Swept { blocked: cells[0].all(1), ..sweep(cells) });
    assert!(failure.is_some_and(|why| why.contains("does not meet the hypothesis")));
}

#[test]
fn a_lemma_cannot_rest_on_what_is_not_known() {
    let circuit = Circuit::new();
    let (given, then) = (circuit.input(), circuit.input());
    let circular = |proof: &mut Proof| proof.lemma(then, &[then], &[]);
    let example = proof::Example { values: circuit.run(|_| true), surroundings: vec![given] };
    let outcome = prove(Claim { given, then }, &example, circular);
    assert!(matches!(outcome.failure, Some(Unproved::Refuted(_))));
}
