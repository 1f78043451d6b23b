//! The integers: sums and products are the same if they are the same polynomial.

use pearl_haskell::BigInt;
use pearl_haskell::data::Data;
use pearl_haskell::program::Body;
use pearl_haskell::types::ConstructorId;

use super::Kernel;
use super::term::{Constant, Form, Term};

/// Multiplying out can take exponential time. Past these a product is left as it is.
const MOST_MONOMIALS: usize = 64;
const MOST_BITS: u64 = 4096;

/// Each product of factors, with its coefficient.
type Polynomial = Vec<(Vec<Term>, BigInt)>;

fn number(term: &Term) -> Option<BigInt> {
    match term.form() {
        Form::Constant(Constant::Literal(Data::Int(small))) => Some((*small).into()),
        Form::Constant(Constant::Literal(Data::Big(large))) if large.bits() < MOST_BITS => {
            Some(BigInt::clone(large))
        }
        _ => None,
    }
}

fn literal(number: BigInt) -> Term {
    Constant::Literal(Data::number(number)).into()
}

impl Kernel<'_> {
    /// Arithmetic or a comparison, on two literals.
    pub(super) fn on_literals(&self, head: &Term, a: &Term, b: &Term) -> Option<Term> {
        let (
            Some(Constant::Global(global)),
            Some(Constant::Literal(x)),
            Some(Constant::Literal(y)),
        ) = (head.head(), a.head(), b.head())
        else {
            return None;
        };
        let order = if let (Data::Char(x), Data::Char(y)) = (x, y) {
            x.cmp(y)
        } else {
            number(a)?.cmp(&number(b)?)
        };
        let truth = match (self.built_in(head), &self.program[*global].body) {
            ("==", _) => order.is_eq(),
            ("/=", _) => order.is_ne(),
            ("<", _) => order.is_lt(),
            ("<=", _) => order.is_le(),
            (">", _) => order.is_gt(),
            (">=", _) => order.is_ge(),
            (_, Body::Primitive(primitive)) => {
                return primitive.on_numbers(&number(a)?, &number(b)?).map(literal);
            }
            _ => return None,
        };
        Some(Term::constructor(ConstructorId::of(truth)))
    }

    /// With each sum and product multiplied out and sorted. It is only for comparing.
    pub fn canonical(&self, term: &Term) -> Term {
        match term.form() {
            Form::Apply(..) if self.operation(term).is_some() => self.sum_of(self.polynomial(term)),
            Form::Apply(f, x) => self.canonical(f).apply(&[self.canonical(x)]),
            Form::Lambda(hint, body) => self.canonical(body).under(hint.clone()),
            _ => term.clone(),
        }
    }

    fn operation(&self, term: &Term) -> Option<(&str, [Term; 2])> {
        let name = Some(self.built_in(term)).filter(|name| ["+", "-", "*"].contains(name))?;
        Some((name, term.spine().1.try_into().ok()?))
    }

    fn polynomial(&self, term: &Term) -> Polynomial {
        let Some((name, operands)) = self.operation(term) else {
            return vec![
                number(term)
                    .map_or_else(|| (vec![self.canonical(term)], 1.into()), |it| (vec![], it)),
            ];
        };
        let [a, b] = operands.map(|it| self.polynomial(&it));
        collected(match name {
            "+" => [a, b].concat(),
            "-" => a
                .into_iter()
                .chain(b.into_iter().map(|(factors, times)| (factors, -times)))
                .collect(),
            _ if a.len() * b.len() > MOST_MONOMIALS => vec![(vec![term.clone()], 1.into())],
            _ => a
                .iter()
                .flat_map(|(xs, m)| b.iter().map(move |(ys, n)| ([&xs[..], ys].concat(), m * n)))
                .collect(),
        })
    }

    fn sum_of(&self, polynomial: Polynomial) -> Term {
        match &polynomial[..] {
            [] => literal(0.into()),
            [(factors, times)] if factors.is_empty() => literal(times.clone()),
            [(factors, times)] if factors.len() == 1 && *times == 1.into() => factors[0].clone(),
            _ => {
                let products =
                    polynomial.into_iter().map(|(factors, times)| literal(times).apply(&factors));
                self.named("+").apply(&products.collect::<Vec<_>>())
            }
        }
    }
}

/// With like terms added up, in one order.
fn collected(monomials: Polynomial) -> Polynomial {
    let mut sum = Polynomial::new();
    for (mut factors, times) in monomials {
        factors.sort_by_key(Term::rank);
        match sum.iter_mut().find(|it| it.0 == factors) {
            Some(like) => like.1 += times,
            None => sum.push((factors, times)),
        }
    }
    sum.retain(|it| it.1.bits() > 0);
    sum.sort_by(|a, b| a.0.iter().map(Term::rank).cmp(b.0.iter().map(Term::rank)));
    sum
}
