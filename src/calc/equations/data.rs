//! Random data of a given type, and smaller data of the same type.

use itertools::Itertools;
use pearl_derivation::cases::kinds;
use pearl_derivation::cases::puzzles::{givens, marks};
use pearl_derivation::cases::random::{Origin, below, one_in, pick};
use pearl_derivation::cases::shrink::nearby;
use pearl_derivation::cases::size::Size;
use pearl_derivation::grid::{Choices, Shape};
use quickcheck::Gen;

use crate::eval::value::Data;
use crate::types::Type;

/// What kind of data gives an equation something to do, without being too much to run.
#[derive(Clone, Copy)]
pub struct Aim {
    pub size: Size,
    /// Whether a `Grid` is a puzzle, or else is full, since nothing takes its `choices`.
    pub takes_puzzles: bool,
    /// It takes a product, so lists of lists must stay short and matrices narrow.
    pub multiplies: bool,
    /// Longer than any number in it, or 0 where no list may be long.
    pub longest: usize,
    /// Numbers are below this.
    pub numbers: usize,
    /// How many numbers there is room for, however deep the lists nest. A matrix counts as 16.
    pub room: usize,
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
        let inner = Aim { size: Size::grids(16), longest, room: aim.room / count.max(1), ..aim };
        Data::List((0..count).map(|_| random(g, item, shape, inner)).collect())
    };
    match (it, it.item()) {
        _ if aim.room < least_room(it, shape) => Data::List(vec![]),
        _ if holds_marks(it) => {
            Data::of_matrix(&kinds::matrix(g, shape, aim.size), Data::of_choices)
        }
        _ if holds_digits(it) => grid(g, shape, aim),
        _ if it.is_choices() => Data::of_choices(&cell(g, shape)),
        (_, Some(item)) if it.item_as(Type::Line).is_some() && item.is_choices() => row(g, shape),
        (_, Some(item)) if it.item_as(Type::Line).is_some() => many(g, shape.side(), item),
        (_, Some(item)) if item.holds_a_function() => Data::List(vec![]),
        (_, Some(item)) => {
            let may_be_long = aim.longest > 0;
            let count = match below(g, 12) {
                0 => 0,
                1 | 2 if may_be_long => aim.longest,
                3 | 4 if may_be_long => below(g, aim.longest),
                _ => 1 + below(g, if aim.longest > 0 { 4 } else { 3 }),
            };
            if !(aim.multiplies && item.item().is_some() && count > 4) {
                return many(g, count, item);
            }
            // All but a few factors of a long product have one item.
            let factor = |g: &mut Gen| match below(g, count) {
                0..3 => random(g, item, shape, Aim { longest: 0, size: Size::grids(16), ..aim }),
                _ => Data::List(vec![random(
                    g,
                    item.item().unwrap_or(item),
                    shape,
                    Aim { longest: 0, room: 16, size: Size::grids(1), ..aim },
                )]),
            };
            Data::List((0..count).map(|_| factor(g)).collect())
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

fn grid(g: &mut Gen, shape: Shape, aim: Aim) -> Data {
    let size = if aim.takes_puzzles { aim.size } else { Size::grids(1) };
    Data::of_grid(&givens(kinds::puzzle(g, shape, size)))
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
