//! Random positions under random rules, too loose to expand.

use pearl_check::runner::Input;
use pearl_check::show::Show;
use pearl_derivation::cases::random::{Origin, below, one_in, pick, shuffled};
use pearl_derivation::cases::shrink::narrower;
use pearl_derivation::grid::{Choices, Filled, Matrix};
use pearl_solvers::engine::{self, Rules};
use pearl_solvers::techniques::Position;
use quickcheck::{Arbitrary, Gen};

use super::ruled::{Rule, RuleSet, playable, ruled_shape};

/// Pencil marks in the middle of a game, where the harder techniques have something to find.
#[derive(Clone)]
pub struct Game {
    set: RuleSet,
    pub marks: Matrix<Choices>,
    /// The grid that they were made from, which is nearly always a solution.
    pub origin: Filled,
}

impl Game {
    pub fn rules(&self) -> &Rules {
        &self.set.rules
    }

    pub fn position(&self) -> Position {
        Position::new(self.rules(), &self.marks).expect("the rules were made for this shape")
    }
}

impl Arbitrary for Game {
    fn arbitrary(g: &mut Gen) -> Game {
        let shape = ruled_shape(g);
        let (set, found) = if one_in(g, 3) {
            (RuleSet::new(shape, vec![Rule::Rows, Rule::Columns, Rule::Blocks]), vec![])
        } else {
            playable(g, shape)
        };
        let origin = found.first().cloned().unwrap_or_else(|| Origin::new(g, shape)).filled();
        // Above 9x9, more blanks than this would make the laws too slow.
        let percent_blank = if shape.side() > 9 { 50 } else { 58 + below(g, 20) };
        let mut cells = vec![shape.digits(); shape.area()];
        for cell in shuffled(g, shape.cells()).split_off(shape.area() * percent_blank / 100) {
            cells[shape.index(cell)] = Choices::only(origin[cell]);
        }
        let mut game = Game { set, marks: Matrix::from_cells(shape, &cells), origin };
        game.marks = game.position().marks();
        // Some marks are rubbed out at random, and in a few games those may be true ones.
        let may_lose_the_origin = one_in(g, 8);
        for _ in 0..below(g, 2 * shape.area()) {
            let (cell, digit) = (pick(g, shape.cells()), pick(g, shape.digits()));
            let choices = game.marks[cell];
            if digit != game.origin[cell] || may_lose_the_origin && choices.len() != 1 {
                game.marks = game.marks.update(cell, choices - Choices::only(digit));
            }
        }
        game
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Game>> {
        let (game, same) = (self.clone(), self.clone());
        let fewer_rules = self.set.fewer().map(move |set| Game { set, ..same.clone() });
        let fewer_marks = narrower(&self.marks).map(move |marks| Game { marks, ..game.clone() });
        Box::new(fewer_rules.chain(fewer_marks))
    }
}

impl Show for Game {
    fn show(&self) -> String {
        self.set.show_with(&self.marks)
    }
}

impl Input for Game {
    fn solutions(&self) -> Option<usize> {
        Some(engine::solutions(self.rules(), &self.marks).take(2).count())
    }
}
