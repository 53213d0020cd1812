//! The characters that stand for colours.

use std::fmt;
use std::str::FromStr;

use crate::puzzle::error::{Error, Hint, is_space, quoted};

/// Characters that mean something else in a board.
const RESERVED: &str = ",;/_?[]";

/// The character for each colour, in order. It parses from, and prints as, those: such as `"#O"`.
///
/// The default is numbers, which are also used wherever there are too few symbols.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Symbols(Vec<char>);

impl Symbols {
    pub(crate) const NUMBERS: Self = Self(Vec::new());

    /// The judge's `w` and `b`.
    pub fn letters() -> Self {
        Self(vec!['w', 'b'])
    }

    /// The usual alphabet that has `c` in it.
    pub(crate) fn containing(c: char) -> Option<Self> {
        match c {
            'w' | 'b' => Some(Self::letters()),
            'W' | 'B' => Some(Self(vec!['W', 'B'])),
            '.' | '#' => Some(Self(vec!['.', '#'])),
            '⬜' | '⬛' => Some(Self(vec!['⬜', '⬛'])),
            '0'..='9' => Some(Self::default()),
            _ => None,
        }
    }

    /// The colour of `c` in the usual alphabet that has it.
    pub(crate) fn usual_color(c: char) -> Option<u8> {
        match c {
            'w' | 'W' | '.' | '⬜' => Some(0),
            'b' | 'B' | '#' | '⬛' => Some(1),
            _ => c.to_digit(10).map(|digit| digit as u8),
        }
    }

    /// Whether a usual alphabet has `c` in it.
    pub(crate) fn is_usual(c: char) -> bool {
        Self::usual_color(c).is_some()
    }

    /// How a stone of this colour is written in a puzzle of `colors` colours.
    pub fn stone(&self, color: u8, colors: u8) -> String {
        self.for_colors(colors)
            .and_then(|chars| chars.get(usize::from(color)))
            .map_or_else(|| color.to_string(), char::to_string)
    }

    /// Checks that these are numbers, or that there is one for each of `colors` colours.
    pub fn check(&self, colors: u8) -> Result<(), Error> {
        if self.is_numbers() || self.0.len() == usize::from(colors) {
            return Ok(());
        }
        let message = format!("there are {} symbols, but {colors} colours", self.0.len());
        Err(Error::invalid(message).with_hint(Hint::Colors))
    }

    /// The characters, unless numbers must be used.
    pub(crate) fn for_colors(&self, colors: u8) -> Option<&[char]> {
        (self.0.len() >= usize::from(colors)).then_some(&self.0)
    }

    /// How many colours have a character. Numbers have none.
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether any of the characters of `text` is one of these.
    pub(crate) fn has_any_of(&self, text: &str) -> bool {
        self.0.iter().any(|&symbol| text.contains(symbol))
    }

    /// Whether `c` ends a cell or a row in a text.
    pub(crate) fn is_punctuation(c: char) -> bool {
        RESERVED.contains(c) && !matches!(c, '_' | '?')
    }

    pub(crate) fn has_digits(&self) -> bool {
        self.is_numbers() || self.0.iter().any(char::is_ascii_digit)
    }

    pub(crate) fn is_numbers(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(crate) fn color(&self, c: char) -> Option<u8> {
        match (self.0.as_slice(), c) {
            ([], _) => c.to_digit(10).map(|digit| digit as u8),
            (['w', 'b'] | ['W', 'B'], 'w' | 'W') => Some(0),
            (['w', 'b'] | ['W', 'B'], 'b' | 'B') => Some(1),
            (chars, _) => chars.iter().position(|&symbol| symbol == c).map(|color| color as u8),
        }
    }

    /// The bytes for white and black, where each is one.
    pub(crate) fn pair(&self) -> Option<[u8; 2]> {
        match self.0[..] {
            [] => Some(*b"01"),
            [white, black, ..] if white.is_ascii() && black.is_ascii() => {
                Some([white as u8, black as u8])
            }
            _ => None,
        }
    }

    /// What a message says was expected.
    pub(crate) fn describe(&self, colors: u16) -> String {
        match self.0.split_last() {
            None if colors == 2 => "`0` or `1`".into(),
            None => format!(
                "a {} from 0 to {}",
                if colors > 10 { "number" } else { "digit" },
                colors - 1
            ),
            Some((last, others)) if others.len() > 5 => {
                format!("one of {}", quoted(&others.iter().chain([last]).collect::<String>()))
            }
            Some((last, others)) => format!(
                "{} or `{last}`",
                others.iter().map(|c| format!("`{c}`")).collect::<Vec<_>>().join(", ")
            ),
        }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_numbers() {
            return f.write_str("0123456789");
        }
        self.0.iter().try_for_each(|symbol| write!(f, "{symbol}"))
    }
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // U+FE0F only asks for the emoji form of the symbol before it.
        let chars: Vec<char> = text.chars().filter(|&c| c != '\u{fe0f}').collect();
        if !(2..=255).contains(&chars.len()) {
            return Err(Error::invalid(format!(
                "expected a symbol for each of 2 to 255 colours, found {}",
                quoted(text)
            )));
        }
        for (index, &c) in chars.iter().enumerate() {
            let shown = quoted(&c.to_string());
            if is_space(c)
                || RESERVED.contains(c)
                || shown.chars().count() > 3
                || c == char::REPLACEMENT_CHARACTER
            {
                return Err(Error::invalid(format!(
                    "{shown} cannot be a symbol: spaces, control characters and `{RESERVED}` have other meanings"
                )));
            }
            if chars[..index].contains(&c) {
                return Err(Error::invalid(format!("the symbol {shown} is given twice")));
            }
        }
        Ok(Self(chars))
    }
}
