//! A result of `solve`, in its JSON or plan form, read back to be verified.

use std::fmt;
use std::io::Read;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::board;
use super::json_in::{self, List, Small};
use super::rows::{Rows, skip_titles};
use super::scanner::{Role, Scanner};
use super::source::{Line, Source};
use crate::error::{Error, quoted};
use crate::puzzle::limits::{ANY_GRID, MAX_SIDE};
use crate::puzzle::{Certificate, Grid, GridBuilder};
use crate::verify::{Claim, Claimed};

/// Other keys are passed over: `judge` and `generate` add some, and later releases may.
#[derive(Deserialize)]
#[serde(expecting = "a result of `solve`")]
struct File {
    status: Option<String>,
    presses: Option<u64>,
    lower_bound: Option<u64>,
    #[serde(default, deserialize_with = "present")]
    goal: Option<Option<Small>>,
    plan: Option<Numbers>,
    certificates: Option<List<FileCertificate, 255>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a certificate")]
struct FileCertificate {
    goal: Option<Small>,
    weights: Numbers,
}

/// A list of rows, or a flat list for one row.
struct Numbers(Grid);

enum Entry {
    Number(Small),
    Row(List<Small, MAX_SIDE>),
}

pub(super) fn read<R: Read>(
    source: &mut Source<R>,
    colors: u8,
    notes: &mut Vec<String>,
) -> Result<Claim, Error> {
    let is_word = |line: &Line| matches!(line.trimmed().as_str(), "impossible" | "unknown");
    let scanner = Scanner::new(Role::Plan, colors, None);
    skip_titles(source, &scanner, notes, |line| json_in::begins(line) || is_word(line))?;
    match source.peek_head()? {
        Some(head) if json_in::begins(head) => from_json(json_in::parse(source)?),
        Some(head) if is_word(head) => {
            let message = format!(
                "the word {} holds nothing to check: `solve --format json` writes a plan or the certificates",
                quoted(&head.trimmed())
            );
            Err(Error::invalid(message).at(head.place(head.indent())))
        }
        _ => Ok(Claim::plan(
            board::read(source, &mut Rows::new(scanner), ANY_GRID)?.board()?.into_parts().0,
        )),
    }
}

fn from_json(file: File) -> Result<Claim, Error> {
    let color = |color: Option<Small>| color.map(|color| color.0);
    match (file.status.as_deref(), file.plan, file.certificates) {
        (None | Some("optimal" | "unproven"), Some(Numbers(counts)), None) => {
            Ok(Claim(Claimed::Plan {
                counts,
                presses: file.presses,
                lower_bound: file.lower_bound,
                goal: file.goal.map(color),
                optimal: file.status.as_deref() == Some("optimal"),
            }))
        }
        (None | Some("impossible"), None, Some(List(certificates))) => {
            let certificate = |file: FileCertificate| Certificate {
                goal: color(file.goal),
                weights: file.weights.0,
            };
            Ok(Claim(Claimed::Impossible(certificates.into_iter().map(certificate).collect())))
        }
        (Some("unknown"), ..) => {
            Err(Error::invalid("a result with the status `unknown` holds nothing to check"))
        }
        _ => Err(Error::invalid(
            "expected either `plan` with the status `optimal` or `unproven`, or `certificates` with the status `impossible`",
        )),
    }
}

/// Tells a key whose value is null from a key that is missing.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<Small>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Lists;

        impl<'de> Visitor<'de> for Lists {
            type Value = Grid;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of rows or of numbers")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Grid, A::Error> {
                let (mut grid, mut flat, mut has_rows) =
                    (GridBuilder::default(), Vec::new(), false);
                while let Some(entry) = entries.next_element()? {
                    match entry {
                        Entry::Number(_) if flat.len() == MAX_SIDE => {
                            return Err(de::Error::custom(format!(
                                "too many numbers: the limit is {MAX_SIDE}"
                            )));
                        }
                        Entry::Number(number) if !has_rows => flat.push(number.0),
                        Entry::Row(List(row)) if flat.is_empty() => {
                            has_rows = true;
                            grid.push_row(&row.iter().map(|number| number.0).collect::<Vec<u8>>())
                                .map_err(de::Error::custom)?;
                        }
                        _ => {
                            return Err(de::Error::custom(
                                "found both rows and numbers in one list",
                            ));
                        }
                    }
                }
                (if has_rows { grid.finish() } else { Grid::from_rows([flat]) })
                    .map_err(de::Error::custom)
            }
        }

        deserializer.deserialize_seq(Lists).map(Self)
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;

        impl<'de> Visitor<'de> for Forms {
            type Value = Entry;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a row, or a number from 0 to 255")
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Entry, E> {
                Small::new(number).map(Entry::Number)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<Entry, A::Error> {
                List::collect(entries).map(Entry::Row)
            }
        }

        deserializer.deserialize_any(Forms)
    }
}
