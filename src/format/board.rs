//! One board on its own: its optional size line, and the signs that it is really several.

use std::io::Read;

use super::rows::{Rows, Sheet};
use super::scanner::Scanner;
use super::source::{Line, Source, is_space};
use crate::error::{Error, quoted};
use crate::puzzle::Size;
use crate::puzzle::limits::Limit;

const MANY_BOARDS: &str = "for a file of several boards, use `turnover judge --size ROWSxCOLUMNS`";

/// Reads all the remaining rows as one board.
pub(super) fn read<R: Read>(
    source: &mut Source<R>,
    rows: &mut Rows,
    limit: Limit,
) -> Result<Sheet, Error> {
    let mut sheet = Sheet::new(limit);
    let (mut block, mut tall_blocks) = (0, 0);
    while rows.next(source)? {
        block = if rows.scanner.starts_block { 1 } else { block + 1 };
        tall_blocks += usize::from(block == 2);
        if tall_blocks == 2 {
            return Err(Error::invalid(format!(
                "found a second block of rows, expected one board: {MANY_BOARDS}"
            ))
            .at(rows.place()));
        }
        sheet.push(&rows.scanner.row).map_err(|error| error.at(rows.place()))?;
    }
    if sheet.rows == 0 {
        return Err(Error::invalid("the input is empty, expected rows of stones").at(source.end()));
    }
    Ok(sheet)
}

/// Reads a board whose first line may be its size.
pub(super) fn read_sized<R: Read>(
    source: &mut Source<R>,
    rows: &mut Rows,
    limit: Limit,
    notes: &mut Vec<String>,
) -> Result<Sheet, Error> {
    let mut first = Line::default();
    let Some(size) = source.peek_line()?.and_then(size_in) else {
        return read(source, rows, limit);
    };
    source.next_line(&mut first)?;
    let as_row =
        source.peek_line()?.map_or(Ok(()), |second| try_as_rows(&rows.scanner, &first, second));
    let (text, place) = (first.trimmed(), first.place(first.indent()));
    let Err(not_a_row) = as_row else {
        source.put_back(first);
        let sheet = read(source, rows, limit)?;
        if (sheet.rows - 1, rows.scanner.width) == (size.rows(), Some(size.columns()))
            && text != "1"
        {
            let message = format!(
                "{} could be the size of the {size} board below it, or the first row of a taller one: remove it, or write the size as {size}",
                quoted(&text)
            );
            return Err(Error::invalid(message).at(place));
        }
        return Ok(sheet);
    };
    let sheet = read(source, rows, limit)?;
    let found = Size::new(sheet.rows, rows.scanner.width.unwrap_or(0))?;
    if found == size {
        notes.push(format!("line {} was read as the size of the board", first.number));
        return Ok(sheet);
    }
    Err(not_a_row.unwrap_or_else(|| {
        Error::invalid(format!(
            "{} is neither a row nor the size of the {found} board below it; {MANY_BOARDS}",
            quoted(&text)
        ))
        .at(place)
    }))
}

/// The size that a line could state: `4 6`, `4x6`, or `4` for a square.
pub(super) fn size_in(line: &Line) -> Option<Size> {
    let text = String::from_utf8_lossy(line.bytes.get(..1024).map_or(&line.bytes, |_| &[]))
        .replace(['x', 'X', '×'], " ");
    let mut numbers =
        text.split(|c| is_space(c) || matches!(c, ',' | ';' | '"')).filter(|word| !word.is_empty());
    let side =
        |word: &str| word.parse().ok().filter(|_| word.starts_with(|c| ('1'..='9').contains(&c)));
    let rows = side(numbers.next()?)?;
    let columns = numbers.next().map_or(Some(rows), side)?;
    Size::new(rows, columns).ok().filter(|_| numbers.next().is_none())
}

/// Whether `first` is a row like `second`. If it is not, but looks meant as one, the error.
fn try_as_rows(scanner: &Scanner, first: &Line, second: &Line) -> Result<(), Option<Error>> {
    let mut trial = scanner.clone();
    let looks_meant = first.trimmed().len() > 1 && second.bytes.iter().any(u8::is_ascii_digit);
    let is_as_long = first.trimmed().len() == second.trimmed().len();
    trial.scan(first, &mut 0).map_err(|error| (looks_meant && is_as_long).then_some(error))?;
    trial.start_row();
    trial.scan(second, &mut 0).map(drop).map_err(|error| looks_meant.then_some(error))
}
