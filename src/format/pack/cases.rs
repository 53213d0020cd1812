//! A pack as a stream of cases: tells its form, and then hands on one case at a time.

use std::fmt;
use std::io::Read;

use super::boards::{Boards, Sizing};
use super::case::{Case, PlainRun};
use super::count::{self, Count};
use super::maker::CaseMaker;
use super::values::{self, Values};
use crate::format::dialect::{Dialect, Framing};
use crate::format::preamble::Preamble;
use crate::format::spec::{Settings, Sizes};
use crate::format::text::{Alphabet, Input, Line, Role, RowReader, Source, titles};
use crate::format::wiring;
use crate::puzzle::Symbols;
use crate::puzzle::error::{Error, Hint, Remark};

/// The puzzles of a judge file or a pack, read as they are asked for. After an error there are no
/// more.
///
/// See [`Reader::pack`](crate::format::Reader::pack).
pub struct Cases<R> {
    input: Input<R>,
    form: Form,
    /// How many cases have been given.
    given: u64,
    is_finished: bool,
}

enum Form {
    Text(Box<Boards>),
    Json(Box<Values>),
}

impl<R: Read> Cases<R> {
    /// The cases of a pack under these settings, or else of a judge's input.
    pub(crate) fn new(
        mut input: Input<R>,
        settings: &Settings,
        dialect: Dialect,
    ) -> Result<Self, Error> {
        let form = if dialect == Dialect::TURN_OVER {
            Form::tell(input.source(), settings)
        } else {
            Form::of_judge(input.source(), dialect)
        };
        let form = form.map_err(|error| error.after(&input.remarks.all))?;
        Ok(Self { input, form, given: 0, is_finished: false })
    }

    /// The notes so far on what was skipped, in order.
    pub fn remarks(&self) -> &[Remark] {
        &self.input.remarks.all
    }

    /// The symbols in which the last case was written.
    pub fn symbols(&self) -> &Symbols {
        static NUMBERS: Symbols = Symbols::NUMBERS;
        match &self.form {
            Form::Text(pack) => pack.rows.row.alphabet.symbols.as_ref().unwrap_or(&NUMBERS),
            Form::Json(pack) => &pack.symbols,
        }
    }

    /// Fills `run` with the next cases, as far as they are clean 4×4 boards that are at hand. This
    /// never waits for input, and may well give none.
    pub(crate) fn take_plain(&mut self, run: &mut PlainRun) {
        run.boards.clear();
        if let Form::Text(pack) = &mut self.form
            && !self.is_finished
        {
            pack.take_plain(self.input.source(), pack.wanted(), |board| run.boards.push(board));
            run.first_number = self.given + 1;
            run.labels = pack.maker.packed_labels();
            self.given += run.boards.len() as u64;
        }
    }
}

impl Form {
    /// Tells the form of the file from its first line that is no title or setting.
    fn tell(source: &mut Source<'_>, given: &Settings) -> Result<Self, Error> {
        // Rules that fit no board of the size given are refused before any input is waited for.
        if let Some(size) = given.size() {
            CaseMaker::new(given)?.lay_on(size)?;
        }
        given.prepare(source);
        if !values::begins(source, given)? && wiring::begins(source, &given.alphabet())? {
            let error = Error::invalid("this is one button puzzle, expected a file of boards");
            return Err(error.with_hint(Hint::OnePuzzle));
        }
        let is_data = |source: &mut Source<'_>, settings: &Settings| {
            let is_number =
                |line: &Line| count::leading_number(line).is_some() || line.as_size().is_some();
            Ok(source.head_is(is_number)? || values::begins(source, settings)?)
        };
        let preamble = Preamble::take(source, given, &is_data)?;
        Self::below(&preamble, given, source).map_err(|error| preamble.locate(error, given))
    }

    fn below(
        preamble: &Preamble,
        given: &Settings,
        source: &mut Source<'_>,
    ) -> Result<Self, Error> {
        let settings = &preamble.settings;
        let mut rows = RowReader::new(settings.alphabet());
        if values::begins(source, settings)? {
            titles::note(source, &preamble.titles);
            return Ok(Self::Json(Box::new(Values::new(source, settings.clone())?)));
        }
        let mut maker = CaseMaker::new(settings)?;
        let size = settings.size().unwrap_or(maker.rules.game().size());

        // The last title is the name of the first board, unless the count or another name follows it.
        let (mut titles, alphabet) = (preamble.titles.clone(), settings.alphabet());
        let has_none = match settings.size {
            Some(Sizes::Each) => !count::is_above_size(source, &alphabet)?,
            _ => !titles.is_empty() && count::is_first_row(source, &alphabet, size)?,
        };
        let count = if has_none { None } else { Count::take(source, &mut rows)? };
        let is_name = |line: &Line| titles::is_name(line, &alphabet);
        let lacks_name = count.is_none() && !source.head_is(is_name)?;
        let name = titles.pop_if(|title| lacks_name && is_name(title));
        titles::note(source, &titles);
        let sizing = match settings.size {
            Some(Sizes::Each) => Sizing::Own,
            None if count.is_none() => Sizing::Usual(size),
            _ => maker.lay_on(size).map(|()| Sizing::Given(size))?,
        };
        let mut boards = Boards::new(rows, maker, sizing);
        (boards.count, boards.given) = (count, given.spec.clone());
        let is_below_name = |&line: &u64| name.as_ref().is_some_and(|name| name.number < line);
        boards.own_setting = preamble.last_setting().filter(is_below_name);
        boards.first_name = name;
        (boards.has_sizes, boards.folds_rows) = (settings.header, settings.stated_size().is_some());
        Ok(Self::Text(Box::new(boards)))
    }

    /// Reads what stands above the first case of a judge. Its layout says what each line is, so
    /// nothing is skipped as a title.
    fn of_judge(source: &mut Source<'_>, dialect: Dialect) -> Result<Self, Error> {
        let rows = RowReader::new(Alphabet::new(Role::Board, 2, Some(dialect.symbols())));
        let mut boards = Boards::new(rows, CaseMaker::of_judge(dialect), Sizing::Judge(dialect));
        let Some(first) = source.peek_head()? else {
            return Err(boards.explain(Error::invalid("the input is empty").at(source.end())));
        };
        if let Framing::Counted(most) = dialect.0.framing {
            if !count::leading_number(first).is_some_and(|(_, end)| first.is_blank_from(end)) {
                return Err(boards.explain(first.unexpected("the number of cases")));
            }
            boards.count = Count::take(source, &mut boards.rows)?;
            if let (Some(count), Some(most)) = (&boards.count, most)
                && count.boards > most as u64
            {
                source.note(format!("{dialect} has at most {most} cases in an input"));
            }
        }
        Ok(Self::Text(Box::new(boards)))
    }
}

impl<R: Read> Iterator for Cases<R> {
    type Item = Result<Case, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        }
        let stones = match &mut self.form {
            Form::Text(pack) => pack.next(self.input.source()),
            Form::Json(pack) => pack.next(self.input.source()),
        };
        self.is_finished = !matches!(stones, Ok(Some(_)));
        self.given += 1;
        Some(stones.transpose()?.map(|stones| Case { number: self.given, stones }))
    }
}

impl<R> fmt::Debug for Cases<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("remarks", &self.input.remarks.all).finish_non_exhaustive()
    }
}
