//! A goal as it is stated, before the symbols say which colour it means.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, SeqAccess};
use serde::{Serialize, Serializer};

use super::Rows;
use crate::format::json::{Small, Stated, deserialize_stated, fail};
use crate::puzzle::error::{Error, quoted};
use crate::puzzle::{Goal, Symbols};

/// The `goal` of a [`PuzzleSpec`](super::PuzzleSpec).
///
/// It parses from, and prints as, `any`, `white`, `black`, a colour's number or `symbol:X`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "number | Rows | null"))]
#[non_exhaustive]
pub enum GoalSpec {
    /// Any one colour.
    Any,
    /// Colour 0.
    White,
    /// Colour 1.
    Black,
    /// The colour with this number, whatever the symbols are.
    Number(u8),
    /// The same, written with zeros before it, as in `001`. That could be meant as a colour for
    /// each stone, so only a puzzle file or a link may have it.
    Padded {
        /// The colour.
        number: u8,
        /// How many digits it is written with.
        digits: u16,
    },
    /// The colour that this symbol stands for.
    Symbol(char),
    /// A colour, or a gap for any, for each stone.
    Stones(Rows),
}

impl GoalSpec {
    /// The plainest way to state a colour that has no second reading in these symbols.
    pub(crate) fn of_color(color: u8, colors: u8, symbols: Option<&Symbols>) -> Self {
        let symbol = symbols
            .filter(|symbols| symbols.has_digits())
            .and_then(|symbols| symbols.for_colors(colors)?.get(usize::from(color)).copied());
        symbol.map_or(Self::Number(color), Self::Symbol)
    }

    /// Fails if this could also mean another goal in these symbols, and gives a spelling for each.
    pub(super) fn check_is_clear(&self, symbols: Option<&Symbols>) -> Result<(), Error> {
        let chars = symbols.and_then(|symbols| symbols.for_colors(0)).unwrap_or_default();
        let is_swapped = matches!(chars, ['b', 'w', ..] | ['B', 'W', ..]);
        let (color, symbol) = match *self {
            Self::Padded { number, .. } => {
                return Err(Error::invalid(format!(
                    "the goal `{self}` could be one colour, or a colour for each stone: write `{number}` for the first, or give the second as a target"
                )));
            }
            Self::Number(number @ ..10) => (usize::from(number), char::from(b'0' + number)),
            Self::White if is_swapped => (0, chars[1]),
            Self::Black if is_swapped => (1, chars[0]),
            _ => return Ok(()),
        };
        if !chars.contains(&symbol) || chars.get(color) == Some(&symbol) {
            return Ok(());
        }
        let other = |own| format!(", or `symbol:{own}` for colour {color}, counting from 0");
        let other = chars.get(color).map_or(String::new(), other);
        Err(Error::invalid(format!(
            "the goal `{self}` has two readings: write `symbol:{symbol}` for the stones that are written `{symbol}`{other}"
        )))
    }

    /// The goal of one colour that this states. Without `symbols`, a symbol is of a usual alphabet.
    pub(super) fn in_symbols(&self, symbols: Option<&Symbols>) -> Result<Goal, Error> {
        match *self {
            Self::Any | Self::Stones(_) => Ok(Goal::Any),
            Self::White => Ok(Goal::Color(0)),
            Self::Black => Ok(Goal::Color(1)),
            Self::Number(number) | Self::Padded { number, .. } => Ok(Goal::Color(number)),
            Self::Symbol(symbol) => {
                let color = symbols.map_or(Symbols::usual_color(symbol), |all| all.color(symbol));
                color.map(Goal::Color).ok_or_else(|| {
                    let among =
                        symbols.map_or("a usual alphabet".into(), |all| quoted(&all.to_string()));
                    Error::invalid(format!(
                        "the symbol {} is not in {among}",
                        quoted(&symbol.to_string())
                    ))
                })
            }
        }
    }
}

impl FromStr for GoalSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if let Some(symbol) = text.strip_prefix("symbol:").and_then(|symbol| symbol.parse().ok()) {
            return Ok(Self::Symbol(symbol));
        }
        let as_written = |number| match u16::try_from(text.len()) {
            Ok(digits @ 2..) if text.starts_with('0') => Self::Padded { number, digits },
            _ => Self::Number(number),
        };
        match text.to_ascii_lowercase().as_str() {
            "any" => Ok(Self::Any),
            "white" => Ok(Self::White),
            "black" => Ok(Self::Black),
            number => number.parse().map(as_written).map_err(|_| {
                Error::invalid(format!(
                    "{} is not a goal: expected any, white, black, a colour from 0 to 254, or symbol:X",
                    quoted(text)
                ))
            }),
        }
    }
}

impl fmt::Display for GoalSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::White => f.write_str("white"),
            Self::Black => f.write_str("black"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Padded { number, digits } => write!(f, "{number:00$}", usize::from(*digits)),
            Self::Symbol(symbol) => write!(f, "symbol:{symbol}"),
            Self::Stones(rows) => f.write_str(&rows.on_one_line(u8::MAX, &Symbols::default(), '?')),
        }
    }
}

impl Serialize for GoalSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => serializer.serialize_u8(*number),
            Self::Stones(rows) => rows.serialize(serializer),
            _ => serializer.collect_str(self),
        }
    }
}

impl Stated for GoalSpec {
    const EXPECTED: &str = "\"any\", a colour, or a list with a colour or null for each stone";

    fn text<E: de::Error>(text: &str) -> Result<Self, E> {
        text.parse().map_err(fail)
    }

    fn number<E: de::Error>(color: i64) -> Result<Self, E> {
        Small::number(color).map(|color| Self::Number(color.0 as u8))
    }

    fn list<'de, A: SeqAccess<'de>>(list: A) -> Result<Self, A::Error> {
        Rows::list(list).map(Self::Stones)
    }
}

deserialize_stated!(GoalSpec);
