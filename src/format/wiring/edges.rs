//! The grammar of one line of a graph.
//!
//! ```text
//! line = label | label (space | "," | ";" | "-" | "--") label
//! ```
//!
//! It may stand in brackets, as in a program's list, and end in `,`, `;` or NetworkX's
//! `{}`. Between the cells of a spreadsheet, a space is part of a label.

use bstr::ByteSlice;

use crate::format::text::{Alphabet, Cells, Line, whole_number};
use crate::puzzle::error::{Error, is_space, quoted};
use crate::puzzle::limits;

const EXPECTED: &str = "two labels for an edge, or one for a node";

/// The name of a node.
pub(super) struct Label {
    pub(super) text: String,
    pub(super) is_quoted: bool,
}

/// What else a line with these labels could be, if they have no other edge, and the way to say so.
pub(super) fn other_reading(labels: &[Label], could_be_one: bool) -> Option<&'static str> {
    let all =
        |test: fn(&str) -> bool| labels.iter().all(|label| !label.is_quoted && test(&label.text));
    if all(|text| text.trim_start_matches('-').contains(['-', '–', ' '])) {
        return Some("an edge: write each edge as two labels on a line of its own");
    } else if could_be_one && labels.len() == 2 && all(|text| text.contains(char::is_alphabetic)) {
        return Some("a part of one: set the labels apart as on the first line");
    }
    let is_end = all(|text| text == "-1" || text.eq_ignore_ascii_case("end"))
        || labels.len() == 2 && all(|text| text == "0");
    is_end.then_some("a mark of the end: remove it")
}

/// The one or two labels on a line, or none on a comment.
pub(super) fn labels_in(line: &Line) -> Result<Vec<Label>, Error> {
    let whole = line.bytes.to_str();
    let whole =
        whole.map_err(|error| line.invalid(error.valid_up_to(), "this label is not UTF-8"))?;
    let text = whole.trim_matches(is_space);
    // Most lines are two short words, which need none of what follows.
    let is_word = |word: &str| {
        (1..20).contains(&word.len()) && word.bytes().all(|c| c.is_ascii_alphanumeric())
    };
    if let Some((one, other)) =
        text.split_once([' ', ',', '\t']).filter(|(one, other)| is_word(one) && is_word(other))
    {
        return Ok([one, other].map(|text| Label { text: text.into(), is_quoted: false }).into());
    }
    // A spreadsheet writes `#N/A` or `#REF!` in a cell that has failed, and that is no comment.
    let first = text.split([',', ';', '\t']).next().unwrap_or(text);
    let has_failed = first == "#N/A"
        || first.starts_with('#') && !first.contains(' ') && first.ends_with(['!', '?']);
    if has_failed || first.is_empty() && line.words(0).count() == 1 {
        return Err(line.unexpected(EXPECTED));
    } else if text.starts_with('#') || text.starts_with("//") {
        return Ok(Vec::new());
    }
    let text = text.split(" # ").next().unwrap_or(text);
    // `living room,` is a spreadsheet's row with one cell, but `1 2,` and `a -- b;` are edges.
    let is_cell =
        text.ends_with([',', ';']) && text.starts_with(char::is_alphabetic) && !text.contains("--");
    let inside = text.trim_end_matches("{}").trim_start_matches(['(', '[', '{']);
    let inside = inside.trim_end_matches(|c| is_space(c) || ",;)]}".contains(c));
    let text = if is_cell { text } else { inside };

    // With spaces for the dash that joins the labels, the line is a row of a table.
    let dash = ["--", " - "]
        .into_iter()
        .find(|dash| text.contains(dash) && !text.contains([',', ';', '|']));
    let spaced = dash.map(|dash| text.replacen(dash, &" ".repeat(dash.len()), 1));
    let row = Line { bytes: spaced.unwrap_or_else(|| text.into()).into(), ..Line::default() };
    let (start, mut labels) = (whole.find(text).unwrap_or(0), Vec::new());
    for span in Cells::of(&row, usize::MAX, &Alphabet::default()).spans {
        let is_quoted = text[..span.start].trim_end().ends_with(['"', '\''])
            && text[span.end..].trim_start().starts_with(['"', '\'']);
        let (at, text) = (start + span.start, &text[span]);
        let is_numbers = text.contains(|c: char| is_space(c) || c.is_numeric() && !c.is_ascii())
            && !text.contains(char::is_alphabetic);
        let is_name = text.contains(|c: char| c.is_alphanumeric() || !c.is_ascii())
            && !is_numbers
            && !text.contains("--")
            && !text.contains(|c| "()[]{}<>=→↔,;:\t\"".contains(c));
        if text.is_empty() && !is_quoted {
            continue;
        } else if labels.len() == 2 || text.is_empty() || !is_quoted && !is_name {
            let fault = format!(
                "found {}, expected {EXPECTED}: write each edge on a line of its own, with nothing else",
                quoted(text)
            );
            return Err(line.invalid(at, fault));
        }
        limits::check_name(text).map_err(|error| error.at(line.start()))?;
        // A spreadsheet may write the node 1 as `1.0` or `1E+00`.
        let number = text.contains(['.', '+']).then(|| whole_number(text.as_bytes())).flatten();
        let number = number.filter(|&number| number < u32::MAX);
        labels.push(Label {
            text: number.map_or(text.into(), |number| number.to_string()),
            is_quoted,
        });
    }
    if labels.is_empty() { Err(line.unexpected(EXPECTED)) } else { Ok(labels) }
}

/// Whether a line opens an undirected graph in Graphviz's DOT, as `graph G {` does.
pub(super) fn opens_dot(line: &Line) -> bool {
    let words: Vec<&[u8]> = line.words(0).map(|(_, word)| word).take(5).collect();
    matches!(
        words.strip_prefix(&[&b"strict"[..]]).unwrap_or(&words),
        [b"graph", b"{"] | [b"graph", _, b"{"]
    )
}
