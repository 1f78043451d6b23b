//! Judging a student's counterexample, by evaluating the statement on it.

use itertools::Itertools;
use pearl_derivation::grid::Shape;
use pearl_haskell::data::Data;
use pearl_haskell::machine::{Code, Machine};
use pearl_haskell::program::expr::{Expr, Kind};
use pearl_haskell::program::{Checker, Program};
use pearl_haskell::syntax::tokens;
use pearl_haskell::types::{Scheme, Type};

use super::Exercise;
use super::blocks::Text;
use super::context::{Context, Judged};
use crate::claims::{Equation, claim};
use crate::kernel::Sign;

const KEYWORD: &str = "counterexample";

/// The steps for one value: a tenth of a second.
const FUEL: u64 = 6_000_000;

/// The Haskell of an answer that is a counterexample.
pub(super) fn values_in(answer: &Text) -> Option<String> {
    let source = answer.in_place();
    let tokens = tokens(&source);
    let keyword = tokens.first().filter(|it| it.text == KEYWORD)?;
    let end = tokens.get(1).filter(|it| it.text == ":").unwrap_or(keyword).span.end;
    let blanked = source[keyword.span.start..end].replace(|c| c != '\n', " ");
    Some([&source[..keyword.span.start], &blanked, &source[end..]].concat())
}

/// Whether a value of this type could hold a square that cannot be looked at.
pub(super) fn hides_a_square(it: &Type) -> bool {
    it.arrow().is_some() && it.uncurried().1.has(&|part| part.cell().is_some())
}

impl Context {
    pub(super) fn check_counterexample(&self, exercise: &Exercise, source: &str) -> Judged {
        let own = self.students_program().with_module(source).map_err(|it| it.told(source))?;
        let (program, statement) =
            (own.with_scope_of(self.program(), &[]), exercise.headed("law").in_place());
        let goal =
            claim(&tokens(&statement), &statement, &program).map_err(|it| it.told(&statement))?;
        let attempts = goal.instances.iter().map(|it| Case::new(&it.equation, &own)?.refutes());
        attempts.find_or_first(Result::is_ok).expect("a statement has an instance")
    }
}

/// An equation, and the student's value for each of its variables.
struct Case<'a> {
    equation: &'a Equation,
    program: &'a Program,
    values: Vec<Expr>,
}

impl<'a> Case<'a> {
    fn new(equation: &'a Equation, program: &'a Program) -> Judged<Case<'a>> {
        let Equation { variables, classes, result, conditions, .. } = equation;
        let whole = variables
            .iter()
            .rfold(result.clone(), |gives, it| Type::function(it.of.clone(), gives));
        let mut checker = Checker::new(program, "");
        let mut rest =
            checker.unifier.instance(&Scheme { classes: classes.clone(), body: whole.untagged() });
        let mut values = vec![];
        for variable in variables {
            let (name, wanted) =
                (&variable.name, program.datatypes.show_types(&[&variable.of]).remove(0));
            let names = || variables.iter().map(|it| &it.name).join(", ");
            let global = program.named(name).filter(|&it| program[it].value().is_some());
            let global = global.ok_or_else(|| {
                format!("A counterexample needs a value for each of: {}.", names())
            })?;
            let (takes, gives) = rest
                .arrow()
                .map(|it| (it.0.clone(), it.1.clone()))
                .expect("there is an arrow for each variable");
            let found = checker.unifier.instance(&program[global].scheme);
            checker.unifier.unify(&found, &takes).or(Err(format!(
                "`{name}` must have the type {wanted}, and agree with the others."
            )))?;
            values.push(Expr::from(Kind::Global(global)));
            rest = gives;
        }
        let gives_functions = checker
            .unifier
            .resolved(&rest)
            .map_or(true, |it| program.datatypes.holds_a_function(&it));
        if gives_functions || conditions.iter().any(|it| program.datatypes.holds_a_function(&it.1))
        {
            return Err(
                "On these values the sides hold functions, which cannot be compared.".into()
            );
        }
        Ok(Case { equation, program, values })
    }

    fn value_of(&self, expr: &Expr, label: &str) -> Judged<Data> {
        let variables = self.equation.variables.iter().map(|it| it.id).collect_vec();
        let applied = match variables[..] {
            [] => expr.clone(),
            _ => Expr::lambda(&variables, expr.clone()).applied_to(self.values.clone()),
        };
        let value = Machine::new(Code::of(self.program, &applied), Shape::CLASSIC, FUEL).value(&[]);
        value.map_err(|fault| format!("On these values {label} has no value: {fault}"))
    }

    fn refutes(&self) -> Judged {
        self.check_squares()?;
        for ([left, right], _) in &self.equation.conditions {
            if self.value_of(left, "a condition")? != self.value_of(right, "a condition")? {
                return Err("These values do not meet the statement's condition.".into());
            }
        }
        let [left, right] = self
            .equation
            .sides
            .each_ref()
            .map(|it| self.value_of(&it.expr, &format!("`{}`", it.label)));
        let (left, right) = (left?, right?);
        let is_a_reordering = left.items().iter().sorted().eq(right.items().iter().sorted());
        if left == right || (self.equation.sign == Sign::UpToOrder && is_a_reordering) {
            let shown = self.program.datatypes.show(&left, &self.equation.result);
            return Err(format!(
                "On these values the two sides agree: {}",
                String::from_iter(shown.chars().take(300))
            ));
        }
        Ok(())
    }

    /// A variable that goes to a function of a `Matrix` stands only for squares, all of one side.
    fn check_squares(&self) -> Judged {
        let mut lengths = vec![];
        for variable in self
            .equation
            .variables
            .iter()
            .filter(|it| it.of.arrow().is_none() && it.of.has(&|part| part.cell().is_some()))
        {
            let value =
                self.value_of(&Kind::Local(variable.id).into(), &format!("`{}`", variable.name))?;
            push_sides(&value, &variable.of, &mut lengths);
        }
        if lengths.contains(&0) || !lengths.iter().all_equal() {
            return Err(
                "The statement is about square matrices, all of one side, and these are not."
                    .into(),
            );
        }
        Ok(())
    }
}

/// The height of each matrix in a value, and the length of each of its rows.
fn push_sides(value: &Data, it: &Type, lengths: &mut Vec<usize>) {
    let Some(item) = it.item() else { return };
    if it.cell().is_some() {
        lengths.push(value.items().len());
        lengths.extend(value.items().iter().map(|row| row.items().len()));
    }
    value.items().iter().for_each(|inner| push_sides(inner, item, lengths));
}
