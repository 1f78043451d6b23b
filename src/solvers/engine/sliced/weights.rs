//! How the blame for a failure is shared out among the needs.

/// The two sets of weights were measured on published puzzles, where each takes a half to a tenth of
/// the other's nodes on its own kind.
#[derive(Clone, Copy)]
pub(super) struct BlameWeights {
    /// What the blame of a digit's need for a place counts for, against a cell's need for a digit.
    pub place: f32,
    /// The blame for the need that was last split, when a board fails.
    pub last_split: f32,
    /// Whether every need that goes unmet is blamed, or just the first, which is mostly a cell's.
    pub blames_all: bool,
}

impl BlameWeights {
    /// A sum prunes once its cells are filled, so the search had best fill neighbouring cells.
    pub(crate) const FOR_SUMS: BlameWeights =
        BlameWeights { place: 1.0, last_split: 0.0, blames_all: false };

    /// A thermometer or a sandwich turns on where a few digits go, so the search had best place
    /// those.
    pub(crate) const FOR_LINES: BlameWeights =
        BlameWeights { place: 1.5, last_split: 2.0, blames_all: true };
}
