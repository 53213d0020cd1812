//! One way through: reduce the rule, solve for each goal, and search for the shortest plan.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::engine::reduce::{self, Reduction};
use crate::engine::search::costs::{self, Costs};
use crate::engine::search::{self, Candidate, Checkpoint, Depth, Parts, PlanListener, Wishes};
use crate::puzzle::budget::{Budget, JobControl, Stopped};
use crate::puzzle::error::Error;
use crate::puzzle::{Certificate, Frame, Grid, Outcome, Plan, Proof, Puzzle, Unproven, Verdict};

/// The most places of quiet patterns that are built when no search was asked for.
const QUICK_CELLS: usize = 1 << 20;

/// Solving for one end holds at most this many boards at once: the change, and a plan or a
/// certificate with its copy.
const BOARDS_PER_END: usize = 3;

/// Finds the shortest plan, or proves that there is none, in ten seconds at most on all cores.
///
/// A [`Solver`] takes another [`Budget`], and is faster on many boards with the same rules.
pub fn solve(puzzle: &Puzzle) -> Outcome {
    Solver::default().solve(puzzle)
}

/// Solves puzzles within a [`Budget`]. It remembers the work that depends only on the last rules.
#[derive(Default)]
pub struct Solver {
    budget: Budget,
    listener: Option<Box<PlanListener<'static>>>,
    rule: Option<FactoredRule>,
    /// What kept the last outcome from being proven, if it was not.
    last_stop: Option<Stopped>,
}

/// All that is known of a rule without a start, kept from one puzzle to the next.
struct FactoredRule {
    stated: Arc<Frame>,
    /// The same with a reversible button as one button, whose direction is a matter of `costs`.
    frame: Arc<Frame>,
    costs: Costs,
    reduction: Box<dyn Reduction>,
    radices: Vec<u8>,
    largest_effect: u64,
    parts: Option<Parts>,
}

impl Solver {
    /// A solver that gives each puzzle this budget.
    pub fn new(budget: Budget) -> Self {
        Self { budget, listener: None, rule: None, last_stop: None }
    }

    /// The same solver, with all that it remembers, under another budget.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Calls `listener` with the first plan for a puzzle, and then with each shorter one as it is
    /// found. It is not called for a puzzle in which order matters.
    ///
    /// The calls come one at a time, from any of the search's threads, and the search waits for
    /// them. The outcome's plan is as long as the last one, but may be another by the tie-break.
    ///
    /// ```
    /// use turnover::{Puzzle, Rules, Solver};
    ///
    /// let (sender, lengths) = std::sync::mpsc::channel();
    /// let mut solver = Solver::default().with_plan_listener(move |plan| {
    ///     sender.send(plan.presses()).ok();
    /// });
    /// solver.solve(&Puzzle::new("bwwb/bbwb/bwwb/bwww".parse()?, &Rules::default())?);
    /// assert_eq!(lengths.try_iter().last(), Some(4));
    /// # Ok::<(), turnover::Error>(())
    /// ```
    #[must_use]
    pub fn with_plan_listener(self, listener: impl Fn(&Plan) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Finds the shortest plan, or proves that there is none.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Outcome {
        self.answer(puzzle, Depth::Plan, None, None)
    }

    /// Finds the shortest plan, starting from one that is known to work.
    ///
    /// However soon time runs out, the outcome has a plan that is no longer than `known`, which
    /// holds the count for each button. A proven outcome is the one that [`Solver::solve`] gives.
    ///
    /// # Errors
    /// If `known` does not solve the puzzle, or the puzzle [is ordered](Puzzle::is_ordered).
    pub fn solve_from(&mut self, puzzle: &Puzzle, known: &Grid) -> Result<Outcome, Error> {
        let known = plan_of(puzzle, known)
            .ok_or_else(|| Error::invalid("the plan to start from does not solve the puzzle"))?;
        Ok(self.answer(puzzle, Depth::Plan, Some(&known), None))
    }

    /// Finds some plan, or proves that there is none, without searching for a shorter one.
    ///
    /// The plan is still [`Outcome::Optimal`] where it is plain that none is shorter.
    pub fn solve_any(&mut self, puzzle: &Puzzle) -> Outcome {
        self.answer(puzzle, Depth::IfQuick, None, None)
    }

    /// Finds the length of the shortest plan alone. That is quicker where many plans are equally short.
    pub fn verdict(&mut self, puzzle: &Puzzle) -> Verdict {
        self.solve_for_length(puzzle).verdict()
    }

    /// As [`Solver::verdict`], with the plan or the certificates that it rests on.
    pub(crate) fn solve_for_length(&mut self, puzzle: &Puzzle) -> Outcome {
        self.answer(puzzle, Depth::Length, None, None)
    }

    /// Searches as far as `depth` asks, starting from a plan that has been checked to work.
    pub(crate) fn solve_again(&mut self, puzzle: &Puzzle, depth: Depth, known: &Plan) -> Outcome {
        self.answer(puzzle, depth, Some(known), None)
    }

    /// Solves a puzzle as one step of a job whose time is already running.
    pub(crate) fn solve_within(&mut self, puzzle: &Puzzle, control: &JobControl) -> Outcome {
        let wishes = Wishes { depth: Depth::Plan, listener: None, checkpoint: None };
        Query { puzzle, known: None, wishes, control }.answer(&mut self.rule)
    }

    /// How many plans are as short as `optimal`, which this solver has just proven for a puzzle in
    /// which order does not matter, and the first `wanted` of them. `None` if that is not found out.
    pub(crate) fn count_shortest(
        &mut self,
        puzzle: &Puzzle,
        optimal: &Plan,
        wanted: usize,
        control: &JobControl,
    ) -> Option<(BigUint, Vec<Plan>)> {
        let rule = self.rule.as_mut().filter(|rule| rule.stated == puzzle.frame)?;
        let least = rule.costs.of_plan(&costs::counts_of(&rule.stated, optimal));
        control.post(optimal.length(), optimal.length(), None);
        let (mut count, mut plans) = (BigUint::ZERO, Vec::new());
        // An end before that of the optimal plan has only longer ones.
        for end in puzzle.frame.ends.all().filter(|&end| end >= optimal.goal) {
            let Ok(candidate) = rule.candidate(puzzle.start(), end, Some(optimal)) else {
                continue;
            };
            let wanted = wanted - plans.len();
            let (more, first) = if candidate.only_shortest || candidate.lower_bound > least {
                let own = usize::from(candidate.cost == least);
                (own.into(), vec![candidate.counts; own.min(wanted)])
            } else {
                rule.build_parts(control);
                let (frame, parts) = (&rule.frame, rule.parts.as_ref()?);
                let counted =
                    search::count_shortest(frame, parts, &candidate, least, wanted, control);
                control.unless_stopped(counted)??
            };
            count += more;
            plans.extend(first.into_iter().map(|counts| costs::plan_of(&rule.stated, counts, end)));
        }
        Some((count, plans))
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// As [`Solver::solve`], for a search that goes on from a checkpoint and is saved in it.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn solve_saving(
        &mut self,
        puzzle: &Puzzle,
        known: Option<&Plan>,
        mut checkpoint: Checkpoint,
    ) -> Result<Outcome, Error> {
        let outcome = self.answer(puzzle, Depth::Plan, known, Some(&mut checkpoint));
        // A proof is worth more than the news that it could not be saved.
        checkpoint.failure.filter(|_| !outcome.is_proven()).map_or(Ok(outcome), Err)
    }

    fn answer(
        &mut self,
        puzzle: &Puzzle,
        depth: Depth,
        known: Option<&Plan>,
        checkpoint: Option<&mut Checkpoint>,
    ) -> Outcome {
        let control = &self.budget.start();
        let listener = self.listener.as_deref().map(|listener| listener as &PlanListener);
        let wishes = Wishes { depth, listener, checkpoint };
        let mut outcome = Query { puzzle, known, wishes, control }.answer(&mut self.rule);
        self.last_stop = Some(control.why_unfinished());
        // If other methods kept searching until the time ran out, their plan is still the answer.
        if let (Some(Stopped::Memory(refusal)), Outcome::Unproven(unproven)) =
            (self.last_stop, &mut outcome)
            && control.check().is_err()
        {
            unproven.refusal = Some(refusal);
            self.last_stop = Some(Stopped::Time);
        }
        outcome
    }

    /// What to blame if the last outcome was not proven.
    pub(crate) fn why_unfinished(&self) -> Stopped {
        self.last_stop.unwrap_or(Stopped::Time)
    }
}

/// The plan with these counts, if they solve a puzzle in which order does not matter.
fn plan_of(puzzle: &Puzzle, counts: &Grid) -> Option<Plan> {
    let frame = &puzzle.frame;
    let presses_only_buttons = || counts.nonzero().all(|(place, _)| puzzle.is_button(place));
    if puzzle.is_ordered() || counts.size() != puzzle.plan_size() || !presses_only_buttons() {
        return None;
    }
    let advance = frame.wiring.apply(counts);
    let goal = frame.ends.all().find(|&end| {
        let mut missing = frame.change(puzzle.start(), end).minus(&advance, puzzle.colors());
        missing.clear(frame.ends.ignored.as_ref());
        missing.sum() == 0
    })?;
    Some(Plan::of_counts(frame, counts.clone(), goal))
}

/// One call of a solver.
struct Query<'a, 'b> {
    puzzle: &'a Puzzle,
    /// A plan that has been checked to work.
    known: Option<&'a Plan>,
    wishes: Wishes<'a, 'b>,
    control: &'a JobControl<'a>,
}

impl Query<'_, '_> {
    fn answer(self, last_rule: &mut Option<FactoredRule>) -> Outcome {
        let puzzle = self.puzzle;
        if puzzle.is_ordered() {
            return crate::engine::ordered::solve(puzzle, self.wishes.depth, self.control);
        }
        self.answer_linear(last_rule).shaped(&puzzle.frame.wiring)
    }

    fn answer_linear(self, last_rule: &mut Option<FactoredRule>) -> Outcome {
        // Factor the rule, unless it is that of the last puzzle.
        let frame = &self.puzzle.frame;
        last_rule.take_if(|rule| rule.stated != *frame);
        let rule = match last_rule {
            Some(rule) => rule,
            empty => match self.control.unless_stopped(FactoredRule::new(frame, self.control)) {
                Some(rule) => empty.insert(rule),
                None => return self.cut_short(None, Vec::new()),
            },
        };

        // Each end of the goal gets a plan or a certificate. The puzzle is impossible only if
        // every end has a certificate.
        let mut candidates = Vec::new();
        let mut certificates = Vec::new();
        for (index, end) in frame.ends.all().enumerate() {
            // Two ends take no longer than reading the board did; 255 of them may.
            let is_late = index >= 2 && self.control.check().is_err();
            let room = frame.check_room_for_boards(BOARDS_PER_END).map_err(Stopped::from);
            if is_late || self.control.unless_stopped(room).is_none() {
                return self.cut_short(Some(rule), candidates);
            }
            match rule.candidate(self.puzzle.start(), end, self.known) {
                Ok(candidate) => candidates.push(candidate),
                Err(weights) => certificates.push(Certificate {
                    goal: end,
                    weights,
                    is_flat: !self.puzzle.is_grid(),
                }),
            }
        }
        let Some(shortest) = candidates.iter().min_by_key(|candidate| candidate.cost) else {
            return Outcome::Impossible(Proof::Certificates(certificates));
        };
        if self.wishes.listener.is_some() {
            self.announce(&rule.plan(shortest.clone()));
        }
        rule.choose(candidates, self.wishes, self.control)
    }

    /// The outcome where time or memory ran out before every end was looked at, so that nothing is
    /// bounded.
    fn cut_short(self, rule: Option<&FactoredRule>, candidates: Vec<Candidate>) -> Outcome {
        let plans = candidates.into_iter().filter_map(|candidate| Some(rule?.plan(candidate)));
        let Some(plan) = plans.chain(self.known.cloned()).min_by_key(Plan::rank) else {
            return Outcome::Unknown;
        };
        self.announce(&plan);
        let proof_seconds = match rule {
            Some(rule) => rule.rough_proof_seconds(plan.presses, self.control),
            None => Some(f64::INFINITY),
        };
        Outcome::Unproven(Unproven::new(plan, 0, proof_seconds))
    }

    fn announce(&self, plan: &Plan) {
        if let Some(listener) = self.wishes.listener {
            listener(plan);
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("budget", &self.budget).finish_non_exhaustive()
    }
}

impl FactoredRule {
    fn new(stated: &Arc<Frame>, control: &JobControl) -> Result<Self, Stopped> {
        let frame = stated.one_way();
        let reduction = reduce::reduce(&frame, control)?;
        Ok(Self {
            stated: Arc::clone(stated),
            frame,
            costs: Costs::of(stated),
            radices: reduction.radices(),
            reduction,
            largest_effect: stated.wiring.largest_effect().max(1),
            parts: None,
        })
    }

    fn plan(&self, candidate: Candidate) -> Plan {
        costs::plan_of(&self.stated, candidate.counts, candidate.goal)
    }

    /// Some plan for one end, no longer than a `known` one, or the weights of its certificate.
    fn candidate(
        &self,
        start: &Grid,
        goal: Option<u8>,
        known: Option<&Plan>,
    ) -> Result<Candidate, Grid> {
        let change = self.frame.change(start, goal);
        let mut counts = self.reduction.solve(&change)?;
        let mut cost = self.costs.of_plan(&counts);
        // The counts of a very long order stop at 255, and are then no plan.
        let is_whole = |known: &Plan| known.order.is_none() || known.counts.sum() == known.presses;
        if let Some(known) = known.filter(|known| known.goal == goal && is_whole(known)) {
            let known = costs::counts_of(&self.stated, known);
            let known_cost = self.costs.of_plan(&known);
            if known_cost <= cost {
                (counts, cost) = (known, known_cost);
            }
        }
        // With no quiet pattern this is the only plan. Otherwise a press advances the stones only
        // so far in all, and a move turns no more stones than that.
        let lower_bound = if self.radices.is_empty() {
            cost
        } else {
            let moves = if self.costs.counts_moves() { change.count_nonzero() } else { 0 };
            let at_least = |work: u64| work.div_ceil(self.largest_effect);
            self.costs.of_numbers(at_least(change.sum()), at_least(moves))
        };
        // Plus shapes that cover the change with no overlap can lie in only one way.
        let only_shortest = self.radices.is_empty()
            || cost == 0
            || self.frame.is_plain() && cost * self.largest_effect == change.sum();
        Ok(Candidate { counts, goal, cost, lower_bound, only_shortest })
    }

    fn choose(
        &mut self,
        mut candidates: Vec<Candidate>,
        wishes: Wishes,
        control: &JobControl,
    ) -> Outcome {
        // The first candidate with the lowest bound wins outright if its plan is the only one of
        // that length: no other can be shorter, and none before it as short.
        let lower_bound =
            candidates.iter().map(|candidate| candidate.lower_bound).min().unwrap_or(0);
        let first = candidates.iter().position(|candidate| candidate.lower_bound == lower_bound);
        if let Some(first) = first.filter(|&first| candidates[first].only_shortest) {
            return Outcome::Optimal(self.plan(candidates.swap_remove(first)));
        }

        // Otherwise search, if that was asked for and fits in memory.
        let cost = candidates.iter().map(|candidate| candidate.cost).min().unwrap_or(0);
        let worth_searching = match wishes.depth {
            Depth::Plan => true,
            Depth::Length => cost > lower_bound,
            // A plan that meets the bound is known to be shortest: only the tie-break is left.
            Depth::IfQuick => {
                cost == lower_bound
                    && self.radices.len().saturating_mul(self.frame.wiring.button_count())
                        <= QUICK_CELLS
            }
        };
        let lower_bound = self.costs.length(lower_bound);
        if worth_searching {
            control.post(self.costs.length(cost), lower_bound, None);
            self.build_parts(control);
            if let Some(parts) = &self.parts {
                let outcome = search::shortest(
                    &self.stated,
                    &self.frame,
                    parts,
                    &candidates,
                    wishes,
                    control,
                );
                if let Some(outcome) = control.unless_stopped(outcome) {
                    return outcome;
                }
            }
        }
        let shortest = candidates.into_iter().min_by_key(|candidate| candidate.cost);
        let plan = self.plan(shortest.expect("there is a candidate"));
        let proof_seconds = self.rough_proof_seconds(plan.presses, control);
        Outcome::Unproven(Unproven::new(plan, lower_bound, proof_seconds))
    }

    fn build_parts(&mut self, control: &JobControl) {
        if self.parts.is_none() {
            let parts = Parts::new(&self.frame, &*self.reduction, self.costs, control);
            self.parts = control.unless_stopped(parts).flatten();
        }
    }

    /// `None` where no search would fit in memory.
    fn rough_proof_seconds(&self, presses: u64, control: &JobControl) -> Option<f64> {
        search::rough_proof_seconds(&self.frame, &self.radices, presses, control)
    }
}
