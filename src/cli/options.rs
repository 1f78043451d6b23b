//! The flags for rules and for threads, which most commands share.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use clap::Args;
use pearl_derivation::grid::Shape;
use pearl_formats::variant::Variant;
use pearl_formats::{Layout, Puzzle};
use pearl_solvers::engine::Rules;

use super::pool::locked;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleOptions {
    /// Add rules, separated by commas
    #[arg(long = "rules", value_name = "LIST", value_delimiter = ',')]
    pub variants: Vec<Variant>,
    /// The width and height of a box [default: the squarest that is no taller than wide]
    #[arg(long = "box", value_name = "WxH")]
    pub shape: Option<Shape>,
    /// The rules for each shape of plain boxes that has been met.
    #[arg(skip)]
    prepared: Arc<Mutex<Vec<Rules>>>,
}

impl RuleOptions {
    /// The puzzle with these rules among its clues.
    pub fn spelled_out(&self, mut puzzle: Puzzle) -> Puzzle {
        for variant in &self.variants {
            for clue in variant.clues() {
                if !puzzle.clues.contains(&clue) {
                    puzzle.clues.push(clue);
                }
            }
        }
        Puzzle { states_rules: true, ..puzzle }
    }

    /// An answer that is written with some of its rules is written with all of them.
    pub fn in_layout<'a>(&self, puzzle: &'a Puzzle, layout: Layout) -> Cow<'a, Puzzle> {
        if puzzle.states_rules || matches!(layout, Layout::Iss | Layout::Svg) {
            Cow::Owned(self.spelled_out(puzzle.clone()))
        } else {
            Cow::Borrowed(puzzle)
        }
    }

    /// The rules of a puzzle. Those for plain boxes are prepared once for each shape.
    pub fn of(&self, puzzle: &Puzzle) -> Rules {
        let prepare = || puzzle.rules(&self.variants).expect("the rules stay inside the grid");
        if !puzzle.has_only_boxes() {
            return prepare();
        }
        let mut prepared = locked(&self.prepared);
        if let Some(rules) = prepared.iter().find(|rules| rules.shape() == puzzle.shape()) {
            return rules.clone();
        }
        let rules = prepare();
        prepared.push(rules.clone());
        rules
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
        // A mistyped number should not exhaust the system.
        const MOST: NonZeroUsize = NonZeroUsize::new(1024).unwrap();
        let cores = || std::thread::available_parallelism().ok();
        self.threads.or_else(cores).unwrap_or(NonZeroUsize::MIN).min(MOST)
    }
}
