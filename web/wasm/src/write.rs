//! A puzzle as the text that `--board`, `--target` and `--locked` take.

use serde_json::{Value, json};
use turnover::Puzzle;
use turnover::format::Symbols;

use crate::setup::{Button, Goal, Setup, Stone, cells};

/// Rows joined by `/`, with `gap` for a stone that has no colour.
pub fn rows(stones: &[Stone], columns: usize, colors: u8, symbols: &Symbols, gap: &str) -> String {
    let separator = if colors > 10 { "," } else { "" };
    let stone =
        |stone: &Stone| stone.map_or_else(|| gap.into(), |color| symbols.stone(color, colors));
    let row = |row: &[Stone]| row.iter().map(stone).collect::<Vec<_>>().join(separator);
    stones.chunks(columns).map(row).collect::<Vec<_>>().join("/")
}

/// A button puzzle in JSON, with its goal and without the keys that have their defaults.
pub fn button_puzzle(setup: &Setup, buttons: &[Button]) -> String {
    let step = |&(stone, by): &(usize, u8)| match by {
        1 => json!(stone),
        _ => json!({ "stone": stone, "by": by }),
    };
    let wiring: Value =
        buttons.iter().map(|button| button.steps.iter().map(step).collect::<Value>()).collect();
    let mut file = json!({ "start": setup.stones, "buttons": wiring });
    if setup.colors != 2 {
        file["colors"] = json!(setup.colors);
    }
    if !matches!(setup.goal, Goal::Any) {
        file["goal"] = json!(setup.goal);
    }
    // The format names every button or none.
    if buttons.iter().any(|button| button.name.is_some()) {
        let name = |(index, button): (usize, &Button)| {
            button.name.clone().unwrap_or_else(|| format!("button {}", index + 1))
        };
        file["names"] = buttons.iter().enumerate().map(name).collect();
    }
    file.to_string()
}

/// The game ID of a two-colour grid.
pub fn flip_id(puzzle: &Puzzle) -> String {
    let size = puzzle.start().size();
    let mut matrix = vec![0; size.cells() * size.cells()];
    for (button, row) in matrix.chunks_mut(size.cells()).enumerate() {
        puzzle.effect(button).into_iter().for_each(|(stone, by)| row[stone] = by);
    }
    format!("{}x{}:{},{}", size.columns(), size.rows(), hex(&matrix), hex(&cells(puzzle.start())))
}

/// Four bits a digit, the most significant first.
fn hex(bits: &[u8]) -> String {
    let digit = |bits: &[u8]| {
        let value = bits.iter().fold(0, |value, bit| value << 1 | bit) << (4 - bits.len());
        char::from(b"0123456789abcdef"[usize::from(value)])
    };
    bits.chunks(4).map(digit).collect()
}
