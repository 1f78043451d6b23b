//! One given a line, as `x,y,v`: its column, its row and its value, from 1.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Shape};

use super::cells::frame;
use super::row::{Kind, Row};
use super::walls::Drawn;
use crate::puzzle::Source;
use crate::read::error::{Cause, Found};
use crate::read::options::{Form, ReadOptions};
use crate::{Labels, Puzzle};

/// How many of the rows are the first puzzle. An empty line ends it only if a cell comes again.
pub fn first_length(rows: &[Row]) -> usize {
    let (mut last_gap, mut places) = (0, Vec::new());
    for (index, row) in rows.iter().enumerate() {
        if row.gap > 0 {
            last_gap = index;
        }
        let place = row.words().take(2).collect_array::<2>();
        if places[..last_gap].contains(&place) {
            return last_gap;
        }
        places.push(place);
    }
    rows.len()
}

pub fn read(rows: &[Row], options: ReadOptions) -> Found {
    let numbers = |row: &Row| {
        let numbers = row.words().filter_map(|word| word.parse::<usize>().ok()).collect_array();
        let odd = || Cause::Said("this line is not x,y,v like those around it").on(row.line);
        numbers.filter(|_| row.kind == Kind::Triple).ok_or_else(odd)
    };
    let triples: Vec<[usize; 3]> = rows.iter().map(numbers).try_collect()?;
    // A stray large number should be an error, and not make the grid larger.
    let third_largest = triples.iter().flatten().k_largest(3).next_back().map_or(0, |&it| it);
    let fitting = [4, 6, 9, 12, 16, 25].into_iter().find(|&side| side >= third_largest);
    let side = options.shape.map(Shape::side).or(fitting).unwrap_or(Shape::MAX_SIDE);
    let frame = frame(side, Drawn::Nothing, options).map_err(|cause| cause.on(rows[0].line))?;
    let by_row = options.form == Some(Form::RowTriples);
    let mut given = vec![None; side * side];
    for (row, triple @ [x, y, value]) in rows.iter().zip(triples) {
        if let Some(at) = (0..3).find(|&at| triple[at] > side || (triple[at] == 0 && at < 2)) {
            return Err(row.error_at(at, Cause::Symbol { found: triple[at].to_string(), side }));
        }
        let cell = if by_row { Cell::new(x - 1, y - 1) } else { Cell::new(y - 1, x - 1) };
        if given[frame.shape.index(cell)].replace(value).is_some_and(|earlier| earlier != value) {
            return Err(Cause::GivenTwice(cell).on(row.line));
        }
    }
    let choices = |value: Option<usize>| {
        value.and_then(Digit::new).map_or(frame.shape.digits(), Choices::only)
    };
    let notice = format!(
        "x was taken as the column of a {side}x{side} grid; --form row-triples takes it as the row, and --box sets the size"
    );
    Ok(Puzzle {
        cells: given.into_iter().map(choices).collect(),
        labels: if side > 9 { Labels::Numbers } else { Labels::default() },
        notice: (!by_row).then_some(notice),
        source: Source::Triples { by_row },
        ..frame
    })
}
