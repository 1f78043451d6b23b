//! Joining two lines, by rewriting from both until they meet.

use std::collections::HashMap;

use pearl_haskell::types::Type;

use super::Prover;
use super::places::places;
use super::rewriting::Move;
use super::simplifying::Simplifier;
use super::tools::{Kit, Tool, assumption, reversed};
use crate::kernel::{Goal, Reason, Refusal, Sign, Step, Term};

/// The laws of one hint may be used so often. Unfolding is not counted.
pub(super) const MOST_USES: usize = 4;

/// How deep the condition of a law may need a law with a condition.
const MOST_NESTING: usize = 3;

/// A line that has been reached from one of the two ends.
struct Reached {
    line: Term,
    end: usize,
    uses: usize,
    /// The line before it, and the steps from there.
    way: Option<(usize, Vec<Step>)>,
}

pub(super) struct Search<'p, 'a> {
    pub prover: &'p Prover<'a>,
    pub goal: &'p Goal,
    kit: &'p Kit,
    pub sign: Sign,
    pub result: &'p Type,
    /// Whether only simplified lines are rewritten, as when no proof is written.
    pub is_automatic: bool,
    /// Whether a side that is a bare variable may be replaced, which it can be anywhere.
    pub may_expand: bool,
    pub most_uses: usize,
    pub most_lines: usize,
    nesting: usize,
    /// Why a law that fitted could not be used.
    pub refusal: Option<Refusal>,
    pub unmet: Option<[Term; 2]>,
    reached: Vec<Reached>,
    /// For each end, its lines by their canonical forms.
    seen: [HashMap<Term, usize>; 2],
    end: usize,
}

impl<'p, 'a> Search<'p, 'a> {
    pub fn new(
        prover: &'p Prover<'a>,
        goal: &'p Goal,
        kit: &'p Kit,
        (sign, result): (Sign, &'p Type),
    ) -> Search<'p, 'a> {
        Search {
            prover,
            goal,
            kit,
            sign,
            result,
            is_automatic: false,
            may_expand: false,
            most_uses: MOST_USES,
            most_lines: 4000,
            nesting: 0,
            refusal: None,
            unmet: None,
            reached: vec![],
            seen: Default::default(),
            end: 0,
        }
    }

    /// Whether it stopped for lack of room or time.
    pub fn gave_up(&self) -> bool {
        self.reached.len() > self.most_lines || self.prover.kernel.is_spent()
    }

    pub fn has_seen(&self, line: &Term) -> bool {
        self.seen[self.end].contains_key(&self.prover.kernel.canonical(line))
    }

    /// The steps from the first line to the second.
    pub fn meet(&mut self, lines: &[Term; 2]) -> Option<Vec<Step>> {
        (self.reached, self.seen) = Default::default();
        let mut simplifier = Simplifier::new(self.prover, self.kit);
        for (end, line) in lines.iter().enumerate() {
            if let Some(steps) =
                self.reach(Reached { line: line.clone(), end, uses: 0, way: None }, &mut simplifier)
            {
                return Some(steps);
            }
        }
        let laws = self.laws(&mut simplifier);
        for at in 0.. {
            let Reached { line, end, uses, .. } =
                self.reached.get(at).filter(|_| !self.gave_up())?;
            let (line, end, uses) = (line.clone(), *end, *uses + 1);
            if uses > self.most_uses {
                continue;
            }
            self.end = end;
            for (steps, line) in self.moves(&line, &laws, &simplifier, &lines[1 - end]) {
                if let Some(steps) =
                    self.reach(Reached { line, end, uses, way: Some((at, steps)) }, &mut simplifier)
                {
                    return Some(steps);
                }
            }
        }
        None
    }

    /// The kit's laws, and each again with its sides simplified, since the lines may be.
    fn laws(&self, simplifier: &mut Simplifier) -> Vec<Tool> {
        let mut laws = self.kit.laws.clone();
        for law in self
            .kit
            .laws
            .iter()
            .filter(|it| !matches!(it.reason, Reason::Definition(_) | Reason::Assumption(_)))
        {
            let [(left, first), (right, second)] =
                law.sides.each_ref().map(|it| simplifier.simplified(it));
            if !first.is_empty() || !second.is_empty() {
                laws.push(Tool { sides: [left, right], bridges: [first, second], ..law.clone() });
            }
        }
        laws
    }

    fn moves(
        &mut self,
        line: &Term,
        laws: &[Tool],
        simplifier: &Simplifier,
        target: &Term,
    ) -> Vec<Move> {
        let mut moves = Vec::new();
        for law in laws {
            for is_reversed in [false, true] {
                moves.extend(self.rewrites(line, law, is_reversed, target));
            }
        }
        if !self.is_automatic {
            moves.extend(
                places(line, 0)
                    .filter_map(|it| simplifier.forced(&it))
                    .map(|(step, after)| (vec![step], after)),
            );
        }
        moves
    }

    /// Records a line and what it simplifies to. If the other end has reached either, that is the way.
    fn reach(&mut self, mut new: Reached, simplifier: &mut Simplifier) -> Option<Vec<Step>> {
        let (end, uses) = (new.end, new.uses);
        if !self.is_automatic || new.way.is_none() {
            let line = new.line.clone();
            let at = self.record(new)?;
            if let Some(steps) = self.joined(at) {
                return Some(steps);
            }
            new = Reached { line, end, uses, way: Some((at, vec![])) };
        }
        let (line, steps) = simplifier.simplified(&new.line);
        let way = new.way.map(|(before, earlier)| (before, [earlier, steps].concat()));
        let at = self.record(Reached { line, end, uses, way })?;
        self.joined(at)
    }

    /// Its number, if it is new.
    fn record(&mut self, new: Reached) -> Option<usize> {
        let key = self.prover.kernel.canonical(&new.line);
        if self.seen[new.end].contains_key(&key) {
            return None;
        }
        self.seen[new.end].insert(key, self.reached.len());
        self.reached.push(new);
        Some(self.reached.len() - 1)
    }

    fn joined(&self, at: usize) -> Option<Vec<Step>> {
        let Reached { line, end, .. } = &self.reached[at];
        let other = *self.seen[1 - end].get(&self.prover.kernel.canonical(line))?;
        let (first, second) = if *end == 0 { (at, other) } else { (other, at) };
        let steps = [self.way_to(first), reversed(&self.way_to(second))].concat();
        let is_a_law = |step: &&Step| {
            matches!(step.reason, Reason::Rule(_) | Reason::Stable(..) | Reason::Hypothesis(_))
        };
        (steps.iter().filter(is_a_law).count() <= MOST_USES).then_some(steps)
    }

    fn way_to(&self, at: usize) -> Vec<Step> {
        self.reached[at]
            .way
            .as_ref()
            .map_or(vec![], |(before, steps)| [self.way_to(*before), steps.clone()].concat())
    }

    /// The steps that show a law's condition. They may use all that is assumed, any definition, and
    /// the hint's laws. That a matrix is tidy is shown by the laws whose names end in `-tidy`.
    pub fn for_condition(&self, sides: &[Term; 2]) -> Option<Vec<Step>> {
        let (prover, goal) = (self.prover, self.goal);
        if let Some(at) = goal.assumptions.iter().position(|it| it.sides == *sides) {
            return Some(vec![assumption(at)]);
        }
        let result = prover
            .kernel
            .type_of(goal, &[&sides[0], &sides[1]])
            .ok()
            .filter(|_| self.nesting < MOST_NESTING)?;
        let mut kit = prover.assumed(goal, &|_| true);
        kit.laws.extend(self.kit.laws.iter().filter(|it| it.conditions.is_empty()).cloned());
        if prover.kernel.built_in(&sides[0]) == "tidy" {
            let facts =
                (0..prover.visible).filter(|&at| prover.theory.facts[at].name.ends_with("-tidy"));
            kit.laws.extend(facts.flat_map(|fact| prover.tools_of(goal, fact)));
            kit.definitions = Some(Default::default());
        }
        let search = Search::new(prover, goal, &kit, (Sign::Equal, &result));
        Search {
            nesting: self.nesting + 1,
            is_automatic: true,
            most_uses: 2,
            most_lines: 30,
            ..search
        }
        .meet(sides)
    }
}
