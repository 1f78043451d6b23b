//! Every way to use one law on one line.

use super::matching::{Bindings, has_unknowns, is_unknown, matches};
use super::meeting::Search;
use super::places::{Place, is_opened, opened, places};
use super::tools::{Tool, reversed};
use crate::kernel::{Constant, Form, Sign, Step, Term, Uses};

/// Some steps, and the line that they lead to.
pub(super) type Move = (Vec<Step>, Term);

impl Search<'_, '_> {
    /// `target` is where the calculation is to end. It gives values to the variables that only the new
    /// side of the law has.
    pub(super) fn rewrites(
        &mut self,
        line: &Term,
        tool: &Tool,
        is_reversed: bool,
        target: &Term,
    ) -> Vec<Move> {
        let (from, mut moves) = (&tool.sides[usize::from(is_reversed)], Vec::new());
        let (head, wanted) = from.spine();
        if is_unknown(head) && wanted.is_empty() && !self.may_expand {
            return moves;
        }
        for place in places(line, 0).filter(|it| is_unknown(head) || it.term.spine().0 == head) {
            // A function with too few arguments is given more, under lambdas. Any extra ones stay.
            let (own, mut arguments) = place.term.spine();
            let missing: Vec<_> =
                (arguments.len()..wanted.len()).map(|at| opened(place.depth + at)).collect();
            let extra = if is_unknown(head) {
                vec![]
            } else {
                arguments.split_off(arguments.len().min(wanted.len()))
            };
            let missing = if is_unknown(head) { &[] } else { &missing[..] };
            arguments.extend(missing.iter().map(|&it| Term::variable(it)));
            let around = |inner: Term| {
                missing.iter().rfold(inner.apply(&extra), |body, &it| body.lambda(it, &"x".into()))
            };
            for values in matches(&self.prover.kernel, from, &own.apply(&arguments), &vec![]) {
                let site = Site { place: &place, around: &around, tool, is_reversed };
                moves.extend(
                    self.completed(&site, values, target)
                        .and_then(|values| self.taken(&site, &values)),
                );
            }
        }
        moves
    }

    /// With a value for each variable that is left.
    fn completed(&self, site: &Site, mut values: Bindings, target: &Term) -> Option<Bindings> {
        let kernel = &self.prover.kernel;
        let to = site.tool.sides[usize::from(!site.is_reversed)].replacing(&values);
        if has_unknowns(&to) {
            values = matches(kernel, &kernel.normal(&site.whole(to)).ok()?, target, &values)
                .into_iter()
                .next()?;
        }
        for [test, _] in &site.tool.conditions {
            let mut assumed = self
                .goal
                .assumptions
                .iter()
                .flat_map(|it| matches(kernel, test, &it.sides[0], &values));
            if let Some(more) =
                has_unknowns(&test.replacing(&values)).then(|| assumed.next()).flatten()
            {
                values = more;
            }
        }
        let unused = site
            .tool
            .used
            .spine()
            .1
            .into_iter()
            .filter(|it| values.iter().all(|known| known.0 != *it));
        values.extend(unused.map(|it| (it, Constant::Missing(None).into())).collect::<Vec<_>>());
        Some(values)
    }

    /// The move, if the kernel accepts it.
    fn taken(&mut self, site: &Site, values: &Bindings) -> Option<Move> {
        let (prover, Site { tool, is_reversed, .. }) = (self.prover, site);
        let (from, to) = (usize::from(*is_reversed), usize::from(!is_reversed));
        let after = prover.kernel.normal(&site.whole(tool.sides[to].replacing(values))).ok()?;
        if self.has_seen(&after) {
            return None;
        }
        let mut conditions = Vec::new();
        for sides in &tool.conditions {
            let [left, right] =
                sides.each_ref().map(|it| prover.kernel.normal(&it.replacing(values)).ok());
            conditions.push(self.condition([left?, right?])?);
        }
        let step = Step {
            term: site.whole(tool.used.replacing(values)),
            reason: tool.reason.clone(),
            is_reversed: *is_reversed,
            conditions,
        };
        if let Err(refusal) =
            prover.kernel.step(self.goal, &step, (self.sign, self.result), &mut Uses::default())
        {
            if self.sign == Sign::UpToOrder || tool.sign == Sign::Equal {
                self.refusal = Some(refusal);
            }
            return None;
        }
        let placed = |steps: &[Step]| {
            steps
                .iter()
                .map(|it| Step { term: site.whole(it.term.replacing(values)), ..it.clone() })
                .collect()
        };
        Some((
            [placed(&reversed(&tool.bridges[from])), vec![step], placed(&tool.bridges[to])]
                .concat(),
            after,
        ))
    }

    fn condition(&mut self, sides: [Term; 2]) -> Option<Vec<Step>> {
        let is_closed = sides.iter().all(|it| it.count(&is_opened) == 0);
        let steps = is_closed.then(|| self.for_condition(&sides)).flatten();
        if steps.is_none() && !matches!(sides[0].form(), Form::Variable(_)) {
            self.unmet = Some(sides);
        }
        steps
    }
}

/// Where and how a law is used.
struct Site<'s> {
    place: &'s Place,
    around: &'s dyn Fn(Term) -> Term,
    tool: &'s Tool,
    is_reversed: bool,
}

impl Site<'_> {
    fn whole(&self, inner: Term) -> Term {
        self.place.filled((self.around)(inner))
    }
}
