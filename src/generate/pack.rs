//! Packs that follow a curve, have no two boards alike, or are symmetric.
//!
//! Each par has a source of its own. Boards are taken from the sources in turn, and a source that
//! runs out leaves its share to the others. So nothing needs to be counted beforehand, and when all
//! have run out, the boards that were taken are all that there are.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use super::difficulty;
use super::draw::{Draw, ParSolver, check_room_to_draw};
use super::request::Request;
use super::sources::{Source, Sources};
use super::supply::{self, TABLE_LOG2};
use super::symmetry::{Symmetry, least_image};
use crate::analyze::{Analysis, Table};
use crate::puzzle::budget::{Budget, JobControl};
use crate::puzzle::error::{Error, ErrorKind};
use crate::puzzle::memory::{self, Gauge};
use crate::puzzle::random::Random;
use crate::puzzle::{Frame, Grid, Puzzle};

/// Symmetries and moves take tens of bytes for each stone, where a plain board takes a bit or a
/// byte.
const MAX_STONES: usize = 1_000_000;

/// About the bytes that each stone takes in the outline of a board and in its symmetries.
const SYMMETRY_BYTES: usize = 96;

/// A par is set aside after this many boards in a row were solved or guessed in vain, so that a par
/// which may have no board does not hold up the others.
const MAX_WASTED_BOARDS: usize = 4000;

/// Guessing seldom repeats a board while the game has this many for each one that is wanted. With
/// fewer, they are drawn from a table.
const BOARDS_PER_GUESS: f64 = 256.0;

pub(super) fn generate(
    like: &Puzzle,
    request: &Request,
    budget: &Budget,
) -> Result<Vec<Grid>, Error> {
    request.check(like)?;
    if like.start().size().cells() > MAX_STONES {
        return Err(Error::limit(format!(
            "too many stones: the limit is {MAX_STONES} for boards on a curve, unique or symmetric"
        )));
    }
    if request.unique || request.symmetric {
        memory::check_room(like.start().size().cells() * SYMMETRY_BYTES)?;
    }
    let solvable = request.count() - request.impossible;
    let analysis = Analysis::new(like, budget)?;
    supply::check_totals(&analysis, 0, request.impossible.min(1))?;

    // Decide the range of pars, and whether boards are drawn from a table.
    let has_pars = solvable > 0 && (request.curve || request.presses().is_some());
    let table_log2 =
        if has_pars { TABLE_LOG2 } else { (BOARDS_PER_GUESS * solvable as f64).log2() };
    let control = budget.start();
    let table = Table::new(&analysis, table_log2.min(TABLE_LOG2), &control)?;
    let asked = match &request.presses() {
        _ if !has_pars => None,
        Some(range) => Some(range.clone()),
        None if table.is_some() => Some(1..=u64::MAX),
        None => Some(1..=difficulty::hardest(like, request.seed(), budget)?.presses.max(1)),
    };
    let control = budget.start();
    let mut solver = ParSolver::new(like, &analysis);
    let clip =
        |range| supply::check_presses(&analysis, &mut solver, table.as_ref(), range, 1, &control);
    let pars = asked.as_ref().map(clip).transpose()?;
    let random = Random::new(request.seed());
    let sources =
        Sources::new(like, &analysis, solver, table, request.symmetric, random, &control)?;

    // The time limit is for each board, while progress is reported for the whole request.
    let whole_budget = budget.clone().with_time_limit(None);
    let board_budget = budget.silent();
    let mut builder = PackBuilder {
        sources,
        request,
        symmetries: if request.unique { Symmetry::all_of(like) } else { Vec::new() },
        active: BTreeMap::new(),
        seen: HashSet::new(),
        frame: &like.frame,
        gauge: Gauge::default(),
        progress: whole_budget.start(),
        budget: &board_budget,
        control: board_budget.start(),
    };
    builder.progress.begin_stage();
    let kinds = pars.clone().map_or(vec![Kind::Solvable], |pars| pars.map(Kind::Par).collect());
    let mut boards = builder.gather(kinds, solvable)?;
    check_enough(request, "solvable ", pars.as_ref(), boards.len(), solvable)?;
    let impossible = builder.gather(vec![Kind::Impossible], request.impossible)?;
    check_enough(request, "impossible ", None, impossible.len(), request.impossible)?;

    // The places of the impossible boards must not give them away, so all boards are shuffled. For
    // a curve, the solvable ones are then sorted among the places that they hold.
    boards.extend(impossible);
    builder.sources.random.shuffle(&mut boards);
    if request.curve {
        let is_solvable = |board: &&mut (Kind, Grid)| board.0 != Kind::Impossible;
        let mut rising: Vec<_> = boards.iter_mut().filter(is_solvable).map(|b| b.clone()).collect();
        rising.sort_by_key(|board| board.0);
        boards.iter_mut().filter(is_solvable).zip(rising).for_each(|(slot, board)| *slot = board);
    }
    Ok(boards.into_iter().map(|(_, board)| like.frame.wiring.shaped(board)).collect())
}

/// Fails if fewer boards were `found` than `wanted`, which proves that there are no more. The
/// `adjective` says in the message which boards those are.
fn check_enough(
    request: &Request,
    adjective: &str,
    pars: Option<&RangeInclusive<u64>>,
    found: usize,
    wanted: usize,
) -> Result<(), Error> {
    if found == wanted {
        return Ok(());
    }
    let symmetric = if request.symmetric { "symmetric " } else { "" };
    let boards = match pars {
        Some(pars) => format!("{symmetric}boards that need {}", supply::name_range(pars)),
        None => format!("{symmetric}{adjective}boards"),
    };
    let message = match found {
        0 => format!("this game has no {boards}"),
        _ => {
            let alike =
                if request.unique { ", counting turns and mirror images as one," } else { "" };
            format!("the number of {boards}{alike} is only {found}, and {wanted} were asked for")
        }
    };
    Err(Error::new(ErrorKind::Unmet, message))
}

/// The boards that one source gives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Par(u64),
    Solvable,
    Impossible,
}

/// A source that is being drawn from.
struct ActiveSource {
    source: Source,
    /// The cores that it has given. When it runs out, they are used again with their free stones in
    /// other colours. None are kept if there are no free stones, or if the source never runs out.
    cores: Vec<Grid>,
}

/// Takes boards from the sources, and sees to it that no two are alike.
struct PackBuilder<'a> {
    sources: Sources<'a>,
    request: &'a Request,
    symmetries: Vec<Symmetry>,
    active: BTreeMap<Kind, ActiveSource>,
    /// The least image of each board that was taken.
    seen: HashSet<Grid>,
    frame: &'a Frame,
    gauge: Gauge,
    progress: JobControl<'a>,
    budget: &'a Budget,
    /// The time limit for the next board, which starts afresh when one is found.
    control: JobControl<'a>,
}

impl PackBuilder<'_> {
    /// So many boards of these kinds, or fewer if it is proven that there are no more.
    fn gather(&mut self, mut kinds: Vec<Kind>, count: usize) -> Result<Vec<(Kind, Grid)>, Error> {
        let mut boards = Vec::new();
        let mut set_aside = Vec::new();
        while boards.len() < count {
            // Kinds that were set aside get another chance when no other is left.
            if kinds.is_empty() {
                set_aside.sort_unstable();
                std::mem::swap(&mut kinds, &mut set_aside);
            }
            if kinds.is_empty() {
                break;
            }

            // A round takes a board of each chosen kind. If one has none, the choice is made anew.
            let mut round = BTreeMap::new();
            let chosen = 'choice: loop {
                let chosen = self.choose(&kinds, count - boards.len());
                for &kind in chosen.iter().rev() {
                    if round.contains_key(&kind) {
                        continue;
                    }
                    let was_climbing = !self.sources.solver.has_stopped_climbing;
                    let draw = self.take(kind)?;
                    // The search for hard boards may find the pars that climbing did not.
                    let has_new_hope = was_climbing && self.sources.solver.has_stopped_climbing;
                    if has_new_hope {
                        kinds.append(&mut set_aside);
                        kinds.sort_unstable();
                    }
                    match draw {
                        Draw::Board(board) => drop(round.insert(kind, board)),
                        lack => {
                            set_aside.extend(matches!(lack, Draw::Miss(_)).then_some(kind));
                            kinds.retain(|&other| other != kind);
                            continue 'choice;
                        }
                    }
                    if has_new_hope {
                        continue 'choice;
                    }
                }
                break chosen;
            };
            boards.extend(chosen.iter().filter_map(|kind| round.remove_entry(kind)));
        }
        Ok(boards)
    }

    /// The kinds for the next round. A curve takes as many as there is `room` for, evenly spaced
    /// from the first to the last. Any other pack takes one at random.
    fn choose(&mut self, kinds: &[Kind], room: usize) -> Vec<Kind> {
        match kinds.len() {
            0 | 1 => kinds.to_vec(),
            all if self.request.curve => {
                let steps = (room.min(all) - 1) as u64;
                let index = |step| (step * (all as u64 - 1) + steps / 2) / steps.max(1);
                (0..=steps).map(|step| kinds[index(step) as usize]).collect()
            }
            all => vec![kinds[self.sources.random.below(all)]],
        }
    }

    /// The next board of a kind, with running out of time worded for the whole request.
    fn take(&mut self, kind: Kind) -> Result<Draw, Error> {
        self.take_in_time(kind).map_err(|error| match error.kind() {
            ErrorKind::Stopped => self.request.time_ran_out(self.seen.len()),
            _ => error,
        })
    }

    /// The next board of a kind that is like none taken before it.
    fn take_in_time(&mut self, kind: Kind) -> Result<Draw, Error> {
        check_room_to_draw(self.frame, self.seen.len(), &mut self.gauge)?;
        let sources = &mut self.sources;
        let active = match self.active.entry(kind) {
            Entry::Occupied(active) => active.into_mut(),
            Entry::Vacant(place) => {
                let source = match kind {
                    Kind::Par(par) => sources.of_par(par),
                    Kind::Solvable => sources.solvable(),
                    Kind::Impossible => sources.impossible(&self.control)?,
                };
                place.insert(ActiveSource { source, cores: Vec::new() })
            }
        };
        let mut wasted = 0;
        while wasted < MAX_WASTED_BOARDS {
            self.progress
                .advance((self.seen.len() as f64 / self.request.count() as f64).min(1.0))?;
            self.control.check()?;
            let is_guess = matches!(active.source, Source::Guesses(_));
            let is_whole = matches!(active.source, Source::Impossible(_) | Source::Variants(..));
            let board = match sources.draw(&mut active.source, &self.control)? {
                Draw::Board(board) if is_whole => board,
                Draw::Board(core) => {
                    active
                        .cores
                        .extend((sources.has_free_stones() && !is_guess).then(|| core.clone()));
                    sources.completed(core)
                }
                Draw::Miss(solved) => {
                    wasted = solved.saturating_add(wasted);
                    continue;
                }
                Draw::Empty => match sources.variants(std::mem::take(&mut active.cores)) {
                    Some(variants) => {
                        active.source = variants;
                        continue;
                    }
                    None => return Ok(Draw::Empty),
                },
            };
            if self.seen.insert(least_image(&board, &self.symmetries)) {
                self.control = self.budget.start();
                return Ok(Draw::Board(board));
            }
            wasted += usize::from(is_guess);
        }
        Ok(Draw::Miss(wasted))
    }
}
