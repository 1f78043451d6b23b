//! What a theorem takes for granted. The kernel reasons as if every value were finite, which is not
//! known of a function that it cannot show to end.

use std::collections::BTreeSet;

use pearl_haskell::program::Program;
use pearl_haskell::program::expr::{Expr, Global, Kind};

use crate::kernel::Kernel;

/// The library's functions that can go on for ever. The others end on finite values.
const ENDLESS: [&str; 11] = [
    "chop",
    "repeat",
    "iterate",
    "cycle",
    "until",
    "unfoldr",
    "enumFrom",
    "enumFromThen",
    "enumFromThenTo",
    "stable",
    "settle",
];

/// The names of the functions in these expressions, or in the user's definitions under them, that may not end.
pub(super) fn unsure(exprs: &[&Expr], kernel: &Kernel) -> BTreeSet<String> {
    let program = kernel.program;
    let own: Vec<Global> =
        program.reached_from(exprs).into_iter().filter(|&it| !program.is_built_in(it)).collect();
    let mut names = BTreeSet::new();
    for &global in &own {
        let has_a_loop = !program[global].cycle.is_empty()
            || program[global].value().is_some_and(has_local_recursion);
        if has_a_loop && kernel.definition(global).is_err() {
            names.insert(program[global].name.to_string());
        }
    }
    for expr in exprs.iter().copied().chain(own.iter().filter_map(|&it| program[it].value())) {
        names.extend(endless(expr, program).map(|it| program[it].name.to_string()));
    }
    // A type that is defined through a function lets a value loop with no recursion.
    let datatypes = &program.datatypes;
    for part in exprs
        .iter()
        .copied()
        .chain(own.iter().filter_map(|&it| program[it].value()))
        .flat_map(Expr::parts)
    {
        if let Kind::Constructor(id) = *part.kind
            && !datatypes.is_inductive(datatypes[id].owner)
        {
            names.insert(datatypes[id].name.to_string());
        }
    }
    names
}

fn has_local_recursion(expr: &Expr) -> bool {
    expr.groups().iter().any(|it| it.is_recursive)
}

/// `stable prune` is not among them, since law `stable-ends` is about that.
fn endless<'a>(expr: &'a Expr, program: &'a Program) -> impl Iterator<Item = Global> + 'a {
    let parts = expr.parts();
    let on_prune = |part: &&&Expr| {
        part.spine().1.first().is_some_and(|it| it.global() == Some(program.built_in("prune")))
    };
    let excused: Vec<&Expr> = parts
        .iter()
        .filter(on_prune)
        .map(|it| it.spine().0)
        .filter(|it| {
            ["stable", "settle"].iter().any(|name| it.global() == Some(program.built_in(name)))
        })
        .collect();
    let unexcused =
        parts.into_iter().filter(move |&part| !excused.iter().any(|&it| std::ptr::eq(it, part)));
    unexcused
        .filter_map(Expr::global)
        .filter(|&it| program.is_built_in(it) && ENDLESS.contains(&&*program[it].name))
}
