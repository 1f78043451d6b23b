//! Joining each puzzle to the clue lines under it.
//!
//! Any puzzle may have them, so the last is held until the next one starts or the input ends.

use std::collections::VecDeque;

use pearl_derivation::grid::{Grid, Shape};

use super::decode::LONGEST_LINE;
use super::entries::{ClueLine, Entry, Part};
use super::error::{Cause, ReadError};
use super::formats::setters::{placed, with_lines};
use super::formats::value::Found;
use super::options::{Form, ReadOptions};
use crate::Puzzle;
use crate::setters::plain::Likeness;
use crate::setters::{Fault, iss, short};

const ABOVE: &str = "clue lines go under their grid, and these are above it";
const LATE: &str = "this clue came after its puzzle had been answered without it; \
    send a grid and its clues with no pause between them";
const JOINED: &str =
    "these lines of ISS's text were taken as one puzzle; --form lines takes each by itself";

pub struct Joiner {
    options: ReadOptions,
    held: Held,
    /// The clue lines under it, of which those from `sure` on may be the title of the next puzzle.
    lines: Vec<ClueLine>,
    sure: usize,
    bytes: usize,
    /// What was said above the held puzzle, and looked like a rule.
    title: Option<String>,
    ready: VecDeque<Entry>,
    has_met_clues: bool,
}

enum Held {
    /// No puzzle has come yet.
    Nothing,
    Entry(Entry),
    Boxless(Puzzle, ReadError),
    Iss(iss::Lines),
    /// The last puzzle was given out during a pause. A person at a terminal may still add to it.
    Released(Option<Puzzle>),
}

impl Joiner {
    pub fn new(options: ReadOptions) -> Joiner {
        let (held, ready) = (Held::Nothing, VecDeque::new());
        Joiner {
            options,
            held,
            lines: vec![],
            sure: 0,
            bytes: 0,
            title: None,
            ready,
            has_met_clues: false,
        }
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.ready.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.ready.is_empty() && !self.is_waiting()
    }

    /// Whether a puzzle is complete but for any clue lines.
    pub fn is_waiting(&self) -> bool {
        match self.held {
            Held::Nothing => false,
            Held::Released(_) => !self.lines.is_empty(),
            _ => true,
        }
    }

    /// Whether the input has had a puzzle of several parts.
    pub fn has_met_clues(&self) -> bool {
        self.has_met_clues
    }

    pub(super) fn take(&mut self, part: Part) {
        match part {
            Part::Entry(entry) => self.hold(Held::Entry(entry)),
            Part::Boxless(puzzle, error) => self.hold(Held::Boxless(puzzle, error)),
            Part::Gap if matches!(self.held, Held::Nothing) => {}
            Part::Gap => self.sure = self.lines.len(),
            Part::Clue(clue) => {
                let is_sure = match clue.likeness {
                    Likeness::Rule => !matches!(self.held, Held::Nothing),
                    other => other == Likeness::Clue,
                };
                self.has_met_clues |= is_sure;
                self.bytes += clue.text.len() + size_of::<ClueLine>();
                self.lines.extend((self.bytes <= LONGEST_LINE).then_some(clue));
                self.sure = if is_sure { self.lines.len() } else { self.sure };
            }
            Part::Iss(number, line) => {
                if !matches!(self.held, Held::Iss(_)) || !self.lines.is_empty() {
                    let each = self.options.form == Some(Form::Lines);
                    self.hold(Held::Iss(if each {
                        iss::Lines::collection()
                    } else {
                        iss::Lines::default()
                    }));
                }
                self.has_met_clues = true;
                if let Held::Iss(lines) = &mut self.held
                    && lines.bytes() <= LONGEST_LINE
                {
                    for (first, text) in lines.add(number, line) {
                        self.ready.push_back(Entry::One(placed(
                            iss::read(&text),
                            first,
                            self.options,
                        )));
                    }
                }
            }
        }
    }

    /// No more clue lines will be waited for.
    pub fn release(&mut self) {
        if self.is_waiting() {
            self.sure = self.lines.len();
            self.hold(Held::Released(None));
            self.held = Held::Released(match self.ready.back().filter(|_| self.options.typed) {
                Some(Entry::One(Ok(last))) => Some(Puzzle { notice: None, ..last.clone() }),
                Some(Entry::Plain(run)) => Some(run.puzzle(run.grids.len() - 1)),
                _ => None,
            });
        }
    }

    /// Clue lines with no grid at all are on an empty one.
    pub fn end(&mut self) {
        let is_clue = |it: &ClueLine| matches!(it.likeness, Likeness::Clue | Likeness::Rule);
        if matches!(self.held, Held::Nothing)
            && self.options.depth == 0
            && self.lines.iter().any(is_clue)
        {
            let blank = Puzzle::from(&Grid::blank(self.options.shape.unwrap_or(Shape::CLASSIC)));
            self.held = Held::Entry(Entry::One(Ok(Puzzle { line: self.lines[0].line, ..blank })));
        }
        self.release();
    }

    /// Answers the held puzzle, and holds the next.
    fn hold(&mut self, next: Held) {
        let held = std::mem::replace(&mut self.held, next);
        if self.lines.is_empty()
            && self.title.is_none()
            && let Held::Entry(entry) = held
        {
            return self.ready.push_back(entry);
        }
        let is_worth_a_notice = |it: &ClueLine| {
            it.likeness != Likeness::Stub || it.text.starts_with(char::is_lowercase)
        };
        let titles = self.lines.split_off(std::mem::take(&mut self.sure));
        let title = titles.into_iter().find(is_worth_a_notice).map(|it| it.text);
        let (lines, title) =
            (std::mem::take(&mut self.lines), std::mem::replace(&mut self.title, title));
        let is_long = std::mem::take(&mut self.bytes) > LONGEST_LINE;
        let said = |why, line| placed(Err(Fault::Said(why)), line, self.options);
        let (found, otherwise) = match (held, lines.first()) {
            (Held::Nothing | Held::Released(_), None) => return,
            (Held::Nothing, Some(first)) => (said(ABOVE, first.line), None),
            (Held::Released(last), Some(first)) => {
                (last.map_or_else(|| said(LATE, first.line), Ok), None)
            }
            (Held::Entry(Entry::Heading(row)), _) => {
                return self.ready.push_back(Entry::Heading(row));
            }
            (Held::Entry(Entry::One(found)), _) => (found, None),
            (Held::Entry(Entry::Plain(mut run)), _) => {
                let last = run.pop();
                self.ready.extend((!run.grids.is_empty()).then_some(Entry::Plain(run)));
                (Ok(last), None)
            }
            (Held::Boxless(puzzle, error), _) => {
                (Ok(Puzzle { shape_assumed: true, ..puzzle }), Some(error))
            }
            (Held::Iss(text), _) => (self.iss(text), None),
        };
        let found = found.and_then(|puzzle| match is_long {
            true => Err(Cause::LongPuzzle.on_line(puzzle.line)),
            false => self.joined(puzzle, &lines, title),
        });
        // A prime side stays an error unless a line has said what its regions are.
        self.ready.push_back(Entry::One(match (found, otherwise) {
            (Ok(puzzle), Some(error)) if puzzle.shape_assumed => Err(error),
            (found, _) => found,
        }));
    }

    fn iss(&self, lines: iss::Lines) -> Found {
        let (is_long, notice) =
            (lines.bytes() > LONGEST_LINE, lines.is_doubtful().then(|| JOINED.into()));
        let (first, text) = lines.text().unwrap_or_default();
        if is_long {
            return Err(Cause::LongPuzzle.on_line(first));
        }
        placed(iss::read(&text), first, self.options).map(|puzzle| Puzzle { notice, ..puzzle })
    }

    fn joined(&self, puzzle: Puzzle, lines: &[ClueLine], title: Option<String>) -> Found {
        let lines: Vec<_> = lines.iter().map(|it| (it.line, &*it.text)).collect();
        let puzzle =
            if lines.is_empty() { puzzle } else { with_lines(puzzle, &lines, self.options)? };
        let untaken = title.filter(|_| !puzzle.states_rules).map(|title| {
            format!(
                "{:?} was taken as a title; a clue goes under its grid, in full and in lower case",
                short(&title)
            )
        });
        Ok(Puzzle { notice: puzzle.notice.or(untaken), ..puzzle })
    }
}
