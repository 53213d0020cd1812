//! The `colors` of a puzzle file: one number, or a list with one for each stone.

use std::str::FromStr;

use serde::Serialize;
use serde::de::{self, SeqAccess};

use crate::format::json::{List, Small, Stated, deserialize_stated};
use crate::puzzle::error::{Error, is_space};
use crate::puzzle::limits::MAX_BUTTONS;

/// The `colors` of a [`PuzzleSpec`](super::PuzzleSpec).
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Colors {
    /// Every stone has this many.
    All(u8),
    /// In a button puzzle, each stone's own number.
    Each(Vec<u8>),
}

impl Colors {
    /// Each stone's own number, if this is a list.
    pub fn each(&self) -> Option<&[u8]> {
        if let Self::Each(each) = self { Some(each) } else { None }
    }

    /// The number, or the largest of a list that is not empty.
    pub(crate) fn most(&self) -> Option<u8> {
        match self {
            Self::All(colors) => Some(*colors),
            Self::Each(each) => each.iter().copied().max(),
        }
    }
}

impl FromStr for Colors {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words =
            text.split(|c| is_space(c) || ",/[]".contains(c)).filter(|word| !word.is_empty());
        let each: Option<Vec<u8>> =
            words.map(|word| word.parse().ok().filter(|&n| n >= 2)).collect();
        match each.as_deref() {
            Some(&[colors]) => Ok(Self::All(colors)),
            Some(each @ [_, ..]) => Ok(Self::Each(each.into())),
            _ => Err(Error::invalid("expected a number from 2 to 255")),
        }
    }
}

impl Stated for Colors {
    const EXPECTED: &str = "a whole number, or a list with one for each stone";

    fn number<E: de::Error>(number: i64) -> Result<Self, E> {
        Small::number(number).map(|colors| Self::All(colors.0 as u8))
    }

    fn list<'de, A: SeqAccess<'de>>(list: A) -> Result<Self, A::Error> {
        let List(each) = List::<Small, MAX_BUTTONS>::list(list)?;
        Ok(Self::Each(each.into_iter().map(|colors| colors.0 as u8).collect()))
    }
}

deserialize_stated!(Colors);
