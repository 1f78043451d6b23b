//! The prune of the `groups` rung: whatever conflicts with every option of a need is false.
//!
//! With one option left, that is a naked or a hidden single. With a few, it is locked candidates.
//! The prune looks only at the needs that have changed, and changes its own board in place.

use super::{Board, Candidate, Plan};
use crate::grid::{Choices, Grid, Matrix, bits};
use crate::rules::Constraint;

/// The need that has no option left.
pub(super) struct Unmet(pub usize);

/// The needs that have changed and are yet to be looked at. Kept between nodes to save allocating.
pub(super) struct Agenda {
    /// A stack of those with at most one option. A need comes at most twice: with one, and with none.
    urgent: Box<[u32]>,
    height: usize,
    /// A bit for each need that has lost an option.
    changed: Box<[u64]>,
    /// A bit for each cell whose digit has been placed at this node.
    placed: [u64; 16],
}

impl Agenda {
    pub fn new(plan: &Plan) -> Agenda {
        let needs = plan.all_open.len();
        Agenda {
            urgent: vec![0; 2 * needs + 1].into(),
            height: 0,
            changed: vec![0; needs.div_ceil(64)].into(),
            placed: [0; 16],
        }
    }
}

/// One board, being pruned.
pub(super) struct Pruning<'a> {
    plan: &'a Plan,
    board: &'a mut Board,
    agenda: &'a mut Agenda,
}

impl<'a> Pruning<'a> {
    pub fn new(plan: &'a Plan, board: &'a mut Board, agenda: &'a mut Agenda) -> Pruning<'a> {
        agenda.height = 0;
        agenda.changed.fill(0);
        agenda.placed.fill(0);
        Pruning { plan, board, agenda }
    }

    /// Takes a board with every option open down to these choices.
    pub fn start(&mut self, cells: &[Choices]) {
        for need in 0..self.board.open.len() {
            self.note(need, self.board.open[need]);
        }
        for (cell, &choices) in cells.iter().enumerate() {
            for digit in self.plan.shape.digits() - choices {
                self.remove(Candidate::new(cell, digit));
            }
        }
    }

    /// Removes a candidate that the board holds from every need that it meets.
    #[inline]
    pub fn remove(&mut self, candidate: Candidate) {
        for home in &self.plan.homes[candidate.index()] {
            let need = home.need as usize;
            let left = self.board.open[need] & !home.bit;
            self.board.open[need] = left;
            self.note(need, left);
        }
    }

    /// Without a branch: whether a need is down to one option is a coin toss to the processor.
    #[inline]
    fn note(&mut self, need: usize, left: u32) {
        let agenda = &mut *self.agenda;
        agenda.urgent[agenda.height] = need as u32;
        agenda.height += usize::from(left & left.wrapping_sub(1) == 0);
        agenda.changed[need / 64] |= 1 << (need % 64);
    }

    #[inline]
    fn remove_all(&mut self, candidates: &[Candidate]) {
        for &candidate in candidates {
            if self.board.holds(candidate) {
                self.remove(candidate);
            }
        }
    }

    /// Removes everything that conflicts with a true candidate.
    pub fn place(&mut self, candidate: Candidate) {
        let (word, bit) = (candidate.cell() / 64, 1 << (candidate.cell() % 64));
        if self.agenda.placed[word] & bit != 0 {
            return;
        }
        self.agenda.placed[word] |= bit;
        let plan = self.plan;
        for home in &plan.homes[candidate.index()] {
            let need = home.need as usize;
            for rival in bits(self.board.open[need] & !home.bit) {
                self.remove(plan.option(need, rival));
            }
        }
        self.remove_all(&plan.enemies[candidate.index()]);
    }

    /// Prunes to a fixed point, cheapest work first.
    pub fn settle(&mut self, unlisted: Option<&dyn Constraint>) -> Result<(), Unmet> {
        loop {
            self.singles()?;
            if !self.locks() && !unlisted.is_some_and(|constraint| self.ask(constraint)) {
                return Ok(());
            }
        }
    }

    fn singles(&mut self) -> Result<(), Unmet> {
        while self.agenda.height > 0 {
            self.agenda.height -= 1;
            let need = self.agenda.urgent[self.agenda.height] as usize;
            let last = bits(self.board.open[need]).next().ok_or(Unmet(need))?;
            self.place(self.plan.option(need, last));
        }
        Ok(())
    }

    /// Applies the locks of the changed needs. True if there is more to do.
    fn locks(&mut self) -> bool {
        let plan = self.plan;
        for word in 0..self.agenda.changed.len() {
            for bit in bits(std::mem::take(&mut self.agenda.changed[word])) {
                let need = word * 64 + bit;
                let left = self.board.open[need];
                if left & left.wrapping_sub(1) == 0 {
                    continue;
                }
                for lock in plan.locks(need, left.trailing_zeros() as usize) {
                    if left & !lock.options == 0 {
                        self.remove_all(&lock.victims);
                    }
                }
            }
            if self.agenda.height > 0 {
                return true;
            }
        }
        self.agenda.changed.iter().any(|&word| word != 0)
    }

    /// Removes the candidates that a constraint's own check refuses. True if there were any.
    fn ask(&mut self, constraint: &dyn Constraint) -> bool {
        let (shape, board) = (self.plan.shape, &*self.board);
        let grid: Grid = Matrix::from_fn(shape, |cell| board.choices(shape.index(cell)).single());
        let candidates = (0..shape.area()).flat_map(|cell| {
            board.choices(cell).into_iter().map(move |digit| Candidate::new(cell, digit))
        });
        let refused = |it: &Candidate| !constraint.allows(&grid, shape.cell(it.cell()), it.digit());
        let refused: Vec<_> = candidates.filter(refused).collect();
        self.remove_all(&refused);
        !refused.is_empty()
    }
}
