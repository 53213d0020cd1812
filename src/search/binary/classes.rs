//! The length of every plan of a coset, as a short sum.
//!
//! A button's *signature* says which patterns press it. Buttons with one signature always change
//! together, so a pressed and an unpressed one cancel, and the rest merge into one class.

use rustc_hash::FxHashMap;

use super::Coset;
use crate::algebra::bits::{columns_of, parity};
use crate::budget::{Stopped, Watch};

/// The most classes that are kept. Each takes up to about 120 bytes in the transform.
const MAX_CLASSES: usize = 1 << 21;

#[derive(Debug, Clone, Copy)]
pub(super) struct Class {
    pub(super) signature: u64,
    /// How many buttons are left after cancelling.
    pub(super) weight: u32,
    /// Whether the origin presses them.
    pub(super) pressed: bool,
}

impl Class {
    /// Whether the plan that adds the patterns in `choice` presses this class.
    #[inline(always)]
    pub(super) fn is_pressed(&self, choice: u64) -> bool {
        self.pressed ^ parity(self.signature & choice)
    }
}

/// A plan's length is `constant` plus the weights of the classes that it presses.
pub(super) struct Classes {
    pub(super) constant: u64,
    pub(super) classes: Vec<Class>,
}

impl Classes {
    /// The classes of a coset of at most 64 patterns, or `None` if there are too many.
    pub(super) fn new(coset: Coset, watch: &Watch) -> Result<Option<Self>, Stopped> {
        let words = coset.origin.words();
        let mut tallies: FxHashMap<u64, [u32; 2]> = FxHashMap::default();
        tallies.reserve(coset.origin.len().min(1 << coset.patterns.len().min(16)));
        for (index, &pressed) in words.iter().enumerate() {
            if index % 1024 == 1023 {
                watch.check()?;
                if tallies.len() > MAX_CLASSES {
                    return Ok(None);
                }
            }
            for (place, signature) in columns_of(coset.patterns, index).into_iter().enumerate() {
                tallies.entry(signature).or_default()[(pressed >> place & 1) as usize] += 1;
            }
        }
        let mut constant = tallies.remove(&0).map_or(0, |[_, pressed]| u64::from(pressed));
        let mut classes = Vec::with_capacity(tallies.len());
        for (signature, [unpressed, pressed]) in tallies {
            constant += u64::from(unpressed.min(pressed));
            if pressed != unpressed {
                classes.push(Class {
                    signature,
                    weight: pressed.abs_diff(unpressed),
                    pressed: pressed > unpressed,
                });
            }
        }
        Ok(Some(Self { constant, classes }))
    }

    /// Calls `visit` with each choice that equals `choice` above its lowest `free_bits`, which
    /// must be 0, and with the length of its plan.
    #[inline(always)]
    pub(super) fn for_each_length(
        &self,
        choice: u64,
        free_bits: u32,
        mut visit: impl FnMut(u64, u64),
    ) {
        let mut sums = vec![0_i32; 1 << free_bits];
        let (mask, mut total) = (sums.len() - 1, 0);
        for class in &self.classes {
            let weight = class.weight as i32;
            sums[class.signature as usize & mask] +=
                weight * (1 - 2 * i32::from(class.is_pressed(choice)));
            total += weight;
        }
        walsh_hadamard(&mut sums);
        for (low, sum) in (0..).zip(sums) {
            visit(choice | low, self.constant + ((total - sum) / 2) as u64);
        }
    }
}

/// The plain Walsh–Hadamard transform, in place.
#[inline(always)]
pub(super) fn walsh_hadamard(values: &mut [i32]) {
    let mut half = 1;
    while half < values.len() {
        for block in values.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut()
                .zip(high)
                .for_each(|(low, high)| (*low, *high) = (*low + *high, *low - *high));
        }
        half *= 2;
    }
}
