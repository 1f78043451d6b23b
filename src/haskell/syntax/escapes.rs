//! The escapes of character and string literals, read and written as GHC does.

const CONTROLS: [&str; 32] = [
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "a", "b", "t", "n", "v", "f", "r", "SO", "SI",
    "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC", "FS", "GS",
    "RS", "US",
];

/// The characters of the literal that `text` starts with, and its length. `None` if it is not closed
/// on its line, or has an unknown escape.
pub(super) fn literal(text: &str, quote: char) -> Option<(String, usize)> {
    let (mut value, mut rest) = (String::new(), &text[1..]);
    loop {
        let next = rest.chars().next().filter(|&c| c != '\n')?;
        rest = &rest[next.len_utf8()..];
        if next == quote {
            return Some((value, text.len() - rest.len()));
        } else if next != '\\' {
            value.push(next);
        } else if let Some(after) = rest.strip_prefix('&') {
            rest = after;
        } else if rest.starts_with(char::is_whitespace) {
            rest = rest.trim_start().strip_prefix('\\')?;
        } else {
            let (meant, length) = escape(rest)?;
            value.push(meant);
            rest = &rest[length..];
        }
        if quote == '\'' && value.len() > 4 {
            return None;
        }
    }
}

/// What the text after a backslash stands for, and how long that text is.
fn escape(text: &str) -> Option<(char, usize)> {
    if let Some(code) = CONTROLS.iter().position(|name| text.starts_with(name)) {
        return Some((char::from(code as u8), CONTROLS[code].len()));
    }
    let (radix, start) = match text.chars().next()? {
        plain @ ('\\' | '"' | '\'') => return Some((plain, 1)),
        'D' if text.starts_with("DEL") => return Some(('\x7f', 3)),
        'x' => (16, 1),
        'o' => (8, 1),
        _ => (10, 0),
    };
    let end = start + text[start..].find(|c: char| !c.is_digit(radix))?;
    Some((char::from_u32(u32::from_str_radix(&text[start..end], radix).ok()?)?, end))
}

/// The literal for these characters.
pub(crate) fn escaped(text: &[char], quote: char) -> String {
    let mut literal = String::from(quote);
    for (at, &c) in text.iter().enumerate() {
        match c {
            _ if c == quote || c == '\\' => literal.extend(['\\', c]),
            ' '..='~' => literal.push(c),
            '\0'..' ' => literal += &format!("\\{}", CONTROLS[c as usize]),
            '\x7f' => literal += "\\DEL",
            _ => literal += &format!("\\{}", c as u32),
        }
        // Without this, the next character would be read as part of the escape.
        if matches!((c, text.get(at + 1)), ('\u{80}'.., Some('0'..='9')) | ('\x0e', Some('H'))) {
            literal += "\\&";
        }
    }
    literal.push(quote);
    literal
}
