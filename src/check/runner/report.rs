//! What came of checking a law.

use std::fmt;

use crate::blocks::indented;

/// How a counterexample introduces the message of a panic.
pub(super) const PANICKED: &str = "It panicked: ";

/// Whether a law is true, or only tempting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// No case should refute it.
    Holds,
    /// Some case should.
    Fails,
}

/// How many of the cases had no solution, one, and several. All 0 if they were not puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mix {
    /// No solution.
    pub unsolvable: usize,
    /// Exactly one.
    pub unique: usize,
    /// Two or more.
    pub multiple: usize,
}

/// What came of checking a law. Print it to see the counterexample.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// What should have come of it.
    pub expect: Expect,
    /// The cases tried, up to and including the first that failed.
    pub cases: usize,
    /// How many of them [told](crate::verdict::Passed::Told). One that fails has.
    pub told: usize,
    /// What kind of cases they were.
    pub mix: Mix,
    /// The failing case, shrunk, and both sides of the law on it, drawn as text.
    pub counterexample: Option<String>,
}

impl Report {
    /// Whether a true law had a case that told and none that failed, or a false one was refuted.
    pub fn ok(&self) -> bool {
        match self.expect {
            Expect::Holds => self.counterexample.is_none() && self.told > 0,
            Expect::Fails => self.counterexample.is_some(),
        }
    }

    /// What tells one fault from another. A panic is the same fault on whatever case it comes.
    fn fault(&self) -> Option<&str> {
        let drawing = self.counterexample.as_deref()?;
        Some(drawing.split_once(PANICKED).map_or(drawing, |(_, message)| message))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.counterexample {
            None if self.told == 0 => writeln!(f, "not tested: none of {} cases told", self.cases),
            None => writeln!(
                f,
                "no counterexample in {} cases, of which {} told",
                self.cases, self.told
            ),
            Some(drawing) => write!(f, "NO\n{}", indented(4, drawing)),
        }
    }
}

/// Writes the reports of a check that has several parts. One fault often fails several, and is drawn only for the first.
pub fn write_parts(f: &mut fmt::Formatter<'_>, parts: &[(&str, &Report)]) -> fmt::Result {
    for (index, (name, report)) in parts.iter().enumerate() {
        let is_same = |(_, other): &(_, &Report)| other.fault() == report.fault();
        if report.counterexample.is_some() && parts[..index].iter().any(is_same) {
            writeln!(f, "{name}: NO, as above")?;
        } else {
            write!(f, "{name}: {report}")?;
        }
    }
    Ok(())
}
