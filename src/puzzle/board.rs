//! Stones on a grid that may have gaps.

use super::{Grid, Size};
use crate::algebra::bits::Bits;
use crate::error::Error;

/// The colours of a rectangle of stones, some of whose places may be holes.
///
/// It parses from rows joined by `/`, such as `"bw/w_"`, and from any [`Grid`] of colours.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    colors: Grid,
    holes: Option<Bits>,
}

impl Board {
    /// Makes holes of these places, counted row by row from 0.
    ///
    /// # Errors
    /// If a place is outside the board.
    pub fn with_holes(mut self, places: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        mark(&mut self.holes, self.colors.size(), places)?;
        self.colors.clear(self.holes.as_ref());
        Ok(self)
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.colors.size()
    }

    /// The colour of each stone, with 0 at holes.
    pub fn stones(&self) -> &Grid {
        &self.colors
    }

    /// Whether this place, counted row by row from 0, is a hole.
    pub fn is_hole(&self, place: usize) -> bool {
        is_marked(&self.holes, place)
    }

    pub(crate) fn holes(&self) -> Option<&Bits> {
        self.holes.as_ref()
    }

    pub(crate) fn into_parts(self) -> (Grid, Option<Bits>) {
        (self.colors, self.holes)
    }
}

impl From<Grid> for Board {
    fn from(colors: Grid) -> Self {
        Self { colors, holes: None }
    }
}

/// Adds places to a mask that stays `None` for as long as it is empty.
pub(super) fn mark(
    mask: &mut Option<Bits>,
    size: Size,
    places: impl IntoIterator<Item = usize>,
) -> Result<(), Error> {
    for place in places {
        if place >= size.cells() {
            return Err(Error::invalid(format!("a {size} board has no place with index {place}")));
        }
        mask.get_or_insert_with(|| Bits::zeros(size.cells())).set(place, true);
    }
    Ok(())
}

pub(super) fn is_marked(mask: &Option<Bits>, place: usize) -> bool {
    mask.as_ref().is_some_and(|mask| place < mask.len() && mask.get(place))
}
