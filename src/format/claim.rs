//! A result of `solve`, in its JSON or plan form, read back to be verified.

use bstr::ByteSlice;
use serde::Deserialize;
use serde::de::{self, Deserializer};

use super::json::{self, List, Small, Whole, deserialize_stated, fail};
use super::spec::{Form, PuzzleSpec, Rows};
use super::text::{Alphabet, Line, Role, RowReader, Source, board, titles};
use crate::analyze::MAX_LISTED_PLANS;
use crate::puzzle::error::{Error, Hint, quoted};
use crate::puzzle::limits::MAX_BOARDS_IN_REACH;
use crate::puzzle::{Certificate, Fewest, Grid, Proof, Puzzle};
use crate::verify::{Claim, Claimed, Stated};

const NEEDS_INDEX: &str = "expected the buttons in turn, each as its number from 0";

/// Other keys are passed over: `judge` adds some, and later releases may.
#[derive(Deserialize)]
#[serde(expecting = "a result of `solve`")]
struct File {
    status: Option<String>,
    fewest: Option<Fewest>,
    presses: Option<Whole<0, { i64::MAX }>>,
    moves: Option<Whole<0, { i64::MAX }>>,
    lower_bound: Option<Whole<0, { i64::MAX }>>,
    #[serde(default, deserialize_with = "present")]
    goal: Option<Option<Small>>,
    plan: Option<Numbers>,
    order: Option<List<Index, MAX_BOARDS_IN_REACH>>,
    certificates: Option<List<FileCertificate, 255>>,
    states: Option<u64>,
    shortest_plans: Option<Digits>,
    plans: Option<List<Numbers, MAX_LISTED_PLANS>>,
    /// A level from `generate` has these, which can be too long to pass over as single values.
    #[serde(rename = "start")]
    _start: Option<Rows>,
    #[serde(rename = "puzzle")]
    _puzzle: Option<PuzzleSpec>,
}

#[derive(Deserialize)]
#[serde(expecting = "a certificate")]
struct FileCertificate {
    goal: Option<Small>,
    weights: Numbers,
}

/// A button in an order.
type Index = Whole<0, { u32::MAX as i64 }>;

/// A list of rows, or a flat list for one row.
#[derive(Deserialize)]
#[serde(try_from = "Rows")]
struct Numbers {
    grid: Grid,
    is_flat: bool,
}

/// A count of any size in decimal, with no leading zero.
struct Digits(String);

impl json::Stated for Digits {
    const EXPECTED: &str = "a count, as a whole number or a string of digits";

    fn number<E: de::Error>(number: i64) -> Result<Self, E> {
        Whole::<0, { i64::MAX }>::number(number).map(|count| Self(count.0.to_string()))
    }

    fn text<E: de::Error>(text: &str) -> Result<Self, E> {
        let has_leading_zero = text.len() > 1 && text.starts_with('0');
        if text.is_empty() || has_leading_zero || !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(E::custom(format!("found {}, expected {}", quoted(text), Self::EXPECTED)));
        }
        Ok(Self(text.into()))
    }
}

deserialize_stated!(Digits);

pub(super) fn read(source: &mut Source<'_>, puzzle: &Puzzle) -> Result<Claim, Error> {
    let is_word = |line: &Line| matches!(line.trimmed().as_str(), "impossible" | "unknown");
    let is_ragged = puzzle.start().lengths().is_some();
    let mut alphabet = Alphabet::new(Role::Plan, puzzle.colors(), None);
    alphabet.is_ragged = is_ragged;
    for _ in 0..titles::MAX_TITLES {
        if json::begins_object(source)? || source.head_is(is_word)? {
            break;
        }
        let Some(title) = titles::take(source, &alphabet)? else { break };
        titles::note(source, &[title]);
    }
    if json::begins_object(source)? {
        let file: File = json::parse(source)?;
        let certificates = file.certificates.iter().flat_map(|list| &list.0);
        let plans = file.plan.iter().chain(file.plans.iter().flat_map(|list| &list.0));
        let mut grids = plans.chain(certificates.map(|each| &each.weights));
        return match grids.find_map(|numbers| numbers.grid.lengths()) {
            Some(lengths) if !is_ragged => Err(lengths.not_a_rectangle()),
            _ => claim_in(file),
        };
    }
    if let Some(word) = source.peek_head()?.filter(|line| is_word(line)) {
        let message = format!("the word {} holds nothing to check", quoted(&word.trimmed()));
        return Err(Error::invalid(message).at(word.start()).with_hint(Hint::FullResult));
    }
    if puzzle.is_ordered() {
        return read_order(source);
    }
    let plan = board::read(source, &mut RowReader::new(alphabet), Some(puzzle.plan_size()))?;
    Ok(Claim::plan(plan.board()?.into_parts().0))
}

/// Reads the plan form of an order: numbers set apart by spaces, commas or line ends.
fn read_order(source: &mut Source<'_>) -> Result<Claim, Error> {
    let mut buttons = Vec::new();
    while let Some(line) = source.take_line()? {
        for (at, word) in line.words(0) {
            let word = word.to_str_lossy();
            // A leading zero shows a row of counts.
            let digits = word.trim_matches(['[', ']']);
            match digits.parse::<usize>() {
                _ if digits.is_empty() => {}
                Ok(button) if button.to_string() == digits => buttons.push(button),
                _ => {
                    return Err(line.invalid(at, format!("found {}, {NEEDS_INDEX}", quoted(&word))));
                }
            }
        }
        if buttons.len() > MAX_BOARDS_IN_REACH {
            let message = format!("too many presses: the limit is {MAX_BOARDS_IN_REACH}");
            return Err(Error::limit(message).at(line.start()));
        }
    }
    Ok(Claim::order(buttons))
}

fn claim_in(file: File) -> Result<Claim, Error> {
    let color = |color: Option<Small>| color.map(|color| color.0 as u8);
    let stated = Stated {
        presses: file.presses.map(|presses| presses.0 as u64),
        moves: file.moves.map(|presses| presses.0 as u64),
        fewest: file.fewest,
        lower_bound: file.lower_bound.map(|bound| bound.0 as u64),
        goal: file.goal.map(color),
        optimal: file.status.as_deref() == Some("optimal"),
        shortest_plans: file.shortest_plans.map(|count| count.0),
        plans: file.plans.into_iter().flat_map(|list| list.0).map(|plan| plan.grid).collect(),
    };
    let has_plans = !stated.plans.is_empty()
        || stated.shortest_plans.as_ref().is_some_and(|count| count != "0");
    if has_plans && file.plan.is_none() || file.order.is_some() && stated.shortest_plans.is_some() {
        return Err(Error::invalid("a result that counts or lists shortest plans needs a `plan`"));
    }
    let has_no_certificate = file.certificates.as_ref().is_none_or(|list| list.0.is_empty());
    let states = file.states.filter(|_| has_no_certificate);
    match (file.status.as_deref(), file.plan, file.order, file.certificates) {
        (None | Some("optimal" | "unproven"), Some(counts), None, None) => {
            Ok(Claim(Claimed::Plan { counts: counts.grid, stated }))
        }
        (None | Some("optimal" | "unproven"), None, Some(List(order)), None) => {
            let numbers = order.into_iter().map(|index| index.0 as usize).collect();
            Ok(Claim(Claimed::Order { numbers, stated }))
        }
        (None | Some("impossible"), None, None, _) if states.is_some() => {
            let states =
                states.filter(|&states| states <= MAX_BOARDS_IN_REACH as u64).ok_or_else(|| {
                    Error::limit(format!(
                        "too many `states` to visit: the limit is {MAX_BOARDS_IN_REACH}"
                    ))
                })?;
            Ok(Claim(Claimed::Impossible(Proof::Exhaustion { states })))
        }
        (None | Some("impossible"), None, None, Some(List(certificates))) => {
            let certificate = |file: FileCertificate| Certificate {
                goal: color(file.goal),
                weights: file.weights.grid,
                is_flat: file.weights.is_flat,
            };
            let certificates = certificates.into_iter().map(certificate).collect();
            Ok(Claim(Claimed::Impossible(Proof::Certificates(certificates))))
        }
        (Some("unknown"), ..) => {
            Err(Error::invalid("a result with the status `unknown` holds nothing to check"))
        }
        _ => Err(Error::invalid(
            "expected either `plan` or `order` with the status `optimal` or `unproven`, or `certificates` with the status `impossible`",
        )),
    }
}

/// From a result in JSON, as an [`Outcome`](crate::Outcome) serializes.
impl<'de> Deserialize<'de> for Claim {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        claim_in(File::deserialize(deserializer)?).map_err(fail)
    }
}

/// Tells a key whose value is null from a key that is missing.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<Small>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl TryFrom<Rows> for Numbers {
    type Error = &'static str;

    fn try_from(rows: Rows) -> Result<Self, Self::Error> {
        let is_flat = matches!(rows.0, Form::Flat(_));
        let (Form::Lists(board) | Form::Flat(board)) = rows.0 else {
            return Err("found text, expected a list of rows or of numbers");
        };
        Ok(Self { grid: board.into_parts().0, is_flat })
    }
}
