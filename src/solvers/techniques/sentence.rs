//! A reason in words, and the notation that it is written in.

use std::fmt;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit};

use super::cited::Citation;
use super::{Branch, Candidate, Inference, Link, Need, Owner, Reason, Technique};
use crate::rules::GroupName;

/// How each digit is written.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(pub &'a [String]);

impl Words<'_> {
    pub fn effect(self, step: &Inference) -> String {
        step.placed.map_or_else(|| self.are_not(&step.removed), |it| self.is(&[it]))
    }

    pub fn why(self, step: &Inference, technique: Technique) -> String {
        match &step.reason {
            Reason::Needs(needs) => match &needs[..] {
                [need] if step.placed.is_some() => self.single(need, technique),
                [need] => self.locked(need),
                _ => self.wing(needs),
            },
            Reason::Subset { needs, slots, fins } => self.subset(needs, slots, fins),
            Reason::Chain { links, closed } => self.chain(links, *closed, step.placed.is_some()),
            Reason::Clue { name, cells } => self.clue(name, cells),
            Reason::Cases { need, branches } => self.cases(need, branches, step),
            Reason::Refutation(it) => format!("by trial and error, {}", self.story(it, step)),
            Reason::Uniqueness { pattern, extras, needs } => self.twin(pattern, extras, needs),
        }
    }

    pub fn cited(self, cited: &[Citation]) -> String {
        let (used, rubbing): (Vec<_>, Vec<_>) =
            cited.iter().partition(|it| it.rubbed_out.is_empty());
        let used = (!used.is_empty()).then(|| listed(used.iter().map(|it| &it.name)));
        let rubbed =
            |it: &&Citation| format!("; so {}, by {}", self.are_not(&it.rubbed_out), it.name);
        used.iter().map(|names| format!(", by {names}")).chain(rubbing.iter().map(rubbed)).collect()
    }

    /// Where to look.
    pub fn place(self, step: &Inference) -> String {
        match &step.reason {
            Reason::Needs(needs) if needs.len() == 1 => name(&needs[0].owner),
            Reason::Cases { need, .. } => name(&need.owner),
            Reason::Clue { name, .. } => name.to_string(),
            Reason::Subset { needs, slots, .. } => match needs[0].owner {
                Owner::Cell(_) => name(&slots[0]),
                Owner::Group(..) => lines(needs.iter().map(|need| &need.owner)),
            },
            other => self.cells(other.cells()),
        }
    }

    fn single(self, need: &Need, technique: Technique) -> String {
        match (&need.owner, name(&need.owner)) {
            (Owner::Cell(_), _) => "it is the cell's only candidate".into(),
            (_, group) if technique == Technique::FullHouse => {
                format!("it is the last empty cell of {group}")
            }
            (_, group) => {
                format!("it is the only place for {} in {group}", self.digits(&need.options))
            }
        }
    }

    fn locked(self, need: &Need) -> String {
        let each = if matches!(need.owner, Owner::Cell(_)) { "each" } else { "each of those" };
        format!("{}, and {each} rules this out", self.keeps_to(need))
    }

    fn keeps_to(self, Need { owner, options }: &Need) -> String {
        let (digits, cells) = (self.digits(options), self.cells_of(options));
        match owner {
            Owner::Cell(cell) if options.len() == self.0.len() => {
                format!("{cell} holds some digit")
            }
            Owner::Cell(cell) => format!("{cell} holds one of {digits}"),
            Owner::Group(..) => format!("in {}, {digits} can only be at {cells}", name(owner)),
        }
    }

    /// Each option of the first need is the end itself, or leaves a wing with only its end.
    fn wing(self, needs: &[Need]) -> String {
        let case = |&option: &Candidate| {
            let has_it = |wing: &&Need| wing.options.iter().any(|it| it.1 == option.1);
            let end = |wing: &Need| wing.options.iter().copied().find(|it| it.1 != option.1);
            match needs[1..].iter().filter(has_it).exactly_one().ok().and_then(end) {
                Some(end) => format!("{} and so {}", self.is(&[option]), self.is(&[end])),
                None => self.is(&[option]),
            }
        };
        let cases = needs[0].options.iter().map(case).sorted_by_key(String::len);
        format!("{}; each rules this out", cases.format(", or "))
    }

    fn subset(self, needs: &[Need], slots: &[Owner], fins: &[Candidate]) -> String {
        let all = options(needs);
        let (cells, digits) = (self.cells_of(&all), self.digits(&all));
        match (&needs[0].owner, &slots[0]) {
            (Owner::Cell(_), slot) => {
                format!("{cells} hold only {digits}, so no other cell of {} can", name(slot))
            }
            (owner, Owner::Cell(_)) => format!(
                "in {}, {digits} can only be at {cells}, which leaves no room for others",
                name(owner)
            ),
            _ => {
                let (base, cover) = (lines(needs.iter().map(|it| &it.owner)), lines(slots.iter()));
                let ending = match fins {
                    [] => ", so it is nowhere else in those".into(),
                    _ => {
                        format!(" or at the fin {}, and either rules this out", self.cells_of(fins))
                    }
                };
                format!("in {base}, {digits} can only be in {cover}{ending}")
            }
        }
    }

    fn chain(self, links: &[Link], closed: bool, placing: bool) -> String {
        let follows = |Link { to, needs, .. }: &Link| match &needs[..] {
            [Need { owner: Owner::Cell(_), .. }] => self.is(to),
            [need] => format!("{} ({})", self.is(to), name(&need.owner)),
            _ => {
                let all = options(needs);
                format!("{} ({} hold {})", self.is(to), self.cells_of(&all), self.digits(&all))
            }
        };
        let (first, last) = (&links[0], &links[links.len() - 1]);
        let rest =
            links[1..].iter().map(|it| format!(", {}, {}", self.are_not(&it.from), follows(it)));
        let story =
            format!("if {} then {}{}", self.are_not(&first.from), follows(first), rest.format(""));
        let [first, last] = [&first.from, &last.to].map(|it| self.is(it));
        match () {
            () if placing => format!("{story}, which contradicts itself"),
            () if closed => format!(
                "{story}, which closes a loop; it runs one way round or the other, and either rules this out"
            ),
            () if first == last => format!("{story}; so {first}, which rules this out"),
            () => format!("{story}; so {first} or {last}, and either rules this out"),
        }
    }

    fn clue(self, name: &str, cells: &[(Cell, Choices)]) -> String {
        let side = self.0.len();
        let held = |&(cell, digits): &(Cell, Choices)| {
            format!("{cell}={}", digits.into_iter().map(|it| self.label(it)).format("/"))
        };
        let known = cells.iter().filter(|(_, digits)| digits.len() < side).unique().map(held);
        match known.collect_vec() {
            known if known.is_empty() || known.len() > side => format!("{name} does not allow it"),
            known => format!("{name} does not allow it, with {}", known.join(", ")),
        }
    }

    fn cases(self, need: &Need, branches: &[Branch], whole: &Inference) -> String {
        let either = need.options.iter().map(|&it| self.is(&[it])).join(" or ");
        let stories = branches.iter().map(|branch| self.story(branch, whole)).join("; ");
        let within = match &need.owner {
            Owner::Cell(_) => String::new(),
            group => format!("in {}, ", name(group)),
        };
        match whole.placed {
            Some(_) => format!("{within}{either}; but {stories}"),
            None => format!("{within}{either}, and each rules this out: {stories}"),
        }
    }

    /// An assumption inside it stands in square brackets, after what it proves.
    fn story(self, branch: &Branch, whole: &Inference) -> String {
        let step = |step: &Inference| match (&step.reason, self.effect(step)) {
            (Reason::Refutation(inner), effect) => {
                format!("{effect} [{}]", self.story(inner, step))
            }
            (Reason::Clue { name, .. }, effect) => format!("{effect} ({name})"),
            (reason, effect) => match reason.needs()[..] {
                [Need { owner: Owner::Cell(_), .. }] if step.placed.is_some() => effect,
                [need] => format!("{effect} ({})", name(&need.owner)),
                _ => effect,
            },
        };
        let ending = match &branch.unmet {
            Some(Owner::Cell(cell)) => Some(format!("{cell} has no candidate")),
            Some(owner @ Owner::Group(_, digit)) => {
                Some(format!("{} has no place in {}", self.label(*digit), name(owner)))
            }
            None if branch.steps.last().is_some_and(|it| it.removed == whole.removed) => None,
            None => Some(self.effect(whole)),
        };
        let told = branch.steps.iter().map(step).chain(ending);
        format!("if {} then {}", self.is(&[branch.assumed]), told.format(", "))
    }

    fn twin(self, pattern: &[Candidate], extras: &[Candidate], needs: &[Need]) -> String {
        let swap = match pattern.iter().map(|it| it.1).unique().count() {
            2 => format!("{} could swap {}", self.cells_of(pattern), self.digits(pattern)),
            _ => "each open cell could swap its two digits".into(),
        };
        let either = extras.iter().map(|&it| self.is(&[it])).join(" or ");
        let all = options(needs);
        let ending = match needs {
            [] if extras.len() == 1 => ", which rules this out".into(),
            [] => ", and each rules this out".into(),
            [need @ Need { owner: Owner::Group(..), .. }] => {
                format!("; {}, which leaves no room for this", self.keeps_to(need))
            }
            _ => format!(
                "; with {}, that uses up {}",
                self.cells_of(&all),
                self.digits(&[&all[..], extras].concat())
            ),
        };
        format!("{swap} for a second solution, unless {either}{ending}")
    }

    fn label(&self, digit: Digit) -> &str {
        &self.0[digit.index()]
    }

    /// `r2c4=5`, or `r2c46=5` if one of those cells holds it.
    fn is(self, node: &[Candidate]) -> String {
        format!("{}={}", self.cells_of(node), self.label(node[0].1))
    }

    /// `r2c467<>5, r3c1<>8`, and `r1c2<>3/4/5` where the same cells lose three digits or more.
    fn are_not(self, candidates: &[Candidate]) -> String {
        let by_digit = candidates.iter().copied().sorted_by_key(|it| it.1).collect_vec();
        let runs = by_digit.chunk_by(|a, b| a.1 == b.1);
        let runs = runs.map(|run| (self.cells_of(run), self.label(run[0].1))).collect_vec();
        let written = |(cells, digit): &(String, &str)| {
            let all = runs.iter().filter(|it| it.0 == *cells).map(|it| it.1).collect_vec();
            format!("{cells}<>{}", if all.len() > 2 { all.join("/") } else { digit.to_string() })
        };
        runs.iter().map(written).unique().join(", ")
    }

    fn cells_of(self, candidates: &[Candidate]) -> String {
        self.cells(candidates.iter().map(|it| it.0).collect())
    }

    /// `r2c467,r3c1` or `r139c4`. Above 9x9 the numbers would run together, so each cell stands alone.
    fn cells(self, cells: Vec<Cell>) -> String {
        let cells = cells.into_iter().sorted().dedup().collect_vec();
        let numbers = |run: &[Cell], of: fn(&Cell) -> usize| {
            run.iter().map(|cell| of(cell) + 1).dedup().join("")
        };
        let run = |run: &[Cell]| {
            format!("r{}c{}", numbers(run, |cell| cell.row), numbers(run, |cell| cell.col))
        };
        match cells.iter().map(|cell| cell.col).all_equal() {
            _ if self.0.len() > 9 => cells.iter().join(","),
            true => run(&cells),
            false => cells.chunk_by(|a, b| a.row == b.row).map(run).join(","),
        }
    }

    /// `3, 5 and 8`
    fn digits(self, candidates: &[Candidate]) -> String {
        listed(candidates.iter().map(|it| it.1).sorted().dedup().map(|digit| self.label(digit)))
    }
}

fn options(needs: &[Need]) -> Vec<Candidate> {
    needs.iter().flat_map(|need| need.options.iter().copied()).collect()
}

fn name(owner: &Owner) -> String {
    match owner {
        Owner::Cell(cell) => cell.to_string(),
        Owner::Group(group, _) => group.name().to_string(),
    }
}

/// `rows 3 and 8`, or else each by its name.
fn lines<'a>(owners: impl Iterator<Item = &'a Owner> + Clone) -> String {
    let numbered = |owner: &Owner| match owner {
        Owner::Group(group, _) => match group.name() {
            GroupName::Row(index) => Some(("rows", index + 1)),
            GroupName::Column(index) => Some(("columns", index + 1)),
            _ => None,
        },
        Owner::Cell(_) => None,
    };
    match owners.clone().map(numbered).dedup().collect::<Option<Vec<_>>>().as_deref() {
        Some(all @ [(kind, _), _, ..]) => format!("{kind} {}", listed(all.iter().map(|it| it.1))),
        _ => listed(owners.map(name).dedup()),
    }
}

/// `a, b and c`
fn listed(items: impl Iterator<Item = impl fmt::Display>) -> String {
    match items.map(|item| item.to_string()).collect_vec().split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        only => only.map(|(last, _)| last.clone()).unwrap_or_default(),
    }
}
