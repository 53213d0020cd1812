//! The front of all reading: it tells from the content what kind of puzzle a text holds.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::phrases::check_is_no_setting;
use super::preamble::Preamble;
use super::spec::{Builder, PuzzleSpec, Reading, Settings, refuse};
use super::text::{Alphabet, Headings, Input, Role, RowReader, Source, board, titles};
use super::{Answers, Cases, Dialect, claim, flip, json, link, wiring};
use crate::puzzle::error::{Error, Hint, Remark};
use crate::puzzle::{Board, Puzzle};
use crate::verify::Claim;

/// Reads one input, in UTF-8 or in UTF-16 with a byte order mark. It does its own buffering.
///
/// A reading method takes the whole input as one kind of thing. Its error is the first fault in the
/// text, the first limit that it passes, or a failure of the underlying reader.
pub struct Reader<R> {
    input: Input<R>,
    settings: Settings,
    may_have_titles: bool,
}

impl<'a> Reader<&'a [u8]> {
    /// Reads a string, as [`Reader::new`] reads a file.
    pub fn of_text(text: &'a str) -> Self {
        Self::of_input(Input::of_text(text))
    }

    /// Reads a short value, such as a flag's, in which nothing is skipped as a title.
    pub fn inline(text: &'a str) -> Self {
        Self { may_have_titles: false, ..Self::of_text(text) }
    }
}

impl<R: Read> Reader<R> {
    /// Reads a file or a stream, under the rules of the Turn Over Game.
    pub fn new(input: R) -> Self {
        Self::of_input(Input::new(input))
    }

    fn of_input(input: Input<R>) -> Self {
        Self { input, settings: Settings::default(), may_have_titles: true }
    }

    /// Reads boards under these settings, or under the rules of a [`PuzzleSpec`] alone.
    #[must_use]
    pub fn with_settings(mut self, settings: impl Into<Settings>) -> Self {
        self.settings = settings.into();
        self
    }

    /// The notes so far on what was skipped, in order.
    pub fn remarks(&self) -> &[Remark] {
        &self.input.remarks.all
    }

    /// Whether [`Reader::puzzle`] would read rows alone, which state no rules.
    pub fn is_bare_board(mut self) -> Result<bool, Error> {
        let has_no_rules =
            self.take_preamble()?.is_some_and(|preamble| preamble.last_setting().is_none());
        Ok(has_no_rules && !begins_stated(self.input.source())?)
    }

    /// Reads a board, a puzzle file, a link, a button puzzle or a Flip game ID.
    ///
    /// The last two have their own wiring and goal. A goal that was set on the rules overrides
    /// theirs; a game, a press or wrap is an error.
    pub fn puzzle(&mut self) -> Result<Puzzle, Error> {
        self.read().map(|reading| reading.puzzle)
    }

    /// As [`Reader::puzzle`], with the symbols and the remarks.
    pub fn read(&mut self) -> Result<Reading, Error> {
        let read = self.take_preamble().and_then(|preamble| {
            let (source, settings) = (self.input.source(), &self.settings);
            let Some(preamble) = preamble else { return wiring::read(source, settings) };
            read_below(source, &preamble).map_err(|error| preamble.locate(error, settings))
        });
        self.with_remarks(read)
    }

    /// Reads a graph as a list of edges. A press turns a node and its neighbours.
    ///
    /// The nodes have the colours of the `board` in the settings, or are all black. The goal is
    /// white unless one was set.
    pub fn graph(&mut self) -> Result<Reading, Error> {
        let source = self.input.source();
        source.skips_markup = true;
        let read = wiring::graph::read(source, &self.settings);
        self.with_remarks(read)
    }

    /// Reads a result of `solve` for `puzzle`, in the JSON or the plan form.
    pub fn claim(&mut self, puzzle: &Puzzle) -> Result<Claim, Error> {
        let source = self.input.source();
        source.skips_markup = true;
        claim::read(source, puzzle).map_err(|error| error.after(self.remarks()))
    }

    /// Reads a judge file or a pack in JSON. The puzzles are streamed.
    ///
    /// Unless a size was set, those in JSON or in lists each have their own, and rows in plain text
    /// have the game's.
    pub fn pack(self) -> Result<Cases<R>, Error> {
        self.pack_in(Dialect::TURN_OVER)
    }

    /// Reads the input of a judge. For `turn-over` this is [`Reader::pack`]. Any other judge sets
    /// the size, the symbols and the rules itself, whatever the reader was given.
    pub fn pack_in(self, dialect: Dialect) -> Result<Cases<R>, Error> {
        Cases::new(self.input, &self.settings, dialect)
    }

    /// Reads a program's output for a file of this judge. The answers are streamed.
    pub fn answers_in(self, dialect: Dialect) -> Answers<R> {
        Answers::new(self.input, dialect)
    }

    /// Puts the notes on the text in a reading, or after its error.
    fn with_remarks(&self, read: Result<Reading, Error>) -> Result<Reading, Error> {
        let reading = read.map_err(|error| error.after(self.remarks()))?;
        Ok(Reading { remarks: self.remarks().into(), ..reading })
    }

    /// Takes the titles and the settings above the data. `None` for wiring, which is all such lines.
    fn take_preamble(&mut self) -> Result<Option<Preamble>, Error> {
        let (source, settings) = (self.input.source(), &self.settings);
        settings.prepare(source);
        if json::opening(source)?.starts_with("[{\"") {
            let error = Error::invalid("found a list of puzzle files, expected one puzzle");
            return Err(error.with_hint(Hint::SeveralBoards));
        } else if !begins_stated(source)? && wiring::begins(source, &settings.alphabet())? {
            return Ok(None);
        }
        if !self.may_have_titles {
            return Ok(Some(Preamble::none(settings)));
        }
        let is_data = |source: &mut Source<'_>, settings: &Settings| {
            if begins_stated(source)? || source.head_is(|line| line.as_size().is_some())? {
                return Ok(true);
            }
            let top = Headings::find(source, &settings.alphabet(), settings.header)?;
            let is_headings = top.width.is_some() || top.doubt.is_some();
            if is_headings && let Some(line) = source.peek_head()? {
                check_is_no_setting(line, &settings.spec)?;
            }
            Ok(is_headings)
        };
        Preamble::take(source, settings, &is_data).map(Some)
    }
}

/// Whether a puzzle file, a Flip game ID or a link comes next. An address above a board is its
/// title, so a link counts only as the last line.
fn begins_stated(source: &mut Source<'_>) -> Result<bool, Error> {
    Ok(json::begins_object(source)?
        || source.head_is(flip::begins)?
        || source.head_is(link::begins)? && source.peek_second()?.is_none())
}

/// Reads the data that stands below a preamble.
fn read_below(source: &mut Source<'_>, preamble: &Preamble) -> Result<Reading, Error> {
    let Preamble { settings, titles, .. } = preamble;
    titles::note(source, titles);
    if !begins_stated(source)? {
        let builder = Builder::under(settings)?;
        let (rules, mut rows) = (builder.rules()?, RowReader::new(settings.alphabet()));
        let (header, bounds) = (settings.header, (rules.limit(), settings.stated_size()));
        let board = board::read_typed(source, &mut rows, titles, header, bounds)?;
        return builder.on_grid(board, rules, rows.row.alphabet.symbols.unwrap_or_default());
    }
    let spec: PuzzleSpec = if json::begins_object(source)? {
        json::parse(source)?
    } else {
        let line = source.take_line()?.unwrap_or_default();
        if let Some(more) = source.peek_head()? {
            return Err(
                more.fault("found more text after the Flip ID, expected the end of the input")
            );
        } else if flip::begins(&line) {
            return Builder::under(settings)?.flip(flip::parse(&line)?);
        }
        link::parse(&line)?
    };
    if spec.buttons.is_some() {
        // Its stones are numbers, and its picture is its own `goal`.
        refuse(&settings.spec, "a button puzzle", "symbols target")?;
    }
    spec.read(settings)
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("settings", &self.settings).finish_non_exhaustive()
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut rows = RowReader::new(Alphabet::new(Role::Board, 10, None));
        board::read(Input::of_text(text).source(), &mut rows, None)?.board()
    }
}
