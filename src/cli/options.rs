//! The flags that several commands share.

use std::borrow::Cow;
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pearl_derivation::grid::Shape;
use pearl_formats::variant::Variant;
use pearl_formats::{Layout, Puzzle};
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::Solver;

use super::console::on_terminal;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleOptions {
    /// Add rules, separated by commas
    #[arg(long = "rules", value_name = "LIST", value_delimiter = ',')]
    pub variants: Vec<Variant>,
    /// The width and height of a box [default: the squarest that is no taller than wide]
    #[arg(long = "box", value_name = "WxH")]
    pub shape: Option<Shape>,
    #[arg(skip)]
    prepared: Arc<Mutex<HashMap<Shape, Rules>>>,
}

impl RuleOptions {
    /// The puzzle with these rules among its clues.
    pub fn spelled_out(&self, mut puzzle: Puzzle) -> Puzzle {
        for clue in self.variants.iter().flat_map(|variant| variant.clues()) {
            puzzle.clues.extend(Some(clue).filter(|it| !puzzle.clues.contains(it)));
        }
        Puzzle { states_rules: true, ..puzzle }
    }

    /// A puzzle that is written with some of its rules is written with all of them.
    pub fn in_layout<'a>(&self, puzzle: &'a Puzzle, layout: Layout) -> Cow<'a, Puzzle> {
        match puzzle.states_rules || matches!(layout, Layout::Iss | Layout::Svg) {
            true => Cow::Owned(self.spelled_out(puzzle.clone())),
            false => Cow::Borrowed(puzzle),
        }
    }

    /// The rules of a puzzle. Those for plain boxes are prepared once for each shape.
    pub fn of(&self, puzzle: &Puzzle) -> Rules {
        let prepare = || puzzle.rules(&self.variants).expect("the rules stay inside the grid");
        if !puzzle.has_only_boxes() {
            return prepare();
        }
        let mut prepared = self.prepared.lock().expect("another thread has panicked");
        prepared.entry(puzzle.shape()).or_insert_with(prepare).clone()
    }
}

#[derive(Args, Clone, Copy)]
pub(super) struct Threads {
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn count(self) -> NonZeroUsize {
        const MOST: NonZeroUsize = NonZeroUsize::new(1024).unwrap();
        let cores = || std::thread::available_parallelism().ok();
        self.threads.or_else(cores).unwrap_or(NonZeroUsize::MIN).min(MOST)
    }
}

/// A rung, or the choice left to us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Auto,
    Named(Solver),
}

pub(super) fn rung_parser() -> impl TypedValueParser<Value = Wanted> {
    let names = std::iter::once("auto").chain(Solver::ALL.iter().map(|solver| solver.name()));
    PossibleValuesParser::new(names).map(|name| name.parse().map_or(Wanted::Auto, Wanted::Named))
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Solving")]
pub(super) struct SolverOptions {
    /// The rung to solve with
    #[arg(long = "solver", value_name = "NAME", default_value = "auto", value_parser = rung_parser())]
    pub rung: Wanted,
    /// Give up after visiting N grids or nodes of one puzzle [default: a few seconds' worth for
    /// naive, prune and stable, and no limit for the others]
    #[arg(long, value_name = "N")]
    pub budget: Option<u64>,
}

impl SolverOptions {
    /// The rung for what the lanes do not take. A budget and the order of `--all` are those of `groups`.
    pub fn solver(&self) -> Solver {
        match self.rung {
            Wanted::Auto => Solver::Groups,
            Wanted::Named(solver) => solver,
        }
    }

    /// The lanes count no visits, so a budget needs the walk.
    pub fn allow_lanes(&self) -> bool {
        matches!(self.rung, Wanted::Auto | Wanted::Named(Solver::Lanes)) && self.budget.is_none()
    }

    /// The most visits that a puzzle of this shape is allowed.
    pub fn most_visits(&self, shape: Shape) -> Option<u64> {
        self.budget.or(self.solver().enumerates().then(|| grids_in_seconds(shape)))
    }

    pub fn budget(&self, shape: Shape) -> Budget {
        self.most_visits(shape).map_or(Budget::UNLIMITED, Budget::visits)
    }
}

/// The default budget of the enumerating rungs. A larger grid takes longer to make and test.
pub(super) fn grids_in_seconds(shape: Shape) -> u64 {
    if shape.side() <= 9 { 2_000_000 } else { 100_000 }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub(super) struct FormatOptions {
    /// How to write grids [default: grid on a terminal, line otherwise]
    #[arg(long, value_name = "FORMAT")]
    format: Option<Layout>,
    /// Write one JSON object a line
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
}

impl FormatOptions {
    pub fn chosen(&self) -> Option<Layout> {
        self.format
    }

    /// An answer repeats its puzzle's clues only in a layout that was chosen, and is meant to be whole.
    pub fn answer(&self, grid: Puzzle) -> Puzzle {
        match self.format {
            Some(Layout::Grid | Layout::Preserve | Layout::Iss | Layout::Svg) => grid,
            _ => grid.without_clues(),
        }
    }

    pub fn layout(&self) -> Layout {
        let usual = if on_terminal() { Layout::Grid } else { Layout::Line };
        self.format.unwrap_or(usual)
    }
}
