//! `pearl generate` and `pearl reduce`.

use clap::Args;
use itertools::Itertools;
use pearl_derivation::grid::{Grid, Shape};
use pearl_formats::puzzle::Source;
use pearl_formats::{Layout, Puzzle};
use pearl_report::answers;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::Rules;
use pearl_solvers::lanes::search::Start;
use pearl_solvers::random::Random;
use pearl_solvers::solve::generate::{Draft, GenerateError, Generator, Symmetry};
use pearl_solvers::techniques::Level;

use super::batch::{Task, first_puzzle, replies, write_grid};
use super::console::{Reply, Status, complain, fresh_seed, progress};
use super::input::Input;
use super::options::{FormatOptions, Threads};
use super::together::{Together, each_together};

#[derive(Args)]
#[command(mut_arg("arguments", |it| it.help(CLUES)))]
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
    effort: Effort,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: FormatOptions,
}

const CLUES: &str = "The clues and regions to make a puzzle for: a file, a link, or clue lines \
    such as 'thermo r1c1-r1c4; anti-king'; - is standard input [default: none]";

#[derive(Args)]
pub(super) struct Reduce {
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: FormatOptions,
}

#[derive(Args)]
struct Effort {
    /// The most nodes for finding the solution, and for each proof that a given can go
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl Effort {
    fn generator(&self, rules: &Rules) -> Generator {
        let generator = Generator::new(rules);
        self.budget.map(Budget::visits).into_iter().fold(generator, Generator::with_budget)
    }
}

impl Generate {
    pub fn run(&self) -> Status {
        if self.input.is_empty() {
            return self.fill(&Puzzle::from(&Grid::blank(
                self.input.rules.shape.unwrap_or(Shape::CLASSIC),
            )));
        }
        let mut blank = None;
        let status = first_puzzle(&self.input, self.format.json, |task| {
            let (puzzle, all) = (task.puzzle, task.puzzle.shape().digits());
            if puzzle.cells.iter().any(|&cell| cell != all) {
                task.say("only its clues and regions are used; reduce starts from its givens");
            }
            let cells = vec![all; puzzle.cells.len()];
            blank =
                Some(Puzzle { cells, states_rules: true, source: Source::Line, ..puzzle.clone() });
        });
        blank.map_or(status, |blank| self.fill(&blank))
    }

    /// Makes puzzles by putting givens into `blank`.
    fn fill(&self, blank: &Puzzle) -> Status {
        let seed = self.seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            complain(format!("pearl: --seed {seed} makes this again"));
            seed
        });
        let generator = self.effort.generator(&self.input.rules.of(blank));
        let generator = generator.with_symmetry(self.symmetry.unwrap_or_default());
        let generator = self.difficulty.into_iter().fold(generator, Generator::with_level);
        let bar = progress(self.count.saturating_mul(generator.ticks() as u64), "generating");
        // Rules that fail once would fail every time, so the first failure ends the run.
        let failed = std::sync::OnceLock::new();
        let threads = self.effort.threads.count();
        let most = if self.killer { 1 } else { generator.best_together() };
        let together = self.count.div_ceil(threads.get() as u64).min(most);
        let mut seeds = Random::new(seed);
        let jobs = (1..=self.count)
            .take_while(|_| failed.get().is_none())
            .map(|number| (number, seeds.word()))
            .batching(|all| {
                Some(all.take(together as usize).collect_vec()).filter(|it| !it.is_empty())
            });
        let status = replies(threads, jobs, |job| {
            let mut reply = Reply::default();
            let (numbers, seeds): (Vec<u64>, Vec<u64>) = job.into_iter().unzip();
            for (number, made) in
                numbers.into_iter().zip(self.made(&generator, blank, &seeds, &|| bar.inc(1)))
            {
                match made {
                    Ok((puzzle, unproven)) => {
                        doubt(unproven)
                            .into_iter()
                            .for_each(|it| reply.say(format!("pearl: puzzle {number}: {it}")));
                        self.write(&mut reply, &puzzle, unproven == 0);
                    }
                    Err(error) => drop(failed.set(error)),
                }
            }
            reply
        });
        failed.get().map_or(status, |error| {
            complain(format!("pearl: {}", advice(error)));
            Status::Unsolved
        })
    }

    /// A puzzle for each seed, with the number of its givens that may be redundant.
    fn made(
        &self,
        generator: &Generator,
        blank: &Puzzle,
        seeds: &[u64],
        tick: &dyn Fn(),
    ) -> Vec<Result<(Puzzle, usize), GenerateError>> {
        if !self.killer {
            let drafts = generator.drafts(seeds, tick).into_iter();
            return drafts
                .map_ok(|draft| (blank.with_cells(draft.cells), draft.unproven))
                .collect();
        }
        let killers = seeds.iter().map(|&seed| generator.cages(seed, tick));

        killers.map_ok(|cages| (blank.clone().with_clues(cages), 0)).collect()
    }

    fn write(&self, reply: &mut Reply, puzzle: &Puzzle, is_minimal: bool) {
        let layout = self.format.layout();
        let puzzle = &self.input.rules.in_layout(puzzle, layout);
        if self.format.json {
            reply.line(answers::with_clues(answers::made(puzzle, is_minimal), puzzle));
        } else if let Some(Err(refusal)) = (layout == Layout::Iss).then(|| puzzle.to_iss()) {
            reply.line("invalid");
            reply.say(format!("pearl: {refusal}"));
            reply.mark(Status::Invalid);
        } else {
            write_grid(reply, puzzle, puzzle, layout, None);
        }
    }
}

impl Reduce {
    pub fn run(&self) -> Status {
        each_together(
            &self.input.written_as(self.format.chosen()),
            self.effort.threads.count(),
            self.format.json,
            self,
        )
    }
}

impl Together for Reduce {
    type Found = Result<Draft, GenerateError>;

    fn may_use_lanes(&self) -> bool {
        self.effort.budget.is_none()
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn find<P: Start>(&self, puzzles: &[P]) -> impl Iterator<Item = Self::Found> {
        let cells = puzzles.iter().map(Start::cells).collect_vec();
        Generator::reduced_together(&cells, Symmetry::None).into_iter()
    }

    fn answer(&self, task: &mut Task, found: Option<Self::Found>) {
        let by_itself = || {
            let generator = self.effort.generator(&task.rules);
            let bar = progress(generator.ticks() as u64, "reducing");
            generator.reduce_cells(task.puzzle.cells.clone(), &|| bar.inc(1))
        };
        let error = match found.unwrap_or_else(by_itself) {
            Ok(draft) => {
                doubt(draft.unproven).into_iter().for_each(|doubt| task.say(doubt));
                let puzzle = task.puzzle.with_cells(draft.cells);
                return match task.json {
                    true => task.object(answers::made(&puzzle, draft.unproven == 0)),
                    false => task.write_puzzle(&puzzle, self.format.layout()),
                };
            }
            Err(error) => error,
        };
        let word = match error {
            GenerateError::NoSolution => "none",
            GenerateError::Multiple => "multiple",
            _ => "gave-up",
        };
        match error {
            GenerateError::NoSolution => task.explain_none(),
            _ => task.say(advice(&error)),
        }
        task.fail(word);
    }
}

fn advice(error: &GenerateError) -> String {
    match error {
        GenerateError::GaveUp(_) => {
            format!("{error} with no grid to start from; a larger --budget N goes further")
        }
        _ => error.to_string(),
    }
}

fn doubt(unproven: usize) -> Option<String> {
    let kept = Some(unproven).filter(|&kept| kept > 0)?;
    Some(format!(
        "may not be minimal: the budget ran out on {kept} of its givens, which stay; --budget N sets it"
    ))
}
