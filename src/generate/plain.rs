//! A plain request: boards are drawn at random, one by one, until enough different ones are found.
//!
//! The supply is counted or bounded first, so that a request for more boards than exist is refused
//! where that can be proven.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::draw::{Draw, ParSolver, check_room_to_draw, is_impossible, random_end};
use super::request::Request;
use super::supply::{self, TABLE_LOG2};
use crate::analyze::{Analysis, Table};
use crate::engine::reduce::Reduction;
use crate::puzzle::bits::Bits;
use crate::puzzle::budget::{Budget, JobControl, Stopped};
use crate::puzzle::error::Error;
use crate::puzzle::memory::Gauge;
use crate::puzzle::random::Random;
use crate::puzzle::{Frame, Grid, Plan, Puzzle, Size};

/// Reading the clock costs more than adding a press, so a long scramble does it only this often.
const PRESSES_PER_TIME_CHECK: u64 = 4096;

pub(super) fn generate(
    like: &Puzzle,
    request: &Request,
    budget: &Budget,
) -> Result<Vec<Grid>, Error> {
    request.check(like)?;
    let solvable = request.count() - request.impossible;
    let analysis = Analysis::new(like, budget)?;
    supply::check_totals(&analysis, solvable, request.impossible)?;
    let mut sampler = BoardSampler::new(like, &analysis, Random::new(request.seed()))?;
    let mut table = None;
    let mut presses = request.presses().filter(|_| solvable > 0);
    if let Some(range) = &mut presses {
        let control = budget.start();
        table = Table::new(&analysis, TABLE_LOG2, &control)?;
        let solver = &mut sampler.solver;
        *range =
            supply::check_presses(&analysis, solver, table.as_ref(), range, solvable, &control)?;
    }

    // The time limit is for each board, while progress is reported for the whole request.
    let whole_budget = budget.clone().with_time_limit(None);
    let board_budget = budget.silent();
    let progress = whole_budget.start();
    progress.begin_stage();
    let mut boards = Vec::new();
    let mut seen = HashSet::new();
    let mut gauge = Gauge::default();
    while boards.len() < request.count() {
        check_room_to_draw(&like.frame, boards.len(), &mut gauge)?;
        let control = board_budget.start();
        let mut draw = |control: &JobControl| match (&presses, &table) {
            _ if boards.len() >= solvable => Ok(sampler.impossible()),
            (None, _) => Ok(Some(sampler.solvable())),
            (Some(range), Some(table)) => Ok(Some(sampler.listed(table, range))),
            (Some(range), None) => sampler.with_par(range, control),
        };
        let board = loop {
            match progress
                .advance(seen.len() as f64 / request.count() as f64)
                .and(control.check())
                .and_then(|()| draw(&control))
            {
                Ok(Some(board)) if !seen.contains(&board) => break board,
                Ok(_) => {}
                Err(Stopped::Time) => return Err(request.time_ran_out(seen.len())),
                Err(refusal) => return Err(refusal.into()),
            }
        };
        seen.insert(board.clone());
        boards.push(like.frame.wiring.shaped(board));
    }
    // Rare boards are found late and the impossible ones last, which their places must not show.
    sampler.random.shuffle(&mut boards);
    Ok(boards)
}

/// The ways to draw one random board of a game.
struct BoardSampler<'a> {
    like: &'a Puzzle,
    frame: &'a Frame,
    reduction: &'a dyn Reduction,
    solver: ParSolver<'a>,
    random: Random,
}

impl<'a> BoardSampler<'a> {
    fn new(like: &'a Puzzle, analysis: &'a Analysis, random: Random) -> Result<Self, Error> {
        let solver = ParSolver::new(like, analysis);
        Ok(Self { like, frame: &like.frame, reduction: analysis.reduction()?, solver, random })
    }

    /// The board that a random plan takes to a random end. Every solvable board comes from equally
    /// many plans and ends, so each is as likely as another.
    fn solvable(&mut self) -> Grid {
        let plan = self.noise(self.like.plan_size());
        let end = random_end(self.frame, &mut self.random);
        self.with_open_stones(self.frame.start_of(&plan, end))
    }

    /// A random board, or `None` if it happens to be solvable. If a game has any impossible board,
    /// then at least half of its boards are impossible, so few tries are needed.
    fn impossible(&mut self) -> Option<Grid> {
        let mut board = self.noise(self.frame.wiring.size);
        board.clear(self.frame.wiring.holes.as_ref());
        is_impossible(self.frame, self.reduction, &board).then_some(board)
    }

    /// One of the table's boards. Each par in the range is as likely as another.
    fn listed(&mut self, table: &Table, presses: &RangeInclusive<u64>) -> Grid {
        let level = table.levels()[self.among(presses) as usize];
        let state = level[self.random.below(level.len())];
        self.with_open_stones(table.board(state))
    }

    /// A board whose par is in the range, or `None` if this try found none.
    fn with_par(
        &mut self,
        presses: &RangeInclusive<u64>,
        control: &JobControl,
    ) -> Result<Option<Grid>, Stopped> {
        let draw = match self.solver.hard_board(presses, &mut self.random, control)? {
            Some(draw) => draw,
            None => self.scrambled(presses, control)?,
        };
        Ok(match draw {
            Draw::Board(board) => Some(self.with_open_stones(board)),
            Draw::Miss(_) | Draw::Empty => None,
        })
    }

    /// Scrambles the goal with a number of presses in the range. That board may have a shorter
    /// plan, so presses are then added until its par is high enough. A press adds at most one to the
    /// par, which therefore never passes the range.
    fn scrambled(
        &mut self,
        presses: &RangeInclusive<u64>,
        control: &JobControl,
    ) -> Result<Draw, Stopped> {
        let mut scramble = Grid::uniform(self.like.plan_size(), 0);
        for press in 0..self.among(presses) {
            if press % PRESSES_PER_TIME_CHECK == 0 {
                control.check()?;
            }
            add_press(self.like, &mut scramble, &mut self.random);
        }
        let start = self.frame.start_of(&scramble, random_end(self.frame, &mut self.random));
        let lengthen = |plan: &Plan| {
            let mut counts = plan.counts().clone();
            add_press(self.like, &mut counts, &mut self.random);
            Some(counts)
        };
        self.solver.climb(start, presses, lengthen, control)
    }

    fn among(&mut self, range: &RangeInclusive<u64>) -> u64 {
        range.start() + self.random.below((range.end() - range.start()) as usize + 1) as u64
    }

    /// A grid of this size with a random colour, or count, in each place.
    fn noise(&mut self, size: Size) -> Grid {
        match self.like.colors() {
            2 => Grid::from_bits(
                size,
                Bits::from_words(
                    size.cells(),
                    (0..size.cells().div_ceil(64)).map(|_| self.random.word()).collect(),
                ),
            ),
            colors => Grid::from_cells(
                size,
                &(0..size.cells())
                    .map(|_| self.random.below(colors.into()) as u8)
                    .collect::<Vec<u8>>(),
            ),
        }
    }

    /// Gives the stones that the goal leaves open random colours.
    fn with_open_stones(&mut self, mut board: Grid) -> Grid {
        for stone in self.frame.ends.ignored.iter().flat_map(Bits::ones) {
            board.set(stone, self.random.below(self.like.colors().into()) as u8);
        }
        board
    }
}

/// Presses one random button once more. Some button must still be below its highest count.
fn add_press(like: &Puzzle, counts: &mut Grid, random: &mut Random) {
    loop {
        let button = random.below(counts.size().cells());
        if like.frame.wiring.is_button(button) && counts.cell(button) + 1 < like.colors() {
            return counts.advance(button, 1, like.colors());
        }
    }
}
