//! Values that have been made in full, and so can be compared and shown.

use itertools::Itertools;
use num_bigint::{BigInt, Sign};
use pearl_derivation::grid::{Choices, Digit, Grid, Marks, Matrix, Shape};

use crate::syntax::{escaped, is_operator};
use crate::types::{ConstructorId, Datatypes, Type, TypeId};

/// Its order is of use only for sorting, and is not that of `compare`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Data {
    Int(i64),
    /// A number that needs over 62 bits.
    Big(Box<BigInt>),
    Char(char),
    List(Vec<Data>),
    Constructed(ConstructorId, Vec<Data>),
    /// A function that the machine's oracle answers for, by this number.
    Function {
        number: u32,
        arity: u32,
    },
}

/// How a program writes Sudoku's digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// From 1, with 0 for a blank.
    Numbers,
    /// From `'1'` and then from `'A'`, with this for a blank.
    Chars(char),
}

impl Labels {
    /// What `choices` takes for a blank among characters, the likeliest first.
    pub const BLANKS: [char; 3] = ['.', '0', '-'];

    pub fn cell(self, cell: Option<Digit>) -> Data {
        match self {
            Labels::Numbers => Data::Int(cell.map_or(0, |digit| digit.get() as i64)),
            Labels::Chars(blank) => Data::Char(cell.map_or(blank, Digit::label)),
        }
    }

    pub fn choices(self, choices: Choices) -> Data {
        Data::List(choices.into_iter().map(|digit| self.cell(Some(digit))).collect())
    }

    pub fn grid(self, grid: &Grid) -> Data {
        Data::of_matrix(grid, &|&cell| self.cell(cell))
    }

    pub fn marks(self, marks: &Marks) -> Data {
        Data::of_matrix(marks, &|&cell| self.choices(cell))
    }
}

impl Data {
    pub fn number(number: BigInt) -> Data {
        match i64::try_from(&number) {
            Ok(small) if Data::is_small(small) => Data::Int(small),
            _ => Data::Big(Box::new(number)),
        }
    }

    pub(crate) fn is_small(number: i64) -> bool {
        number << 2 >> 2 == number
    }

    pub fn truth(truth: bool) -> Data {
        Data::Constructed(ConstructorId::of(truth), vec![])
    }

    pub fn text(text: &str) -> Data {
        Data::List(text.chars().map(Data::Char).collect())
    }

    pub fn items(&self) -> &[Data] {
        if let Data::List(items) = self { items } else { &[] }
    }

    pub(crate) fn chars(&self) -> Vec<char> {
        self.items()
            .iter()
            .filter_map(|it| if let Data::Char(c) = it { Some(*c) } else { None })
            .collect()
    }

    pub fn of_matrix<T: Clone>(matrix: &Matrix<T>, cell: &dyn Fn(&T) -> Data) -> Data {
        Data::List(matrix.iter().map(|row| Data::List(row.iter().map(cell).collect())).collect())
    }

    /// The digit or the blank that it stands for.
    pub fn as_cell(&self) -> Option<Option<Digit>> {
        match *self {
            Data::Int(0) => Some(None),
            Data::Int(number) => Digit::new(number.try_into().ok()?).map(Some),
            Data::Char(blank) if Labels::BLANKS.contains(&blank) => Some(None),
            Data::Char(label) => {
                Digit::from_label(label).filter(|it| it.label() == label).map(Some)
            }
            _ => None,
        }
    }

    pub fn as_grid(&self, usual: Shape) -> Option<Grid> {
        self.as_matrix(usual, &Data::as_cell)
    }

    /// `None` unless each cell has distinct digits in order, since a set would hide anything else.
    pub fn as_marks(&self, usual: Shape) -> Option<Marks> {
        self.as_matrix(usual, &|cell| {
            let Data::List(items) = cell else { return None };
            let digits: Vec<_> =
                items.iter().map(|it| it.as_cell().flatten()).collect::<Option<_>>()?;
            digits.is_sorted_by(|a, b| a < b).then(|| digits.into_iter().collect())
        })
    }

    pub fn as_matrix<T: Clone>(
        &self,
        usual: Shape,
        cell: &dyn Fn(&Data) -> Option<T>,
    ) -> Option<Matrix<T>> {
        let rows = self.items();
        let shape = shape_of_side(usual, rows.len())
            .filter(|_| rows.iter().all(|row| row.items().len() == rows.len()))?;
        let cells: Vec<_> = rows.iter().flat_map(Data::items).map(cell).collect::<Option<_>>()?;
        Some(Matrix::from_cells(shape, &cells))
    }
}

/// A list of lists has no boxes, so it gets those of `usual` if it is of that size.
pub(crate) fn shape_of_side(usual: Shape, side: usize) -> Option<Shape> {
    if side == usual.side() {
        Some(usual)
    } else {
        Shape::for_side(side).or(Shape::new(side, 1)).ok()
    }
}

impl Datatypes {
    /// As GHC shows it. The type tells an empty string from an empty list.
    pub fn show(&self, data: &Data, it: &Type) -> String {
        self.show_at(data, it, 0)
    }

    /// As `showsPrec`: at `level` 11 it is an argument.
    pub fn show_at(&self, data: &Data, it: &Type, level: u8) -> String {
        let item = it.item().unwrap_or(it);
        let (text, own) = match data {
            Data::Int(number) => (number.to_string(), if *number < 0 { 6 } else { 11 }),
            Data::Big(number) => {
                (number.to_string(), if number.sign() == Sign::Minus { 6 } else { 11 })
            }
            Data::Char(c) => (escaped(&[*c], '\''), 11),
            Data::List(items)
                if item.is(TypeId::CHAR) || matches!(items.first(), Some(Data::Char(_))) =>
            {
                (escaped(&data.chars(), '"'), 11)
            }
            Data::List(items) => {
                (format!("[{}]", items.iter().map(|data| self.show(data, item)).join(",")), 11)
            }
            Data::Constructed(id, fields) => self.show_constructed(*id, fields, it),
            Data::Function { .. } => ("<function>".into(), 11),
        };
        if own < level { format!("({text})") } else { text }
    }

    fn show_constructed(&self, id: ConstructorId, fields: &[Data], it: &Type) -> (String, u8) {
        let (name, types) = (&self[id].name, self.fields(id, it));
        let shown = |level| {
            fields.iter().zip(&types).map(move |(field, it)| self.show_at(field, it, level))
        };
        let precedence = self[id].fixity.1;
        match fields {
            [] => (name.to_string(), 11),
            _ if name.starts_with('(') => (format!("({})", shown(0).join(",")), 11),
            _ if is_operator(name) => {
                (shown(precedence + 1).join(&format!(" {name} ")), precedence)
            }
            _ => (format!("{name} {}", shown(11).join(" ")), 10),
        }
    }

    /// Whether the value has an empty list that might be a string, for all that its type says.
    pub(crate) fn is_ambiguous(&self, data: &Data, it: &Type) -> bool {
        let item = it.item().unwrap_or(it);
        match data {
            Data::List(items) if items.is_empty() => item.id().is_none(),
            Data::List(items) => items.iter().any(|data| self.is_ambiguous(data, item)),
            Data::Constructed(id, fields) => fields
                .iter()
                .zip(self.fields(*id, it))
                .any(|(field, it)| self.is_ambiguous(field, &it)),
            _ => false,
        }
    }
}
