//! The exercises that are answered in `sheet.calc`.

use sudoku_pearl::laws::{Config, check_equations, require};

use super::{Check, Verdict, blank};

/// The theorem `name` must say `statement`, and cite no built-in law but those that are `allowed`.
pub(super) fn theorem(
    sheet: &'static str,
    name: &'static str,
    statement: &'static str,
    allowed: &'static [&str],
) -> Vec<Check> {
    vec![Check::new(statement, move |config| marked(sheet, name, statement, allowed, config))]
}

fn marked(sheet: &str, name: &str, statement: &str, allowed: &[&str], config: Config) -> Verdict {
    let found = check_equations(sheet, config).find(|it| it.name == name);
    let found = found.ok_or(format!("The sheet has no theorem {name}."))?;
    if let Some(message) = &found.message {
        let drawing = found.counterexample.as_deref().unwrap_or("");
        // What would justify the step is for `pearl check` to tell, once the student asks.
        return match message.contains("this step has no hint yet") {
            true => blank(()),
            false => Err(format!("sheet.calc:{message}\n{drawing}")),
        };
    }
    require(found.states(statement), || {
        "It must state just this, of the built-in functions.".into()
    })?;
    require(!found.cites.is_empty() || !found.assumes.is_empty(), || {
        "It is only asserted.".into()
    })?;
    require(found.assumes.is_empty(), || {
        format!("It rests on {}, which the sheet only asserts.", found.assumes.join(", "))
    })?;
    match found.cites.iter().find(|it| !allowed.contains(&it.as_str())) {
        Some(cited) => Err(format!("It cites {cited}. It may cite only {}.", allowed.join(", "))),
        None => Ok(()),
    }
}
