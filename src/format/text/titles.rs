//! Lines that are not rows: titles above the data, and names between boards.
//!
//! A mistyped row is not a row either, and skipping one would leave another board. So a line that
//! is like a row is skipped only where the size of the board below it shows that none is missing.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::alphabet::Alphabet;
use super::line::{Line, is_separator};
use super::source::Source;
use super::table::WrittenRow;
use super::{array, code};
use crate::puzzle::Size;
use crate::puzzle::error::{Error, is_space};

/// More titles than this are rows in an alphabet that nobody named.
pub(crate) const MAX_TITLES: usize = 20;

/// How much of a line is enough to tell whether it is a title.
const TITLE_BYTES: usize = 1024;

/// The letters that are most often typed for 0 and 1.
const SLIPS: [char; 4] = ['O', 'o', 'I', 'l'];

pub(crate) fn note(source: &mut Source<'_>, titles: &[Line]) {
    for title in titles {
        source.note(format!("line {} was skipped as a title: {}", title.number, title.shown()));
    }
}

/// Takes the next line if it is a title and something follows it.
pub(crate) fn take(source: &mut Source<'_>, alphabet: &Alphabet) -> Result<Option<Line>, Error> {
    if !source.head_is(|line| is_title(line, alphabet))? {
        return Ok(None);
    }
    // A line that holds a whole array, such as `Hint: [1, 2]`, is a title only above plain rows.
    let count = |line: &Line, set: &[u8]| line.bytes.iter().filter(|c| set.contains(c)).count();
    let is_array = array::begins(source, alphabet)?;
    let is_whole = source.head_is(|line| count(line, b"[{(") == count(line, b"]})"))?;
    let is_row = |next: &Line| !is_title(next, alphabet) && code::opening(next, alphabet).is_none();
    let is_taken = source.peek_second()?.is_some_and(|next| !is_array || is_whole && is_row(next));
    if is_taken { source.take_line() } else { Ok(None) }
}

/// Whether, separators and brackets aside, under half of a line could be stones, and the rest is
/// more than `O` and `l` typed for digits.
pub(crate) fn is_title(line: &Line, alphabet: &Alphabet) -> bool {
    let is_mark =
        |c| matches!(c, '/' | '|' | '[' | ']' | '{' | '}' | '(' | ')' | '\'' | '\u{fe0f}');
    let is_ignored = |c: char| is_separator(c) || is_mark(c) && !alphabet.is_symbol(c);
    let (mut stones, mut others, mut slips) = (0, 0, 0);
    let head = &line.bytes[..line.bytes.len().min(TITLE_BYTES)];
    let is_list = head.contains(&b'[');
    for word in head.fields_with(is_ignored) {
        if word.len() > 1 && alphabet.cell(word, is_list).is_some() {
            stones += word.len();
            continue;
        }
        for c in word.chars() {
            let is_stone = alphabet.could_be_stone(c) || c == '_';
            stones += usize::from(is_stone);
            others += usize::from(!is_stone);
            slips += usize::from(!is_stone && SLIPS.contains(&c));
        }
    }
    stones < others && slips < others
}

/// Whether a line before a board of a pack is its name: a title, or a label and a number, such as
/// `Case #100`, `L3` or `#2`.
pub(crate) fn is_name(line: &Line, alphabet: &Alphabet) -> bool {
    let is_plain = |byte: &u8| alphabet.could_be_stone(char::from(*byte)) || *byte == b' ';
    if line.bytes.iter().take(TITLE_BYTES).all(is_plain) && !line.bytes.starts_with(b"#")
        || line.as_size().is_some()
    {
        return false;
    }
    let text = line.bytes[..line.bytes.len().min(TITLE_BYTES)].to_str_lossy();
    let text = text.trim_matches(is_space).trim_end_matches([':', ',', ';']);
    let label = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let word = label.trim_end_matches([' ', '#', '.', '-']);
    let is_word = word.chars().all(char::is_alphabetic)
        && word.chars().any(|c| !alphabet.could_be_stone(c) && !SLIPS.contains(&c));
    let is_numbered = label != text && (is_word || label == "#" && !alphabet.is_symbol('#'));
    (is_numbered || is_title(line, alphabet)) && code::opening(line, alphabet).is_none()
}

/// Fails if `title` could be a mistyped row of the board of this `size` whose `last` row was read.
/// It could if it has just the stones of a row. Unless the board `is_whole`, as a square one is, it
/// also could if it has more, or is as wide as a row.
pub(crate) fn check_is_no_row(
    title: &Line,
    last: &WrittenRow,
    size: Size,
    is_whole: bool,
) -> Result<(), Error> {
    let (alphabet, columns) = (&last.alphabet, size.columns());
    let is_stone = |c: &char| alphabet.is_stone(*c);
    let mut chars = Vec::with_capacity(title.bytes.len());
    chars.extend(title.bytes.trim_with(is_separator).chars());
    let words = || title.words(0).map(|(_, word)| word);
    // The `b` in `my board` is no stone, and nor is the `0` in `May 2024`.
    let is_run = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() || a.is_numeric() && b.is_numeric()
    };
    let runs = chars.chunk_by(is_run).filter(|run| run.iter().all(is_stone));
    let stones: usize = runs.map(<[char]>::len).sum();
    let (holds_row, is_as_wide) = if last.are_apart() {
        let cells = words().filter(|word| alphabet.is_cell(word)).count();
        // Words that all differ, and have no stone among them, are prose.
        let is_prose = || stones == 0 && words().collect::<FxHashSet<_>>().len() == columns;
        (cells > 1 && cells + 1 >= columns, words().count() == columns && !is_prose())
    } else {
        let slips = chars.iter().take_while(|c| is_stone(c) || SLIPS.contains(c)).count();
        let is_ragged_row = alphabet.is_ragged && chars.len() <= columns + 1;
        let holds_row = !chars.iter().any(|&c| is_separator(c))
            && chars.iter().filter(|c| is_stone(c)).count() == columns;
        (holds_row, chars.len() == columns || slips == columns || is_ragged_row)
    };
    let could_be_row =
        stones == columns || holds_row || !is_whole && (stones > columns || is_as_wide);
    if !could_be_row {
        return Ok(());
    }
    let at = title.chars(0).find(|(_, c)| !is_separator(*c) && !is_stone(c));
    let context = format!(
        "the line is too like a row to be a title above a {size} board: leave only its stones, or remove it if it is no row"
    );
    Err(alphabet.unknown_character(title, at.map_or(0, |(at, _)| at)).with_context(&context))
}
