//! From the expressions of one function to its instructions.

use std::collections::HashMap;

use super::code::{APPLYING, COMPARISONS, Op};
use super::heap::{NIL, atom, character, int};
use super::linking::{Callee, Job, Linker, arity};
use crate::data::Data;
use crate::program::expr::{Expr, Kind, Local};
use crate::program::{Body, Primitive};
use crate::types::ConstructorId;

pub(super) struct Compiler<'l, 'a> {
    pub linker: &'l mut Linker<'a>,
    pub slots: HashMap<Local, u32>,
    /// How many slots the frame has here.
    pub depth: u32,
    /// The last address that is jumped to. No instruction is merged across it.
    pub landing: usize,
}

/// What is to become of an expression.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    /// It is pushed, and nothing is computed.
    Later,
    /// It is pushed, and is about to be needed, so no thunk is made for it.
    Now,
    Returned,
}

impl<'l, 'a> Compiler<'l, 'a> {
    pub fn new(linker: &'l mut Linker<'a>, arity: u32) -> Compiler<'l, 'a> {
        Compiler { landing: linker.code.ops.len(), linker, slots: HashMap::new(), depth: arity }
    }

    pub fn job(&mut self, job: Job) {
        match job {
            Job::Value(variables, value) => {
                self.slots.extend(variables.into_iter().zip(0..));
                self.expr(&value, Use::Returned);
            }
            Job::Clauses(variables, function) => {
                let first = variables.len() as u32;
                self.slots.extend(variables.into_iter().zip(0..));
                self.clauses(&function, first, Use::Returned);
            }
            Job::Before(ops, callee) => {
                self.linker.code.ops.extend(ops);
                let parameters: Vec<_> = (0..self.depth).map(|_| self.linker.fresh()).collect();
                self.slots.extend(parameters.iter().copied().zip(0..));
                let arguments: Vec<Expr> =
                    parameters.into_iter().map(|it| Kind::Local(it).into()).collect();
                self.call(&callee, &arguments, Use::Returned);
            }
        }
    }

    /// Adds an instruction that pops so many and pushes one.
    pub fn emit(&mut self, op: Op, pops: usize) {
        let ops = &mut self.linker.code.ops;
        match (ops.last(), op) {
            (Some(&Op::Copy(first)), Op::Copy(second)) if ops.len() > self.landing => {
                *ops.last_mut().expect("it was matched") = Op::CopyTwo(first, second)
            }
            _ => ops.push(op),
        }
        self.depth = self.depth + 1 - pops as u32;
    }

    /// Adds an instruction after which the frame has so many slots.
    pub fn emit_leaving(&mut self, op: Op, depth: u32) {
        self.linker.code.ops.push(op);
        self.depth = depth;
    }

    /// As [`emit`](Self::emit), for the last instruction of an expression.
    fn give(&mut self, op: Op, pops: usize, purpose: Use) {
        self.emit(op, pops);
        if purpose == Use::Returned {
            self.emit(Op::Return, 1);
        }
    }

    pub fn expr(&mut self, expr: &Expr, purpose: Use) {
        match &*expr.kind {
            Kind::Literal(literal) => {
                let op = match *literal {
                    Data::Int(number) => Op::Word(int(number)),
                    Data::Char(c) => Op::Word(character(c)),
                    _ => Op::Literal(self.linker.literal(literal.clone())),
                };
                self.give(op, 0, purpose);
            }
            Kind::List(items) => {
                let Some((first, others)) = items.split_first() else {
                    return self.give(Op::Word(NIL), 0, purpose);
                };
                self.emit(Op::Word(NIL), 0);
                for item in others.iter().rev() {
                    self.expr(item, Use::Later);
                    self.emit(Op::Prepend, 2);
                }
                self.expr(first, Use::Later);
                self.give(Op::Prepend, 2, purpose);
            }
            Kind::Typed(value, _) => self.expr(value, purpose),
            Kind::Function(..) if arity(expr) > 0 => self.application(expr, &[], purpose),
            Kind::Function(..)
            | Kind::Case(..)
            | Kind::If(_)
            | Kind::Let(..)
            | Kind::Comprehension(..) => {
                if purpose == Use::Later {
                    self.thunk(expr)
                } else {
                    self.control(expr, purpose)
                }
            }
            _ => self.application(expr.spine().0, expr.spine().1, purpose),
        }
    }

    /// The variables of this frame that some expressions need.
    pub fn captured(&self, exprs: &[&Expr]) -> Vec<Local> {
        let mut all = Vec::new();
        for part in exprs.iter().flat_map(|expr| expr.parts()) {
            if let Kind::Local(local) = &*part.kind {
                all.extend(
                    self.linker
                        .lifted
                        .get(local)
                        .map_or(std::slice::from_ref(local), |it| &it.captured),
                );
            }
        }
        all.retain(|local| self.slots.contains_key(local));
        all.sort_unstable();
        all.dedup();
        all
    }

    fn push_variables(&mut self, locals: &[Local]) {
        for local in locals {
            self.emit(Op::Copy(self.slots[local]), 0);
        }
    }

    fn push_all(&mut self, exprs: &[Expr], purpose: Use) {
        for expr in exprs {
            self.expr(expr, purpose);
        }
    }

    fn thunk(&mut self, expr: &Expr) {
        let captured = self.captured(&[expr]);
        self.push_variables(&captured);
        if captured.is_empty() {
            self.emit(Op::Word(NIL), 0);
        }
        let count = captured.len().max(1);
        let function = self.linker.add(count, Job::Value(captured, expr.clone()));
        self.emit(Op::Suspend(function, count as u32), count);
    }

    fn application(&mut self, head: &Expr, arguments: &[Expr], purpose: Use) {
        let program = self.linker.program;
        let is_plain = |it: &Expr| {
            matches!(*it.kind, Kind::Local(_) | Kind::Global(_) | Kind::Literal(Data::Int(_)))
        };
        let (count, whole) = (arguments.len(), || head.applied_to(arguments.to_vec()));
        let callee = match &*head.kind {
            Kind::Constructor(id) => match program.datatypes[*id].fields.len() {
                0 => return self.give(Op::Word(atom(*id)), 0, purpose),
                fields if fields > count => Some(self.linker.saturated(head, fields)),
                _ => {
                    self.push_all(arguments, Use::Later);
                    return self.give(Op::Construct(*id, count as u32), count, purpose);
                }
            },
            Kind::Local(local) if count == 0 && self.slots.contains_key(local) => {
                return self.give(Op::Copy(self.slots[local]), 0, purpose);
            }
            Kind::Local(local) => self.linker.lifted.get(local).cloned(),
            Kind::Function(..) if arity(head) > 0 => {
                let captured = self.captured(&[head]);
                Some(self.linker.function(captured, head))
            }
            Kind::Global(global) | Kind::Overloaded(global, _) => {
                let takes = || program[*global].scheme.body.uncurried().0.len();
                match (&program[*global].body, self.inlined(head, arguments)) {
                    (_, Some(meant)) => return self.expr(&meant, purpose),
                    (Body::Primitive(_), _) if count == takes() && purpose == Use::Later => {
                        return self.thunk(&whole());
                    }
                    (Body::Primitive(primitive), _) if count == takes() => {
                        return self.primitive(*primitive, head, arguments, purpose);
                    }
                    (Body::Primitive(_), _) if matches!(*head.kind, Kind::Overloaded(..)) => {
                        Some(self.linker.saturated(head, takes()))
                    }
                    _ => Some(self.linker.global(*global)),
                }
            }
            _ => None,
        };
        let is_partial = callee.as_ref().is_some_and(|it| count < it.arity);
        if purpose == Use::Later
            && !is_partial
            && !(arguments.iter().all(is_plain) && (callee.is_some() || is_plain(head)))
        {
            return self.thunk(&whole());
        }
        match callee {
            Some(callee) => self.call(&callee, arguments, purpose),
            None => {
                self.push_all(arguments, Use::Later);
                self.expr(head, if purpose == Use::Later { Use::Later } else { Use::Now });
                self.apply(count, purpose);
            }
        }
    }

    /// What a use of one of the library's smallest definitions comes to.
    fn inlined(&self, head: &Expr, arguments: &[Expr]) -> Option<Expr> {
        let program = self.linker.program;
        let global = head.global().filter(|&it| program.is_built_in(it))?;
        let truth = |truth| Expr::from(Kind::Constructor(ConstructorId::of(truth)));
        Some(match (&*program[global].name, arguments) {
            ("otherwise", []) => truth(true),
            ("&&", [a, b]) => Kind::If([a.clone(), b.clone(), truth(false)]).into(),
            ("||", [a, b]) => Kind::If([a.clone(), truth(true), b.clone()]).into(),
            ("not", [a]) => Kind::If([a.clone(), truth(false), truth(true)]).into(),
            ("$", [f, x]) => f.applied_to(vec![x.clone()]),
            _ => return None,
        })
    }

    fn call(
        &mut self,
        Callee { function, captured, arity }: &Callee,
        arguments: &[Expr],
        purpose: Use,
    ) {
        let (own, extra) = arguments.split_at(arguments.len().min(*arity));
        self.push_all(extra, Use::Later);
        self.push_variables(captured);
        self.push_all(own, Use::Later);
        let count = captured.len() + own.len();
        let own_purpose =
            if extra.is_empty() || purpose == Use::Later { purpose } else { Use::Now };
        match own_purpose {
            _ if *arity == 0 => self.give(Op::Constant(*function), 0, own_purpose),
            _ if own.len() < *arity => {
                self.give(Op::Partial(*function, count as u32), count, own_purpose)
            }
            Use::Later => self.emit(Op::Suspend(*function, count as u32), count),
            Use::Now => self.emit(Op::Call(*function), count),
            Use::Returned => self.emit(Op::TailCall(*function), count),
        }
        if !extra.is_empty() {
            self.apply(extra.len(), purpose);
        }
    }

    fn apply(&mut self, count: usize, purpose: Use) {
        let op = match purpose {
            Use::Later => Op::Suspend(APPLYING, count as u32 + 1),
            Use::Now => Op::Apply(count as u32),
            Use::Returned => Op::TailApply(count as u32),
        };
        self.emit(op, count + 1);
    }

    fn primitive(&mut self, primitive: Primitive, head: &Expr, arguments: &[Expr], purpose: Use) {
        use Primitive::*;
        if primitive == Seq {
            self.expr(&arguments[0], Use::Now);
            self.emit(Op::Evaluate, 1);
            self.emit_leaving(Op::Truncate(self.depth - 1), self.depth - 1);
            return self.expr(&arguments[1], purpose);
        }
        self.push_all(
            arguments,
            if matches!(primitive, Visit | Note) { Use::Later } else { Use::Now },
        );
        let op = match COMPARISONS.iter().position(|it| it.0 == primitive) {
            Some(at) => Op::Compare(at as u32),
            None if matches!(primitive, Add | Subtract | Multiply | Div | Mod | Quot | Rem) => {
                Op::Arithmetic(primitive)
            }
            None => {
                if matches!(primitive, Error | Show | Read | Emit) {
                    self.emit(Op::Force, 1);
                }
                let types = &mut self.linker.code.types;
                if let Kind::Overloaded(_, it) = &*head.kind {
                    types.push(it.get().cloned().unwrap_or(crate::types::Type::Variable(0)));
                }
                Op::Primitive(primitive, types.len().saturating_sub(1) as u32)
            }
        };
        self.give(op, arguments.len(), purpose);
    }
}
