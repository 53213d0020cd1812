//! How large a puzzle may be. `docs/commands.md` states these numbers to users.

use super::press::Shape;
use super::{Press, Size};
use crate::puzzle::error::Error;

/// The longest side of a board.
pub(crate) const MAX_SIDE: usize = 20_000;

/// The most stones and buttons of any button puzzle.
pub(crate) const MAX_BUTTONS: usize = 8192;

/// The longest name of a puzzle, a button or a stone.
pub(crate) const MAX_NAME_CHARS: usize = 200;

/// The most stones that a kind of puzzle may have.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limit {
    stones: usize,
    kind: &'static str,
}

/// The limit on any grid of values.
pub(crate) const ANY_GRID: Limit = Limit { stones: MAX_SIDE * MAX_SIDE, kind: "any board" };

/// The limit wherever the plus rule's chase does not apply and elimination is banded.
pub(crate) const BANDED: Limit = Limit {
    stones: 300 * 300,
    kind: "a board with holes, locks, `?`, wrap, another press or more than two colours",
};

/// The limit where boards are searched one by one.
pub(crate) const ORDERED: Limit = Limit { stones: 1024, kind: "a puzzle in which order matters" };

/// More boards than the search over them has memory for, and so more presses than any order has.
pub(crate) const MAX_BOARDS_IN_REACH: usize = 20_000_000;

/// A block of up to this many stones is no larger than a stencil, and has the same limit.
const MAX_BANDED_BLOCK: usize = 81;

const LARGE_BLOCK: &str = "a block of more than 81 stones with holes, locks, `?` or wrap";

/// `plain` says that the board is full and unwrapped, and has a rule that needs no elimination.
pub(crate) fn for_grid(press: &Press, colors: u8, plain: bool) -> Limit {
    match press.0 {
        Shape::Block(block) if plain || block.cells() <= MAX_BANDED_BLOCK => BANDED,
        Shape::Block(_) => Limit { kind: LARGE_BLOCK, ..dense(colors) },
        _ if plain => ANY_GRID,
        Shape::Stencil(_) | Shape::Hex | Shape::Cube => BANDED,
        Shape::RowColumn | Shape::Merlin => dense(colors),
    }
}

/// The limit where any press may reach any stone.
pub(crate) fn dense(colors: u8) -> Limit {
    match colors {
        2 => Limit { stones: MAX_BUTTONS, kind: "row-column or free wiring with two colours" },
        _ => Limit { stones: 1024, kind: "row-column or free wiring with more than two colours" },
    }
}

pub(crate) fn check_name(name: &str) -> Result<(), Error> {
    if name.chars().count() > MAX_NAME_CHARS {
        let message = format!("too many characters in a name: the limit is {MAX_NAME_CHARS}");
        return Err(Error::limit(message));
    }
    Ok(())
}

pub(crate) fn check_colors(colors: u8) -> Result<(), Error> {
    if colors < 2 {
        Err(Error::invalid(format!("the number of colours must be from 2 to 255, not {colors}")))
    } else {
        Ok(())
    }
}

impl Limit {
    #[inline]
    pub(crate) fn check(self, size: Size) -> Result<(), Error> {
        let fits = size.rows().max(size.columns()) <= MAX_SIDE && size.cells() <= self.stones;
        if fits { Ok(()) } else { self.refuse(size) }
    }

    #[cold]
    fn refuse(self, size: Size) -> Result<(), Error> {
        if size.rows().max(size.columns()) > MAX_SIDE {
            return Err(Error::limit(format!(
                "{size} is too large: the limit is {MAX_SIDE} stones a side"
            )));
        }
        self.check_count(size.cells(), "stones")
    }

    pub(crate) fn check_count(self, count: usize, things: &str) -> Result<(), Error> {
        if count > self.stones {
            return Err(Error::limit(format!(
                "too many {things}: the limit is {} for {}",
                self.stones, self.kind
            )));
        }
        Ok(())
    }
}
