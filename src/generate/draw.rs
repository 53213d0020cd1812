//! The steps of drawing one board that plain requests and packs share.

use std::ops::RangeInclusive;

use crate::analyze::{Analysis, Classes, HardBoards, RUNS_PER_ROUND};
use crate::engine::Solver;
use crate::engine::reduce::Reduction;
use crate::puzzle::budget::{Budget, JobControl, Stopped};
use crate::puzzle::error::Error;
use crate::puzzle::memory::{Gauge, OutOfMemory};
use crate::puzzle::random::Random;
use crate::puzzle::{Frame, Grid, Outcome, Plan, Puzzle};

/// A climb is given up after this many changes in a row brought it no closer. It has then most
/// likely reached a board that no single change improves, and a fresh start does better.
const MAX_STALLS: usize = 200;

/// A climb remembers this many other plans of its board, if it has at most so many buttons.
const MAX_RIVALS: usize = 32;
const MAX_RIVAL_PLACES: usize = 1 << 16;

/// A seed must keep the levels that climbing finds for it. So climbs give way to the search for hard
/// boards only once they have tried more changes for one board than could be solved in this multiple
/// of the usual time limit. That takes about a fifth as long, as a rival rules out most changes.
const CLIMBING_SHARE: f64 = 1.2;

/// Climbs that have come within so many presses of their par may well reach it, and go on in
/// proportion to a longer time limit. Each further press makes a par about twenty times as rare.
const NEAR_MISS: u64 = 2;

/// The result of one try at drawing a board.
pub(super) enum Draw {
    Board(Grid),
    /// This try found no board, though another may. It solved about this many boards in vain.
    Miss(usize),
    /// It is proven that there are no more boards.
    Empty,
}

/// Solves the boards of one game, to learn or to steer their par: the proven fewest presses.
pub(super) struct ParSolver<'a> {
    like: &'a Puzzle,
    analysis: &'a Analysis,
    solver: Solver,
    /// How many changes the climbs have tried since they last found a board.
    changes: u64,
    /// Whether one of those climbs was a near miss.
    has_come_close: bool,
    /// Whether the search for hard boards has taken over.
    pub(super) has_stopped_climbing: bool,
    /// What that search and the bound on the worst case need. It is built when one first does.
    classes: Option<Classes>,
}

impl<'a> ParSolver<'a> {
    pub(super) fn new(like: &'a Puzzle, analysis: &'a Analysis) -> Self {
        Self {
            like,
            analysis,
            solver: Solver::default(),
            changes: 0,
            has_come_close: false,
            has_stopped_climbing: false,
            classes: None,
        }
    }

    pub(super) fn classes(&mut self, control: &JobControl) -> Result<&Classes, Error> {
        match &mut self.classes {
            Some(classes) => Ok(classes),
            empty => Ok(empty.insert(Classes::new(self.analysis, control)?)),
        }
    }

    fn has_climbed_enough(&self, control: &JobControl) -> bool {
        let usual = Budget::USUAL_TIME_LIMIT.as_secs_f64();
        let seconds =
            if self.has_come_close { control.seconds_allowed().max(usual) } else { usual };
        self.changes as f64 * least_microseconds(self.analysis) / 1e6 > CLIMBING_SHARE * seconds
    }

    /// A board from the search for hard ones, or `None` while climbing has not been given up.
    pub(super) fn hard_board(
        &mut self,
        pars: &RangeInclusive<u64>,
        random: &mut Random,
        control: &JobControl,
    ) -> Result<Option<Draw>, Stopped> {
        if !self.has_stopped_climbing && self.has_climbed_enough(control) {
            // Only a game past the limits of the search goes on climbing.
            self.changes = 0;
            match self.classes(control) {
                Ok(_) => self.has_stopped_climbing = true,
                Err(_) => control.check()?,
            }
        }
        let Some(classes) = self.classes.as_ref().filter(|_| self.has_stopped_climbing) else {
            return Ok(None);
        };
        if *pars.start() > classes.at_most {
            return Ok(Some(Draw::Empty));
        }
        let frame = &self.like.frame;
        let end = random_end(frame, random);
        let mut search = HardBoards::new(classes, random);
        search.search(*pars.start(), RUNS_PER_ROUND, control)?;
        let Some((_, board)) = search.hardest(end).filter(|found| found.0 >= *pars.start()) else {
            return Ok(Some(Draw::Miss(usize::MAX)));
        };

        // What is left of a shortest plan is the shortest for its own board, so each press that is
        // taken off lowers the par by exactly one.
        let plan = self.shortest(board, control)?;
        let mut counts = plan.counts().clone();
        let mut presses: Vec<usize> =
            plan.moves().flat_map(|(button, times)| std::iter::repeat_n(button, times)).collect();
        random.shuffle(&mut presses);
        for &button in &presses[..plan.presses().saturating_sub(*pars.end()) as usize] {
            counts.set(button, counts.cell(button) - 1);
        }
        Ok(Some(Draw::Board(frame.start_of(&counts, plan.goal()))))
    }

    /// The proven shortest plan for a board, which must be solvable.
    pub(super) fn shortest(&mut self, board: Grid, control: &JobControl) -> Result<Plan, Stopped> {
        let puzzle = self.like.with_start(board).expect("presses keep a board's size and colours");
        match self.solver.solve_within(&puzzle, control) {
            Outcome::Optimal(plan) => Ok(plan),
            _ => Err(control.why_unfinished()),
        }
    }

    /// Hill climbing from a solvable board to one whose par lies in `pars`.
    ///
    /// `change` is given the shortest plan of the board so far, and returns the counts of a slightly
    /// different plan, or `None` if it has no change to make. The board that those counts solve is
    /// kept unless its par is further from the range.
    pub(super) fn climb(
        &mut self,
        start: Grid,
        pars: &RangeInclusive<u64>,
        mut change: impl FnMut(&Plan) -> Option<Grid>,
        control: &JobControl,
    ) -> Result<Draw, Stopped> {
        let frame = &self.like.frame;
        let distance =
            |plan: &Plan| plan.presses().abs_diff(plan.presses().clamp(*pars.start(), *pars.end()));
        let mut best = self.shortest(start, control)?;
        let mut stalls = 0;
        // Other plans for the same board. Most changes make one of them shorter than the par, which
        // shows without solving that the board has become easier.
        let mut rivals: Vec<Grid> = Vec::new();
        let colors = frame.wiring.colors;
        while distance(&best) > 0 {
            control.check()?;
            let changed = if stalls < MAX_STALLS { change(&best) } else { None };
            let Some(counts) = changed else {
                self.has_come_close |= distance(&best) <= NEAR_MISS;
                return Ok(Draw::Miss(1 + stalls));
            };
            self.changes += 1;
            let undoing = best.counts().clone().minus(&counts, colors);
            let after = |rival: &Grid| rival.clone().minus(&undoing, colors);
            if best.presses() < *pars.start()
                && rivals.iter().any(|rival| after(rival).sum() < best.presses())
            {
                stalls += 1;
                continue;
            }
            let next = self.shortest(frame.start_of(&counts, best.goal()), control)?;
            stalls = if distance(&next) < distance(&best) { 0 } else { stalls + 1 };
            if distance(&next) <= distance(&best) {
                rivals.iter_mut().for_each(|rival| *rival = after(rival));
                best = next;
            } else if counts.size().cells() <= MAX_RIVAL_PLACES {
                rivals.truncate(MAX_RIVALS - 1);
                rivals.insert(0, next.counts.minus(&counts.minus(best.counts(), colors), colors));
            }
        }
        (self.changes, self.has_come_close) = (0, false);
        Ok(Draw::Board(frame.start_of(best.counts(), best.goal())))
    }
}

/// A low estimate of the time to solve one board: a fixed cost, a pass over the buttons, and a walk
/// over the plans unless a faster method takes over. It is part of what a seed promises, and must
/// stay as it is even if solving gets faster.
fn least_microseconds(analysis: &Analysis) -> f64 {
    let plans = analysis.solutions().to_u64().unwrap_or(u64::MAX);
    2.0 + analysis.buttons() as f64 / 128.0 + (plans as f64 / 256.0).min(64.0)
}

/// Whether no plan takes this board to any of the ends that the goal allows.
pub(super) fn is_impossible(frame: &Frame, reduction: &dyn Reduction, board: &Grid) -> bool {
    frame.ends.all().all(|end| reduction.solve(&frame.change(board, end)).is_err())
}

/// One of the ends that the goal allows, each as likely as another.
pub(super) fn random_end(frame: &Frame, random: &mut Random) -> Option<u8> {
    let mut ends = frame.ends.all();
    ends.nth(random.below(ends.clone().count())).flatten()
}

/// Checks that there is memory to draw and keep one more board, after `kept` of them.
pub(super) fn check_room_to_draw(
    frame: &Frame,
    kept: usize,
    gauge: &mut Gauge,
) -> Result<(), OutOfMemory> {
    /// A draw holds a scramble, its effect, the goal and a changed scramble at once.
    const BOARDS_PER_DRAW: usize = 4;
    /// Each board is kept in the list and in the set of those seen, with this many bytes around it.
    const BYTES_AROUND_A_BOARD: usize = 160;

    frame.check_room_for_boards(BOARDS_PER_DRAW)?;
    // Small boards can make the list and the set the larger part, and those grow by doubling.
    gauge.check(2 * kept * frame.board_bytes(), 2 * kept * BYTES_AROUND_A_BOARD)
}
