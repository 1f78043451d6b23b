//! A reason in words.

use pearl_derivation::grid::{Cell, Choices};

use super::citations::Citations;
use super::lists::{push_new, sort_by_key};
use super::notation::{Notation, listed, name, names};
use super::reason::{
    Branch, Candidate, Inference, Link, Need, Owner, Reason, all_options, digit_set,
};
use super::technique::Technique;

impl Notation<'_> {
    pub fn why(self, step: &Inference, technique: Technique) -> String {
        match &step.reason {
            Reason::Needs(needs) => match &needs[..] {
                [need] if step.placed.is_some() => self.single(need, technique),
                [need] => self.locked(need),
                _ => self.xyz_wing(needs),
            },
            Reason::Subset { needs, slots, fins } => self.subset(needs, slots, fins),
            Reason::Chain { links, closed } => self.chain(links, *closed, step.placed.is_some()),
            Reason::Clue { name, cells } => self.clue(name, cells),
            Reason::Cases { need, branches } => self.cases(need, branches, step),
            Reason::Refutation(branch) => {
                format!("by trial and error, {}", self.branch(branch, step))
            }
            Reason::Uniqueness { pattern, extras, needs } => {
                self.uniqueness(pattern, extras, needs)
            }
        }
    }

    /// The end of a sentence, which names the pairs that the step leans on.
    pub(crate) fn citations(self, Citations { used, removing }: &Citations) -> String {
        let mut text =
            if used.is_empty() { String::new() } else { format!(", by {}", listed(used)) };
        for (name, removed) in removing {
            text += &format!("; so {}, by {name}", self.are_false(removed));
        }
        text
    }

    pub(crate) fn where_to_look(self, reason: &Reason) -> String {
        match reason {
            Reason::Needs(needs) if needs.len() == 1 => name(&needs[0].owner),
            Reason::Cases { need, .. } => name(&need.owner),
            Reason::Clue { name, .. } => name.to_string(),
            Reason::Subset { needs, slots, .. } => match needs[0].owner {
                Owner::Cell(_) => name(&slots[0]),
                Owner::Group(..) => names(&owners(needs)),
            },
            _ => self.cells(reason.cells()),
        }
    }

    fn single(self, Need { owner, options }: &Need, technique: Technique) -> String {
        match owner {
            Owner::Cell(_) => "it is the cell's only candidate".into(),
            _ if technique == Technique::FullHouse => {
                format!("it is the last empty cell of {}", name(owner))
            }
            _ => format!("it is the only place for {} in {}", self.digits(options), name(owner)),
        }
    }

    fn locked(self, need: &Need) -> String {
        match need.owner {
            Owner::Cell(cell) if need.options.len() == self.side() => {
                format!("that would leave {cell} with no digit")
            }
            Owner::Cell(_) => format!("{}, and each rules this out", self.need(need)),
            Owner::Group(..) => format!("{}, and each of those rules this out", self.need(need)),
        }
    }

    fn need(self, Need { owner, options }: &Need) -> String {
        let (digits, cells) = (self.digits(options), self.cells_of(options));
        match owner {
            Owner::Cell(cell) => format!("{cell} holds one of {digits}"),
            Owner::Group(..) => format!("in {}, {digits} can only be at {cells}", name(owner)),
        }
    }

    /// The needs are the pivot and its two wings. Each digit of the pivot is z itself, which both
    /// wings have, or leaves the one wing that has it with z.
    fn xyz_wing(self, needs: &[Need]) -> String {
        let mut cases = vec![];
        for &option in &needs[0].options {
            let has_digit = |wing: &Need| digit_set(&wing.options).contains(option.1);
            let mut case = self.is_true(&[option]);
            if has_digit(&needs[1]) != has_digit(&needs[2]) {
                let wing = &needs[if has_digit(&needs[1]) { 1 } else { 2 }].options;
                let forced = if wing[0].1 == option.1 { wing[1] } else { wing[0] };
                case += &format!(" and so {}", self.is_true(&[forced]));
            }
            cases.push(case);
        }
        sort_by_key(&mut cases, &String::len);
        format!("{}; each rules this out", cases.join(", or "))
    }

    fn subset(self, needs: &[Need], slots: &[Owner], fins: &[Candidate]) -> String {
        let options = all_options(needs);
        let (cells, digits) = (self.cells_of(&options), self.digits(&options));
        if let Owner::Cell(_) = needs[0].owner {
            return format!(
                "{cells} hold only {digits}, so no other cell of {} can",
                name(&slots[0])
            );
        }
        let start = format!("in {}, {digits} can only be", names(&owners(needs)));
        if let Owner::Cell(_) = slots[0] {
            return format!("{start} at {cells}, which leaves no room for others");
        }
        let lines = names(slots);
        if fins.is_empty() {
            return format!("{start} in {lines}, so it is nowhere else in those");
        }
        format!(
            "{start} in {lines} or at the fin {}, and either rules this out",
            self.cells_of(fins)
        )
    }

    fn chain(self, links: &[Link], closed: bool, is_placing: bool) -> String {
        let (first, last) = (&links[0], &links[links.len() - 1]);
        let mut text = format!("if {} then {}", self.are_false(&first.from), self.link_end(first));
        for link in &links[1..] {
            text += &format!(", {}, {}", self.are_false(&link.from), self.link_end(link));
        }
        let (start, end) = (self.is_true(&first.from), self.is_true(&last.to));
        if is_placing {
            text + ", which contradicts itself"
        } else if closed {
            text + ", which closes a loop; it runs one way round or the other, and either rules this out"
        } else if start == end {
            format!("{text}; so {start}, which rules this out")
        } else {
            format!("{text}; so {start} or {end}, and either rules this out")
        }
    }

    /// The true end of a strong link, with the group or the almost locked set that makes it so.
    fn link_end(self, Link { to, needs, .. }: &Link) -> String {
        let end = self.is_true(to);
        match &needs[..] {
            [Need { owner: Owner::Cell(_), .. }] => end,
            [need] => format!("{end} ({})", name(&need.owner)),
            _ => {
                let options = all_options(needs);
                format!("{end} ({} hold {})", self.cells_of(&options), self.digits(&options))
            }
        }
    }

    /// With the cells that have lost a digit, unless they are too many to read.
    fn clue(self, name: &str, cells: &[(Cell, Choices)]) -> String {
        let mut known = vec![];
        for &(cell, digits) in cells {
            if digits.len() < self.side() {
                push_new(&mut known, format!("{cell}={}", self.labels(digits).join("/")));
            }
        }
        if known.is_empty() || known.len() > self.side() {
            return format!("{name} does not allow it");
        }
        format!("{name} does not allow it, with {}", known.join(", "))
    }

    fn cases(self, need: &Need, branches: &[Branch], whole: &Inference) -> String {
        let either = match &need.owner {
            Owner::Cell(_) => self.either(&need.options),
            group => format!("in {}, {}", name(group), self.either(&need.options)),
        };
        let branches: Vec<String> =
            branches.iter().map(|branch| self.branch(branch, whole)).collect();
        match whole.placed {
            Some(_) => format!("{either}; but {}", branches.join("; ")),
            None => format!("{either}, and each rules this out: {}", branches.join("; ")),
        }
    }

    fn branch(self, branch: &Branch, whole: &Inference) -> String {
        let mut parts: Vec<String> =
            branch.steps.iter().map(|step| self.branch_step(step)).collect();
        match &branch.unmet {
            Some(Owner::Cell(cell)) => parts.push(format!("{cell} has no candidate")),
            Some(owner @ Owner::Group(_, digit)) => {
                parts.push(format!("{} has no place in {}", self.label(*digit), name(owner)));
            }
            None if branch.steps.last().is_some_and(|last| last.removed == whole.removed) => {}
            None => parts.push(self.effect(whole)),
        }
        format!("if {} then {}", self.is_true(&[branch.assumed]), parts.join(", "))
    }

    /// An assumption inside a branch stands in square brackets, after what it proves.
    fn branch_step(self, step: &Inference) -> String {
        let effect = self.effect(step);
        match (&step.reason, &step.reason.needs()[..]) {
            (Reason::Refutation(inner), _) => format!("{effect} [{}]", self.branch(inner, step)),
            (Reason::Clue { name, .. }, _) => format!("{effect} ({name})"),
            (_, [Need { owner: Owner::Cell(_), .. }]) if step.placed.is_some() => effect,
            (_, [need]) => format!("{effect} ({})", name(&need.owner)),
            _ => effect,
        }
    }

    fn uniqueness(self, pattern: &[Candidate], extras: &[Candidate], needs: &[Need]) -> String {
        let swap = match digit_set(pattern).len() {
            2 => format!("{} could swap {}", self.cells_of(pattern), self.digits(pattern)),
            _ => "each open cell could swap its two digits".into(),
        };
        let ending = match needs {
            [] if extras.len() == 1 => ", which rules this out".into(),
            [] => ", and each rules this out".into(),
            [need @ Need { owner: Owner::Group(..), .. }] => {
                format!("; {}, which leaves no room for this", self.need(need))
            }
            _ => {
                let options = all_options(needs);
                let digits = self.labels(digit_set(&options) | digit_set(extras));
                format!("; with {}, that uses up {}", self.cells_of(&options), listed(&digits))
            }
        };
        format!("{swap} for a second solution, unless {}{ending}", self.either(extras))
    }
}

fn owners(needs: &[Need]) -> Vec<Owner> {
    needs.iter().map(|need| need.owner.clone()).collect()
}
