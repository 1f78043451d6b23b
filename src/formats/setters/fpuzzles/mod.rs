//! The JSON of f-puzzles: its grid here, and the keys that are rules in `rules`.

mod doubts;
mod rules;
mod values;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Shape};
use pearl_solvers::rules::{Clue, Regions};
use serde_json::Value;

use self::doubts::{DRAWN, doubt, drawn, metadata};
use self::rules::{RULES, Reading};
use self::values::{list, optional, text};
use super::fault::{Fault, require};
use super::geometry::{Room, digit, usual_shape};
use crate::Puzzle;
use crate::puzzle::Source;

const NOT_RULES: &str = "size grid title author ruleset solution metadata disabledlogic \
    truecandidatesoptions highlightConflicts successMessage fogofwar foglight triggereffect";

/// Rules that are refused like any unknown key, but that a file may list with no instance.
const BEYOND: &str = "lockout modularline nabner doublearrow slowthermometer boxindexer";

pub fn read(json: &Value) -> Result<Puzzle, Fault> {
    let keys = json.as_object().ok_or(Fault::Said("this is no puzzle of f-puzzles"))?;
    let among = |names: &str, key: &str| names.split(' ').any(|name| name == key);
    let is_known = |key: &str| {
        RULES.contains(&key)
            || DRAWN.contains(&key)
            || among(NOT_RULES, key)
            || among(BEYOND, key) && list(&json[key]).is_ok_and(<[_]>::is_empty)
    };
    Fault::refuse(keys.keys().map(String::as_str).filter(|key| !is_known(key)))?;

    let side = optional(&json["size"]).map_err(|fault| fault.within("size"))?;
    let usual = usual_shape(side.ok_or(Fault::Said("the puzzle has no size"))?)?;
    let (puzzle, regions) = grid(&json["grid"], usual).map_err(|fault| fault.within("grid"))?;
    let mut reading = Reading { json, puzzle, regions, usual, notices: vec![] };
    let mut room = Room::new(usual);
    for key in RULES.into_iter().filter(|key| !json[key].is_null()) {
        let clues = reading.clues(key, &mut room).map_err(|fault| fault.within(key))?;
        reading.puzzle.clues.extend(clues);
    }
    let Reading { mut puzzle, notices, .. } = reading;
    let metadata = metadata(json);
    for clue in doubts::rules_in(&metadata)? {
        if !puzzle.clues.contains(&clue) {
            puzzle.clues.push(clue);
        }
    }
    notices.into_iter().for_each(|notice| puzzle.add_notice(notice));
    if let Some(marks) = drawn(json) {
        puzzle.add_notice(&format!("what is only drawn was left out ({marks})"));
    }
    let doubt = doubt(json, &metadata, &puzzle);
    Ok(Puzzle { doubt, source: Source::Drawing, states_rules: true, ..puzzle })
}

/// The givens and the regions, and each cell's region as the file numbers it.
fn grid(rows: &Value, usual: Shape) -> Result<(Puzzle, Vec<Option<usize>>), Fault> {
    let rows: Vec<&[Value]> = list(rows)?.iter().map(list).try_collect()?;
    let is_square = rows.len() == usual.side() && rows.iter().all(|row| row.len() == usual.side());
    require(is_square, "it has not as many rows and columns as the size says")?;
    let at = |cell: Cell| &rows[cell.row][cell.col];
    require(usual.cells().all(|cell| at(cell).is_object()), "each cell is an object")?;
    let region = |cell| at(cell).get("region").map_or(Ok(Some(usual.box_of(cell))), optional);
    let regions: Vec<_> = usual.cells().map(region).try_collect()?;
    let cells = usual.cells().map(|cell| choices(at(cell), usual)).try_collect()?;
    Ok((framed(Puzzle::new(usual, cells), &regions)?, regions))
}

/// A value that is not `given` is someone's progress, or the solution.
fn choices(cell: &Value, shape: Shape) -> Result<Choices, Fault> {
    let marks: Choices =
        list(&cell["givenPencilMarks"])?.iter().map(|it| digit(shape, &text(it))).try_collect()?;
    let marks = if marks.is_empty() { shape.digits() } else { marks };
    match text(&cell["value"]) {
        value if cell["given"] != true || value.is_empty() || value == "0" => Ok(marks),
        value => Ok(marks & Choices::only(digit(shape, &value)?)),
    }
}

/// Regions that are boxes, rows or columns are said to be so, since more solvers take those.
fn framed(puzzle: Puzzle, regions: &[Option<usize>]) -> Result<Puzzle, Fault> {
    let (side, rows_only) = (puzzle.shape.side(), Shape::new(puzzle.shape.side(), 1)?);
    if regions.contains(&None) {
        let members =
            regions.iter().zip(rows_only.cells()).filter_map(|(it, cell)| Some(((*it)?, cell)));
        let members = members.into_group_map().into_values().sorted().collect_vec();
        require(
            members.iter().all(|it| it.len() == side),
            "each region has as many cells as a row",
        )?;
        return Ok(
            Puzzle { shape: rows_only, ..puzzle }.with_clues(members.into_iter().map(Clue::Region))
        );
    }
    let regions = Regions::new(regions)?;
    let is_same =
        |boxes: &Shape| boxes.cells().all(|it| regions.region_of(it) == Some(boxes.box_of(it)));
    let mut shapes =
        (1..=side).filter_map(|it| Shape::new(it, side / it).ok()).filter(|it| it.side() == side);
    Ok(match shapes.find(is_same) {
        Some(shape) => {
            Puzzle { shape: if shape.width() == 1 { rows_only } else { shape }, ..puzzle }
        }
        None => Puzzle { shape: rows_only, regions: Some(regions), ..puzzle },
    })
}
