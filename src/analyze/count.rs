//! Exact counts of any size.

use std::fmt;

use num_bigint::BigUint;

/// A number of boards or plans, which may be far above `u64::MAX`. It prints in decimal.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(pub(super) BigUint);

impl Count {
    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The logarithm to base 2, for comparing counts that do not fit. That of 0 is minus infinity.
    pub fn log2(&self) -> f64 {
        let dropped = self.0.bits().saturating_sub(u64::BITS.into());
        (Self(&self.0 >> dropped).to_u64().unwrap_or(u64::MAX) as f64).log2() + dropped as f64
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
