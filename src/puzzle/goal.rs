//! What a plan must reach.

use std::fmt;
use std::str::FromStr;

use super::board::{is_marked, mark};
use super::{Board, Grid, Size, Wiring};
use crate::puzzle::bits::Bits;
use crate::puzzle::error::{Error, counted, quoted};

/// How the board must end.
///
/// It parses from, and prints as, `any`, `white`, `black` or a colour's number. A picture prints as
/// a [`Board`] does, with `?` where any colour will do.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// All stones of one colour, whichever takes the fewest presses.
    Any,
    /// All stones of this colour.
    Color(u8),
    /// This picture.
    Picture(Picture),
}

/// A board to end on, some of whose stones may be left open. It is made from a [`Grid`], or from
/// a [`Board`] whose holes the puzzle has too.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    board: Board,
    open: Option<Bits>,
}

impl Picture {
    /// Lets any colour do in these places, counted row by row from 0.
    ///
    /// # Errors
    /// If a place is outside the picture.
    pub fn with_open(mut self, places: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        mark(&mut self.open, self.board.size(), places)?;
        Ok(self)
    }

    /// The colour that each stone must end on, unless it is open.
    pub fn stones(&self) -> &Grid {
        self.board.stones()
    }

    /// Whether any colour will do in this place, counted row by row from 0.
    pub fn is_open(&self, place: usize) -> bool {
        is_marked(&self.open, place)
    }

    /// The same places, read row by row, in another shape of as many.
    pub(crate) fn reshaped(self, size: Size) -> Self {
        Self { board: self.board.reshaped(size), ..self }
    }

    /// The picture that is open at each gap of `board`.
    pub(crate) fn of_gaps(board: Board) -> Self {
        let (colors, open) = board.into_parts();
        Self { board: colors.into(), open }
    }

    pub(crate) fn into_board(self) -> Board {
        self.board
    }

    /// The picture with a gap at each open stone.
    pub(crate) fn with_gaps(&self) -> Board {
        let mut colors = self.stones().clone();
        colors.clear(self.open.as_ref());
        Board::from_parts(colors, self.open.clone())
    }

    /// A button puzzle's goal as one row. It was given as that, or laid out as the `start` is.
    pub(crate) fn along_stones(&self, start: &Board) -> Result<Self, Error> {
        let size = self.stones().size();
        let is_laid_out = size == start.size();
        if !is_laid_out && size.rows() > 1 && start.size().rows() > 1 {
            return Err(Error::invalid(format!(
                "the goal is {size}, but the start is {}",
                start.size()
            )));
        }
        let is_stone = |place: &usize| !is_laid_out || !start.is_hole(*place);
        let places: Vec<usize> = (0..size.cells()).filter(is_stone).collect();
        let stones = start.colors_of_stones().len();
        if places.len() != stones {
            let stones = counted(stones, "stone");
            let message =
                format!("`goal` has a length of {}, but the puzzle has {stones}", places.len());
            return Err(Error::invalid(message));
        }
        if places.iter().any(|&place| self.board.is_hole(place)) {
            return Err(Error::invalid(
                "the goal has a hole where the start has a stone: write `?` if any colour will do",
            ));
        }
        let colors: Vec<u8> = places.iter().map(|&place| self.stones().cell(place)).collect();
        let open = (0..stones).filter(|&stone| self.is_open(places[stone]));
        Self::from(Grid::from_rows([colors])?).with_open(open)
    }
}

impl From<Board> for Picture {
    fn from(board: Board) -> Self {
        Self { board, open: None }
    }
}

impl From<Grid> for Picture {
    fn from(colors: Grid) -> Self {
        Board::from(colors).into()
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::Color(0) => f.write_str("white"),
            Self::Color(1) => f.write_str("black"),
            Self::Color(color) => write!(f, "{color}"),
            Self::Picture(picture) => picture.stones().display(f, |place| {
                let hole = picture.board.is_hole(place).then_some('_');
                hole.or(picture.is_open(place).then_some('?'))
            }),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "any" => Ok(Self::Any),
            "white" => Ok(Self::Color(0)),
            "black" => Ok(Self::Color(1)),
            number => number.parse().map(Self::Color).map_err(|_| {
                Error::invalid(format!(
                    "{} is not a goal: expected any, white, black or a colour from 0 to 254",
                    quoted(text)
                ))
            }),
        }
    }
}

/// A goal that has been checked against a wiring. Each way to meet it is an *end*: a colour, or
/// `None` for the picture.
#[derive(Debug, Clone)]
pub(crate) struct Ends {
    pub(crate) goal: Goal,
    colors: u8,
    /// The stones that may end on any colour, if there are any.
    pub(crate) ignored: Option<Bits>,
}

impl Ends {
    pub(crate) fn new(goal: Goal, wiring: &Wiring) -> Result<Self, Error> {
        // A colour for all stones must be one that each of them has.
        let colors = wiring
            .mechanism
            .stone_colors
            .iter()
            .flatten()
            .fold(wiring.colors, |fewest, &own| fewest.min(own));
        let mut ignored = None;
        match &goal {
            Goal::Color(color) if *color >= colors => {
                return Err(Error::invalid(format!(
                    "the goal colour {color} is out of range: the colours are 0 to {}",
                    colors - 1
                )));
            }
            Goal::Picture(picture) => {
                wiring.check_picture("the target", picture.stones())?;
                if let Some(holes) =
                    picture.board.holes().and_then(|holes| wiring.among_stones(holes.clone()))
                {
                    let place = wiring.name_place(holes.ones().next().unwrap_or(0));
                    return Err(Error::invalid(format!(
                        "the target has a hole at {place}, where the board has a stone: write `?` if any colour will do"
                    )));
                }
                ignored = picture.open.clone().and_then(|open| wiring.among_stones(open));
            }
            Goal::Any | Goal::Color(_) => {}
        }
        Ok(Self { goal, colors, ignored })
    }

    /// The ends, in the order that breaks ties.
    pub(crate) fn all(&self) -> impl Iterator<Item = Option<u8>> + Clone + use<> {
        let (colors, picture) = match self.goal {
            Goal::Any => (0..self.colors, None),
            Goal::Color(color) => (color..color + 1, None),
            Goal::Picture(_) => (0..0, Some(None)),
        };
        colors.map(Some).chain(picture)
    }

    /// How the board looks at one end.
    pub(crate) fn picture(&self, end: Option<u8>, size: Size) -> Grid {
        match &self.goal {
            Goal::Picture(picture) => picture.stones().clone(),
            Goal::Any | Goal::Color(_) => Grid::uniform(size, end.unwrap_or(0)),
        }
    }
}
