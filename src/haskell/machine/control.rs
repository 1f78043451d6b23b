//! Compiling what chooses or binds: clauses, guards, `if`, `let` and comprehensions.

use super::code::Op;
use super::compiler::{Compiler, Use};
use super::heap::{atom, character, int};
use super::linking::arity;
use crate::data::Data;
use crate::program::expr::{Binding, Clause, Expr, Group, Kind, Pattern, Qualifier, Test};
use crate::types::ConstructorId;

/// The jumps that wait for one address: where each is, and how many slots the frame has there.
type Jumps = Vec<(usize, u32)>;

impl Compiler<'_, '_> {
    pub(super) fn control(&mut self, expr: &Expr, purpose: Use) {
        let depth = self.depth;
        match &*expr.kind {
            Kind::If([test, yes, no]) => {
                let (mut otherwise, mut ends) = (Jumps::new(), Jumps::new());
                self.test(test, &mut otherwise);
                self.arm(yes, depth, purpose, &mut ends);
                self.land(otherwise, depth);
                self.expr(no, purpose);
                self.land(ends, depth + 1);
            }
            Kind::Let(groups, body) => {
                self.groups(groups);
                self.expr(body, purpose);
                self.slide(depth, purpose);
            }
            Kind::Comprehension(item, qualifiers) => {
                let loops = self.comprehension(
                    item,
                    qualifiers,
                    &Kind::Constructor(ConstructorId::NIL).into(),
                );
                self.expr(&loops, purpose);
            }
            Kind::Case(subject, _) => {
                self.expr(
                    subject,
                    if is_tested(&expr.clauses()[0].patterns[0]) { Use::Now } else { Use::Later },
                );
                self.clauses(expr, depth, purpose);
                self.slide(depth, purpose);
            }
            _ => self.clauses(expr, depth, purpose),
        }
    }

    /// The clauses of a function or a `case`, on the slots from `first` up.
    pub(super) fn clauses(&mut self, owner: &Expr, first: u32, purpose: Use) {
        let (depth, mut ends) = (self.depth, Jumps::new());
        for Clause { patterns, wheres, arms } in owner.clauses() {
            let mut next_clause = Jumps::new();
            for (pattern, slot) in patterns.iter().zip(first..) {
                self.pattern(pattern, slot, &mut next_clause);
            }
            self.groups(wheres);
            let inner = self.depth;
            for (at, (guard, value)) in arms.iter().enumerate() {
                let mut next_arm = Jumps::new();
                self.guard(
                    guard,
                    if at + 1 == arms.len() { &mut next_clause } else { &mut next_arm },
                );
                self.arm(value, depth, purpose, &mut ends);
                self.land(next_arm, inner);
            }
            self.land(next_clause, depth);
        }
        let cause = match &*owner.kind {
            Kind::Function(Some(name), _)
                if ["head", "last", "tail", "init", "foldr1", "foldl1"].contains(&&**name) =>
            {
                format!("{name} was given an empty list")
            }
            Kind::Function(Some(name), _) => format!("no clause or guard of {name} applies"),
            _ => "a value does not match any pattern that it is tried against".into(),
        };
        let cause = self.linker.literal(Data::text(&cause));
        self.emit(Op::Fail(cause), 0);
        self.land(ends, depth + 1);
    }

    fn arm(&mut self, value: &Expr, depth: u32, purpose: Use, ends: &mut Jumps) {
        self.expr(value, purpose);
        self.slide(depth, purpose);
        if purpose != Use::Returned {
            self.jump(Op::Jump(0), ends);
        }
    }

    fn slide(&mut self, depth: u32, purpose: Use) {
        if purpose != Use::Returned && self.depth != depth + 1 {
            self.emit_leaving(Op::Slide(depth), depth + 1);
        }
    }

    fn jump(&mut self, op: Op, jumps: &mut Jumps) {
        jumps.push((self.linker.code.ops.len(), self.depth));
        self.linker.code.ops.push(op);
    }

    /// Makes the jumps come here, and leave so many slots.
    fn land(&mut self, jumps: Jumps, depth: u32) {
        let ops = &mut self.linker.code.ops;
        let here = ops.len() as u32;
        self.landing = ops.len();
        for &(at, _) in &jumps {
            if let Op::Match { otherwise: to, .. }
            | Op::Is { otherwise: to, .. }
            | Op::Branch(to)
            | Op::Jump(to) = &mut ops[at]
            {
                *to = here;
            }
        }
        if jumps.iter().any(|jump| jump.1 != depth) {
            ops.push(Op::Truncate(depth));
        }
        self.depth = depth;
    }

    fn test(&mut self, test: &Expr, otherwise: &mut Jumps) {
        self.expr(test, Use::Now);
        self.depth -= 1;
        self.jump(Op::Branch(0), otherwise);
    }

    fn guard(&mut self, qualifiers: &[Qualifier], otherwise: &mut Jumps) {
        for qualifier in qualifiers {
            match qualifier {
                Qualifier::Test(test) => self.test(test, otherwise),
                Qualifier::From(pattern, value) => {
                    self.expr(value, Use::Later);
                    self.pattern(pattern, self.depth - 1, otherwise);
                }
                Qualifier::Let(groups) => self.groups(groups),
            }
        }
    }

    fn pattern(&mut self, pattern: &Pattern, slot: u32, otherwise: &mut Jumps) {
        self.slots.extend(pattern.names.iter().map(|(local, _)| (*local, slot)));
        let word = match &pattern.test {
            Test::Anything => return,
            Test::Constructor(id, fields) if fields.is_empty() => atom(*id),
            Test::Constructor(constructor, fields) => {
                self.jump(Op::Match { slot, constructor: *constructor, otherwise: 0 }, otherwise);
                let first = self.depth;
                self.depth += fields.len() as u32;
                return fields
                    .iter()
                    .zip(first..)
                    .for_each(|(field, slot)| self.pattern(field, slot, otherwise));
            }
            Test::Literal(Data::Char(c)) => character(*c),
            Test::Literal(Data::Int(number)) if number.abs() < 1 << 28 => int(*number),
            Test::Literal(large) => {
                self.emit(Op::Copy(slot), 0);
                self.expr(&Kind::Literal(large.clone()).into(), Use::Now);
                self.emit_leaving(Op::Compare(0), self.depth - 2);
                return self.jump(Op::Branch(0), otherwise);
            }
        };
        self.jump(Op::Is { slot, word: word as i32, otherwise: 0 }, otherwise);
    }

    fn groups(&mut self, groups: &[Group]) {
        for Group { bindings, is_recursive } in groups {
            if bindings.iter().all(|it| arity(&it.value) > 0) {
                self.lift(bindings);
            } else if *is_recursive {
                self.tie(bindings);
            } else {
                self.expr(&bindings[0].value, Use::Later);
                self.slots.insert(bindings[0].local, self.depth - 1);
            }
        }
    }

    /// Local functions become global ones, which take the variables round them as arguments.
    fn lift(&mut self, bindings: &[Binding]) {
        let captured = self.captured(&bindings.iter().map(|it| &it.value).collect::<Vec<_>>());
        for Binding { local, value, .. } in bindings {
            let callee = self.linker.function(captured.clone(), value);
            self.linker.lifted.insert(*local, callee);
        }
    }

    /// Values that use each other, as in `let ones = 1 : ones`.
    fn tie(&mut self, bindings: &[Binding]) {
        for binding in bindings {
            self.slots.insert(binding.local, self.depth);
            self.emit(Op::Placeholder, 0);
        }
        for binding in bindings {
            self.expr(&binding.value, Use::Later);
            self.emit_leaving(Op::Fill(self.slots[&binding.local]), self.depth - 1);
        }
    }

    /// `[item | qualifiers] ++ rest`, with a loop for each generator and no list in between.
    fn comprehension(&mut self, item: &Expr, qualifiers: &[Qualifier], rest: &Expr) -> Expr {
        let Some((first, others)) = qualifiers.split_first() else {
            return Expr::from(Kind::Constructor(ConstructorId::CONS))
                .applied_to(vec![item.clone(), rest.clone()]);
        };
        let (pattern, source) = match first {
            Qualifier::Test(test) => {
                return Kind::If([
                    test.clone(),
                    self.comprehension(item, others, rest),
                    rest.clone(),
                ])
                .into();
            }
            Qualifier::Let(groups) => {
                return Kind::Let(groups.clone(), self.comprehension(item, others, rest)).into();
            }
            Qualifier::From(pattern, source) => (pattern, source),
        };
        let (local, tail) = (self.linker.fresh(), self.linker.fresh());
        let call = |list: Expr| Expr::from(Kind::Local(local)).applied_to(vec![list]);
        let cons = |head| {
            vec![Pattern::new(Test::Constructor(
                ConstructorId::CONS,
                vec![head, Pattern::variable(tail)],
            ))]
        };
        let next = call(Kind::Local(tail).into());
        let mut clauses =
            vec![Clause::plain(cons(pattern.clone()), self.comprehension(item, others, &next))];
        if is_tested(pattern) {
            clauses.push(Clause::plain(cons(Pattern::new(Test::Anything)), next));
        }
        clauses.push(Clause::plain(vec![Pattern::new(Test::Anything)], rest.clone()));
        let binding = Binding {
            local,
            name: "".into(),
            signature: None,
            value: Kind::Function(None, clauses).into(),
        };
        Kind::Let(vec![Group { bindings: vec![binding], is_recursive: true }], call(source.clone()))
            .into()
    }
}

fn is_tested(pattern: &Pattern) -> bool {
    !matches!(pattern.test, Test::Anything)
}
