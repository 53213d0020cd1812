//! How many boards need each number of presses.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{Analysis, ClosedForm, Count, Table};
use crate::budget::Watch;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::search::states::MAX_STATES_LOG2;

/// The most word operations that a closed form may take: a few seconds' worth.
const MAX_WORK: f64 = 2e9;

/// The exact number of boards that need each number of presses.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Histogram {
    counts: Vec<Count>,
    worst_puzzle: Puzzle,
}

impl Histogram {
    pub(super) fn new(analysis: &Analysis, watch: &Watch) -> Result<Self, Error> {
        let (mut counts, worst_board) = if let Some(form) =
            ClosedForm::new(analysis, MAX_WORK, watch)?
        {
            (form.counts, form.worst_board)
        } else if let Some(table) = Table::new(analysis, MAX_STATES_LOG2, watch)? {
            let levels = table.levels();
            (
                levels.iter().map(|level| Count(level.len().into())).collect(),
                table.board(levels[levels.len() - 1][0]),
            )
        } else {
            return Err(Error::limit(format!(
                "the histogram is out of reach: about 2^{:.0} boards are solvable, a table of them may have 2^{MAX_STATES_LOG2} places, and no formula covers this game at this size",
                analysis.solvable_log2()
            )));
        };
        let frame = &analysis.frame;
        let open = BigUint::from(frame.wiring.colors).pow(frame.open_count() as u32);
        counts.iter_mut().for_each(|count| count.0 *= &open);
        Ok(Self { counts, worst_puzzle: Puzzle::framed(Arc::clone(frame), worst_board)? })
    }

    /// The counts, indexed by presses. Boards with no solution are in none of them.
    pub fn counts(&self) -> &[Count] {
        &self.counts
    }

    /// The most presses that any solvable board needs.
    pub fn worst(&self) -> u64 {
        self.counts.len() as u64 - 1
    }

    /// A puzzle that needs that many.
    pub fn worst_puzzle(&self) -> &Puzzle {
        &self.worst_puzzle
    }
}
