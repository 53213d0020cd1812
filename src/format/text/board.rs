//! All the rest of an input as one board.

use super::array::Event;
use super::draft::Draft;
use super::headings::{self, Headings};
use super::line::Line;
use super::rows::{Form, RowReader};
use super::sheet::Sheet;
use super::size_line::SizeLine;
use super::source::Source;
use super::table::Cells;
use super::{shape, titles};
use crate::puzzle::error::{Error, Hint, Place};
use crate::puzzle::limits::{ANY_GRID, Limit};
use crate::puzzle::{Board, Size};

/// Reads rows as they stand: the value of a key, or a plan. Their size may have been `stated`.
pub(crate) fn read(
    source: &mut Source<'_>,
    rows: &mut RowReader,
    stated: Option<Size>,
) -> Result<Draft, Error> {
    gather(source, rows, Sheet::new(ANY_GRID, None))?.finish(stated, source)
}

/// Reads a board as people type and save it, below `titles` that have been taken. `header` says
/// whether its first line is headings or a size, where that could also be a row.
pub(crate) fn read_typed(
    source: &mut Source<'_>,
    rows: &mut RowReader,
    titles: &[Line],
    header: Option<bool>,
    (limit, mut stated): (Limit, Option<Size>),
) -> Result<Board, Error> {
    let alphabet = &rows.row.alphabet;
    let top = Headings::find(source, alphabet, header)?;
    let mut first = None;
    if top.width.is_none() && top.labels == 0 && header != Some(false) {
        first = SizeLine::take(source, alphabet, header.is_some())?;
    }
    // If the caller says that there is a header, and no line has been skipped, the first is that.
    let is_told = header == Some(true) && titles.is_empty() && first.is_none();
    skip_headings(source, rows, top.width.is_some() || is_told, top.labels)?;
    let first_row = source.peek_head()?.filter(|_| top.width.is_none()).map(|line| line.number);
    let sheet = gather(source, rows, Sheet::new(limit, top.width)).or_else(|error| {
        let line = &rows.row.line;
        let is_first = first_row == Some(line.number);
        Err(match error.hint() {
            _ if rows.form != Form::Line => error,
            // A title with many digits, such as a date, is taken for the first row.
            Some(Hint::Symbols | Hint::Colors | Hint::DigitsFromOne(_))
                if is_first && source.head_is(|next| next.shape() != line.shape())? =>
            {
                line.unexpected("a row of stones: if this is a title, remove it")
            }
            None if !is_first && rows.labels == 0 && titles::is_title(line, &rows.row.alphabet) => {
                let advice =
                    "if this line is no row, move a setting to the top, and remove other text";
                error.with_context(advice)
            }
            _ => error,
        })
    })?;
    let (found, start) = (sheet.draft.size(), Place::new(sheet.line, 1));
    if let Some(first) = first.as_ref().filter(|first| first.stated().is_some()) {
        stated = first.check(found, false).map(|()| first.stated())?;
        source.note(format!("line {} was read as the size of the board", first.line.number));
    } else if stated != Some(found) {
        top.doubt.map_or(Ok(()), Err)?;
        first.map_or(Ok(()), |first| first.check(found, false))?;
    }

    // Headings beside labels show how wide the board is, and so no cell can be missing at its sides.
    let stated = if top.labels > 0 && top.width.is_some() { Some(found) } else { stated };
    let board = sheet.board(stated, source)?;
    let (alphabet, size) = (&rows.row.alphabet, board.size());
    if alphabet.empty.is_none() && !alphabet.is_ragged && shape::is_lit_and_scattered(&board) {
        let message = "with each `_` as a hole, there are only lit stones, in separate pieces: if `_` is an unlit stone, write a symbol for it";
        return Err(Error::invalid(message).at(start).with_hint(Hint::Holes));
    }
    let column = (0..size.rows()).map(|row| Some(board.stones().cell(row * size.columns()).into()));
    // Two stones count up too often by chance.
    let could_be_labels = rows.row.are_apart() && rows.form == Form::Line && size.rows() > 2;
    let could_be_labels = could_be_labels && top.labels == 0 && header != Some(false);
    if stated == Some(size) {
        return Ok(board);
    } else if could_be_labels && headings::count_up(column) {
        let message =
            "the first column counts up, and could be the labels of the rows: if it is, remove it";
        let as_it_stands = Hint::ExactSize(size.rows(), size.columns());
        return Err(Error::invalid(message).at(start).with_hint(as_it_stands));
    }
    for title in titles.iter().filter(|_| top.width.is_none()) {
        titles::check_is_no_row(title, &rows.row, size, size.rows() == size.columns())
            // The note that it was skipped is no longer true.
            .inspect_err(|_| source.remarks.all.clear())?;
    }
    Ok(board)
}

/// Skips the next line if it `is_headings`, and so many `labels` at the left of each row.
pub(crate) fn skip_headings(
    source: &mut Source<'_>,
    rows: &mut RowReader,
    is_headings: bool,
    labels: usize,
) -> Result<(), Error> {
    if is_headings && let Some(line) = source.take_line()? {
        source.note(format!("line {} was skipped as headings: {}", line.number, line.shown()));
    }
    (rows.has_begun, rows.labels) = (is_headings, labels);
    let is_labelled =
        |row: &Line| Cells::of(row, usize::MAX, &rows.row.alphabet).filled().start < labels;
    if labels > 0 && source.head_is(is_labelled)? {
        source.note("the first column was skipped as the labels of the rows");
    }
    Ok(())
}

/// Reads all the remaining rows, and checks that they are one board and not several.
fn gather(source: &mut Source<'_>, rows: &mut RowReader, mut sheet: Sheet) -> Result<Sheet, Error> {
    let is_comment =
        |line: &Line| matches!(line.bytes.trim_ascii(), [b'/', b'/', ..] | [b'#', b' ', ..]);
    // Rows may have blank lines between them, but two blocks of several rows are two boards.
    let (mut block_rows, mut tall_blocks, mut has_ended) = (0, 0, false);
    while let Some(event) = rows.next(source)? {
        if event == Event::End {
            has_ended = true;
            while !rows.has_more && rows.form == Form::Array && source.head_is(is_comment)? {
                source.take_line()?;
            }
            continue;
        }
        let is_blank = rows.above.any && rows.above.with_commas.or(rows.above.with_tabs).is_none();
        block_rows = if is_blank { 1 } else { block_rows + 1 };
        tall_blocks += usize::from(block_rows == 2);
        if has_ended || tall_blocks == 2 {
            let what = if has_ended {
                "more rows after the end of the board"
            } else {
                "a second block of rows"
            };
            let error = Error::invalid(format!("found {what}, expected one board"));
            return Err(error.at(rows.place()).with_hint(Hint::SeveralBoards));
        }
        sheet.push(rows, source)?;
    }
    if sheet.draft.rows == 0 && source.has_passed("-") {
        let error = Error::invalid("found only the rules of a table, expected rows of stones");
        return Err(error.at(Place::new(1, 1)).with_hint(Hint::Symbols));
    } else if sheet.draft.rows == 0 {
        return Err(Error::invalid("the input is empty, expected rows of stones").at(source.end()));
    }
    sheet.pass_edge(source.skipped);
    Ok(sheet)
}
