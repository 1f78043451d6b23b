//! Tests of private modules that stand almost alone.
//!
//! They are included by path. A `#[test]` in `src` would have the whole library compiled a second
//! time, which takes minutes. The modules at the end stand in for what they import.
#![cfg(feature = "cli")]
#![allow(dead_code, reason = "a test uses only part of the module that it includes")]

#[path = "../../src/budget.rs"]
mod budget;
#[path = "../../src/text/cover/bytes.rs"]
mod bytes;
#[path = "../../src/report/numbers.rs"]
mod numbers;
#[path = "../../src/cli/pool.rs"]
mod pool;
#[path = "../../src/walk.rs"]
mod walk;

#[path = "../../src/laws/proofs/circuit.rs"]
mod circuit;
#[path = "../../src/laws/proofs/claims.rs"]
mod claims;
#[path = "../../src/laws/proofs/lemmas.rs"]
mod lemmas;
#[path = "../../src/laws/proofs/proof.rs"]
mod proof;
#[path = "../../src/laws/proofs/sat.rs"]
mod sat;
#[path = "../../src/laws/proofs/symbolic.rs"]
mod symbolic;
#[path = "../../src/laws/proofs/theorems.rs"]
mod theorems;

#[path = "../../src/lanes"]
mod lanes {
    pub mod triads;
    pub mod word;
}

mod proofs;
mod threads;
mod walking;
mod words;

use sudoku_pearl as grid;

type Numbered<T> = (usize, T);

mod console {
    pub enum Status {
        Invalid = 2,
    }
}

mod laws {
    pub mod show {
        pub use sudoku_pearl::laws::Show;

        pub fn side_by_side<T: Show>(left: (&str, &T), right: (&str, &T)) -> String {
            left.1.show() + &right.1.show()
        }
    }
}

mod text {
    pub use sudoku_pearl::text::ReadError;

    pub mod draw {
        pub fn printable(text: &str) -> String {
            text.into()
        }
    }

    pub mod read {
        /// All at once. That the real one does not mind where its input is cut is the law `read-chunks`.
        pub fn lines(
            chunks: impl Iterator<Item = Vec<u8>>,
        ) -> impl Iterator<Item = Result<(usize, String), super::ReadError>> {
            let bytes: Vec<u8> = chunks.flatten().collect();
            let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
            let lines: Vec<_> = text.split_terminator(['\r', '\n']).map(String::from).collect();
            (1..).zip(lines).map(Ok)
        }
    }
}
