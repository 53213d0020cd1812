//! Bytes to lines: the encoding, the line ends, and the limits that stop an endless input.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use bstr::ByteSlice;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::line::{Line, Skipped};
use crate::puzzle::error::{Error, Place, Remarks};

/// The longest line. The ID of the largest Flip game takes half of it. JSON has no such limit, and
/// so a longer line is refused only when it is taken, and is until then held in part.
const MAX_LINE_BYTES: usize = 32 << 20;

/// The most blank lines in a row.
const MAX_BLANK_LINES: usize = 1_000_000;

/// A larger buffer takes longer to clear than a judge's small file takes to answer.
const BUFFER_BYTES: usize = 32 << 10;

const CTRL_Z: u8 = 0x1a;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The most lines, and bytes, that are held at once.
pub(crate) const MAX_HELD_LINES: usize = 100_000;
pub(crate) const MAX_HELD_BYTES: usize = 64 << 20;

/// An input, as its owner holds it. [`Input::source`] lends it to the grammars.
pub(crate) type Input<R> = Lines<Decoded<R>>;

/// An input, as the grammars see it. They are compiled once, whatever it is read from.
pub(crate) type Source<'a> = Lines<dyn Read + 'a>;

/// The lines of an input that have something to read.
pub(crate) struct Lines<D: ?Sized> {
    /// The notes on what was skipped.
    pub(crate) remarks: Remarks,
    /// The number of the last line that was read, and the byte that ended it, unless none has.
    lines_read: u64,
    line_end: Option<u8>,
    /// What has been skipped since that line.
    pub(crate) skipped: Skipped,
    /// Room for the next line.
    spare: Vec<u8>,
    /// Lines that were looked at and put back.
    unread: VecDeque<Line>,
    /// Whether a line of separators is handed on, as a row of empty cells.
    pub(crate) keeps_empty_rows: bool,
    /// Whether Markdown's fences, and the rules between the rows of its tables, are passed over.
    pub(crate) skips_markup: bool,
    /// The [marks](marks_in) that stand for stones, and those of the lines that were passed over.
    stone_marks: u8,
    passed_marks: u8,
    input: BufReader<D>,
}

impl<'a> Input<&'a [u8]> {
    /// An input that is at hand. A pack may have one for each board, so its buffer is no larger
    /// than it.
    pub(crate) fn of_text(text: &'a str) -> Self {
        let bytes = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).as_bytes();
        Self::with_buffer(Decoded::Text(bytes), bytes.len().clamp(16, BUFFER_BYTES))
    }
}

impl<R: Read> Input<R> {
    pub(crate) fn new(input: R) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input.chain(io::empty()));
        Self::with_buffer(Decoded::File(Box::new(decoder), Decoder::read), BUFFER_BYTES)
    }

    fn with_buffer(decoded: Decoded<R>, bytes: usize) -> Self {
        Self {
            input: BufReader::with_capacity(bytes, decoded),
            lines_read: 0,
            line_end: Some(b'\n'),
            remarks: Remarks::default(),
            spare: Vec::new(),
            skipped: Skipped::default(),
            unread: VecDeque::new(),
            keeps_empty_rows: false,
            skips_markup: false,
            stone_marks: 0,
            passed_marks: 0,
        }
    }

    #[inline]
    pub(crate) fn source(&mut self) -> &mut Source<'_> {
        self
    }
}

impl Source<'_> {
    /// Reads the next line that is not blank into `line`. False at the end of the input.
    pub(crate) fn next_line(&mut self, line: &mut Line) -> Result<bool, Error> {
        let next =
            self.unread.pop_front().map_or_else(|| self.read_filled_line(), |line| Ok(Some(line)));
        let Some(next) = next? else { return Ok(false) };
        self.spare = std::mem::replace(line, next).bytes;
        if line.bytes.len() > MAX_LINE_BYTES {
            return Err(Error::limit("the line is too long: the limit is 32 MiB").at(line.place(0)));
        }
        Ok(true)
    }

    /// The next line that is not blank.
    pub(crate) fn take_line(&mut self) -> Result<Option<Line>, Error> {
        let mut line = Line::default();
        Ok(self.next_line(&mut line)?.then_some(line))
    }

    /// Shows `test` one line after another, until it has an answer. All of them
    /// are left to be read again.
    pub(crate) fn look_ahead<T>(
        &mut self,
        mut test: impl FnMut(&Line) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let mut bytes = 0;
        for index in 0..MAX_HELD_LINES {
            let Some(line) = self.peek_lines(index + 1)?.get(index) else { break };
            bytes += line.bytes.len();
            match test(line) {
                None if bytes <= MAX_HELD_BYTES => {}
                found => return Ok(found),
            }
        }
        Ok(None)
    }

    /// The next `count` lines that are not blank, or as many as there are or fit, left to be read again.
    pub(crate) fn peek_lines(&mut self, count: usize) -> Result<&[Line], Error> {
        let is_whole = |line: &Line| line.bytes.len() <= MAX_LINE_BYTES;
        let mut bytes = 0;
        while self.unread.len() < count
            && bytes <= MAX_HELD_BYTES
            && self.unread.back().is_none_or(is_whole)
            && let Some(line) = self.read_filled_line()?
        {
            bytes += line.bytes.len();
            self.unread.push_back(line);
        }
        let lines = self.unread.make_contiguous();
        Ok(&lines[..count.min(lines.len())])
    }

    /// The next line that is not blank, left to be read again.
    pub(crate) fn peek_head(&mut self) -> Result<Option<&Line>, Error> {
        Ok(self.peek_lines(1)?.first())
    }

    pub(crate) fn note(&mut self, text: impl Into<String>) {
        self.remarks.note(text);
    }

    pub(crate) fn put_back(&mut self, line: Line) {
        self.unread.push_front(line);
    }

    /// Whether there is a next line, and `test` holds of it.
    pub(crate) fn head_is(&mut self, test: impl FnOnce(&Line) -> bool) -> Result<bool, Error> {
        Ok(self.peek_head()?.is_some_and(test))
    }

    /// The line after the next.
    pub(crate) fn peek_second(&mut self) -> Result<Option<&Line>, Error> {
        Ok(self.peek_lines(2)?.get(1))
    }

    /// The place just after all that has been read.
    pub(crate) fn end(&self) -> Place {
        Place::new(self.lines_read + 1, 1)
    }

    /// The bytes at hand from the start of the next line, for a caller with a faster way to read
    /// them. It may be given none.
    #[inline]
    pub(crate) fn at_hand(&self) -> &[u8] {
        let bytes = if self.unread.is_empty() { self.input.buffer() } else { &[] };
        if self.line_end == Some(b'\r') {
            bytes.strip_prefix(b"\n").unwrap_or(bytes)
        } else {
            bytes
        }
    }

    /// Passes over whole `lines`, ending with LF, until `left` bytes are [at hand](Self::at_hand).
    #[inline]
    pub(crate) fn skip_to(&mut self, left: usize, lines: u64) {
        self.input.consume(self.input.buffer().len() - left);
        self.lines_read += lines;
        self.line_end = Some(b'\n');
    }

    /// Gives up lines for bytes: the number of the next line, and all that has been read from its
    /// start. That line must have been looked at. [`Source::read_bytes`] gives the rest.
    pub(crate) fn start_bytes(&mut self) -> (u64, Vec<u8>) {
        let Line { mut bytes, number: first, .. } = self.unread.pop_front().unwrap_or_default();
        let mut number = first;
        for line in self.unread.drain(..) {
            bytes.resize(bytes.len() + (line.number - number) as usize, b'\n');
            bytes.extend(line.bytes);
            number = line.number;
        }
        bytes.extend(self.line_end);
        (first, bytes)
    }

    /// Appends more of the input to `bytes`. False at its end.
    pub(crate) fn read_bytes(&mut self, bytes: &mut Vec<u8>) -> Result<bool, Error> {
        bytes.extend_from_slice(fill(&mut self.input)?);
        let length = self.input.buffer().len();
        self.input.consume(length);
        Ok(length > 0)
    }

    fn read_filled_line(&mut self) -> Result<Option<Line>, Error> {
        let mut line = Line { bytes: std::mem::take(&mut self.spare), ..Line::default() };
        for _ in 0..=MAX_BLANK_LINES {
            if !self.read_line(&mut line)? {
                return Ok(None);
            }
            if line.bytes.len() > MAX_LINE_BYTES || !self.skip_if_blank(&line)? {
                return Ok(Some(Line { above: std::mem::take(&mut self.skipped), ..line }));
            }
        }
        let message = format!("too many blank lines: the limit is {MAX_BLANK_LINES} in a row");
        Err(Error::limit(message).at(self.end()))
    }

    /// Keeps every line from here on that has one of these `symbols`.
    pub(crate) fn keep_lines_with(&mut self, symbols: &[u8]) {
        self.stone_marks |= marks_in(symbols);
    }

    /// Whether a line was passed over that could be a row in these `symbols`.
    pub(crate) fn has_passed(&self, symbols: &str) -> bool {
        self.passed_marks & marks_in(symbols.as_bytes()) != 0
    }

    /// Notes `line` as skipped, if there is nothing to read in it.
    fn skip_if_blank(&mut self, line: &Line) -> Result<bool, Error> {
        let text = line.bytes.trim_ascii_start();
        if text.first().is_some_and(u8::is_ascii_alphanumeric) {
            // The lines below a setting are looked at before it is read, and none of them may be lost.
            if text.get(..7).is_some_and(|key| key.eq_ignore_ascii_case(b"symbols")) {
                self.keep_lines_with(
                    text.find_byteset(b":=").map_or(&[], |mark| &text[mark + 1..]),
                );
            }
            return Ok(false);
        }
        let has = |marks: &[u8]| line.bytes.find_byteset(marks).map(|_| line.number);
        let is_fence = text.starts_with(b"```");
        let is_rule = text.iter().all(|byte| b"|+-=: \t".contains(byte))
            && has(b"-").and(has(b"|+")).is_some();
        let is_markup = self.skips_markup && (is_rule || is_fence);
        if !is_markup && (!line.is_blank_from(0) || self.keeps_empty_rows && has(b",;\t").is_some())
        {
            return Ok(false);
        }
        let (marks, skipped) = (marks_in(if is_fence { b"`" } else { text }), &mut self.skipped);
        if marks & self.stone_marks != 0 {
            let fault = "could be a row or the rule of a table: write the rows alone, without `|`";
            let has_bars = marks & !self.stone_marks & marks_in(b"|") != 0;
            return if has_bars {
                Err(line.fault(format!("{} {fault}", line.shown())))
            } else {
                Ok(false)
            };
        }
        self.passed_marks |= marks;
        if is_markup {
            skipped.any |= is_fence;
            return Ok(true);
        }
        skipped.any = true;
        skipped.with_commas = skipped.with_commas.or(has(b",;"));
        skipped.with_tabs = skipped.with_tabs.or(has(b"\t"));
        Ok(true)
    }

    /// Reads a line and its end, or the part of it that passes the limit. False if there is none.
    fn read_line(&mut self, line: &mut Line) -> Result<bool, Error> {
        // An LF after a CR is a part of the same line end.
        if self.line_end == Some(b'\r') && fill(&mut self.input)?.starts_with(b"\n") {
            self.skip_to(self.input.buffer().len() - 1, 0);
        }
        if fill(&mut self.input)?.is_empty() {
            return Ok(false);
        }
        self.lines_read += u64::from(self.line_end.take().is_some());
        line.number = self.lines_read;
        line.bytes.clear();
        while self.line_end.is_none()
            && line.bytes.len() <= MAX_LINE_BYTES
            && let bytes @ [_, ..] = fill(&mut self.input)?
        {
            let length = memchr::memchr3(b'\n', b'\r', 0, bytes).unwrap_or(bytes.len());
            line.bytes.extend_from_slice(&bytes[..length]);
            self.line_end = bytes.get(length).copied();
            self.input.consume(length + usize::from(self.line_end.is_some()));
        }
        if self.line_end == Some(0) {
            let message = "this is not a text file: it has a zero byte, as a binary file does, or UTF-16 without a byte order mark";
            return Err(
                Error::invalid(message).at(Place::new(line.number, line.chars(0).count() + 1))
            );
        }
        if line.number == 1
            && let Some(kind) = binary_kind(line)
        {
            return Err(Error::invalid(format!("this is not a text file, but {kind}")));
        }
        if let Some((&CTRL_Z, text)) = line.bytes.trim_ascii_end().split_last() {
            if !(&mut self.input).bytes().all(|byte| byte.is_ok_and(|c| c.is_ascii_whitespace())) {
                let message = "found Ctrl-Z, which may only end the input, with more after it";
                return Err(line.invalid(text.len(), message));
            }
            line.bytes.truncate(text.len());
        }
        Ok(true)
    }
}

/// A bit for each character of `text` that may be a symbol, and that blank lines or markup may have.
fn marks_in(text: &[u8]) -> u8 {
    let places = text.iter().filter_map(|&byte| b"|+-=:`\"".find_byte(byte));
    places.fold(0, |marks, place| marks | 1 << place)
}

/// The kind of binary file that has this first line, which would pass for a title.
fn binary_kind(line: &Line) -> Option<&'static str> {
    // Text in an old code page is not UTF-8 either, but it has no control characters.
    let is_control = |byte: &u8| byte.is_ascii_control() && !b"\t\x0c\x1a".contains(byte);
    match &line.bytes[..] {
        [0x89, b'P', b'N', b'G', ..] => Some("a PNG picture"),
        [b'%', b'P', b'D', b'F', b'-', ..] => Some("a PDF file"),
        text => (!text.is_utf8() && text.iter().any(is_control)).then_some("binary data"),
    }
}

#[inline(always)]
fn fill<'a>(input: &'a mut BufReader<dyn Read + '_>) -> Result<&'a [u8], Error> {
    while input.buffer().is_empty()
        && let Err(error) = input.fill_buf()
    {
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(Error::io("read", error));
        }
    }
    Ok(input.buffer())
}

/// A chain does not ask its first reader again after its end: a terminal would wait for a second Ctrl-D.
type Decoder<R> = DecodeReaderBytes<io::Chain<R, io::Empty>, Vec<u8>>;

/// The bytes of an input, in UTF-8.
pub(crate) enum Decoded<R> {
    /// Those of a string, which need no decoding.
    Text(R),
    /// Those of a file. The decoder's `read` is held as a pointer, so that a program that reads only
    /// strings, as `turnover/hints` does, is linked without its 150 KB of tables.
    File(Box<Decoder<R>>, fn(&mut Decoder<R>, &mut [u8]) -> io::Result<usize>),
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Text(text) => text.read(buffer),
            Self::File(decoder, read) => read(decoder, buffer),
        }
    }
}
