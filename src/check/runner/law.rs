//! A law as a value: its name, its statement, how it is known and how to check it.

use std::fmt;
use std::sync::LazyLock;

use super::config::Config;
use super::report::Report;
use super::trials::{Input, run};
use crate::verdict::Verdict;

/// How a law is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Random cases agree with it.
    Tested,
    /// Every case of this scope agrees with it.
    Exhaustive(&'static str),
    /// It is proved all the way down. This says by what.
    Proved(&'static str),
    /// Checked steps lead to it from other laws, so it is only as sure as they are.
    Calculated,
}

impl Evidence {
    /// One word for it.
    pub fn name(self) -> &'static str {
        match self {
            Evidence::Tested => "tested",
            Evidence::Exhaustive(_) => "exhaustive",
            Evidence::Proved(_) => "proved",
            Evidence::Calculated => "calculated",
        }
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Evidence::Exhaustive(scope) | Evidence::Proved(scope) => {
                write!(f, "{}: {scope}", self.name())
            }
            Evidence::Tested | Evidence::Calculated => f.write_str(self.name()),
        }
    }
}

type Check = Box<dyn Fn(Config) -> Report + Send + Sync>;
type Property<I> = Box<dyn Fn(&I) -> Verdict + Send + Sync>;

/// An equation with a name and a way to check it.
pub struct Law {
    name: String,
    statement: String,
    /// To find those of a theorem is to check its proof, so that waits until they are asked for.
    grounds: LazyLock<Grounds, Box<dyn FnOnce() -> Grounds + Send>>,
    check: Check,
}

/// How a law is known, and from what.
pub struct Grounds {
    pub evidence: Evidence,
    pub cites: Vec<String>,
    pub rests_on: Vec<String>,
}

impl Grounds {
    pub fn of(evidence: Evidence) -> Grounds {
        Grounds { evidence, cites: vec![], rests_on: vec![] }
    }
}

impl Law {
    /// A law about every case of one of the generators. A case on which it panics refutes it.
    ///
    /// ```
    /// # use pearl_derivation::cases::Case;
    /// # use pearl_check::runner::{Config, Law};
    /// # use pearl_check::verdict::{equal, told_if};
    /// # use pearl_derivation::prune;
    /// let law = Law::new("once-is-enough", "prune . prune = prune", |Case(m)| {
    ///     equal(("twice", prune(&prune(m))), ("once", prune(m)))?;
    ///     told_if(prune(m) != *m)
    /// });
    /// let report = law.check(Config::default());
    /// assert!(!report.ok());
    /// println!("{report}");
    /// ```
    pub fn new<I: Input>(
        name: impl Into<String>,
        statement: impl Into<String>,
        property: impl Fn(&I) -> Verdict + Send + Sync + 'static,
    ) -> Law {
        Law::of_property(name.into(), statement.into(), Box::new(property))
    }

    /// Apart from [`Law::new`], so that it is compiled once for each generator and not for each law.
    fn of_property<I: Input>(name: String, statement: String, property: Property<I>) -> Law {
        Law::checked_by(name, statement, move |config| run(config.inputs(), &*property))
    }

    #[doc(hidden)]
    pub fn checked_by(
        name: impl Into<String>,
        statement: impl Into<String>,
        check: impl Fn(Config) -> Report + Send + Sync + 'static,
    ) -> Law {
        Law::tested(name.into(), statement.into(), Box::new(check))
    }

    fn tested(name: String, statement: String, check: Check) -> Law {
        Law {
            name,
            statement,
            grounds: LazyLock::new(Box::new(|| Grounds::of(Evidence::Tested))),
            check,
        }
    }

    #[doc(hidden)]
    pub fn known_by(self, evidence: Evidence) -> Law {
        self.grounded_by(move || Grounds::of(evidence))
    }

    #[doc(hidden)]
    pub fn grounded_by(self, grounds: impl FnOnce() -> Grounds + Send + 'static) -> Law {
        Law { grounds: LazyLock::new(Box::new(grounds)), ..self }
    }

    /// How it is known, if its check passes.
    pub fn evidence(&self) -> Evidence {
        self.grounds.evidence
    }

    /// The laws at the bottom of its calculation, which are not themselves calculated.
    pub fn rests_on(&self) -> &[String] {
        &self.grounds.rests_on
    }

    /// The laws that its calculation uses directly.
    #[doc(hidden)]
    pub fn cites(&self) -> &[String] {
        &self.grounds.cites
    }

    /// A short name to select it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The equation, in Haskell's notation. `=` is equality, of lists in order too, and `~` is
    /// equality up to order.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// Tries it on random cases, and shrinks the first that fails. If a few cases were asked for and none
    /// told, it tries more, up to the usual number.
    pub fn check(&self, config: Config) -> Report {
        let (report, usual) = ((self.check)(config), Config::default().cases());
        if report.told == 0
            && report.counterexample.is_none()
            && (1..usual).contains(&config.cases())
        {
            return self.check(config.with_cases(usual.min(2 * config.cases())));
        }
        report
    }
}
