//! `pearl cover sudoku`.

use std::path::PathBuf;

use clap::Args;
use pearl_check::blocks::beside;
use pearl_formats::Puzzle;
use pearl_formats::cover::paragraphs::paragraphs;
use pearl_formats::cover::picture::{Picture, Style};
use pearl_formats::read::is_a_setters;
use pearl_formats::setters::plain::{Likeness, likeness};
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::Rules;
use pearl_solvers::outcome::{Outcome, Tally};
use pearl_solvers::solve::Solver;
use pearl_solvers::solve::generate::Generator;

use super::Done;
use super::lines::with_lines;
use crate::cli::console::{Reply, Status, fresh_seed};
use crate::cli::lossy::has_usual_boxes;
use crate::cli::options::RuleOptions;

#[derive(Args)]
pub(in crate::cli) struct Sudoku {
    /// Puzzles with empty lines between them; none, or -, is standard input
    file: Option<PathBuf>,
    /// Print only the solutions
    #[arg(short)]
    solution_only: bool,
    /// Each line is a puzzle
    #[arg(short)]
    lines: bool,
    /// Print each solution below its puzzle, not beside it
    #[arg(short)]
    vertical: bool,
    /// How to write grids
    #[arg(short, value_name = "FORMAT", default_value = "preserve")]
    format: Style,
    /// The seed of the puzzle that replaces an empty grid
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[arg(skip)]
    rules: RuleOptions,
}

impl Sudoku {
    pub fn run(&self) -> Done {
        with_lines(self.file.as_deref(), "a puzzle, and then an empty line", |name, lines| {
            let (mut status, mut printed) = (Status::Success, false);
            for ((line, text), number) in paragraphs(lines, self.lines).zip(0..) {
                let mut reply = Reply::default();
                let answer = self.answer(name, line, &text, number, &mut reply);
                match answer {
                    Err(fault) => reply.mark(fault),
                    Ok(text)
                        if std::mem::replace(&mut printed, true)
                            && self.format != Style::Oneline =>
                    {
                        reply.push(&format!("\n{text}"))
                    }
                    Ok(text) => reply.push(&text),
                }
                status = status.max(reply.print());
            }
            status
        })
    }

    fn answer(
        &self,
        name: &str,
        line: usize,
        text: &[String],
        number: u64,
        reply: &mut Reply,
    ) -> Result<String, Status> {
        // Their letters and digits would be taken for cells.
        if text.iter().any(|line| is_a_setters(line) || likeness(line) == Some(Likeness::Rule)) {
            reply.say(format!("{name}:{line}: cover sudoku cannot take clues; pearl solve does"));
            return Err(Status::Invalid);
        }
        let picture = Picture::read(line, text)
            .map_err(|fault| reply.say(format!("{name}:{fault}")))
            .map_err(|()| Status::Invalid)?;
        let mut say = |message: String| reply.say(format!("{name}:{line}: {message}"));
        if picture.walls_ignored {
            say("the walls do not make regions of the right size, so ordinary boxes are used"
                .into());
        }
        let rules = self.rules.of(&picture.puzzle);
        let is_empty = picture.puzzle.cells.iter().all(|cell| cell.len() > 1);
        let found = match is_empty {
            true => self.invent(&picture, &rules, number, &mut say),
            false => solve(&picture, &rules).map(|solution| (picture.puzzle.clone(), solution)),
        };
        let (puzzle, solution) = found.map_err(say).map_err(|()| Status::Unsolved)?;
        if matches!(self.format, Style::Compact | Style::Oneline) && !has_usual_boxes(&puzzle) {
            reply.say_once("pearl: this output leaves out irregular regions and unusual boxes; -f default keeps them");
        }
        let [puzzle, solution] = [puzzle, solution].map(|grid| picture.write(&grid, self.format));
        Ok(match (self.solution_only, self.vertical) {
            (true, _) => solution,
            (_, true) if self.format == Style::Oneline => puzzle + &solution,
            (_, true) => format!("{puzzle}\n{solution}"),
            _ => beside(&puzzle, 4, &solution),
        })
    }

    /// A minimal puzzle for an empty grid, and its solution.
    fn invent(
        &self,
        picture: &Picture,
        rules: &Rules,
        number: u64,
        say: &mut dyn FnMut(String),
    ) -> Result<(Puzzle, Puzzle), String> {
        let seed = self.seed.map_or_else(fresh_seed, |seed| seed.wrapping_add(number));
        if self.seed.is_none() {
            say(format!("--seed {} makes this puzzle again", seed.wrapping_sub(number)));
        }
        let draft = Generator::new(rules).draft(seed, &|| ()).map_err(|error| error.to_string())?;
        if draft.unproven > 0 {
            say("the puzzle may not be minimal".into());
        }
        let puzzle = picture.puzzle.with_cells(draft.cells);
        let solution = picture.puzzle.solved(&draft.solution);
        Ok((puzzle, solution))
    }
}

fn solve(picture: &Picture, rules: &Rules) -> Result<Puzzle, String> {
    let puzzle = &picture.puzzle;
    if let Some(clash) = rules.clash(&puzzle.grid()) {
        return Err(clash.told(|digit| picture.label(digit).into()));
    }
    let visits = Solver::Cover.visits(rules, &puzzle.marks()).map_err(|error| error.to_string())?;
    match Tally::of(Budget::UNLIMITED.spend(visits), 2).outcome() {
        Outcome::Unique(digits) => Ok(puzzle.solved(&digits)),
        Outcome::Multiple(_) => Err("the puzzle has several solutions".into()),
        _ => Err("the puzzle has no solution".into()),
    }
}
