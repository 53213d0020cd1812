//! What a button turns, as a list such as `1 2 3-1 5+2`.

use bstr::ByteSlice;

use crate::format::text::Line;
use crate::puzzle::error::{Error, is_space, quoted};

const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];

/// Reads the buttons of one puzzle. Each comes as how far it advances every stone.
pub(super) struct Steps {
    stones: usize,
    colors: u8,
    /// The error for the first step, such as `1-3`, that could also be a range of stones.
    could_be_range: Option<Error>,
    /// Whether some step has a sign and could be nothing else, and so shows what the others are.
    has_clear_step: bool,
}

impl Steps {
    pub(super) fn new(stones: usize, colors: u8) -> Self {
        Self { stones, colors, could_be_range: None, has_clear_step: false }
    }

    /// Reads the list from `value` on, whose stones count from 1.
    pub(super) fn listed(&mut self, line: &Line, value: usize) -> Result<Vec<i64>, Error> {
        let start = line.after_spaces(value);
        if let Some(pair) = place_in(&line.trimmed_from(value)) {
            return Err(line.invalid(start, format!("`{pair}` could be a row and a column: give each stone's number, counting row by row from 1, with spaces between them")));
        }
        let mut advances = vec![None; self.stones];
        let mut ranges = Vec::new();
        for (at, word) in line.words(value).take_while(|(_, word)| !word.starts_with(b"#")) {
            let mut word = word.to_str_lossy();
            if !word.is_ascii() {
                word = word.replace('\u{2212}', "-").into();
            }
            let word = word.trim_matches(BRACKETS);
            if word.is_empty() {
                continue;
            }
            let (stones, by) = step_in(word).ok_or_else(|| {
                let expected =
                    "a stone such as `3`, a step such as `3-1` or `3+2`, or a range such as `1..3`";
                line.invalid(at, format!("found {}, expected {expected}", quoted(word)))
            })?;
            for stone in stones.clone() {
                let fault = match stone.checked_sub(1).and_then(|index| advances.get_mut(index)) {
                    None => {
                        format!("there is no stone {stone}: stones count from 1 to {}", self.stones)
                    }
                    Some(Some(_)) => format!("stone {stone} is listed twice"),
                    Some(advance) => {
                        *advance = Some(by);
                        continue;
                    }
                };
                let error = line.invalid(at, fault);
                let advice = "rows of 0 and 1 go below `matrix:`";
                let could_be_row = stone < 2 || word.len() == self.stones;
                return Err(if could_be_row { error.with_context(advice) } else { error });
            }

            // Nobody turns a stone by a whole round, so `1+3` may be two stones.
            let (stone, other) = (*stones.start(), by.unsigned_abs() as usize);
            let is_signed = word.contains(['+', '-']);
            let is_round = by >= self.colors.into() && other <= self.stones && other != stone;
            if is_signed && is_round {
                let rest = other % usize::from(self.colors);
                return Err(line.invalid(at, format!("`{word}` has two readings: write `{stone} {other}` for two stones, or `{stone}+{rest}` to turn one")));
            }
            if by < 0 && !word.contains('+') && stone < other && other <= self.stones {
                ranges.push((at, stone, other));
            } else {
                self.has_clear_step |= is_signed;
            }
        }
        for (at, first, last) in ranges {
            // As a range, it would list a stone twice.
            self.has_clear_step |= advances[first..last].iter().any(Option::is_some);
            self.could_be_range.get_or_insert_with(|| {
                line.invalid(at, format!("`{first}-{last}` has two readings: write `{first}..{last}` for the stones {first} to {last}, or `{first}+-{last}` to turn stone {first} back by {last}"))
            });
        }
        if advances.iter().all(Option::is_none) {
            return Err(
                line.invalid(start, "found nothing, expected the stones that the button turns")
            );
        }
        Ok(advances.into_iter().map(|advance| advance.unwrap_or(0)).collect())
    }

    /// Fails if a step could be a range, and no other has shown that it is none.
    pub(super) fn finish(self) -> Result<(), Error> {
        self.could_be_range.filter(|_| !self.has_clear_step).map_or(Ok(()), Err)
    }
}

/// The first pair of a list that is written as rows and columns are: as several pairs, or as one in
/// round brackets.
fn place_in(text: &str) -> Option<String> {
    let text = text.split('#').next().filter(|text| text.contains([',', '(', '[']))?;
    // In brackets of their own, the numbers of a pair need no comma.
    let text = text
        .replace(if text.matches([')', ']']).count() > 1 { " " } else { ", " }, ",")
        .replace(",,", ",");
    let groups = text.split(|c| is_space(c) || c == ';' || BRACKETS.contains(&c));
    let mut groups = groups.map(|group| group.trim_matches(',')).filter(|group| !group.is_empty());
    let is_number = |text: &str| text.parse::<usize>().is_ok();
    let is_pair =
        |group: &str| group.split_once(',').is_some_and(|(a, b)| is_number(a) && is_number(b));
    let first = groups.next().filter(|group| is_pair(group))?;
    groups.next().map_or(text.contains('('), is_pair).then(|| first.into())
}

/// The stones and the step in `3`, `1..3`, `3+2`, `3-1` or `1+-3`.
fn step_in(word: &str) -> Option<(std::ops::RangeInclusive<usize>, i64)> {
    let (stones, by) = word.split_at(word.find(['+', '-']).unwrap_or(word.len()));
    let range = stones.split_once('.').filter(|_| by.is_empty());
    let (first, last) = range
        .map_or(Some((stones, stones)), |(first, rest)| Some((first, rest.strip_prefix('.')?)))?;
    let by = by.strip_prefix('+').filter(|by| by.starts_with('-')).unwrap_or(by);
    let by: i16 = if by.is_empty() { 1 } else { by.parse().ok()? };
    let stones = first.parse().ok()?..=last.parse().ok()?;
    (!stones.is_empty()).then_some((stones, by.into()))
}
