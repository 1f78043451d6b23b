//! Random grids, by the very guesses that `groups` makes as long as none of them fails.
//!
//! Its prune and the sweep have the same fixed point, and until a failure it splits the first need
//! with the fewest options. It draws a number for each option, and guesses the one with the least.

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use crate::bits::bits;
use crate::engine::Rules;
use crate::lanes::search::Cells;
use crate::lanes::triads::ALL_DIGITS;
use crate::lanes::vectors::settle;
use crate::random::Random;
use crate::rules::Group;

/// For each source of numbers, a solved grid and the source after it, unless a guess failed.
pub(in crate::solve) fn filled(rules: &Rules, sources: &[Random]) -> Vec<Option<(Cells, Random)>> {
    let groups = rules.groups().iter().map(indices).collect_vec();
    let mut done = vec![None; sources.len()];
    let mut grids = vec![[ALL_DIGITS; 81]; sources.len()];
    let mut owners = sources.iter().cloned().enumerate().collect_vec();
    while !grids.is_empty() {
        for at in (0..grids.len()).rev() {
            let is_blocked = grids[at][0] == 0;
            match guess(&grids[at], &groups, &mut owners[at].1) {
                Some((cell, digit)) => grids[at][cell] = 1 << digit,
                None => {
                    let (grid, (number, random)) = (grids.swap_remove(at), owners.swap_remove(at));
                    done[number] = (!is_blocked).then_some((grid, random));
                }
            }
        }
        settle(&mut grids);
    }
    done
}

fn indices(group: &Group) -> [u8; 9] {
    std::array::from_fn(|at| Shape::CLASSIC.index(group.cells()[at]) as u8)
}

/// A cell and the index of a digit for it, unless no cell is open.
fn guess(cells: &Cells, groups: &[[u8; 9]], random: &mut Random) -> Option<(usize, usize)> {
    let digits = cells.map(|cell| SIZES[usize::from(cell & ALL_DIGITS)]);
    // A fixed or empty cell wraps round to more than any open one.
    let fewest = digits.iter().map(|size| size.wrapping_sub(2)).min().filter(|&it| it < 8)? + 2;
    match tighter_place(cells, groups, fewest) {
        Some((group, digit)) => {
            let places = group.iter().map(|&cell| usize::from(cell));
            let places = places.filter(|&cell| cells[cell] >> digit & 1 == 1);
            Some((places.min_by_key(|_| random.word())?, digit))
        }
        None => {
            let cell = digits.iter().position(|&size| size == fewest)?;
            Some((cell, bits(cells[cell]).min_by_key(|_| random.word())?))
        }
    }
}

/// The first group and digit with the fewest places, if that is at least two and below `limit`.
fn tighter_place<'a>(
    cells: &Cells,
    groups: &'a [[u8; 9]],
    limit: u8,
) -> Option<(&'a [u8; 9], usize)> {
    const EACH: u64 = 0x1_1111_1111;
    let counters = |&cell: &u8| COUNTERS[usize::from(cells[usize::from(cell)] & ALL_DIGITS)];
    let counted = |group: &[u8; 9]| group.iter().map(counters).sum::<u64>();
    let counts = groups.iter().take_while(|_| limit > 2).map(counted).collect_vec();
    (2..limit).find_map(|places| {
        groups.iter().zip(&counts).find_map(|(group, counts)| {
            let differ = counts ^ (EACH * u64::from(places));
            let same = EACH & !(differ | differ >> 1 | differ >> 2 | differ >> 3);
            Some((group, bits(same).next()? / 4))
        })
    })
}

/// For each set of digits, how many it has. Baseline x86-64 has no instruction for that.
static SIZES: [u8; 512] = {
    let (mut sizes, mut set) = ([0; 512], 1);
    while set < 512 {
        sizes[set] = sizes[set / 2] + set as u8 % 2;
        set += 1;
    }
    sizes
};

/// For each set of digits, four bits a digit, so that a sum of sets counts each digit's places.
static COUNTERS: [u64; 512] = {
    let (mut counters, mut set) = ([0; 512], 1);
    while set < 512 {
        counters[set] = counters[set / 2] << 4 | (set as u64 % 2);
        set += 1;
    }
    counters
};
