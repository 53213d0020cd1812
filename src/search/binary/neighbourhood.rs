//! Looks for a shorter plan where no proof is in reach, by exact searches of small cosets.

use super::{Coset, exhaust_seconds};
use crate::algebra::bits::Bits;
use crate::budget::{Stopped, Watch};
use crate::random::Random;
use crate::search::best::Best;

#[derive(Default)]
pub(super) struct Neighbourhood {
    searches: u64,
}

impl Neighbourhood {
    pub(super) fn improve(
        &mut self,
        patterns: &[Bits],
        best: &Best<Bits>,
        effort: f64,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        let buttons = patterns[0].len();
        let Some(size) = (1..patterns.len().min(30))
            .rev()
            .find(|&size| exhaust_seconds(buttons, size) <= effort)
        else {
            return Ok(());
        };
        for _ in 0..(effort / exhaust_seconds(buttons, size)) as u64 {
            self.searches += 1;
            let mut order: Vec<usize> = (0..patterns.len()).collect();
            Random::new(self.searches).shuffle(&mut order);
            let chosen: Vec<Bits> =
                order[..size].iter().map(|&index| patterns[index].clone()).collect();
            Coset { origin: &best.plan(), patterns: &chosen, best, cutoff: u64::MAX }
                .exhaust(watch)?;
            watch.check()?;
        }
        Ok(())
    }
}
