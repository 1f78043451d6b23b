//! Adding the declarations of a file to a program.

use std::sync::Arc;

use super::checker::Checker;
use super::components::components;
use super::expr::{Expr, Global, Signature};
use super::inference::{Member, Owner};
use super::resolver::{Resolver, shallow};
use super::{Body, Definition, Program};
use crate::mistake::{Checked, Span};
use crate::syntax::tree::{Declaration, Fixity, Import};
use crate::syntax::{Parser, tokens};
use crate::types::{Classes, Scheme, Type};

const MOST_DEFINITIONS: usize = 5000;

/// The modules of which the library has the usual functions.
const MODULES: [&str; 8] = [
    "Prelude",
    "Data.List",
    "Data.Char",
    "Data.Maybe",
    "Data.Ord",
    "Data.Function",
    "Basics",
    "Sudoku",
];

/// A definition whose names have been looked up.
struct Draft {
    name: Arc<str>,
    fixity: Fixity,
    /// Its signature and value, or why it cannot be used.
    parts: Result<(Option<Signature>, Expr), Arc<str>>,
    mentions: Vec<Global>,
    cycle: Arc<[Global]>,
}

impl Program {
    /// This program and a file of Haskell, whose names hide any that are here already.
    pub fn with_module(&self, source: &str) -> Checked<Program> {
        self.with(&Parser::new(&tokens(source)).module()?, source)
    }

    pub fn with(&self, declarations: &[Declaration], source: &str) -> Checked<Program> {
        let mut program = self.clone();
        for declaration in declarations {
            if let Declaration::Import(import) = declaration {
                program.import(import);
            }
        }
        program.add_types(declarations)?;
        let mut drafts = program.drafts(declarations, source)?;
        let schemes = program.check(&mut drafts, source)?;
        for (Draft { name, fixity, parts, mentions, cycle }, scheme) in
            drafts.into_iter().zip(schemes)
        {
            let body = parts.map_or_else(Body::Unusable, |(_, value)| Body::Haskell(value));
            program.define(Definition { name, scheme, body, fixity, mentions, cycle });
        }
        Ok(program)
    }

    /// This program and a name whose definition failed, so that its uses do not mean something else.
    pub fn with_unusable(&self, name: &Arc<str>, why: &str) -> Program {
        let mut program = self.clone();
        if self.definitions.len() < MOST_DEFINITIONS {
            program.define(Definition::leaf(
                name.clone(),
                anything(),
                Body::Unusable(why.into()),
                Fixity::default(),
            ));
        }
        program
    }

    pub(super) fn define(&mut self, definition: Definition) {
        // The hidden whole of a pattern has a space in its name.
        if !definition.name.contains(' ') {
            self.values.insert(definition.name.clone(), Global(self.definitions.len() as u32));
        }
        self.definitions.push(Arc::new(definition));
    }

    fn import(&mut self, Import { module, qualifier, brings_group }: &Import) {
        if !MODULES.contains(&&*module.text) {
            self.missing_module = Some(module.text.clone());
            return;
        }
        if let Some(&group) = self.built_in.get("group").filter(|_| *brings_group) {
            self.values.insert("group".into(), group);
        }
        if self.values.len() < MOST_DEFINITIONS {
            let shown = self.built_in.iter().filter(|it| !it.0.starts_with("runtime"));
            self.values.extend(
                shown.map(|(name, &global)| (format!("{}.{name}", qualifier.text).into(), global)),
            );
        }
    }

    fn drafts(&mut self, declarations: &[Declaration], source: &str) -> Checked<Vec<Draft>> {
        let mut resolver = Resolver::new(self);
        let gathered = resolver.gathered(declarations)?;
        if let Some(extra) = gathered.get(MOST_DEFINITIONS - self.definitions.len()) {
            return Err(extra
                .name
                .span
                .mistake(format!("a program may have {MOST_DEFINITIONS} definitions")));
        }
        let first = self.definitions.len() as u32;
        resolver.added = gathered
            .iter()
            .zip(first..)
            .map(|(it, at)| (it.name.text.clone(), Global(at)))
            .collect();
        let mut drafts = Vec::new();
        for it in &gathered {
            let fixity = resolver.fixities.get(&it.name.text).copied().unwrap_or_default();
            resolver.leave(0);
            let parts = match resolver.definition(it) {
                Ok((signature, value)) => Ok((signature, shallow(value)?)),
                Err(mistake) if mistake.is_outside => {
                    Err(reason(mistake.span, &mistake.cause, source))
                }
                Err(mistake) => return Err(mistake),
            };
            let mut mentions: Vec<_> =
                parts.iter().flat_map(|it| it.1.parts()).filter_map(Expr::global).collect();
            mentions.sort_unstable();
            mentions.dedup();
            drafts.push(Draft {
                name: it.name.text.clone(),
                fixity,
                parts,
                mentions,
                cycle: Arc::new([]),
            });
        }
        self.locals = resolver.locals;
        Ok(drafts)
    }

    /// The scheme of each. One that uses an unusable definition becomes unusable too.
    fn check(&self, drafts: &mut [Draft], source: &str) -> Checked<Vec<Scheme>> {
        let first = self.definitions.len();
        let global = |at: usize| Global((first + at) as u32);
        let siblings = |draft: &Draft| {
            draft.mentions.iter().filter_map(|it| (it.0 as usize).checked_sub(first)).collect()
        };
        let edges: Vec<Vec<usize>> = drafts.iter().map(siblings).collect();
        let mut checker = Checker::new(self, source);
        for (members, is_cycle) in components(&edges) {
            let mut used = members.iter().chain(members.iter().flat_map(|&at| &edges[at]));
            let why = used.find_map(|&at| drafts[at].parts.as_ref().err().cloned());
            let cycle: Arc<[Global]> =
                members.iter().filter(|_| is_cycle).map(|&at| global(at)).collect();
            for &at in &members {
                drafts[at].cycle = cycle.clone();
                if let Some(why) = &why {
                    drafts[at].parts = Err(why.clone());
                }
            }
            let member = |&at: &usize| {
                let (signature, value) = drafts[at].parts.as_ref().ok()?;
                Some(Member {
                    owner: Owner::Global(global(at)),
                    name: &drafts[at].name,
                    signature: signature.as_ref(),
                    value,
                })
            };
            checker.members(&members.iter().filter_map(member).collect::<Vec<_>>())?;
            checker.finish();
        }
        Ok((0..drafts.len())
            .map(|at| checker.added.remove(&global(at)).unwrap_or_else(anything))
            .collect())
    }
}

impl Definition {
    /// One that uses no other.
    pub(super) fn leaf(name: Arc<str>, scheme: Scheme, body: Body, fixity: Fixity) -> Definition {
        Definition { name, scheme, body, fixity, mentions: vec![], cycle: Arc::new([]) }
    }
}

fn reason(span: Span, cause: &str, source: &str) -> Arc<str> {
    format!("on line {} of its file, {cause}", span.line(source)).into()
}

fn anything() -> Scheme {
    Scheme { classes: vec![Classes::default()], body: Type::Variable(0) }
}
