//! The exercises that are answered in `sheet.calc`. They are marked as `pearl mark` marks any sheet.

use pearl_calc::sheet::{Sheet, Submission, Verdict};
use sudoku_pearl::blank;

use super::Check;

/// The whole of the student's file is the answer, of which the marker takes the theorem and its lemmas.
pub(super) fn theorem(answers: &'static str, name: &'static str) -> Vec<Check> {
    vec![Check::new("is proved from the laws that are allowed", move |_| {
        let sheet = Sheet::read(include_str!("calculations.sheet"))?;
        let submission = Submission::of(&mut [(name, answers)].into_iter());
        let verdict = sheet.mark(&submission).zip(&sheet.exercises).find(|it| it.1.name == name);
        match verdict.map(|it| it.0) {
            Some(Verdict::Passed) => Ok(()),
            Some(Verdict::Failed(why)) if why.contains("a theorem needs a proof") => blank(()),
            Some(Verdict::Failed(why)) if why.starts_with(char::is_numeric) => {
                Err(format!("sheet.calc:{why}"))
            }
            Some(Verdict::Failed(why)) => Err(why),
            Some(Verdict::Blank) | None => Err(format!("The sheet has no proof of {name}.")),
        }
    })]
}
