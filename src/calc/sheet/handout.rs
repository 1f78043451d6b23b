//! Making the handout, once the lecturer's file has been shown to mark fairly.

use super::blocks::Text;
use super::context::{Context, Judged};
use super::{Exercise, Given, Kind, Sheet, Submission, Verdict};

impl Sheet {
    /// Whether it has any answer or law that a student should not see.
    pub fn has_secrets(&self) -> bool {
        self.exercises.iter().any(|it| {
            it.laws.iter().any(|law| law.1) || it.model.text.trim() != it.template().trim()
        })
    }

    /// The sheet without its model answers and hidden laws. It fails, as `LINE: cause`, unless the given laws
    /// pass their tests, the model answers get full marks, and neither the handout nor one built-in name gets any.
    pub fn handout(&self) -> Result<String, String> {
        let mut context = Context::new(self.seed);
        for exercise in &self.exercises {
            let fault = |cause: &str| format!("{}: {}: {cause}", exercise.line, exercise.name);
            exercise.given.iter().try_for_each(|it| context.take_tested(it))?;
            if let Some(name) = context.giveaway(exercise) {
                return Err(fault(&format!(
                    "the answer `{} = {name}` gets the marks; add `forbid {name}`",
                    exercise.name
                )));
            }
            match context.mark_after_givens(exercise, std::slice::from_ref(&exercise.model)) {
                Ok(Verdict::Passed) => {}
                Ok(_) => return Err(fault("it has no model answer")),
                Err(why) => return Err(fault(&format!("the model answer gets no marks\n{why}"))),
            }
        }
        let handout = self.filled(&Submission::default());
        let blank = Submission::read(&handout, self);
        match self.mark(&blank).zip(&self.exercises).find(|it| it.0 != Verdict::Blank) {
            Some((_, exercise)) => {
                Err(format!("{}: in the handout, the answer to this is not blank", exercise.line))
            }
            None => Ok(handout),
        }
    }
}

impl Context {
    fn take_tested(&mut self, given: &Given) -> Judged {
        if let Given::Law(text) = given {
            let laws = [self.claim(text)?];
            self.try_law(&laws[0], &self.sheets_parts(&laws))
                .map_err(|why| text.fault(format!("this law {why}")))?;
        }
        self.take(given)
    }

    /// A name in scope that is a whole answer to a definition. `undefined` is one, if the laws are too weak.
    fn giveaway(&self, exercise: &Exercise) -> Option<&str> {
        let is_an_answer = |name: &&str| {
            let answer = Text { line: 1, text: format!("{} = {name}", exercise.name) };
            self.clone().define(exercise, &answer).is_ok()
        };
        let names = self.program().names().into_iter().map(|it| it.1);
        names
            .filter(|name| exercise.kind == Kind::Define && name.starts_with(char::is_lowercase))
            .find(is_an_answer)
    }
}
