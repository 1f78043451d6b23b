//! `pearl generate`, and what `pearl reduce` shares with it.

use std::sync::OnceLock;

use clap::Args;
use pearl_derivation::grid::Shape;
use pearl_formats::puzzle::Source;
use pearl_formats::{Layout, Puzzle};
use pearl_report::answers;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::Rules;
use pearl_solvers::random::Random;
use pearl_solvers::solve::generate::{GenerateError, Generator, Symmetry};
use pearl_solvers::techniques::Level;

use super::batch::Driver;
use super::console::{ONE_DRAWING, Reply, Status, complain, fresh_seed, refuse};
use super::input::Input;
use super::options::Threads;
use super::output::{FormatOptions, write_grid};
use super::pool::{Job, print_in_order};
use super::progress::Progress;
use super::task::invalid;

#[derive(Args)]
#[command(mut_arg("arguments", |argument| argument.help(ARGUMENT_HELP)))]
pub(super) struct Generate {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value = "1")]
    count: u64,
    /// The same seed makes the same puzzles [default: a fresh one, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Place the givens symmetrically; without KIND, rotational
    #[arg(long, value_name = "KIND", num_args = 0..=1, default_missing_value = "rotational")]
    symmetry: Option<Symmetry>,
    /// Make only puzzles of this level, as `pearl rate` gives it
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Level>,
    /// Make a killer: cages over the whole grid, and no givens
    #[arg(long, conflicts_with = "difficulty")]
    killer: bool,
    #[command(flatten)]
    options: GeneratorOptions,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: FormatOptions,
}

const ARGUMENT_HELP: &str = "The clues and regions to make a puzzle for: a file, a link, or clue lines \
    such as 'thermo r1c1-r1c4; anti-king'; - is standard input [default: none]";

#[derive(Args)]
pub(super) struct GeneratorOptions {
    /// The most nodes for finding the solution, and for each proof that a given can go
    #[arg(long, value_name = "N")]
    pub budget: Option<u64>,
    #[command(flatten)]
    pub threads: Threads,
}

impl GeneratorOptions {
    pub fn generator(&self, rules: &Rules) -> Generator {
        match self.budget {
            Some(visits) => Generator::new(rules).with_budget(Budget::visits(visits)),
            None => Generator::new(rules),
        }
    }
}

impl Generate {
    pub fn run(&self) -> Status {
        if self.format.chosen == Some(Layout::Svg) && self.count > 1 {
            return refuse(ONE_DRAWING);
        }
        if self.input.is_empty() {
            return self.generate(&Puzzle::blank(self.input.rules.shape.unwrap_or(Shape::CLASSIC)));
        }
        let mut blank = None;
        let status = Driver::new(&self.input, self.format.json).first_puzzle(&mut |task| {
            let puzzle = task.puzzle;
            let cells = vec![puzzle.shape().digits(); puzzle.cells.len()];
            if puzzle.cells != cells {
                task.say("only its clues and regions are used; reduce starts from its givens");
            }
            blank = Some(Puzzle { cells, source: Source::Line, ..puzzle.clone() });
        });
        blank.map_or(status, |blank| self.generate(&blank))
    }

    /// Makes puzzles by putting givens or cages into `blank`.
    fn generate(&self, blank: &Puzzle) -> Status {
        let mut seeds = Random::new(self.seed());
        let generator = self.generator(blank);
        let threads = self.options.threads.count();
        let most_per_job = if self.killer { 1 } else { generator.batch_size() };
        let per_job = self.count.div_ceil(threads.get() as u64).clamp(1, most_per_job);
        let steps = self.count.saturating_mul(generator.progress_steps() as u64);
        let progress = Progress::new(steps, "generating");
        let run = &Run { command: self, blank, generator, progress, failure: OnceLock::new() };

        let starts = (0..self.count).step_by(per_job as usize);
        let mut jobs = starts.take_while(|_| run.failure.get().is_none()).map(|start| -> Job {
            let length = per_job.min(self.count - start);
            let seeds: Vec<u64> = (0..length).map(|_| seeds.word()).collect();
            Box::new(move || run.job(start + 1, &seeds))
        });
        let status = print_in_order(threads, &mut jobs);
        let Some(error) = run.failure.get() else { return status };
        complain(format!("pearl: {}", error_message(error)));
        Status::Unsolved
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            complain(format!("pearl: --seed {seed} makes this again"));
            seed
        })
    }

    fn generator(&self, blank: &Puzzle) -> Generator {
        let generator = self.options.generator(&self.input.rules.of(blank));
        let generator = generator.with_symmetry(self.symmetry.unwrap_or_default());
        match self.difficulty {
            Some(level) => generator.with_level(level),
            None => generator,
        }
    }

    fn write(&self, reply: &mut Reply, puzzle: Puzzle, is_minimal: bool) {
        let (puzzle, layout) = (&self.input.rules.spelled_out(puzzle), self.format.layout());
        if self.format.json {
            reply.line(answers::with_clues(answers::made(puzzle, is_minimal), puzzle));
        } else if layout == Layout::Iss
            && let Err(refusal) = puzzle.to_iss()
        {
            reply.append(invalid(false, &format!("pearl: {refusal}"), None));
        } else {
            write_grid(reply, puzzle, puzzle, layout, None);
        }
    }
}

/// What the jobs of one `generate` share.
struct Run<'a> {
    command: &'a Generate,
    blank: &'a Puzzle,
    generator: Generator,
    progress: Progress,
    /// Rules that fail once would fail every time, so the first failure ends the run.
    failure: OnceLock<GenerateError>,
}

impl Run<'_> {
    /// Makes a puzzle of each seed. Messages number them from `first_number`.
    fn job(&self, first_number: u64, seeds: &[u64]) -> Reply {
        let (mut reply, tick) = (Reply::default(), || self.progress.advance(1));
        if self.command.killer {
            for &seed in seeds {
                if let Some(cages) = self.unless_failed(self.generator.cages(seed, &tick)) {
                    self.command.write(&mut reply, self.blank.clone().with_clues(cages), true);
                }
            }
            return reply;
        }
        for (draft, number) in
            self.generator.generate_batch(seeds, &tick).into_iter().zip(first_number..)
        {
            let Some(draft) = self.unless_failed(draft) else { continue };
            if draft.unproven > 0 {
                reply.say(format!(
                    "pearl: puzzle {number}: {}",
                    not_minimal_message(draft.unproven)
                ));
            }
            let puzzle = self.blank.with_cells(draft.cells);
            self.command.write(&mut reply, puzzle, draft.unproven == 0);
        }
        reply
    }

    fn unless_failed<T>(&self, made: Result<T, GenerateError>) -> Option<T> {
        made.map_err(|error| self.failure.get_or_init(|| error)).ok()
    }
}

pub(super) fn error_message(error: &GenerateError) -> String {
    match error {
        GenerateError::GaveUp(_) => {
            format!("{error} with no grid to start from; a larger --budget N goes further")
        }
        _ => error.to_string(),
    }
}

pub(super) fn not_minimal_message(unproven: usize) -> String {
    format!(
        "may not be minimal: the budget ran out on {unproven} of its givens, which stay; \
         --budget N sets it"
    )
}
