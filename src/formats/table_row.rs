//! The row of a table that a puzzle came from, so that the table can be written back whole.

use std::ops::Range;

use crate::Puzzle;

#[derive(Clone, Debug)]
pub struct TableRow {
    delimiter: u8,
    fields: Vec<String>,
    /// The field of the puzzle, or those of its cells.
    columns: Range<usize>,
    /// Whether any clues that the puzzle was read with are in the other fields.
    pub(crate) has_clues_beside: bool,
    /// Those clues, which the puzzle's own field need not repeat.
    pub(crate) stated: Vec<String>,
}

impl TableRow {
    pub(crate) fn new(
        delimiter: u8,
        fields: Vec<String>,
        columns: Range<usize>,
        has_clues_beside: bool,
    ) -> TableRow {
        TableRow { delimiter, fields, columns, has_clues_beside, stated: vec![] }
    }

    /// The row of this puzzle, as it was read.
    pub(crate) fn stating(self, puzzle: &Puzzle) -> TableRow {
        TableRow {
            stated: if self.has_clues_beside { puzzle.clue_lines() } else { vec![] },
            ..self
        }
    }

    pub fn unchanged(&self) -> String {
        self.line(self.fields.iter().map(|field| &**field).collect())
    }

    /// The row with another text for its puzzle.
    pub(crate) fn with_puzzle(&self, text: &str) -> String {
        let mut fields: Vec<&str> = self.fields.iter().map(|field| &**field).collect();
        fields.splice(self.columns.clone(), text.splitn(self.columns.len(), ','));
        self.line(fields)
    }

    fn line(&self, fields: Vec<&str>) -> String {
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(vec![]);
        writer.write_record(fields).expect("a vector takes any bytes");
        let bytes = writer.into_inner().expect("a vector takes any bytes");
        String::from_utf8(bytes).expect("the fields are text")
    }
}
