//! What easy, medium and hard mean. Boards differ too much for fixed numbers of presses, so each
//! level is measured against the hardest of a few random boards.

use std::time::Duration;

use turnover::{Plan, Puzzle, Request, Solver};

use crate::{Result, budget};

const SAMPLES: u64 = 24;

/// Sampling ends early after this long, and no sample is searched for longer.
const SAMPLING: Duration = Duration::from_millis(200);

const SECONDS_TO_GENERATE: f64 = 10.0;

/// Past these, more presses make a puzzle longer to play but no harder to see through.
const MOST_EASY: u64 = 5;
const MOST_MEDIUM: u64 = 25;

pub fn deal(like: &Puzzle, difficulty: &str, seed: u64) -> Result<Puzzle> {
    let presses = match difficulty {
        "easy" => hardest(like, seed)?.0.div_ceil(3).min(MOST_EASY),
        "medium" => (2 * hardest(like, seed)?.0).div_ceil(3).min(MOST_MEDIUM),
        "hard" => return Ok(hardest(like, seed)?.1),
        number => number.parse()?,
    };
    draw(like, &Request::new(1).with_seed(seed).with_presses(presses..=presses))
}

/// The sample with the longest plan, and that length.
fn hardest(like: &Puzzle, seed: u64) -> Result<(u64, Puzzle)> {
    let deadline = budget::clock() + SAMPLING;
    let mut solver = Solver::new(budget::silent(SAMPLING.as_secs_f64()));
    let mut sample = |index| -> Result<(u64, Puzzle)> {
        let puzzle = draw(like, &Request::new(1).with_seed(seed * SAMPLES + index))?;
        let outcome = solver.solve(&puzzle);
        // Where even the first plan takes too long, the board is large and so is its plan.
        let stones = like.start().size().cells() as u64;
        Ok((outcome.plan().map_or(stones, Plan::presses), puzzle))
    };
    let mut hardest = sample(0)?;
    for index in (1..SAMPLES).take_while(|_| budget::clock() < deadline) {
        hardest = std::cmp::max_by_key(hardest, sample(index)?, |sample| sample.0);
    }
    Ok(hardest)
}

fn draw(like: &Puzzle, request: &Request) -> Result<Puzzle> {
    let mut starts = turnover::generate(like, request, &budget::silent(SECONDS_TO_GENERATE))?;
    Ok(like.with_start(starts.pop().ok_or("no board was made")?)?)
}
