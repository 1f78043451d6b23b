//! The grammar of a sheet.

use super::blocks::{Block, Form, Text, blocks};
use super::{Exercise, Given, Kind, Sheet};

const MOST_EXERCISES: usize = 200;
const MOST_MARKS: u32 = 10_000;

/// What has been read so far.
#[derive(Default)]
struct Reader {
    title: Option<String>,
    seed: Option<u64>,
    has_automation: bool,
    has_hints: bool,
    preamble: Option<String>,
    exercises: Vec<Exercise>,
    /// The exercise whose answer has not come yet.
    open: Option<Exercise>,
    given: Vec<Given>,
    /// The lines of the handout since the last answer.
    shown: Vec<String>,
}

impl Sheet {
    /// Reads the form of a sheet. A fault is told as `LINE: cause`.
    pub(super) fn parsed(source: &str) -> Result<Sheet, String> {
        let mut reader = Reader::default();
        for block in blocks(source) {
            reader.take(&block).map_err(|cause| block.whole.fault(cause))?;
        }
        if let Some(Exercise { line, name, .. }) = reader.open {
            return Err(format!("{line}: this exercise needs its `answer {name}`, and then `end`"));
        }
        let title = reader.title.filter(|_| !reader.exercises.is_empty());
        Ok(Sheet {
            title: title
                .ok_or("1: a sheet has a line `sheet TITLE`, and then at least one `exercise`")?,
            preamble: reader.preamble.unwrap_or_default(),
            exercises: reader.exercises,
            source: source.into(),
            seed: reader.seed.unwrap_or(1),
        })
    }
}

impl Reader {
    fn take(&mut self, Block { form, whole }: &Block) -> Result<(), String> {
        match form {
            Form::Enclosed { is_closed: false, .. } => return Err("this has no `end`".into()),
            Form::Enclosed { answers: Some(name), inside, .. } => return self.close(name, inside),
            Form::Enclosed { .. } if self.open.is_some() => {
                return Err("`given` goes above its exercise".into());
            }
            Form::Enclosed { inside, .. } => self.given.push(Given::Haskell(inside.clone())),
            Form::Item if whole.text.starts_with("hidden") => return self.hide(whole),
            Form::Item => self.item(whole)?,
            Form::Prose => {}
        }
        self.shown.push(whole.text.clone());
        Ok(())
    }

    fn item(&mut self, item: &Text) -> Result<(), String> {
        let (word, rest) = item.text.split_once(char::is_whitespace).unwrap_or((&item.text, ""));
        let plain = rest
            .lines()
            .map(|it| it.split(" --").next().unwrap_or(""))
            .collect::<Vec<_>>()
            .join(" ");
        let plain = plain.trim();
        let names = || plain.split([' ', '\t', ',']).filter(|it| !it.is_empty()).map(String::from);
        let number = || plain.parse::<u64>().map_err(|_| format!("`{word}` takes a whole number"));
        let switch = || {
            ["off", "on"]
                .iter()
                .position(|it| *it == plain)
                .map(|it| it == 1)
                .ok_or("write `on` or `off` after this")
        };
        match (word, &mut self.open) {
            ("sheet", None) if self.title.is_none() => self.title = Some(plain.into()),
            ("seed", None) => self.seed = Some(number()?),
            ("automation", None) => self.has_automation = switch()?,
            ("hints", None) => self.has_hints = switch()?,
            ("law", None) => self.given.push(Given::Law(item.clone())),
            ("exercise", None) => self.open = Some(self.heading(plain, item.line)?),
            (_, None) => {
                return Err("expected `sheet`, `seed`, `automation`, `hints`, `given`, `law` or `exercise`; prose goes after `--`".into());
            }
            ("exercise", Some(open)) => {
                return Err(format!(
                    "the exercise above needs its `answer {}`, and then `end`",
                    open.name
                ));
            }
            ("automation", Some(open)) => open.has_automation = switch()?,
            ("hints", Some(open)) => open.has_hints = switch()?,
            ("withheld", Some(open)) => open.withheld += number()?.min(1000) as usize,
            ("law", Some(open)) if open.kind == Kind::Define => {
                open.laws.push((item.clone(), false))
            }
            ("forbid", Some(open)) if open.kind == Kind::Define => open.forbidden.extend(names()),
            ("require", Some(open)) if open.kind == Kind::Define => open.required.extend(names()),
            ("allow", Some(open)) if open.kind != Kind::Define => open.allowed.extend(names()),
            (_, Some(open))
                if open.kind == Kind::Define
                    && open.goal.text.is_empty()
                    && item.text.contains("::") =>
            {
                open.goal = item.clone();
            }
            ("statement", Some(open)) if open.kind != Kind::Define && open.goal.text.is_empty() => {
                open.goal = Text { line: item.line, text: rest.trim().into() };
            }
            (_, Some(open)) if open.kind == Kind::Define => {
                return Err("expected one signature, or `law`, `hidden law`, `forbid`, `require` or `answer NAME`".into());
            }
            (_, Some(_)) => {
                return Err(
                    "expected one `statement`, or `allow`, `automation`, `hints` or `answer NAME`"
                        .into(),
                );
            }
        }
        Ok(())
    }

    /// `NAME: KIND, N marks`
    fn heading(&mut self, text: &str, line: usize) -> Result<Exercise, String> {
        let words: Vec<_> = text.split([' ', '\t', ':', ',']).filter(|it| !it.is_empty()).collect();
        let (name, kind, marks) = match words[..] {
            [name, kind] => (name, kind, Some(1)),
            [name, kind, marks, "mark" | "marks"] => (name, kind, marks.parse().ok()),
            _ => ("", "", None),
        };
        let kind = Kind::NAMES.iter().find(|it| it.0 == kind).map(|it| it.1);
        let is_a_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_'".contains(c));
        let (kind, marks) = kind.zip(marks.filter(|it| is_a_name && *it <= MOST_MARKS)).ok_or(
            "write `exercise NAME: KIND, 2 marks`, where NAME starts with a letter, KIND is define, prove or decide, and the marks are whole",
        )?;
        if self.exercises.iter().any(|it| it.name == name) {
            return Err("an exercise above already has this name".into());
        }
        if self.exercises.len() == MOST_EXERCISES {
            return Err(format!("a sheet may have {MOST_EXERCISES} exercises"));
        }
        self.preamble.get_or_insert_with(|| std::mem::take(&mut self.shown).join("\n"));
        Ok(Exercise {
            name: name.into(),
            kind,
            marks,
            line,
            given: std::mem::take(&mut self.given),
            has_automation: self.has_automation,
            has_hints: self.has_hints,
            shown: String::new(),
            withheld: 0,
            goal: Text::default(),
            laws: vec![],
            forbidden: vec![],
            required: vec![],
            allowed: vec![],
            model: Text::default(),
        })
    }

    /// The comments between a hidden law and the line above may give it away, so they are hidden too.
    fn hide(&mut self, item: &Text) -> Result<(), String> {
        let law = item.text["hidden".len()..].trim_start();
        let open =
            self.open.as_mut().filter(|it| it.kind == Kind::Define && law.starts_with("law"));
        open.ok_or("a `hidden law` goes in an exercise of the kind `define`")?
            .laws
            .push((Text { line: item.line, text: law.into() }, true));
        let is_prose = |line: &str| line.trim().is_empty() || line.trim_start().starts_with("--");
        while self.shown.pop_if(|line| line != HIDDEN && is_prose(line)).is_some() {}
        // The comment above an earlier hidden law has gone already, and any other is to stay.
        self.shown.push(HIDDEN.into());
        Ok(())
    }

    fn close(&mut self, name: &str, inside: &Text) -> Result<(), String> {
        let mut open = self
            .open
            .take()
            .filter(|it| it.name == name)
            .ok_or("this is not the answer of the exercise just above")?;
        if open.goal.text.is_empty() {
            return Err(match open.kind {
                Kind::Define => {
                    format!("the exercise needs a signature, as in `{name} :: [a] -> Int`")
                }
                Kind::Prove | Kind::Decide => "the exercise needs a `statement`".into(),
            });
        }
        if open.kind == Kind::Define && open.laws.len() + open.withheld == 0 {
            return Err("the exercise needs a `law` to judge it by".into());
        }
        let hidden = open.laws.iter().filter(|it| it.1).count();
        self.shown.retain(|line| line != HIDDEN);
        self.shown.extend(
            (hidden > 0).then(|| {
                format!("withheld {hidden} -- more of its laws are tried when it is marked")
            }),
        );
        (open.shown, open.model) = (std::mem::take(&mut self.shown).join("\n"), inside.clone());
        self.exercises.push(open);
        Ok(())
    }
}

/// Holds the place of a hidden law. No line of a file can equal it.
const HIDDEN: &str = "\n";
