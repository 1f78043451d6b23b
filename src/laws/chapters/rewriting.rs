//! The checker's own law: whatever it does to a line with true laws leaves the line's value alone.

use itertools::Itertools;
use quickcheck::Gen;

use crate::calc::infer::Signature;
use crate::calc::parse::expression;
use crate::calc::rewrite::{MOST_USES, Reach, Rewriter};
use crate::calc::term::{Equation, Sign, Term};
use crate::laws::cases::random::{below, pick};
use crate::laws::equations::arguments::{Arguments, Plan, Size};
use crate::laws::equations::built_in::theory;
use crate::laws::equations::testing::{Sides, compared};
use crate::laws::runner::{Config, Law, Report, Tried, run};
use crate::laws::show::Show;
use crate::laws::verdict::told_if;

/// What may stand to the left of a line. Some of them see the order of a list.
const CONTEXTS: [&str; 5] = ["take 2", "reverse", "concat", "map (take 1)", "take 3 . concat"];

pub(super) fn laws() -> Vec<Law> {
    let statement = "a line that is rewritten by true laws keeps its value";
    vec![Law::checked_by("rewrites-hold", statement, |config| check(config, Equation::clone))]
}

/// `misread` is how the rewriter sees each law, so that a test can deceive it.
fn check(config: Config, misread: fn(&Equation) -> Equation) -> Report {
    let laws = theory().facts.iter().flat_map(|fact| &fact.equations).collect_vec();
    let cases = config.sources().map(|mut g| Rewritten::new(&mut g, &laws, misread));
    run(cases, |it| match compared(&it.equation, &it.arguments) {
        Sides::Same(_) => told_if(it.equation.left != it.equation.right),
        Sides::Different(drawing) => Err(drawing),
        // `cols . cols` can go where a list is not square. A theorem's tests are what refuse that.
        Sides::OneUndefined(_) | Sides::Neither(_) => told_if(false),
    })
}

struct Rewritten {
    equation: Equation,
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
        let start = Equation { left: line.clone(), sign: Sign::Equal, right: line };
        let equation = (0..=below(g, MOST_USES)).fold(start, |so_far, _| {
            let reach = pick(g, [Reach::Written, Reach::Written, Reach::Everywhere]);
            let rewrites = Rewriter::new(&numbered, reach).rewrites(&so_far.right);
            match g.choose(&rewrites).filter(|(_, it)| signature.admits(it, true).is_ok()) {
                None => so_far,
                Some((law, right)) => {
                    let sign =
                        if laws[*law].sign == Sign::Equal { so_far.sign } else { Sign::UpToOrder };
                    Equation { sign, right: right.clone(), ..so_far }
                }
            }
        });
        let plan = Plan::new(&signature, &[&equation.left, &equation.right], Size::Slight);
        Rewritten { arguments: Arguments::random(g, &plan), equation }
    }
}

impl Show for Rewritten {
    fn show(&self) -> String {
        format!("{}\n{}", self.equation, self.arguments.show())
    }
}

impl Tried for Rewritten {
    fn smaller(&self) -> Box<dyn Iterator<Item = Rewritten>> {
        let equation = self.equation.clone();
        Box::new(
            self.arguments
                .smaller()
                .map(move |arguments| Rewritten { equation: equation.clone(), arguments }),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rewriter_that_uses_a_law_with_a_tilde_anywhere_is_caught() {
        let careless = |law: &Equation| Equation { sign: Sign::Equal, ..law.clone() };
        assert!(!check(Config::default().with_cases(600), careless).ok());
    }
}
