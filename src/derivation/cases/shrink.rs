//! Smaller matrices to try in place of one that refutes a law.
//!
//! They stay legal: a matrix that has a solution keeps one, and no other gains a clash.

use std::iter::successors;

use itertools::{Itertools, iproduct};
use quickcheck::Gen;

use super::oracle::{Oracle, Singles, flat, is_solvable, solutions};
use super::random::share_a_group;
use crate::grid::{Choices, Marks, Matrix, Shape};

/// Nearby matrices first, and once none of those will do, new ones from `fresh`.
pub fn smaller(
    m: &Marks,
    fresh: fn(&mut Gen, Shape) -> Marks,
) -> impl Iterator<Item = Marks> + use<> {
    let is_unsolvable = solutions(m, 1) == Some(vec![]);
    nearby(m).chain(others(m.shape(), !is_unsolvable, fresh))
}

/// With some cells filled in, or one choice fewer.
pub fn nearby(m: &Marks) -> impl Iterator<Item = Marks> + use<> {
    let (shape, cells, oracle) = (m.shape(), flat(m), Oracle::new(m.shape()));
    let solutions = oracle.solutions(&cells, 2, 0);
    let (solvable, clashing) = (solutions != Some(vec![]), clashes(m));
    let filled_in = solutions.into_iter().flatten().flat_map(move |it| fill_ins(&cells, it));
    // Rubbing out what the new digits exclude is a far longer step, so it is tried first.
    let tidied = filled_in.flat_map(move |cells| {
        oracle.settled(cells.clone(), Singles::Naked).into_iter().chain([cells]).dedup()
    });
    let is_legal = move |m: &Marks| if solvable { is_solvable(m) } else { clashes(m) <= clashing };
    let near = tidied.map(move |cells| Matrix::from_cells(shape, &cells));
    near.chain(narrower(m).filter(is_legal))
}

/// With a run of the open cells filled in from a solution: all of them, each half, and so on.
fn fill_ins(
    cells: &[Choices],
    solution: Vec<Choices>,
) -> impl Iterator<Item = Vec<Choices>> + use<> {
    let open = cells.iter().positions(|cell| cell.len() > 1).collect_vec();
    let lengths = successors(Some(open.len().max(1)), |&n| (n > 1).then_some(n / 2));
    let runs = lengths.flat_map(|length| open.chunks(length).map(<[_]>::to_vec)).collect_vec();
    let cells = cells.to_vec();
    runs.into_iter().map(move |run| {
        let mut cells = cells.clone();
        run.into_iter().for_each(|at| cells[at] = solution[at]);
        cells
    })
}

/// The matrices with one choice fewer in an open cell.
pub fn narrower(m: &Marks) -> impl Iterator<Item = Marks> + use<> {
    let open = m.entries().filter(|(_, choices)| choices.len() > 1);
    let choices = open.flat_map(|(cell, &choices)| iproduct!([cell], choices)).collect_vec();
    let m = m.clone();
    choices.into_iter().map(move |(cell, digit)| m.update(cell, m[cell] - Choices::only(digit)))
}

/// No part of a Sudoku is a smaller Sudoku, so the side shrinks by trying new cases. They are all
/// solvable, which also lets an unsolvable case give way to one of its own side.
fn others(
    shape: Shape,
    solvable: bool,
    fresh: fn(&mut Gen, Shape) -> Marks,
) -> impl Iterator<Item = Marks> {
    let usual = [(2, 2), (3, 2), (2, 3), (3, 3)].into_iter().flat_map(|(w, h)| Shape::new(w, h));
    let shapes = usual.filter(move |it| it.side() < shape.side());
    let shapes = shapes.chain(Some(shape).filter(|_| !solvable));
    let made = move |(shape, seed)| fresh(&mut Gen::from_size_and_seed(16, seed), shape);
    iproduct!(shapes, 0..200).map(made).filter(is_solvable)
}

/// The number of pairs of peers that are fixed at the same digit.
fn clashes(m: &Marks) -> usize {
    let fixed = m.entries().filter(|(_, cell)| cell.len() == 1).sorted_by_key(|(_, cell)| **cell);
    let fixed = fixed.collect_vec();
    let pairs = fixed.chunk_by(|a, b| a.1 == b.1).flat_map(|run| run.iter().array_combinations());
    pairs.filter(|[a, b]| share_a_group(m.shape(), a.0, b.0)).count()
}
