//! The built-in puzzles, one for each lesson.

#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub name: &'static str,
    pub lesson: &'static str,
    pub text: &'static str,
}

pub const NEEDS_SEARCH: Example = Example {
    name: "needs-search",
    lesson: "stable stalls, and search finishes",
    text: ".....6..7......43.2.5.7.....2..693..8.....62.3.......19.83...64.......9.7..5....8",
};

pub const EXAMPLES: [Example; 8] = [
    Example {
        name: "tiny",
        lesson: "A 4x4, small enough to follow by eye",
        text: "1..4.41.2..3.3.1",
    },
    Example {
        name: "few-blanks",
        lesson: "A 9x9 with five blanks, which naive can finish",
        text: ".26819573593.721481873549266149837522591..83473824561936172849597543628184259136.",
    },
    Example {
        name: "passes",
        lesson: "One pass of prune is not enough, and stable solves it",
        text: ".2.8.9.7.5.36.2..8187.5.9..6.498..522...6...47...4.61...1..8..59...3.......5...6.",
    },
    NEEDS_SEARCH,
    Example {
        name: "two-solutions",
        lesson: "Four cells that can be filled in two ways",
        text: "7.84195.24592367182.18759.4682743195915628473347591286523187649196354827874962351",
    },
    Example {
        name: "hard",
        lesson: "Arto Inkala's puzzle of 2012, which needs deep guessing",
        text: "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    },
    Example { name: "killer", lesson: "A 6x6 killer: cages, and no givens", text: KILLER },
    Example {
        name: "lines",
        lesson: "A 6x6 with a thermometer, an arrow and other clues",
        text: LINES,
    },
];

const KILLER: &str = "\
....................................
cage 9 r1c1 r2c1 r3c1
cage 9 r1c2 r2c2
cage 12 r1c3 r1c4 r2c3
cage 11 r1c5 r1c6 r2c5
cage 9 r2c4 r3c4 r3c5
cage 8 r2c6 r3c6
cage 5 r3c2 r3c3
cage 13 r4c1 r4c2 r5c1
cage 9 r4c3 r4c4
cage 7 r4c5 r4c6 r5c5
cage 9 r5c2 r5c3 r6c3
cage 12 r5c4 r6c4 r6c5
cage 7 r5c6 r6c6
cage 6 r6c1 r6c2";

const LINES: &str = "\
....................................
thermo r1c1-r1c4
arrow r3c1 = r4c2 r5c3
whisper 3 r2c6-r5c6
renban r6c2-r6c5
black r3c3 r3c4
v r4c4 r4c5
sandwich 9 r5";

#[cfg(feature = "clap")]
impl clap::ValueEnum for Example {
    fn value_variants<'a>() -> &'a [Example] {
        &EXAMPLES
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(clap::builder::PossibleValue::new(self.name).help(self.lesson))
    }
}
