//! Whether as many boards exist as were asked for. A refusal from here rests on a proof.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::draw::ParSolver;
use crate::analyze::{Analysis, Classes, ClosedForm, MAX_PLACES, Table};
use crate::puzzle::budget::JobControl;
use crate::puzzle::error::{Error, ErrorKind, counted};

/// A game with up to 2 to this power of solvable boards gets a table of them all, by par. That is
/// enough for every game of two colours on a 5×5 board.
pub(super) const TABLE_LOG2: f64 = 25.0;

/// The boards of each par are counted exactly only up to this [`formula_size`], so that counting
/// stays quick beside drawing.
const MAX_FORMULA_SIZE: f64 = 1e7;

/// Quiet patterns give a tighter bound on the hardest board. They are built only if they have at
/// most this many cells in all, which bounds their memory.
const MAX_PATTERN_CELLS: usize = 10_000_000;

fn unmet(message: String) -> Error {
    Error::new(ErrorKind::Unmet, message)
}

/// Checks that there are enough solvable boards, and enough impossible ones.
pub(super) fn check_totals(
    analysis: &Analysis,
    solvable: usize,
    impossible: usize,
) -> Result<(), Error> {
    let frame = &analysis.frame;
    let one_in = analysis.solvable_one_in().to_u64();
    if impossible > 0 && one_in == Some(1) {
        return Err(unmet("every board of this game is solvable, so none is impossible".into()));
    }
    // The count comes from its logarithm. That is exact for any count small enough to be exceeded.
    let have =
        (analysis.solvable_log2().exp2().round() as u64).saturating_mul(open_variants(analysis));
    if solvable as u64 > have {
        return Err(unmet(format!(
            "the number of solvable boards is only {have}, and {solvable} were asked for"
        )));
    }
    let all = u64::from(frame.wiring.colors).checked_pow(frame.wiring.stone_count() as u32);
    match all.zip(one_in).map(|(all, one_in)| all - all / one_in) {
        Some(have) if impossible as u64 > have => Err(unmet(format!(
            "the number of impossible boards is only {have}, and {impossible} were asked for"
        ))),
        _ => Ok(()),
    }
}

/// Checks the supply in a range of presses, and returns the part of it that may hold a board.
pub(super) fn check_presses(
    analysis: &Analysis,
    solver: &mut ParSolver,
    table: Option<&Table>,
    presses: &RangeInclusive<u64>,
    wanted: usize,
    control: &JobControl,
) -> Result<RangeInclusive<u64>, Error> {
    let exact: Option<Vec<u64>> = match table {
        Some(table) => Some(table.levels().iter().map(|level| level.len() as u64).collect()),
        None if formula_size(analysis) > MAX_FORMULA_SIZE => None,
        None => ClosedForm::new(analysis, control)?.map(|form| {
            form.counts.iter().map(|count| count.to_u64().unwrap_or(u64::MAX)).collect()
        }),
    };
    let hardest = exact
        .as_ref()
        .map_or_else(|| ceiling(analysis, control), |counts| Ok(counts.len() as u64 - 1))?;
    let low = *presses.start();
    let high = *presses.end();
    let asked = name_range(presses);
    // The range is clipped only by the ceiling, since a seed's boards depend on it. The bound on
    // the worst case is tighter, and only refuses, so a low range does without it.
    let mut most = hardest;
    if exact.is_none() && low > Classes::least_bound(analysis) && has_quick_bound(analysis) {
        most = most.min(solver.classes(control)?.at_most);
    }
    if low > most {
        let bound = if exact.is_some() { "the hardest needs" } else { "none needs more than" };
        return Err(unmet(format!("no board of this game needs {asked}: {bound} {most}")));
    }
    let mut have = 0_u64;
    for length in low..=high.min(hardest) {
        let boards = exact
            .as_ref()
            .map_or_else(|| plans_at_most(analysis, length), |counts| counts[length as usize]);
        have = have.saturating_add(boards.saturating_mul(open_variants(analysis)));
        if have >= wanted as u64 {
            return Ok(low..=high.min(hardest));
        }
    }
    let bound = if exact.is_some() { "only" } else { "at most" };
    Err(unmet(format!(
        "the number of boards that need {asked} is {bound} {have}, and {wanted} were asked for"
    )))
}

pub(super) fn name_range(presses: &RangeInclusive<u64>) -> String {
    match presses.clone().into_inner() {
        (low, high) if low == high => counted(low, "press"),
        (low, u64::MAX) => format!("{low} or more presses"),
        (low, high) => format!("{low} to {high} presses"),
    }
}

/// A rough count of the word operations that the closed form takes: the number of pars, times the
/// terms for each, times the words of a count.
///
/// An exact count can narrow the range that boards are drawn from. So this measure is part of what
/// a seed promises, and must stay as it is even if the closed form gets faster.
fn formula_size(analysis: &Analysis) -> f64 {
    let colors = f64::from(analysis.frame.wiring.colors);
    let buttons = analysis.frame.wiring.button_count() as f64;
    let words = buttons * colors.log2() / 64.0 + 8.0;
    let terms = words + if ClosedForm::has_one_plan(analysis) { 4.0 * colors } else { buttons };
    buttons * (colors - 1.0) * terms * words
}

/// The number of ways to colour the stones that the goal leaves open.
fn open_variants(analysis: &Analysis) -> u64 {
    let frame = &analysis.frame;
    u64::from(frame.wiring.colors).saturating_pow(frame.open_count() as u32)
}

/// Whether the bound of `analyze --worst` is quick to work out.
fn has_quick_bound(analysis: &Analysis) -> bool {
    let places = analysis.plan_size().cells();
    places <= MAX_PLACES && analysis.nullity().saturating_mul(places) <= MAX_PATTERN_CELLS
}

/// No board needs more presses than this.
fn ceiling(analysis: &Analysis, control: &JobControl) -> Result<u64, Error> {
    let wiring = &analysis.frame.wiring;
    let reduction = analysis.reduction()?;
    let colors = u64::from(wiring.colors);
    let places = wiring.plan_size().cells();
    if analysis.nullity() == 0 || analysis.nullity().saturating_mul(places) > MAX_PATTERN_CELLS {
        return Ok((colors - 1) * wiring.button_count() as u64);
    }
    // The shortest solution is no longer than the mean of all solutions. Over those, a button's
    // count runs evenly through values that are `step` apart, where `step` is the greatest common
    // divisor of the number of colours and that button's counts in the quiet patterns. The highest
    // such values are step - 1, 2 step - 1, ..., colors - 1, whose mean is (colors + step - 2) / 2.
    let mut steps = vec![wiring.colors; places];
    for pattern in reduction.quiet_patterns(control)? {
        pattern.nonzero().for_each(|(button, count)| steps[button] = steps[button].gcd(&count));
    }
    Ok(wiring.buttons().map(|button| colors + u64::from(steps[button]) - 2).sum::<u64>() / 2)
}

/// A bound on the boards that need `length` presses: the ends, times the plans of that length.
fn plans_at_most(analysis: &Analysis, length: u64) -> u64 {
    let wiring = &analysis.frame.wiring;
    let buttons = wiring.button_count() as u64;
    // A plan and the presses that it leaves out determine each other, so count the shorter.
    let length = length.min(buttons * u64::from(wiring.colors - 1) - length);
    let choices = if wiring.colors == 2 { buttons } else { buttons + length - 1 };
    let binomial = (0..length.min(choices - length))
        .try_fold(1_u64, |ways, taken| Some(ways.checked_mul(choices - taken)? / (taken + 1)));
    binomial.unwrap_or(u64::MAX).saturating_mul(analysis.frame.ends.all().count() as u64)
}
