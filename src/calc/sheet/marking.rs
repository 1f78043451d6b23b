//! Going through a sheet with one student's answers.

use pearl_haskell::syntax::tokens;

use super::blocks::Text;
use super::context::{Context, Judged};
use super::refuting::{hides_a_square, values_in};
use super::{Exercise, Kind, Sheet, Submission, Verdict};

/// Many times the longest proof of the derivation.
const LONGEST_ANSWER: usize = 32 << 10;

impl Sheet {
    /// Reads a sheet, and checks its names and types. A fault is told as `LINE: cause`.
    pub fn read(source: &str) -> Result<Sheet, String> {
        let sheet = Sheet::parsed(source)?;
        let mut context = Context::new(sheet.seed);
        for exercise in &sheet.exercises {
            context.check_exercise(exercise)?;
        }
        Ok(sheet)
    }

    /// The verdict on each exercise, lazily and in order. It depends on the two texts alone.
    pub fn mark<'a>(&'a self, submission: &'a Submission) -> impl Iterator<Item = Verdict> + 'a {
        let mut context = Context::new(self.seed);
        self.exercises.iter().map(move |exercise| {
            let answers = submission.answers.get(&exercise.name);
            context
                .mark(exercise, answers.map_or(&[], Vec::as_slice))
                .unwrap_or_else(Verdict::Failed)
        })
    }
}

impl Exercise {
    /// The one answer that is more than the handout had, if there is any.
    fn attempt<'a>(&self, answers: &'a [Text]) -> Judged<Option<&'a Text>> {
        if let Some(long) = answers.iter().find(|it| it.text.len() > LONGEST_ANSWER) {
            return Err(long.fault("an answer may have at most 32 KiB"));
        }
        let template = self.template();
        let is_written = |answer: &&Text| {
            let own = tokens(&answer.text);
            !own.is_empty()
                && !own.iter().map(|it| it.text).eq(tokens(&template).iter().map(|it| it.text))
        };
        let mut written = answers.iter().filter(is_written);
        match (written.next(), written.next()) {
            (_, Some(second)) => {
                Err(second.fault("this exercise is answered twice; keep one answer"))
            }
            (only, None) => Ok(only),
        }
    }
}

impl Context {
    pub(super) fn mark(&mut self, exercise: &Exercise, answers: &[Text]) -> Judged<Verdict> {
        exercise.given.iter().try_for_each(|it| self.take(it))?;
        self.mark_after_givens(exercise, answers)
    }

    pub(super) fn mark_after_givens(
        &mut self,
        exercise: &Exercise,
        answers: &[Text],
    ) -> Judged<Verdict> {
        let attempt = exercise.attempt(answers);
        if exercise.kind == Kind::Define {
            return match attempt {
                Ok(Some(answer)) => self.define(exercise, answer).map(|()| Verdict::Passed),
                _ => self.leave_undefined(exercise).and(attempt).map(|_| Verdict::Blank),
            };
        }
        let goal = self.claim(&exercise.headed("law"))?;
        let verdict = attempt.and_then(|answer| {
            let Some(answer) = answer else { return Ok(Verdict::Blank) };
            if let Some(name) = self.wrong_answer_under(&goal) {
                return Err(format!("It is about your `{name}`, so that must be right first."));
            }
            match values_in(answer).filter(|_| exercise.kind == Kind::Decide) {
                Some(values) => self.check_counterexample(exercise, &values),
                None => self.check_proof(exercise, &goal, answer),
            }
            .map(|()| Verdict::Passed)
        });
        // A later exercise may allow it, whether or not this student has proved it.
        if exercise.kind == Kind::Prove {
            self.assume(&goal);
        }
        verdict
    }

    /// Fails if the exercise could not be marked, whatever its answer.
    fn check_exercise(&mut self, exercise: &Exercise) -> Judged {
        exercise.given.iter().try_for_each(|it| self.take(it))?;
        let fault = |cause: String| Err(format!("{}: {cause}", exercise.line));
        if let Some(name) = exercise
            .allowed
            .iter()
            .find(|it| self.theory.number(it, self.theory.facts.len()).is_none())
        {
            return fault(format!(
                "this exercise allows `{name}`, which is no law above it; definitions need no allowing"
            ));
        }
        if exercise.kind == Kind::Define {
            self.forbidden(exercise)?;
            exercise.required.iter().try_for_each(|name| self.global(exercise, name).map(drop))?;
            self.leave_undefined(exercise)?;
            return exercise.laws.iter().try_for_each(|law| self.claim(&law.0).map(drop));
        }
        let goal = self.claim(&exercise.headed("law"))?;
        let mut variables = goal.instances.iter().flat_map(|it| &it.equation.variables);
        if self.theory.rules_of(&goal).is_empty() {
            return fault("the checker cannot reason with this statement".into());
        }
        if let Some(variable) =
            variables.find(|it| exercise.kind == Kind::Decide && hides_a_square(&it.of))
        {
            return fault(format!(
                "no counterexample could show that `{}` gives only squares; use `for` and the views",
                variable.name
            ));
        }
        if exercise.kind == Kind::Prove {
            self.assume(&goal);
        }
        Ok(())
    }
}
