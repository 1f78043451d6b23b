//! Several rungs on many puzzles, summed up for a report.

use itertools::Itertools;
use serde_json::{Value, json};

use super::comparison::Comparison;
use super::numbers::{duration, grouped};

/// What each rung did on the puzzles so far.
#[derive(Default)]
pub struct Summary {
    rungs: Vec<Results>,
}

struct Results {
    name: String,
    /// The seconds and the visits of each run that finished.
    seconds: Vec<f64>,
    visits: Vec<f64>,
    gave_up: usize,
    wrong: usize,
}

impl Summary {
    pub fn add(&mut self, comparison: &Comparison) {
        let faults = comparison.faults();
        for row in comparison.rows() {
            let known = self.rungs.iter().position(|rung| rung.name == row.name());
            let index = known.unwrap_or_else(|| {
                let name = row.name().into();
                self.rungs.push(Results {
                    name,
                    seconds: vec![],
                    visits: vec![],
                    gave_up: 0,
                    wrong: 0,
                });
                self.rungs.len() - 1
            });
            let rung = &mut self.rungs[index];
            if faults.iter().any(|(name, _)| *name == row.name()) {
                rung.wrong += 1;
            } else if row.gave_up() {
                rung.gave_up += 1;
            } else {
                rung.seconds.push(row.seconds());
                rung.visits.push(row.visited() as f64);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rungs.is_empty()
    }

    /// One object a rung. A figure is null if it is that of a run that gave up.
    pub fn json(&self) -> Vec<Value> {
        let object = |rung: &Results| {
            let [median_seconds, worst_seconds] = rung.median_and_worst(&rung.seconds);
            let [median_visited, worst_visited] = rung.median_and_worst(&rung.visits);
            json!({
                "solver": rung.name,
                "puzzles": rung.puzzles(),
                "gave_up": rung.gave_up,
                "wrong": rung.wrong,
                "median_seconds": median_seconds,
                "worst_seconds": worst_seconds,
                "median_visited": median_visited.map(|visits| visits as u64),
                "worst_visited": worst_visited.map(|visits| visits as u64),
            })
        };
        self.rungs.iter().map(object).collect()
    }

    pub fn table(&self) -> String {
        const COLUMNS: [&str; 8] = [
            "rung",
            "puzzles",
            "gave up",
            "wrong",
            "median time",
            "worst time",
            "median visits",
            "worst visits",
        ];
        let rows = self.rungs.iter().map(Results::cells);
        let rows = [COLUMNS.map(String::from)].into_iter().chain(rows).collect_vec();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let line = |row: &[String; 8]| {
            let padded = |(column, cell): (usize, &String)| {
                let room = " ".repeat(width(column).unwrap_or(0) - cell.chars().count());
                if column == 0 { format!("{cell}{room}") } else { format!("{room}{cell}") }
            };
            row.iter().enumerate().map(padded).join("  ")
        };
        rows.iter().map(line).join("\n")
    }
}

impl Results {
    fn puzzles(&self) -> usize {
        self.seconds.len() + self.gave_up + self.wrong
    }

    /// A run that gave up counts as slower than any that finished, and its own figure is unknown.
    fn median_and_worst(&self, finished: &[f64]) -> [Option<f64>; 2] {
        let mut sorted = finished.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let runs = sorted.len() + self.gave_up;
        [runs / 2, runs.saturating_sub(1)].map(|rank| sorted.get(rank).copied())
    }

    fn cells(&self) -> [String; 8] {
        let unknown = || if self.gave_up > 0 { "gave up" } else { "-" }.to_owned();
        let time = |seconds: Option<f64>| seconds.map_or_else(unknown, |it| duration(it.log10()));
        let count = |visits: Option<f64>| visits.map_or_else(unknown, |it| grouped(it as u64));
        let [median_time, worst_time] = self.median_and_worst(&self.seconds).map(time);
        let [median_visits, worst_visits] = self.median_and_worst(&self.visits).map(count);
        let [puzzles, gave_up, wrong] =
            [self.puzzles(), self.gave_up, self.wrong].map(|it| grouped(it as u64));
        [
            self.name.clone(),
            puzzles,
            gave_up,
            wrong,
            median_time,
            worst_time,
            median_visits,
            worst_visits,
        ]
    }
}
