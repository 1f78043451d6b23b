//! Using laws on a line: either way round, anywhere in it, until it meets another line.

use std::collections::HashMap;

use super::primitive::Primitive;
use super::term::{Atom, Equation, Head, MOST_DEPTH, Sign, Term};

/// The most uses of laws in one step.
pub const MOST_USES: usize = 4;

/// The atoms that one search may match or build, which is about a fifth of a second's worth.
const MOST_WORK: usize = 1_000_000;

/// What a law's variables stand for.
type Binding = Vec<(char, Term)>;

pub enum Meeting {
    /// They meet, by these laws, in the numbering that they came with.
    By(Vec<usize>),
    Apart,
    /// The search was too long to finish.
    Unknown,
}

/// Whether a law may be used where there is only an unwritten `id` to match. `id = cols . cols`
/// then applies everywhere, so this is the last resort.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Written,
    Everywhere,
}

pub struct Rewriter {
    /// Each law's directions, except one that would have to invent a variable.
    rules: Vec<(usize, Equation)>,
    reach: Reach,
    work: usize,
}

impl Rewriter {
    pub fn new(laws: &[(usize, Equation)], reach: Reach) -> Rewriter {
        let directions = laws.iter().flat_map(|(number, law)| {
            let law = law.normal().point_free();
            [law.clone(), law.reversed()].map(|rule| (*number, rule))
        });
        let rules = directions.filter(|(_, rule)| {
            let known = rule.left.variables();
            rule.right.variables().iter().all(|it| known.contains(it))
        });
        Rewriter { rules: rules.collect(), reach, work: 0 }
    }

    /// Rewrites each line in turn, breadth first, `rounds` times, through terms that are `typed`.
    /// An ill-typed term could carry a law of `Bool` over to lists.
    pub fn meet(
        mut self,
        lines: [&Term; 2],
        rounds: usize,
        typed: impl Fn(&Term) -> bool,
    ) -> Meeting {
        let lines = lines.map(Term::normal);
        if lines[0] == lines[1] {
            return Meeting::By(vec![]);
        }
        let mut reached = lines.clone().map(|line| HashMap::from([(line, vec![])]));
        let mut frontiers = lines.map(|line| vec![line]);
        for side in (0..2 * rounds).map(|turn| turn % 2) {
            for term in std::mem::take(&mut frontiers[side]).into_iter().filter(&typed) {
                for (law, next) in self.rewrites(&term) {
                    let uses = [&reached[side][&term][..], &[law]].concat();
                    let both = reached[1 - side].get(&next).map(|rest| [&uses[..], rest].concat());
                    if let Some(both) = both.filter(|it| it.len() <= MOST_USES && typed(&next)) {
                        return Meeting::By(both);
                    }
                    if !reached[side].contains_key(&next) && next.depth() <= 2 * MOST_DEPTH {
                        frontiers[side].push(next.clone());
                        reached[side].insert(next, uses);
                    }
                }
                if self.work > MOST_WORK {
                    return Meeting::Unknown;
                }
            }
        }
        Meeting::Apart
    }

    /// Every term that is one use of one law away.
    pub fn rewrites(&mut self, term: &Term) -> Vec<(usize, Term)> {
        let rules = std::mem::take(&mut self.rules);
        let mut found = Vec::new();
        for (number, rule) in &rules {
            let terms = match rule.sign {
                Sign::Equal => self.anywhere(rule, term),
                Sign::UpToOrder => self.outermost(rule, term),
            };
            found.extend(terms.into_iter().map(|it| (*number, it)));
        }
        self.rules = rules;
        found
    }

    /// Where all to the left gives the same items whatever order it is given them in.
    fn outermost(&mut self, rule: &Equation, term: &Term) -> Vec<Term> {
        let mut along =
            |it: &Term| self.along(rule, it, it.0.iter().take_while(ignores_order).count());
        let (function, argument) = term.unapplied();
        let applied = if function.0.is_empty() { vec![] } else { along(&function) };
        applied.into_iter().map(|it| it.applied_to(argument.clone())).chain(along(term)).collect()
    }

    fn anywhere(&mut self, rule: &Equation, term: &Term) -> Vec<Term> {
        let mut found = self.along(rule, term, term.0.len());
        for (at, atom) in term.0.iter().enumerate() {
            for inner in self.inside(rule, atom) {
                found.extend(self.spliced(&term.0[..at], inner, &term.0[at + 1..]));
            }
        }
        found
    }

    /// In an argument, or in the function that takes it, where `f (g x)` counts as `(f . g) x`.
    fn inside(&mut self, rule: &Equation, atom: &Atom) -> Vec<Term> {
        let mut found = Vec::new();
        for (index, arg) in atom.args.iter().enumerate() {
            for new in self.anywhere(rule, arg) {
                let mut atom = atom.clone();
                atom.args[index] = new;
                found.push(Term(vec![atom]));
            }
            let Some(outer) = atom.cut(index) else { continue };
            let (inner, innermost) = arg.unapplied();
            let last = usize::from(inner.0.is_empty());
            let args = || [innermost].into_iter().chain(&atom.args[index + 1..]).cloned();
            let functions = self.along(rule, &outer.after(inner), last);
            found.extend(functions.into_iter().map(|new| args().fold(new, Term::applied_to)));
        }
        found
    }

    /// On a run of the composition that starts no later than `last`.
    fn along(&mut self, rule: &Equation, Term(atoms): &Term, last: usize) -> Vec<Term> {
        let mut found = Vec::new();
        for start in 0..=last {
            for (binding, rest) in self.prefixes(&rule.left.0, &atoms[start..], vec![]) {
                if self.reach == Reach::Everywhere || start + rest.len() < atoms.len() {
                    found.extend(self.spliced(
                        &atoms[..start],
                        filled(&rule.right, &binding),
                        rest,
                    ));
                }
            }
        }
        found
    }

    fn spliced(&mut self, before: &[Atom], middle: Term, after: &[Atom]) -> Option<Term> {
        let term = (self.work <= MOST_WORK).then(|| Term([before, &middle.0, after].concat()))?;
        self.work += 1 + term.atoms().len();
        Some(term)
    }

    /// Each way that `pattern` matches the start of `atoms`, with what is left of them.
    fn prefixes<'a>(
        &mut self,
        pattern: &[Atom],
        atoms: &'a [Atom],
        binding: Binding,
    ) -> Vec<(Binding, &'a [Atom])> {
        pattern.iter().fold(vec![(binding, atoms)], |ways, wanted| {
            ways.into_iter().flat_map(|(binding, rest)| self.first(wanted, rest, binding)).collect()
        })
    }

    /// A lone variable matches any run, even an empty one. Anything else matches one atom.
    fn first<'a>(
        &mut self,
        wanted: &Atom,
        atoms: &'a [Atom],
        binding: Binding,
    ) -> Vec<(Binding, &'a [Atom])> {
        match (&wanted.head, atoms.split_first()) {
            _ if self.work > MOST_WORK => vec![],
            (Head::Variable(letter), _) if wanted.args.is_empty() => {
                self.work += (1 + atoms.len()) * (1 + binding.len() + atoms.len() / 2);
                let runs = (0..=atoms.len()).map(|length| atoms.split_at(length));
                runs.filter_map(|(run, rest)| Some((bound(&binding, *letter, run)?, rest)))
                    .collect()
            }
            (_, None) => vec![],
            (_, Some((atom, rest))) => {
                self.atom(wanted, atom, binding).into_iter().map(|it| (it, rest)).collect()
            }
        }
    }

    fn atom(&mut self, wanted: &Atom, atom: &Atom, binding: Binding) -> Vec<Binding> {
        let Some(spare) = atom.args.len().checked_sub(wanted.args.len()) else { return vec![] };
        let head = match wanted.head {
            Head::Variable(letter) => atom.cut(spare).and_then(|it| bound(&binding, letter, &it.0)),
            _ => (spare == 0 && wanted.head == atom.head).then_some(binding),
        };
        let pairs = wanted.args.iter().zip(&atom.args[spare..]);
        pairs.fold(Vec::from_iter(head), |bindings, (pattern, arg)| {
            let ways = bindings.into_iter().flat_map(|it| self.prefixes(&pattern.0, &arg.0, it));
            ways.filter(|(_, rest)| rest.is_empty()).map(|(binding, _)| binding).collect()
        })
    }
}

fn ignores_order(atom: &&Atom) -> bool {
    matches!(
        (atom.primitive(), atom.args.len()),
        (Some(Primitive::Map | Primitive::Filter), 1) | (Some(Primitive::Concat), 0)
    )
}

/// With `letter` standing for `run`, unless it already stands for something else.
fn bound(binding: &Binding, letter: char, run: &[Atom]) -> Option<Binding> {
    match binding.iter().find(|(known, _)| *known == letter) {
        Some((_, term)) => (term.0 == run).then(|| binding.clone()),
        None => Some([&binding[..], &[(letter, Term(run.to_vec()))]].concat()),
    }
}

/// `term`, with what its variables stand for.
pub fn filled(term: &Term, binding: &[(char, Term)]) -> Term {
    let atom = |atom: &Atom| {
        let known = binding.iter().find(|(letter, _)| atom.head == Head::Variable(*letter));
        let head = known.map_or_else(|| Term::of(atom.head.clone(), atom.span), |it| it.1.clone());
        atom.args.iter().map(|arg| filled(arg, binding)).fold(head, Term::applied_to).0
    };
    Term(term.0.iter().flat_map(atom).collect())
}
