//! A sheet of exercises, and the marking of a student's answers to it. `docs/sheets.md` has the format.
//!
//! Only the answers are taken from a submission. Every statement and definition is the sheet's own, and
//! is read in a scope that holds no name of the student's but those that the sheet asks for.

// Each module uses only those above it, and the types below.
mod blocks;
mod reading;
mod submission;

mod context;

mod defining;
mod proving;
mod refuting;

mod marking;

mod handout;

pub use blocks::Text;
pub use submission::Submission;

/// A lecturer's file, or the handout that is made from it.
pub struct Sheet {
    pub title: String,
    /// What stands above the first exercise.
    pub preamble: String,
    pub exercises: Vec<Exercise>,
    source: String,
    seed: u64,
}

pub struct Exercise {
    pub name: String,
    pub kind: Kind,
    pub marks: u32,
    /// Its part of the handout, from the end of the exercise above to its answer.
    pub shown: String,
    /// How many of its laws are in the lecturer's file and not in this one.
    pub withheld: usize,
    line: usize,
    /// The definitions and laws between it and the exercise above.
    given: Vec<Given>,
    /// A signature, or a statement.
    goal: Text,
    /// The laws that a definition is judged by, and whether each is hidden.
    laws: Vec<(Text, bool)>,
    forbidden: Vec<String>,
    required: Vec<String>,
    allowed: Vec<String>,
    has_automation: bool,
    has_hints: bool,
    model: Text,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Define,
    Prove,
    Decide,
}

enum Given {
    Haskell(Text),
    Law(Text),
}

/// How one answer came out. It earns all of its exercise's marks, or none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Blank,
    /// What to tell the student. It starts `LINE:` if one line is at fault.
    Failed(String),
}

impl Kind {
    const NAMES: [(&str, Kind); 3] =
        [("define", Kind::Define), ("prove", Kind::Prove), ("decide", Kind::Decide)];

    pub fn name(self) -> &'static str {
        Kind::NAMES[self as usize].0
    }
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Passed => "passed",
            Verdict::Blank => "blank",
            Verdict::Failed(_) => "failed",
        }
    }

    pub fn feedback(&self) -> Option<&str> {
        if let Verdict::Failed(why) = self { Some(why) } else { None }
    }
}

impl Exercise {
    pub fn earned(&self, verdict: &Verdict) -> u32 {
        if *verdict == Verdict::Passed { self.marks } else { 0 }
    }

    /// What its answer holds in the handout.
    pub fn template(&self) -> String {
        match self.kind {
            Kind::Define => format!("{}\n", self.goal.text),
            Kind::Prove => format!("{}\n", self.as_theorem().text),
            Kind::Decide => {
                let name = &self.name;
                format!(
                    "-- If it is true, prove it as: theorem {name}: ...\n-- If not, write counterexample, and under it a value for each variable: xs = [1, 2]\n"
                )
            }
        }
    }

    fn as_theorem(&self) -> Text {
        self.headed("theorem")
    }

    /// Its statement as an item with this keyword.
    fn headed(&self, keyword: &str) -> Text {
        let colon = if self.goal.text.starts_with("for ") { "" } else { ":" };
        Text {
            line: self.goal.line,
            text: format!("{keyword} {}{colon} {}", self.name, self.goal.text),
        }
    }
}

impl Sheet {
    pub fn total(&self) -> u32 {
        self.exercises.iter().map(|it| it.marks).sum()
    }
}
