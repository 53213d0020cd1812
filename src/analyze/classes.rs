//! What makes a board hard, seen from its plans: the classes of buttons, and a bound on any par.
//!
//! The plans of one board, to all the ends that it can reach, differ by the sums of a few
//! *generators*: the quiet patterns, and where any colour will do, a plan that advances every stone.
//! Buttons that each generator presses alike form a *class*. Any other plan of the board *shifts* all
//! counts of a class by the same step, so the par depends only on how many of each class have each count.

use std::sync::Arc;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::Analysis;
use crate::engine::reduce;
use crate::engine::search::costs::Costs;
use crate::puzzle::budget::JobControl;
use crate::puzzle::error::Error;
use crate::puzzle::{Frame, Grid, memory};

/// The most places of a plan, each of which is given the number of its class.
pub(crate) const MAX_PLACES: usize = 4_000_000;

/// About the most bytes that a place takes, where each button is a class of its own, apart from a
/// few numbers for each colour.
const BYTES_PER_PLACE: usize = 96;

pub(crate) struct Classes {
    /// The game as it was stated, and with each reversible button as one button.
    pub(super) stated: Arc<Frame>,
    pub(super) frame: Arc<Frame>,
    pub(super) costs: Costs,
    pub(super) generators: usize,
    /// The class of each place. They are numbered by their first buttons, and so do not depend on
    /// how the rule was factored.
    pub(super) class_of: Vec<u32>,
    pub(super) all: Vec<Class>,
    /// No board needs more presses than this.
    pub(crate) at_most: u64,
}

pub(super) struct Class {
    pub(super) first_button: usize,
    pub(super) size: u32,
    /// Its shifts are the multiples of this, which divides the number of colours.
    pub(super) step: u8,
    /// With two colours, a bit for each generator that presses it. Past 64 they share bits.
    pub(super) signature: u64,
}

impl Classes {
    pub(crate) fn new(analysis: &Analysis, control: &JobControl) -> Result<Self, Error> {
        let frame = analysis.frame.one_way();
        let colors = frame.wiring.colors;
        let places = frame.wiring.plan_size().cells();
        if places > MAX_PLACES {
            return Err(Error::limit(format!(
                "too many stones: the limit for the worst case is {MAX_PLACES}"
            )));
        }
        let is_reversible = analysis.frame.wiring.mechanism.reversible;
        let own = is_reversible.then(|| reduce::reduce(&frame, control)).transpose()?;
        let reduction = own.as_deref().map_or_else(|| analysis.reduction(), Ok)?;
        let radices = reduction.radices();
        analysis.check_patterns_fit(radices.len())?;
        let mut generators = reduction.quiet_patterns(control)?;
        if usize::from(analysis.classes) < frame.ends.all().count() {
            let mut change = Grid::uniform(frame.wiring.size, analysis.classes);
            change.clear(frame.wiring.holes.as_ref());
            generators.extend(reduction.solve(&change).ok());
        }

        // Each generator splits the classes so far by its counts.
        memory::check_room(places * (BYTES_PER_PLACE + 16 * usize::from(colors)))?;
        let mut class_of = vec![0_u32; places];
        let mut unused = 1;
        let mut numbers: FxHashMap<u64, u32> = FxHashMap::default();
        for generator in &generators {
            control.check()?;
            for (place, count) in generator.nonzero() {
                let next = unused + numbers.len() as u32;
                let key = u64::from(class_of[place]) << 8 | u64::from(count);
                class_of[place] = *numbers.entry(key).or_insert(next);
            }
            unused += numbers.len() as u32;
            numbers.clear();
        }
        let mut all: Vec<Class> = Vec::new();
        for button in frame.wiring.buttons() {
            class_of[button] = *numbers.entry(class_of[button].into()).or_insert(all.len() as u32);
            if class_of[button] as usize == all.len() {
                control.check()?;
                let mut class = Class { first_button: button, size: 0, step: colors, signature: 0 };
                for (index, generator) in generators.iter().enumerate() {
                    class.step = class.step.gcd(&generator.cell(button));
                    class.signature ^= u64::from(generator.cell(button)) << (index % 64);
                }
                all.push(class);
            }
            all[class_of[button] as usize].size += 1;
        }

        let (stated, costs) = (Arc::clone(&analysis.frame), Costs::of(&analysis.frame));
        let generators = generators.len();
        let mut classes = Self { stated, frame, costs, generators, class_of, all, at_most: 0 };
        // A pattern that takes its own button through every count can leave that button unpressed.
        let spared = radices.iter().filter(|&&radix| radix == colors).count();
        let by_rank = costs.most(classes.frame.wiring.button_count() - spared);
        classes.at_most = classes.mean_bound().min(by_rank);
        Ok(classes)
    }

    /// A number that [`Classes::at_most`] is never below, found without building the classes.
    ///
    /// Each button adds at least half a press to the mean. Each generator takes at most half a press
    /// off, and there is at most one more of those than the nullity.
    pub(crate) fn least_bound(analysis: &Analysis) -> u64 {
        analysis.buttons().saturating_sub(analysis.nullity() as u64 + 1) / 2
    }

    /// The count from which a button, shifted by each multiple of `step`, has the most presses in
    /// all, and those presses.
    pub(super) fn dearest_start(&self, step: u8) -> (u8, u64) {
        let presses = |start: u8| -> u64 {
            let counts = (start..self.frame.wiring.colors).step_by(step.into());
            counts.map(|count| self.costs.of_count(count)).sum()
        };
        let start = (0..step).max_by_key(|&start| presses(start)).unwrap_or(0);
        (start, presses(start))
    }

    /// A board's shortest plan is no longer than the mean of its plans, over which each class takes
    /// each of its shifts equally often.
    fn mean_bound(&self) -> u64 {
        let colors = u64::from(self.frame.wiring.colors);
        let times_colors = |class: &Class| {
            u64::from(class.size) * u64::from(class.step) * self.dearest_start(class.step).1
        };
        let saved = if colors == 2 { self.free_odd_classes() } else { 0 };
        (self.all.iter().map(times_colors).sum::<u64>() - saved) / colors
    }

    /// With two colours, the number of some classes of odd size whose signatures are independent,
    /// and have no other class among their sums.
    ///
    /// One of its two shifts presses less than half of such a class. Take the mean only over the
    /// plans that give each of them that shift. It is half a press lower for each, since every other
    /// class still takes both of its shifts equally often.
    fn free_odd_classes(&self) -> u64 {
        let mut residues: Vec<u64> = self.all.iter().map(|class| class.signature).collect();
        for found in 0.. {
            let mut sharing: FxHashMap<u64, u32> = FxHashMap::default();
            residues.iter().for_each(|&residue| *sharing.entry(residue).or_insert(0) += 1);
            let free = self.all.iter().zip(&residues).find(|&(class, residue)| {
                class.size % 2 == 1 && *residue != 0 && sharing[residue] == 1
            });
            let Some((_, &pivot)) = free else { return found };
            let has_lead = |residue: &&mut u64| **residue >> pivot.ilog2() & 1 == 1;
            residues.iter_mut().filter(has_lead).for_each(|residue| *residue ^= pivot);
        }
        unreachable!("each round clears one of 64 bits")
    }
}
