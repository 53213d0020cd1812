//! The shape of a board whose size nobody has stated, or the error that asks for it.
//!
//! Each rule here is about a way to write a board whose lines are not its rows: as one long row,
//! with several rows on a line, or as the places of its lit stones.

use super::rows::{Form, RowReader};
use crate::puzzle::error::{Error, Hint, Place};
use crate::puzzle::{Board, Size};

/// The fewest stones in one row that could well be a whole board.
pub(crate) const MIN_FOLDED: usize = 9;

/// How the first row of a board was written, as far as that bears on the board's shape.
#[derive(Default)]
pub(crate) struct Shape {
    /// Where it begins, if the board was in a text.
    start: Option<Place>,
    /// The number in each `[…]` that an array is declared with.
    sides: Vec<Option<usize>>,
    is_flat_list: bool,
    /// Whether that list runs over several lines.
    is_wrapped: bool,
    /// The stones in each group or line of the row, if it is cut into equal ones.
    group: Option<usize>,
    /// Whether it is two stones in round brackets.
    is_pair: bool,
    /// Its separator, if a semicolon ends it on a line of joined rows.
    before_semicolon: Option<u8>,
}

/// Whether `found` is a single row or column with as many stones as `size` has.
pub(crate) fn is_flat(found: Size, size: Size) -> bool {
    (found.rows() == 1 || found.columns() == 1) && size.cells() == found.cells() && size != found
}

/// A single row or column in the `size` that was asked for, if it has as many stones.
pub(crate) fn folded(board: Board, size: Option<Size>) -> Board {
    match size {
        Some(size) if is_flat(board.size(), size) => board.reshaped(size),
        _ => board,
    }
}

impl Shape {
    /// That of the row which `rows` has just read.
    pub(super) fn of(rows: &RowReader) -> Self {
        let (row, stones) = (&rows.row, rows.row.stones.colors.len());
        let array = Some(&rows.array).filter(|_| rows.form == Form::Array);
        let (cells, wraps) = (&row.cells.spans, array.map_or(&[][..], |array| &array.wraps));
        let gap = |index: usize| cells[index].start - cells[index - 1].end;
        let mut cuts = wraps.to_vec();
        if row.number == row.line.number && cells.iter().all(|cell| cell.len() == cells[0].len()) {
            cuts.extend((2..cells.len()).filter(|&index| gap(index) > gap(1)));
        }
        let is_even = |&length: &usize| {
            (length..=stones).step_by(length).eq(cuts.iter().copied().chain([stones]))
        };
        let mut sides = array.map_or(Vec::new(), |array| array.lead.sides.clone());
        // A string is declared with room for its end.
        if let [_, .., columns] = &mut sides[..]
            && rows.array.is_string
        {
            *columns = None;
        }
        Self {
            start: Some(Place::new(row.number, 1)),
            sides,
            is_flat_list: array.is_some_and(|array| array.depth == 0),
            // A list with a line for each stone is only JSON laid out for people.
            is_wrapped: (1..stones - 1).contains(&wraps.len()),
            group: cuts.first().copied().filter(|length| *length > 1 && is_even(length)),
            is_pair: stones == 2 && array.is_some_and(|array| array.is_tuple && !array.is_string),
            before_semicolon: (rows.form == Form::Joined(b';')).then_some(row.cells.separator),
        }
    }

    /// The board in the shape that was meant. A size may have been `stated` for it.
    pub(crate) fn settle(self, board: Board, stated: Option<Size>) -> Result<Board, Error> {
        let fault =
            |message| self.start.clone().into_iter().fold(Error::invalid(message), Error::at);
        let stated = self.declared(board.size()).map_err(fault)?.or(stated);
        let board = folded(board, stated);
        let found = board.size();
        let (rows, columns, stones) = (found.rows(), found.columns(), found.cells());
        let side = stones.isqrt();
        let is_square = (rows == 1 || columns == 1) && side * side == stones;
        let is_unfolded =
            self.is_flat_list && rows == 1 && (self.is_wrapped || self.sides.len() > 1);
        let has_no_tenths = || (0..rows).all(|row| board.stones().cell(2 * row + 1) == 0);
        let message = match self.group {
            _ if stated == Some(found) => return Ok(board),
            Some(length) if is_unfolded && length * length == stones => {
                return Ok(board.reshaped(Size::known(side, side)));
            }
            _ if is_unfolded => format!("the {stones} stones are one list, whose lines need not be its rows"),
            _ if self.is_pair => "pairs in round brackets could be the places of lit stones: write out each row of the board".into(),
            Some(length) if rows != columns => format!("the stones on this line stand in groups of {length}: start each row on a new line"),
            _ if self.before_semicolon == Some(b',') && columns == 2 && rows > 2 && has_no_tenths() => {
                "these could be numbers with decimal commas: write whole numbers".into()
            }
            _ if is_square && stones >= MIN_FOLDED => {
                let line = if rows == 1 { "row" } else { "column" };
                format!("the {stones} stones are one {line}, which could be a board of {found} or of {side}x{side}")
            }
            _ if self.before_semicolon.is_some() && columns == 1 && rows > 1 => {
                format!("`;` could stand between rows or between stones, in a board of {found} or of 1x{rows}")
            }
            _ if is_upright_hexagon(&board) => {
                return Err(fault("these are the rows of an upright hexagon, in which neighbours stand above each other: type its columns as rows".into()));
            }
            _ => return Ok(board),
        };
        Err(fault(message).with_hint(match self.group {
            Some(length) if rows == 1 && !(is_square && is_unfolded) => {
                Hint::Fold(stones / length, length)
            }
            _ if is_square => Hint::Fold(side, side),
            _ if self.is_flat_list => Hint::Size,
            _ => Hint::ExactSize(rows, columns),
        }))
    }

    /// The size that the array's declaration gives to stones that were `found` so, if it gives one.
    fn declared(&self, found: Size) -> Result<Option<Size>, String> {
        let (stones, is_flat_list) = (found.cells(), self.is_flat_list);
        let (rows, columns) = match self.sides[..] {
            [Some(length)] if is_flat_list && length == stones => return Ok(None),
            [Some(length)] if is_flat_list => (1, length),
            [.., Some(rows), Some(columns)] => (rows, columns),
            [.., Some(rows), None] if is_flat_list => (rows, stones.div_ceil(rows)),
            [.., None, Some(columns)] => (stones.div_ceil(columns), columns),
            [Some(rows)] | [.., Some(rows), None] => (rows, found.columns()),
            _ => return Ok(None),
        };
        let fits = |&size: &Size| size == found || is_flat_list && is_flat(found, size);
        Size::new(rows, columns).ok().filter(fits).map(Some).ok_or_else(|| {
            format!("the array is declared as {rows}x{columns}, but holds {found}: write out every stone, or leave the declaration out")
        })
    }
}

/// Whether the rows have 1, 2, … n, n − 1, n, … 2, 1 stones.
fn is_upright_hexagon(board: &Board) -> bool {
    let (rows, widest) = (board.size().rows(), board.size().columns());
    let Some(lengths) = board.stones().lengths() else { return false };
    let expected = |row: usize| match row.min(rows - 1 - row) + 1 {
        length if length <= widest => length,
        length => widest - (length - widest) % 2,
    };
    rows > 2 * widest && (0..rows).all(|row| lengths.of(row) == expected(row))
}

/// Whether holes cut the stones into pieces, and all of those are lit, as where `_` is typed for
/// a light that is off.
pub(super) fn is_lit_and_scattered(board: &Board) -> bool {
    let columns = board.size().columns();
    let is_holed = board.holes().is_some() && board.size().rows() > 1 && columns > 1;
    if !is_holed || board.colors_of_stones().iter().any(|&color| color != 1) {
        return false;
    }
    // Take away the first stone's piece, and see if any stone is left.
    let mut is_left: Vec<bool> = (0..board.size().cells()).map(|at| !board.is_hole(at)).collect();
    let mut reached: Vec<usize> = is_left.iter().position(|&left| left).into_iter().collect();
    while let Some(place) = reached.pop() {
        if is_left.get_mut(place).is_some_and(std::mem::take) {
            reached.push(place + columns);
            reached.extend(place.checked_sub(columns));
            reached.extend((place % columns > 0).then(|| place - 1));
            reached.extend((place % columns + 1 < columns).then_some(place + 1));
        }
    }
    is_left.contains(&true)
}
