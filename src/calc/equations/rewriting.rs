//! The checker's own law: whatever it does to a line with true laws leaves the line's value alone.

use itertools::Itertools;
use pearl_check::runner::{Config, Law, Report, Tried, run};
use pearl_check::show::Show;
use pearl_check::verdict::{each, told_if};
use pearl_derivation::cases::random::{below, mostly_small_shape, pick};
use pearl_derivation::cases::size::Size;
use quickcheck::Gen;

use crate::equations::arguments::{Arguments, Plan};
use crate::equations::built_in::theory;
use crate::equations::testing::{Sides, compared};
use crate::infer::Signature;
use crate::parse::expression;
use crate::rewrite::{MOST_USES, Reach, Rewriter};
use crate::term::{Equation, Sign, Term};

/// What may stand to the left of a line. Some of them see the order of a list.
const CONTEXTS: [&str; 5] = ["take 2", "reverse", "concat", "map (take 1)", "take 3 . concat"];

pub fn laws() -> Vec<Law> {
    let statement = "a line that is rewritten by true laws keeps its value";
    vec![Law::checked_by("rewrites-hold", statement, |config| check(config, Equation::clone))]
}

/// `misread` is how the rewriter sees each law, so that a test can deceive it.
fn check(config: Config, misread: fn(&Equation) -> Equation) -> Report {
    let laws = theory().facts.iter().flat_map(|fact| &fact.equations).collect_vec();
    let cases = config.sources().map(|mut g| Rewritten::new(&mut g, &laws, misread));
    run(cases, |Rewritten { steps, arguments }| {
        let outcomes = steps.iter().map(|step| match compared(step, arguments) {
            Sides::Same(_) => Some(told_if(step.left != step.right)),
            Sides::Different(drawing, _) => Some(Err(drawing)),
            // `cols . cols` can go where a list is not square. A step's own test refuses that.
            Sides::OneUndefined(_) | Sides::Neither(_) => None,
        });
        each(outcomes.map_while(|it| it))
    })
}

/// A line, and what a few random uses of laws make of it.
struct Rewritten {
    steps: Vec<Equation>,
    arguments: Arguments,
}

impl Rewritten {
    fn new(g: &mut Gen, laws: &[&Equation], misread: fn(&Equation) -> Equation) -> Rewritten {
        // The laws with ~ are few, and are where a checker can most easily go wrong.
        let sign = pick(g, [Sign::Equal, Sign::UpToOrder]);
        let side = pick(g, laws.iter().filter(|law| law.sign == sign)).left.normal();
        let context =
            expression(pick(g, CONTEXTS), theory()).expect("the contexts are expressions");
        let lines =
            [Term([context.0, side.0.clone()].concat()), side].into_iter().skip(below(g, 2));
        let typed = |line: Term| Some((Signature::of(&line).ok()?, line));
        let (signature, line) = lines.filter_map(typed).next().expect("a law's side has a type");
        let numbered = laws.iter().map(|law| misread(law)).enumerate().collect_vec();
        let steps = (0..=below(g, MOST_USES)).scan(line, |line, _| {
            let reach = pick(g, [Reach::Written, Reach::Written, Reach::Everywhere]);
            let rewrites = Rewriter::new(&numbered, reach).rewrites(line);
            let (favoured, others): (Vec<_>, Vec<_>) =
                rewrites.into_iter().partition(|(law, _)| laws[*law].sign == sign);
            let rewrites = if favoured.is_empty() { others } else { favoured };
            let chosen = g.choose(&rewrites).filter(|(_, it)| signature.admits(it, true).is_ok());
            Some(chosen.map(|(law, right)| {
                let left = std::mem::replace(line, right.clone());
                Equation { left, sign: laws[*law].sign, right: right.clone() }
            }))
        });
        let steps = steps.flatten().collect_vec();
        let lines = steps.iter().flat_map(|step| [&step.left, &step.right]).collect_vec();
        let shape = mostly_small_shape(g);
        let arguments =
            Arguments::random(g, &Plan::new(&signature, &lines), shape, Size::grids(16));
        Rewritten { steps, arguments }
    }
}

impl Show for Rewritten {
    fn show(&self) -> String {
        format!("{}\n{}", self.steps.iter().format("\n"), self.arguments.show())
    }
}

impl Tried for Rewritten {
    fn smaller(&self) -> Box<dyn Iterator<Item = Rewritten>> {
        let steps = self.steps.clone();
        Box::new(
            self.arguments
                .smaller()
                .map(move |arguments| Rewritten { steps: steps.clone(), arguments }),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rewriter_that_uses_a_law_with_a_tilde_anywhere_is_caught() {
        let careless = |law: &Equation| Equation { sign: Sign::Equal, ..law.clone() };
        assert!(!check(Config::default().with_cases(4000), careless).ok());
    }
}
