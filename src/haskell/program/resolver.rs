//! Looking up the names in an expression.

use std::collections::HashMap;
use std::sync::Arc;

use super::expr::{Binder, Clause, Expr, Global, Kind, Local, Pattern, Qualifier};
use super::{Body, Program};
use crate::data::Data;
use crate::mistake::{Checked, Mistake, Span, nearest};
use crate::syntax::tree::{self, Fixity, Form, Name, Phrase};
use crate::types::ConstructorId;

/// Every later pass recurses this deep.
pub(super) const MOST_DEPTH: usize = 300;

/// Names from GHC's Prelude for input, output, monads and floats, and a few from Data.List.
const OUTSIDE: &str = "putStr putStrLn putChar print getLine getChar getContents interact readFile \
    writeFile readLn return pure mapM mapM_ sequence sequence_ traverse fmap >>= >> =<< <$> <*> <> \
    mempty mconcat foldMap / ** sqrt floor ceiling round truncate pi exp log sin cos realToFrac reads shows \
    permutations mapAccumL mapAccumR";

/// Whether a name that is not defined may be a variable of a law. A longer one is likelier a slip.
pub fn is_variable(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c == 's' || c == '\'' || c.is_ascii_digit());
    let is_lower = name.starts_with(char::is_lowercase) && stem.chars().count() <= 3;
    is_lower || name.len() == 1 && name.starts_with(char::is_alphabetic)
}

#[derive(Clone)]
pub struct Resolver<'a> {
    pub(super) program: &'a Program,
    /// The local names, the innermost last.
    pub(super) scope: Vec<(Arc<str>, Meaning)>,
    /// The fixities of the names that are being defined.
    pub(super) fixities: HashMap<Arc<str>, Fixity>,
    /// The definitions that are being added, which the program does not have yet.
    pub(super) added: HashMap<Arc<str>, Global>,
    pub(super) locals: u32,
    /// The variables that have been met, while a free name may be one.
    free: Option<Vec<Binder>>,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Local(Local),
    Alias(Global),
}

impl<'a> Resolver<'a> {
    pub fn new(program: &'a Program) -> Resolver<'a> {
        Resolver {
            program,
            scope: vec![],
            fixities: HashMap::new(),
            added: HashMap::new(),
            locals: program.locals,
            free: None,
        }
    }

    /// Brings a new variable into scope.
    pub fn bind(&mut self, name: &Arc<str>) -> Local {
        let local = self.fresh();
        self.scope.push((name.clone(), Meaning::Local(local)));
        local
    }

    pub fn fresh(&mut self) -> Local {
        self.locals += 1;
        Local(self.locals - 1)
    }

    /// Lets `name` stand for the definition `target`.
    pub fn alias(&mut self, name: &Arc<str>, target: &Name) -> Checked<()> {
        let global = self.program.named(&target.text).ok_or_else(|| self.unknown(target))?;
        self.global(global, target)?;
        self.scope.push((name.clone(), Meaning::Alias(global)));
        Ok(())
    }

    /// The parts of a statement, in which a short free name is a variable. Those stay in scope.
    pub fn statement(&mut self, phrases: &[&Phrase]) -> Checked<(Vec<Expr>, Vec<Binder>)> {
        self.free = Some(vec![]);
        let exprs = phrases.iter().map(|phrase| self.expression(phrase)).collect::<Checked<_>>()?;
        let free = self.free.take().unwrap_or_default();
        self.scope.extend(free.iter().map(|(local, name)| (name.clone(), Meaning::Local(*local))));
        Ok((exprs, free))
    }

    /// How many names are in scope, to [`leave`](Self::leave) later.
    pub fn mark(&self) -> usize {
        self.scope.len()
    }

    pub fn leave(&mut self, mark: usize) {
        self.scope.truncate(mark);
    }

    pub fn expression(&mut self, phrase: &Phrase) -> Checked<Expr> {
        shallow(self.phrase(phrase)?)
    }

    pub(super) fn phrase(&mut self, Phrase { span, form }: &Phrase) -> Checked<Expr> {
        let mark = self.mark();
        let kind = match &**form {
            Form::Name(name) => self.name(name)?.kind,
            Form::Wildcard | Form::As(..) => {
                return Err(span.mistake("`_` and `@` belong only in a pattern"));
            }
            Form::Number(number) => Kind::Literal(Data::number(number.clone())).into(),
            Form::Char(c) => Kind::Literal(Data::Char(*c)).into(),
            Form::Text(text) => Kind::Literal(Data::text(text)).into(),
            Form::Apply(function, arguments) => {
                self.phrase(function)?.applied_to(self.phrases(arguments)?).kind
            }
            Form::Infix(pieces) => self.infix(pieces)?.kind,
            Form::LeftSection(left, operator) => {
                self.name(operator)?.applied_to(vec![self.phrase(left)?]).kind
            }
            Form::RightSection(operator, right) => {
                let (left, arguments) = (self.fresh(), [self.name(operator)?, self.phrase(right)?]);
                section(left, self.fresh(), arguments).into()
            }
            Form::Tuple(items) if items.len() == 1 => self.phrase(&items[0])?.kind,
            Form::Tuple(items) => {
                Expr::at(*span, Kind::Constructor(tuple(items.len(), *span)?))
                    .applied_to(self.phrases(items)?)
                    .kind
            }
            Form::List(items) => Kind::List(self.phrases(items)?).into(),
            Form::Range(from, then, to) => {
                let name = format!(
                    "enumFrom{}{}",
                    then.as_ref().map_or("", |_| "Then"),
                    to.as_ref().map_or("", |_| "To")
                );
                let bounds = [from].into_iter().chain(then).chain(to).map(|it| self.phrase(it));
                let bounds = bounds.collect::<Checked<_>>()?;
                self.built_in(&name, *span).applied_to(bounds).kind
            }
            Form::Comprehension(item, qualifiers) => {
                let qualifiers = self.qualifiers(qualifiers)?;
                Kind::Comprehension(self.phrase(item)?, qualifiers).into()
            }
            Form::Lambda(patterns, body) => {
                let patterns = self.patterns(patterns)?;
                Kind::Function(None, vec![Clause::plain(patterns, self.phrase(body)?)]).into()
            }
            Form::Let(declarations, body) => {
                Kind::Let(self.local_groups(declarations)?, self.phrase(body)?).into()
            }
            Form::If([test, yes, no]) => {
                Kind::If([self.phrase(test)?, self.phrase(yes)?, self.phrase(no)?]).into()
            }
            Form::Case(subject, clauses) => Kind::Case(
                self.phrase(subject)?,
                clauses.iter().map(|it| self.clause(it)).collect::<Checked<_>>()?,
            )
            .into(),
            Form::Typed(value, signature) => {
                Kind::Typed(self.phrase(value)?, self.program.signature(signature)?).into()
            }
        };
        self.leave(mark);
        Ok(Expr { span: *span, kind })
    }

    fn phrases(&mut self, phrases: &[Phrase]) -> Checked<Vec<Expr>> {
        phrases.iter().map(|phrase| self.phrase(phrase)).collect()
    }

    pub(super) fn clause(&mut self, clause: &tree::Clause) -> Checked<Clause> {
        let outer = self.mark();
        let (patterns, wheres) =
            (self.patterns(&clause.patterns)?, self.local_groups(&clause.wheres)?);
        let (inner, mut arms) = (self.mark(), Vec::new());
        for (guard, value) in &clause.arms {
            arms.push((self.qualifiers(guard)?, self.phrase(value)?));
            self.leave(inner);
        }
        self.leave(outer);
        Ok(Clause { patterns, wheres, arms })
    }

    /// What they bind stays in scope.
    fn qualifiers(&mut self, qualifiers: &[tree::Qualifier]) -> Checked<Vec<Qualifier>> {
        let qualifier = |qualifier: &tree::Qualifier| {
            Ok(match qualifier {
                tree::Qualifier::Test(test) => Qualifier::Test(self.phrase(test)?),
                tree::Qualifier::From(pattern, source) => {
                    let source = self.phrase(source)?;
                    Qualifier::From(self.pattern(pattern)?, source)
                }
                tree::Qualifier::Let(declarations) => {
                    Qualifier::Let(self.local_groups(declarations)?)
                }
            })
        };
        qualifiers.iter().map(qualifier).collect()
    }

    pub(super) fn built_in(&self, name: &str, span: Span) -> Expr {
        let global = self.program.built_in.get(name).or(self.added.get(name)).copied();
        Expr::at(span, Kind::Global(global.unwrap_or_else(|| self.program.built_in(name))))
    }

    pub(super) fn meaning(&self, name: &str) -> Option<Meaning> {
        self.scope.iter().rfind(|it| &*it.0 == name).map(|it| it.1)
    }

    pub(super) fn name(&mut self, name: &Name) -> Checked<Expr> {
        let kind = match (self.meaning(&name.text), self.program.named(&name.text)) {
            (Some(Meaning::Local(local)), _) => Kind::Local(local),
            (Some(Meaning::Alias(global)), _) => self.global(global, name)?,
            _ if self.added.contains_key(&name.text) => Kind::Global(self.added[&name.text]),
            (_, Some(global)) => self.global(global, name)?,
            _ => match self.program.constructors.get(&name.text) {
                Some(&id) => Kind::Constructor(id),
                None => Kind::Local(self.free_variable(name)?),
            },
        };
        Ok(Expr::at(name.span, kind))
    }

    fn global(&self, global: Global, name: &Name) -> Checked<Kind> {
        Ok(match &self.program[global].body {
            Body::Unusable(why) => {
                let mistake = name.span.mistake(format!("`{}` cannot be used: {why}", name.text));
                return Err(Mistake { is_outside: true, ..mistake });
            }
            Body::Primitive(primitive) if primitive.is_overloaded() => {
                Kind::Overloaded(global, Arc::default())
            }
            _ => Kind::Global(global),
        })
    }

    fn free_variable(&mut self, name: &Name) -> Checked<Local> {
        let local = self.fresh();
        let Some(free) = self.free.as_mut().filter(|_| is_variable(&name.text)) else {
            return Err(self.unknown(name));
        };
        if let Some((earlier, _)) = free.iter().find(|it| it.1 == name.text) {
            return Ok(*earlier);
        }
        free.push((local, name.text.clone()));
        Ok(local)
    }

    pub(super) fn unknown(&self, name @ Name { text, span }: &Name) -> Mistake {
        if OUTSIDE.split(' ').any(|it| it == &**text) {
            let mistake = span.outside(&format!("`{text}`"));
            return if &**text == "/" {
                mistake.advising("To divide whole numbers, use `div`.")
            } else {
                mistake
            };
        }
        if let Some(module) = &self.program.missing_module {
            return span.outside(&format!("`{text}` is not defined. If it is from {module}, it"));
        }
        let program = self.program;
        let values =
            program.values.keys().chain(self.added.keys()).chain(self.scope.iter().map(|it| &it.0));
        let guess = match &**text {
            "!=" => "; did you mean `/=`?".into(),
            "%" => "; did you mean `mod`?".into(),
            _ => nearest(text, &mut values.chain(program.constructors.keys()).map(|it| &**it)),
        };
        let mistake = span.mistake(format!("`{text}` is not defined{guess}"));
        if self.free.is_some() && text.starts_with(char::is_lowercase) {
            return mistake.advising(&format!(
                "If it is a variable, start the statement with `forall {text}.`"
            ));
        }
        if name.is_constructor() && text.contains('.') {
            return mistake.advising("To compose with a constructor, put spaces round the dot.");
        }
        mistake
    }
}

/// `(op y)` as `(\right left -> op left right) y`, so that `y` is computed once.
fn section(left: Local, right: Local, [operator, operand]: [Expr; 2]) -> Kind {
    let variable = |local| Expr::at(operand.span, Kind::Local(local));
    let function = |parameters: &[Local], last| {
        let call = Expr::at(
            operator.span.to(operand.span),
            Kind::Apply(operator.clone(), vec![variable(left), last]),
        );
        (parameters.iter().map(|&it| Pattern::variable(it)).collect(), call)
    };
    if matches!(*operand.kind, Kind::Local(_) | Kind::Global(_) | Kind::Literal(_)) {
        let (patterns, call) = function(&[left], operand.clone());
        return Kind::Function(None, vec![Clause::plain(patterns, call)]);
    }
    let (patterns, call) = function(&[right, left], variable(right));
    Kind::Apply(
        Expr::at(operator.span, Kind::Function(None, vec![Clause::plain(patterns, call)])),
        vec![operand],
    )
}

pub(super) fn tuple(size: usize, span: Span) -> Checked<ConstructorId> {
    ConstructorId::tuple(size).ok_or_else(|| span.mistake("a tuple may have 15 parts"))
}

pub(super) fn too_deep(span: Span) -> Mistake {
    span.mistake(format!("this nests over {MOST_DEPTH} deep"))
}

/// The expression, unless it is too deep for the later passes.
pub(super) fn shallow(expr: Expr) -> Checked<Expr> {
    let (mut pending, mut children) = (vec![(&expr, 0)], Vec::new());
    while let Some((part, depth)) = pending.pop() {
        // Each qualifier becomes a function inside the one before.
        let depth = depth
            + if let Kind::Comprehension(_, qualifiers) = &*part.kind {
                4 * qualifiers.len()
            } else {
                1
            };
        if depth > MOST_DEPTH {
            return Err(too_deep(expr.span));
        }
        part.push_children(&mut children);
        pending.extend(children.drain(..).map(|child| (child, depth)));
    }
    Ok(expr)
}
