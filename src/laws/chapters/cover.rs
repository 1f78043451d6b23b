//! The laws of exact cover.

use std::sync::Arc;

use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::{Plain, Show};
use pearl_check::verdict::{Verdict, equal, same_items, told_if};
use pearl_derivation::cases::random::{below, one_in, shuffled};
use pearl_derivation::walk::Visit;
use pearl_solvers::budget::Budget;
use pearl_solvers::cover::search::Search;
use pearl_solvers::cover::sparse::{sparse, sparse_keeping};
use pearl_solvers::cover::table::{Bounds, Entry, Table};
use pearl_solvers::cover::{Part, Problem, dense, naive};
use pearl_solvers::solve::Solver;
use quickcheck::{Arbitrary, Gen};

use super::rules::same_solutions;
use crate::cases::ruled::Ruled;

/// Up to ten options over up to five primary and three secondary items.
#[derive(Clone, Debug)]
struct Instance<const MULTIPLICITIES: bool> {
    bounds: Vec<Bounds>,
    options: Vec<Vec<Entry>>,
}

const SECONDARIES: usize = 3;

impl<const MULTIPLICITIES: bool> Instance<MULTIPLICITIES> {
    fn table(&self) -> Arc<Table> {
        let (bounds, options) = (self.bounds.clone(), self.options.iter().cloned().collect());
        Arc::new(Table { items: bounds.len() + SECONDARIES, bounds, options })
    }

    fn problem(&self) -> Problem<usize> {
        Problem::new(Arc::unwrap_or_clone(self.table()), (0..self.options.len()).collect())
    }
}

impl<const MULTIPLICITIES: bool> Arbitrary for Instance<MULTIPLICITIES> {
    fn arbitrary(g: &mut Gen) -> Self {
        let primaries = below(g, 6);
        let bounds = |g: &mut Gen| match below(g, 3) as u32 {
            least if MULTIPLICITIES && one_in(g, 2) => {
                Bounds { least, most: least + below(g, 3) as u32 }
            }
            _ => Bounds::ONCE,
        };
        let option = |g: &mut Gen| {
            let held = shuffled(g, 0..primaries)
                .into_iter()
                .take(below(g, 7).div_ceil(3))
                .map(Entry::plain)
                .collect_vec();
            let shared = |item| {
                one_in(g, 4).then(|| Entry { colour: below(g, 3) as u32, ..Entry::plain(item) })
            };
            held.into_iter()
                .chain((primaries..primaries + SECONDARIES).filter_map(shared))
                .collect()
        };
        Instance {
            bounds: (0..primaries).map(|_| bounds(g)).collect(),
            options: (0..5 + below(g, 6)).map(|_| option(g)).collect(),
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let without = |skip: usize| {
            let options = [&self.options[..skip], &self.options[skip + 1..]].concat();
            Instance { options, bounds: self.bounds.clone() }
        };
        Box::new((0..self.options.len()).map(without).collect_vec().into_iter())
    }
}

/// In Knuth's format, with numbers for names.
impl<const MULTIPLICITIES: bool> Show for Instance<MULTIPLICITIES> {
    fn show(&self) -> String {
        let primaries = self
            .bounds
            .iter()
            .zip(0..)
            .map(|(it, item)| format!("{}:{}|{item}", it.least, it.most));
        let secondaries = (self.bounds.len()..).take(SECONDARIES).join(" ");
        let entry = |it: &Entry| {
            if it.colour == 0 { it.item.to_string() } else { format!("{}:{}", it.item, it.colour) }
        };
        let options =
            self.options.iter().map(|option| option.iter().map(entry).join(" ")).join("\n");
        format!("{} | {secondaries}\n{options}", primaries.format(" "))
    }
}

impl<const MULTIPLICITIES: bool> Input for Instance<MULTIPLICITIES> {
    fn solutions(&self) -> Option<usize> {
        Some(self.problem().solutions().take(2).count())
    }
}

/// Up to 700 options, each of a few items that lie near one another.
#[derive(Clone, Debug)]
struct Broad(Instance<false>);

impl Arbitrary for Broad {
    fn arbitrary(g: &mut Gen) -> Broad {
        let (primaries, width) = (20 + below(g, 100), 1 + below(g, 6));
        let option = |g: &mut Gen| {
            let start = below(g, primaries);
            let near = (start..start + 2 * width).filter(|&item| item == start || one_in(g, 3));
            let mut entries = near.map(|item| Entry::plain(item % primaries)).collect_vec();
            let shared = Entry { colour: below(g, 3) as u32, ..Entry::plain(primaries) };
            entries.extend(one_in(g, 20).then_some(shared));
            entries
        };
        let options = (0..primaries * (3 + below(g, 4))).map(|_| option(g)).collect();
        Broad(Instance { bounds: vec![Bounds::ONCE; primaries], options })
    }
}

impl Show for Broad {
    fn show(&self) -> String {
        self.0.show()
    }
}

impl Input for Broad {}

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new(
            "cover-naive",
            "algorithmX ~ filter exact . subsets, with colours",
            is_specified::<false>,
        ),
        Law::new(
            "cover-multiplicities",
            "algorithmX ~ filter exact . subsets, with multiplicities too",
            is_specified::<true>,
        ),
        Law::new(
            "cover-representations",
            "the dense and the sparse search visit the same tree",
            |case: &Instance<false>| {
                let dense = dense::dense(&case.table()).map(|dense| tree(dense));
                let sparse = tree(sparse(&case.table()));
                let told = sparse.0.len() > 1;
                equal(("dense", dense), ("sparse", Some(sparse)))?;
                told_if(told)
            },
        ),
        Law::new(
            "cover-words",
            "the dense and the sparse search also agree where a problem takes many words",
            |case: &Broad| {
                let dense = dense::dense(&case.0.table()).map(|dense| tree(dense));
                let sparse = tree(sparse(&case.0.table()));
                let told = sparse.0.iter().any(|&(depth, _)| depth > 2);
                equal(("dense", dense), ("sparse", Some(sparse)))?;
                told_if(told)
            },
        ),
        Law::new(
            "cover-sharing",
            "a branch that shares an earlier state has the same tree as one that keeps its own",
            |case: &Instance<true>| {
                let [shared, own] = [0, 1 << 20].map(|it| tree(sparse_keeping(it, &case.table())));
                let told = own.0.iter().filter(|(_, solution)| solution.is_some()).count() > 2;
                equal(("shared", shared), ("copied", own))?;
                told_if(told)
            },
        ),
        Law::new(
            "cover-compacting",
            "options that the first, forced, step removes change nothing",
            |case: &Instance<true>| {
                let (plain, padded) = (case.problem(), padded(case));
                let without_first =
                    |solution: Vec<&usize>| solution[1..].iter().map(|&&it| it).collect_vec();
                let found = (padded.count(), padded.solutions().map(without_first).collect_vec());
                let expected = (
                    plain.count(),
                    plain.solutions().map(|it| it.into_iter().copied().collect()).collect(),
                );
                equal(("padded", Plain(found)), ("plain", Plain(expected)))?;
                told_if(plain.count() > 0)
            },
        ),
        Law::new(
            "cover-parts",
            "sum [countPart k n | k <- [1..n]] = count = length solutions",
            |case: &Instance<true>| {
                let problem = case.problem();
                let in_parts = |n| {
                    (1..=n)
                        .filter_map(|k| Part::new(k, n))
                        .map(|part| problem.count_part(part))
                        .sum()
                };
                let all = problem.solutions().count() as u64;
                equal(
                    ("counted", Plain([problem.count(), in_parts(1), in_parts(2), in_parts(5)])),
                    ("listed", Plain([all; 4])),
                )?;
                told_if(all > 1)
            },
        ),
        Law::new(
            "cover-sudoku",
            "Sudoku as exact cover ~ filter (satisfies rules) . expand",
            |case: &Ruled| match Solver::Cover.solutions(
                case.rules(),
                &case.marks,
                Budget::UNLIMITED,
            ) {
                Err(_) if case.rules().unlisted().is_some() => told_if(false),
                Err(error) => Err(error.to_string()),
                Ok(found) => same_solutions(
                    ("cover", found.flatten().collect()),
                    ("the specification", case.specified()),
                ),
            },
        ),
    ]
}

fn is_specified<const MULTIPLICITIES: bool>(case: &Instance<MULTIPLICITIES>) -> Verdict {
    let as_set =
        |solution: Vec<&usize>| Plain(solution.into_iter().copied().sorted().collect_vec());
    let specified = naive::solve(&case.table()).map(Plain).collect_vec();
    let told = specified.iter().any(|solution| !solution.0.is_empty());
    same_items(
        ("algorithmX", case.problem().solutions().map(as_set).collect()),
        ("the specification", specified),
    )?;
    told_if(told)
}

/// Its first 500 nodes.
fn tree(search: Arc<dyn Search>) -> Plain<Vec<(usize, Option<Vec<usize>>)>> {
    let node = |visit: Visit<Vec<usize>>| (visit.depth, visit.answer());
    Plain(search.visits(Box::new(|_| true)).take(500).map(node).collect())
}

/// The same problem under a new first item, whose one option kills thousands of others. That is
/// enough to make the search go sparse, compact its table, and count with a dense one.
fn padded(case: &Instance<true>) -> Problem<usize> {
    let items = 1 + case.bounds.len() + SECONDARIES + 1;
    let moved = |option: &Vec<Entry>| {
        option.iter().map(|it| Entry { item: it.item + 1, ..*it }).collect_vec()
    };
    let last = Entry::plain(items - 1);
    let roomy = case.bounds.iter().position(|bounds| bounds.least > 0);
    let doomed =
        roomy.map(|item| vec![vec![Entry::plain(item + 1), last]; 4100]).unwrap_or_default();
    let options: Vec<_> =
        case.options.iter().map(moved).chain([vec![Entry::plain(0), last]]).chain(doomed).collect();
    let (numbers, bounds) =
        ((0..options.len()).collect(), [&[Bounds::ONCE], &case.bounds[..]].concat());
    Problem::new(Table { bounds, items, options: options.into_iter().collect() }, numbers)
}
