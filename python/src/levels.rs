//! New puzzles, and the description of a game.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use turnover::Difficulty;
use turnover::drawing::Drawing;
use turnover::request::{AnalyzeRequest, GenerateRequest, SolveRequest, Solved, Source};

use crate::failure::Result;
use crate::job;
use crate::keywords::request;
use crate::outcome::Outcome;
use crate::puzzle::{Puzzle, image};
use crate::values::take;

/// The same rules from a new start. `difficulty` is a level or a number of presses.
#[pyfunction]
pub fn deal(
    like: Puzzle,
    difficulty: &str,
    seed: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
) -> Result<Puzzle> {
    let difficulty: Difficulty = difficulty.parse()?;
    let seed = take("seed", seed)?;
    job::run(keywords, |budget| Ok(difficulty.deal(&like.0, seed, &budget)?.into()))
}

/// Levels with the rules, outline and goal of a puzzle, or with none of the game that the keywords
/// state. Beside them come their seed, and what their curve lacks.
#[pyfunction]
pub fn generate(
    like: Option<Puzzle>,
    fresh_seed: u64,
    keywords: &Bound<'_, PyDict>,
) -> Result<(Vec<Outcome>, u64, Vec<String>)> {
    let generate: GenerateRequest = request(keywords)?;
    let like = match like {
        Some(like) => generate.check_takes_a_puzzle().map(|()| like)?,
        None => generate.like(&request(keywords)?, Source::Blank)?.puzzle.into(),
    };
    job::run(keywords, |budget| {
        let generated = generate.run(&like.0, fresh_seed, &budget)?;
        let search = SolveRequest::default();
        let levels: Vec<Solved> =
            generated.levels(&search, &budget).collect::<std::result::Result<_, _>>()?;
        let gaps = generated.curve_gaps(levels.iter().map(|level| level.outcome.verdict()));
        Ok((levels.into_iter().map(Outcome).collect(), generated.seed, gaps))
    })
}

#[pyfunction]
pub fn draw_sheet(py: Python<'_>, levels: Vec<Py<Outcome>>, is_png: bool) -> Result<Vec<u8>> {
    let parted = |level: &Solved| ((*level.puzzle).clone(), level.outcome.verdict());
    let levels: Vec<_> = levels.iter().map(|level| parted(&level.get().0)).collect();
    image(py, &Drawing::of_levels(&levels)?, is_png)
}

/// The JSON of the analysis of a puzzle's game, or with none of the game that the keywords state.
#[pyfunction]
pub fn analyze(puzzle: Option<Puzzle>, keywords: &Bound<'_, PyDict>) -> Result<String> {
    let analyze: AnalyzeRequest = request(keywords)?;
    let settings = request(keywords)?;
    job::run(keywords, |budget| {
        let analysis = match puzzle {
            Some(puzzle) => analyze.run(&puzzle.0, &budget)?,
            None => analyze.run_on_rules(&settings, &budget)?,
        };
        Ok(serde_json::to_string(&analysis)?)
    })
}
