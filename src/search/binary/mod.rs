//! The search with two colours, where a plan is a row of bits and its length a count of ones.

mod classes;
mod information_sets;
mod kernel;
mod layout;
mod neighbourhood;
mod transform;
mod walk;

use fearless_simd::Level;

use super::best::Best;
use super::job::Method;
use crate::algebra::bits::Bits;
use crate::budget::{Stopped, Watch};
use crate::puzzle::{Grid, Size};
use information_sets::InformationSets;
use neighbourhood::Neighbourhood;

/// Seconds to add one word of a pattern to a plan and count its presses.
const WORD_SECONDS: f64 = 3e-10;

/// Independent quiet patterns, each of which presses a button that no other does.
pub(super) struct Patterns {
    rows: Vec<Bits>,
    /// The buttons that some pattern presses.
    support: Bits,
}

impl Patterns {
    pub(super) fn new(rows: Vec<Bits>) -> Self {
        let mut support = Bits::zeros(rows[0].len());
        rows.iter().for_each(|row| support.merge(row, |all, row| all | row));
        Self { rows, support }
    }
}

/// The plans that one search goes over: `origin` plus any sum of `patterns`.
#[derive(Clone, Copy)]
struct Coset<'a> {
    origin: &'a Bits,
    patterns: &'a [Bits],
    best: &'a Best<Bits>,
    cutoff: u64,
}

impl Coset<'_> {
    /// Longer plans than this can be passed over.
    #[inline(always)]
    fn limit(&self) -> u64 {
        self.best.presses().min(self.cutoff)
    }

    /// Tries every plan, by the cheaper method. False if that did not fit in memory.
    fn exhaust(self, watch: &Watch) -> Result<bool, Stopped> {
        let (buttons, nullity) = (self.origin.len(), self.patterns.len());
        if walk::seconds(buttons, nullity) <= transform::seconds(buttons, nullity) {
            walk::search(self, watch).map(|()| true)
        } else {
            transform::search(self, Level::new(), watch)
        }
    }
}

fn exhaust_seconds(buttons: usize, nullity: usize) -> f64 {
    walk::seconds(buttons, nullity).min(transform::seconds(buttons, nullity))
}

/// The cost of proving a plan of `presses`, from the numbers of buttons and patterns alone.
pub(super) fn rough_seconds(buttons: usize, nullity: usize, presses: u64) -> f64 {
    let sets =
        information_sets::Costs { buttons, nullity, sets: (buttons / nullity.max(1)).max(1) };
    exhaust_seconds(buttons, nullity).min(sets.seconds(0, presses + 1, presses))
}

pub(super) struct Search<'a> {
    patterns: &'a Patterns,
    best: Best<Bits>,
    /// Built on first use, like the neighbourhood: most small searches need neither.
    sets: Option<InformationSets<'a>>,
    neighbourhood: Option<Neighbourhood>,
    too_large: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(patterns: &'a Patterns, plan: Bits) -> Self {
        let presses = plan.count();
        Self {
            patterns,
            best: Best::new(plan, presses),
            sets: None,
            neighbourhood: None,
            too_large: false,
        }
    }
}

impl Method for Search<'_> {
    fn presses(&self) -> u64 {
        self.best.presses()
    }

    fn plan(&self) -> Grid {
        Grid::from_bits(Size::row(self.patterns.support.len()), self.best.plan())
    }

    fn exhaust_seconds(&self) -> f64 {
        let cost = if self.too_large { walk::seconds } else { exhaust_seconds };
        cost(self.patterns.support.len(), self.patterns.rows.len())
    }

    fn exhaust(&mut self, cutoff: u64, watch: &Watch) -> Result<bool, Stopped> {
        let coset = Coset {
            origin: &self.best.plan(),
            patterns: &self.patterns.rows,
            best: &self.best,
            cutoff,
        };
        if self.too_large {
            return walk::search(coset, watch).map(|()| true);
        }
        self.too_large = !coset.exhaust(watch)?;
        Ok(!self.too_large)
    }

    fn floor(&self) -> u64 {
        self.sets.as_ref().map_or(0, InformationSets::floor)
    }

    fn floor_seconds(&self, cutoff: u64) -> f64 {
        match &self.sets {
            Some(sets) => sets.seconds(cutoff),
            None => information_sets::Costs::of(self.patterns).seconds(0, cutoff + 1, cutoff),
        }
    }

    fn raise_floor(&mut self, cutoff: u64, effort: f64, watch: &Watch) -> Result<(), Stopped> {
        let sets =
            self.sets.get_or_insert_with(|| InformationSets::new(self.patterns, &self.best.plan()));
        sets.advance(&self.best, cutoff, effort, watch)
    }

    fn improve(&mut self, effort: f64, watch: &Watch) -> Result<(), Stopped> {
        self.neighbourhood.get_or_insert_default().improve(
            &self.patterns.rows,
            &self.best,
            effort,
            watch,
        )
    }
}

#[cfg(test)]
mod tests;
