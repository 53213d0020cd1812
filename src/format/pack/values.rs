//! A pack in JSON: puzzle files or bare boards, one after another or in one array.

use super::case::Stones;
use crate::format::json::{self, JsonText};
use crate::format::spec::{PuzzleSpec, Rows, Settings};
use crate::format::text::Source;
use crate::puzzle::Symbols;
use crate::puzzle::error::Error;

pub(super) struct Values {
    text: JsonText,
    settings: Settings,
    /// Whether the values stand in an array that is still open, and whether one has been read.
    is_in_array: bool,
    has_begun: bool,
    /// Those of the last puzzle.
    pub(super) symbols: Symbols,
}

/// Looks ahead: whether the input begins with an object, or with a string that holds a whole board,
/// alone or in an array. Lists of rows are read as text, which also takes them from other languages.
pub(super) fn begins(source: &mut Source<'_>, settings: &Settings) -> Result<bool, Error> {
    let start = json::opening(source)?;
    let first = start.strip_prefix('[').unwrap_or(&start);
    let string =
        first.strip_prefix('"').and_then(|rest| rest.split('"').next()).unwrap_or_default();
    // A title in quotes may have a slash too, as in a date, but its parts are uneven.
    let is_even = |width| string.split('/').all(|row| row.len() == width);
    let is_board = |width| is_even(width) || settings.alphabet().is_ragged;
    Ok(first.starts_with("{\"") || string.find('/').is_some_and(is_board))
}

impl Values {
    pub(super) fn new(source: &mut Source<'_>, settings: Settings) -> Result<Self, Error> {
        let mut text = JsonText::new(source);
        let is_in_array = text.pass_over(b'[', source)?;
        Ok(Self { text, settings, is_in_array, has_begun: false, symbols: Symbols::default() })
    }

    pub(super) fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Stones>, Error> {
        let (is_first, text) = (!std::mem::replace(&mut self.has_begun, true), &mut self.text);
        let is_due = !self.is_in_array || is_first || text.pass_over(b',', source)?;
        if self.is_in_array && text.pass_over(b']', source)? {
            self.is_in_array = false;
        } else if !is_due || self.is_in_array && text.peek(source)?.is_none() {
            let message = "this is not valid JSON: expected `,` or `]` in the array of puzzles";
            return Err(Error::invalid(message).at(text.place()));
        }
        let Some(first) = text.peek(source)? else { return Ok(None) };
        let place = text.place();
        let spec: PuzzleSpec =
            if first == b'{' { text.value(source)? } else { text.value::<Rows>(source)?.into() };
        // A fault in what the value means has no place of its own, so it gets that of the value.
        let placed = |error: Error| {
            if error.key().is_some() { error } else { error.at(place) }
        };
        let reading = spec.read(&self.settings).map_err(placed)?;
        self.symbols = reading.symbols;
        Ok(Some(Stones::Puzzle(reading.puzzle)))
    }
}
