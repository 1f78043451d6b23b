//! What the reader can be told.

use pearl_derivation::grid::Shape;

/// What the reader is told, where the text alone may leave two readings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    #[doc(hidden)]
    pub shape: Option<Shape>,
    #[doc(hidden)]
    pub form: Option<Form>,
    /// Nobody will write the puzzles back in their own text, so it need not be kept.
    #[doc(hidden)]
    pub forgetful: bool,
}

impl ReadOptions {
    pub(super) fn is_classic(self) -> bool {
        self.shape.is_none_or(|shape| shape == Shape::CLASSIC)
    }

    /// Whether 81 digits and dots may be packed for the lanes, and the text around them forgotten.
    pub(super) fn packs(self) -> bool {
        self.forgetful && self.is_classic()
    }

    pub(super) fn is_by_lines(self) -> bool {
        self.form == Some(Form::Lines)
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
    /// Each line is a whole puzzle, with any clues, and is answered at once
    Lines,
    /// Each line of cells is a row, even one that is empty or counts 1, 2, 3
    Rows,
    /// A cell such as 12 is a list of pencil marks
    Marks,
    /// A triple is row, column, value
    RowTriples,
}
