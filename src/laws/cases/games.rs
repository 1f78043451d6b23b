//! Random positions under random rules, too loose to expand.

use pearl_check::runner::Input;
use pearl_check::show::Show;
use pearl_derivation::cases::random::{Origin, below, one_in, pick, shuffled};
use pearl_derivation::cases::shrink::narrower;
use pearl_derivation::grid::{Choices, Filled, Matrix};
use pearl_solvers::engine;
use pearl_solvers::engine::Rules;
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
        let (set, found) = match one_in(g, 3) {
            true => (RuleSet::new(shape, vec![Rule::Rows, Rule::Columns, Rule::Blocks]), vec![]),
            false => playable(g, shape),
        };
        let origin = found.first().cloned().unwrap_or_else(|| Origin::new(g, shape)).filled();
        let blanks = if shape.side() > 9 { 50 } else { 58 + below(g, 20) };
        let kept = shuffled(g, shape.cells()).split_off(shape.area() * blanks / 100);
        let marks = Matrix::from_fn(shape, |cell| match kept.contains(&cell) {
            true => Choices::only(origin[cell]),
            false => shape.digits(),
        });
        let (plain, spoiled) = (Game { set, marks, origin }, one_in(g, 8));
        let erased = (0..below(g, 2 * shape.area())).fold(plain.position().marks(), |marks, _| {
            let (cell, digit) = (pick(g, shape.cells()), pick(g, shape.digits()));
            let spared = digit == plain.origin[cell] && (marks[cell].len() == 1 || !spoiled);
            if spared { marks } else { marks.update(cell, marks[cell] - Choices::only(digit)) }
        });
        Game { marks: erased, ..plain }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Game>> {
        let (game, same) = (self.clone(), self.clone());
        let fewer = self.set.fewer().map(move |set| Game { set, ..same.clone() });
        Box::new(
            fewer.chain(narrower(&self.marks).map(move |marks| Game { marks, ..game.clone() })),
        )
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
