//! The marker's arguments.

use std::io;

pub(super) const USAGE: &str = "\
Marks the answers in docs/lab/sheet.rs and sheet.calc. The status is 0 only on full marks.

Usage: lab [OPTIONS] [EXERCISE]...

  EXERCISE       A name or a number [default: all]
  --seed N       Chooses the random cases; a seed repeats within one build [default: 1]
  --json         Print one JSON object for each exercise
  --seconds N    The time limit for each exercise [default: 30]
  --show-output  Show what your answers print, on standard error";

#[derive(Default)]
pub struct Options {
    pub(super) exercises: Vec<String>,
    pub(super) seed: u64,
    pub(super) seconds: u32,
    pub(super) json: bool,
    pub(super) show_output: bool,
    pub(super) help: bool,
    /// Whether to run the checks in this process, as the marker's child.
    pub(super) child: bool,
}

impl Options {
    pub fn parse(arguments: impl Iterator<Item = String>) -> io::Result<Options> {
        let mut options = Options { seed: 1, seconds: 30, ..Options::default() };
        let mut words =
            arguments.flat_map(|it| Vec::from_iter(it.splitn(2, '=').map(String::from)));
        while let Some(word) = words.next() {
            let wrong = || io::Error::other(format!("{word} takes a whole number"));
            match word.as_str() {
                "--seed" => {
                    options.seed = words.next().and_then(|it| it.parse().ok()).ok_or_else(wrong)?
                }
                "--seconds" => {
                    options.seconds = words
                        .next()
                        .and_then(|it| it.parse().ok())
                        .filter(|&it| it > 0)
                        .ok_or_else(wrong)?
                }
                "--json" => options.json = true,
                "--show-output" => options.show_output = true,
                "--child" => options.child = true,
                "--help" | "-h" => options.help = true,
                _ if word.starts_with('-') => {
                    return Err(io::Error::other(format!("there is no option {word}\n\n{USAGE}")));
                }
                _ => options.exercises.push(word),
            }
        }
        Ok(options)
    }
}
