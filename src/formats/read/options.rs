//! What the reader can be told.

use pearl_derivation::grid::Shape;

/// What the reader is told, where the text alone may leave two readings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    #[doc(hidden)]
    pub shape: Option<Shape>,
    #[doc(hidden)]
    pub form: Option<Form>,
    /// A person is typing, so no puzzle may wait for the lines after it.
    #[doc(hidden)]
    pub typed: bool,
    /// Nobody will write the puzzles back in their own text, so it need not be kept.
    #[doc(hidden)]
    pub forgetful: bool,
    /// How many fields or strings this text lies inside.
    #[doc(hidden)]
    pub depth: u8,
}

impl ReadOptions {
    /// At this depth only the lenient reader is left, so that the nesting ends.
    pub(super) const LENIENT: u8 = 3;

    pub(super) fn is_classic(self) -> bool {
        self.shape.is_none_or(|shape| shape == Shape::CLASSIC)
    }

    /// Every puzzle has boxes of this shape.
    pub fn with_shape(self, shape: Shape) -> ReadOptions {
        ReadOptions { shape: Some(shape), ..self }
    }

    /// Where there is doubt, the puzzles are in this form.
    pub fn with_form(self, form: Form) -> ReadOptions {
        ReadOptions { form: Some(form), ..self }
    }
}

/// A reading to force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Form {
    /// Each line of cells is a whole puzzle
    Lines,
    /// Each line of cells is a row, even one that is empty or counts 1, 2, 3
    Rows,
    /// A cell such as 12 is a list of pencil marks
    Marks,
    /// A triple is row, column, value
    RowTriples,
}
