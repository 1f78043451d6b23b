//! A rough prune for a sum over a stretch of a line, where the line's own digits say which stretch.
//!
//! It takes each stretch that is still possible, prunes by the bounds of its sum, and keeps what any
//! of them leaves. The rest of the line has a known sum too.

use std::ops::Range;

use itertools::{Either, Itertools};
use pearl_derivation::grid::Choices;

use super::bounds::confine_to_total;

/// A clue on a whole line, with its total.
#[derive(Clone, Copy)]
pub enum StretchSum {
    /// The first digit is the length of the stretch that it starts.
    XSum(i64),
    /// The stretch lies between the lowest digit and the highest.
    Sandwich(i64),
}

impl StretchSum {
    /// What is left of the line's choices, or `None` if no stretch can have the total.
    pub fn narrow(self, choices: &[Choices]) -> Option<Vec<Choices>> {
        let before = choices.iter().map(|it| it.bits()).collect_vec();
        let (mut kept, mut cells) = (vec![0; before.len()], before.clone());
        for stretch in self.stretches(&before) {
            cells.copy_from_slice(&before);
            self.assume(&stretch, &mut cells);
            let adds_any = cells.iter().zip(&kept).any(|(cell, kept)| cell & !kept != 0);
            if adds_any && self.confine(stretch, &mut cells).is_some() {
                kept.iter_mut().zip(&cells).for_each(|(kept, cell)| *kept |= cell);
            }
        }
        (!kept.contains(&0)).then(|| kept.into_iter().map(Choices::from_bits).collect())
    }

    /// The stretches whose ends the cells allow.
    fn stretches(self, cells: &[u32]) -> impl Iterator<Item = Range<usize>> {
        let side = cells.len();
        match self {
            StretchSum::XSum(_) => Either::Left(
                (1..=side).filter(|end| cells[0] >> (end - 1) & 1 == 1).map(|end| 0..end),
            ),
            StretchSum::Sandwich(_) => {
                let ends = (0..side).filter(move |&at| cells[at] & crusts(side) != 0);
                Either::Right(ends.array_combinations().map(|[first, last]| first + 1..last))
            }
        }
    }

    /// Leaves the digits that make this the stretch.
    fn assume(self, stretch: &Range<usize>, cells: &mut [u32]) {
        let crusts = crusts(cells.len());
        match self {
            StretchSum::XSum(_) => cells[0] &= 1 << (stretch.end - 1),
            StretchSum::Sandwich(_) => {
                for (at, cell) in cells.iter_mut().enumerate() {
                    *cell &=
                        if at + 1 == stretch.start || at == stretch.end { crusts } else { !crusts };
                }
            }
        }
    }

    /// Prunes by the total of the stretch, and by what that leaves for the other cells.
    fn confine(self, stretch: Range<usize>, cells: &mut [u32]) -> Option<()> {
        let (StretchSum::XSum(total) | StretchSum::Sandwich(total)) = self;
        let side = cells.len() as i64;
        cells.rotate_left(stretch.start);
        let (inside, outside) = cells.split_at_mut(stretch.len());
        confine_to_total(inside, total)?;
        confine_to_total(outside, side * (side + 1) / 2 - total)?;
        cells.rotate_right(stretch.start);
        Some(())
    }
}

/// The lowest digit and the highest.
fn crusts(side: usize) -> u32 {
    1 | 1 << (side - 1)
}

#[cfg(test)]
mod tests {
    use pearl_derivation::grid::{Digit, Shape};

    use super::*;
    use crate::random::Random;
    use crate::rules::{Clue, Edge};

    #[test]
    fn it_keeps_every_line_with_the_total_and_accepts_no_other() {
        let (shape, mut random) = (Shape::new(3, 2).unwrap(), Random::new(1));
        let lines = shape.digits().into_iter().permutations(6).collect_vec();
        let kinds = |total: usize| {
            [
                (StretchSum::XSum(total as i64), Clue::XSum(total, Edge::Left(0))),
                (StretchSum::Sandwich(total as i64), Clue::Sandwich(total, Edge::Left(0))),
            ]
        };
        for ((sum, clue), line) in (0..23).flat_map(kinds).cartesian_product(&lines) {
            let fixed = line.iter().map(|&digit| Choices::only(digit)).collect_vec();
            assert_eq!(sum.narrow(&fixed).is_some(), clue.ok(shape, line), "{clue} on {line:?}");
            let widened = |&cell| cell | Choices::from_bits(random.word() as u32) & shape.digits();
            let left = sum.narrow(&fixed.iter().map(widened).collect_vec());
            let holds = |(cell, &digit): (Choices, &Digit)| cell.contains(digit);
            let is_kept = left.is_some_and(|left| left.into_iter().zip(line).all(holds));
            assert!(is_kept || !clue.ok(shape, line), "{clue} loses {line:?}");
        }
    }
}
