//! Random data of a given type. A variable in a type stands for `Int`.

use pearl_derivation::cases::kinds;
use pearl_derivation::cases::puzzles::givens;
use pearl_derivation::cases::random::{Origin, below, one_in, pick, seed, shuffled};
use pearl_derivation::cases::size::Size;
use pearl_derivation::grid::{Choices, Shape};
use pearl_haskell::data::{Data, Labels};
use pearl_haskell::machine::MOST_ARITY;
use pearl_haskell::types::{Type, TypeId};
use quickcheck::Gen;

use super::plan::Plan;
use crate::literals::labels;

/// The low bits of a function's number are its salt, and the rest say which type it has.
pub(super) const SALT_BITS: u32 = 20;
/// A random function on matrices would seldom be a view, so the first salts stand for those.
pub(super) const VIEWS: [&str; 3] = ["rows", "cols", "boxs"];

/// Often one of a few, so that they repeat.
fn character(g: &mut Gen) -> Data {
    Data::Char(match below(g, 8) {
        0..4 => pick(g, "aabbcA1 ".chars()),
        4 => pick(g, "zZ09.\n\t\0é".chars()),
        _ => char::from(b' ' + below(g, 95) as u8),
    })
}

/// What kind of data gives an equation something to do, without being too much to run.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    pub plan: &'a Plan,
    pub shape: Shape,
    pub size: Size,
    /// How long a list may be, or 0 where none may be long.
    pub longest: usize,
    /// Most numbers are below this.
    pub numbers: usize,
    /// How many numbers there is room for, however deep the lists nest. A matrix counts as 16.
    pub room: usize,
    /// Whether a cell's choices may be out of order, and repeat.
    pub is_untidy: bool,
}

impl<'a> Aim<'a> {
    pub fn new(plan: &'a Plan, shape: Shape, size: Size) -> Aim<'a> {
        Aim {
            plan,
            shape,
            size,
            longest: plan.longest,
            numbers: 6,
            room: 1200 + 4 * plan.longest,
            is_untidy: false,
        }
    }

    /// `None` if the type has no finite value, or the case has grown too large.
    pub fn random(self, g: &mut Gen, it: &Type) -> Option<Data> {
        self.count_a_value()?;
        let labels = || labels(it, self.plan.blank);
        Some(match (it.cell(), it.item()) {
            _ if it.is_marks() && self.shape.height() > 1 => self.marks(g, labels()),
            _ if it.is_grid() && self.shape.height() > 1 => {
                let size = if self.plan.takes_puzzles { self.size } else { Size::grids(1) };
                labels().grid(&givens(kinds::puzzle(g, self.shape, size)))
            }
            (Some(cell), _) => {
                let (side, inner) = (self.shape.side(), self.shared_by(self.shape.area()));
                let row = |g: &mut Gen| {
                    (0..side).map(|_| inner.random(g, cell)).collect::<Option<_>>().map(Data::List)
                };
                Data::List((0..side).map(|_| row(g)).collect::<Option<_>>()?)
            }
            (_, Some(item))
                if self.plan.prunes_rows
                    && item.item().is_some_and(Type::is_digit)
                    && !one_in(g, 4) =>
            {
                self.row(g, labels())
            }
            (_, Some(item)) => self.list(g, item),
            _ if it.arrow().is_some() => self.function(g, it),
            _ if it.is(TypeId::CHAR) => {
                self.literal(g, |it| matches!(it, Data::Char(_))).unwrap_or_else(|| character(g))
            }
            _ if it.is(TypeId::INT) => self.int(g),
            // Mostly true, so that `filter` and `all` leave something.
            _ if it.is(TypeId::BOOL) => Data::truth(!one_in(g, 3)),
            _ if it.id().is_none() => Data::Int(below(g, self.numbers) as i64),
            _ => {
                let nodes = if self.longest > 0 && one_in(g, 8) {
                    self.longest.min(100)
                } else {
                    below(g, 9)
                };
                self.constructed(g, it, nodes.min(self.room))?
            }
        })
    }

    fn count_a_value(self) -> Option<()> {
        self.plan.values_left.set(self.plan.values_left.get().checked_sub(1)?);
        Some(())
    }

    /// The aim for each of so many parts.
    fn shared_by(self, count: usize) -> Aim<'a> {
        let longest = if self.plan.multiplies || count > 4 { 0 } else { self.longest };
        Aim { size: Size::grids(16), longest, room: self.room / count.max(1), ..self }
    }

    /// Sometimes, one of the law's own literals.
    fn literal(self, g: &mut Gen, wanted: fn(&Data) -> bool) -> Option<Data> {
        let all = &self.plan.literals.all;
        let mut own = all
            .iter()
            .flat_map(|it| [it].into_iter().chain(it.items()))
            .filter(|it| wanted(it))
            .take(200)
            .peekable();
        (own.peek().is_some() && one_in(g, 4)).then(|| pick(g, own).clone())
    }

    fn int(self, g: &mut Gen) -> Data {
        let own = if self.longest > 0 {
            self.literal(g, |it| matches!(it, Data::Int(_) | Data::Big(_)))
        } else {
            None
        };
        match own {
            Some(Data::Int(number)) => Data::number(
                pick(g, [number - 1, number, number, number + 1, number / 2, -number]).into(),
            ),
            Some(large) => large,
            None if one_in(g, 8) => Data::Int(-1 - below(g, self.numbers) as i64),
            None => Data::Int(below(g, self.numbers) as i64),
        }
    }

    fn list(self, g: &mut Gen, item: &Type) -> Data {
        let least_room = if item.cell().is_some() { 16 } else { 1 };
        let count = match below(g, 12) {
            0 => 0,
            1 | 2 if self.longest > 0 => self.longest,
            3 | 4 if self.longest > 0 => below(g, self.longest),
            _ => 1 + below(g, if self.longest > 0 { 4 } else { 3 }),
        };
        let count = count.min(self.room / least_room);
        let inner = self.shared_by(count);
        let one = |g: &mut Gen| match item.item() {
            // All but a few factors of a long product have one item.
            Some(pick)
                if self.plan.multiplies
                    && count > 4
                    && item.cell().is_none()
                    && below(g, count) > 2 =>
            {
                Some(Data::List(vec![
                    Aim { size: Size::grids(1), room: 16, ..inner }.random(g, pick)?,
                ]))
            }
            _ => inner.random(g, item),
        };
        let mut items: Vec<_> = std::iter::repeat_with(|| one(g)).take(count).flatten().collect();
        // Few random lists are sorted, and many conditions ask for that.
        if !self.plan.equation.conditions.is_empty() && one_in(g, 3) {
            items.sort();
        }
        Data::List(items)
    }

    /// A value of a tuple or `data` type, with about so many constructors.
    fn constructed(self, g: &mut Gen, it: &Type, nodes: usize) -> Option<Data> {
        self.count_a_value()?;
        // A nested type such as `data T a = L a | N (T (a, a))` doubles at each level.
        let (datatypes, id) = (&self.plan.datatypes, it.id().filter(|_| it.size(500) <= 500)?);
        let is_data = |field: &Type| {
            field.item().is_none()
                && field.id().is_some_and(|id| datatypes.constructors_of(id).next().is_some())
        };
        let all = datatypes.constructors_of(id);
        let recursive: Vec<_> = all
            .clone()
            .filter(|&it| datatypes[it].fields.iter().any(|field| field.has(&|part| part.is(id))))
            .collect();
        let constructor = match nodes {
            0 if !recursive.is_empty() || self.room == 0 => datatypes.base_constructor(id)?,
            _ if !recursive.is_empty() && !one_in(g, 8) => pick(g, recursive),
            _ => pick(g, all),
        };
        let fields = datatypes.fields(constructor, it);
        let (mut left, inner) = (
            nodes.saturating_sub(1),
            Aim { longest: 0, room: self.room.saturating_sub(1) / fields.len().max(1), ..self },
        );
        let mut parts = fields.iter().filter(|field| field.is(id)).count();
        let field = |field: &Type| {
            if !field.is(id) {
                let is_nested = field.has(&|part| part.is(id));
                let inner = if is_nested {
                    Aim { room: inner.room.min(left), ..inner }
                } else {
                    Aim { room: inner.room.min(100), ..inner }
                };
                return if is_data(field) && inner.room == 0 {
                    inner.constructed(g, field, 0)
                } else {
                    inner.random(g, field)
                };
            }
            parts -= 1;
            let share = if parts == 0 { left } else { below(g, left + 1) };
            left -= share;
            self.constructed(g, field, share)
        };
        Some(Data::Constructed(constructor, fields.iter().map(field).collect::<Option<_>>()?))
    }

    fn function(self, g: &mut Gen, it: &Type) -> Data {
        let mut types = self.plan.function_types.borrow_mut();
        let at = types.iter().position(|known| known == it).unwrap_or_else(|| {
            types.push(it.clone());
            types.len() - 1
        });
        let is_a_view =
            it.arrow().is_some_and(|(takes, gives)| takes == gives && takes.cell().is_some())
                && one_in(g, 2);
        let salt = if is_a_view {
            below(g, VIEWS.len()) as u32
        } else {
            (seed(g) as u32 >> (32 - SALT_BITS)).max(VIEWS.len() as u32)
        };
        Data::Function {
            number: (at as u32) << SALT_BITS | salt,
            arity: it.uncurried().0.len().min(MOST_ARITY) as u32,
        }
    }

    fn marks(self, g: &mut Gen, labels: Labels) -> Data {
        let marks = kinds::matrix(g, self.shape, self.size);
        if !self.is_untidy {
            return labels.marks(&marks);
        }
        let repeated = below(g, 2 * self.shape.area());
        let cell = |(at, &cell): (usize, &Choices)| {
            let digits = cell.into_iter().chain(cell.into_iter().take(usize::from(at == repeated)));
            Data::List(shuffled(g, digits.map(|digit| labels.cell(Some(digit)))))
        };
        let cells: Vec<_> = marks.cells().enumerate().map(cell).collect();
        Data::List(cells.chunks(self.shape.side()).map(|row| Data::List(row.to_vec())).collect())
    }

    /// A solved row with a few cells changed, so that `cp` has not too many picks.
    fn row(self, g: &mut Gen, labels: Labels) -> Data {
        let mut cells = Origin::new(g, self.shape).cells()[..self.shape.side()].to_vec();
        for _ in 0..=below(g, 4) {
            let at = below(g, cells.len());
            let some: Choices =
                (0..pick(g, [1, 1, 2, 2, 3, 4])).map(|_| pick(g, self.shape.digits())).collect();
            cells[at] = match below(g, 12) {
                0 => Choices::NONE,
                1..=3 => some,
                _ => cells[at] | some,
            };
        }
        Data::List(cells.into_iter().map(|cell| labels.choices(cell)).collect())
    }
}
