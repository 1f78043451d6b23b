//! The instructions of the machine.
//!
//! A function's arguments are the first slots of its frame on the stack, and all else is pushed above
//! them. An instruction that needs a value and finds a thunk runs the thunk, and is then run again.

use std::sync::Arc;

use crate::data::Data;
use crate::program::Primitive;
use crate::types::{ConstructorId, Datatypes, Type};

#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    /// Pushes this slot.
    Copy(u32),
    CopyTwo(u32, u32),
    /// Pushes a value that needs no heap.
    Word(u64),
    /// Pushes one of the code's literals.
    Literal(u32),
    /// Pushes the value of this function of no arguments, which is computed at most once.
    Constant(u32),
    /// Each of these makes one value from so many on top.
    Construct(ConstructorId, u32),
    Partial(u32, u32),
    Suspend(u32, u32),
    /// Puts the item on top in front of the list under it.
    Prepend,
    /// Pushes a cell for a recursive value. `Fill` pops that value into the cell in a slot.
    Placeholder,
    Fill(u32),
    Call(u32),
    TailCall(u32),
    /// Applies the function on top to so many arguments under it.
    Apply(u32),
    TailApply(u32),
    Return,
    Evaluate,
    /// Pushes the fields of a slot if it has this constructor, and otherwise jumps.
    Match {
        slot: u32,
        constructor: ConstructorId,
        otherwise: u32,
    },
    /// Jumps unless a slot is this word.
    Is {
        slot: u32,
        word: i32,
        otherwise: u32,
    },
    /// Pops a Bool, and jumps if it is false.
    Branch(u32),
    Jump(u32),
    /// Leaves so many slots.
    Truncate(u32),
    /// Leaves so many slots, and the top above them.
    Slide(u32),
    /// Fails with one of the code's literals as the cause.
    Fail(u32),
    Arithmetic(Primitive),
    /// The comparison with this number in [`COMPARISONS`].
    Compare(u32),
    /// Evaluates the top in full.
    Force,
    /// Any other primitive, with the number of its type in the code.
    Primitive(Primitive, u32),
    /// Evaluates so many layers of the list in slot 0, as far as it could be a matrix.
    Probe(u32),
    /// Returns what the Rust function gives for slot 0, if that is fit for it.
    Rust(Rust),
    // The rest are the bodies of the fixed functions, which work on their whole frame.
    Applying,
    Forcing,
    Probing,
    Streaming,
    Comparing(u32),
    Asking,
    Stop,
}

/// The fixed functions. Each starts at its own number.
pub(super) const APPLYING: u32 = 0;
pub(super) const FORCING: u32 = 1;
pub(super) const PROBING: u32 = 2;
pub(super) const STREAMING: u32 = 3;
pub(super) const STOP: u32 = 4;
pub(super) const COMPARING: u32 = 5;
/// Functions from here on ask the oracle about 1, 2, ... arguments.
pub(super) const ASKING: u32 = COMPARING + COMPARISONS.len() as u32;

/// An oracle's function takes no more than this at once. What it gives may take more.
pub const MOST_ARITY: usize = 4;

/// Each with a bit for each of less, equal and greater that makes it true.
pub(super) const COMPARISONS: [(Primitive, u8); 7] = [
    (Primitive::Equal, 0b010),
    (Primitive::Unequal, 0b101),
    (Primitive::Less, 0b001),
    (Primitive::AtMost, 0b011),
    (Primitive::Greater, 0b100),
    (Primitive::AtLeast, 0b110),
    (Primitive::Compare, 0),
];

/// The functions of `Sudoku.hs` that the derivation also has in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rust {
    Cols,
    Boxs,
    ChoicesMap,
    ChoicesComp,
    Complete,
    /// It takes only a list that is evaluated already, so it is as lazy as the Haskell.
    Nodups,
    PruneRow,
    Prune,
    Blocked,
    Expand,
    Expand1,
    Search,
    SearchRec,
    SearchFirst,
    /// It knows the boxes of the puzzle in hand, which need not be the usual ones for its side.
    BoxHeight,
}

impl Rust {
    /// Each with its name in Haskell, and the layers of its argument that it looks at.
    pub const ALL: [(Rust, &str, u32); 15] = [
        (Rust::Cols, "cols", 2),
        (Rust::Boxs, "boxs", 2),
        (Rust::ChoicesMap, "choicesMap", 3),
        (Rust::ChoicesComp, "choicesComp", 3),
        (Rust::Complete, "complete", 3),
        (Rust::Nodups, "nodups", 0),
        (Rust::PruneRow, "pruneRow", 3),
        (Rust::Prune, "prune", 4),
        (Rust::Blocked, "blocked", 4),
        (Rust::Expand, "expand", 4),
        (Rust::Expand1, "expand1", 4),
        (Rust::Search, "search", 4),
        (Rust::SearchRec, "searchRec", 4),
        (Rust::SearchFirst, "searchFirst", 4),
        (Rust::BoxHeight, "boxHeight", 1),
    ];
}

#[derive(Clone, Copy)]
pub(super) struct Function {
    pub start: u32,
    pub arity: u32,
}

/// An expression and all that it uses, ready to run.
pub struct Code {
    pub(super) ops: Vec<Op>,
    pub(super) functions: Vec<Function>,
    pub(super) literals: Vec<Data>,
    pub(super) types: Vec<Type>,
    pub(super) datatypes: Arc<Datatypes>,
    /// The function that computes the expression.
    pub(super) entry: u32,
}

impl Code {
    /// With only the fixed functions.
    pub(super) fn fixed(datatypes: Arc<Datatypes>) -> Code {
        let mut ops = vec![Op::Applying, Op::Forcing, Op::Probing, Op::Streaming, Op::Stop];
        ops.extend((0..COMPARISONS.len() as u32).map(Op::Comparing));
        let mut functions: Vec<_> = (0..ASKING).map(|start| Function { start, arity: 1 }).collect();
        // The first argument is the function's number.
        for arity in 2..=MOST_ARITY as u32 + 1 {
            functions.push(Function { start: ops.len() as u32, arity });
            let tuple = ConstructorId::tuple(arity as usize).expect("it is a small tuple");
            ops.extend([Op::Construct(tuple, arity), Op::Force, Op::Asking, Op::Return]);
        }
        Code { ops, functions, literals: vec![], types: vec![], datatypes, entry: 0 }
    }
}
