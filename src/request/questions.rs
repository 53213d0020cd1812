//! The sentences for how many plans are the shortest, and for how hard a game gets.

use crate::analyze::Count;
use crate::puzzle::error::counted;

/// A note for a result whose shortest plans were asked for, and are missing.
pub const PLANS_NOT_COUNTED: &str =
    "time or search memory ran out before the shortest plans were counted";

/// How many shortest plans there are, to follow the statement of the first. `None` if there is none.
pub fn number_of_plans(count: &Count) -> Option<String> {
    match count.to_u64() {
        Some(0) => None,
        Some(1) => Some("It is the only shortest plan.".into()),
        _ => Some(format!("There are {} shortest plans.", large(count))),
    }
}

/// The bounds on the presses that a game's hardest board needs, to stand above a board that meets
/// the lower one.
pub fn worst_case(at_least: u64, at_most: u64) -> String {
    let most = counted(at_most, "press");
    if at_least == at_most {
        return format!("Worst case: {most}, as on this board:");
    }
    let board = format!("this one is proven to need at least {at_least}");
    format!("Worst case: {at_least} to {most}. No board needs more, and {board}:")
}

/// The exact count where it is short enough to read, and otherwise its order.
pub fn large(count: &Count) -> String {
    let log2 = count.log2();
    match count.to_u64() {
        Some(exact) => exact.to_string(),
        None if log2.fract() == 0.0 => format!("2^{log2}"),
        None => {
            let log10 = log2 * std::f64::consts::LOG10_2;
            format!("about {:.2}e{}", 10_f64.powf(log10.fract()), log10.floor())
        }
    }
}
