//! One case of an equation: a value for each of its variables, and for what its sides are applied to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use itertools::{Itertools, iproduct};
use pearl_check::runner::Tried;
use pearl_check::show::Show;
use pearl_derivation::cases::oracle;
use pearl_derivation::cases::puzzles::marks;
use pearl_derivation::cases::random::{one_in, pick, seed};
use pearl_derivation::cases::size::Size;
use pearl_derivation::grid::{Choices, Matrix, Shape};
use quickcheck::Gen;

use super::data::{self, Aim, holds_marks};
use super::finding::Exhibit;
use crate::draw::{drawn, figure};
use crate::eval::Machine;
use crate::eval::value::{Data, Eval, Kind, Value};
use crate::infer::Signature;
use crate::item::Instance;
use crate::primitive::{Primitive, Primitives};
use crate::term::Term;
use crate::types::Type;

/// What an equation needs to be given.
pub struct Plan {
    /// Its variables, and then what its sides are applied to.
    pub inputs: Vec<(char, Type)>,
    pub variables: usize,
    pub result: Type,
    pub aim: Aim,
}

#[derive(Clone)]
pub struct Arguments {
    pub plan: Rc<Plan>,
    pub shape: Shape,
    values: Vec<Argument>,
}

#[derive(Clone)]
enum Argument {
    Data(Data),
    /// A function that hashes what it is given with this, and makes a random result from that.
    Random(u64),
    /// A random function on matrices would seldom be a view.
    View(Primitive),
}

/// The points at which each random function was used, and what it gave.
pub type Points = Rc<RefCell<BTreeMap<(char, Vec<Data>), Data>>>;

impl Plan {
    pub fn new(signature: &Signature, lines: &[&Term]) -> Rc<Plan> {
        let (takes, result) = signature.value.uncurried();
        let inputs = takes.into_iter().fold(signature.variables.clone(), |mut inputs, it| {
            let usual = if holds_marks(it) {
                'm'
            } else if it.is_grid() {
                'g'
            } else {
                'x'
            };
            let mut letters = [usual].into_iter().chain(('a'..='z').rev());
            let free = letters.find(|letter| inputs.iter().all(|it| it.0 != *letter));
            inputs.push((free.unwrap_or(usual), it.clone()));
            inputs
        });
        let uses = lines.iter().fold(Primitives::default(), |all, line| all.and(line.uses()));
        let largest = lines.iter().map(|line| line.largest()).max().unwrap_or(0);
        let has = |wanted: &[Primitive]| uses.has_any(wanted);
        let aim = Aim {
            size: Size::grids(16),
            takes_puzzles: has(&[
                Primitive::Choices,
                Primitive::ChoicesMap,
                Primitive::ChoicesComp,
            ]),
            multiplies: has(&[
                Primitive::Cp,
                Primitive::CpRec,
                Primitive::CpFold,
                Primitive::Expand,
            ]),
            longest: 8 + largest.min(200_000) as usize,
            numbers: 6,
            room: 1200 + 4 * largest.min(200_000) as usize,
        };
        Rc::new(Plan { inputs, variables: signature.variables.len(), result: result.clone(), aim })
    }

    /// The type of its only input, if it has just one.
    pub fn sole_input(&self) -> Option<&Type> {
        self.inputs.iter().map(|it| &it.1).exactly_one().ok()
    }

    fn has_a_shape(&self) -> bool {
        self.inputs.iter().flat_map(|it| it.1.parts()).any(|it| it.item_as(Type::Line).is_some())
    }
}

impl Instance {
    /// The inputs are those of the statement, and must suit every line.
    pub(super) fn plan(&self) -> Rc<Plan> {
        let lines = self.steps.iter().map(|step| &step.equation.right);
        let lines = [&self.equation.left, &self.equation.right].into_iter().chain(lines);
        Plan::new(&self.signature, &lines.collect_vec())
    }
}

impl Arguments {
    pub fn random(g: &mut Gen, plan: &Rc<Plan>, shape: Shape, size: Size) -> Arguments {
        // Small numbers repeat, which `nub` and `nodups` need, but `take` needs large ones.
        let numbers = if one_in(g, 4) { 2 * plan.aim.longest } else { plan.aim.numbers };
        let aim = Aim { numbers, size, ..plan.aim };
        let argument = |(_, it): &(char, Type)| match it {
            Type::Function(parts)
                if parts[0] == parts[1] && parts[0].cell().is_some() && one_in(g, 2) =>
            {
                Argument::View(pick(g, [Primitive::Rows, Primitive::Cols, Primitive::Boxs]))
            }
            Type::Function(_) => Argument::Random(seed(g)),
            _ => Argument::Data(data::random(g, it, shape, aim)),
        };
        Arguments { plan: plan.clone(), shape, values: plan.inputs.iter().map(argument).collect() }
    }

    /// The case in which the only input is `data`.
    pub fn of(plan: &Rc<Plan>, shape: Shape, data: Data) -> Arguments {
        Arguments { plan: plan.clone(), shape, values: vec![Argument::Data(data)] }
    }

    /// Whether each of Bird's functions did something. Where there is a split, that is what matters.
    /// And with no list of two items, there is no order to get wrong.
    pub fn told(&self, machine: &Machine) -> bool {
        use Primitive::*;
        let searches = [Search, SearchRec, SearchFirst, Expand1];
        let watched: &[Primitive] = if searches.iter().any(|&it| machine.was_called(it)) {
            &searches
        } else {
            &[PruneRow, PruneBy, Prune, Complete, Blocked]
        };
        let lengths = self.values.iter().filter_map(|it| match it {
            Argument::Data(Data::List(items)) => Some(items.len()),
            _ => None,
        });
        self.values.is_empty()
            || lengths.max().is_none_or(|it| it > 1)
                && !watched.iter().any(|&it| machine.was_idle(it))
    }

    pub fn values(&self, machine: &Machine, points: &Points) -> Vec<(char, Value)> {
        let value = |((letter, it), argument): (&(char, Type), &Argument)| match argument {
            Argument::Data(data) => (*letter, data.value()),
            Argument::View(view) => (*letter, Value::primitive(*view, vec![])),
            Argument::Random(salt) => {
                (*letter, self.function((*letter, *salt), it, machine, points))
            }
        };
        self.plan.inputs.iter().zip(&self.values).map(value).collect()
    }

    fn function(
        &self,
        (letter, salt): (char, u64),
        it: &Type,
        machine: &Machine,
        points: &Points,
    ) -> Value {
        let (takes, gives) = it.uncurried();
        let (gives, shape, aim) = (
            gives.clone(),
            self.shape,
            Aim { longest: self.plan.aim.longest.min(16), ..self.plan.aim },
        );
        let (machine, points) = (machine.clone(), points.clone());
        let run = move |args: &[Value]| -> Eval<Value> {
            let args: Vec<Data> = args.iter().map(|arg| machine.force(arg)).try_collect()?;
            let mut hasher = DefaultHasher::new();
            (salt, &args).hash(&mut hasher);
            let make = || {
                data::random(&mut Gen::from_size_and_seed(16, hasher.finish()), &gives, shape, aim)
            };
            let result = points.borrow_mut().entry((letter, args)).or_insert_with(make).value();
            // Forcing it is how it is paid for.
            machine.force(&result).map(|_| result)
        };
        Value::node(Kind::Foreign(takes.len(), Rc::new(run)), vec![])
    }

    /// The same, with this puzzle for each matrix or puzzle among them.
    pub fn on_puzzle(&self, m: &Matrix<Choices>) -> Arguments {
        let replaced = |((_, it), argument): (&(char, Type), &Argument)| match it {
            _ if holds_marks(it) => Argument::Data(Data::of_matrix(m, Data::of_choices)),
            _ if it.is_grid() => Argument::Data(Data::of_grid(&m.map(|cell| cell.single()))),
            _ => argument.clone(),
        };
        let values = self.plan.inputs.iter().zip(&self.values).map(replaced).collect();
        Arguments { plan: self.plan.clone(), shape: m.shape(), values }
    }

    /// The first matrix or puzzle among them.
    pub fn marks(&self) -> Option<Matrix<Choices>> {
        self.plan.inputs.iter().zip(&self.values).find_map(|((_, it), argument)| match argument {
            Argument::Data(data) if holds_marks(it) => data.as_marks(self.shape),
            Argument::Data(data) if it.is_grid() => Some(marks(&data.as_grid(self.shape)?)),
            _ => None,
        })
    }
}

impl Arguments {
    /// Each input, unless one is a random function, which is known only by its points.
    pub fn exhibits(&self) -> Option<Vec<Exhibit>> {
        let exhibit = |((letter, it), argument): (&(char, Type), &Argument)| {
            let (text, figure) = match argument {
                Argument::Data(data) => {
                    (drawn(data, it, self.shape, 100), figure(data, it, self.shape))
                }
                Argument::View(view) => (view.name().into(), None),
                Argument::Random(_) => return None,
            };
            Some(Exhibit { name: letter.to_string(), text, figure })
        };
        self.plan.inputs.iter().zip(&self.values).map(exhibit).collect()
    }
}

impl Show for Arguments {
    fn show(&self) -> String {
        let shown =
            self.plan.inputs.iter().zip(&self.values).filter_map(|((letter, it), argument)| {
                Some(match argument {
                    Argument::Data(data) => match drawn(data, it, self.shape, 100) {
                        drawing if drawing.contains('\n') => format!("{letter}:\n{drawing}\n"),
                        line => format!("{letter} = {line}\n"),
                    },
                    Argument::View(view) => format!("{letter} = {}\n", view.name()),
                    Argument::Random(_) => return None,
                })
            });
        shown.collect()
    }
}

impl Tried for Arguments {
    /// Each argument in turn, and then new cases: smaller ones, or solvable ones of the same size.
    fn smaller(&self) -> Box<dyn Iterator<Item = Arguments>> {
        let case = self.clone();
        let nearby = (0..self.values.len()).flat_map(move |at| {
            let smaller = match &case.values[at] {
                Argument::Data(data) => {
                    Some(data::smaller(data, &case.plan.inputs[at].1, case.shape))
                }
                _ => None,
            };
            let case = case.clone();
            smaller.into_iter().flatten().map(move |data| {
                let mut case = case.clone();
                case.values[at] = Argument::Data(data);
                case
            })
        });
        let (plan, own) = (self.plan.clone(), self.shape);
        let usual =
            [(2, 2), (3, 2), (2, 3), (3, 3)].into_iter().flat_map(|(w, h)| Shape::new(w, h));
        let shapes = usual.filter(|it| it.side() < own.side() && plan.has_a_shape());
        let shapes = shapes.chain(Some(own).filter(|_| self.solutions() == Some(0))).collect_vec();
        let made = move |(shape, seed)| {
            Arguments::random(
                &mut Gen::from_size_and_seed(16, seed),
                &plan,
                shape,
                Size::grids(256),
            )
        };
        let fresh = iproduct!(shapes, 0..200).map(made);
        Box::new(nearby.chain(fresh.filter(move |it| it.shape != own || it.solutions() > Some(0))))
    }

    fn solutions(&self) -> Option<usize> {
        oracle::count(&self.marks()?)
    }
}
