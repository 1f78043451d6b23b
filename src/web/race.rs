//! `pearl compare`, and then its sweep.

use std::time::Duration;

use itertools::Itertools;
use pearl_calc::checking::Definitions;
use pearl_calc::pipeline::Pipeline;
use pearl_formats::examples::EXAMPLES;
use pearl_report::comparison::Comparison;
use pearl_report::comparison::{COLUMNS, cells};
use pearl_report::measure::{Clock, measure};
use pearl_report::measure::{Limit, Quantity};
use pearl_report::numbers::counted;
use pearl_report::race::{Faults, stopped_by};
use pearl_report::sweep::{self, Sweep};
use pearl_solvers::solve::{Rung, Solver};
use serde_json::json;

use super::host::{clock, notice, tell};
use super::request::{Answer, Request, Task, by_rows};

/// Less than the command allows, since someone is watching.
const IN_THE_TABLE: Limit = Limit::Time(Duration::from_millis(400));
const IN_THE_SWEEP: Limit = Limit::Time(Duration::from_millis(100));

const QUANTITIES: [(&str, Quantity); 2] = [("time", Quantity::Time), ("visits", Quantity::Visits)];

pub(super) fn race(request: &Request) -> Answer {
    let Task { puzzle, rules, .. } = request.task()?;
    let quantity = request.among("measure", &QUANTITIES)?.pop().unwrap_or(Quantity::Time);
    let (faults, marks, clock) = (Faults::default(), puzzle.marks(), Clock::Coarse(&clock));
    let mut rungs = entrants(request, &faults)?;
    rungs.retain(|rung| rung.accepts(&rules).map_err(notice).is_ok());
    rungs.first().ok_or("none of these rungs can take the puzzle")?;

    tell("table", json!({"columns": COLUMNS}));
    let (mut table, mut sound) = (Comparison { rows: vec![] }, vec![]);
    for rung in rungs {
        match (measure(&rung, &rules, &marks, IN_THE_TABLE, clock), faults.take()) {
            (Err(unsupported), _) => notice(unsupported),
            (Ok(row), fault) => {
                let row = fault.iter().fold(row, |row, fault| stopped_by(fault, row));
                tell("row", json!({"cells": cells(&row), "gaveUp": row.gave_up()}));
                table.rows.push(row);
                match fault {
                    Some(fault) => notice(format!("{}: {fault}", rung.name())),
                    None => sound.push(rung),
                }
            }
        }
    }
    tell("conclusion", json!({"text": table.conclusion(), "ok": table.faults().is_empty()}));

    if sound.is_empty() {
        return Ok(());
    }
    let mut named = table.faults().into_iter().map(|(rung, _)| rung.to_owned()).collect_vec();
    let example = EXAMPLES
        .iter()
        .find(|example| by_rows(example.text).trim() == request.text("puzzle").trim());
    let name = example.map_or("your puzzle", |example| example.name);
    let mut all = Sweep { rows: vec![] };
    for row in sweep::rows(&sound, &rules, &marks, IN_THE_SWEEP, clock)? {
        let (blanks, row) = row?;
        faults.take().map_or(Ok(()), |fault| Err(format!("a pipeline: {fault}")))?;
        for (rung, fault) in row.faults() {
            if !named.iter().any(|name| name == rung) {
                notice(format!("at {}, `{rung}` {fault}", counted(blanks, "blank")));
                named.push(rung.to_owned());
            }
        }
        all.rows.push((blanks, row));
        tell("plot", json!({"svg": all.plot_of(name, quantity), "table": all.table(quantity)}));
    }
    Ok(())
}

/// The rungs that are ticked, and then one for each line of pipeline.
fn entrants(request: &Request, faults: &Faults) -> Answer<Vec<Rung>> {
    let named = Solver::ALL.iter().map(|&it| (it.name(), it)).collect_vec();
    let typed = |(source, number): (&str, usize)| {
        let rung =
            Pipeline::new(source, &Definitions::default()).and_then(|it| faults.watching(&it));
        Ok(rung.map_err(|it| {
            format!("rival:{number}{}", it.told(source).trim_start_matches(char::is_numeric))
        })?)
    };
    let ours = request.among("rungs", &named)?.into_iter().map(|it| Ok(it.into()));
    let lines = request.text("rival").lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    ours.chain(lines.map(typed)).collect()
}
