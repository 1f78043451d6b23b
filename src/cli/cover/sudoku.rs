//! `pearl cover sudoku`.

use std::path::PathBuf;

use clap::Args;
use pearl_check::blocks::beside;
use pearl_formats::Puzzle;
use pearl_formats::cover::Numbered;
use pearl_formats::cover::paragraphs::paragraphs;
use pearl_formats::cover::picture::{Picture, Style};
use pearl_formats::read::has_clues;
use pearl_solvers::batch::tally_visits;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::Rules;
use pearl_solvers::outcome::Outcome;
use pearl_solvers::solve::Solver;
use pearl_solvers::solve::generate::Generator;

use super::CoverResult;
use super::text_file::TextFile;
use crate::cli::console::{Reply, Status, fresh_seed};
use crate::cli::options::RuleOptions;
use crate::cli::output::has_usual_boxes;

/// Algorithm X has neither blame nor restarts, so a sparse jigsaw can take it minutes. Past this,
/// `groups` takes over.
const ALGORITHM_X_BUDGET: Budget = Budget::visits(50_000);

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
    pub fn run(&self) -> CoverResult {
        let file = TextFile::open(self.file.as_deref(), "a puzzle, and then an empty line")?;
        let (mut status, mut is_first) = (Status::Success, true);
        for (paragraph, index) in paragraphs(file.lines(), self.lines).zip(0..) {
            let mut reply = Reply::default();
            match self.answer(&file.name, &paragraph, index, &mut reply) {
                Ok(text) => {
                    if !is_first && self.format != Style::Oneline {
                        reply.push("\n");
                    }
                    reply.push(&text);
                    is_first = false;
                }
                Err(failure) => reply.raise_status(failure),
            }
            status = status.max(reply.print());
        }
        file.check()?;
        Ok(status)
    }

    /// The text that answers one puzzle. Any message goes into `reply`.
    fn answer(
        &self,
        name: &str,
        (line, text): &Numbered<Vec<String>>,
        index: u64,
        reply: &mut Reply,
    ) -> Result<String, Status> {
        // The letters and digits of clues would be taken for cells.
        if text.iter().any(|line| has_clues(line)) {
            reply.say(format!("{name}:{line}: cover sudoku cannot take clues; pearl solve does"));
            return Err(Status::Invalid);
        }
        let picture = Picture::read(*line, text).map_err(|fault| {
            reply.say(format!("{name}:{fault}"));
            Status::Invalid
        })?;
        let mut say = |message: &str| reply.say(format!("{name}:{line}: {message}"));
        if picture.walls_ignored {
            say("the walls do not make regions of the right size, so ordinary boxes are used");
        }
        let rules = self.rules.of(&picture.puzzle);
        let is_empty = picture.puzzle.cells.iter().all(|cell| cell.len() > 1);
        let found = if is_empty {
            self.generate(&picture, &rules, index, &mut say)
        } else {
            solve(&picture, &rules).map(|solution| (picture.puzzle.clone(), solution))
        };
        let write = |grid| picture.write(grid, self.format);
        let (puzzle, solution) = match found {
            Ok(found) => found,
            Err(message) => {
                say(&message);
                reply.raise_status(Status::Unsolved);
                // Side by side, a puzzle with nothing beside it cannot be taken for a solution.
                let is_shown = !is_empty && !self.solution_only && !self.vertical;
                return if is_shown { Ok(write(&picture.puzzle)) } else { Err(Status::Unsolved) };
            }
        };
        if matches!(self.format, Style::Compact | Style::Oneline) && !has_usual_boxes(&puzzle) {
            reply.say_once(
                "pearl: this output leaves out irregular regions and unusual boxes; \
                 -f default keeps them",
            );
        }
        Ok(self.arranged(write(&puzzle), write(&solution)))
    }

    fn arranged(&self, puzzle: String, solution: String) -> String {
        if self.solution_only {
            solution
        } else if !self.vertical {
            beside(&puzzle, 4, &solution)
        } else if self.format == Style::Oneline {
            puzzle + &solution
        } else {
            format!("{puzzle}\n{solution}")
        }
    }

    /// A minimal puzzle for an empty grid, and its solution. `index` counts the puzzles above it.
    fn generate(
        &self,
        picture: &Picture,
        rules: &Rules,
        index: u64,
        say: &mut dyn FnMut(&str),
    ) -> Result<(Puzzle, Puzzle), String> {
        let seed = self.seed.map_or_else(fresh_seed, |seed| seed.wrapping_add(index));
        if self.seed.is_none() {
            say(&format!("--seed {} makes this puzzle again", seed.wrapping_sub(index)));
        }
        let draft =
            Generator::new(rules).generate_flat(seed, &|| ()).map_err(|error| error.to_string())?;
        if draft.unproven > 0 {
            say("the puzzle may not be minimal");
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
    let outcome = |solver: Solver, budget| {
        let visits = solver.visits(rules, &puzzle.marks()).map_err(|error| error.to_string())?;
        Ok::<_, String>(tally_visits(visits, budget, 2).outcome())
    };
    let outcome = match outcome(Solver::Cover, ALGORITHM_X_BUDGET)? {
        Outcome::GaveUp => outcome(Solver::Groups, Budget::UNLIMITED)?,
        outcome => outcome,
    };
    match outcome {
        Outcome::Unique(digits) => Ok(puzzle.solved(&digits)),
        Outcome::Multiple(_) => Err("the puzzle has several solutions".into()),
        _ => Err("the puzzle has no solution".into()),
    }
}
