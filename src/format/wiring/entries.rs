//! The lines of a button puzzle in text, each `NAME: VALUE`, before their values mean anything.

use bstr::ByteSlice;

use crate::format::flip;
use crate::format::phrases::{check_is_no_setting, key_like};
use crate::format::preamble::{already_set, key_spelt};
use crate::format::spec::{Key, PuzzleSpec};
use crate::format::text::{
    Alphabet, Line, MAX_HELD_BYTES, MAX_HELD_LINES, RowReader, Source, code, is_among, titles,
};
use crate::puzzle::error::{Error, is_space, quoted};
use crate::puzzle::limits;

/// How many lines that could be rows of `#` may pass for comments above the first entry.
const MAX_RULED_LINES: usize = 20;

/// The keys that a button puzzle has.
const SETTINGS: [&str; 8] =
    ["name", "symbols", "colors", "reversible", "stops", "fewest", "start", "goal"];

/// What people write about their puzzle, beside the keys of a puzzle file, that is no button.
const FACTS: &str = "positions min max initial size lights stones buttons moves presses par best optimal minimum solution level title lamps switches dials torches cubes difficulty answer colour mod modulus states end finish want torus toroidal wraparound";

const ENTRY: &str = "a name and a colon, as in `A: 1 2`, or `#` before a comment";

/// What an entry states.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Subject {
    /// A key of a puzzle file.
    Setting(&'static str),
    /// A row of steps for each of several buttons.
    Matrix,
    /// The stones that the button with this name turns.
    Button(String),
    /// The board after a press of the button with this name.
    Press(String),
}

pub(super) struct Entry {
    pub(super) subject: Subject,
    pub(super) line: Line,
    /// The offset after the colon.
    pub(super) value: usize,
    /// The lines below it, where its value is a board that is written a row to a line.
    pub(super) rows: Vec<Line>,
}

impl Entry {
    /// Says that the value is at fault.
    pub(super) fn locate(&self, error: Error) -> Error {
        error.at(self.line.place(self.line.after_spaces(self.value)))
    }

    /// Puts the lines of the value back into a `source` that has ended, and gives a reader of them.
    pub(super) fn open(&self, source: &mut Source<'_>, alphabet: Alphabet) -> RowReader {
        let mut rows = RowReader::new(alphabet);
        for mut line in self.rows.iter().rev().chain([&self.line]).cloned() {
            let from = if line.number == self.line.number { self.value } else { 0 };
            // In a matrix `#` is no stone, and so begins a comment.
            let comment = line.bytes.find_byte(b'#').filter(|_| self.subject == Subject::Matrix);
            line.bytes.truncate(comment.unwrap_or(usize::MAX));
            if !line.is_blank_from(from) || from == 0 && comment.is_none() {
                rows.from = if from == 0 { 0 } else { line.after_spaces(from) };
                source.put_back(line);
            }
        }
        source.skipped = Default::default();
        rows
    }

    fn takes_rows(&self) -> bool {
        matches!(self.subject, Subject::Setting("start" | "goal") | Subject::Press(_))
            && self.line.is_blank_from(self.value)
            || self.subject == Subject::Matrix
    }
}

/// What a line of the form `NAME: VALUE` states, and the offset of its value.
fn subject_of(line: &Line) -> Option<(Subject, usize)> {
    let colon = line.bytes.find_byte(b':').filter(|_| !is_comment(line))?;
    let name = line.bytes[..colon].to_str_lossy();
    let name = name.trim_matches(is_space);
    let (first_word, rest) = name.split_once(is_space).unwrap_or((name, ""));
    let lower = name.to_lowercase().replace("colours", "colors");
    let subject = match SETTINGS.into_iter().find(|&key| key == lower) {
        Some(key) if key != "name" || !lists_stones(line, colon + 1) => Subject::Setting(key),
        _ if name.is_empty() => return None,
        _ if lower == "matrix" => Subject::Matrix,
        _ if first_word.eq_ignore_ascii_case("press") && !rest.is_empty() => {
            Subject::Press(rest.trim_start_matches(is_space).into())
        }
        _ => Subject::Button(name.into()),
    };
    Some((subject, colon + 1))
}

fn is_comment(line: &Line) -> bool {
    line.bytes.get(line.indent()) == Some(&b'#')
}

/// Whether the text from `offset` to any comment is a list of stones.
fn lists_stones(line: &Line, offset: usize) -> bool {
    let is_step = |word: &[u8]| word.iter().all(|byte| b"0123456789+-.[](){}".contains(byte));
    let words = line.words(offset).map(|(_, word)| word);
    let mut words = words.take_while(|word| !word.starts_with(b"#")).peekable();
    words.peek().is_some() && words.all(is_step)
}

/// Whether the text from `offset` on is three or more stones, and nothing else.
fn has_stones(line: &Line, offset: usize, alphabet: &Alphabet) -> bool {
    let mut text = line.chars(offset).map(|(_, c)| c).filter(|&c| !is_space(c) && c != '/');
    text.clone().nth(2).is_some() && text.all(|c| alphabet.could_be_stone(c))
}

/// Whether a line ends in two or more stones, as `A 1 2` does and `Level 3` does not.
fn is_button_without_colon(line: &Line) -> bool {
    let starts: Vec<usize> = line.words(0).map(|(at, _)| at).collect();
    starts.iter().nth_back(1).is_some_and(|&at| lists_stones(line, at))
}

/// Looks ahead: whether the input is wiring. It is at a `start:` line with stones on it, or once it
/// has had a `start:` line and a button. It is not at JSON, a Flip ID, or rows with no start or matrix
/// above them. If it ends before either, it is wiring unless it has had rows.
pub(crate) fn begins(source: &mut Source<'_>, alphabet: &Alphabet) -> Result<bool, Error> {
    let (mut has_start, mut has_button, mut has_matrix) = (false, false, false);
    let (mut lines, mut rows) = (0, 0);
    let found = source.look_ahead(|line| {
        lines += 1;
        let is_nested = || line.bytes.iter().filter(|byte| b"[{(".contains(byte)).nth(1).is_some();
        match subject_of(line) {
            _ if flip::begins(line) || line.bytes.get(line.indent()) == Some(&b'{') => {
                return Some(false);
            }
            Some((Subject::Setting("start"), value)) if has_stones(line, value, alphabet) => {
                return Some(true);
            }
            Some((Subject::Setting("start"), _)) => has_start = true,
            Some((Subject::Press(_), _)) => has_button = true,
            Some((Subject::Matrix, _)) => (has_button, has_matrix) = (true, true),
            Some((Subject::Setting(_), _)) => {}
            // With more brackets, it is an array of rows that has a name.
            Some((Subject::Button(name), value))
                if (has_start || !is_nested()) && lists_stones(line, value) =>
            {
                has_button |= has_start || key_spelt(&name).is_none();
            }
            _ if !has_start && !has_matrix && code::opening(line, alphabet).is_some() => {
                return Some(false);
            }
            // Rows end the search, unless they could be those of the start, or a ruled comment.
            None if !titles::is_title(line, alphabet) => {
                rows += 1;
                return (!has_start
                    && !has_matrix
                    && (!is_comment(line) || rows > MAX_RULED_LINES))
                    .then_some(false);
            }
            _ => {}
        }
        (has_start && has_button).then_some(true)
    })?;
    Ok(found.unwrap_or(rows == 0 && (has_button || has_start && lines > 1)))
}

/// Reads all the entries, and returns them with the title lines above the first.
pub(super) fn read(
    source: &mut Source<'_>,
    given: &PuzzleSpec,
) -> Result<(Vec<Entry>, Vec<Line>), Error> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut titles = Vec::new();
    let mut bytes = 0;
    for _ in 0..=MAX_HELD_LINES {
        let Some(line) = source.take_line()? else {
            return check_buttons(&entries).map(|()| (entries, titles));
        };
        bytes += line.bytes.len();
        if bytes > MAX_HELD_BYTES {
            break;
        }
        // Below `start:` alone, a line of `#` and `.` is a row, and no comment.
        let is_ruled =
            line.chars(0).all(|(_, c)| matches!(c, '#' | '.' | '_' | '?') || is_space(c));
        match (subject_of(&line), entries.last_mut()) {
            (Some((subject, value)), _) => {
                if let Subject::Button(name) | Subject::Press(name) = &subject {
                    limits::check_name(name).map_err(|error| error.at(line.start()))?;
                }
                if let Subject::Setting(_) = subject
                    && let Some(earlier) = entries.iter().find(|entry| entry.subject == subject)
                {
                    return Err(already_set(&line, earlier.line.number));
                }
                entries.push(Entry { subject, line, value, rows: Vec::new() });
            }
            (None, Some(last))
                if last.takes_rows()
                    && (is_ruled && last.subject != Subject::Matrix || !is_comment(&line)) =>
            {
                last.rows.push(line);
            }
            (None, _) if is_comment(&line) => {}
            (None, None) if !is_button_without_colon(&line) => {
                check_is_no_setting(&line, given)?;
                titles.push(line);
            }
            (None, _) => return Err(line.unexpected(ENTRY)),
        }
    }
    let message = format!("the puzzle is too long: the limit is {MAX_HELD_LINES} lines and 64 MiB");
    Err(Error::limit(message).at(source.end()))
}

/// Fails if a button could be a setting or a title: by its name, or since it stands above the
/// settings and the other buttons below them.
fn check_buttons(entries: &[Entry]) -> Result<(), Error> {
    let is_button = |entry: &Entry| !matches!(entry.subject, Subject::Setting(_));
    let last_button = entries.iter().rposition(is_button).unwrap_or(0);
    let has_matrix = entries.iter().any(|entry| entry.subject == Subject::Matrix);
    let last_setting = entries[..last_button].iter().rposition(|entry| !is_button(entry));
    for (index, entry) in entries.iter().enumerate() {
        let Subject::Button(name) = &entry.subject else { continue };
        let lower = name.to_lowercase();
        // `gaol` is a slip, but `goat`, `stop` and `star` are words.
        let is_slip = |key: &Key| matches!(key.name, "goal" | "colors" | "wrap") && lower != "goat";
        let is_key = key_spelt(name).is_some()
            || key_like(&lower).is_some_and(is_slip)
            || is_among(FACTS, lower.trim_start_matches("max ").trim_start_matches("min "));
        let advice = if has_matrix {
            "stands beside a matrix, which has all the buttons: give it a row there"
        } else if is_key {
            "is named like a setting, but a button puzzle has no such one: write `start:` for the stones, `goal:` for what to reach and `colors:` for how many positions a stone has, give a button another name"
        } else if last_setting.is_some_and(|setting| index < setting) {
            "stands above a setting, and other buttons below it: move a button down to them"
        } else {
            continue;
        };
        let message = format!("{} {advice}, or put `#` before a line that is none", quoted(name));
        return Err(entry.line.fault(message));
    }
    Ok(())
}
