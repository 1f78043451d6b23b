//! Random data of a given type, and smaller data of the same type.

use itertools::Itertools;
use pearl_derivation::cases::knots::{around, deep, loosened, needs_a_second_pass};
use pearl_derivation::cases::puzzles::{givens, marks};
use pearl_derivation::cases::random::{Origin, below, one_in, pick};
use pearl_derivation::cases::shrink::nearby;
use pearl_derivation::cases::{Case, FewBlanks};
use pearl_derivation::grid::{Choices, Marks, Matrix, Shape, boxs};
use quickcheck::Gen;

use crate::eval::value::Data;
use crate::types::Type;

/// What kind of data gives an equation something to do, without being too much to run.
#[derive(Clone, Copy)]
pub struct Aim {
    /// How many grids a matrix usually expands to at most.
    pub grids: usize,
    /// It has `stable` in it, so a second pass should have work.
    pub deep: bool,
    /// It searches, so pruning should stall.
    pub stalled: bool,
    pub puzzles: Puzzles,
    /// It takes a product, so lists of lists must stay short and matrices narrow.
    pub multiplies: bool,
    /// Longer than any number in it, or 0 where no list may be long.
    pub longest: usize,
    /// Numbers are below this.
    pub numbers: usize,
    /// How many numbers there is room for, however deep the lists nest. A matrix counts as 16.
    pub room: usize,
}

/// What a `Grid` is to an equation.
#[derive(Clone, Copy, PartialEq)]
pub enum Puzzles {
    /// A filled grid, since nothing takes its `choices`.
    None,
    /// A puzzle that is always pruned before it is expanded.
    Pruned,
    Naive,
}

/// A type's variables stand for numbers, so `Matrix [a]` is a matrix of choices too. A list of rows
/// is taken to be a matrix.
pub fn holds_marks(it: &Type) -> bool {
    let cell = it
        .item()
        .and_then(|row| row.item_as(Type::Line))
        .filter(|it| it.item_as(Type::Line).is_none());
    cell.and_then(Type::item).is_some_and(is_number)
}

fn holds_digits(it: &Type) -> bool {
    it.cell().is_some_and(is_number)
}

fn is_number(it: &Type) -> bool {
    matches!(it, Type::Int | Type::Variable(_))
}

pub fn random(g: &mut Gen, it: &Type, shape: Shape, aim: Aim) -> Data {
    let many = |g: &mut Gen, count: usize, item| {
        let count = count.min(aim.room);
        let longest = if aim.multiplies || count > 4 { 0 } else { aim.longest };
        let inner = Aim { grids: 16, longest, room: aim.room / count.max(1), ..aim };
        Data::List((0..count).map(|_| random(g, item, shape, inner)).collect())
    };
    match (it, it.item()) {
        _ if aim.room < least_room(it, shape) => Data::List(vec![]),
        _ if holds_marks(it) => Data::of_matrix(&matrix(g, shape, aim), Data::of_choices),
        _ if holds_digits(it) => grid(g, shape, aim),
        _ if it.is_choices() => Data::of_choices(&cell(g, shape)),
        (_, Some(item)) if it.item_as(Type::Line).is_some() && item.is_choices() => row(g, shape),
        (_, Some(item)) if it.item_as(Type::Line).is_some() => many(g, shape.side(), item),
        (_, Some(item)) if item.holds_a_function() => Data::List(vec![]),
        (_, Some(item)) => {
            let may_be_long = aim.longest > 0 && !(aim.multiplies && item.item().is_some());
            let count = match below(g, 12) {
                0 => 0,
                1 | 2 if may_be_long => aim.longest,
                3 | 4 if may_be_long => below(g, aim.longest),
                _ => 1 + below(g, if aim.longest > 0 { 4 } else { 3 }),
            };
            many(g, count, item)
        }
        // Mostly true, so that `filter` and `all` leave something.
        (Type::Bool, _) => Data::Bool(!one_in(g, 3)),
        _ => Data::Number(below(g, aim.numbers) as u64),
    }
}

/// A square cannot be cut short, so where it does not fit it is the empty one.
fn least_room(it: &Type, shape: Shape) -> usize {
    match it {
        _ if holds_marks(it) || holds_digits(it) => 16,
        _ if it.cell().is_some() => shape.area(),
        _ if it.item_as(Type::Line).is_some() => shape.side(),
        _ => 0,
    }
}

fn matrix(g: &mut Gen, shape: Shape, aim: Aim) -> Marks {
    let origin = Origin::new(g, shape);
    let twin = (aim.stalled && one_in(g, 2)).then(|| origin.near_twin(g, 6)).flatten();
    let m = match twin {
        Some(twin) => loosened(g, &origin, Some(&twin), aim.grids.max(64)),
        None if aim.deep && !one_in(g, 4) => deep(g, &origin),
        None if aim.grids > 16 && one_in(g, 12) => Case::of_shape(g, shape),
        None => around(g, &origin, aim.grids),
    };
    let cell = pick(g, shape.cells());
    match below(g, 16) {
        0 => m.update(cell, Choices::NONE),
        1 | 2 => m.update(cell, Choices::only(pick(g, shape.digits()))),
        _ => m,
    }
}

fn grid(g: &mut Gen, shape: Shape, aim: Aim) -> Data {
    let puzzle = match aim.puzzles {
        Puzzles::Pruned => matrix(g, shape, Aim { grids: 16, deep: true, ..aim }),
        // Only on a 4x4 are the six blanks that a second pass needs few enough to expand.
        Puzzles::Naive if aim.deep && shape.side() == 4 => {
            let origin = Origin::new(g, shape);
            let tries = (0..60).map(|_| marks(&givens(around(g, &origin, 64))));
            tries.find_or_last(needs_a_second_pass).expect("there were sixty tries")
        }
        Puzzles::Naive => FewBlanks::of_shape(g, shape),
        // Few grids near a solution break one kind of group alone, but its rearrangements do.
        Puzzles::None => {
            let solved = Origin::new(g, shape).filled().map(|&digit| Choices::only(digit));
            let (cell, other) = (pick(g, shape.cells()), pick(g, shape.cells()));
            match below(g, 5) {
                0 => boxs(&solved),
                1 => Matrix::from_rows(
                    shape,
                    solved.iter().skip(1).chain(solved.iter().take(1)).cloned(),
                ),
                2 => solved.update(cell, solved[other]).update(other, solved[cell]),
                _ => solved,
            }
        }
    };
    Data::of_grid(&givens(puzzle))
}

fn cell(g: &mut Gen, shape: Shape) -> Choices {
    (0..pick(g, [1, 1, 2, 2, 3, 4])).map(|_| pick(g, shape.digits())).collect()
}

/// A solved row with a few cells changed, so that `cp` has not too many picks.
fn row(g: &mut Gen, shape: Shape) -> Data {
    let mut cells = Origin::new(g, shape).cells()[..shape.side()].to_vec();
    for _ in 0..=below(g, 4) {
        let at = below(g, cells.len());
        cells[at] = match below(g, 12) {
            0 => Choices::NONE,
            1..=3 => cell(g, shape),
            _ => cells[at] | cell(g, shape),
        };
    }
    Data::List(cells.iter().map(Data::of_choices).collect())
}

pub fn smaller(data: &Data, it: &Type, shape: Shape) -> Box<dyn Iterator<Item = Data>> {
    if *data == Data::List(vec![]) {
        return Box::new(std::iter::empty());
    }
    if let Some(m) = data.as_marks(shape).filter(|_| holds_marks(it)) {
        return Box::new(nearby(&m).map(|m| Data::of_matrix(&m, Data::of_choices)));
    }
    if let Some(grid) = data.as_grid(shape).filter(|_| holds_digits(it)) {
        let grids = nearby(&marks(&grid)).map(givens).filter(move |it| *it != grid).dedup();
        return Box::new(grids.map(|grid| Data::of_grid(&grid)));
    }
    let (Some(item), items) = (it.item().cloned(), data.items().to_vec()) else {
        let below = if let Data::Number(number) = data { *number } else { 0 };
        return Box::new((0..below).map(Data::Number));
    };
    let replaced = move |at: usize, new: Option<Data>| {
        Data::List([&items[..at], new.as_slice(), &items[at + 1..]].concat())
    };
    let droppable = if it.item_as(Type::Line).is_some() { 0 } else { data.items().len() };
    let shorter = (0..droppable).map(|at| (at, None));
    // Each change would try every drop again, which is too slow for a list that must be long.
    let is_long = data.items().len() > 50;
    let changeable = if it.is_choices() || is_long { vec![] } else { data.items().to_vec() };
    let changed = changeable
        .into_iter()
        .enumerate()
        .flat_map(move |(at, old)| smaller(&old, &item, shape).map(move |new| (at, Some(new))));
    Box::new(shorter.chain(changed).map(move |(at, new)| replaced(at, new)))
}
