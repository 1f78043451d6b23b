//! A proof as it is shown: in the notation of a `.calc` file, or in LaTeX.

use crate::kernel::Sign;

#[derive(Clone, Debug)]
pub enum Outline {
    /// The first line, and each sign with its hint and the next line.
    Calculation(String, Vec<(Sign, String, String)>),
    /// A heading such as `induction on xs`, and each pattern with its proof.
    Split(String, Vec<(String, Outline)>),
}

impl Outline {
    /// As it would stand under its theorem.
    pub fn text(&self) -> String {
        self.indented("  ")
    }

    fn indented(&self, margin: &str) -> String {
        match self {
            Outline::Calculation(first, steps) => {
                let steps = steps.iter().map(|(sign, hint, line)| {
                    format!("{margin}{sign} {{{hint}}}\n{margin}  {line}\n")
                });
                format!("{margin}  {first}\n{}", String::from_iter(steps))
            }
            Outline::Split(heading, cases) => {
                let cases = cases.iter().map(|(pattern, proof)| {
                    format!("{margin}case {pattern}\n{}", proof.indented(&format!("{margin}  ")))
                });
                format!("{margin}by {heading}\n{}", String::from_iter(cases))
            }
        }
    }

    /// In Bird's layout, with each hint between its two lines. It needs no package.
    pub fn latex(&self, name: &str, statement: &str) -> String {
        let title = if name == statement { String::new() } else { format!(" ({})", words(name)) };
        format!(
            "\\noindent\\textbf{{Theorem}}{title}. ${}$\n\n{}",
            formula(statement),
            self.latex_body()
        )
    }

    fn latex_body(&self) -> String {
        match self {
            Outline::Calculation(first, steps) => {
                let steps = steps.iter().map(|(sign, hint, line)| {
                    let sign = formula(&sign.to_string());
                    format!(
                        " \\\\\n{sign} & \\quad \\{{\\mbox{{{}}}\\}} \\\\\n  & {}",
                        words(hint),
                        formula(line)
                    )
                });
                format!(
                    "\\[\\begin{{array}}{{cl}}\n  & {}{}\n\\end{{array}}\\]\n\n",
                    formula(first),
                    String::from_iter(steps)
                )
            }
            Outline::Split(heading, cases) => {
                let cases = cases.iter().map(|(pattern, proof)| {
                    format!(
                        "\\noindent\\textbf{{Case}} ${}$.\n{}",
                        formula(pattern),
                        proof.latex_body()
                    )
                });
                format!("\\noindent By {}.\n\n{}", words(heading), String::from_iter(cases))
            }
        }
    }
}

/// Text that stays text in LaTeX.
fn words(text: &str) -> String {
    let escaped = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' | '^' | '~' | '<' | '>' | '|' | '"' => format!("\\texttt{{\\char{}{{}}}}", c as u32),
        ' '..='~' => c.into(),
        _ => "?".into(),
    };
    text.chars().map(escaped).collect()
}

/// Haskell in mathematical type.
fn formula(text: &str) -> String {
    use pearl_haskell::syntax::{Class, tokens};
    let (mut latex, mut was_operand) = (String::new(), false);
    for token in tokens(text) {
        let symbol = match token.text {
            "." => "\\cdot",
            "~" => "\\sim",
            "<-" => "\\leftarrow",
            "->" => "\\rightarrow",
            "==>" => "\\Rightarrow",
            "&&" => "\\wedge",
            "||" => "\\vee",
            "<=" => "\\leq",
            ">=" => "\\geq",
            "/=" => "\\neq",
            "*" => "\\times",
            "|" => "\\mid",
            "\\" => "\\lambda",
            "++" => "\\mathbin{+\\!\\!+}",
            plain @ ("(" | ")" | "[" | "]" | "," | "=" | "+" | "-" | ":" | "<" | ">") => plain,
            _ => "",
        };
        let is_word = symbol.is_empty() && token.class != Class::Operator;
        latex += if was_operand && (is_word || ["(", "["].contains(&symbol)) { "\\;" } else { " " };
        latex += &match token.class {
            _ if !symbol.is_empty() => symbol.into(),
            Class::Variable | Class::Constructor => {
                format!("\\mbox{{\\textit{{{}}}}}", words(token.text))
            }
            Class::Operator => format!("\\mathbin{{\\mbox{{{}}}}}", words(token.text)),
            Class::Reserved => format!("\\mbox{{\\textbf{{{}}}}}", words(token.text)),
            _ => format!("\\mbox{{{}}}", words(token.text)),
        };
        was_operand = is_word || [")", "]"].contains(&symbol);
    }
    latex.trim_start().into()
}
