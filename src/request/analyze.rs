//! Describing a game.

use serde::Deserialize;

use super::Request;
use crate::analyze::Analysis;
use crate::format::Settings;
use crate::puzzle::Puzzle;
use crate::puzzle::budget::Budget;
use crate::puzzle::error::Error;

/// What to find beside the numbers of a game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AnalyzeRequest {
    /// Give the quiet patterns, however large or many
    #[cfg_attr(feature = "cli", arg(long))]
    pub patterns: bool,
    /// Count the boards that need each number of presses, and show a hardest one
    #[cfg_attr(feature = "cli", arg(long))]
    pub histogram: bool,
    /// Find a hardest board, with proven bounds on the presses that any board needs
    #[cfg_attr(feature = "cli", arg(long))]
    pub worst: bool,
    /// For each bottom row left after chasing the lights, give what to press in the top row
    #[cfg_attr(feature = "cli", arg(long))]
    pub chase: bool,
}

impl Request for AnalyzeRequest {}

impl AnalyzeRequest {
    /// Describes the game of a puzzle.
    ///
    /// # Errors
    /// Those of [`Analysis::new`], and of each part that is asked for.
    pub fn run(self, puzzle: &Puzzle, budget: &Budget) -> Result<Analysis, Error> {
        self.complete(Analysis::new(puzzle, budget)?, budget)
    }

    /// Describes the game that `settings` state. Their size may be far past the limit for a board,
    /// since none is made.
    ///
    /// # Errors
    /// Those of [`Analysis::of_size`], and of each part that is asked for.
    pub fn run_on_rules(self, settings: &Settings, budget: &Budget) -> Result<Analysis, Error> {
        let rules = settings.rules()?;
        self.complete(Analysis::of_size(settings.size_or_usual()?, &rules, budget)?, budget)
    }

    fn complete(self, mut analysis: Analysis, budget: &Budget) -> Result<Analysis, Error> {
        analysis.chase = self.chase.then(|| analysis.chase_table()).transpose()?;
        analysis.histogram = self.histogram.then(|| analysis.count_boards(budget)).transpose()?;
        analysis.patterns = self.patterns.then(|| analysis.quiet_patterns(budget)).transpose()?;
        // This comes last, since it alone has a result when it is cancelled.
        analysis.worst = self.worst.then(|| analysis.worst_case(budget)).transpose()?;
        Ok(analysis)
    }
}
