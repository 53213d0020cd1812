//! What a caller gives beside an input.

use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use super::PuzzleSpec;
use super::keys::is_yes;
use crate::format::json::{as_flag, fail};
use crate::format::text::{Alphabet, EmptyCells, Role, Source};
use crate::puzzle::Size;
use crate::puzzle::error::Error;

/// How an input is read, as the flags of the command line say it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "TextOptions"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The size that a board must have, as ROWSxCOLUMNS or N. One long row is folded into it
    #[cfg_attr(feature = "cli", arg(long))]
    #[cfg_attr(feature = "typescript", tsify(type = "number | [number, number] | string"))]
    pub size: Option<Sizes>,
    /// What the empty cells of a spreadsheet stand for
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "white|hole", ignore_case = true, hide_possible_values = true)
    )]
    #[cfg_attr(feature = "typescript", tsify(type = "\"white\" | \"hole\""))]
    pub empty: Option<EmptyCells>,
    /// Whether the first line of a table or a graph is headings or counts, where it could be data
    #[cfg_attr(feature = "cli", arg(long, value_name = "yes|no", value_parser = is_yes))]
    #[cfg_attr(feature = "typescript", tsify(type = "boolean | \"yes\" | \"no\""))]
    #[serde(deserialize_with = "yes_or_no")]
    pub header: Option<bool>,
    /// The rules, the symbols and the name. Each overrides a puzzle file's own, and is read in the
    /// light of the file's others.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub spec: PuzzleSpec,
}

impl From<PuzzleSpec> for Settings {
    fn from(spec: PuzzleSpec) -> Self {
        Self { spec, ..Self::default() }
    }
}

impl Settings {
    /// The size that every board must have, if one was given.
    pub(crate) fn size(&self) -> Option<Size> {
        if let Some(Sizes::All(size)) = self.size { Some(size) } else { None }
    }

    /// That size, or else that of a game that was named.
    pub(crate) fn stated_size(&self) -> Option<Size> {
        self.size().or(self.spec.game.map(|game| game.size()))
    }

    /// The alphabet of boards under these settings alone.
    pub(crate) fn alphabet(&self) -> Alphabet {
        self.spec.alphabet(Role::Board, self.empty)
    }

    /// Tells `source` which lines these settings leave with nothing to read.
    pub(crate) fn prepare(&self, source: &mut Source<'_>) {
        source.skips_markup = true;
        self.spec.symbols.iter().for_each(|own| source.keep_lines_with(own.to_string().as_bytes()));
        source.keeps_empty_rows = self.empty.is_some();
    }
}

/// The size of the boards in an input.
///
/// As text it is a [`Size`] or `each`. In JSON it may also be a side, or a list of rows and columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sizes {
    /// Every board has this size.
    All(Size),
    /// In a file of boards, each has its own size. It stands below that size, or is set apart by a
    /// blank line or a name.
    Each,
}

impl<'de> Deserialize<'de> for Sizes {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        as_flag(&Deserialize::deserialize(value)?).parse().map_err(fail)
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_each = text.trim().eq_ignore_ascii_case("each");
        if is_each { Ok(Self::Each) } else { text.parse().map(Self::All) }
    }
}

/// Reads a boolean, or the word that the flag takes.
fn yes_or_no<'de, D: Deserializer<'de>>(value: D) -> Result<Option<bool>, D::Error> {
    Option::deserialize(value)?.map(|word| is_yes(&as_flag(&word)).map_err(fail)).transpose()
}
