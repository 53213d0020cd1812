//! The keys of a puzzle file that can be written as text, as they are in a link.

use std::fmt::Display;
use std::str::FromStr;

use super::{Colors, GoalSpec, PuzzleSpec, Rows};
use crate::puzzle::error::{Error, quoted};
use crate::puzzle::{Symbols, limits};

/// A field of [`PuzzleSpec`], by its name.
pub(crate) struct Key {
    pub(crate) name: &'static str,
    /// Sets it from its text.
    pub(crate) read: fn(&mut PuzzleSpec, &str) -> Result<(), Error>,
    /// Its text, if it is set. That of a switch which is on is empty.
    pub(crate) write: fn(&PuzzleSpec) -> Option<String>,
    is_set: fn(&PuzzleSpec) -> bool,
    /// Gives the first puzzle the value of the second, if that has one.
    lay_over: fn(&mut PuzzleSpec, &PuzzleSpec),
}

/// A key from its field, a function from text to its value, and one from a puzzle to its text.
macro_rules! key {
    ($field:ident) => {
        key!($field, FromStr::from_str, |spec| spec.$field.as_ref().map(text_of))
    };
    ($field:ident, switch) => {
        Key {
            is_set: |spec| spec.$field == Some(true),
            ..key!($field, is_yes, |spec| spec.$field.map(|on| if on { "" } else { "0" }.into()))
        }
    };
    ($field:ident, $read:expr, $write:expr) => {
        Key {
            name: stringify!($field),
            read: |spec, text| $read(text).map(|value| spec.$field = Some(value)),
            write: $write,
            is_set: |spec| spec.$field.is_some(),
            lay_over: |spec, over| {
                over.$field.iter().for_each(|own| spec.$field = Some(own.clone()))
            },
        }
    };
}

/// The keys, in the order in which a link has them.
pub(crate) static KEYS: &[Key] = &[
    key!(board, rows, |spec| Some(spec.line_of(spec.board.as_ref().or(spec.start.as_ref())?, '_'))),
    key!(game),
    key!(colors, Colors::from_str, |spec| spec.most_colors().as_ref().map(text_of)),
    key!(press),
    key!(wrap, switch),
    key!(lit_only, switch),
    key!(reversible, switch),
    key!(stops, switch),
    key!(fewest),
    key!(goal, GoalSpec::from_str, goal_text),
    key!(target, rows, target_text),
    key!(locked, rows, |spec| Some(spec.locked.as_ref()?.on_one_line(2, &Symbols::default(), '_'))),
    key!(symbols),
    key!(name, name, |spec| spec.name.clone()),
];

impl Key {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        KEYS.iter().find(|key| key.name == name)
    }
}

impl PuzzleSpec {
    /// The same stones and buttons, with each rule that `settings` has in place of this one's.
    pub(crate) fn overridden_by(mut self, settings: &Self) -> Result<Self, Error> {
        if self.is_level() {
            self.goal = None;
        }
        if self.buttons.is_some() {
            self.check_colors(settings.colors.as_ref())?;
        }
        // A goal and a target are two ways to state one thing.
        if settings.has_goal() {
            self.goal = None;
            self.target = None;
        }
        // The first key is the board.
        for key in &KEYS[1..] {
            (key.lay_over)(&mut self, settings);
        }
        Ok(self)
    }

    /// Whether the key of this name has a value, other than that of a switch which is off.
    pub(crate) fn is_set(&self, name: &str) -> bool {
        Key::named(name).is_some_and(|key| (key.is_set)(self))
    }

    /// Rows of stones on one line, in this puzzle's symbols.
    fn line_of(&self, rows: &Rows, gap: char) -> String {
        let symbols = self.symbols.clone().unwrap_or_else(Symbols::letters);
        rows.on_one_line(self.colors_or_usual(), &symbols, gap)
    }
}

fn text_of(value: &impl Display) -> String {
    value.to_string()
}

fn rows(text: &str) -> Result<Rows, Error> {
    Ok(text.into())
}

fn name(text: &str) -> Result<String, Error> {
    limits::check_name(text).map(|()| text.into())
}

/// A switch, which in a link is on where it has no value.
pub(crate) fn is_yes(text: &str) -> Result<bool, Error> {
    match text.to_ascii_lowercase().as_str() {
        "" | "yes" | "1" | "true" => Ok(true),
        "no" | "0" | "false" => Ok(false),
        _ => Err(Error::invalid(format!("found {}, expected yes or no", quoted(text)))),
    }
}

fn goal_text(spec: &PuzzleSpec) -> Option<String> {
    Some(match (spec.goal.as_ref()?, spec.colors_or_usual()) {
        (GoalSpec::Stones(_), _) => return None,
        (GoalSpec::Number(0), 2) => GoalSpec::White.to_string(),
        (GoalSpec::Number(1), 2) => GoalSpec::Black.to_string(),
        (goal, _) => goal.to_string(),
    })
}

/// A goal that has a colour for each stone is written as a target.
fn target_text(spec: &PuzzleSpec) -> Option<String> {
    let rows = match &spec.goal {
        Some(GoalSpec::Stones(rows)) => rows,
        _ => spec.target.as_ref()?,
    };
    Some(spec.line_of(rows, '?'))
}
