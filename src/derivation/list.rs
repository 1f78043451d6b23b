//! Functions on lists that know nothing of Sudoku.
//!
//! A Haskell list is a lazy stream that can be read twice. Here that is an iterator, and where it
//! must be read twice, an iterator that is `Clone`.

use std::iter::{once, successors};

use itertools::{Either, Itertools};

/// The Cartesian product: every way to pick one item from each factor, the last changing fastest.
///
/// Lazy, and in constant memory. No factors give one selection, the empty one: `cp [] = [[]]`.
///
/// ```
/// # use pearl_derivation::cp;
/// let picks: Vec<_> = cp([vec![1, 2], vec![3, 4]]).collect();
/// assert_eq!(picks, [[1, 3], [1, 4], [2, 3], [2, 4]]);
/// ```
pub fn cp<Factors, Factor>(factors: Factors) -> impl Iterator<Item = Vec<Factor::Item>> + Clone
where
    Factors: IntoIterator<Item = Factor>,
    Factor: IntoIterator<Item: Clone, IntoIter: Clone>,
{
    factors.into_iter().map(quick_to_repeat).multi_cartesian_product()
}

/// The same items. A factor is read again for each selection from those before it, and most factors
/// of a puzzle have one item, so that is computed only once.
fn quick_to_repeat<Factor>(factor: Factor) -> impl Iterator<Item = Factor::Item> + Clone
where
    Factor: IntoIterator<Item: Clone, IntoIter: Clone>,
{
    let items = factor.into_iter();
    match items.clone().exactly_one() {
        Ok(item) => Either::Left(once(item)),
        Err(_) => Either::Right(items),
    }
}

/// A lazy list whose type does not grow with the number of steps that built it.
type Lazy<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// [`cp`] by recursion: `cp [] = [[]]` and `cp (xs:xss) = [x:ys | x <- xs, ys <- cp xss]`.
///
/// An exhibit. If the last factor is empty, it tries every selection from the others, which takes
/// exponential time, and only then yields nothing. It also recurses once per factor.
pub fn cp_rec<T: Clone>(factors: &[Vec<T>]) -> Lazy<'_, Vec<T>> {
    match factors {
        [] => Box::new(once(vec![])),
        [xs, xss @ ..] => {
            Box::new(xs.iter().flat_map(move |x| cp_rec(xss).map(move |ys| cons(x, ys))))
        }
    }
}

/// [`cp`] as a right fold: `foldr step [[]]`, where `step xs acc = [x:ys | x <- xs, ys <- acc]`.
///
/// `step` reads `acc` once for each `x`, so `acc` is a recipe that makes the list afresh. An
/// exhibit, with the same weaknesses as [`cp_rec`].
pub fn cp_fold<'a, T: Clone>(factors: &'a [Vec<T>]) -> Lazy<'a, Vec<T>> {
    type Recipe<'a, T> = std::rc::Rc<dyn Fn() -> Lazy<'a, Vec<T>> + 'a>;
    let base: Recipe<'a, T> = std::rc::Rc::new(|| Box::new(once(vec![])));
    let step = |acc: Recipe<'a, T>, xs: &'a Vec<T>| -> Recipe<'a, T> {
        std::rc::Rc::new(move || {
            let acc = acc.clone();
            Box::new(xs.iter().flat_map(move |x| acc().map(|ys| cons(x, ys))))
        })
    };
    factors.iter().rfold(base, step)()
}

/// Haskell's `x:ys`.
fn cons<T: Clone>(x: &T, ys: Vec<T>) -> Vec<T> {
    once(x.clone()).chain(ys).collect()
}

/// Applies `f` until nothing changes: `stable f x = if y == x then x else stable f y where y = f x`.
///
/// Rust does not promise tail calls, so the recursion is written as the last of a sequence.
///
/// ```
/// # use pearl_derivation::stable;
/// assert_eq!(stable(|n| n / 2, 1000), 0);
/// ```
pub fn stable<T: PartialEq>(f: impl Fn(&T) -> T, x: T) -> T {
    passes(f, x).last().expect("the passes start with x")
}

/// `x`, `f x`, `f (f x)` and so on, for as long as they differ.
pub fn passes<T: PartialEq>(f: impl Fn(&T) -> T, x: T) -> impl Iterator<Item = T> {
    successors(Some(x), move |x| Some(f(x)).filter(|y| y != x))
}

/// Whether no item occurs twice: `nodups (x:xs) = notElem x xs && nodups xs`.
pub fn nodups<T: PartialEq>(items: impl IntoIterator<Item = T>) -> bool {
    let items = items.into_iter().collect_vec();
    (0..items.len()).all(|i| !items[i + 1..].contains(&items[i]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cp_reads_no_more_of_a_factor_than_it_needs() {
        let factor = (0..9).inspect(|&n| assert!(n < 2, "read too far"));
        let first: Vec<_> = cp([factor.clone(), factor]).take(2).collect();
        assert_eq!(first, [[0, 0], [0, 1]]);
    }

    #[test]
    fn all_three_products_start_on_a_list_too_long_to_finish() {
        let factors = vec![vec![1, 2, 3]; 81];
        let first = Some(vec![1; 81]);
        assert_eq!(cp(factors.clone()).next(), first);
        assert_eq!(cp_rec(&factors).next(), first);
        assert_eq!(cp_fold(&factors).next(), first);
    }

    #[test]
    fn cp_sees_a_late_empty_factor_at_once() {
        let factors = [vec![vec![1, 2, 3]; 80], vec![vec![]]].concat();
        assert_eq!(cp(factors).next(), None);
    }

    #[test]
    fn stable_takes_a_million_passes_without_recursing() {
        assert_eq!(stable(|n: &u32| n.saturating_sub(1), 1_000_000), 0);
    }

    #[test]
    fn nodups_finds_a_repeat_at_any_distance() {
        assert!(nodups([1, 2, 3]));
        assert!(!nodups([1, 2, 1]));
        assert!(!nodups([2, 1, 1]));
    }
}
