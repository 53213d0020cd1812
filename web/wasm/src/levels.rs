//! New puzzles, and the description of a game.

use turnover::Error;
use turnover::format::Settings;
use turnover::request::{AnalyzeRequest, GenerateRequest, SolveRequest, Solved, Source};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::arguments::Arguments;
use crate::crossing::{Result, puzzle_in, to_json};

/// Levels with the rules, outline and goal of a puzzle file, or with none of the game that the
/// settings state.
#[wasm_bindgen]
pub fn generate(file: Option<String>, settings: &str, fresh_seed: u32) -> Result<String> {
    let mut arguments = Arguments::new(settings)?;
    let request: GenerateRequest = arguments.take()?;
    let like = match file {
        Some(file) => request.check_takes_a_puzzle().map(|()| puzzle_in(&file))??,
        None => request.like(&arguments.take()?, Source::Blank)?.puzzle,
    };
    let budget = arguments.budget()?;
    let generated = request.run(&like, fresh_seed.into(), &budget)?;
    let search = SolveRequest::default();
    let levels =
        generated.levels(&search, &budget).collect::<std::result::Result<Vec<_>, Error>>()?;
    to_json(&levels.iter().map(Solved::as_level).collect::<Vec<_>>())
}

/// Describes the game of a puzzle file, or with none the game that the settings state.
#[wasm_bindgen]
pub fn analyze(file: Option<String>, settings: &str) -> Result<String> {
    let mut arguments = Arguments::new(settings)?;
    let request: AnalyzeRequest = arguments.take()?;
    let rules: Settings = arguments.take()?;
    let budget = arguments.budget()?;
    to_json(&match file {
        Some(file) => request.run(&puzzle_in(&file)?, &budget)?,
        None => request.run_on_rules(&rules, &budget)?,
    })
}
