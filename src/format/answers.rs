//! Someone's output for a judge file, read as it stands so that its faults can be named.

use std::fmt;
use std::io::Read;

use bstr::ByteSlice;

use super::dialect::{Comparison, Dialect, Reply, Sizes};
use super::text::{Input, Line};
use crate::puzzle::error::{Error, is_space};

/// An answer takes no further line once it has this many bytes, far more than a judge wants.
const MAX_ANSWER_BYTES: usize = 1 << 20;

/// The answer to one case.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The line on which it begins.
    pub line: u64,
    /// The number in the heading above it, with the heading as written, however misspelt.
    pub heading: Option<(u64, String)>,
    /// The answer as written, less the spaces around it. `None` under a heading with no answer.
    /// Where a judge wants plans, it has several lines.
    pub text: Option<String>,
}

impl Answer {
    /// The heading as written, if there is one.
    pub fn heading_text(&self) -> Option<&str> {
        self.heading.as_ref().map(|(_, text)| text.as_str())
    }
}

/// The answers of an output, in order. See [`Reader::answers_in`](super::Reader::answers_in).
pub struct Answers<R> {
    input: Input<R>,
    pub(crate) dialect: Dialect,
    /// Where the judge goes by tokens: the line that is being read, and how many of its bytes are.
    line: Line,
    used: usize,
}

impl<R: Read> Answers<R> {
    pub(super) fn new(input: Input<R>, dialect: Dialect) -> Self {
        Self { input, dialect, line: Line::default(), used: 0 }
    }

    /// Reads the next word as a whole answer, wherever the lines end.
    fn read_token(&mut self) -> Result<Option<Answer>, Error> {
        while self.line.chars(self.used).all(|(_, c)| is_space(c)) {
            let Some(line) = self.input.source().take_line()? else { return Ok(None) };
            (self.line, self.used) = (line, 0);
        }
        let rest = &self.line.bytes[self.used..];
        let token = rest.fields_with(is_space).next().unwrap_or_default();
        self.used += rest.len() - rest.trim_start_with(is_space).len() + token.len();
        let text = Some(token.to_str_lossy().into());
        Ok(Some(Answer { line: self.line.number, heading: None, text }))
    }

    fn read_lines(&mut self) -> Result<Option<Answer>, Error> {
        let Some(first) = self.input.source().take_line()? else { return Ok(None) };
        let written = first.trimmed();
        let heading = self.heading_in(&written);
        let mut text = heading.map_or(&*written, |(_, beside)| beside).to_owned();

        // The answer goes on until it has all its lines, or the next heading comes.
        for _ in usize::from(!text.is_empty())..self.most_lines() {
            let more = self.input.source().peek_head()?.map(Line::trimmed);
            let is_more =
                |more: &String| text.len() <= MAX_ANSWER_BYTES && self.heading_in(more).is_none();
            let Some(more) = more.filter(is_more) else { break };
            self.input.source().take_line()?;
            text.extend([if text.is_empty() { "" } else { "\n" }, &more]);
        }
        let heading = heading.map(|(number, _)| (number, written.clone()));
        Ok(Some(Answer {
            line: first.number,
            heading,
            text: Some(text).filter(|text| !text.is_empty()),
        }))
    }

    /// Where the judge has no headings, no line is one: a case's name may well look like it.
    fn heading_in<'a>(&self, text: &'a str) -> Option<(u64, &'a str)> {
        self.dialect.0.heading.and_then(|_| heading_in(text))
    }

    fn most_lines(&self) -> usize {
        match (self.dialect.0.reply, self.dialect.0.sizes) {
            (Reply::Minimum | Reply::NameAndMinimum, _) => 1,
            (Reply::Plan, Sizes::Fixed(size)) => size.rows(),
            (Reply::Plan | Reply::Presses, _) => usize::MAX,
        }
    }
}

impl<R: Read> Iterator for Answers<R> {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.dialect.0.comparison {
            Comparison::Lines => self.read_lines().transpose(),
            Comparison::Tokens => self.read_token().transpose(),
        }
    }
}

impl<R> fmt::Debug for Answers<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answers").finish_non_exhaustive()
    }
}

/// The number in a line like `Case #3`, `case 3:` or `#3`, and any answer beside it.
pub(crate) fn heading_in(text: &str) -> Option<(u64, &str)> {
    let (label, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let (digits, beside) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let is_label = label.contains('#')
        || ["case", "puzzle"].iter().any(|word| label.trim().eq_ignore_ascii_case(word));
    Some((digits.parse().ok().filter(|_| is_label)?, beside.trim_start_matches([':', ' ', '\t'])))
}
