//! Finding the definitions that an expression uses, and giving each function a number.

use std::collections::HashMap;
use std::sync::Arc;

use super::code::{Code, Function, Op, Rust};
use super::compiler::Compiler;
use crate::data::Data;
use crate::program::expr::{Expr, Global, Kind, Local};
use crate::program::{Body, Program};

/// What runs for a name of the library.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Library {
    /// The Rust function or the quicker Haskell, where there is one.
    #[default]
    Fastest,
    /// The same, with `solveStable` for `solveNaive` and `solvePrune`, whose very list it is proved to give.
    Pruned,
    /// Only the definitions of `Basics.hs` and `Sudoku.hs`.
    AsDefined,
}

/// A function whose code is known.
#[derive(Clone)]
pub(super) struct Callee {
    pub function: u32,
    /// The variables round a local function, which it takes before its own arguments.
    pub captured: Vec<Local>,
    /// With none, it is a constant.
    pub arity: usize,
}

/// The body of a function that has a number and no code yet.
pub(super) enum Job {
    /// The clauses of a function, after these variables.
    Clauses(Vec<Local>, Expr),
    /// A value, from these variables.
    Value(Vec<Local>, Expr),
    /// These instructions, and then this function on the same arguments.
    Before(Vec<Op>, Callee),
}

pub(super) struct Linker<'a> {
    pub program: &'a Program,
    pub code: Code,
    pub lifted: HashMap<Local, Callee>,
    library: Library,
    counted: Option<Global>,
    globals: HashMap<Global, Callee>,
    jobs: Vec<(u32, Job)>,
    /// The compiler's own variables count down, clear of the program's.
    last_local: u32,
}

impl Code {
    /// `expr` may use no variable that it does not bind. Each call of `counted` is a visit.
    pub fn new(
        program: &Program,
        expr: &Expr,
        library: Library,
        counted: Option<Global>,
    ) -> Arc<Code> {
        let (code, lifted, globals) =
            (Code::fixed(program.datatypes.clone()), HashMap::new(), HashMap::new());
        let mut linker = Linker {
            program,
            code,
            lifted,
            library,
            counted,
            globals,
            jobs: vec![],
            last_local: u32::MAX,
        };
        linker.code.entry = linker.add(1, Job::Value(vec![], expr.clone()));
        while let Some((function, job)) = linker.jobs.pop() {
            linker.code.functions[function as usize].start = linker.code.ops.len() as u32;
            let arity = linker.code.functions[function as usize].arity;
            Compiler::new(&mut linker, arity).job(job);
        }
        Arc::new(linker.code)
    }

    pub fn of(program: &Program, expr: &Expr) -> Arc<Code> {
        Code::new(program, expr, Library::Fastest, None)
    }
}

/// How many patterns a function has. Anything else has none.
pub(super) fn arity(expr: &Expr) -> usize {
    if let Kind::Function(_, clauses) = &*expr.kind { clauses[0].patterns.len() } else { 0 }
}

impl Linker<'_> {
    /// A new function's number. A thunk needs room for its value, so every function takes an argument.
    pub fn add(&mut self, arity: usize, job: Job) -> u32 {
        let function = self.code.functions.len() as u32;
        self.code.functions.push(Function { start: 0, arity: arity.max(1) as u32 });
        self.jobs.push((function, job));
        function
    }

    pub fn function(&mut self, captured: Vec<Local>, expr: &Expr) -> Callee {
        let job = if arity(expr) == 0 { Job::Value } else { Job::Clauses };
        let function = self.add(captured.len() + arity(expr), job(captured.clone(), expr.clone()));
        Callee { function, captured, arity: arity(expr) }
    }

    pub fn fresh(&mut self) -> Local {
        self.last_local -= 1;
        Local(self.last_local)
    }

    pub fn literal(&mut self, data: Data) -> u32 {
        self.code.literals.push(data);
        self.code.literals.len() as u32 - 1
    }

    /// `\a b -> head a b`, for a primitive or a constructor that lacks arguments.
    pub fn saturated(&mut self, head: &Expr, arity: usize) -> Callee {
        let parameters: Vec<_> = (0..arity).map(|_| self.fresh()).collect();
        let call = head.applied_to(parameters.iter().map(|&it| Kind::Local(it).into()).collect());
        Callee { function: self.add(arity, Job::Value(parameters, call)), captured: vec![], arity }
    }

    pub fn global(&mut self, global: Global) -> Callee {
        if let Some(known) = self.globals.get(&global) {
            return known.clone();
        }
        let program = self.program;
        let is_replaceable = self.library != Library::AsDefined && program.is_built_in(global);
        let name = Some(&*program[global].name).filter(|_| is_replaceable);
        let quicker = match name {
            Some("solveNaive" | "solvePrune") if self.library == Library::Pruned => {
                program.built_in("solveStable")
            }
            _ => name.and_then(|name| program.quicker(name)).unwrap_or(global),
        };
        let mut callee = match &program[quicker].body {
            Body::Haskell(value) => self.function(vec![], value),
            _ => self.saturated(
                &Kind::Global(global).into(),
                program[global].scheme.body.uncurried().0.len(),
            ),
        };
        let first = match Rust::ALL.iter().find(|it| Some(it.1) == name) {
            Some(&(rust, _, 0)) => Some((1, vec![Op::Rust(rust)])),
            Some(&(rust, _, layers)) => Some((1, vec![Op::Probe(layers), Op::Rust(rust)])),
            None if self.counted == Some(global) => Some((
                callee.arity.max(1),
                vec![Op::Primitive(crate::program::Primitive::Visit, 0)],
            )),
            None => None,
        };
        if let Some((arity, ops)) = first {
            callee = Callee {
                function: self.add(arity, Job::Before(ops, callee)),
                captured: vec![],
                arity,
            };
        }
        self.globals.insert(global, callee.clone());
        callee
    }
}
