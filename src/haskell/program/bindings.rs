//! Gathering clauses and signatures into definitions, at the top of a file or after `let` and `where`.

use std::collections::HashMap;
use std::sync::Arc;

use super::components::components;
use super::expr::{Binding, Clause, Expr, Group, Kind, Signature};
use super::resolver::Resolver;
use crate::mistake::{Checked, Mistake, counted};
use crate::syntax::tree::{self, Declaration, Name, Phrase};

/// One name's definition, as it was written.
pub(super) struct Gathered<'d> {
    pub name: Name,
    signature: Option<&'d tree::Signature>,
    source: Source<'d>,
}

enum Source<'d> {
    Clauses(Vec<&'d tree::Clause>),
    /// A variable of this pattern, which is matched against the hidden definition of this name.
    PartOf(&'d Phrase, Name),
    Outside(&'d Mistake),
}

impl Resolver<'_> {
    /// What these declarations define. Their fixities hold from now on.
    pub(super) fn gathered<'d>(
        &mut self,
        declarations: &'d [Declaration],
    ) -> Checked<Vec<Gathered<'d>>> {
        let mut all: Vec<Gathered> = Vec::new();
        let new = |name: &Name, source| Gathered { name: name.clone(), signature: None, source };
        for declaration in declarations {
            match declaration {
                Declaration::Clause(name, clause) => {
                    match all.last_mut().filter(|last| last.name.text == name.text) {
                        Some(last) => last.add(name, clause)?,
                        None => all.push(new(name, Source::Clauses(vec![clause]))),
                    }
                }
                Declaration::Outside(name, mistake) => {
                    all.pop_if(|last| last.name.text == name.text);
                    all.push(new(name, Source::Outside(mistake)));
                }
                Declaration::Pattern(phrase, clause) => {
                    let (mark, pattern) = (self.mark(), self.pattern(phrase)?);
                    self.leave(mark);
                    let whole = Name {
                        text: format!("pattern {}", phrase.span.start).into(),
                        span: phrase.span,
                    };
                    all.push(new(&whole, Source::Clauses(vec![clause])));
                    for (_, text) in pattern.variables() {
                        all.push(new(
                            &Name { text, span: phrase.span },
                            Source::PartOf(phrase, whole.clone()),
                        ));
                    }
                }
                Declaration::Fixity(fixity, names) => {
                    self.fixities.extend(names.iter().map(|it| (it.text.clone(), *fixity)))
                }
                _ => {}
            }
        }
        signed(all, declarations)
    }

    pub(super) fn definition(&mut self, gathered: &Gathered) -> Checked<(Option<Signature>, Expr)> {
        let Gathered { name, signature, source } = gathered;
        let signature = signature.map(|it| self.program.signature(it)).transpose()?;
        let kind = match source {
            Source::Outside(mistake) => return Err((*mistake).clone()),
            Source::Clauses(clauses) => {
                let clauses: Vec<_> =
                    clauses.iter().map(|it| self.clause(it)).collect::<Checked<_>>()?;
                if let [Clause { patterns, wheres, arms }] = &clauses[..]
                    && (patterns.len(), wheres.len(), arms.len(), arms[0].0.len()) == (0, 0, 1, 0)
                {
                    return Ok((signature, arms[0].1.clone()));
                }
                Kind::Function(Some(name.text.clone()), clauses)
            }
            Source::PartOf(phrase, whole) => {
                let (whole, mark, pattern) =
                    (self.name(whole)?, self.mark(), self.pattern(phrase)?);
                let part = self.name(name)?;
                self.leave(mark);
                Kind::Case(whole, vec![Clause::plain(vec![pattern], part)])
            }
        };
        Ok((signature, Expr::at(name.span, kind)))
    }

    /// What they define stays in scope.
    pub(super) fn local_groups(&mut self, declarations: &[Declaration]) -> Checked<Vec<Group>> {
        let gathered = self.gathered(declarations)?;
        let locals: Vec<_> = gathered.iter().map(|it| self.bind(&it.name.text)).collect();
        let (mut bindings, mut edges) = (Vec::new(), Vec::new());
        for (it, &local) in gathered.iter().zip(&locals) {
            let (signature, value) = self.definition(it)?;
            let sibling = |part: &Expr| {
                if let Kind::Local(used) = *part.kind {
                    locals.binary_search(&used).ok()
                } else {
                    None
                }
            };
            edges.push(value.parts().into_iter().filter_map(sibling).collect());
            bindings.push(Binding { local, name: it.name.text.clone(), signature, value });
        }
        let group = |(members, is_recursive): (Vec<usize>, bool)| Group {
            bindings: members.into_iter().map(|at| bindings[at].clone()).collect(),
            is_recursive,
        };
        Ok(components(&edges).into_iter().map(group).collect())
    }
}

impl<'d> Gathered<'d> {
    fn add(&mut self, name: &Name, clause: &'d tree::Clause) -> Checked<()> {
        let clauses = match &mut self.source {
            Source::Outside(_) => return Ok(()),
            Source::Clauses(clauses) if !clauses[0].patterns.is_empty() => clauses,
            _ => return Err(twice(name)),
        };
        let (count, earlier) =
            (counted(clause.patterns.len(), "argument"), clauses[0].patterns.len());
        if clause.patterns.len() != earlier {
            let cause =
                format!("this clause of `{}` has {count}, but the first has {earlier}", name.text);
            return Err(name
                .span
                .mistake(cause)
                .advising("A pattern such as `x:xs` needs brackets round it."));
        }
        clauses.push(clause);
        Ok(())
    }
}

/// The definitions with their signatures, if each name has just one definition.
fn signed<'d>(
    mut all: Vec<Gathered<'d>>,
    declarations: &'d [Declaration],
) -> Checked<Vec<Gathered<'d>>> {
    let mut places: HashMap<Arc<str>, usize> = HashMap::new();
    for (at, Gathered { name, .. }) in all.iter().enumerate() {
        if places.insert(name.text.clone(), at).is_some() {
            return Err(twice(name));
        }
    }
    for declaration in declarations {
        let Declaration::Signature(names, signature) = declaration else { continue };
        for Name { text, span } in names {
            let at = places.get(text).ok_or_else(|| {
                span.mistake(format!("`{text}` has a signature but no definition"))
            })?;
            if all[*at].signature.replace(signature).is_some() {
                return Err(span.mistake(format!("`{text}` has two signatures")));
            }
        }
    }
    Ok(all)
}

fn twice(Name { text, span }: &Name) -> Mistake {
    span.mistake(format!("`{text}` is already defined above"))
        .advising("The clauses of one function must follow each other.")
}
