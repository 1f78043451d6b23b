//! A small machine that reads a line of the grid, one digit at a time.
//!
//! A digit is kept if some accepted reading passes through it: Pesant's `regular` constraint (2004).

use std::collections::BTreeMap;

use crate::grid::Shape;
use crate::packed::Lists;

/// What a machine remembers.
type State = (usize, usize);

/// The machine unrolled along its line. Its nodes are numbered by place, and node 0 is the start.
#[derive(Clone)]
pub(crate) struct Automaton {
    /// For each cell, its first node, and then the first node past the end of the line.
    starts: Vec<usize>,
    /// For each node, those that it leads to and the digits that take it there.
    moves: Lists<(usize, u32)>,
    /// For each node past the end, whether it accepts.
    accepting: Vec<bool>,
}

const REACHED: u8 = 1;
const ACCEPTED: u8 = 2;

impl Automaton {
    /// `step` takes a state, a place in the line and the digit there. `None` rejects.
    pub fn new(
        shape: Shape,
        start: State,
        step: impl Fn(State, usize, usize) -> Option<State>,
        accepts: impl Fn(State) -> bool,
    ) -> Automaton {
        let (mut starts, mut moves, mut states) = (vec![0], Lists::new(), vec![start]);
        for at in 0..shape.side() {
            let first = starts[at] + states.len();
            let (mut numbers, mut next) = (BTreeMap::new(), Vec::new());
            for &state in &states {
                let mut by_node = BTreeMap::new();
                for digit in shape.digits() {
                    let Some(to) = step(state, at, digit.get()) else { continue };
                    let node = *numbers.entry(to).or_insert_with(|| {
                        next.push(to);
                        first + next.len() - 1
                    });
                    *by_node.entry(node).or_insert(0) |= 1 << digit.index();
                }
                moves.push(by_node);
            }
            starts.push(first);
            states = next;
        }
        let whole =
            Automaton { starts, moves, accepting: states.into_iter().map(accepts).collect() };
        whole.trimmed(shape)
    }

    /// Without the moves that no accepted reading makes.
    fn trimmed(self, shape: Shape) -> Automaton {
        let marks = self.read(&mut vec![shape.digits().bits(); shape.side()]);
        let useful = |moves: &[(usize, u32)]| -> Vec<_> {
            moves.iter().copied().filter(|&(to, _)| marks[to] == ACCEPTED).collect()
        };
        Automaton { moves: self.moves.iter().map(useful).collect(), ..self }
    }

    pub fn narrow(&self, cells: &mut [u32]) -> Option<()> {
        (self.read(cells)[0] == ACCEPTED).then_some(())
    }

    /// Marks the nodes reached going forwards, and then those accepted going back.
    fn read(&self, cells: &mut [u32]) -> Vec<u8> {
        let end = self.moves.len();
        let mut marks = vec![0; end + self.accepting.len()];
        marks[0] = REACHED;
        for (nodes, &cell) in self.starts.windows(2).zip(&*cells) {
            for node in nodes[0]..nodes[1] {
                if marks[node] == REACHED {
                    for &(to, digits) in &self.moves[node] {
                        marks[to] |= u8::from(digits & cell != 0);
                    }
                }
            }
        }
        for (mark, &accepts) in marks[end..].iter_mut().zip(&self.accepting) {
            *mark = if accepts && *mark == REACHED { ACCEPTED } else { 0 };
        }
        for (nodes, cell) in self.starts.windows(2).zip(cells).rev() {
            let before = std::mem::take(cell);
            for node in nodes[0]..nodes[1] {
                if marks[node] == REACHED {
                    let onward =
                        |&(to, digits): &(usize, u32)| digits * u32::from(marks[to] == ACCEPTED);
                    let kept = self.moves[node].iter().map(onward).fold(0, |a, b| a | b) & before;
                    marks[node] = if kept != 0 { ACCEPTED } else { 0 };
                    *cell |= kept;
                }
            }
        }
        marks
    }
}
