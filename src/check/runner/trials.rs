//! Trying a property on one case after another, and shrinking the first that fails.
//!
//! QuickCheck generates and shrinks the cases. The loop around them is written here, because
//! QuickCheck's own keeps the counterexample private and does not classify cases.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use quickcheck::Arbitrary;

use super::report::{Expect, Mix, PANICKED, Report};
use crate::show::Show;
use crate::verdict::{Passed, Verdict};

/// Something a law can be tried on: one of this crate's generators.
pub trait Input: Arbitrary + Show + Send + Sync {
    /// How many solutions it has, counting no further than 2, if it is a puzzle of some kind.
    fn solutions(&self) -> Option<usize> {
        None
    }
}

/// What the runner needs of a case, which may have come from somewhere other than [`Arbitrary`].
pub trait Tried: Show + Sized + 'static {
    /// The cases to try in its place if it fails, the longest steps first.
    fn smaller(&self) -> Box<dyn Iterator<Item = Self>>;

    /// As [`Input::solutions`].
    fn solutions(&self) -> Option<usize> {
        None
    }
}

impl<I: Input> Tried for I {
    fn smaller(&self) -> Box<dyn Iterator<Item = I>> {
        self.shrink()
    }

    fn solutions(&self) -> Option<usize> {
        Input::solutions(self)
    }
}

/// Tries `property` on each input until one fails. A panic is a failure.
pub fn run<I: Tried>(
    mut inputs: impl Iterator<Item = I>,
    property: impl Fn(&I) -> Verdict,
) -> Report {
    run_trials(&mut *trials(Box::new(&mut inputs as &mut dyn Iterator<Item = I>), &property))
}

/// A case with the property to try on it. It hides the case's type, so that the loops below are
/// compiled once.
trait Trial<'a> {
    fn show(&self) -> String;
    fn verdict(&self) -> Verdict;
    fn solutions(&self) -> Option<usize>;
    fn smaller(&self) -> Trials<'a>;
}

type Trials<'a> = Box<dyn Iterator<Item = Box<dyn Trial<'a> + 'a>> + 'a>;

struct Applied<'a, I> {
    input: I,
    property: &'a dyn Fn(&I) -> Verdict,
}

fn trials<'a, I: Tried>(
    inputs: Box<dyn Iterator<Item = I> + 'a>,
    property: &'a dyn Fn(&I) -> Verdict,
) -> Trials<'a> {
    Box::new(inputs.map(move |input| Box::new(Applied { input, property }) as Box<dyn Trial>))
}

impl<'a, I: Tried> Trial<'a> for Applied<'a, I> {
    fn show(&self) -> String {
        self.input.show()
    }

    fn verdict(&self) -> Verdict {
        (self.property)(&self.input)
    }

    fn solutions(&self) -> Option<usize> {
        self.input.solutions()
    }

    fn smaller(&self) -> Trials<'a> {
        trials(self.input.smaller(), self.property)
    }
}

fn run_trials<'a>(trials: &mut dyn Iterator<Item = Box<dyn Trial<'a> + 'a>>) -> Report {
    let (mut cases, mut told, mut mix, mut counterexample) = (0, 0, Mix::default(), None);
    for trial in trials {
        let verdict = verdict(&*trial);
        cases += 1;
        told += usize::from(verdict != Ok(Passed::Idle));
        match trial.solutions() {
            None => {}
            Some(0) => mix.unsolvable += 1,
            Some(1) => mix.unique += 1,
            Some(_) => mix.multiple += 1,
        }
        if let Err(why) = verdict {
            counterexample = Some(shrunk(trial, why));
            break;
        }
    }
    Report { expect: Expect::Holds, cases, told, mix, counterexample }
}

fn verdict(trial: &dyn Trial) -> Verdict {
    catch_unwind(AssertUnwindSafe(|| trial.verdict())).unwrap_or_else(|panic| Err(panicked(panic)))
}

fn panicked(payload: Box<dyn Any + Send>) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref::<&str>().copied());
    format!("{PANICKED}{}", message.unwrap_or("(with no message)"))
}

/// Moves to a smaller failing case for as long as there is one, and draws the last.
fn shrunk<'a>(mut trial: Box<dyn Trial<'a> + 'a>, mut why: String) -> String {
    let failing = |trial: Box<dyn Trial<'a> + 'a>| verdict(&*trial).err().map(|why| (trial, why));
    while let Some(smaller) = trial.smaller().find_map(failing) {
        (trial, why) = smaller;
    }
    format!("{}\n{why}", trial.show().trim_end()).trim_start_matches('\n').into()
}
