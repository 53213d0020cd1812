//! `judge --explain`: a case's presses, board by board, or why it is impossible.

use std::io::Write;
use std::iter;

use turnover::format::Symbols;
use turnover::{Outcome, Puzzle};

use crate::exit::Failure;
use crate::terminal::draw::{Marks, Panel, write_panels};
use crate::terminal::words::ending;
use crate::terminal::{Output, describe};

/// A longer plan is shown on one board.
const MAX_STEPS: u64 = 100;

pub fn write(
    out: &mut Output,
    puzzle: &Puzzle,
    symbols: &Symbols,
    outcome: &Outcome,
) -> Result<(), Failure> {
    writeln!(out)?;
    match (outcome, Panel::board(out, puzzle, symbols, Marks::None)) {
        (Outcome::Optimal(plan), Some(start)) if (1..=MAX_STEPS).contains(&plan.presses()) => {
            let (mut panels, mut now, columns) =
                (vec![start.titled("start")], puzzle.clone(), puzzle.start().size().columns());
            for button in plan
                .counts()
                .nonzero()
                .flat_map(|(button, count)| iter::repeat_n(button, count.into()))
            {
                now = now.pressed(button)?;
                let title = format!("press ({},{})", button / columns + 1, button % columns + 1);
                panels.extend(
                    Panel::board(out, &now, symbols, Marks::Pressed(button))
                        .map(|panel| panel.titled(&title)),
                );
            }
            write_panels(out, panels)?;
            writeln!(
                out,
                "Each board is shown after its press (row,column). The last is {}.",
                ending(plan.goal(), puzzle.colors())
            )?;
        }
        _ => describe::outcome(out, puzzle, symbols, outcome)?,
    }
    Ok(writeln!(out)?)
}
