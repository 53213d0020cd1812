//! A certificate in plain words.

use crate::puzzle::{Certificate, Goal, Puzzle};

/// One sentence on why a certificate rules out its goal. It calls the stones that have a weight
/// "the marked stones", so it goes with a drawing of them.
pub fn reason(puzzle: &Puzzle, certificate: &Certificate) -> String {
    let (start, goal) = certificate.sums(puzzle);
    let rules_out_all = *puzzle.goal() == Goal::Any
        && certificate.weights().sum().is_multiple_of(puzzle.colors().into());
    let end = match (certificate.goal(), puzzle.colors()) {
        (None, _) => "in the target".into(),
        _ if rules_out_all => "on a board of one colour".into(),
        (Some(0), 2) => "on an all-white board".into(),
        (Some(_), 2) => "on an all-black board".into(),
        (Some(color), _) => format!("on a board all of colour {color}"),
    };
    let parity = |sum: u8| if sum == 0 { "even" } else { "odd" };
    match puzzle.colors() {
        2 => format!(
            "Every press turns an even number of the marked stones, so the number of black ones among them stays {}, but {end} it is {}.",
            parity(start),
            parity(goal)
        ),
        colors => format!(
            "No press changes the sum of the marked stones' colours times their weights, modulo {colors}, so it stays {start}, but {end} it is {goal}."
        ),
    }
}
