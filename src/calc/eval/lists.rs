//! The primitives on any list. Those of Bird's are the crate's own functions.

use std::cell::{Cell, RefCell};
use std::iter::once;
use std::rc::Rc;

use itertools::{Either, Itertools};
use pearl_derivation::list::{cp, cp_fold, cp_rec, nodups, stable};

use super::value::{Data, Eval, Fault, Kind, Value};
use super::{MOST_NESTING, Machine, RENT, Turns, listed};
use crate::primitive::Primitive;

/// No prune needs anything like so many.
const MOST_PASSES: usize = 1000;

impl Machine {
    pub(super) fn strictly(&self, primitive: Primitive, args: &[Value]) -> Eval<Value> {
        let (first, last) = (&args[0], &args[args.len() - 1]);
        let forced = |list| self.each(list, |item| self.force(item));
        let count = |most| self.items(last).take(most).fold_ok(0, |count, _| count + 1);
        let finds = |truth: bool| {
            let mut tests = self.items(last).map(|item| Ok(self.apply(first, item?)?.is_true()));
            tests.find(|test| *test != Ok(!truth)).transpose().map(|found| found.is_some())
        };
        Ok(match primitive {
            Primitive::Id => last.clone(),
            Primitive::All => Value::Bool(!finds(false)?),
            Primitive::Any => Value::Bool(finds(true)?),
            Primitive::Not => Value::Bool(!last.is_true()),
            Primitive::Length => Value::Number(count(usize::MAX)?),
            Primitive::Null => Value::Bool(count(1)? == 0),
            Primitive::Single => Value::Bool(count(2)? == 1),
            Primitive::Head => {
                let empty = || Err(Fault::Undefined("head was given an empty list".into()));
                self.items(last).next().unwrap_or_else(empty)?
            }
            Primitive::Reverse => Value::list(self.kept(last)?.into_iter().rev()),
            Primitive::Product => {
                let factors = self.each(last, |it| Ok(it.number()))?.into_iter().sorted();
                let product = factors.into_iter().try_fold(1, u64::checked_mul);
                Value::Number(product.ok_or(Fault::Undefined("the product is too large".into()))?)
            }
            Primitive::Nub => Value::list(forced(last)?.iter().unique().map(Data::value)),
            Primitive::Intersect => {
                let (own, other) = (forced(first)?, forced(last)?);
                self.spend((own.len() as u64).saturating_mul(other.len() as u64))?;
                Value::list(own.iter().filter(|item| other.contains(item)).map(Data::value))
            }
            Primitive::Transpose => {
                let rows = self.each(last, |row| self.kept(row))?;
                let width = rows.iter().map(Vec::len).max().unwrap_or(0);
                self.spend((width as u64).saturating_mul(rows.len() as u64))?;
                let column = |at| Value::list(rows.iter().filter_map(|row| row.get(at).cloned()));
                Value::list((0..width).map(column))
            }
            Primitive::Nodups => {
                let items = forced(last)?;
                self.spend((items.len() as u64).pow(2) / 4)?;
                Value::Bool(nodups(&items))
            }
            Primitive::Stable => self.stable(first, last)?.value(),
            _ => self.sudoku(primitive, args)?,
        })
    }

    pub(super) fn lazily(&self, primitive: Primitive, args: &[Value]) -> Eval<Turns> {
        let (machine, first, last) = (self.clone(), args[0].clone(), &args[args.len() - 1]);
        Ok(match primitive {
            Primitive::Map => Box::new(
                self.turns(last)
                    .map(move |turn| turn?.map(|item| machine.apply(&first, item)).transpose()),
            ),
            Primitive::Filter => Box::new(self.turns(last).map(move |turn| match turn? {
                Some(item) if machine.apply(&first, item.clone())?.is_true() => Ok(Some(item)),
                _ => Ok(None),
            })),
            Primitive::Concat => Box::new(self.turns(last).flat_map(move |turn| match turn {
                Ok(Some(list)) => Either::Left(machine.turns(&list).chain(once(Ok(None)))),
                other => Either::Right(once(other)),
            })),
            Primitive::Take => {
                let (mut turns, mut left) = (self.turns(last), first.number());
                Box::new(std::iter::from_fn(move || {
                    let turn = (left > 0).then(|| turns.next())??;
                    left -= u64::from(matches!(turn, Ok(Some(_))));
                    Some(turn)
                }))
            }
            Primitive::ZipWith => {
                let pairs = self.items(&args[1]).zip(self.items(last));
                Box::new(
                    pairs.map(move |(a, b)| {
                        machine.apply(&machine.apply(&first, a?)?, b?).map(Some)
                    }),
                )
            }
            Primitive::Cp => {
                let fault = Rc::new(Cell::new(None));
                let factors = self.each(last, |factor| Factor::new(self, factor, &fault))?;
                let mut picks = cp(factors);
                Box::new(std::iter::from_fn(move || match (picks.next(), fault.take()) {
                    (_, Some(fault)) => Some(Err(fault)),
                    (pick, None) => Some(machine.built(Kind::List, pick?).map(Some)),
                }))
            }
            Primitive::CpRec | Primitive::CpFold => self.exhibit(primitive, last)?,
            _ => self.sudoku_list(primitive, last)?,
        })
    }

    fn kept(&self, list: &Value) -> Eval<Vec<Value>> {
        self.each(list, |item| self.held(item))
    }

    fn stable(&self, f: &Value, start: &Value) -> Eval<Data> {
        let passes = Cell::new(0);
        // A fault is passed on unchanged, so it is a fixed point.
        let pass = |now: &Eval<Data>| {
            let now = now.as_ref().map_err(Fault::clone)?;
            if passes.replace(passes.get() + 1) == MOST_PASSES {
                return Err(Fault::Restless);
            }
            self.force(&self.apply(f, now.value())?)
        };
        let end = stable(pass, self.force(start));
        self.note(Primitive::Stable, passes.get() > 2);
        end
    }

    /// These two borrow their factors and recurse over them, so the whole product is paid for and
    /// made at once.
    fn exhibit(&self, primitive: Primitive, factors: &Value) -> Eval<Turns> {
        let factors = self.each(factors, |factor| self.kept(factor))?;
        let lengths = factors.iter().map(|factor| factor.len().max(1) as u64);
        let cost = lengths.fold(RENT * (1 + factors.len() as u64), u64::saturating_mul);
        self.spend(if factors.len() < MOST_NESTING { cost } else { u64::MAX })?;
        let product = if primitive == Primitive::CpRec { cp_rec } else { cp_fold };
        Ok(listed(product(&factors).map(Value::list).collect_vec()))
    }
}

/// A lazy list that `cp` can read many times. Its copies share the items that have been made so far.
#[derive(Clone)]
struct Factor {
    shared: Rc<RefCell<Memo>>,
    next: usize,
}

struct Memo {
    made: Vec<Value>,
    rest: Box<dyn Iterator<Item = Value>>,
}

impl Factor {
    /// A fault ends the list, and is left in `fault`.
    fn new(machine: &Machine, list: &Value, fault: &Rc<Cell<Option<Fault>>>) -> Eval<Factor> {
        machine.spend(4 * RENT)?;
        let (items, machine, fault) =
            (machine.items(&machine.held(list)?), machine.clone(), fault.clone());
        let kept = move |item: Eval<Value>| {
            let held = machine.spend(RENT).and(item).and_then(|item| machine.held(&item));
            held.map_err(|it| fault.set(Some(it))).ok()
        };
        let memo = Memo { made: vec![], rest: Box::new(items.map_while(kept).fuse()) };
        Ok(Factor { shared: Rc::new(RefCell::new(memo)), next: 0 })
    }
}

impl Iterator for Factor {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let Memo { made, rest } = &mut *self.shared.borrow_mut();
        if self.next == made.len() {
            made.push(rest.next()?);
        }
        self.next += 1;
        Some(made[self.next - 1].clone())
    }
}
