//! What is to be shown, and how it splits into cases.

use std::sync::Arc;

use pearl_haskell::program::expr::Local;
use pearl_haskell::types::{ConstructorId, Type};

use super::term::{Form, Term};
use super::{Accepted, Kernel, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Equal,
    /// The same list, in any order.
    UpToOrder,
}

/// If its type says that it is a square, it stands only for squares. All those of one rule have one side.
#[derive(Clone, Debug)]
pub struct Variable {
    pub id: Local,
    pub name: Arc<str>,
    pub of: Type,
}

/// Two terms that are equal at this type. Two functions may be equal at one type and not at another.
#[derive(Clone, Debug)]
pub struct Equality {
    pub sides: [Term; 2],
    pub of: Type,
}

/// For all values of the variables that meet the conditions, the sides are the same. All terms are normal.
#[derive(Clone, Debug)]
pub struct Rule {
    pub variables: Vec<Variable>,
    pub conditions: Vec<Equality>,
    pub sides: [Term; 2],
    pub sign: Sign,
    /// The type of the sides.
    pub result: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Given,
    Case,
}

#[derive(Clone, Debug)]
pub struct Assumption {
    pub sides: [Term; 2],
    pub of: Type,
    pub origin: Origin,
    /// Whether it only follows from the others.
    pub is_derived: bool,
}

/// A rule that is being proved, for fixed values of its variables.
#[derive(Clone, Debug)]
pub struct Goal {
    pub variables: Vec<Variable>,
    pub assumptions: Vec<Assumption>,
    pub hypotheses: Vec<Rule>,
    pub sides: [Term; 2],
    pub sign: Sign,
    pub result: Type,
    /// No variable has this number, or a later one.
    unused: u32,
}

/// The goal for one constructor, and the new variables for its fields.
pub struct Subgoal {
    pub constructor: ConstructorId,
    pub fields: Vec<Variable>,
    pub goal: Goal,
}

impl Variable {
    pub fn term(&self) -> Term {
        Term::variable(self.id)
    }
}

impl Rule {
    fn mentions(&self, id: Local) -> bool {
        self.terms().any(|it| it.mentions(id))
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.conditions.iter().map(|it| &it.sides).chain([&self.sides]).flatten()
    }

    /// A term of its variables, as a function of them.
    pub fn closed(&self, term: &Term) -> Term {
        self.variables.iter().rfold(term.clone(), |body, it| body.lambda(it.id, &it.name))
    }
}

impl Goal {
    /// The same, with something else to show.
    pub fn with_sides(self, sides: [Term; 2]) -> Goal {
        Goal { sides, ..self }
    }

    fn fresh(&mut self, name: &Arc<str>, of: Type) -> Variable {
        self.unused += 1;
        Variable { id: Local(self.unused - 1), name: name.clone(), of }
    }
}

impl Kernel<'_> {
    pub fn goal(&self, Rule { variables, conditions, sides, sign, result }: &Rule) -> Goal {
        let unused = variables.iter().map(|it| it.id.0 + 1).max().unwrap_or(0);
        let (variables, sides, result) = (variables.clone(), sides.clone(), result.clone());
        let mut goal = Goal {
            variables,
            assumptions: vec![],
            hypotheses: vec![],
            sides,
            sign: *sign,
            result,
            unused,
        };
        for Equality { sides, of } in conditions {
            self.assume(
                &mut goal,
                Assumption {
                    sides: sides.clone(),
                    of: of.clone(),
                    origin: Origin::Given,
                    is_derived: false,
                },
            );
        }
        goal
    }

    /// Every `==` is derived, so if `a == b` is true then `a` is `b`.
    pub fn assume(&self, goal: &mut Goal, assumption: Assumption) {
        let [test, outcome] = &assumption.sides;
        let is_true = *outcome == Term::constructor(ConstructorId::TRUE);
        let says_equal = self.built_in(test) == if is_true { "==" } else { "/=" }
            && (is_true || *outcome == Term::constructor(ConstructorId::FALSE));
        let derived =
            <[Term; 2]>::try_from(test.spine().1).ok().filter(|_| says_equal).and_then(|sides| {
                let of = self.type_of(goal, &[&sides[0], &sides[1]]).ok()?;
                Some(Assumption { sides, of, is_derived: true, ..assumption })
            });
        goal.assumptions.extend([assumption].into_iter().chain(derived));
    }

    /// One goal for each constructor that `subject` can start with.
    pub fn cases(&self, goal: &Goal, subject: &Term) -> Accepted<Vec<Subgoal>> {
        let variable = goal.variables.iter().find(|it| it.term() == *subject);
        let whole =
            variable.map_or_else(|| self.type_of(goal, &[subject]), |it| Ok(it.of.clone()))?;
        let datatypes = &self.program.datatypes;
        let constructors = whole.id().into_iter().flat_map(|id| datatypes.constructors_of(id));
        self.inductive(
            constructors.clone().next().ok_or(Refusal::Beyond(
                "induction or cases on an Int, a Char or a function; for numbers, declare `data Nat = Zero | Succ Nat`",
            ))?,
        )?;
        let subgoal = |constructor| {
            let mut goal = goal.clone();
            let fields: Vec<_> = datatypes
                .fields(constructor, &whole)
                .into_iter()
                .map(|of| goal.fresh(&"x".into(), of))
                .collect();
            let value = Term::constructor(constructor)
                .apply(&fields.iter().map(Variable::term).collect::<Vec<_>>());
            goal.variables.extend(fields.clone());
            match variable {
                Some(variable) => goal = self.substituted(goal, variable, value)?,
                None => self.assume(
                    &mut goal,
                    Assumption {
                        sides: [subject.clone(), value],
                        of: whole.clone(),
                        origin: Origin::Case,
                        is_derived: false,
                    },
                ),
            }
            Ok(Subgoal { constructor, fields, goal })
        };
        constructors.map(subgoal).collect()
    }

    /// As [`cases`](Self::cases) on a variable. The goal is assumed of each field of the same type.
    pub fn induction(&self, goal: &Goal, subject: &Term) -> Accepted<Vec<Subgoal>> {
        let Form::Variable(id) = *subject.form() else {
            return Err(Refusal::Beyond("induction on what is not a variable"));
        };
        // An earlier hypothesis is about this one value, and cannot be had of its parts.
        let mut goal = goal.clone();
        goal.hypotheses.retain(|it| !it.mentions(id));
        goal.assumptions.retain(|it| !it.is_derived);
        let whole =
            goal.variables.iter().find(|it| it.id == id).ok_or(Refusal::IllTyped)?.of.untagged();
        let is_general = |it: &&Variable| {
            it.id != id && !goal.hypotheses.iter().any(|earlier| earlier.mentions(it.id))
        };
        let mut subgoals = self.cases(&goal, subject)?;
        for Subgoal { fields, goal: inner, .. } in &mut subgoals {
            for field in fields.iter().filter(|it| it.of.untagged() == whole) {
                let (mut variables, mut renaming) =
                    (Vec::new(), vec![(subject.clone(), field.term())]);
                for old in goal.variables.iter().filter(is_general) {
                    let new = inner.fresh(&old.name, old.of.clone());
                    renaming.push((old.term(), new.term()));
                    variables.push(new);
                }
                let renamed =
                    |sides: &[Term; 2]| sides.each_ref().map(|it| it.replacing(&renaming));
                let conditions = goal
                    .assumptions
                    .iter()
                    .map(|it| Equality { sides: renamed(&it.sides), of: it.of.clone() })
                    .collect();
                inner.hypotheses.push(Rule {
                    variables,
                    conditions,
                    sides: renamed(&goal.sides),
                    sign: goal.sign,
                    result: goal.result.clone(),
                });
            }
            for assumption in std::mem::take(&mut inner.assumptions) {
                self.assume(inner, assumption);
            }
        }
        Ok(subgoals)
    }

    fn substituted(&self, mut goal: Goal, variable: &Variable, value: Term) -> Accepted<Goal> {
        goal.variables.retain(|it| it.id != variable.id);
        let assumed = goal.assumptions.iter_mut().map(|it| &mut it.sides);
        let hypotheses = goal
            .hypotheses
            .iter_mut()
            .flat_map(|it| it.conditions.iter_mut().map(|it| &mut it.sides).chain([&mut it.sides]));
        let pair = [(variable.term(), value)];
        for term in assumed.chain(hypotheses).chain([&mut goal.sides]).flatten() {
            *term = self.normal(&term.replacing(&pair))?;
        }
        Ok(goal)
    }
}
