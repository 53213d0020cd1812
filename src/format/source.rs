//! Bytes to lines: the encoding, the line ends, and the limits that stop an endless input.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::{Error, ErrorKind, Place};

/// The longest line. The ID of the largest Flip game takes half of it.
const MAX_LINE_BYTES: usize = 32 << 20;

/// How much of a line is enough to tell what kind of data it begins.
const HEAD_BYTES: usize = 1024;

/// The most blank lines in a row.
const MAX_BLANK_LINES: usize = 1_000_000;

const BUFFER_BYTES: usize = 64 << 10;

pub(super) const CTRL_Z: u8 = 0x1a;

/// One line, without its end. It need not be valid UTF-8.
#[derive(Debug, Clone, Default)]
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) bytes: Vec<u8>,
}

impl Line {
    pub(super) fn place(&self, offset: usize) -> Place {
        Place::in_line(self.number, &self.bytes, offset)
    }

    /// The characters from `offset` on, each with its offset. A stray byte is U+FFFD.
    pub(super) fn chars(
        &self,
        mut offset: usize,
    ) -> impl Iterator<Item = (usize, char)> + Clone + '_ {
        std::iter::from_fn(move || {
            let (start, first) = (offset, *self.bytes.get(offset)?);
            if first.is_ascii() {
                offset += 1;
                return Some((start, char::from(first)));
            }
            let chunk = self.bytes[start..self.bytes.len().min(start + 4)].utf8_chunks().next()?;
            let c = chunk.valid().chars().next();
            offset += c.map_or(1, char::len_utf8);
            Some((start, c.unwrap_or(char::REPLACEMENT_CHARACTER)))
        })
    }

    /// Where the text begins, after any spaces.
    pub(super) fn indent(&self) -> usize {
        self.chars(0).find(|&(_, c)| !is_space(c)).map_or(self.bytes.len(), |(offset, _)| offset)
    }

    /// The text without the spaces around it.
    pub(super) fn trimmed(&self) -> String {
        String::from_utf8_lossy(&self.bytes).trim_matches(is_space).to_owned()
    }

    /// Whether nothing but spaces and empty cells follows `offset`.
    pub(super) fn is_blank_from(&self, offset: usize) -> bool {
        self.chars(offset).all(|(_, c)| is_space(c) || matches!(c, ',' | ';' | '"'))
    }
}

/// Spaces of every width, and the byte order mark that joined files carry in their middle.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

pub(super) struct Source<R> {
    input: BufReader<DecodeReaderBytes<Fused<R>, Vec<u8>>>,
    /// The number of lines whose end has been read.
    lines_read: u64,
    /// Whether the last line ended with CR, so that an LF now would belong to it.
    after_cr: bool,
    /// The part of the next line that has been read.
    head: Line,
    /// Lines that were looked at and put back.
    unread: VecDeque<Line>,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Fused(Some(input)));
        let input = BufReader::with_capacity(BUFFER_BYTES, decoded);
        Self {
            input,
            lines_read: 0,
            after_cr: false,
            head: Line::default(),
            unread: VecDeque::new(),
        }
    }

    /// Reads the next line that is not blank into `line`. False at the end of the input.
    pub(super) fn next_line(&mut self, line: &mut Line) -> Result<bool, Error> {
        if let Some(unread) = self.unread.pop_front() {
            *line = unread;
            return Ok(true);
        }
        while self.peek_head()?.is_some() {
            if !self.extend_head(MAX_LINE_BYTES)? {
                return Err(Error::limit("the line is too long: the limit is 32 MiB")
                    .at(self.head.place(0)));
            }
            self.end_line()?;
            std::mem::swap(line, &mut self.head);
            self.head.bytes.clear();
            if !line.is_blank_from(0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next line that is not blank, left to be read again.
    pub(super) fn peek_line(&mut self) -> Result<Option<&Line>, Error> {
        let mut line = Line::default();
        if self.next_line(&mut line)? {
            self.put_back(line);
        }
        Ok(self.unread.front())
    }

    pub(super) fn put_back(&mut self, line: Line) {
        self.unread.push_front(line);
    }

    /// The beginning of the next line that is not blank, which may be of any length.
    pub(super) fn peek_head(&mut self) -> Result<Option<&Line>, Error> {
        if !self.unread.is_empty() {
            return Ok(self.unread.front());
        }
        for _ in 0..=MAX_BLANK_LINES {
            let whole = self.extend_head(HEAD_BYTES)?;
            if !whole || !self.head.is_blank_from(0) {
                return Ok(Some(&self.head));
            }
            self.head.bytes.clear();
            if !self.end_line()? {
                return Ok(None);
            }
        }
        Err(Error::limit(format!("too many blank lines: the limit is {MAX_BLANK_LINES} in a row"))
            .at(self.end()))
    }

    /// The place just after all that has been read.
    pub(super) fn end(&self) -> Place {
        Place::new(self.lines_read + 1, 1)
    }

    /// The bytes at hand from the start of the next line, for a caller with a faster way to read
    /// them. It may be given none.
    #[inline]
    pub(super) fn at_hand(&self) -> &[u8] {
        let at_line_start = self.unread.is_empty() && self.head.bytes.is_empty();
        let bytes = if at_line_start { self.input.buffer() } else { &[] };
        if self.after_cr { bytes.strip_prefix(b"\n").unwrap_or(bytes) } else { bytes }
    }

    /// Passes over whole lines, ending with LF, of what is [at hand](Self::at_hand).
    #[inline]
    pub(super) fn skip(&mut self, bytes: usize, lines: u64) {
        self.input.consume(self.input.buffer().len() - self.at_hand().len() + bytes);
        self.lines_read += lines;
        self.after_cr = false;
    }

    /// The number of the line whose head was last looked at, and all input from its start.
    pub(super) fn rest(&mut self) -> (u64, impl Read + '_) {
        debug_assert!(self.unread.is_empty());
        (
            self.lines_read + 1,
            io::Cursor::new(std::mem::take(&mut self.head.bytes)).chain(&mut self.input),
        )
    }

    /// Reads on until the line's end, which is left unread, or until the head has over `limit`
    /// bytes. True if the head is the whole line.
    fn extend_head(&mut self, limit: usize) -> Result<bool, Error> {
        self.head.number = self.lines_read + 1;
        if std::mem::take(&mut self.after_cr) && fill(&mut self.input)?.first() == Some(&b'\n') {
            self.input.consume(1);
        }
        while self.head.bytes.len() <= limit {
            let bytes = fill(&mut self.input)?;
            let length = memchr::memchr3(b'\n', b'\r', 0, bytes).unwrap_or(bytes.len());
            let (stop, at_end) = (bytes.get(length).copied(), bytes.is_empty());
            self.head.bytes.extend_from_slice(&bytes[..length]);
            self.input.consume(length);
            if stop == Some(0) {
                let message = "found a zero byte where text was expected: this is a binary file, or UTF-16 without a byte order mark";
                return Err(Error::invalid(message).at(self.head.place(self.head.bytes.len())));
            }
            if stop.is_some() || at_end {
                return self.drop_ctrl_z().map(|()| true);
            }
        }
        Ok(false)
    }

    /// Drops a Ctrl-Z that ends the line, and the spaces that alone may follow it.
    fn drop_ctrl_z(&mut self) -> Result<(), Error> {
        let Some((&CTRL_Z, text)) = self.head.bytes.trim_ascii_end().split_last() else {
            return Ok(());
        };
        let length = text.len();
        while let bytes @ [_, ..] = fill(&mut self.input)? {
            if !bytes.trim_ascii().is_empty() {
                let message = "found Ctrl-Z, which may only end the input, with more after it";
                return Err(Error::invalid(message).at(self.head.place(length)));
            }
            let read = bytes.len();
            self.input.consume(read);
        }
        self.head.bytes.truncate(length);
        Ok(())
    }

    /// Reads the line's end. False if the input ended instead.
    fn end_line(&mut self) -> Result<bool, Error> {
        let Some(&end) = fill(&mut self.input)?.first() else {
            self.lines_read += u64::from(!self.head.bytes.is_empty());
            return Ok(false);
        };
        self.input.consume(1);
        self.after_cr = end == b'\r';
        self.lines_read += 1;
        Ok(true)
    }
}

pub(super) fn read_error(error: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot read: {error}"))
}

fn fill<R: Read>(input: &mut BufReader<R>) -> Result<&[u8], Error> {
    loop {
        match input.fill_buf() {
            Ok(_) => return Ok(input.buffer()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(read_error(&error)),
        }
    }
}

/// A reader that is not asked again after its end: a terminal would wait for a second Ctrl-D.
struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.as_mut().map_or(Ok(0), |input| input.read(buffer))?;
        if length == 0 && !buffer.is_empty() {
            self.0 = None;
        }
        Ok(length)
    }
}
