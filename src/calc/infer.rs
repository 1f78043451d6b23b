//! Type inference, after Hindley and Milner. A name may be used at many types, and a variable at one.

use std::collections::HashMap;

use super::mistake::{Mistake, Span};
use super::term::{Atom, Equation, Head, Sign, Term};
use super::types::{Type, shown};

/// A few definitions can double a type again and again.
const MOST_PARTS: usize = 300;

/// The type of an expression, and those of its variables.
#[derive(Clone, Debug)]
pub struct Signature {
    pub variables: Vec<(char, Type)>,
    pub value: Type,
}

impl Signature {
    pub fn of(term: &Term) -> Result<Signature, Mistake> {
        let mut inference = Inference::default();
        let value = inference.term(term)?;
        inference.signature(&value, term)
    }

    /// Both sides have one type, which can be compared, and for `~` is a list in the end.
    pub fn of_equation(Equation { left, sign, right }: &Equation) -> Result<Signature, Mistake> {
        let (mut inference, span) = (Inference::default(), right.span().unwrap_or_default());
        let (value, other) = (inference.term(left)?, inference.term(right)?);
        inference.unify(&value, &other, span, |left, right| {
            format!("the two sides have different types\nleft:  {left}\nright: {right}")
        })?;
        let result = inference.resolved(&value, span)?.uncurried().1.clone();
        if *sign == Sign::UpToOrder {
            let list = Type::list(inference.fresh(), inference.fresh());
            inference.unify(&result, &list, span, |result, _| {
                format!("~ compares lists, but these sides give {result}")
            })?;
        }
        match result.holds_a_function() {
            true => Err(span.mistake("lists of functions cannot be compared")),
            false => inference.signature(&value, right),
        }
    }

    /// What a function gives when it is given this type, if it can be.
    pub fn applied(function: &Term, argument: &Type) -> Option<Type> {
        let mut inference = Inference::default();
        let (function, result) = (inference.term(function).ok()?, inference.fresh());
        inference.equate(&function, &Type::function(argument.clone(), result.clone()))?;
        inference.resolve(&result, &mut { MOST_PARTS })
    }

    /// Whether `term` can have this type. If `rigid`, it must do so whatever the type's variables are.
    pub fn admits(&self, term: &Term, rigid: bool) -> Result<(), Mistake> {
        let (mut inference, mut renamed) = (Inference::default(), HashMap::new());
        for (letter, it) in &self.variables {
            let it = inference.instance(it, rigid, &mut renamed);
            inference.variables.push((*letter, it));
        }
        let wanted = inference.instance(&self.value, rigid, &mut renamed);
        let found = inference.term(term)?;
        inference.unify(&wanted, &found, term.span().unwrap_or_default(), |wanted, found| {
            format!("this line has the wrong type\ntheorem: {wanted}\nline:    {found}")
        })
    }
}

#[derive(Default)]
struct Inference {
    /// What each type variable has turned out to be.
    solved: Vec<Option<Type>>,
    variables: Vec<(char, Type)>,
}

impl Inference {
    fn term(&mut self, term: &Term) -> Result<Type, Mistake> {
        if let [atom] = &term.0[..] {
            return self.atom(atom);
        }
        let input = self.fresh();
        let (mut flowing, mut earlier) = (input.clone(), String::new());
        for atom in term.0.iter().rev() {
            let stage = self.atom(atom)?;
            let [takes, gives] = self.as_function(&stage, atom.span, |it| {
                format!("only functions compose, and `{atom}` is {it}")
            })?;
            self.unify(&takes, &flowing, atom.span, |takes, given| {
                format!("`{atom}` takes {takes}, but `{earlier}` gives {given}")
            })?;
            (flowing, earlier) = (gives, atom.to_string());
        }
        Ok(Type::function(input, flowing))
    }

    fn atom(&mut self, atom: &Atom) -> Result<Type, Mistake> {
        let head = self.head(&atom.head);
        atom.args.iter().enumerate().try_fold(head, |function, (index, arg)| {
            let so_far = || atom.cut(index).map_or("this list".into(), |it| format!("`{it}`"));
            let (given, span) = (self.term(arg)?, arg.span().unwrap_or(atom.span));
            let [takes, gives] = self.as_function(&function, span, |it| {
                format!("{} is {it}, which takes no argument", so_far())
            })?;
            let forgot_a_dot = matches!(given, Type::Function(_)) && takes.item().is_some();
            let advice =
                if forgot_a_dot { "\nTo compose functions, put a . between them." } else { "" };
            self.unify(&takes, &given, span, |takes, given| {
                format!("{} takes {takes}, but `{arg}` is {given}{advice}", so_far())
            })?;
            Ok(gives)
        })
    }

    fn head(&mut self, head: &Head) -> Type {
        match head {
            Head::Number(_) => Type::Int,
            Head::Function(function) => {
                self.instance(&function.0.scheme, false, &mut HashMap::new())
            }
            Head::List(length) => {
                let item = self.fresh();
                let list = Type::list(self.fresh(), item.clone());
                (0..*length).fold(list, |result, _| Type::function(item.clone(), result))
            }
            Head::Variable(letter) => match self.variables.iter().find(|it| it.0 == *letter) {
                Some((_, known)) => known.clone(),
                None => {
                    let new = self.fresh();
                    self.variables.push((*letter, new.clone()));
                    new
                }
            },
        }
    }

    fn as_function(
        &mut self,
        it: &Type,
        span: Span,
        cause: impl FnOnce(&str) -> String,
    ) -> Result<[Type; 2], Mistake> {
        if let Type::Function(parts) = it {
            return Ok(*parts.clone());
        }
        let [from, to] = [self.fresh(), self.fresh()];
        self.unify(it, &Type::function(from.clone(), to.clone()), span, |it, _| cause(it))?;
        Ok([from, to])
    }

    fn fresh(&mut self) -> Type {
        self.solved.push(None);
        Type::Variable(self.solved.len() - 1)
    }

    /// A copy with new variables. Roles are never rigid.
    fn instance(&mut self, it: &Type, rigid: bool, renamed: &mut HashMap<usize, Type>) -> Type {
        match it {
            Type::Variable(number) if rigid => Type::Rigid(*number),
            Type::Variable(number) => {
                renamed.entry(*number).or_insert_with(|| self.fresh()).clone()
            }
            Type::List(parts) => {
                let role = self.instance(&parts[0], false, renamed);
                Type::list(role, self.instance(&parts[1], rigid, renamed))
            }
            Type::Function(parts) => Type::Function(Box::new(
                parts.each_ref().map(|it| self.instance(it, rigid, renamed)),
            )),
            _ => it.clone(),
        }
    }

    /// Makes two types the same, or else says `cause` of them.
    fn unify(
        &mut self,
        a: &Type,
        b: &Type,
        span: Span,
        cause: impl FnOnce(&str, &str) -> String,
    ) -> Result<(), Mistake> {
        let (a, b) = (self.resolved(a, span)?, self.resolved(b, span)?);
        self.equate(&a, &b).ok_or_else(|| {
            let [a, b] = shown([&a, &b]);
            span.mistake(cause(&a, &b))
        })
    }

    fn equate(&mut self, a: &Type, b: &Type) -> Option<()> {
        match (self.resolve(a, &mut { MOST_PARTS })?, self.resolve(b, &mut { MOST_PARTS })?) {
            (a, b) if a == b => {}
            (Type::Variable(a), Type::Variable(b)) => {
                self.solved[a.max(b)] = Some(Type::Variable(a.min(b)));
            }
            (Type::Variable(number), other) | (other, Type::Variable(number)) => {
                let is_finite = !other.parts().contains(&&Type::Variable(number));
                self.solved[number] = Some(is_finite.then_some(other)?);
            }
            (Type::List(a), Type::List(b)) | (Type::Function(a), Type::Function(b)) => {
                self.equate(&a[0], &b[0])?;
                self.equate(&a[1], &b[1])?;
            }
            _ => return None,
        }
        Some(())
    }

    fn resolved(&self, it: &Type, span: Span) -> Result<Type, Mistake> {
        self.resolve(it, &mut { MOST_PARTS }).ok_or_else(|| span.mistake("this type is too large"))
    }

    /// With all that is known filled in, if that has no more parts than there is room for.
    fn resolve(&self, it: &Type, room: &mut usize) -> Option<Type> {
        *room = room.checked_sub(1)?;
        let mut both = |[a, b]: &[Type; 2]| Some([self.resolve(a, room)?, self.resolve(b, room)?]);
        Some(match it {
            Type::List(parts) => Type::List(Box::new(both(parts)?)),
            Type::Function(parts) => Type::Function(Box::new(both(parts)?)),
            Type::Variable(number) => match &self.solved[*number] {
                Some(known) => self.resolve(known, room)?,
                None => it.clone(),
            },
            _ => it.clone(),
        })
    }

    fn signature(&self, value: &Type, term: &Term) -> Result<Signature, Mistake> {
        let resolved = |it| self.resolved(it, term.span().unwrap_or_default());
        let variables = self.variables.iter().map(|(letter, it)| Ok((*letter, resolved(it)?)));
        Ok(Signature { variables: variables.collect::<Result<_, _>>()?, value: resolved(value)? })
    }
}
