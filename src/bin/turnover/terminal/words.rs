//! Numbers, times and colours as people say them.

use std::ffi::OsStr;
use std::io::{self, Write};

use turnover::format::printable;

use super::Output;

/// The longest line of prose, however wide the terminal.
const PROSE_WIDTH: usize = 100;

/// Such as "1 press" or "3 presses".
pub fn counted(number: u64, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

pub fn presses(number: u64) -> String {
    counted(number, "press", "presses")
}

/// A word as this system's shells take it back, and safe to print.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = printable(&word.as_ref().to_string_lossy(), usize::MAX);
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./,:=+".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else if cfg!(windows) && !word.contains(['$', '`']) {
        // `cmd` knows no single quotes. They are left for what PowerShell would expand.
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    }
}

/// Writes items separated by spaces, starting a new line where the next would not fit.
pub fn wrapped(
    out: &mut Output,
    items: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    let width = out.width().min(PROSE_WIDTH);
    let mut used = 0;
    for item in items {
        let length = item.as_ref().chars().count();
        if used > 0 {
            let fits = used + 1 + length <= width;
            out.write_all(if fits { b" " } else { b"\n" })?;
            used = if fits { used + 1 } else { 0 };
        }
        out.write_all(item.as_ref().as_bytes())?;
        used += length;
    }
    writeln!(out)
}

/// Writes a text as lines that fit.
pub fn paragraph(out: &mut Output, text: &str) -> io::Result<()> {
    wrapped(out, text.split(' '))
}
