//! An equation that is ready to run, and what kind of data suits it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use pearl_derivation::grid::Shape;
use pearl_haskell::data::Data;
use pearl_haskell::machine::{Code, Library};
use pearl_haskell::program::Program;
use pearl_haskell::program::expr::{Expr, Kind};
use pearl_haskell::types::{ConstructorId, Datatypes, Type};

use crate::claims::Equation;
use crate::draw::Pen;
use crate::literals::Literals;

/// No list is made longer than this, whatever number a law has.
const LONGEST: usize = 200_000;

pub struct Plan {
    pub equation: Equation,
    pub(super) datatypes: Arc<Datatypes>,
    /// Each is a function of all the variables.
    pub(super) sides: [Arc<Code>; 2],
    pub(super) condition: Option<Arc<Code>>,
    pub(super) literals: Literals,
    pub(super) blank: char,
    /// Longer than any number in it.
    pub(super) longest: usize,
    /// Whether a grid is a puzzle, or else is full, since nothing takes its `choices`.
    pub(super) takes_puzzles: bool,
    /// It takes a product, so lists of lists must stay short and matrices narrow.
    pub(super) multiplies: bool,
    pub(super) prunes_rows: bool,
    pub(super) untestable: Option<&'static str>,
    /// How many more values may be made for the case in hand. A type can ask for any number.
    pub(super) values_left: Cell<usize>,
    pub(super) has_a_built_in_solver: bool,
    /// Whether it tests an answer, which may neither choose its cases nor pass one by taking too long.
    pub(super) is_for_marks: bool,
    /// The types of the random functions that have been made. A function's number says which is its.
    pub(super) function_types: RefCell<Vec<Type>>,
}

impl Plan {
    pub fn new(equation: &Equation, program: &Program) -> Rc<Plan> {
        // The specification can afford no 9x9 with three solutions, and a user's solver may take no other side.
        let has_own_code = Literals::of(&equation.exprs(), program).has_own_code;
        Plan::with(
            equation,
            program,
            [if has_own_code { Library::Pruned } else { Library::Fastest }; 2],
        )
    }

    /// Each side runs with its own library.
    pub fn with(equation: &Equation, program: &Program, libraries: [Library; 2]) -> Rc<Plan> {
        Rc::new(Plan::suiting(&equation.exprs(), equation, program, libraries))
    }

    /// For a law about an answer. Its cases depend on `set`, the parts of the laws that are not the student's.
    pub fn for_marks(set: &[&Expr], equation: &Equation, program: &Program) -> Rc<Plan> {
        let mut plan = Plan::suiting(set, equation, program, [Library::Pruned; 2]);
        let judges_grids = program.reached_from(set).contains(&program.built_in("complete"));
        (plan.is_for_marks, plan.literals.has_own_code) = (true, true);
        plan.takes_puzzles |= !judges_grids;
        Rc::new(plan)
    }

    /// With the kind of data that suits these expressions.
    fn suiting(
        exprs: &[&Expr],
        equation: &Equation,
        program: &Program,
        libraries: [Library; 2],
    ) -> Plan {
        let variables: Vec<_> = equation.variables.iter().map(|it| it.id).collect();
        let code = |body: &Expr, library| {
            let function = if variables.is_empty() {
                body.clone()
            } else {
                Expr::lambda(&variables, body.clone())
            };
            Code::new(program, &function, library, None)
        };
        let call = |name, arguments: [Expr; 2]| {
            Expr::from(Kind::Global(program.built_in(name))).applied_to(arguments.into())
        };
        let tests = equation.conditions.iter().map(|it| call("==", it.0.clone()));
        let all = tests.rfold(Kind::Constructor(ConstructorId::TRUE).into(), |later, test| {
            call("&&", [test, later])
        });
        let (reached, literals) = (program.reached_from(exprs), Literals::of(exprs, program));
        let reaches =
            |names: &[&str]| names.iter().any(|name| reached.contains(&program.built_in(name)));
        let largest = literals
            .all
            .iter()
            .filter_map(
                |it| if let Data::Int(number) = it { Some(number.unsigned_abs()) } else { None },
            )
            .max();
        Plan {
            is_for_marks: false,
            equation: equation.clone(),
            datatypes: program.datatypes.clone(),
            sides: [0, 1].map(|at| code(&equation.sides[at].expr, libraries[at])),
            condition: (!equation.conditions.is_empty()).then(|| code(&all, Library::Fastest)),
            blank: literals.blank(),
            longest: 8 + largest.unwrap_or(0).min(LONGEST as u64) as usize,
            takes_puzzles: literals.has_own_code || reaches(&["choicesMap", "choicesComp"]),
            multiplies: reaches(&["cp", "cpRec", "cpFold", "subsequences"]),
            prunes_rows: reaches(&["pruneRow"]),
            has_a_built_in_solver: reaches(&["choicesMap", "boxs", "pruneRow"]),
            untestable: equation.untestable(program),
            values_left: Cell::new(0),
            literals,
            function_types: RefCell::default(),
        }
    }

    /// The left side, as a function of the variables.
    pub fn left_side(&self) -> Arc<Code> {
        self.sides[0].clone()
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = &Type> {
        self.equation.variables.iter().map(|it| &it.of)
    }

    /// The type of its only input, if it has just one.
    pub(super) fn sole_input(&self) -> Option<&Type> {
        self.inputs().next().filter(|_| self.equation.variables.len() == 1)
    }

    pub(super) fn has_a_square(&self) -> bool {
        self.inputs().any(|it| it.has(&|part| part.cell().is_some()))
    }

    pub(super) fn pen(&self, shape: Shape) -> Pen<'_> {
        Pen { datatypes: &self.datatypes, shape }
    }
}
