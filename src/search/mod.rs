//! From all the solutions of a puzzle to the shortest.
//!
//! Each goal colour that can be reached is a *candidate*, and each candidate falls into parts that
//! share no quiet pattern. Every part keeps its best plan and a *floor*: all of its plans that are
//! shorter than the floor have been seen. The parts take turns, with twice the effort in each
//! round, so an easy candidate soon sets a length that the hard ones need only be shown to exceed.
//!
//! Nothing is ever pruned at a length equal to the best, so the tie-break does not depend on the
//! method, the CPU or the order in which threads finish.

mod best;
mod binary;
mod job;
mod method;
mod modular;
mod parts;
pub(crate) mod states;

pub(crate) use parts::Parts;

use crate::budget::{Stopped, Watch};
use crate::puzzle::{Frame, Grid, Outcome, Plan, Unproven};
use job::Job;

/// The seconds of effort that each part gets in the first round.
const FIRST_EFFORT: f64 = 2e-5;

/// The effort of the last round of [`Depth::Glance`]: a few milliseconds in all.
const GLANCE_EFFORT: f64 = 1e-4;

/// The effort stops doubling here, only so that it stays finite.
const MAX_EFFORT: f64 = 1e12;

/// How much a search must settle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// The shortest plan, and the first of those by the tie-break.
    Plan,
    /// The same, but only if that takes next to no time.
    Glance,
    /// The length of the shortest plan. The outcome is fit only for its verdict.
    Length,
}

/// One way to meet the goal: a plan for it, and a length that none of its plans is below.
pub(crate) struct Candidate {
    pub(crate) plan: Plan,
    pub(crate) lower_bound: u64,
    /// Whether every other plan for this goal is known to be longer.
    pub(crate) only_shortest: bool,
}

/// Finds the shortest plan of all. `candidates` is in the order that breaks ties, and not empty.
pub(crate) fn shortest(
    frame: &Frame,
    parts: &Parts,
    candidates: &[Candidate],
    depth: Depth,
    watch: &Watch,
) -> Outcome {
    let runners = candidates.iter().map(|candidate| Runner::new(frame, parts, candidate)).collect();
    let mut race = Race { runners, breaks_ties: depth != Depth::Length };
    let mut effort = FIRST_EFFORT;
    while race.is_open()
        && (depth != Depth::Glance || effort <= GLANCE_EFFORT)
        && race.round(effort, watch).is_ok()
    {
        effort = MAX_EFFORT.min(2.0 * effort);
    }
    let leader = &race.runners[race.leader()];
    let counts = parts.assemble(&leader.candidate.plan.counts, leader.jobs.iter().map(Job::plan));
    let plan = Plan { counts, presses: leader.presses(), goal: leader.candidate.plan.goal };
    if race.is_open() {
        Outcome::Unproven(Unproven {
            plan,
            lower_bound: race.lower_bound(),
            proof_seconds: Some(race.proof_seconds(watch)),
        })
    } else {
        Outcome::Optimal(plan)
    }
}

/// A rough time for the proof of a plan of `presses`, before any quiet pattern has been built.
pub(crate) fn rough_proof_seconds(
    frame: &Frame,
    radices: &[u8],
    presses: u64,
    watch: &Watch,
) -> f64 {
    let buttons = frame.wiring.button_count();
    let seconds = match frame.wiring.colors {
        2 => binary::rough_seconds(buttons, radices.len(), presses),
        _ => modular::exhaust_seconds(buttons, radices),
    };
    seconds / watch.threads() as f64
}

/// The search for one candidate.
struct Runner<'a> {
    candidate: &'a Candidate,
    /// The presses of buttons that are in no part.
    fixed: u64,
    jobs: Vec<Job<'a>>,
}

impl<'a> Runner<'a> {
    fn new(frame: &'a Frame, parts: &'a Parts, candidate: &'a Candidate) -> Self {
        let jobs: Vec<Job> = parts
            .split(&candidate.plan.counts)
            .map(|(part, plan): (_, Grid)| Job::new(frame, part, plan))
            .collect();
        Self {
            candidate,
            fixed: candidate.plan.presses - jobs.iter().map(Job::presses).sum::<u64>(),
            jobs,
        }
    }

    fn presses(&self) -> u64 {
        self.fixed + self.jobs.iter().map(Job::presses).sum::<u64>()
    }

    fn searched_bound(&self) -> u64 {
        self.fixed + self.jobs.iter().map(Job::lower_bound).sum::<u64>()
    }

    /// The jobs that may still hide a plan of at most `limit` presses, each with its share of it.
    fn open_jobs(&self, limit: Option<u64>) -> impl Iterator<Item = (usize, u64)> + '_ {
        let limit = limit.filter(|&limit| limit >= self.candidate.lower_bound);
        let slack = limit.and_then(|limit| limit.checked_sub(self.searched_bound()));
        self.jobs.iter().enumerate().filter_map(move |(index, job)| {
            let cutoff = job.presses().min(job.lower_bound() + slack?);
            (job.floor() <= cutoff).then_some((index, cutoff))
        })
    }
}

struct Race<'a> {
    runners: Vec<Runner<'a>>,
    breaks_ties: bool,
}

impl Race<'_> {
    fn leader(&self) -> usize {
        (0..self.runners.len())
            .min_by_key(|&index| self.runners[index].presses())
            .expect("there is a candidate")
    }

    /// For each runner, the longest plan with which it would win.
    fn limits(&self) -> impl Iterator<Item = Option<u64>> + use<> {
        let leader = self.leader();
        let (presses, breaks_ties) = (self.runners[leader].presses(), self.breaks_ties);
        (0..self.runners.len())
            .map(move |index| presses.checked_sub(u64::from(index > leader || !breaks_ties)))
    }

    /// Each job that the proof still needs, with its cutoff.
    fn open_jobs(&self) -> impl Iterator<Item = (&Job<'_>, u64)> {
        let runners = self.runners.iter().zip(self.limits());
        runners.flat_map(|(runner, limit)| {
            runner.open_jobs(limit).map(|(index, cutoff)| (&runner.jobs[index], cutoff))
        })
    }

    fn is_open(&self) -> bool {
        self.open_jobs().next().is_some()
    }

    fn lower_bound(&self) -> u64 {
        self.runners
            .iter()
            .map(|runner| runner.searched_bound().max(runner.candidate.lower_bound))
            .min()
            .unwrap_or(0)
    }

    fn proof_seconds(&self, watch: &Watch) -> f64 {
        self.open_jobs().map(|(job, cutoff)| job.proof_seconds(cutoff, watch)).sum()
    }

    fn round(&mut self, effort: f64, watch: &Watch) -> Result<(), Stopped> {
        for runner in 0..self.runners.len() {
            let limit = self.limits().nth(runner).flatten();
            let open: Vec<(usize, u64)> = self.runners[runner].open_jobs(limit).collect();
            if effort > FIRST_EFFORT && !open.is_empty() {
                watch.post(
                    self.runners[self.leader()].presses(),
                    self.lower_bound(),
                    Some(self.proof_seconds(watch)),
                );
            }
            for (index, cutoff) in open {
                watch.check()?;
                self.runners[runner].jobs[index].advance(cutoff, effort, watch)?;
            }
        }
        Ok(())
    }
}
