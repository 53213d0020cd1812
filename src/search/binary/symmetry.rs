//! The symmetric plans of a symmetric board, as a source of short plans.
//!
//! They are few enough to search exactly, and since each press comes with its mirror images their
//! lengths spread more widely than other plans'. The shortest plan need not be symmetric, so
//! nothing here is a proof.

use super::places::Places;
use super::sublattices::Sublattices;
use super::{Coset, exhaust_seconds, transform};
use crate::algebra::bits::Bits;
use crate::budget::{Stopped, Watch};
use crate::search::best::Best;

/// A symmetry of the rectangle or square: whether it transposes, flips the rows, flips the columns.
type Motion = [bool; 3];

const UPSIDE_DOWN: Motion = [false, true, false];
const MIRROR: Motion = [false, false, true];
const HALF_TURN: Motion = [false, true, true];
const DIAGONAL: Motion = [true, false, false];
const QUARTER_TURN: Motion = [true, true, false];
const ANTIDIAGONAL: Motion = [true, true, true];

/// Generators of each group of symmetries.
const GROUPS: [&[Motion]; 9] = [
    &[MIRROR, DIAGONAL],
    &[MIRROR, UPSIDE_DOWN],
    &[DIAGONAL, ANTIDIAGONAL],
    &[QUARTER_TURN],
    &[MIRROR],
    &[UPSIDE_DOWN],
    &[HALF_TURN],
    &[DIAGONAL],
    &[ANTIDIAGONAL],
];

/// The plans that one group of symmetries leaves as they are.
pub(super) struct Symmetric {
    origin: Bits,
    patterns: Vec<Bits>,
    sublattices: Option<Sublattices>,
    pub(super) seconds: f64,
}

impl Symmetric {
    /// One for each group under which some plan is symmetric.
    pub(super) fn all(
        plan: &Bits,
        patterns: &[Bits],
        grid: &Places,
        watch: &Watch,
    ) -> Result<Vec<Self>, Stopped> {
        let mut all = Vec::new();
        'groups: for group in GROUPS {
            let (mut origin, mut patterns) = (plan.clone(), patterns.to_vec());
            for &motion in group {
                let Some(images) = images(grid, motion) else { continue 'groups };
                if !restrict(&mut origin, &mut patterns, &images, watch)? {
                    continue 'groups;
                }
            }
            if patterns.len() <= transform::MAX_NULLITY {
                let (sublattices, plain) = (
                    Sublattices::if_faster(&patterns, grid),
                    exhaust_seconds(origin.len(), patterns.len()),
                );
                all.push(Self {
                    seconds: sublattices.as_ref().map_or(plain, |search| search.seconds),
                    origin,
                    patterns,
                    sublattices,
                });
            }
        }
        Ok(all)
    }

    pub(super) fn search(&self, best: &Best<Bits>, watch: &Watch) -> Result<(), Stopped> {
        best.offer(&self.origin, self.origin.count());
        let coset =
            Coset { origin: &self.origin, patterns: &self.patterns, best, cutoff: u64::MAX };
        match &self.sublattices {
            Some(search) => search.search(coset, 4.0 * self.seconds, watch).map(drop),
            None => coset.exhaust(watch).map(drop),
        }
    }
}

/// The button to which `motion` takes each button, if it takes the buttons to themselves.
fn images(grid: &Places, [transposes, flips_rows, flips_columns]: Motion) -> Option<Vec<usize>> {
    let (rows, columns) = (grid.size.rows(), grid.size.columns());
    let image = |place: &usize| {
        let (row, column) = if transposes {
            (place % columns, place / columns)
        } else {
            (place / columns, place % columns)
        };
        let place = (if flips_rows { rows - 1 - row } else { row }) * columns
            + if flips_columns { columns - 1 - column } else { column };
        grid.places.binary_search(&place).ok()
    };
    (rows == columns || !transposes).then(|| grid.places.iter().map(image).collect())?
}

/// Narrows a coset to the plans that equal their image. False if there are none.
fn restrict(
    origin: &mut Bits,
    patterns: &mut Vec<Bits>,
    images: &[usize],
    watch: &Watch,
) -> Result<bool, Stopped> {
    // Each pivot is a button, a difference from the image that begins there, and its pattern.
    let mut pivots: Vec<(usize, Bits, Bits)> = Vec::new();
    let mut reduce = |row: &mut Bits| {
        let mut difference = Bits::from_ones(row.len(), row.ones().map(|button| images[button]));
        difference.xor(row);
        for (button, pivot, pattern) in &pivots {
            if difference.get(*button) {
                difference.xor(pivot);
                row.xor(pattern);
            }
        }
        let first = difference.ones().next();
        pivots.extend(first.map(|button| (button, difference, row.clone())));
        first.is_none()
    };
    patterns.retain_mut(|pattern| watch.check().is_ok() && reduce(pattern));
    watch.check().map(|()| reduce(origin))
}
