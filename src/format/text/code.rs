//! The short list of what may stand around an array in a program or a REPL.
//!
//! ```text
//! before = prompt? (declaration ("=" | ":=" | "<-" | ":") | "return")? (call "(")* type?
//! after  = ("," | "," dtype | ")" | ";")* comment?
//! ```
//!
//! None of these can change the array. Anything else might, as `1 -`, `flipud(` and `.T` do.

use bstr::ByteSlice;

use super::alphabet::Alphabet;
use super::line::{Line, is_among};
use super::source::Source;
use crate::puzzle::error::{Error, is_space, quoted};

/// The code before an array, and each piece after it, is no longer than this.
const MAX_CODE: usize = 200;

const PROMPTS: [&str; 4] = [">>>", ">>", ">", "julia>"];

/// The calls that only make an array of a list, or show one.
const PLAIN_CALLS: &str = "array asarray matrix tensor dataframe list tuple print solve";

/// The types of a cell, without their widths.
const CELL_TYPES: &str = "bool boolean byte char double float int short string uint";

/// What the code before an array says.
#[derive(Debug, Default)]
pub(super) struct Lead {
    /// Whether there is any code, and not just spaces or a quote.
    pub(super) is_code: bool,
    /// The `)` of each call, or the quote, that must follow the array.
    closers: Vec<u8>,
    /// The number in each `[…]` of a declaration such as `int a[][5]`, where it has one.
    pub(super) sides: Vec<Option<usize>>,
}

/// Whether `byte` opens a list. A bracket that is the symbol of a stone does not.
pub(super) fn is_opener(byte: u8, alphabet: &Alphabet) -> bool {
    matches!(byte, b'[' | b'{' | b'(') && !alphabet.is_symbol(byte)
}

/// The offset of the bracket at which an array opens in `line`: the first after any `=` that is
/// no part of a call or a type, and whose first entry is made of stones.
pub(crate) fn opening(line: &Line, alphabet: &Alphabet) -> Option<usize> {
    let head = &line.bytes[..line.bytes.len().min(MAX_CODE)];
    let opens = |at: &usize| is_opener(head[*at], alphabet);
    let last = memchr::memchr3_iter(b'[', b'{', b'(', head).rfind(opens)?;
    (head[..last].find_byte(b'=').unwrap_or(0)..=last).filter(opens).find(|&at| {
        let (before, rest) = (head[..at].trim_with(is_space), &line.bytes[at..]);
        let is_value = matches!(before, [] | [b'"' | b'\''] | [.., b'=' | b'(']);
        let inside =
            rest.trim_start_with(|c| is_space(c) || matches!(c, '[' | '{' | '(' | '"' | '\''));
        let ends_word = |byte: &u8| b" \t,;/]})[\"'".iter().any(|end| end == byte);
        let (first, after) = inside.split_at(inside.iter().take_while(|c| !ends_word(c)).count());
        let is_array = match rest {
            [b'[', b'[', ..] if is_value => return true,
            // Round brackets also belong to calls and to prose. R writes a list as `c(…)`.
            [b'(', next @ ..] => is_value || next.starts_with(b"(") || before.ends_with(b"(c"),
            // C# writes `new int[2,2] {`.
            [b'[', ..]
                if rest
                    .splitn_str(2, "]")
                    .nth(1)
                    .is_some_and(|after| after.trim_ascii_start().starts_with(b"{")) =>
            {
                false
            }
            // `[5]` and `[]` are sides of a declaration, or of a type such as Go's `[2][2]int`.
            [b'[', ..] if rest.len() == inside.len() + 1 && after.starts_with(b"]") => {
                let name = after.trim_start_with(|c| matches!(c, '[' | ']' | '0'..='9'));
                is_value && !name.first().is_some_and(u8::is_ascii_alphabetic)
            }
            _ => true,
        };
        let is_stone = |c: char| alphabet.could_be_stone(c) || "_?.#\u{fe0f}".contains(c);
        is_array
            && (first == b"vec!"
                || first.chars().all(is_stone)
                || alphabet.cell(first, true).is_some())
    })
}

/// Whether `line` is code that an array in the lines `below` it would finish, as `a =`, `np.array(`
/// and `a = not` are. `n = 3` is complete, and a line with its own `=` begins anew.
pub(super) fn leads_to_array(line: &Line, below: &[Line], alphabet: &Alphabet) -> bool {
    let ([next, rest @ ..], true) = (below, goes_on(line)) else { return false };
    let opening = opening(next, alphabet);
    !next.bytes[..opening.unwrap_or(next.bytes.len())].contains(&b'=')
        && (opening.is_some() || leads_to_array(next, rest, alphabet))
}

/// Whether `line` could be unfinished code. Callers ask this first, so that they wait for the lines
/// below only where those matter.
pub(crate) fn goes_on(line: &Line) -> bool {
    match line.bytes.trim_ascii() {
        text if text.len() >= MAX_CODE => false,
        [b'=' | b'#' | b'/', ..] | [.., b'0'..=b'9' | b';' | b')' | b']' | b'"' | b'\''] => false,
        [.., name, b'('] if name.is_ascii_alphanumeric() => true,
        text => text.contains(&b'='),
    }
}

impl Lead {
    /// Reads the `code` before an array. The error is the part of it that is not on the list.
    pub(super) fn parse(code: &str) -> Result<Self, &str> {
        let code = code.trim_matches(is_space);
        if matches!(code, "" | "\"" | "'") {
            return Ok(Self { closers: code.into(), ..Self::default() });
        }
        // Jupyter writes `In [3]:` and `Out[3]:`, and Mathematica `Out[3]=`.
        let is_number = |prompt: &str| {
            prompt.ends_with(']') && ["In [", "Out["].iter().any(|start| prompt.starts_with(start))
        };
        let numbered = code.split_once([':', '=']).filter(|(prompt, _)| is_number(prompt));
        let unprompted = || PROMPTS.iter().find_map(|prompt| code.strip_prefix(prompt));
        let code = numbered.map(|(_, rest)| rest).or_else(unprompted).unwrap_or(code).trim_start();
        let value = match ["=", "<-", ":"].iter().find_map(|mark| code.split_once(mark)) {
            Some((declaration, value)) if is_declaration(declaration) => value.trim(),
            Some(_) => return Err(code),
            None => code.strip_prefix("return").unwrap_or(code).trim(),
        };
        // After the calls may stand a type, such as `new int[][]`, `[2][2]int`, `Bool` or `vec!`.
        let mut calls = value.split('(');
        let kind = calls.next_back().unwrap_or_default().trim_start_matches("new ");
        let is_plain =
            value.ends_with('(') || matches!(value, "" | "vec!" | "&") || is_cell_type(kind);
        if !is_plain || !calls.clone().all(|call| is_one_of(PLAIN_CALLS, call)) {
            return Err(value);
        }
        let sides = code.split('[').skip(1).filter_map(|side| side.split_once(']'));
        let sides = sides.map(|(side, _)| side.trim().parse().ok().filter(|&n| n > 0)).collect();
        Ok(Self { is_code: true, closers: vec![b')'; calls.count()], sides })
    }

    /// Passes over the code after the array, from `at` to the end of the line on which the last
    /// call is closed. It stops early at the bracket of another row, and then gives its offset.
    pub(super) fn pass_tail(
        &mut self,
        source: &mut Source<'_>,
        line: &mut Line,
        mut at: usize,
        alphabet: &Alphabet,
    ) -> Result<Option<usize>, Error> {
        loop {
            // After a call, as in `np.array(…) // 2`, two slashes are Python's division.
            let follows_call = line.bytes[..at].ends_with(b")");
            at = line.after_spaces(at);
            let rest = &line.bytes[at..line.bytes.len().min(at + MAX_CODE)];
            if rest.is_empty() || rest[0] == b'#' || rest.starts_with(b"//") && !follows_call {
                let Some(&closer) = self.closers.last() else { return Ok(None) };
                if !source.next_line(line)? {
                    let message = format!("the input ends, expected `{}`", char::from(closer));
                    return Err(Error::invalid(message).at(source.end()));
                }
                at = 0;
            } else if is_opener(rest[0], alphabet) && !self.is_code && self.closers.is_empty() {
                return Ok(Some(at));
            } else if b",;".contains(&rest[0])
                || self.closers.pop_if(|closer| *closer == rest[0]).is_some()
            {
                at += 1;
            } else {
                let argument = &rest[..rest.find_byteset(b",)").unwrap_or(rest.len())];
                if self.closers.last() != Some(&b')') || !is_dtype(&argument.to_str_lossy()) {
                    return Err(not_plain(line, at, &line.trimmed_from(at), "after"));
                }
                at += argument.len();
            }
        }
    }
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '$')
}

/// Whether `path`, such as `np.array`, ends in one of these `names`.
fn is_one_of(names: &str, path: &str) -> bool {
    let last = path.trim().rsplit('.').next().unwrap_or_default();
    path.trim().chars().all(is_name) && is_among(names, last)
}

/// Whether `text` is the type of a cell, with any width and brackets, as `[2][2]uint8` is.
fn is_cell_type(text: &str) -> bool {
    is_one_of(CELL_TYPES, text.trim_matches(|c: char| "[], _".contains(c) || c.is_ascii_digit()))
}

/// Whether `text` is names and types alone, and does not end in an operator, as `a *=` does.
fn is_declaration(text: &str) -> bool {
    let text = text.trim_end_matches([':', ' ']);
    let is_generic = text.contains('<') && text.ends_with('>');
    text.chars().all(|c| is_name(c) || " []<>:;,&*#@\"'".contains(c))
        && text
            .trim_start_matches(['"', '\'', '$', '.', '_', '#', '@'])
            .starts_with(char::is_alphabetic)
        && (is_generic || text.ends_with(|c| is_name(c) || "]\"'".contains(c)))
}

/// Whether an argument only names the type of the cells, as `dtype=int8` and `np.uint8` do.
fn is_dtype(argument: &str) -> bool {
    let is_word = |word: &str| word.trim().chars().all(|c| is_name(c) || "'\"<".contains(c));
    let named = argument.split_once('=').filter(|(name, _)| name.trim() == "dtype");
    named.map_or_else(|| is_cell_type(argument), |(_, word)| is_word(word))
}

/// The error for `code` that stands on one `side` of an array, and is not on the list.
pub(super) fn not_plain(line: &Line, at: usize, code: &str, side: &str) -> Error {
    let found = quoted(code);
    line.invalid(at, format!("found {found} {side} the array: give the array alone, as it prints"))
}
