//! Button puzzles in JSON.

use std::fmt;
use std::io::Read;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use super::json_in::{self, List, Small};
use super::source::Source;
use crate::error::{Error, counted};
use crate::puzzle::limits::MAX_BUTTONS;
use crate::puzzle::{Button, Goal, Grid, Picture, Puzzle, Rules};

const MAX_NAME_CHARS: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a button puzzle")]
struct File {
    colors: Option<Small>,
    start: List<Small, MAX_BUTTONS>,
    buttons: List<List<Step, MAX_BUTTONS>, MAX_BUTTONS>,
    goal: Option<FileGoal>,
    names: Option<List<Name, MAX_BUTTONS>>,
}

/// Four bytes, since the largest puzzle has up to 67 million of them.
struct Step {
    stone: u16,
    by: i16,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Name(String);

struct FileGoal(Goal);

pub(super) fn read<R: Read>(source: &mut Source<R>, rules: &Rules) -> Result<Puzzle, Error> {
    let file: File = json_in::parse(source)?;
    let colors = file.colors.map_or(2, |colors| colors.0);
    if let Some(asked) = rules.colors.filter(|&asked| asked != colors) {
        return Err(Error::invalid(format!(
            "--colors {asked} differs from the puzzle's {colors} colours"
        )));
    }
    let start: Vec<u8> = file.start.0.iter().map(|color| color.0).collect();
    let names = file.names.map(|names| names.0);
    let check_length =
        |name: &str, length: usize, expected: usize, each: &str| match length == expected {
            true => Ok(()),
            false => Err(Error::invalid(format!(
                "`{name}` has a length of {length}, but the puzzle has {}",
                counted(expected, each)
            ))),
        };
    if let Some(names) = &names {
        check_length("names", names.len(), file.buttons.0.len(), "button")?;
    }
    if let Some(FileGoal(Goal::Picture(picture))) = &file.goal {
        check_length("goal", picture.stones().size().cells(), start.len(), "stone")?;
    }
    let mut names = names.into_iter().flatten();
    let buttons = file.buttons.0.into_iter().map(|steps| {
        let button = steps.0.iter().fold(Button::default(), |button, step| {
            button.with_stone(step.stone.into(), step.by.into())
        });
        names.next().into_iter().fold(button, |button, name| button.with_name(name.0))
    });
    Puzzle::with_buttons(
        colors,
        &start,
        buttons,
        rules.goal.clone().or(file.goal.map(|goal| goal.0)).unwrap_or(Goal::Any),
    )
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let fits = name.chars().count() <= MAX_NAME_CHARS;
        if fits {
            Ok(Self(name))
        } else {
            Err(format!("too many characters in a name: the limit is {MAX_NAME_CHARS}"))
        }
    }
}

impl Step {
    fn new<E: de::Error>(stone: i128, by: i64) -> Result<Self, E> {
        let stone =
            stone.try_into().map_err(|_| E::custom(format!("stone {stone} is out of range")))?;
        let by = by.try_into().map_err(|_| {
            E::custom(format!("`by` is out of range: expected -32768 to 32767, found {by}"))
        })?;
        Ok(Self { stone, by })
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Spelt {
            stone: i64,
            by: Option<i64>,
        }

        struct Forms;

        impl<'de> Visitor<'de> for Forms {
            type Value = Step;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a stone's index, or an object with `stone` and `by`")
            }

            fn visit_u64<E: de::Error>(self, stone: u64) -> Result<Step, E> {
                Step::new(stone.into(), 1)
            }

            fn visit_i64<E: de::Error>(self, stone: i64) -> Result<Step, E> {
                Step::new(stone.into(), 1)
            }

            fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Step, A::Error> {
                let Spelt { stone, by } = Spelt::deserialize(MapAccessDeserializer::new(keys))?;
                Step::new(stone.into(), by.unwrap_or(1))
            }
        }

        deserializer.deserialize_any(Forms)
    }
}

impl<'de> Deserialize<'de> for FileGoal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;

        impl<'de> Visitor<'de> for Forms {
            type Value = Goal;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("\"any\", a colour, or a list with a colour or null for each stone")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Goal, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_u64<E: de::Error>(self, color: u64) -> Result<Goal, E> {
                Small::new(color).map(|color| Goal::Color(color.0))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<Goal, A::Error> {
                let entries = List::<Option<Small>, MAX_BUTTONS>::collect(entries)?.0;
                let colors: Vec<u8> =
                    entries.iter().map(|entry| entry.map_or(0, |color| color.0)).collect();
                let colors = Grid::from_rows([colors])
                    .map_err(|_| de::Error::custom("`goal` is an empty list"))?;
                let open = (0..entries.len()).filter(|&stone| entries[stone].is_none());
                Picture::from(colors).with_open(open).map(Goal::Picture).map_err(de::Error::custom)
            }
        }

        deserializer.deserialize_any(Forms).map(Self)
    }
}
