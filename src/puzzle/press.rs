//! Which stones a press on a grid turns.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, counted, quoted};

/// The named stencils. A new shape is one more line.
const STENCILS: [(&str, &str); 4] = [
    ("plus", "010/111/010"),
    ("x", "101/010/101"),
    ("king", "111/111/111"),
    ("knight", "01010/10001/00100/10001/01010"),
];

/// For each button of Merlin's Magic Square, the stones that it turns.
pub(super) const MERLIN: [&[usize]; 9] = [
    &[0, 1, 3, 4],
    &[0, 1, 2],
    &[1, 2, 4, 5],
    &[0, 3, 6],
    &[1, 3, 4, 5, 7],
    &[2, 5, 8],
    &[3, 4, 6, 7],
    &[6, 7, 8],
    &[4, 5, 7, 8],
];

const MAX_STENCIL_SIDE: usize = 9;

/// The shape of a press. The default is the plus.
///
/// It parses from, and prints as, a name (`plus`, `x`, `king`, `knight`, `row-column`, `merlin`)
/// or a stencil: rows of 0 and 1 joined by `/`, with odd sides of up to 9, centred on the press.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Press(pub(super) Shape);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Shape {
    /// Rows down and columns right from the press, in reading order.
    Stencil(Vec<(i32, i32)>),
    RowColumn,
    Merlin,
}

impl Press {
    pub(crate) fn is_plus(&self) -> bool {
        self.offsets() == Some(&[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)])
    }

    /// The stencil's cells, for a press that has the same shape everywhere.
    pub(crate) fn offsets(&self) -> Option<&[(i32, i32)]> {
        match &self.0 {
            Shape::Stencil(offsets) => Some(offsets),
            Shape::RowColumn | Shape::Merlin => None,
        }
    }

    fn stencil(text: &str) -> Result<Self, Error> {
        let stones =
            |row: &str| row.chars().filter(|c| matches!(c, '0' | '1')).map(|c| c == '1').collect();
        let rows: Vec<Vec<bool>> =
            text.trim_end_matches(['/', ';']).split(['/', ';', '\n']).map(stones).collect();
        let (height, width) = (rows.len(), rows[0].len());
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            let length = counted(rows[odd].len(), "cell");
            return Err(Error::invalid(format!(
                "row {} of the stencil has {length}, but row 1 has {width}",
                odd + 1
            )));
        }
        if height.max(width) > MAX_STENCIL_SIDE {
            return Err(Error::limit(format!(
                "the stencil is {height}x{width}: the limit is {MAX_STENCIL_SIDE} a side"
            )));
        }
        if height % 2 == 0 || width % 2 == 0 {
            return Err(Error::invalid(format!(
                "the stencil is {height}x{width}: with an even side it has no centre, so both must be odd"
            )));
        }
        let marked = (0..height * width)
            .map(|cell| (cell / width, cell % width))
            .filter(|&(row, column)| rows[row][column]);
        Ok(Self(Shape::Stencil(
            marked
                .map(|(row, column)| {
                    (row as i32 - height as i32 / 2, column as i32 - width as i32 / 2)
                })
                .collect(),
        )))
    }
}

impl Default for Press {
    fn default() -> Self {
        Self::stencil(STENCILS[0].1).expect("the named stencils are well formed")
    }
}

impl FromStr for Press {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_ascii_lowercase();
        match (name.as_str(), STENCILS.iter().find(|stencil| stencil.0 == name)) {
            (_, Some((_, rows))) => Self::stencil(rows),
            ("row-column", _) => Ok(Self(Shape::RowColumn)),
            ("merlin", _) => Ok(Self(Shape::Merlin)),
            (rows, _)
                if !rows.is_empty()
                    && rows.chars().all(|c| "01/;,".contains(c) || c.is_whitespace()) =>
            {
                Self::stencil(rows)
            }
            _ => Err(Error::invalid(format!(
                "{} is not a press: expected {}, row-column, merlin, or a stencil of 0 and 1 such as 010/101/010",
                quoted(text),
                STENCILS.map(|stencil| stencil.0).join(", ")
            ))),
        }
    }
}

impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offsets = match &self.0 {
            Shape::RowColumn => return f.write_str("row-column"),
            Shape::Merlin => return f.write_str("merlin"),
            Shape::Stencil(offsets) => offsets,
        };
        let (down, right) = offsets.iter().fold((0, 0), |(down, right), (row, column)| {
            (row.abs().max(down), column.abs().max(right))
        });
        let draw = |row: i32| {
            (-right..=right)
                .map(|column| if offsets.contains(&(row, column)) { '1' } else { '0' })
                .collect()
        };
        let rows = (-down..=down).map(draw).collect::<Vec<String>>().join("/");
        f.write_str(
            STENCILS.iter().find(|stencil| stencil.1 == rows).map_or(&rows, |stencil| stencil.0),
        )
    }
}
