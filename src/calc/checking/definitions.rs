//! The definitions of a text: of a `.calc` file among its laws, or of any file that is loaded.

use std::collections::BTreeSet;

use pearl_haskell::mistake::{Checked, Mistake};
use pearl_haskell::program::{Program, library};
use pearl_haskell::syntax::{Token, tokens, unliterate};

use crate::claims::items::{declaration, defined_name, is_declaration, items};

/// The built-in definitions, and those of any files that have been loaded.
#[derive(Clone)]
pub struct Definitions {
    pub(crate) program: Program,
}

impl Default for Definitions {
    fn default() -> Definitions {
        Definitions { program: library().clone() }
    }
}

impl Definitions {
    /// These and a file's, whose names hide any that are here. Its name says whether it is Haskell,
    /// literate Haskell or a `.calc` file. A fault is told as `LINE:COLUMN: cause`.
    pub fn with_file(&self, name: &str, source: &str) -> Result<Definitions, String> {
        let name = name.to_lowercase();
        let program = if name.ends_with(".calc") {
            let (tokens, mut defining) = (tokens(source), Defining::default());
            let items = items(&tokens, source);
            let mut runs = items
                .chunk_by(|a, b| is_declaration(a) == is_declaration(b))
                .filter(|run| is_declaration(run[0]));
            runs.try_fold(self.program.clone(), |program, run| {
                let (program, mut faults) = defining.add(&program, run, source);
                if faults.is_empty() { Ok(program) } else { Err(faults.remove(0).1) }
            })
        } else if name.ends_with(".lhs") {
            self.program.with_module(&unliterate(source))
        } else {
            self.program.with_module(source)
        };
        program.map(|program| Definitions { program }).map_err(|it| it.told(source))
    }

    /// The built-in names that mean something else here.
    pub fn hidden(&self) -> Vec<&str> {
        self.program.hidden_since(library())
    }

    /// Each name with its type.
    pub fn signatures(&self) -> Vec<(&str, String)> {
        let program = &self.program;
        program
            .names()
            .into_iter()
            .map(|(global, name)| (name, program.datatypes.show_scheme(&program[global].scheme)))
            .collect()
    }
}

/// The names that a `.calc` file has defined so far.
#[derive(Default)]
pub(super) struct Defining(BTreeSet<String>);

impl Defining {
    /// The program with a run of declarations, and the name and fault of each that fails.
    pub fn add(
        &mut self,
        program: &Program,
        run: &[&[Token]],
        source: &str,
    ) -> (Program, Vec<(Option<String>, Mistake)>) {
        // Together, they may use each other in any order.
        if let Ok(program) = self.together(program, run, source) {
            return (program, vec![]);
        }
        let name = |item: &[Token]| defined_name(item).map(|it| it.text);
        let (mut program, mut faults) = (program.clone(), Vec::new());
        for clauses in run.chunk_by(|a, b| name(a).is_some() && name(a) == name(b)) {
            match (self.together(&program, clauses, source), name(clauses[0])) {
                (Ok(longer), _) => program = longer,
                (Err(mistake), name) => {
                    program = name.iter().fold(program, |program, name| {
                        program.with_unusable(name, "its definition has a fault")
                    });
                    faults.push((name.map(|it| format!("def-{it}")), mistake));
                }
            }
        }
        (program, faults)
    }

    fn together(
        &mut self,
        program: &Program,
        items: &[&[Token]],
        source: &str,
    ) -> Checked<Program> {
        let names: Vec<_> = items.iter().filter_map(|it| defined_name(it)).collect();
        if let Some(name) = names.iter().find(|it| self.0.contains(&*it.text)) {
            return Err(name
                .span
                .mistake("an item above already has this name")
                .advising("The clauses of one function must follow each other."));
        }
        let program = program
            .with(&items.iter().map(|it| declaration(it)).collect::<Checked<Vec<_>>>()?, source)?;
        self.0.extend(names.iter().map(|it| it.text.to_string()));
        Ok(program)
    }
}
