//! Making levels.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Deserialize;

use super::arguments::take_fields;
use super::dialect::check_alone;
use super::{Arguments, Request, ShowRequest, SolveRequest, Solved, Source};
use crate::engine::Solver;
use crate::format::{Dialect, Reading, Settings, write_judge_file};
use crate::generate::{self, generate};
use crate::puzzle::budget::{Budget, Stopped};
use crate::puzzle::error::Error;
use crate::puzzle::{Grid, Puzzle, Symbols, Verdict};

/// A remark names no more of the pars that a curve skips.
const MAX_NAMED_PARS: usize = 10;

/// Which levels to make, and for which judge.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GenerateRequest {
    /// Their number, their difficulty and their seed.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub boards: generate::Request,
    /// The judge whose rules and layouts to follow
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME", default_value_t, ignore_case = true)
    )]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub dialect: Dialect,
}

impl Request for GenerateRequest {
    fn take_from<A: Arguments>(arguments: &mut A) -> Result<Self, A::Error> {
        Ok(Self { boards: take_fields(arguments)?, ..take_fields(arguments)? })
    }
}

impl GenerateRequest {
    /// The puzzle whose rules, outline and goal the levels will have: that of `source`, or a white
    /// board of the dialect.
    ///
    /// # Errors
    /// Those of [`ShowRequest::run`], and if a puzzle or rules are given for a judge with its own.
    pub fn like(&self, show: &ShowRequest, source: Source<'_>) -> Result<Reading, Error> {
        if !matches!(source, Source::Blank) {
            self.check_takes_a_puzzle()?;
        }
        check_alone(self.dialect, &show.settings, None)?;
        if self.dialect == Dialect::TURN_OVER {
            return show.run(source).map(|shown| shown.reading);
        }
        let puzzle = self.dialect.blank(show.settings.size())?;
        Ok(Reading { puzzle, symbols: self.dialect.symbols(), remarks: Vec::new() })
    }

    /// For a caller that has read the puzzle itself.
    ///
    /// # Errors
    /// If the judge has boards and rules of its own.
    pub fn check_takes_a_puzzle(&self) -> Result<(), Error> {
        check_alone(self.dialect, &Settings::default(), Some("a puzzle"))
    }

    /// How many levels it makes. Unless that is given, they fit one input of the judge.
    pub fn count(&self) -> usize {
        let most = self.dialect.most_cases().unwrap_or(usize::MAX);
        self.boards.count.unwrap_or(self.boards.count().min(most))
    }

    /// Makes the boards. `fresh_seed` is used if the request has no seed.
    ///
    /// # Errors
    /// As for [`generate()`].
    pub fn run(&self, like: &Puzzle, fresh_seed: u64, budget: &Budget) -> Result<Generated, Error> {
        let seed = self.boards.seed.unwrap_or(fresh_seed);
        let mut boards = self.boards.clone().with_seed(seed);
        boards.count = Some(self.count());
        if !self.dialect.may_start_solved() {
            let (fewest, most) = boards.presses().map_or((1, u64::MAX), |range| range.into_inner());
            if most == 0 {
                let message = format!("every board of {} needs at least 1 press", self.dialect);
                return Err(Error::invalid(message));
            }
            boards = boards.with_presses(fewest.max(1)..=most);
        }
        let starts = generate(like, &boards, budget)?;
        Ok(Generated { seed, like: like.clone(), starts, boards, dialect: self.dialect })
    }
}

/// Boards that have been made. Each is solved only when its level is asked for.
#[derive(Debug, Clone)]
pub struct Generated {
    /// The seed that gives them again.
    pub seed: u64,
    like: Puzzle,
    starts: Vec<Grid>,
    boards: generate::Request,
    dialect: Dialect,
}

impl Generated {
    /// The levels in turn, each solved as `request` says within `budget`. Once that is cancelled,
    /// there is an error in place of each.
    pub fn levels<'a>(
        &'a self,
        request: &'a SolveRequest,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Solved, Error>> + 'a {
        let mut solver = Solver::new(budget.clone());
        self.starts.iter().map(move |start| {
            if budget.is_cancelled() {
                return Err(Stopped::Time.into());
            }
            request.run(self.like.with_start(start.clone())?, &mut solver)
        })
    }

    /// Writes the boards as an input of the judge. That of the Turn Over Game is in these symbols.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_input(&self, out: &mut impl Write, symbols: &Symbols) -> io::Result<()> {
        if self.dialect == Dialect::TURN_OVER {
            write_judge_file(out, &self.like, &self.starts, symbols)
        } else {
            self.dialect.write_input(out, self.starts.iter().map(|start| (None, start)))
        }
    }

    /// In words, the pars that a curve of these `levels` lacks: at the ends of `presses`, and where
    /// it had levels enough, between them.
    pub fn curve_gaps(&self, levels: impl IntoIterator<Item = Verdict>) -> Vec<String> {
        let Some(asked) = self.boards.presses().filter(|_| self.boards.curve) else {
            return Vec::new();
        };
        let par = |level| if let Verdict::Minimum(par) = level { Some(par) } else { None };
        let all: Vec<u64> = levels.into_iter().filter_map(par).collect();
        let [first, .., last] = all[..] else { return Vec::new() };

        let mut gaps = Vec::new();
        if first > *asked.start() || last < *asked.end() && *asked.end() != u64::MAX {
            gaps.push(format!(
                "the pars run from {first} to {last}: no board was found beyond these"
            ));
        }
        let pars: BTreeSet<u64> = all.iter().copied().collect();
        let skipped = (first..=last).filter(|par| !pars.contains(par));
        let mut names: Vec<String> = skipped.map(|par| par.to_string()).collect();
        if names.len() > MAX_NAMED_PARS {
            names.splice(MAX_NAMED_PARS.., ["...".into()]);
        }
        if all.len() > pars.len() && !names.is_empty() {
            gaps.push(format!("no board was found with par {}", names.join(", ")));
        }
        gaps
    }
}
