//! The laws of exact cover.

use std::sync::Arc;

use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::{Plain, Show};
use pearl_check::verdict::{Verdict, equal, same_items, told_if};
use pearl_derivation::cases::random::{below, one_in, shuffled};
use pearl_derivation::walk::Visit;
use pearl_solvers::budget::Budget;
use pearl_solvers::cover::search::CoverSearch;
use pearl_solvers::cover::sparse::{sparse, sparse_keeping};
use pearl_solvers::cover::table::{Bounds, Entry, OptionTable};
use pearl_solvers::cover::{Part, Problem, dense, naive};
use pearl_solvers::solve::Solver;
use quickcheck::{Arbitrary, Gen};

use super::rules::same_solutions;
use crate::cases::ruled::Ruled;

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new(
            "cover-naive",
            "algorithmX ~ filter exact . subsets, with colours",
            |ExactInstance(case)| is_specified(case),
        ),
        Law::new(
            "cover-multiplicities",
            "algorithmX ~ filter exact . subsets, with multiplicities too",
            is_specified,
        ),
        Law::new(
            "cover-representations",
            "the dense and the sparse search visit the same tree",
            |ExactInstance(case)| dense_is_sparse(case, 1),
        ),
        Law::new(
            "cover-words",
            "the dense and the sparse search also agree where a problem takes many words",
            |WideInstance(case)| dense_is_sparse(case, 3),
        ),
        Law::new(
            "cover-sharing",
            "a branch that shares an earlier state has the same tree as one that keeps its own",
            sharing_is_copying,
        ),
        Law::new(
            "cover-compacting",
            "options that the first, forced, step removes change nothing",
            padding_changes_nothing,
        ),
        Law::new(
            "cover-parts",
            "sum [countPart k n | k <- [1..n]] = count = length solutions",
            parts_add_up,
        ),
        Law::new(
            "cover-sudoku",
            "Sudoku as exact cover ~ filter (satisfies rules) . expand",
            solves_sudoku,
        ),
    ]
}

fn is_specified(case: &Instance) -> Verdict {
    let mut found = solutions(&case.problem());
    for options in &mut found {
        options.sort_unstable();
    }
    let specified = naive::solve(&case.table()).map(Plain).collect_vec();
    let told = specified.iter().any(|Plain(options)| !options.is_empty());
    let found = found.into_iter().map(Plain).collect();
    same_items(("algorithmX", found), ("the specification", specified))?;
    told_if(told)
}

/// It tells if the tree reaches `telling_depth`.
fn dense_is_sparse(case: &Instance, telling_depth: usize) -> Verdict {
    let dense = dense::dense(&case.table()).ok_or("It is too large for the dense search.")?;
    let sparse = tree(sparse(&case.table()));
    let told = sparse.0.iter().any(|&(depth, _)| depth >= telling_depth);
    equal(("dense", tree(dense)), ("sparse", sparse))?;
    told_if(told)
}

/// With no bytes to spend on copies the search shares all it can, and with plenty it shares nothing.
fn sharing_is_copying(case: &Instance) -> Verdict {
    let [shared, copied] = [0, 1 << 20].map(|bytes| tree(sparse_keeping(bytes, &case.table())));
    let told = copied.0.iter().filter(|(_, solution)| solution.is_some()).count() > 2;
    equal(("shared", shared), ("copied", copied))?;
    told_if(told)
}

fn padding_changes_nothing(case: &Instance) -> Verdict {
    let (plain, padded) = (case.problem(), case.padded().problem());
    let without_first = solutions(&padded).iter().map(|options| options[1..].to_vec()).collect();
    equal(
        ("padded", Plain((padded.count(), without_first))),
        ("plain", Plain((plain.count(), solutions(&plain)))),
    )?;
    told_if(plain.count() > 0)
}

fn parts_add_up(case: &Instance) -> Verdict {
    let problem = case.problem();
    let in_parts =
        |n| (1..=n).filter_map(|k| Part::new(k, n)).map(|part| problem.count_part(part)).sum();
    let counted = [problem.count(), in_parts(1), in_parts(2), in_parts(5)];
    let listed = solutions(&problem).len() as u64;
    equal(("counted", Plain(counted)), ("listed", Plain([listed; 4])))?;
    told_if(listed > 1)
}

fn solves_sudoku(case: &Ruled) -> Verdict {
    match Solver::Cover.solutions(case.rules(), &case.marks, Budget::UNLIMITED) {
        Ok(found) => {
            let found = found.filter_map(Result::ok).collect();
            same_solutions(("cover", found), ("the specification", case.specified()))
        }
        Err(_) if case.rules().unlisted().is_some() => told_if(false),
        Err(error) => Err(error.to_string()),
    }
}

/// Each as the numbers of its options, in the order chosen.
fn solutions(problem: &Problem<usize>) -> Vec<Vec<usize>> {
    problem.solutions().map(|options| options.into_iter().copied().collect()).collect()
}

/// The first 500 nodes of a search, each as its depth and any solution.
fn tree(search: Arc<dyn CoverSearch>) -> Plain<Vec<(usize, Option<Vec<usize>>)>> {
    let node = |visit: Visit<Vec<usize>>| (visit.depth, visit.answer());
    Plain(search.visits(Box::new(|_| true)).take(500).map(node).collect())
}

/// A problem whose actions are the numbers of its options. A random one has up to ten options over
/// up to five primary and three secondary items, with colours and multiplicities.
#[derive(Clone)]
struct Instance {
    bounds: Vec<Bounds>,
    secondaries: usize,
    options: Vec<Vec<Entry>>,
}

impl Instance {
    fn random(g: &mut Gen, has_multiplicities: bool) -> Instance {
        let (primaries, secondaries) = (below(g, 6), 3);
        let mut bounds = vec![Bounds::ONCE; primaries];
        for bounds in &mut bounds {
            let least = below(g, 3) as u32;
            if has_multiplicities && one_in(g, 2) {
                *bounds = Bounds { least, most: least + below(g, 3) as u32 };
            }
        }
        let mut options = Vec::new();
        for _ in 0..5 + below(g, 6) {
            let mut items = shuffled(g, 0..primaries);
            items.truncate(below(g, 7).div_ceil(3));
            let mut entries = items.into_iter().map(Entry::plain).collect_vec();
            for item in primaries..primaries + secondaries {
                if one_in(g, 4) {
                    entries.push(randomly_coloured(g, item));
                }
            }
            options.push(entries);
        }
        Instance { bounds, secondaries, options }
    }

    fn table(&self) -> Arc<OptionTable> {
        let (bounds, options) = (self.bounds.clone(), self.options.iter().cloned().collect());
        Arc::new(OptionTable { items: bounds.len() + self.secondaries, bounds, options })
    }

    fn problem(&self) -> Problem<usize> {
        Problem::new(Arc::unwrap_or_clone(self.table()), (0..self.options.len()).collect())
    }

    /// The same problem under a new first item, whose one option kills thousands of others. That is
    /// enough to make the search go sparse, compact its table, and count with a dense one.
    fn padded(&self) -> Instance {
        let mut padded = self.clone();
        padded.bounds.insert(0, Bounds::ONCE);
        for entry in padded.options.iter_mut().flatten() {
            entry.item += 1;
        }
        // The new option and its victims share a new secondary item.
        let shared = Entry::plain(padded.bounds.len() + padded.secondaries);
        padded.secondaries += 1;
        padded.options.push(vec![Entry::plain(0), shared]);
        if let Some(needed) = self.bounds.iter().position(|bounds| bounds.least > 0) {
            padded.options.append(&mut vec![vec![Entry::plain(needed + 1), shared]; 4100]);
        }
        padded
    }
}

/// With no colour, or one of two.
fn randomly_coloured(g: &mut Gen, item: usize) -> Entry {
    Entry { colour: below(g, 3) as u32, ..Entry::plain(item) }
}

impl Arbitrary for Instance {
    fn arbitrary(g: &mut Gen) -> Instance {
        Instance::random(g, true)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Instance>> {
        let whole = self.clone();
        Box::new((0..self.options.len()).map(move |option| {
            let mut smaller = whole.clone();
            smaller.options.remove(option);
            smaller
        }))
    }
}

/// In Knuth's format, with numbers for names.
impl Show for Instance {
    fn show(&self) -> String {
        let mut text = String::new();
        for (item, Bounds { least, most }) in self.bounds.iter().enumerate() {
            text += &format!("{least}:{most}|{item} ");
        }
        text += &format!("| {}", (self.bounds.len()..).take(self.secondaries).join(" "));
        let entry = |&Entry { item, colour }: &Entry| {
            if colour == 0 { item.to_string() } else { format!("{item}:{colour}") }
        };
        for option in &self.options {
            text += &format!("\n{}", option.iter().map(entry).join(" "));
        }
        text
    }
}

impl Input for Instance {
    fn solutions(&self) -> Option<usize> {
        Some(self.problem().solutions().take(2).count())
    }
}

/// An instance with no multiplicities, which the dense search can take.
#[derive(Clone)]
struct ExactInstance(Instance);

impl Arbitrary for ExactInstance {
    fn arbitrary(g: &mut Gen) -> ExactInstance {
        ExactInstance(Instance::random(g, false))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = ExactInstance>> {
        Box::new(self.0.shrink().map(ExactInstance))
    }
}

impl Show for ExactInstance {
    fn show(&self) -> String {
        self.0.show()
    }
}

impl Input for ExactInstance {
    fn solutions(&self) -> Option<usize> {
        Input::solutions(&self.0)
    }
}

/// Up to 700 options, each of a few items that lie near one another, and no multiplicities.
#[derive(Clone)]
struct WideInstance(Instance);

impl Arbitrary for WideInstance {
    fn arbitrary(g: &mut Gen) -> WideInstance {
        let (primaries, width) = (20 + below(g, 100), 1 + below(g, 6));
        let mut options = Vec::new();
        for _ in 0..primaries * (3 + below(g, 4)) {
            let start = below(g, primaries);
            let near = (start..start + 2 * width).filter(|&item| item == start || one_in(g, 3));
            let mut entries = near.map(|item| Entry::plain(item % primaries)).collect_vec();
            let secondary = randomly_coloured(g, primaries);
            if one_in(g, 20) {
                entries.push(secondary);
            }
            options.push(entries);
        }
        WideInstance(Instance { bounds: vec![Bounds::ONCE; primaries], secondaries: 1, options })
    }
}

impl Show for WideInstance {
    fn show(&self) -> String {
        self.0.show()
    }
}

impl Input for WideInstance {}
