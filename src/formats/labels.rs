use pearl_derivation::grid::{Choices, Digit};

/// How a puzzle writes its digits. Answers use the same labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// 1-9 and then A-W.
    FromOne(LetterCase),
    /// 0-9 and then A-V, as in hexadecimal.
    FromZero(LetterCase),
    /// A, B, C and so on.
    Letters(LetterCase),
    /// 1 to 32 in decimal, which need something between them.
    Numbers,
    /// 0 to 31 in decimal.
    NumbersFromZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetterCase {
    Upper,
    Lower,
}

impl Default for Labels {
    fn default() -> Labels {
        Labels::FromOne(LetterCase::Upper)
    }
}

impl Labels {
    pub const ALL: [Labels; 8] = [
        Labels::FromOne(LetterCase::Upper),
        Labels::FromOne(LetterCase::Lower),
        Labels::FromZero(LetterCase::Upper),
        Labels::FromZero(LetterCase::Lower),
        Labels::Letters(LetterCase::Upper),
        Labels::Letters(LetterCase::Lower),
        Labels::Numbers,
        Labels::NumbersFromZero,
    ];

    /// The label of the first digit, as a number in base 36.
    pub fn first(self) -> usize {
        match self {
            Labels::FromZero(_) | Labels::NumbersFromZero => 0,
            Labels::FromOne(_) | Labels::Numbers => 1,
            Labels::Letters(_) => 10,
        }
    }

    pub(crate) fn are_numbers(self) -> bool {
        matches!(self, Labels::Numbers | Labels::NumbersFromZero)
    }

    pub fn push(self, digit: Digit, text: &mut String) {
        let value = self.first() + digit.index();
        let symbol = || char::from_digit(value as u32, 36).unwrap_or('?');
        match self {
            Labels::Numbers | Labels::NumbersFromZero => text.push_str(&value.to_string()),
            Labels::FromOne(case) | Labels::FromZero(case) | Labels::Letters(case) => match case {
                LetterCase::Upper => text.push(symbol().to_ascii_uppercase()),
                LetterCase::Lower => text.push(symbol()),
            },
        }
    }

    pub fn label(self, digit: Digit) -> String {
        let mut text = String::new();
        self.push(digit, &mut text);
        text
    }

    /// A cell's pencil marks: run together, or with `/` between numbers, and `?` for none.
    pub fn list(self, choices: Choices) -> String {
        if choices.is_empty() {
            return "?".into();
        }
        let mut text = String::new();
        for digit in choices {
            if self.are_numbers() && !text.is_empty() {
                text.push('/');
            }
            self.push(digit, &mut text);
        }
        text
    }
}
