//! The rules in words, to go beside their pictures.

use pearl_derivation::grid::Shape;
use pearl_solvers::rules::{Clue, Mark};

use super::clues::whisper;

/// What the picture of a clue means, or the rule if it has no picture. Clues of a kind share it.
pub(super) fn rule(clue: &Clue, shape: Shape) -> String {
    use Clue::*;
    match clue {
        Cage(..) => "Cage: no repeats, and the total is in the corner.",
        Region(cells) if cells.len() < shape.side() => "Cage with no total: no repeats.",
        Region(_) => "Grey region: no repeats.",
        Sum(..) => "Σ cage: the total is in the corner, and digits may repeat.",
        LittleKiller(..) => "Little killer: the number is the total of the diagonal that it points along.",
        Arrow { .. } => "Arrow: the shaft totals the number in the bulb.",
        Thermo(_) => "Thermometer: digits increase from the bulb.",
        Whisper(gap, _) => {
            let colour = whisper(*gap, shape).1;
            return format!("{colour} whisper line: neighbours on it differ by at least {gap}.");
        }
        Renban(_) => "Pink renban line: consecutive digits, in any order.",
        Palindrome(_) => "Grey palindrome line: the same from both ends.",
        Zipper(_) => "Lilac zipper line: cells equally far from the middle have one total, which is the middle digit if there is one.",
        Between(_) => "Violet between line: its digits lie strictly between those in the two circles.",
        RegionSum(_) => "Blue region sum line: its pieces in each region have one total.",
        Entropic(_) => "Peach entropic line: any three in a row are one low, one middle and one high.",
        Marked(Mark::Greater, _) => "Inequality: the orange sign points at the smaller digit.",
        Marked(mark @ Mark::Total(_), _) => return format!("Boxed {mark}: {}.", meaning(*mark)),
        Marked(mark, _) => {
            let name = mark.to_string();
            return format!("{}{}: {}.", name[..1].to_uppercase(), &name[1..], meaning(*mark));
        }
        Unmarked(Mark::White(1), spared) if spared.is_empty() => NON_CONSECUTIVE,
        Unmarked(mark, _) => {
            return format!("Every {mark} is given: between unmarked neighbours it is never so that {}.", meaning(*mark));
        }
        Quadruple(..) => "Quadruple: the four cells round the circle include its digits.",
        Clones(_) => "Clones: shaded cells with the same letter are equal.",
        Sandwich(..) => "Sandwich: a plain number outside totals the digits between the lowest and the highest.",
        XSum(..) => "X-sum: a circled number totals the first X digits, where X is the first digit.",
        Skyscraper(..) => "Skyscraper: a boxed number counts the digits that exceed all before them.",
        ColumnIndex(_) => "Pink indexer: its digit is the column in which its row holds its own column's number.",
        RowIndex(_) => "Blue-framed indexer: its digit is the row in which its column holds its own row's number.",
        Odd(_) => "Grey circle: odd.",
        Even(_) => "Grey square: even.",
        FallingDiagonal | RisingDiagonal => "Blue diagonal: no repeats.",
        Disjoint(_) => "Disjoint groups: cells at the same place in their boxes differ.",
        AntiKnight => "Anti-knight: cells a knight's move apart differ.",
        AntiKing => "Anti-king: cells a king's move apart differ.",
    }
    .into()
}

const NON_CONSECUTIVE: &str = "Non-consecutive: cells that share an edge do not differ by 1.";

fn meaning(mark: Mark) -> String {
    match mark {
        Mark::White(difference) => format!("the digits differ by {difference}"),
        Mark::Black(ratio) => format!("one digit is {ratio} times the other"),
        Mark::Total(total) => format!("the digits total {total}"),
        Mark::Greater => "the first digit is the greater".into(),
    }
}
