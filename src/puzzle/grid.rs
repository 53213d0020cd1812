//! A rectangle of small numbers: the colours of a board, the counts of a plan, or weights.
//!
//! Bit `p` of every number lies in plane `p`, so two colours cost one bit a stone, and the solver
//! can work on 64 of them at a time.

use std::fmt;

use super::{RowLengths, Size, limits};
use crate::puzzle::bits::{Bits, ones_of};
use crate::puzzle::error::{Error, counted, printable};
use crate::puzzle::memory;
use crate::puzzle::simd::vectorized;

/// A rectangle of numbers from 0 to 255.
///
/// It prints as its rows joined by `/`, or with `{:#}` a line for each. Where a number has more
/// than one digit, the numbers are set apart by commas.
///
/// Under [`Press::HEX`](super::Press::HEX) the rows may differ in length. The size is then that of
/// the longest, and the places after a shorter row hold 0 and are left out of [`Grid::rows`].
///
/// ```
/// use turnover::Grid;
///
/// let grid = Grid::from_bools([[true, false], [false, true]])?;
/// assert_eq!(grid, Grid::new("2x2".parse()?, &[1, 0, 0, 1])?);
/// assert_eq!(grid.cells(), [1, 0, 0, 1]);
/// assert_eq!(grid.to_string(), "10/01");
/// # Ok::<(), turnover::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    /// At least one. Only the first may be the last and all zero, so equal grids compare equal.
    planes: Vec<Bits>,
    lengths: Option<RowLengths>,
}

impl Grid {
    /// A grid of this size with these cells, row by row.
    ///
    /// # Errors
    /// If there are more or fewer cells than the size has, or a side is above 20,000.
    pub fn new(size: Size, cells: &[u8]) -> Result<Self, Error> {
        limits::ANY_GRID.check(size)?;
        if cells.len() != size.cells() {
            let needed = counted(size.cells(), "cell");
            return Err(Error::invalid(format!("a {size} grid has {needed}, not {}", cells.len())));
        }
        let planes = planes_in(cells);
        memory::check_room(planes * cells.len().div_ceil(8))?;
        Ok(Self::in_planes(size, cells, planes))
    }

    /// As [`Grid::new`], with the cells column by column, as Fortran and some arrays keep them.
    ///
    /// # Errors
    /// As for [`Grid::new`].
    pub fn from_column_major(size: Size, cells: &[u8]) -> Result<Self, Error> {
        // Turning the packed bits is ten times as fast as turning the bytes.
        let packed = Self::new(size, cells)?.planes;
        memory::check_room(packed.len() * cells.len().div_ceil(8))?;
        let planes = packed.iter().map(|plane| plane.transposed(size.columns(), size.rows()));
        Ok(Self { size, planes: planes.collect(), lengths: None })
    }

    /// A grid with these rows, in which `true` is 1.
    ///
    /// # Errors
    /// As for [`Grid::from_rows`].
    pub fn from_bools<R: AsRef<[bool]>>(rows: impl IntoIterator<Item = R>) -> Result<Self, Error> {
        let numbers = |row: R| row.as_ref().iter().map(|&cell| u8::from(cell)).collect::<Vec<u8>>();
        Self::from_rows(rows.into_iter().map(numbers))
    }

    /// A grid with these rows.
    ///
    /// # Errors
    /// If the rows differ in length, there are no cells, or a side is above 20,000.
    pub fn from_rows<R: AsRef<[u8]>>(rows: impl IntoIterator<Item = R>) -> Result<Self, Error> {
        let mut builder = GridBuilder::default();
        rows.into_iter().try_for_each(|row| builder.push_row(row.as_ref()))?;
        builder.finish()
    }

    /// A grid with `value` in every cell.
    ///
    /// # Errors
    /// If a side is above 20,000.
    pub fn filled(size: Size, value: u8) -> Result<Self, Error> {
        limits::ANY_GRID.check(size)?;
        memory::check_room(Self::bytes(size, value))?;
        Ok(Self::uniform(size, value))
    }

    /// The bytes of a grid of this size whose numbers go up to `largest`.
    pub(crate) fn bytes(size: Size, largest: u8) -> usize {
        size.cells().div_ceil(8) * planes_for(largest)
    }

    pub(crate) fn uniform(size: Size, value: u8) -> Self {
        let plane = |place: usize| {
            let mut bits = Bits::zeros(size.cells());
            if value >> place & 1 == 1 {
                bits.invert();
            }
            bits
        };
        Self { size, planes: (0..planes_for(value)).map(plane).collect(), lengths: None }
    }

    pub(crate) fn from_cells(size: Size, cells: &[u8]) -> Self {
        Self::in_planes(size, cells, planes_in(cells))
    }

    fn in_planes(size: Size, cells: &[u8], planes: usize) -> Self {
        debug_assert_eq!(size.cells(), cells.len());
        Self {
            size,
            planes: (0..planes)
                .map(|place| Bits::from_words(cells.len(), pack(cells, place).collect()))
                .collect(),
            lengths: None,
        }
    }

    pub(crate) fn from_bits(size: Size, bits: Bits) -> Self {
        debug_assert_eq!(size.cells(), bits.len());
        Self { size, planes: vec![bits], lengths: None }
    }

    /// The same cells in rows of these lengths. Those past the end of a row must be 0.
    pub(crate) fn with_lengths(self, lengths: Option<&RowLengths>) -> Self {
        Self { lengths: lengths.cloned(), ..self }
    }

    pub(crate) fn lengths(&self) -> Option<&RowLengths> {
        self.lengths.as_ref()
    }

    /// How a message names the shape: as rows and columns, or by the length of each row.
    pub(crate) fn name_shape(&self) -> String {
        name_shape(self.size, self.lengths())
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number in a cell, with rows and columns counted from 0.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn get(&self, row: usize, column: usize) -> u8 {
        assert!(
            row < self.size.rows() && column < self.size.columns(),
            "no cell ({row}, {column}) in a {} grid",
            self.size
        );
        self.cell(row * self.size.columns() + column)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = Vec<u8>> + '_ {
        let columns = self.size.columns();
        let length = move |row| self.lengths().map_or(columns, |lengths| lengths.of(row));
        (0..self.size.rows()).map(move |row| self.unpack(row * columns, length(row)))
    }

    /// The cells that are not 0, each as its place, counted row by row from 0, and its number.
    pub fn nonzero(&self) -> impl Iterator<Item = (usize, u8)> + '_ {
        (0..self.bits().words().len()).flat_map(move |index| {
            let any = self.planes.iter().fold(0, |any, plane| any | plane.words()[index]);
            ones_of(any).map(move |place| (index * 64 + place, self.cell(index * 64 + place)))
        })
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> u8 {
        self.planes.iter().rev().fold(0, |value, plane| value << 1 | u8::from(plane.get(index)))
    }

    /// All cells, row by row.
    pub fn cells(&self) -> Vec<u8> {
        self.unpack(0, self.size.cells())
    }

    /// The same cells, read row by row, in another shape of as many.
    pub(crate) fn reshaped(self, size: Size) -> Self {
        debug_assert_eq!(size.cells(), self.size.cells());
        Self { size, ..self }
    }

    /// Prints the grid, with the character that `mark` gives a place in that of its number.
    pub(super) fn display(
        &self,
        f: &mut fmt::Formatter<'_>,
        mark: impl Fn(usize) -> Option<char>,
    ) -> fmt::Result {
        let between_rows = if f.alternate() { "\n" } else { "/" };
        let between_cells = if self.first_at_least(10).is_some() { "," } else { "" };
        let firsts = (0..).step_by(self.size.columns());
        for (place, cell) in firsts.zip(self.rows()).flat_map(|(first, row)| (first..).zip(row)) {
            match place % self.size.columns() {
                _ if place == 0 => {}
                0 => f.write_str(between_rows)?,
                _ => f.write_str(between_cells)?,
            }
            match mark(place) {
                Some(mark) => write!(f, "{mark}")?,
                None => write!(f, "{cell}")?,
            }
        }
        Ok(())
    }

    /// The cells modulo 2.
    pub(crate) fn bits(&self) -> &Bits {
        &self.planes[0]
    }

    pub(crate) fn into_bits(mut self) -> Bits {
        self.planes.swap_remove(0)
    }

    pub(crate) fn sum(&self) -> u64 {
        vectorized(
            #[inline(always)]
            || self.planes.iter().rev().fold(0, |sum, plane| 2 * sum + plane.count()),
        )
    }

    /// How many cells are not 0.
    pub(crate) fn count_nonzero(&self) -> u64 {
        let any =
            |index: usize| self.planes.iter().fold(0, |any, plane| any | plane.words()[index]);
        (0..self.bits().words().len()).map(|index| u64::from(any(index).count_ones())).sum()
    }

    /// The sum of the products of matching cells, modulo `colors`.
    pub(crate) fn dot(&self, other: &Grid, colors: u8) -> u8 {
        let mut sum = 0;
        for (our_place, ours) in self.planes.iter().enumerate() {
            for (their_place, theirs) in other.planes.iter().enumerate() {
                let both = ours
                    .words()
                    .iter()
                    .zip(theirs.words())
                    .map(|(a, b)| u64::from((a & b).count_ones()));
                sum += both.sum::<u64>() << (our_place + their_place);
            }
        }
        (sum % u64::from(colors)) as u8
    }

    /// The first cell whose number is `bound` or more.
    pub(crate) fn first_at_least(&self, bound: u8) -> Option<(usize, u8)> {
        let all_below = 1 << self.planes.len() <= usize::from(bound);
        if all_below { None } else { self.nonzero().find(|cell| cell.1 >= bound) }
    }

    pub(crate) fn set(&mut self, index: usize, value: u8) {
        if self.planes.len() < planes_for(value) {
            self.planes.resize(planes_for(value), Bits::zeros(self.size.cells()));
        }
        self.planes
            .iter_mut()
            .enumerate()
            .for_each(|(place, plane)| plane.set(index, value >> place & 1 == 1));
        self.trim();
    }

    pub(crate) fn advance(&mut self, index: usize, by: u8, colors: u8) {
        self.set(index, ((u16::from(self.cell(index)) + u16::from(by)) % u16::from(colors)) as u8);
    }

    /// Sets the cells in `mask` to 0.
    pub(crate) fn clear(&mut self, mask: Option<&Bits>) {
        if let Some(mask) = mask {
            self.planes.iter_mut().for_each(|plane| plane.merge(mask, |word, mask| word & !mask));
            self.trim();
        }
    }

    /// The difference, cell by cell, of two grids whose numbers are below `colors`.
    pub(crate) fn minus(mut self, other: &Grid, colors: u8) -> Grid {
        if colors == 2 {
            self.planes[0].xor(other.bits());
            return self;
        }
        let mut cells = self.cells();
        for (cell, other) in cells.iter_mut().zip(other.cells()) {
            *cell = if *cell >= other { *cell - other } else { colors - other + *cell };
        }
        Self::from_cells(self.size, &cells)
    }

    fn trim(&mut self) {
        while self.planes.len() > 1 && self.planes.last().is_some_and(Bits::is_zero) {
            self.planes.pop();
        }
    }

    fn unpack(&self, start: usize, count: usize) -> Vec<u8> {
        // A few cells are not worth the buffers.
        if count <= 16 {
            return (start..start + count).map(|index| self.cell(index)).collect();
        }
        let mut words = vec![0; count.div_ceil(64)];
        let mut cells = vec![0; words.len() * 64];
        for (place, plane) in self.planes.iter().enumerate() {
            plane.copy_range(start, count, &mut words);
            for (cells, word) in cells.as_chunks_mut::<64>().0.iter_mut().zip(&words) {
                for (eight, byte) in cells.as_chunks_mut::<8>().0.iter_mut().zip(word.to_le_bytes())
                {
                    *eight = (u64::from_le_bytes(*eight) | SPREAD[usize::from(byte)] << place)
                        .to_le_bytes();
                }
            }
        }
        cells.truncate(count);
        cells
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(f, |_| None)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}

/// How many cells a [`GridBuilder`] gathers as bytes before it packs them.
const CELLS_PER_BATCH: usize = 4096;

/// Packs a grid as its rows arrive, so that a large board never exists as bytes.
#[derive(Default)]
pub(crate) struct GridBuilder {
    rows: usize,
    columns: usize,
    planes: Vec<Bits>,
    /// The cells after those in the planes.
    batch: Vec<u8>,
}

impl GridBuilder {
    pub(crate) fn push_row(&mut self, row: &[u8]) -> Result<(), Error> {
        if self.rows > 0 && row.len() != self.columns {
            let number = self.rows + 1;
            let length = counted(row.len(), "cell");
            return Err(Error::invalid(format!(
                "row {number} has {length}, but row 1 has {}",
                self.columns
            )));
        }
        limits::ANY_GRID.check(Size::new(self.rows + 1, row.len())?)?;
        if self.rows == 0 {
            self.batch.reserve(row.len().pow(2).min(CELLS_PER_BATCH));
        }
        self.batch.extend_from_slice(row);
        (self.rows, self.columns) = (self.rows + 1, row.len());
        if self.batch.len() < CELLS_PER_BATCH {
            return Ok(());
        }
        // Whole words are appended without a shift.
        self.pack_first(self.batch.len() / 64 * 64)
    }

    /// Moves the first `count` cells of the batch to the planes.
    fn pack_first(&mut self, count: usize) -> Result<(), Error> {
        let (cells, packed) = (&self.batch[..count], self.rows * self.columns - self.batch.len());
        let needed = planes_in(cells);
        if self.planes.len() < needed {
            memory::check_room((needed - self.planes.len()) * (packed / 8))?;
            self.planes.resize(needed, Bits::zeros(packed));
        }
        for (place, plane) in self.planes.iter_mut().enumerate() {
            plane.reserve(count)?;
            plane.append(&pack(cells, place).collect::<Vec<u64>>(), count);
        }
        self.batch.drain(..count);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Grid, Error> {
        let size = Size::new(self.rows, self.columns)?;
        if self.planes.is_empty() {
            return Ok(Grid::in_planes(size, &self.batch, planes_in(&self.batch)));
        }
        self.pack_first(self.batch.len())?;
        Ok(Grid { size, planes: self.planes, lengths: None })
    }
}

/// For each byte, its bits in the lowest places of eight bytes.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte >> 1] << 8 | byte as u64 & 1;
        byte += 1;
    }
    table
};

pub(super) fn name_shape(size: Size, lengths: Option<&RowLengths>) -> String {
    let Some(lengths) = lengths else { return size.to_string() };
    let each: Vec<String> = (0..size.rows()).map(|row| lengths.of(row).to_string()).collect();
    format!("in rows of {}", printable(&each.join(", "), 100))
}

fn planes_for(value: u8) -> usize {
    (value | 1).ilog2() as usize + 1
}

fn planes_in(cells: &[u8]) -> usize {
    planes_for(cells.iter().fold(0, |all, cell| all | cell))
}

/// Bit `place` of each cell, 64 to a word.
fn pack(cells: &[u8], place: usize) -> impl Iterator<Item = u64> + '_ {
    let (whole, rest) = cells.as_chunks::<64>();
    let rest = (!rest.is_empty()).then(|| pack_word(rest, place));
    whole.iter().map(move |cells| pack_word(cells, place)).chain(rest)
}

/// Bit `place` of up to 64 cells.
#[inline(always)]
fn pack_word(cells: &[u8], place: usize) -> u64 {
    let (eights, rest) = cells.as_chunks::<8>();
    let rest = rest.iter().rev().fold(0, |word, cell| word << 1 | u64::from(cell >> place & 1));
    eights.iter().rev().fold(rest, |word, &eight| {
        // The product gathers the lowest bit of each byte into its top byte.
        let lowest = u64::from_le_bytes(eight) >> place & 0x0101_0101_0101_0101;
        word << 8 | lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
