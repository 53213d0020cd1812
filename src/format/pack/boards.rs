//! The one loop that frames the boards of a pack in text.
//!
//! ```text
//! pack = count? (name? size? row+)*
//! ```
//!
//! A board ends when it has the rows of its size. Where it has no size, it ends with its list, or
//! at a blank line, a name or a size. A [`Dialect`] says which of the optional parts are there.

use super::case::Stones;
use super::count::{Count, NEEDS_COUNT};
use super::head::{self, Head};
use super::maker::CaseMaker;
use super::plain;
use crate::format::dialect::Dialect;
use crate::format::phrases::check_is_no_setting;
use crate::format::spec::PuzzleSpec;
use crate::format::text::{
    Event, Line, RowReader, Sheet, SizeLine, Source, array, code, shape, titles,
};
use crate::puzzle::error::{Error, ErrorKind, Hint, Place, counted};
use crate::puzzle::{Board, Grid, Size, Symbols};

const OWN_RULES: &str = "boards have rules of their own only in JSON Lines";

/// Where the boards of a pack get their size.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Sizing {
    /// All have this one.
    Given(Size),
    /// All have the game's, unless the first row shows that they are lists.
    Usual(Size),
    /// Each has its own.
    #[default]
    Own,
    Judge(Dialect),
}

#[derive(Default)]
pub(super) struct Boards {
    pub(super) rows: RowReader,
    pub(super) maker: CaseMaker,
    sizing: Sizing,
    /// The caller's rules, which override any that a name states.
    pub(super) given: PuzzleSpec,
    pub(super) count: Option<Count>,
    /// The title that names the first board.
    pub(super) first_name: Option<Line>,
    /// Whether a line such as `2 2`, which could be a row too, is a size, once that is known.
    pub(super) has_sizes: Option<bool>,
    /// Whether the size was asked for, so that one long row may be a whole board.
    pub(super) folds_rows: bool,
    /// The line of a setting below the first board's name, which may be meant for that board alone.
    pub(super) own_setting: Option<u64>,
    /// How many boards have been read, which may be more than the count.
    boards: u64,
    /// Whether a name or the end of a list has come since the last row.
    is_apart: bool,
    /// Whether that or a blank line stood above the last row, and whether it did so inside a board.
    /// A row that is set apart inside a board must be so from both of its neighbours.
    was_apart: bool,
    was_cut: bool,
    /// The bytes for white and black, while clean boards can be taken straight from the buffer.
    plain_pair: Option<[u8; 2]>,
}

impl Boards {
    pub(super) fn new(rows: RowReader, maker: CaseMaker, sizing: Sizing) -> Self {
        Self { rows, maker, sizing, is_apart: true, ..Self::default() }
    }

    /// Hands `take` up to `most` of the next boards, as far as they are clean 4×4 ones at hand.
    #[inline]
    pub(super) fn take_plain(&mut self, source: &mut Source<'_>, most: u64, take: impl FnMut(u16)) {
        if let Some(pair) = self.plain_pair.filter(|_| self.maker.is_turn_over()) {
            self.boards += plain::take_boards(source, pair, most, take);
        }
    }

    /// How many more boards the count asks for.
    pub(super) fn wanted(&self) -> u64 {
        self.count.as_ref().map_or(u64::MAX, |count| count.boards).saturating_sub(self.boards)
    }

    pub(super) fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Stones>, Error> {
        let (mut plain, wanted) = (None, self.wanted());
        self.take_plain(source, wanted.min(1), |board| plain = Some(board));
        if let Some(board) = plain {
            return Ok(Some(Stones::Packed(board, self.maker.packed_labels())));
        }
        // Boards past the count are not answered, but they must be sound, and are counted.
        while let Some(stones) = self.read_board(source).map_err(|error| self.explain(error))? {
            self.boards += 1;
            if wanted > 0 {
                return Ok(Some(stones));
            }
            self.take_plain(source, u64::MAX, drop);
        }
        match &self.count {
            Some(count) => count.check_total(self.boards, source).map(|()| None),
            None if self.boards > 0 || matches!(self.sizing, Sizing::Judge(_)) => Ok(None),
            None => {
                let message = "the input is empty, expected the number of cases and their boards";
                Err(Error::invalid(message).at(source.end()))
            }
        }
    }

    fn read_board(&mut self, source: &mut Source<'_>) -> Result<Option<Stones>, Error> {
        let make = |grid: Grid| self.maker.case(grid.into(), None).ok();
        if let (Some(pair), Sizing::Given(size)) = (self.plain_pair, self.sizing)
            && let Some(stones) = plain::take_board(source, pair, size, make)
        {
            return Ok(Some(stones));
        }
        let Some(head) = self.begin_board(source)? else { return Ok(None) };
        let length = self.rows.row.stones.colors.len();
        let is_flat = self.folds_rows
            && length >= shape::MIN_FOLDED
            && head.size.map(Size::cells) == Some(length);
        let width = head.size.map(|size| if is_flat { length } else { size.columns() });
        let mut sheet = Sheet::new(self.maker.rules.limit(), width);
        self.push(&mut sheet, source).map_err(|error| self.explain_first(error))?;
        while !is_flat && !self.ends_here(source, &head, sheet.draft.size())? {
            match self.rows.next(source)? {
                Some(Event::Row) => self.push(&mut sheet, source)?,
                _ if head.size.is_none() => break,
                Some(Event::End) => self.is_apart = true,
                None => return Err(self.ends_early(sheet.draft.rows, &head, source)),
            }
        }
        let board = self.finish(sheet, &head, source)?;
        let stones = self.maker.case(board, head.name.as_ref());
        let is_plain = matches!(self.sizing, Sizing::Given(_));
        let is_between_boards = !self.rows.has_more && !self.was_cut;
        self.plain_pair =
            self.rows.row.alphabet.plain_pair().filter(|_| is_plain && is_between_boards);
        stones.map(Some).map_err(|error| error.at(self.rows.place()))
    }

    /// Reads the head of the next board, and its first row. `None` if there is no other board.
    fn begin_board(&mut self, source: &mut Source<'_>) -> Result<Option<Head>, Error> {
        loop {
            // A board that begins in the list or on the line in which the last one ended has no head.
            let has_head = !self.rows.has_more;
            let head = if has_head { self.take_head(source)? } else { Some(Head::default()) };
            let Some(mut head) = head else { return Ok(None) };
            match self.rows.next(source).map_err(|error| self.explain_first(error))? {
                Some(Event::End) => self.is_apart = true,
                Some(Event::Row) if !has_head && matches!(self.sizing, Sizing::Judge(_)) => {
                    let message = "found another row after the last of the board";
                    return Err(Error::invalid(message).at(self.rows.place()));
                }
                Some(Event::Row) => {
                    self.is_apart |= head.name.is_some();
                    head.size = self.given_size(&head)?.or(head.size);
                    return Ok(Some(head));
                }
                None if head.size.is_some() => return Err(self.ends_early(0, &head, source)),
                None => return Ok(None),
            }
        }
    }

    /// Adds the row that has just been read. In a file of boards of one size, blank lines may stand
    /// between boards or after every row. Anywhere else they show boards of another size.
    fn push(&mut self, sheet: &mut Sheet, source: &mut Source<'_>) -> Result<(), Error> {
        let is_apart = std::mem::take(&mut self.is_apart) || self.rows.above.any;
        let is_cut = is_apart && sheet.draft.rows > 0;
        let fault = match self.sizing {
            Sizing::Given(size) if is_cut && !self.was_apart || self.was_cut && !is_apart => {
                let message = format!(
                    "blank lines set apart a block of rows here that is not made of {size} boards"
                );
                Error::invalid(message).with_hint(Hint::Size)
            }
            Sizing::Judge(_) if !self.rows.row.stones.holes.is_empty() => {
                Error::invalid("found a hole, expected a stone")
            }
            _ => {
                (self.was_apart, self.was_cut) = (is_apart, is_cut);
                return sheet.push(&mut self.rows, source);
            }
        };
        Err(fault.at(self.rows.place()))
    }

    /// Takes the name and the size above a board. `None` where a judge's input says that it ends.
    fn take_head(&mut self, source: &mut Source<'_>) -> Result<Option<Head>, Error> {
        let mut head = Head { name: self.first_name.take(), ..Head::default() };
        if let Sizing::Judge(dialect) = self.sizing {
            return head::of_judge(dialect, self.boards, source);
        }
        let alphabet = &self.rows.row.alphabet;
        if head.name.is_none()
            && source.head_is(|line| titles::is_name(line, alphabet))?
            && source.peek_second()?.is_some()
            && !(source.head_is(code::goes_on)? && array::begins(source, alphabet)?)
        {
            let name = source.take_line()?.unwrap_or_default();
            check_is_no_setting(&name, &self.given)
                .map_err(|error| error.with_context(OWN_RULES))?;
            if let Some(line) = self.own_setting {
                let message = "this setting could be for the first board or for all: for all, put it above that board's name";
                return Err(Error::invalid(message)
                    .at(Place::new(line, 1))
                    .with_context(OWN_RULES));
            }
            head.name = Some(name);
        }
        if self.sizing == Sizing::Own {
            head.size_line = self.take_size_line(source)?;
            self.has_sizes = self.has_sizes.or(head.stated().map(|_| true));
        }
        Ok(Some(head))
    }

    fn take_size_line(&self, source: &mut Source<'_>) -> Result<Option<SizeLine>, Error> {
        let is_told =
            self.has_sizes == Some(true) && source.head_is(|line| line.shape() == (2, true))?;
        SizeLine::take(source, &self.rows.row.alphabet, is_told)
    }

    /// The size of all the boards, if they have one. The first row of the file shows whether they are
    /// lists of their own sizes, and whether it could pass for the count, being digits.
    fn given_size(&mut self, head: &Head) -> Result<Option<Size>, Error> {
        let (row, depth) = (&self.rows.row, self.rows.depth());
        let has_digits = || row.alphabet.symbols.as_ref().is_some_and(Symbols::has_digits);
        if let Sizing::Usual(size) = self.sizing {
            // One list of letters that are as wide as the game holds boards of its size.
            let is_usual = || !has_digits() && row.stones.colors.len() == size.columns();
            let is_given = depth == 0 || depth == 1 && is_usual();
            self.sizing = if is_given {
                self.maker.lay_on(size).map(|()| Sizing::Given(size))?
            } else {
                Sizing::Own
            };
        }
        let Sizing::Given(size) = self.sizing else { return Ok(None) };
        match &mut self.count {
            _ if self.boards > 0 || !has_digits() => {}
            Some(count) => count.check_against_digits(&row.alphabet, size)?,
            None if head.name.is_some() || depth > 0 => {}
            None => {
                let message = format!("found a row of digits, {NEEDS_COUNT}");
                return Err(Error::invalid(message).at(self.rows.place()));
            }
        }
        Ok(Some(size))
    }

    /// Whether the board, whose rows so far are `found`, ends before the next row.
    fn ends_here(&self, source: &mut Source<'_>, head: &Head, found: Size) -> Result<bool, Error> {
        let stated = head.stated();
        let is_short = |size: Size| found.rows() < size.rows() && !shape::is_flat(found, size);
        if head.size.is_some() || self.rows.has_more || stated.is_some_and(is_short) {
            return Ok(head.size.is_some_and(|size| found.rows() == size.rows()));
        }
        let Some(next) = source.peek_head()?.filter(|next| !next.above.any) else {
            return Ok(true);
        };
        if titles::is_name(next, &self.rows.row.alphabet) {
            // A mistyped row would cut a board in two, so a name must be unlike the rows above it too.
            return stated.map_or_else(|| self.check_name(next, found), |_| Ok(())).map(|()| true);
        }
        let is_like_last = next.as_size().is_some() && next.shape() == self.rows.row.line.shape();
        let place = Place::new(next.number, 1);
        if (stated.is_some() || !is_like_last)
            && let Some(next) = self.take_size_line(source)?.filter(|next| next.stated().is_some())
        {
            source.put_back(next.line);
            return Ok(true);
        }
        let Some(size) = stated else { return Ok(false) };
        let message = format!("found another row, but the line above the board says {size}");
        Err(Error::invalid(message).at(place))
    }

    /// Fails if `name` is like a row of a board of this size, which does not show that none is missing.
    fn check_name(&self, name: &Line, size: Size) -> Result<(), Error> {
        let is_of_game = self.maker.rules.game.is_some_and(|game| game.size() == size);
        let is_whole = size.rows() == size.columns() || is_of_game;
        if is_whole { Ok(()) } else { titles::check_is_no_row(name, &self.rows.row, size, false) }
    }

    /// Checks the rows of a board against its head.
    fn finish(&self, sheet: Sheet, head: &Head, source: &mut Source<'_>) -> Result<Board, Error> {
        let found = sheet.draft.size();
        let is_in_next_board =
            |next: &Line| next.above.any || titles::is_name(next, &self.rows.row.alphabet);
        match (head.size, &head.size_line, &head.name) {
            // Only rows of hexagons can get here without one of the full width.
            (Some(size), ..) if size != found && !shape::is_flat(found, size) => {
                let message = format!("case {} is {found}, expected {size}", self.boards + 1);
                return Err(Error::invalid(message).at(self.rows.place()).with_hint(Hint::Size));
            }
            // A name that is like a row may be a mistyped row, unless a blank line, another name or
            // the end follows the board, and so shows that no row of the next one was taken for it.
            (Some(size), _, Some(name))
                if matches!(self.sizing, Sizing::Given(_))
                    && (self.boards > 0 || self.count.is_some()) =>
            {
                if !matches!(source.at_hand(), [b'\n' | b'\r', ..])
                    && let Err(error) = titles::check_is_no_row(name, &self.rows.row, size, false)
                    && source.head_is(|next| !is_in_next_board(next))?
                {
                    return Err(error);
                }
            }
            (None, Some(first), _) if first.stated().is_some() || self.has_sizes != Some(false) => {
                first.check(found, true)?
            }
            (None, None, Some(name)) if self.rows.depth() == 0 => self.check_name(name, found)?,
            (None, None, _)
                if found.columns() == self.maker.rules.game().size().cells()
                    && found.rows() != found.columns()
                    && self.rows.depth() == 1 =>
            {
                let message = format!(
                    "this list could be one board of {found}, or hold a whole board in each row"
                );
                return Err(Error::invalid(message).at(self.rows.place()).with_hint(Hint::Size));
            }
            _ => {}
        }
        let stated = head.size.or(head.stated()).or(self.maker.rules.game.map(|game| game.size()));
        sheet.board(stated, source).map_err(|error| match error.hint() {
            Some(Hint::Size | Hint::Fold(..) | Hint::ExactSize(..)) => {
                error.with_hint(Hint::SizeLine)
            }
            _ => error,
        })
    }

    /// The error for an input that has ended inside a board, of which so many `rows` were read.
    fn ends_early(&self, rows: usize, head: &Head, source: &Source<'_>) -> Error {
        let (case, expected) = (self.boards + 1, counted(head.size.map_or(0, Size::rows), "row"));
        let message =
            format!("the input ends inside case {case}: expected {expected}, found {rows}");
        Error::invalid(message).at(source.end())
    }

    /// A fault in the very first row is most likely one of the size, or of the kind of file.
    #[cold]
    fn explain_first(&self, error: Error) -> Error {
        let (Sizing::Given(size) | Sizing::Usual(size)) = self.sizing else { return error };
        if self.boards > 0 || error.kind() != ErrorKind::Invalid {
            return error;
        }
        let hint = error.hint().unwrap_or(Hint::Size);
        error
            .with_context(&format!("a judge file is the number of cases, then boards of {size}"))
            .with_hint(hint)
    }

    /// Adds a judge's layout to a fault in it. The usual hints do not apply where it sets the rules.
    pub(super) fn explain(&self, error: Error) -> Error {
        match self.sizing {
            Sizing::Judge(dialect) if error.kind() == ErrorKind::Invalid => {
                error.with_context(&dialect.describe_input()).with_hint(Hint::Dialect)
            }
            _ => self.count.iter().fold(error, |error, count| count.explain(error)),
        }
    }
}
