//! What a law makes of one case.

use itertools::Itertools;

use super::show::{Show, side_by_side};

/// How a case bore a law out, or else a drawing of how it refutes it.
pub type Verdict = Result<Passed, String>;

/// A law is worth only what its cases could have refuted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passed {
    /// The thing under test did something: a pass removed a choice, or there was a solution to lose.
    Told,
    /// A wrong version would most likely have passed too.
    Idle,
}

/// The last line of a law: the case has passed, and it told if `condition` is true.
pub fn told_if(condition: bool) -> Verdict {
    Ok(if condition { Passed::Told } else { Passed::Idle })
}

/// The law `left = right`, where each side comes with the expression that it is the value of.
pub fn equal<T: PartialEq + Show>(left: (&str, T), right: (&str, T)) -> Result<(), String> {
    require(left.1 == right.1, || {
        side_by_side((left.0, &left.1), (right.0, &right.1)) + &left.1.contrast(&right.1)
    })
}

/// The law `left ~ right`: the same items, as many times each, in any order.
pub fn same_items<T: Ord + Show>(
    left: (&str, Vec<T>),
    right: (&str, Vec<T>),
) -> Result<(), String> {
    let sorted = |items: Vec<T>| items.into_iter().sorted().collect_vec();
    equal((left.0, sorted(left.1)), (right.0, sorted(right.1)))
}

/// Any other law, with what to say if it is false.
pub fn require(holds: bool, why: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(why()) }
}

/// Several verdicts on one case as one: the first refutation, or told if any of them told.
pub fn each(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
    let either = |told, passed| told || passed == Passed::Told;
    told_if(verdicts.into_iter().fold_ok(false, either)?)
}
