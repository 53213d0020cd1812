//! Judge files: a count, and then that many boards of one size.

use std::io::Read;
use std::sync::{Arc, LazyLock};

use super::rows::{Rows, Sheet, skip_titles};
use super::scanner::Scanner;
use super::source::{Line, Source, is_space};
use super::symbols::Symbols;
use crate::algebra::bits::Bits;
use crate::error::{Error, ErrorKind, counted, printable, quoted};
use crate::puzzle::{Frame, Game, Grid, Puzzle, Rules, Size, limits};

/// The 4×4 Turn Over Game, whose boards are read and answered as single words.
static TURN_OVER: LazyLock<Arc<Frame>> = LazyLock::new(|| {
    Arc::new(
        Rules::default().frame(Game::default().size(), None).expect("the default game is valid"),
    )
});

/// One board of a judge file.
#[derive(Debug, Clone)]
pub struct Case {
    number: u64,
    pub(crate) stones: Stones,
}

#[derive(Debug, Clone)]
pub(crate) enum Stones {
    /// A board of the 4×4 Turn Over Game, with bit `4·row + column` set for black.
    Packed(u16),
    Puzzle(Puzzle),
}

impl Case {
    /// Its number, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The board, with the rules that the file is read under.
    pub fn puzzle(&self) -> Puzzle {
        match &self.stones {
            Stones::Puzzle(puzzle) => puzzle.clone(),
            Stones::Packed(word) => {
                let start = Grid::from_bits(
                    TURN_OVER.wiring.size,
                    Bits::from_words(16, vec![u64::from(*word)]),
                );
                Puzzle::framed(Arc::clone(&TURN_OVER), start).expect("any word is a 4x4 board")
            }
        }
    }
}

/// The boards of a judge file, read as they are asked for. After an error there are no more.
///
/// See [`Reader::cases`](super::Reader::cases).
pub struct Cases<R> {
    source: Source<R>,
    rows: Rows,
    rules: Rules,
    /// The rules on the last board's outline, which the next one most likely shares.
    frame: Arc<Frame>,
    /// The bytes for white and black, once clean boards can be taken straight from the buffer.
    packing: Option<[u8; 2]>,
    count: Option<Count>,
    boards: u64,
    notes: Vec<String>,
    warnings: Vec<String>,
    finished: bool,
}

struct Count {
    boards: u64,
    line: Line,
    digits: String,
    /// Whether it could also be a row, so that only the number of boards can confirm it.
    ambiguous: bool,
}

impl<R: Read> Cases<R> {
    pub(super) fn new(
        mut source: Source<R>,
        scanner: Scanner,
        rules: Rules,
        size: Size,
    ) -> Result<Self, Error> {
        let frame = rules.frame(size, None)?;
        frame.check_limit()?;
        let (mut rows, mut notes) = (Rows::new(scanner), Vec::new());
        rows.scanner.width = Some(size.columns());
        skip_titles(&mut source, &rows.scanner, &mut notes, |line| leading_number(line).is_some())?;
        let count = read_count(&mut source, &mut rows)?;
        let frame = Arc::new(frame);
        Ok(Self {
            source,
            rows,
            rules,
            frame,
            packing: None,
            count,
            boards: 0,
            notes,
            warnings: Vec::new(),
            finished: false,
        })
    }

    /// What was skipped above the data.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What has been read so far in a way that the author may not have meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The symbols that the file uses, known after its first board.
    pub fn symbols(&self) -> Symbols {
        self.rows.scanner.symbols.clone().unwrap_or_default()
    }

    /// Takes a 4×4 board whose lines are at hand and clean, in a few word operations.
    #[inline]
    fn take_packed(&mut self) -> Option<u16> {
        let [white, black] = self.packing?;
        let at_hand = self.source.at_hand();
        let (mut rest, mut lines) = (at_hand, 4);
        while let [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] = rest {
            (rest, lines) = (after, lines + 1);
        }
        let (mut word, mut wrong) = (0, 0);
        let (difference, whites) = (u32::from(white ^ black), u32::from_le_bytes([white; 4]));
        for row in 0..4 {
            let (&stones, after) = rest.split_first_chunk::<4>()?;
            let ([b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) = after else { return None };
            // Each byte must differ from white by nothing or by all of `difference`.
            let changes = u32::from_le_bytes(stones) ^ whites;
            let blacks = changes >> difference.trailing_zeros() & 0x0101_0101;
            wrong |= changes ^ (blacks * difference);
            word |= blacks.wrapping_mul(0x1020_4080) >> 28 << (4 * row);
            rest = after;
        }
        if wrong != 0 {
            return None;
        }
        self.source.skip(at_hand.len() - rest.len(), lines);
        Some(word as u16)
    }

    fn read_board(&mut self) -> Result<Option<Stones>, Error> {
        let size = self.frame.wiring.size;
        let mut sheet = Sheet::new(limits::ANY_GRID);
        while sheet.rows < size.rows() {
            let is_first = self.boards == 0 && sheet.rows == 0;
            let advise = |error: Error| match error.kind() {
                ErrorKind::Invalid if is_first => error.with_advice(&format!(
                    "a judge file is the number of cases, then boards of {size}; --size sets that"
                )),
                _ => error,
            };
            if !self.rows.next(&mut self.source).map_err(advise)? {
                if sheet.rows == 0 {
                    return Ok(None);
                }
                let message = format!(
                    "the input ends inside case {}: expected {}, found {}",
                    self.boards + 1,
                    counted(size.rows(), "row"),
                    sheet.rows
                );
                return Err(Error::invalid(message).at(self.source.end()));
            }
            if self.boards == 0 {
                self.check_count_against_digits()?;
            }
            sheet.push(&self.rows.scanner.row).map_err(|error| error.at(self.rows.place()))?;
        }
        let (start, holes) = sheet.board()?.into_parts();
        if holes != self.frame.wiring.holes {
            self.frame = Arc::new(
                self.rules.frame(size, holes).map_err(|error| error.at(self.rows.place()))?,
            );
        }
        let is_turn_over = *self.frame == **TURN_OVER;
        self.packing =
            self.rows.scanner.plain_pair().filter(|_| is_turn_over && self.rows.is_between_lines());
        if is_turn_over {
            return Ok(Some(Stones::Packed(start.bits().words()[0] as u16)));
        }
        Puzzle::framed(Arc::clone(&self.frame), start).map(|puzzle| Some(Stones::Puzzle(puzzle)))
    }

    /// Where stones are digits, a row could pass for a count.
    fn check_count_against_digits(&mut self) -> Result<(), Error> {
        if !self.rows.scanner.symbols.as_ref().is_some_and(Symbols::has_digits) {
            return Ok(());
        }
        let Some(count) = &mut self.count else {
            return Err(Error::invalid(format!("found a row of digits, {NEEDS_COUNT}"))
                .at(self.rows.place()));
        };
        count.check_no_leading_zero()?;
        if !count.ambiguous && self.rows.scanner.is_row(&count.digits) {
            count.ambiguous = true;
            self.warnings.push(format!(
                "line {}, {}, was read as the number of cases, though it could be a row",
                count.line.number,
                quoted(&count.digits)
            ));
        }
        Ok(())
    }

    fn read_case(&mut self) -> Result<Option<Stones>, Error> {
        let wanted = self.count.as_ref().map_or(u64::MAX, |count| count.boards);
        while let Some(stones) = self
            .take_packed()
            .map_or_else(|| self.read_board(), |word| Ok(Some(Stones::Packed(word))))?
        {
            self.boards += 1;
            if self.boards <= wanted {
                return Ok(Some(stones));
            }
        }
        let Some(count) = &self.count else {
            return if self.boards > 0 {
                Ok(None)
            } else {
                Err(Error::invalid(
                    "the input is empty, expected the number of cases and their boards",
                )
                .at(self.source.end()))
            };
        };
        if self.boards == 0 {
            count.check_no_leading_zero()?;
        }
        let mismatch = format!(
            "line {} promises {}, but the input has {}",
            count.line.number,
            counted(printable(&count.digits, 24), "case"),
            self.boards
        );
        if self.boards < wanted || self.boards > wanted && count.ambiguous {
            return Err(Error::invalid(mismatch).at(self.source.end()));
        }
        if self.boards > wanted {
            self.warnings.push(format!("{mismatch}: the rest were not answered"));
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for Cases<R> {
    type Item = Result<Case, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let stones = self.read_case().transpose();
        self.finished = !matches!(stones, Some(Ok(_)));
        Some(stones?.map(|stones| Case { number: self.boards, stones }))
    }
}

const NEEDS_COUNT: &str = "expected the number of cases: where stones are digits it must come first, with no leading zero";

impl Count {
    fn check_no_leading_zero(&self) -> Result<(), Error> {
        if self.digits.len() > 1 && self.digits.starts_with('0') {
            return Err(Error::invalid(format!("found {}, {NEEDS_COUNT}", quoted(&self.digits)))
                .at(self.line.place(self.line.indent())));
        }
        Ok(())
    }
}

fn read_count<R: Read>(source: &mut Source<R>, rows: &mut Rows) -> Result<Option<Count>, Error> {
    let mut line = Line::default();
    let Some((digits, end)) = source.peek_line()?.and_then(leading_number) else { return Ok(None) };
    source.next_line(&mut line)?;
    if !line.is_blank_from(end) {
        if source.peek_line()?.is_some() {
            source.put_back(line);
            return Ok(None);
        }
        rows.start_within(line.clone(), end + 1);
    }
    Ok(Some(Count { boards: digits.parse().unwrap_or(u64::MAX), line, digits, ambiguous: false }))
}

/// The digits that begin a line and the offset after them, if they stand alone or end as a row does.
fn leading_number(line: &Line) -> Option<(String, usize)> {
    let start = line.chars(0).find(|&(_, c)| !is_space(c) && c != '"')?.0;
    let digits: String = line.bytes[start..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .map(|&byte| char::from(byte))
        .collect();
    let end = start + digits.len();
    (!digits.is_empty() && (line.is_blank_from(end) || matches!(line.bytes[end], b'/' | b';')))
        .then_some((digits, end))
}
