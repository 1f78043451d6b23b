//! The model answers to `docs/lab.md`.

use std::cmp::Reverse;

use sudoku_pearl::{Cell, Choices, Filled, Matrix, Row, View, cols, nodups, rows};

/// `cp [] = [[]]` and `cp (xs:xss) = [x:ys | x <- xs, ys <- cp xss]`.
pub fn cp<T: Clone>(factors: &[Vec<T>]) -> Vec<Vec<T>> {
    match factors {
        [] => vec![vec![]],
        [xs, xss @ ..] => {
            let yss = cp(xss);
            xs.iter().flat_map(|x| yss.iter().map(|ys| cons(x, ys))).collect()
        }
    }
}

fn cons<T: Clone>(x: &T, ys: &[T]) -> Vec<T> {
    std::iter::once(x).chain(ys).cloned().collect()
}

/// `expand = cp . map cp`
pub fn expand(matrix: &Matrix<Choices>) -> Vec<Filled> {
    let possible_rows =
        |row: &Row<Choices>| cp(&Vec::from_iter(row.iter().map(|&cell| Vec::from_iter(cell))));
    let grids = cp(&Vec::from_iter(matrix.iter().map(possible_rows)));
    grids.iter().map(|rows| Matrix::from_fn(matrix.shape(), |it| rows[it.row][it.col])).collect()
}

/// A row is a band and a line within it; a column is a stack and a place within it. Exchanging the
/// line with the stack makes each box a row, and doing it twice changes nothing.
pub fn boxs<T: Clone>(matrix: &Matrix<T>) -> Matrix<T> {
    let (width, height) = (matrix.shape().width(), matrix.shape().height());
    Matrix::from_fn(matrix.shape(), |Cell { row, col }| {
        let (band, stack) = (row / height, row % height);
        let (line, place) = (col / width, col % width);
        matrix[Cell::new(band * height + line, stack * width + place)].clone()
    })
}

/// `pruneRow row = map (remove (fixed row)) row`
pub fn prune_row(row: &Row<Choices>) -> Row<Choices> {
    let fixed: Choices = row.iter().filter_map(|cell| cell.single()).collect();
    row.iter().map(|&cell| if cell.len() == 1 { cell } else { cell - fixed }).collect()
}

/// `stable f x = if f x == x then x else stable f (f x)`
pub fn stable<T: Clone + PartialEq>(f: &dyn Fn(&T) -> T, x: T) -> T {
    let next = f(&x);
    if next == x { x } else { stable(f, next) }
}

/// `blocked m = void m || not (safe m)`
pub fn blocked(matrix: &Matrix<Choices>) -> bool {
    let void = matrix.cells().any(|cell| cell.is_empty());
    let consistent = |group: &Row<Choices>| nodups(group.iter().filter_map(|cell| cell.single()));
    let safe = VIEWS.iter().all(|view| view(matrix).iter().all(consistent));
    void || !safe
}

/// `expand = concat . map expand . expand1`, up to order.
pub fn expand1(matrix: &Matrix<Choices>) -> Vec<Matrix<Choices>> {
    match open(matrix).min_by_key(|&cell| matrix[cell].len()) {
        None => vec![matrix.clone()],
        Some(cell) => {
            matrix[cell].into_iter().map(|it| matrix.update(cell, Choices::only(it))).collect()
        }
    }
}

fn open(matrix: &Matrix<Choices>) -> impl Iterator<Item = Cell> {
    matrix.entries().filter(|(_, choices)| choices.len() > 1).map(|(cell, _)| cell)
}

/// A cell that is the only place of two digits keeps both. There is no solution then, to lose.
pub fn hidden_singles(matrix: &Matrix<Choices>) -> Matrix<Choices> {
    in_every_group(matrix, hidden_singles_row)
}

pub fn hidden_singles_row(row: &Row<Choices>) -> Row<Choices> {
    let has_one_place = |&digit: &_| row.iter().filter(|cell| cell.contains(digit)).count() == 1;
    let narrowed = |&cell: &Choices| {
        let hidden: Choices = cell.into_iter().filter(has_one_place).collect();
        if hidden.is_empty() { cell } else { hidden }
    };
    row.iter().map(narrowed).collect()
}

/// `pruneRow` again, with pairs for fixed cells.
pub fn naked_pairs(matrix: &Matrix<Choices>) -> Matrix<Choices> {
    in_every_group(matrix, |row| naked_row(2, row))
}

/// `size` cells that hold the same `size` digits take them from the others.
pub fn naked_row(size: usize, row: &Row<Choices>) -> Row<Choices> {
    let copies = |set: Choices| row.iter().filter(|&&cell| cell == set).count();
    let naked = Vec::from_iter(row.iter().filter(|&&it| it.len() == size && copies(it) == size));
    let remove = |&cell: &Choices| {
        naked.iter().filter(|&&&set| set != cell).fold(cell, |left, &&set| left - set)
    };
    row.iter().map(remove).collect()
}

const VIEWS: [View<Choices>; 3] = [rows, cols, boxs];

/// `by boxs . by cols . by rows`, where `by view = view . map f . view`.
pub fn in_every_group(
    matrix: &Matrix<Choices>,
    f: fn(&Row<Choices>) -> Row<Choices>,
) -> Matrix<Choices> {
    VIEWS.iter().fold(matrix.clone(), |matrix, view| view(&view(&matrix).map_rows(f)))
}

/// Of the smallest open cells, the one whose digits will narrow its peers the most. A peer with two
/// choices counts for most, since it becomes fixed and prunes in its turn.
pub fn choose(matrix: &Matrix<Choices>) -> Option<Cell> {
    let shape = matrix.shape();
    let box_of = |cell: Cell| (cell.row / shape.height(), cell.col / shape.width());
    let peers =
        |a: Cell, b: Cell| a != b && (a.row == b.row || a.col == b.col || box_of(a) == box_of(b));
    let open = Vec::from_iter(open(matrix).map(|cell| (cell, matrix[cell])));
    let effect = |cell: Cell, choices: Choices| -> usize {
        let seen = open.iter().filter(|(other, _)| peers(cell, *other));
        seen.map(|&(_, theirs)| 1000 * (choices & theirs).len() / theirs.len().pow(2)).sum()
    };
    let best = open.iter().min_by_key(|&&(cell, it)| (it.len(), Reverse(effect(cell, it))));
    best.map(|&(cell, _)| cell)
}

pub const CALCULATIONS: &str = include_str!("model.calc");
