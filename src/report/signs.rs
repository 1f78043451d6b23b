//! The picture of a deduction: the signs that show its reason on the grid.

use pearl_derivation::grid::Marks;
use pearl_formats::svg::Sign;
use pearl_solvers::techniques::{Branch, Candidate, Deduction, Link, Need, Owner, Reason};

/// The signs of a step that is found in `marks`.
pub(super) fn deduction_signs(step: &Deduction, marks: &Marks) -> Vec<Sign> {
    let mut signs = Signs::default();
    signs.reason(step.reason(), marks);
    signs.each(step.placed(), Sign::Placed);
    signs.0
}

/// The signs of one case of a step that is found in `marks`.
pub(super) fn branch_signs(branch: &Branch, marks: &Marks) -> Vec<Sign> {
    let mut signs = Signs::default();
    signs.branch(branch, marks);
    signs.0
}

#[derive(Default)]
struct Signs(Vec<Sign>);

impl Signs {
    fn each(&mut self, candidates: &[Candidate], sign: fn(Candidate) -> Sign) {
        self.0.extend(candidates.iter().copied().map(sign));
    }

    fn shade(&mut self, owner: &Owner) {
        let sign = if matches!(owner, Owner::Cell(_)) { Sign::Focus } else { Sign::Area };
        self.0.extend(owner.cells().iter().copied().map(sign));
    }

    fn needs(&mut self, needs: &[Need]) {
        for need in needs {
            self.shade(&need.owner);
            self.each(&need.options, Sign::Ground);
        }
    }

    fn reason(&mut self, reason: &Reason, marks: &Marks) {
        match reason {
            Reason::Needs(needs) => self.needs(needs),
            Reason::Cases { need, .. } => self.needs(std::slice::from_ref(need)),
            Reason::Subset { needs, slots, fins } => {
                self.needs(needs);
                self.each(fins, Sign::Extra);
                // A fish has groups on both sides, and shading both would cover the grid.
                let is_a_cell = |owner: &Owner| matches!(owner, Owner::Cell(_));
                for slot in slots {
                    if is_a_cell(&needs[0].owner) || is_a_cell(slot) {
                        self.shade(slot);
                    }
                }
            }
            Reason::Chain { links, closed } => self.chain(links, *closed),
            Reason::Clue { cells, .. } => {
                self.0.extend(cells.iter().map(|&(cell, _)| Sign::Area(cell)))
            }
            Reason::Refutation(branch) => self.branch(branch, marks),
            Reason::Uniqueness { pattern, extras, needs } => {
                self.needs(needs);
                self.each(pattern, |(cell, _)| Sign::Focus(cell));
                self.each(pattern, Sign::Ground);
                self.each(extras, Sign::Extra);
            }
        }
    }

    /// Read from its start: if that is false the next is true, so the next is false, and so on.
    fn chain(&mut self, links: &[Link], closed: bool) {
        for (index, link) in links.iter().enumerate() {
            self.each(&link.from, |candidate| Sign::Supposed(candidate, false));
            self.each(&link.to, |candidate| Sign::Supposed(candidate, true));
            self.arrow(&link.from, &link.to, true, 2 * index + 1);
            if closed || index + 1 < links.len() {
                self.arrow(&link.to, &links[(index + 1) % links.len()].from, false, 2 * index + 2);
            }
            // Only an almost locked set has several needs, which are its cells.
            if link.needs.len() > 1 {
                self.0.extend(link.needs.iter().map(|need| Sign::Area(need.owner.cells()[0])));
            }
        }
    }

    /// An arrow between the nearest candidates of two nodes.
    fn arrow(&mut self, tail: &[Candidate], head: &[Candidate], strong: bool, number: usize) {
        let distance =
            |(a, _): Candidate, (b, _): Candidate| a.row.abs_diff(b.row) + a.col.abs_diff(b.col);
        let (mut from, mut to) = (tail[0], head[0]);
        for &a in tail {
            for &b in head {
                if distance(a, b) < distance(from, to) {
                    (from, to) = (a, b);
                }
            }
        }
        self.0.push(Sign::Link { from, to, strong, number });
    }

    /// What is assumed, what follows in order, and where that fails.
    fn branch(&mut self, Branch { assumed, steps, unmet }: &Branch, marks: &Marks) {
        self.0.push(Sign::Focus(assumed.0));
        self.0.push(Sign::Supposed(*assumed, true));
        for (index, step) in steps.iter().enumerate() {
            self.each(step.placed.as_slice(), |candidate| Sign::Supposed(candidate, true));
            self.each(&step.removed, |candidate| Sign::Supposed(candidate, false));
            if let Some(first) = step.placed.or(step.removed.first().copied()) {
                self.0.push(Sign::Turn(first, index + 1));
            }
        }
        let Some(owner) = unmet else { return };
        if let Owner::Group(..) = owner {
            self.shade(owner);
        }
        for &cell in owner.cells() {
            for digit in marks[cell] {
                if !matches!(owner, Owner::Group(_, needed) if *needed != digit) {
                    self.0.push(Sign::Fault(cell));
                    self.0.push(Sign::Supposed((cell, digit), false));
                }
            }
        }
    }
}
