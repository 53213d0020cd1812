//! The front of all reading: it tells from the content what kind of puzzle a text holds.

use std::io::Read;
use std::str::FromStr;

use super::rows::{Rows, Sheet, skip_titles};
use super::scanner::{Role, Scanner};
use super::source::{Line, Source};
use super::{Answers, Cases, Symbols, board, buttons, claim, flip, json_in};
use crate::error::Error;
use crate::puzzle::limits::{self, Limit};
use crate::puzzle::{Board, Goal, Grid, Puzzle, Rules, Size};
use crate::verify::Claim;

/// Reads one input, in UTF-8 or in UTF-16 with a byte order mark. It does its own buffering.
///
/// A reading method takes the whole input as one kind of thing. Its error is the first fault in the
/// text, the first limit that it passes, or a failure of the underlying reader.
pub struct Reader<R> {
    source: Source<R>,
    rules: Rules,
    given_symbols: Option<Symbols>,
    found_symbols: Symbols,
    may_have_titles: bool,
    notes: Vec<String>,
}

impl<'a> Reader<&'a [u8]> {
    /// Reads a short value, such as a flag's, in which nothing is skipped as a title.
    pub fn inline(text: &'a str) -> Self {
        Self { may_have_titles: false, ..Self::new(text.as_bytes()) }
    }
}

impl<R: Read> Reader<R> {
    /// Reads a file or a stream, under the rules of the Turn Over Game.
    pub fn new(input: R) -> Self {
        let (rules, found_symbols) = (Rules::default(), Symbols::default());
        Self {
            source: Source::new(input),
            rules,
            given_symbols: None,
            found_symbols,
            may_have_titles: true,
            notes: Vec::new(),
        }
    }

    /// Reads boards under these rules.
    #[must_use]
    pub fn with_rules(self, rules: &Rules) -> Self {
        Self { rules: rules.clone(), ..self }
    }

    /// Reads stones in these symbols, one for each colour, and not in the usual alphabets.
    #[must_use]
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self { given_symbols: Some(symbols).filter(|symbols| !symbols.is_numbers()), ..self }
    }

    /// What was skipped above the data, or read in a way that the author should know of.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The symbols in which the board was written.
    pub fn symbols(&self) -> Symbols {
        self.found_symbols.clone()
    }

    /// Looks ahead: whether [`Reader::puzzle`] will read a button puzzle or a Flip game ID, sound
    /// or not, to which the rules of a grid do not apply.
    pub fn has_own_wiring(&mut self) -> Result<bool, Error> {
        self.pass_titles()?;
        Ok(self.source.peek_head()?.is_some_and(|head| json_in::begins(head) || flip::begins(head)))
    }

    /// Reads a board, a button puzzle in JSON, or a Flip game ID.
    ///
    /// The last two have their own wiring and goal. A goal that was set on the rules overrides
    /// theirs; a game, a press or wrap is an error.
    pub fn puzzle(&mut self) -> Result<Puzzle, Error> {
        self.pass_titles()?;
        match self.source.peek_head()? {
            Some(head) if json_in::begins(head) => {
                self.refuse_grid_flags("a button puzzle", false)?;
                buttons::read(&mut self.source, &self.rules)
            }
            Some(head) if flip::begins(head) => self.flip_id(),
            _ => {
                let mut rows = Rows::new(self.scanner(Role::Board)?);
                let sheet = board::read_sized(
                    &mut self.source,
                    &mut rows,
                    self.rules.limit(),
                    &mut self.notes,
                )?;
                self.found_symbols = rows.scanner.symbols.unwrap_or_default();
                Puzzle::new(sheet.board()?, &self.rules)
            }
        }
    }

    /// Reads a picture to end on, with `?` where any colour will do.
    ///
    /// Where the reader has symbols with no digit among them, it may be in digits, with a note.
    pub fn target(&mut self) -> Result<Goal, Error> {
        let mut scanner = self.scanner(Role::Target)?;
        if let (Some(symbols), Some(line)) = (&self.given_symbols, self.source.peek_line()?)
            && !symbols.has_digits()
            && line.bytes.iter().any(u8::is_ascii_digit)
        {
            self.notes
                .push("its digits were read as the numbers of colours, and not as symbols".into());
            scanner = Scanner::new(Role::Target, self.rules.colors(), None);
        }
        self.sheet(scanner, limits::ANY_GRID)?.picture().map(Goal::Picture)
    }

    /// Reads rows in which 1 marks a locked stone.
    pub fn locked(&mut self) -> Result<Grid, Error> {
        Ok(self
            .sheet(Scanner::new(Role::Locks, 2, None), limits::ANY_GRID)?
            .board()?
            .into_parts()
            .0)
    }

    /// Reads a result of `solve` for `puzzle`, in the JSON or the plan form.
    pub fn claim(&mut self, puzzle: &Puzzle) -> Result<Claim, Error> {
        claim::read(&mut self.source, puzzle.colors(), &mut self.notes)
    }

    /// Reads a judge file of boards of this size. The boards are streamed.
    pub fn cases(self, size: Size) -> Result<Cases<R>, Error> {
        let scanner = self.scanner(Role::Board)?;
        Cases::new(self.source, scanner, self.rules, size)
    }

    /// Reads a program's output for a judge file. The answers are streamed.
    pub fn answers(self) -> Answers<R> {
        Answers(self.source)
    }

    fn pass_titles(&mut self) -> Result<(), Error> {
        let scanner = Scanner::new(Role::Board, self.rules.colors(), self.given_symbols.clone());
        if std::mem::take(&mut self.may_have_titles) {
            let is_data = |line: &Line| {
                json_in::begins(line) || flip::begins(line) || board::size_in(line).is_some()
            };
            skip_titles(&mut self.source, &scanner, &mut self.notes, is_data)?;
        }
        Ok(())
    }

    fn scanner(&self, role: Role) -> Result<Scanner, Error> {
        let colors = self.rules.colors();
        limits::check_colors(colors)?;
        self.given_symbols.as_ref().map_or(Ok(()), |symbols| symbols.check(colors))?;
        Ok(Scanner::new(role, colors, self.given_symbols.clone()))
    }

    fn sheet(&mut self, scanner: Scanner, limit: Limit) -> Result<Sheet, Error> {
        board::read(&mut self.source, &mut Rows::new(scanner), limit)
    }

    fn flip_id(&mut self) -> Result<Puzzle, Error> {
        self.refuse_grid_flags("a Flip game ID", true)?;
        if let Some(colors) = self.rules.colors.filter(|&colors| colors != 2) {
            return Err(Error::invalid(format!("--colors {colors} differs from Flip's 2 colours")));
        }
        let mut line = Line::default();
        self.source.next_line(&mut line)?;
        let puzzle = flip::parse(&line, &self.rules)?;
        match self.source.peek_head()? {
            Some(extra) => Err(Error::invalid(
                "found more text after the Flip ID, expected the end of the input",
            )
            .at(extra.place(extra.indent()))),
            None => Ok(puzzle),
        }
    }

    /// A puzzle with its own wiring takes pictures only if it `has_shape`, and no other rule.
    fn refuse_grid_flags(&self, kind: &str, has_shape: bool) -> Result<(), Error> {
        let rules = &self.rules;
        let flags = [
            ("--game", rules.game.is_some()),
            ("--press", rules.press.is_some()),
            ("--wrap", rules.wrap == Some(true)),
            ("--symbols", self.given_symbols.is_some()),
            ("--locked", !has_shape && rules.locked.is_some()),
            ("--target", !has_shape && matches!(rules.goal, Some(Goal::Picture(_)))),
        ];
        match flags.iter().find(|flag| flag.1) {
            Some((flag, _)) => Err(Error::invalid(format!(
                "{flag} is for boards on a grid, but this is {kind}, which has its own wiring"
            ))),
            None => Ok(()),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::inline(text).sheet(Scanner::new(Role::Board, 10, None), limits::ANY_GRID)?.board()
    }
}
