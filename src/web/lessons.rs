//! The walk from the specification to `search`. Each definition is cut from the Haskell that runs.

use itertools::Itertools;
use pearl_derivation::texts::{BASICS, SUDOKU};
use serde_json::{Value, json};

struct Lesson {
    /// The first is its title.
    names: &'static [&'static str],
    sentence: &'static str,
    example: &'static str,
    puzzle: &'static str,
}

const FEW_BLANKS: &str = "1.3434.2214.4321";
const TINY: &str = "1..4.41.2..3.3.1";
const TWO_PASSES: &str = "1...3..2..4.4...";
const STALLS: &str = "12..34..2......1";

const LESSONS: [Lesson; 12] = [
    Lesson {
        names: &["solveNaive"],
        sentence: "To solve a puzzle, list every way to fill its blanks, and keep those that break no rule. \
            The dot joins functions, which run from right to left. This is plainly right, and far too slow for a 9x9.",
        example: "filter complete . expand . choices",
        puzzle: FEW_BLANKS,
    },
    Lesson {
        names: &["choices", "choicesMap"],
        sentence: "A given cell has one choice, and a blank has every digit. The result is a matrix of choices.",
        example: "choices",
        puzzle: TINY,
    },
    Lesson {
        names: &["cp"],
        sentence: "The Cartesian product picks one item from each list, in every possible way.",
        example: "cp [[1,2],[3],[4,5]]",
        puzzle: TINY,
    },
    Lesson {
        names: &["expand"],
        sentence: "One product for each row, and one over the rows, gives every grid that a matrix of choices holds. \
            Each blank of a 4x4 makes four times as many.",
        example: "length . expand . choices",
        puzzle: FEW_BLANKS,
    },
    Lesson {
        names: &["boxs", "rows", "cols"],
        sentence: "Each of these three views lays a matrix out so that its groups are rows. \
            Each is its own inverse: try boxs . boxs.",
        example: "boxs",
        puzzle: TINY,
    },
    Lesson {
        names: &["complete", "nodups"],
        sentence: "A grid is complete if no row of any view has a digit twice.",
        example: "map complete . take 4 . expand . choices",
        puzzle: "123434122143.321",
    },
    Lesson {
        names: &["pruneRow", "fixed", "remove"],
        sentence: "A digit that is fixed in a row can be struck from its open cells, \
            since complete would reject every grid that repeats it.",
        example: "map pruneRow . choices",
        puzzle: TINY,
    },
    Lesson {
        names: &["pruneBy"],
        sentence: "To prune the columns or the boxes, turn them into rows, prune those, and turn them back.",
        example: "pruneBy cols . choices",
        puzzle: TINY,
    },
    Lesson {
        names: &["prune", "solvePrune"],
        sentence: "Pruning by all three views loses no solution, and leaves expand far fewer grids to make.",
        example: "filter complete . expand . prune . choices",
        puzzle: TINY,
    },
    Lesson {
        names: &["stable"],
        sentence: "A prune may fix a cell, which gives the next prune more to strike. So repeat it until nothing changes.",
        example: "stable prune . prune . choices",
        puzzle: TWO_PASSES,
    },
    Lesson {
        names: &["expand1"],
        sentence: "When pruning stalls, expand just one cell, one with the fewest choices. \
            Between them, the matrices that come out hold the same grids as before.",
        example: "expand1 . stable prune . choices",
        puzzle: STALLS,
    },
    Lesson {
        names: &["search", "blocked"],
        sentence: "Prune; stop if the matrix is blocked or full; and otherwise split one cell and search each part. \
            This finds just the grids that the specification does, and solves a 9x9 in a moment.",
        example: "search . choices",
        puzzle: pearl_formats::examples::NEEDS_SEARCH.text,
    },
];

pub(super) fn lessons() -> Vec<Value> {
    let lesson = |&Lesson { names, sentence, example, puzzle }| {
        let definition = names.iter().map(|name| definition(name)).join("\n\n");
        json!({"name": names[0], "sentence": sentence, "definition": definition, "example": example, "puzzle": puzzle})
    };
    LESSONS.iter().map(lesson).collect()
}

/// The clauses of a built-in function, as its file has them.
pub(super) fn definition(name: &str) -> String {
    let mut is_inside = false;
    let is_part = |line: &&str| {
        if !line.starts_with(' ') {
            let mut head = line.split(" = ").next().unwrap_or("").split_whitespace();
            let is_it = |word: &str| word.trim_matches('`') == name;
            is_inside = head.clone().next().is_some_and(is_it)
                || (!name.starts_with(char::is_alphabetic) || line.contains('`'))
                    && head.any(is_it);
            is_inside &=
                !line.contains("::") && !line.starts_with("infix") && !line.starts_with("--");
        }
        is_inside
    };
    SUDOKU.lines().chain(BASICS.lines()).filter(is_part).join("\n")
}
