//! Running a QuickCheck property from a seed, so that a failure repeats.

use quickcheck::{Gen, QuickCheck, Testable};

/// QuickCheck's `quickcheck!`, but seeded: each function becomes a test.
macro_rules! laws {
    ($($(#[$doc:meta])* fn $name:ident $argument:tt -> bool $body:block)*) => {$(
        #[test]
        $(#[$doc])*
        fn $name() {
            fn property $argument -> bool $body
            $crate::cases::seeded::check(property as fn(_) -> bool);
        }
    )*};
}

pub(crate) use laws;

pub(crate) fn check(property: impl Testable) {
    let random = Gen::from_size_and_seed(16, setting("PEARL_SEED", 1));
    let cases = setting("PEARL_CASES", 200);
    QuickCheck::new().rng(random).tests(cases).max_tests(cases).quickcheck(property);
}

fn setting(name: &str, default: u64) -> u64 {
    let Ok(text) = std::env::var(name) else { return default };
    text.parse().unwrap_or_else(|_| panic!("{name} must be a number"))
}
