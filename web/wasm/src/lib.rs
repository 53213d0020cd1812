//! The page's door to the library. Structured values cross as JSON, whose shapes
//! `web/src/core/setup.ts` and `jobs.ts` declare, and a failure becomes a JavaScript exception.

mod answer;
mod budget;
mod difficulty;
mod flags;
mod judge;
mod read;
mod setup;
mod write;

use serde::Serialize;
use turnover::{Game, Solver};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use answer::Answer;
use setup::Setup;

/// Anything that can go wrong here is a message for the page to show.
type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Every named game, on a white board.
#[wasm_bindgen]
pub fn games() -> Result<String, JsError> {
    reply(|| Game::all().map(Setup::of_game).collect::<Result<Vec<_>>>())
}

/// Checks a setup, and gives it back with its press under the library's name for it.
#[wasm_bindgen]
pub fn checked(setup: &str) -> Result<String, JsError> {
    reply_on(setup, Setup::checked)
}

/// The stones that a press advances, each with how far.
#[wasm_bindgen]
pub fn effect(setup: &str, button: usize) -> Result<String, JsError> {
    reply_on(setup, |setup| Ok(setup.puzzle()?.effect(button)))
}

/// The stones after a press.
#[wasm_bindgen]
pub fn pressed(setup: &str, button: usize) -> Result<String, JsError> {
    reply_on(setup, |setup| Ok(setup::stones_of(&setup.puzzle()?.pressed(button)?)))
}

/// A white board of a size written as for `--size`, under a setup's rules.
#[wasm_bindgen]
pub fn blank_board(setup: &str, size: &str) -> Result<String, JsError> {
    reply_on(setup, |setup| setup.blank(size.parse()?))
}

/// Reads a link's keys and values.
#[wasm_bindgen]
pub fn read_flags(pairs: &str) -> Result<String, JsError> {
    reply(|| flags::read(serde_json::from_str(pairs)?))
}

/// Writes a link's keys and values.
#[wasm_bindgen]
pub fn write_flags(setup: &str) -> Result<String, JsError> {
    reply_on(setup, |setup| flags::write(&setup))
}

/// Reads what `turnover solve` reads. A bare board takes the rules of `current`.
#[wasm_bindgen]
pub fn read_puzzle(file: &[u8], current: &str) -> Result<String, JsError> {
    reply_on(current, |current| read::file(file, &current))
}

/// Searches for this many seconds at most, which may be infinite.
#[wasm_bindgen]
pub fn solve(setup: &str, seconds: f64) -> Result<String, JsError> {
    reply_on(setup, |setup| {
        let puzzle = setup.puzzle()?;
        let outcome = Solver::new(budget::reporting(seconds)).solve(&puzzle);
        Ok(Answer::new(&puzzle, &outcome))
    })
}

/// The same rules from a new start. `difficulty` is a level or a number of presses.
#[wasm_bindgen]
pub fn generate(setup: &str, difficulty: &str, seed: u32) -> Result<String, JsError> {
    reply_on(setup, |setup| {
        let puzzle = difficulty::deal(&setup.puzzle()?, difficulty, seed.into())?;
        Ok(Setup { stones: setup::stones_of(&puzzle), ..setup })
    })
}

/// Answers a judge file of boards that have a setup's size and rules.
#[wasm_bindgen]
pub fn judge(setup: &str, file: &[u8]) -> Result<String, JsError> {
    reply_on(setup, |setup| judge::answer(file, &setup))
}

fn reply<T: Serialize>(work: impl FnOnce() -> Result<T>) -> Result<String, JsError> {
    let value = work().map_err(|error| JsError::new(&error.to_string()))?;
    Ok(serde_json::to_string(&value)?)
}

fn reply_on<T: Serialize>(
    setup: &str,
    work: impl FnOnce(Setup) -> Result<T>,
) -> Result<String, JsError> {
    reply(|| work(serde_json::from_str(setup)?))
}
