//! The laws of writing a setter's clues and reading them back.

use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::{Plain, Show};
use pearl_check::verdict::{Verdict, each, equal, told_if};
use pearl_derivation::cases::random::{Origin, below, one_in, pick, shape_among, shuffled};
use pearl_derivation::grid::{Cell, Choices, Filled, Shape};
use pearl_formats::setters::geometry::{diagonal, negative, pieces};
use pearl_formats::{Layout, Puzzle};
use pearl_solvers::rules::{Clue, Edge, Mark, Regions};
use quickcheck::{Arbitrary, Gen};

use super::texts::{groups, read_one};
use crate::cases::ruled::jigsaw;

/// A puzzle with any clues, in any regions or none, and some grids to try the clues on.
#[derive(Clone)]
pub(super) struct Clued(pub Puzzle, Vec<Filled>);

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new(
            "clues-read-write",
            "read (write layout p) = [p], clues and regions too, in every layout",
            |Clued(p, _)| {
                for layout in [Layout::Grid, Layout::Line, Layout::Compact] {
                    let again = read_one(&p.write(layout))?;
                    let twice = read_one(&again.write(Layout::Preserve))?;
                    equal(("written", essence(p)), ("read back", essence(&again)))?;
                    equal(("written", essence(p)), ("preserved", essence(&twice)))?;
                }
                told_if(!p.clues.is_empty())
            },
        ),
        Law::new(
            "iss-read-write",
            "what to_iss writes of p is read as a puzzle that allows the same grids",
            |Clued(p, grids)| {
                // Together the clues allow no grid, so each is also tried alone.
                let alone = p.clues.iter().map(|clue| p.clone().with_clues([clue.clone()]));
                each(alone.chain([p.clone()]).map(|p| survives_iss(&p, grids)))
            },
        ),
    ]
}

/// The cells, the clues, and which cells share a row, a column or a region.
type Essence = (Vec<Choices>, Vec<Clue>, Vec<Vec<Cell>>);

fn essence(p: &Puzzle) -> Plain<Essence> {
    Plain((p.cells.clone(), p.clues.clone(), groups(p)))
}

fn survives_iss(p: &Puzzle, grids: &[Filled]) -> Verdict {
    let Ok(text) = p.to_iss() else { return told_if(false) };
    let again = read_one(&text)?;
    equal(("its regions", Plain(groups(p))), (&text, Plain(groups(&again))))?;
    let verdicts = |p: &Puzzle| Plain(grids.iter().map(|grid| allows(p, grid)).collect_vec());
    equal(("which grids it allows", verdicts(p)), (&text, verdicts(&again)))?;
    told_if(verdicts(p).0.contains(&true))
}

fn allows(p: &Puzzle, grid: &Filled) -> bool {
    let keeps = |clue: &Clue| {
        clue.ok(p.shape, &clue.cells(p.shape).iter().map(|&cell| grid[cell]).collect_vec())
    };
    p.cells.iter().zip(grid.cells()).all(|(choices, &digit)| choices.contains(digit))
        && p.clues.iter().all(keeps)
}

impl Arbitrary for Clued {
    fn arbitrary(g: &mut Gen) -> Clued {
        let boxes = shape_among(g, &[(2, 2), (3, 2), (2, 3), (3, 3), (3, 3), (5, 1), (4, 3)]);
        let grids = (0..4).map(|_| Origin::new(g, boxes).filled()).collect_vec();
        let cell = |&digit| if one_in(g, 40) { Choices::only(digit) } else { boxes.digits() };
        let mut puzzle = Puzzle::new(boxes, grids[0].cells().map(cell).collect());
        // The first row is whole, so that the text shows which labels it has.
        if boxes.side() > 9 {
            for col in 0..boxes.side() {
                puzzle.cells[col] = Choices::only(grids[0][Cell::new(0, col)]);
            }
        }
        let scattered = shuffled(g, boxes.cells().map(|cell| cell.row));
        match below(g, 6) {
            0 => puzzle.regions = Regions::new(jigsaw(g, boxes)).ok(),
            1 => puzzle.regions = Regions::new(scattered).ok(),
            _ => {}
        }
        // Boxes that are whole rows add no rule.
        if puzzle.regions.is_some() || one_in(g, 8) {
            puzzle.shape = Shape::new(boxes.side(), 1).unwrap_or(boxes);
        }
        let mut clues = (0..below(g, 8)).map(|_| random_clue(g, &puzzle, &grids[0])).collect_vec();
        if one_in(g, 4) {
            let marks =
                pick(g, [[Mark::White(1), Mark::Black(2)], [Mark::Total(10), Mark::Total(5)]]);
            let negatives = marks.map(|mark| negative(mark, &clues));
            clues.extend(negatives);
        }
        Clued(Puzzle { states_rules: true, ..puzzle.with_clues(clues) }, grids)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Clued>> {
        let Clued(puzzle, grids) = self.clone();
        let several = if puzzle.clues.len() > 1 { puzzle.clues.clone() } else { vec![] };
        let alone = move |clue| Clued(puzzle.clone().with_clues([clue]), grids.clone());
        Box::new(several.into_iter().map(alone))
    }
}

/// A clue of any kind. Its numbers are taken from `grid`, so that it often allows that.
fn random_clue(g: &mut Gen, puzzle: &Puzzle, grid: &Filled) -> Clue {
    use Clue::*;
    let (shape, side) = (puzzle.shape, puzzle.shape.side());
    let cells = (0..2 + below(g, 3)).map(|_| pick(g, shape.cells())).collect_vec();
    let sum = |cells: &[Cell]| cells.iter().map(|&cell| grid[cell].get()).sum();
    let (corner, index) = (Cell::new(below(g, side - 1), below(g, side - 1)), below(g, side));
    let pair =
        [corner, if one_in(g, 4) { cells[0] } else { Cell::new(corner.row + 1, corner.col) }];
    let edge =
        pick(g, [Edge::Left(index), Edge::Right(index), Edge::Top(index), Edge::Bottom(index)]);
    let inwards = edge.line(shape);
    let marks = [
        Mark::White(1),
        Mark::White(3),
        Mark::Black(2),
        Mark::Total(10),
        Mark::Total(sum(&pair)),
        Mark::Greater,
    ];
    let steps = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
    let enters =
        |&(down, right): &(isize, isize)| diagonal(shape, inwards[0], (-down, -right)).len() == 1;
    let slant = diagonal(shape, inwards[0], pick(g, steps.filter(enters)));
    let kinds = [
        Cage(sum(&cells), cells.clone()),
        Sum(sum(&cells), cells.clone()),
        LittleKiller(sum(&slant), slant),
        Arrow { bulb: cells[..1].into(), shaft: cells[1..].into() },
        Arrow { bulb: pair.into(), shaft: cells.clone() },
        Whisper(below(g, side), cells.clone()),
        RegionSum(vec![cells[..1].into(), cells[1..].into()]),
        RegionSum(if puzzle.has_regions() {
            pieces(&|cell| puzzle.region_of(cell), &cells)
        } else {
            vec![cells.clone(); 2]
        }),
        Marked(pick(g, marks), pair),
        Marked(pick(g, marks), pair),
        // With no mark to spare, the other negative rules are made last.
        Unmarked(pick(g, marks), vec![[cells[0], cells[0]], pair]),
        Unmarked(Mark::White(1), vec![]),
        Quadruple(corner, vec![grid[corner], grid[cells[0]]]),
        Sandwich(below(g, 9), edge),
        XSum(sum(&inwards[..grid[inwards[0]].get()]), edge),
        Skyscraper(1 + below(g, 3), edge),
        pick(g, [ColumnIndex, RowIndex])(corner),
        pick(g, [Odd, Even])(corner),
        pick(g, [FallingDiagonal, RisingDiagonal, Disjoint(grid.shape()), AntiKnight, AntiKing]),
    ];
    let line = pick(g, [Region, Thermo, Renban, Palindrome, Zipper, Between, Entropic, Clones]);
    if one_in(g, 4) { line(cells) } else { pick(g, kinds) }
}

impl Show for Clued {
    fn show(&self) -> String {
        self.0.write(Layout::Grid)
    }
}

impl Input for Clued {}
