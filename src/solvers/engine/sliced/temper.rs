/// How blame is shared out. The two settings were measured on published puzzles, where each takes a
/// half to a tenth of the other's nodes on its own kind.
#[derive(Clone, Copy)]
pub(super) struct Temper {
    /// What the blame of a digit's need for a place counts for, against a cell's need for a digit.
    pub places: f32,
    /// The blame for the need of the last guess, when a board fails.
    pub guesses: f32,
    /// Whether every need that goes unmet is blamed, or just the first, which is mostly a cell's.
    pub blames_all: bool,
}

impl Temper {
    /// A sum bites once its cells are filled, so the search had best fill neighbouring cells.
    pub const FOR_SUMS: Temper = Temper { places: 1.0, guesses: 0.0, blames_all: false };

    /// A thermometer or a sandwich turns on where a few digits go, so it had best place those.
    pub const FOR_LINES: Temper = Temper { places: 1.5, guesses: 2.0, blames_all: true };
}
