//! Flags that a command accepts, so that scripts keep working, but has no use for.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

/// Some flags that have no effect on some commands.
struct Idle {
    commands: &'static [&'static str],
    flags: &'static [&'static str],
    /// They are idle only beside one of these. If there are none, they always are.
    beside: &'static [&'static str],
    why: &'static str,
}

#[rustfmt::skip]
const IDLE: &[Idle] = &[
    Idle { commands: &["generate", "reduce"], flags: &["--solver"], beside: &[],
           why: "the generator picks its own rung" },
    Idle { commands: &["count", "hint", "rate"], flags: &["--format"], beside: &[],
           why: "it writes no grid" },
    Idle { commands: &["compare"], flags: &["--threads"], beside: &[],
           why: "the rungs are timed one at a time" },
    Idle { commands: &["check"], flags: &["--threads"], beside: &[],
           why: "each item may lean on those above it" },
    Idle { commands: &["trace"], flags: &["--threads"], beside: &[],
           why: "the steps are written as one thread takes them" },
    Idle { commands: &["solve"], flags: &["--threads"], beside: &["--all"],
           why: "the solutions are written as one thread finds them" },
    Idle { commands: &["explain"], flags: &["--format", "--threads"], beside: &["--html"],
           why: "it draws one puzzle on a page" },
    Idle { commands: &["laws"], flags: &["--seed", "--cases", "--threads"],
           beside: &["--list", "--why"], why: "no law is checked" },
    Idle { commands: &["cover count"], flags: &["--threads"], beside: &["--budget"],
           why: "a budget is spent on one thread" },
    Idle { commands: &["cover dlx"], flags: &["--threads"], beside: &["-p", "-v", "-t"],
           why: "one thread walks the tree in order" },
    Idle { commands: &["cover dlx"], flags: &["-p"], beside: &["-v"],
           why: "the rows are printed in full" },
    Idle { commands: &["cover sudoku"], flags: &["-v"], beside: &["-s"],
           why: "only the solution is printed" },
];

/// A notice for each flag that was typed and will have no effect.
pub(super) fn notices(root: &Command, matches: &ArgMatches) -> Vec<String> {
    debug_assert!(IDLE.iter().all(|idle| exists(root, idle)), "the table names only what exists");
    let (name, typed) = typed(root, matches);
    let was_typed = |flag: &&&str| typed.iter().any(|it| it == **flag);
    let of_row = |idle: &Idle| {
        let context = match idle.beside {
            [] => name.clone(),
            others => format!("{name} {}", others.iter().find(was_typed)?),
        };
        let notice = |flag| format!("pearl: {flag} has no effect on {context}: {}", idle.why);
        Some(idle.flags.iter().filter(was_typed).map(notice).collect::<Vec<_>>())
    };
    let rows = IDLE.iter().filter(|idle| idle.commands.contains(&name.as_str()));
    rows.filter_map(of_row).flatten().collect()
}

fn exists(root: &Command, idle: &Idle) -> bool {
    idle.commands.iter().all(|name| {
        let command = name.split(' ').try_fold(root, |it, word| it.find_subcommand(word));
        let known: Vec<_> =
            command.into_iter().flat_map(Command::get_arguments).filter_map(spelling).collect();
        idle.flags.iter().chain(idle.beside).all(|flag| known.iter().any(|it| it == flag))
    })
}

/// The name of the chosen subcommand, such as `cover dlx`, and its flags that were on the command line.
fn typed<'a>(mut command: &'a Command, mut matches: &'a ArgMatches) -> (String, Vec<String>) {
    let mut names = Vec::new();
    while let Some((name, inner)) = matches.subcommand() {
        command = command.find_subcommand(name).expect("the matches are this command's");
        matches = inner;
        names.push(name);
    }
    let source = |arg: &Arg| matches.value_source(arg.get_id().as_str());
    let typed = command.get_arguments().filter(|arg| source(arg) == Some(ValueSource::CommandLine));
    (names.join(" "), typed.filter_map(spelling).collect())
}

fn spelling(arg: &Arg) -> Option<String> {
    let short = || arg.get_short().map(|letter| format!("-{letter}"));
    arg.get_long().map(|name| format!("--{name}")).or_else(short)
}
