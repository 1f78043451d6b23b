//! Assuming a value, and following the basic techniques from it.
//!
//! A branch that happens to fill the grid proves nothing, since the other may do so too. Only a
//! contradiction, or the agreement of both branches, is a reason.

use itertools::Itertools;

use super::deduction::Finding;
use super::{Deduction, Position, Rating, Technique};
use crate::engine::{self, Board, Candidate, Need};
use crate::grid::{Cell, Digit};

const BASIC: &[Technique] =
    &[Technique::HiddenSingle, Technique::NakedSingle, Technique::Pointing, Technique::Claiming];

/// The more candidates fall before a conclusion is reached, the harder it is to follow.
const LONGER: &[usize] = &[20, 30, 40, 50, 60, 75, 90, 110];

/// The rating of the longest contradiction.
pub(super) fn top_rating() -> Rating {
    Technique::Contradiction.rating().raised(usize::MAX, LONGER)
}

/// Where an assumption leads, with the position that it leads to.
#[derive(Clone, Debug)]
pub enum WhatIf {
    /// The grid is full. There may be other solutions.
    Solved(Position),
    /// A cell has no candidate or a digit no place, so the assumption is false.
    Contradicted(Position),
    /// Neither, and the basic techniques find nothing more.
    Stuck(Position),
}

impl Position {
    /// Fills `cell` with `digit`, and follows singles and locked candidates as far as they go.
    pub fn what_if(&self, cell: Cell, digit: Digit) -> WhatIf {
        let Some(candidate) = self.candidate(cell, digit) else {
            return WhatIf::Contradicted(self.clone());
        };
        let start = self.changed(&[candidate], &[]);
        match start.path(BASIC).last().map_or(start, |(_, end)| end) {
            end if end.is_contradictory() => WhatIf::Contradicted(end),
            end if end.is_solved() => WhatIf::Solved(end),
            end => WhatIf::Stuck(end),
        }
    }

    /// What follows from `candidate`, step by step, until `targets` are all gone or nothing can be.
    fn story(&self, candidate: Candidate, targets: Option<&[Candidate]>) -> String {
        let start = self.changed(&[candidate], &[]);
        let is_there =
            |at: &Position| targets.is_some_and(|all| all.iter().all(|&it| !at.board.holds(it)));
        let path = start.path(BASIC).take(if is_there(&start) { 0 } else { usize::MAX });
        let steps = path.take_while_inclusive(|(_, at)| !is_there(at)).collect_vec();
        let end = steps.last().map_or(&start, |(_, end)| end);
        let ending = end.unmet().filter(|_| targets.is_none()).map(|need| match need {
            Need::Cell(_) => format!("{} has no candidate", self.owner(need)),
            Need::Place(_, digit) => {
                format!("{} has no place in {}", self.label(digit), self.owner(need))
            }
        });
        let direct = targets.filter(|_| steps.is_empty()).map(|targets| self.are_not(targets));
        let told = steps.iter().map(|(step, _)| step.effect.clone()).chain(ending).chain(direct);
        format!("if {} then {}", self.is(candidate), told.format(", "))
    }
}

/// The fast prune of `groups` reaches the same conclusions as the basic techniques, without the
/// sentences. So it does the searching, and only a step that is asked for has its story told.
struct Trials<'a> {
    position: &'a Position,
    settled: Board,
}

impl<'a> Trials<'a> {
    fn new(position: &'a Position) -> Option<Trials<'a>> {
        let settled =
            engine::settled(&position.rules, position.marks().cells().copied().collect())?;
        Some(Trials { position, settled })
    }

    fn suppose(&self, candidate: Candidate) -> Result<Board, Board> {
        engine::supposing(&self.position.rules, &self.settled, candidate)
    }

    fn fallen(&self, board: &Board) -> Vec<Candidate> {
        self.position.unplaced().filter(|&it| !board.holds(it)).collect()
    }
}

/// What the two options of a need come to.
enum Verdict {
    /// The first is contradicted, so the second is true.
    Dropped([Candidate; 2]),
    /// Both remove this.
    Agreed([Candidate; 2], Vec<Candidate>),
}

/// Shortest first.
pub(super) fn forcing(
    position: &Position,
    technique: Technique,
) -> impl Iterator<Item = Deduction> {
    let own = |&(_, need): &(usize, Need)| {
        matches!(need, Need::Cell(_)) == (technique == Technique::ForcingCell)
    };
    let verdicts = Trials::new(position).map(|trials| {
        let judge = |(number, need)| {
            Some((need, judged(&trials, position.options(number).collect_array()?)?))
        };
        position.needs_with(|options| options == 2).filter(own).filter_map(judge).collect_vec()
    });
    verdicts.into_iter().flatten().sorted_by_key(|(_, (length, _))| *length).map(
        move |(need, (length, verdict))| {
            let (Verdict::Dropped(both) | Verdict::Agreed(both, _)) = verdict;
            let mut either = format!("{} or {}", position.is(both[0]), position.is(both[1]));
            if matches!(need, Need::Place(..)) {
                either = format!("in {}, {either}", position.owner(need));
            }
            let finding = match verdict {
                Verdict::Dropped([wrong, right]) => Finding::placing(
                    right,
                    format!("{either}; but {}", position.story(wrong, None)),
                ),
                Verdict::Agreed(_, removed) => {
                    let [one, other] = both.map(|it| position.story(it, Some(&removed)));
                    Finding::removing(
                        removed,
                        vec![],
                        format!("{either}, and each rules this out: {one}; {other}"),
                    )
                }
            };
            let finding = Finding { pattern: both.into(), ..finding }.at(position.owner(need));
            position.deduction(technique, finding).rated(technique.rating().raised(length, LONGER))
        },
    )
}

fn judged(trials: &Trials, [a, b]: [Candidate; 2]) -> Option<(usize, Verdict)> {
    match (trials.suppose(a), trials.suppose(b)) {
        (Err(end), _) => Some((trials.fallen(&end).len(), Verdict::Dropped([a, b]))),
        (_, Err(end)) => Some((trials.fallen(&end).len(), Verdict::Dropped([b, a]))),
        (Ok(one), Ok(other)) => {
            let fallen = trials.fallen(&one);
            let agreed = fallen.iter().copied().filter(|&it| !other.holds(it)).collect_vec();
            (!agreed.is_empty()).then(|| {
                (fallen.len() + trials.fallen(&other).len(), Verdict::Agreed([a, b], agreed))
            })
        }
    }
}

/// Shortest first.
pub(super) fn contradictions(position: &Position) -> impl Iterator<Item = Deduction> {
    let refuted = Trials::new(position).map(|trials| {
        let length =
            |candidate| Some((trials.fallen(&trials.suppose(candidate).err()?).len(), candidate));
        position.unplaced().filter_map(length).sorted().collect_vec()
    });
    refuted.into_iter().flatten().map(|(length, candidate)| {
        let reason = format!("by trial and error, {}", position.story(candidate, None));
        let step = position.deduction(
            Technique::Contradiction,
            Finding::removing(vec![candidate], vec![candidate], reason),
        );
        step.rated(Technique::Contradiction.rating().raised(length, LONGER))
    })
}
