//! One case of an equation: a value for each of its variables.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use itertools::{Itertools, iproduct};
use pearl_check::runner::Tried;
use pearl_check::show::Show;
use pearl_derivation::cases::oracle;
use pearl_derivation::cases::puzzles::marks;
use pearl_derivation::cases::random::one_in;
use pearl_derivation::cases::size::Size;
use pearl_derivation::grid::{Marks, Shape, View, boxs, cols, rows};
use pearl_haskell::data::Data;
use pearl_haskell::types::Type;
use quickcheck::Gen;

use super::plan::Plan;
use super::random::{Aim, SALT_BITS, VIEWS};
use super::shrinking::one_changed;
use crate::draw::Exhibit;
use crate::literals::labels;

#[derive(Clone)]
pub struct Case {
    pub(super) plan: Rc<Plan>,
    pub(super) shape: Shape,
    pub(super) values: Vec<Data>,
    /// Whether a case of a smaller side may take its place.
    pub(super) may_change_side: bool,
}

impl Case {
    /// `None` if some type has no finite value.
    pub(super) fn random(g: &mut Gen, plan: &Rc<Plan>, aim: Aim) -> Option<Case> {
        // Small numbers repeat, which `nub` and `nodups` need, but `take` needs large ones.
        let numbers = if aim.longest > 0 && one_in(g, 4) { 2 * aim.longest } else { aim.numbers };
        plan.values_left.set(20_000 + 5 * plan.longest);
        let values =
            plan.inputs().map(|it| Aim { numbers, ..aim }.random(g, it)).collect::<Option<_>>()?;
        Some(Case { plan: plan.clone(), shape: aim.shape, values, may_change_side: true })
    }

    /// The case in which the only input is `data`.
    pub(super) fn of(plan: &Rc<Plan>, shape: Shape, data: Data) -> Case {
        Case { plan: plan.clone(), shape, values: vec![data], may_change_side: true }
    }

    /// The same, with this puzzle for each matrix or puzzle among its values.
    pub(super) fn on_puzzle(&self, m: &Marks) -> Case {
        let replaced = |(it, value): (&Type, &Data)| match labels(it, self.plan.blank) {
            labels if it.is_marks() => labels.marks(m),
            labels if it.is_grid() => labels.grid(&m.map(|cell| cell.single())),
            _ => value.clone(),
        };
        Case {
            shape: m.shape(),
            values: self.plan.inputs().zip(&self.values).map(replaced).collect(),
            ..self.clone()
        }
    }

    /// The first matrix or puzzle among its values.
    pub(super) fn marks(&self) -> Option<Marks> {
        self.plan.inputs().zip(&self.values).find_map(|(it, value)| match it.is_grid() {
            true => Some(marks(&value.as_grid(self.shape)?)),
            false => it.is_marks().then(|| value.as_marks(self.shape))?,
        })
    }

    /// The length of its longest list that is no square.
    pub(super) fn longest(&self) -> Option<usize> {
        let lists = self
            .plan
            .inputs()
            .zip(&self.values)
            .filter(|(it, _)| it.item().is_some() && it.cell().is_none());
        lists.map(|(_, value)| value.items().len()).max()
    }

    /// Whether it is so small that no program that ends should need long for it.
    pub(super) fn is_tiny(&self) -> bool {
        fn weight(data: &Data) -> u64 {
            match data {
                Data::Int(number) => 1 + number.unsigned_abs() / 2,
                Data::List(parts) | Data::Constructed(_, parts) => {
                    parts.iter().take(20).map(weight).fold(1, u64::saturating_add)
                }
                _ => 1 + 20 * u64::from(matches!(data, Data::Big(_))),
            }
        }
        self.values.iter().map(weight).all(|it| it <= 12)
    }

    /// The value of a random function. It is made afresh from a hash of what the function is given.
    pub(super) fn answer(plan: &Plan, shape: Shape, number: u32, arguments: &[Data]) -> Data {
        let views: [View<Data>; 3] = [rows, cols, boxs];
        if let Some(view) = views.get((number % (1 << SALT_BITS)) as usize) {
            let matrix = arguments[0].as_matrix(shape, &|cell| Some(cell.clone()));
            return matrix.map_or_else(
                || arguments[0].clone(),
                |it| Data::of_matrix(&view(&it), &Data::clone),
            );
        }
        let it = plan.function_types.borrow()[(number >> SALT_BITS) as usize].clone();
        let gives = arguments.iter().fold(&it, |it, _| it.arrow().map_or(it, |it| it.1));
        let mut hasher = std::hash::DefaultHasher::new();
        (number, arguments).hash(&mut hasher);
        let aim = Aim {
            longest: plan.longest.min(16),
            room: 64,
            ..Aim::new(plan, shape, Size::grids(16))
        };
        plan.values_left.set(20_000);
        // What has no finite value is never looked at, since no case has one.
        aim.random(&mut Gen::from_size_and_seed(16, hasher.finish()), gives)
            .unwrap_or(Data::List(vec![]))
    }

    /// Each input but the random functions, which are known only by their points.
    pub(super) fn exhibits(&self) -> Vec<Exhibit> {
        let (pen, mut all) = (self.plan.pen(self.shape), Vec::new());
        for (variable, value) in self.plan.equation.variables.iter().zip(&self.values) {
            let name = &variable.name;
            all.extend(match value {
                Data::Function { number, .. } => {
                    VIEWS.get((number % (1 << SALT_BITS)) as usize).map(|&view| Exhibit {
                        name: name.to_string(),
                        text: view.into(),
                        figure: None,
                    })
                }
                _ => Some(pen.exhibit(name, value, &variable.of, 100)),
            });
        }
        all
    }
}

impl Show for Case {
    fn show(&self) -> String {
        let line = |Exhibit { name, text, .. }| {
            if text.contains('\n') {
                format!("{name}:\n{text}\n")
            } else {
                format!("{name} = {text}\n")
            }
        };
        self.exhibits().into_iter().map(line).collect()
    }
}

impl Tried for Case {
    /// Each value in turn, and then new cases: smaller ones, or solvable ones of the same size.
    fn smaller(&self) -> Box<dyn Iterator<Item = Case>> {
        let (case, plan, own) = (self.clone(), self.plan.clone(), self.shape);
        let nearby = one_changed(&self.values, plan.inputs().cloned().collect(), own, &plan)
            .map(move |values| Case { values, ..case.clone() });
        let may_change_side = self.may_change_side;
        let usual = [4, 6, 9]
            .into_iter()
            .filter(|&side| side < own.side() && may_change_side && plan.has_a_square());
        let shapes = usual
            .flat_map(Shape::for_side)
            .chain(Some(own).filter(|_| self.solutions() == Some(0)))
            .collect_vec();
        let made = move |(shape, seed)| {
            let case = Case::random(
                &mut Gen::from_size_and_seed(16, seed),
                &plan,
                Aim::new(&plan, shape, Size::grids(256)),
            )?;
            Some(Case { may_change_side, ..case })
        };
        let fresh = iproduct!(shapes, 0..200).filter_map(made);
        Box::new(nearby.chain(fresh.filter(move |it| it.shape != own || it.solutions() > Some(0))))
    }

    fn solutions(&self) -> Option<usize> {
        oracle::count(&self.marks()?)
    }
}
