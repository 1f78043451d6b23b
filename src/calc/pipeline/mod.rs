//! An expression that is run: for its value, stage by stage, or as a rung.

mod rung;
pub mod stages;

use std::sync::Arc;

use pearl_derivation::grid::{Choices, Marks, Shape};
pub use pearl_haskell::data::Data;
use pearl_haskell::data::Labels;
use pearl_haskell::machine::{Code, Library, Machine, Rust};
pub use pearl_haskell::machine::{Eval, Fault};
pub use pearl_haskell::mistake::Checked;
use pearl_haskell::program::expr::{Expr, Global, Kind, Local};
use pearl_haskell::program::{Checker, Program, Resolver};
use pearl_haskell::syntax::{Parser, tokens};
use pearl_haskell::types::{Scheme, Type, TypeId};

use crate::checking::Definitions;
use crate::claims::{stages, tidy};
use crate::draw::{Exhibit, Pen};
use crate::literals::{Literals, labels};

/// A few seconds.
const FUEL: u64 = 150_000_000;

/// The variable for the puzzle.
const PUZZLE: Local = Local(u32::MAX / 2);

#[derive(Clone)]
pub struct Pipeline {
    program: Arc<Program>,
    source: Arc<str>,
    expr: Expr,
    /// From left to right, with a name for a composition opened into its parts.
    stages: Vec<Expr>,
    /// What it is applied to, if it is a function, and how the digits of that are written.
    takes: Option<(Type, Labels)>,
    gives: Type,
}

/// An expression and its type.
fn typed(source: &str, program: &Program) -> Checked<(Expr, Scheme)> {
    let tokens = tokens(source);
    let mut parser = Parser::new(&tokens);
    let phrase = parser.expression()?;
    parser.end()?;
    let (expr, mut checker) =
        (Resolver::new(program).expression(&phrase)?, Checker::new(program, source));
    let it = checker.infer(&expr)?;
    checker.finish();
    checker.scheme(&it, expr.span).map(|scheme| (expr, scheme))
}

impl Definitions {
    /// The type of an expression, as Haskell writes it.
    pub fn type_of(&self, source: &str) -> Checked<String> {
        typed(source, &self.program).map(|(_, scheme)| self.program.datatypes.show_scheme(&scheme))
    }
}

impl Pipeline {
    pub fn new(source: &str, definitions: &Definitions) -> Checked<Pipeline> {
        let program = Arc::new(definitions.program.clone());
        let (expr, scheme) = typed(source, &program)?;
        let fault = |cause: &str| {
            expr.span
                .mistake(format!("{cause}, but this is {}", program.datatypes.show_scheme(&scheme)))
        };
        let (takes, gives) = scheme.body.uncurried();
        if takes.len() > 1 || program.datatypes.holds_a_function(gives) {
            return Err(fault("a function cannot be shown").advising("Is an argument missing?"));
        }
        let stages = stages(&expr, &program).iter().flat_map(|it| opened(it, &program)).collect();
        let mut pipeline = Pipeline {
            program: program.clone(),
            source: source.into(),
            expr: expr.clone(),
            stages,
            takes: None,
            gives: gives.clone(),
        };
        if !takes.is_empty() {
            let cells = [TypeId::INT, TypeId::CHAR].map(Type::plain);
            let mut inputs =
                cells.clone().into_iter().chain(cells.map(Type::list)).map(Type::matrix);
            let applied = inputs.find_map(|input| {
                Some((pipeline.gives_for(std::slice::from_ref(&expr), &input)?, input))
            });
            let (gives, input) = applied.ok_or_else(|| {
                fault("a function is given a puzzle, as a Grid or a Matrix Choices")
            })?;
            let labels = labels(&input, Literals::of(&[&expr], &program).blank());
            (pipeline.takes, pipeline.gives) = (Some((input, labels)), gives);
        }
        Ok(pipeline)
    }

    /// The type that some stages give for an input of this type, if they can take it.
    fn gives_for(&self, stages: &[Expr], input: &Type) -> Option<Type> {
        let mut checker = Checker::new(&self.program, "");
        let mut it = checker.unifier.instance_at(input, &[]);
        for stage in stages.iter().rev() {
            let (function, gives) = (checker.infer(stage).ok()?, checker.unifier.fresh());
            checker.unifier.unify(&function, &Type::function(it, gives.clone())).ok()?;
            it = gives;
        }
        Some(checker.scheme(&it, self.expr.span).ok()?.body.with_closed_tags())
    }

    pub fn is_function(&self) -> bool {
        self.takes.is_some()
    }

    /// Whether its value is a matrix.
    pub fn gives_a_matrix(&self) -> bool {
        self.gives.cell().is_some()
    }

    /// The value of an expression that is no function.
    pub fn constant(&self) -> Eval<Data> {
        Machine::new(Code::of(&self.program, &self.expr), Shape::CLASSIC, FUEL).value(&[])
    }

    pub fn on(&self, puzzle: &Marks) -> Eval<Data> {
        let (mut machine, input) = self.machine(&self.stages, puzzle, &|_, value| value, None)?;
        machine.value(&[input])
    }

    /// One of its values, as GHC shows it.
    pub fn show(&self, value: &Data) -> String {
        self.program.datatypes.show(value, &self.gives)
    }

    /// One of its values, with matrices drawn and at most so many items of a list.
    pub fn exhibit(&self, name: &str, value: &Data, shape: Shape, most: usize) -> Exhibit {
        self.pen(shape).exhibit(name, value, &self.gives, most)
    }

    fn pen(&self, shape: Shape) -> Pen<'_> {
        Pen { datatypes: &self.program.datatypes, shape }
    }

    fn call(&self, name: &str, arguments: Vec<Expr>) -> Expr {
        Expr::from(Kind::Global(self.program.built_in(name))).applied_to(arguments)
    }

    /// The name of the built-in function that a stage applies, or "".
    fn built_in(&self, stage: &Expr) -> &str {
        stage
            .spine()
            .0
            .global()
            .filter(|&it| self.program.is_built_in(it))
            .map_or("", |it| &self.program[it].name)
    }

    fn text(&self) -> String {
        tidy(&tokens(&self.source), &self.source)
    }

    /// A machine that feeds its input to the last stage, and what each gives, through `watch`, to the one
    /// before. And that input.
    fn machine(
        &self,
        stages: &[Expr],
        puzzle: &Marks,
        watch: &dyn Fn(usize, Expr) -> Expr,
        counted: Option<Global>,
    ) -> Eval<(Machine, Data)> {
        let (input, labels) = self.takes.as_ref().ok_or(Fault::undefined("this is no function"))?;
        let is_plain = |cell: &Choices| cell.len() == 1 || *cell == puzzle.shape().digits();
        let start = Expr::from(Kind::Local(PUZZLE));
        let (stages, start, input) = match stages {
            _ if input.is_marks() => (stages, start, labels.marks(puzzle)),
            _ if puzzle.cells().all(is_plain) => {
                (stages, start, labels.grid(&puzzle.map(|cell| cell.single())))
            }
            // Pencil marks are choices already.
            [later @ .., first] if self.built_in(first) == "choices" => {
                (later, watch(later.len(), start), labels.marks(puzzle))
            }
            _ => {
                return Err(Fault::undefined(
                    "a Grid cannot hold these pencil marks; start with choices",
                ));
            }
        };
        let body = stages
            .iter()
            .enumerate()
            .rfold(start, |value, (at, stage)| watch(at, stage.applied_to(vec![value])));
        let code =
            Code::new(&self.program, &Expr::lambda(&[PUZZLE], body), Library::Fastest, counted);
        Ok((Machine::new(code, puzzle.shape(), FUEL), input))
    }
}

/// `pruneBy f` as its three parts, and a name for a composition as that composition.
fn opened(stage: &Expr, program: &Program) -> Vec<Expr> {
    let named = |name| Expr::from(Kind::Global(program.built_in(name)));
    let parts = match (stage.spine().0.global(), stage.spine().1) {
        // A lambda may stand in only one place, since its variables are its own.
        (Some(global), [view])
            if global == program.built_in("pruneBy") && view.global().is_some() =>
        {
            vec![view.clone(), named("map").applied_to(vec![named("pruneRow")]), view.clone()]
        }
        (Some(global), []) if !Rust::ALL.iter().any(|it| program.built_in(it.1) == global) => {
            let has_no_lambda = |value: &&Expr| {
                value.parts().iter().all(|it| {
                    matches!(*it.kind, Kind::Global(_) | Kind::Apply(..) | Kind::Literal(_))
                })
            };
            program[global].value().filter(has_no_lambda).map_or(vec![], |it| stages(it, program))
        }
        _ => vec![],
    };
    if matches!(parts.len(), 2..=16) { parts } else { vec![stage.clone()] }
}
