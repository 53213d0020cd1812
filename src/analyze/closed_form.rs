//! The histogram where there is no quiet pattern, so that counting boards is counting plans.

use num_bigint::BigUint;

use super::{Analysis, Count};
use crate::budget::Watch;
use crate::error::Error;
use crate::puzzle::Grid;

/// Boards that differ only in the stones left open count as one here.
pub(crate) struct ClosedForm {
    pub(crate) counts: Vec<Count>,
    pub(super) worst_board: Grid,
}

impl ClosedForm {
    /// The histogram, or `None` if no formula applies or it takes over `max_work` word operations.
    pub(crate) fn new(
        analysis: &Analysis,
        max_work: f64,
        watch: &Watch,
    ) -> Result<Option<Self>, Error> {
        let (frame, colors) = (&analysis.frame, analysis.frame.wiring.colors);
        let (buttons, size) = (frame.wiring.button_count(), frame.wiring.plan_size());
        let one_end = usize::from(analysis.classes) == frame.ends.all().count();
        let words = buttons as f64 * f64::from(colors).log2() / 64.0 + 8.0;
        // Each count is later printed, which costs about as much as one addition for each word.
        let additions = words + if one_end { 4.0 * f64::from(colors) } else { buttons as f64 };
        if analysis.nullity > 0
            || !one_end && colors > 2
            || buttons as f64 * f64::from(colors - 1) * additions * words > max_work
        {
            return Ok(None);
        }
        let mut worst = vec![0; size.cells()];
        frame.wiring.buttons().for_each(|button| worst[button] = colors - 1);
        let counts = if one_end {
            plans_by_length(buttons, colors, watch)?
                .into_iter()
                .map(|plans| plans * analysis.classes)
                .collect()
        } else {
            // A board's two plans differ by the plan that turns every stone.
            let Ok(turn_all) = analysis.reduction()?.solve(&Grid::uniform(frame.wiring.size, 1))
            else {
                return Ok(None);
            };
            turn_all.nonzero().step_by(2).for_each(|(button, _)| worst[button] = 0);
            shorter_of_two(buttons, turn_all.sum() as usize, watch)?
        };
        let worst_board =
            frame.start_of(&Grid::from_cells(size, &worst), frame.ends.all().next().flatten());
        Ok(Some(Self { counts: counts.into_iter().map(Count).collect(), worst_board }))
    }
}

/// The coefficients of `P = Q^buttons`, with `Q = 1 + x + … + x^(colors − 1)`. Comparing the
/// coefficients in `P′·Q = buttons·Q′·P` gives each from the few before it.
fn plans_by_length(buttons: usize, colors: u8, watch: &Watch) -> Result<Vec<BigUint>, Error> {
    let mut counts = vec![BigUint::from(1_u8)];
    for length in 1..=buttons * usize::from(colors - 1) {
        watch.check()?;
        let (mut gained, mut lost) = (BigUint::ZERO, BigUint::ZERO);
        for back in 1..=length.min(usize::from(colors - 1)) {
            gained += &counts[length - back] * (buttons * back);
            lost += &counts[length - back] * (length - back);
        }
        counts.push((gained - lost) / length);
    }
    Ok(counts)
}

/// Counts the boards whose two plans differ on `differing` buttons, by the length of the shorter.
fn shorter_of_two(buttons: usize, differing: usize, watch: &Watch) -> Result<Vec<BigUint>, Error> {
    let mut counts = plans_by_length(differing, 2, watch)?;
    counts.truncate(differing / 2 + 1);
    // A plan is the shorter one for a board and for its opposite, unless the other is as short.
    counts.iter_mut().take(differing.div_ceil(2)).for_each(|count| *count *= 2_u8);
    for _ in differing..buttons {
        watch.check()?;
        counts.push(BigUint::ZERO);
        for length in (1..counts.len()).rev() {
            let (shorter, rest) = counts.split_at_mut(length);
            rest[0] += &shorter[length - 1];
        }
    }
    Ok(counts)
}
