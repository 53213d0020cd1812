//! Where the boards of a pack come from: for each kind that is wanted, the best source of it.
//!
//! A source lists its boards wherever it can, so that its end proves that there are no more. Only
//! where there are too many to list does it guess.
//!
//! Most sources give *cores*. A core is a board in which the stones that the goal leaves open have no
//! colour yet. Those colours change nothing about a solution, so they are chosen afterwards.

use std::collections::BTreeMap;

use super::draw::{Draw, ParSolver, is_impossible, random_end};
use super::mirrored::{MAX_PLACES, MirroredBoards, judged_pairs};
use super::moves::{Moves, Numbering};
use super::random_order::RandomOrder;
use super::symmetry::Symmetry;
use crate::analyze::{Analysis, Table};
use crate::puzzle::budget::{JobControl, Stopped};
use crate::puzzle::error::{Error, ErrorKind};
use crate::puzzle::random::Random;
use crate::puzzle::{Grid, Plan, Puzzle};

/// The plans of one length are listed if there are at most this many, and guessed otherwise. Where
/// most are thrown away because their boards are not symmetric, each costs a pass over its stones,
/// so the limit is then on plans times stones.
const MAX_PLANS: usize = 1 << 25;

/// If a game has at most this many symmetric boards, those of one par are found by solving them
/// all, one by one.
const MAX_SOLVED_SYMMETRIC: usize = 1 << 19;

/// One way to get boards of one kind, with how far it has come.
pub(super) enum Source {
    /// Boards of the table, numbered from the first board of this par on.
    Table(usize, RandomOrder),
    /// Every plan of one length, to each end. With `is_paired`, only the symmetric ones.
    Plans { par: u64, is_paired: bool, numbering: Numbering, order: RandomOrder },
    /// The symmetric boards: any of them, or those of one par.
    Mirrored(Option<u64>),
    /// Random plans: of any length, or changed until their boards have one par.
    Guesses(Option<u64>),
    /// Every way to colour the stones, of which the impossible ones are kept. These are whole boards.
    Impossible(RandomOrder),
    /// The cores of a source that has run out, with every colouring of the stones left open. These
    /// are whole boards.
    Variants(Vec<Grid>, RandomOrder),
}

/// Makes the sources for one game, and holds what they share.
pub(super) struct Sources<'a> {
    like: &'a Puzzle,
    analysis: &'a Analysis,
    table: Option<Table<'a>>,
    singles: Moves,
    symmetric: Option<Symmetric>,
    /// The open stones whose colours can be chosen freely, because no judged image fixes them.
    free: Vec<usize>,
    pub(super) solver: ParSolver<'a>,
    pub(super) random: Random,
}

/// What is needed where each board must be its own mirror image.
struct Symmetric {
    mirror: Symmetry,
    pairs: Moves,
    /// Whether every plan for a symmetric board is itself symmetric.
    has_only_paired_plans: bool,
    /// Every symmetric solvable board, unless the game is too large for that.
    boards: Option<(MirroredBoards, RandomOrder)>,
    /// Whether there are at most [`MAX_SOLVED_SYMMETRIC`] of those.
    are_few: bool,
    /// The boards that were solved while another par was sought, kept until theirs is wanted.
    by_par: BTreeMap<u64, Vec<Grid>>,
}

impl Symmetric {
    fn new(like: &Puzzle, analysis: &Analysis, control: &JobControl) -> Result<Self, Error> {
        let mirror = Symmetry::mirror_of(like).ok_or_else(|| {
            let why = "the outline of its stones is not the same from the left as from the right";
            Error::new(ErrorKind::Unmet, format!("no board of this game is symmetric: {why}"))
        })?;
        let keeps_rules = mirror.keeps_rules(like);
        let boards = MirroredBoards::new(like, &mirror, control)?.map(|boards| {
            let order = RandomOrder::new(boards.radices());
            (boards, order)
        });
        if boards.is_none() && !keeps_rules {
            return Err(Error::limit(format!(
                "too many stones or buttons: the limit is {MAX_PLACES} for symmetric boards whose press, locks or goal are not symmetric"
            )));
        }
        Ok(Self {
            pairs: Moves::mirrored(like, &mirror),
            mirror,
            has_only_paired_plans: keeps_rules && analysis.nullity() == 0,
            are_few: boards
                .as_ref()
                .is_some_and(|(_, order)| order.has_at_most(MAX_SOLVED_SYMMETRIC)),
            boards,
            by_par: BTreeMap::new(),
        })
    }
}

impl<'a> Sources<'a> {
    pub(super) fn new(
        like: &'a Puzzle,
        analysis: &'a Analysis,
        solver: ParSolver<'a>,
        table: Option<Table<'a>>,
        is_symmetric: bool,
        random: Random,
        control: &JobControl,
    ) -> Result<Self, Error> {
        let symmetric =
            is_symmetric.then(|| Symmetric::new(like, analysis, control)).transpose()?;
        let singles = Moves::single(like);
        let mut sources =
            Self { like, analysis, table, singles, symmetric, free: Vec::new(), solver, random };
        let is_free = |&stone: &usize| {
            !like.frame.is_judged(stone) && !like.frame.is_judged(sources.image_of(stone))
        };
        sources.free = sources.deciding_stones().filter(is_free).collect();
        Ok(sources)
    }

    /// The source of solvable boards, whatever their par.
    pub(super) fn solvable(&self) -> Source {
        match (&self.symmetric, &self.table) {
            (Some(Symmetric { boards: Some(_), .. }), _) => Source::Mirrored(None),
            (None, Some(table)) => {
                let boards = table.levels().iter().map(|level| level.len()).sum();
                Source::Table(0, RandomOrder::new(vec![boards]))
            }
            _ => Source::Guesses(None),
        }
    }

    /// The source of the boards with this par.
    pub(super) fn of_par(&self, par: u64) -> Source {
        let plans = |is_paired: bool, most: usize| {
            let numbering = self.moves(is_paired).numbering(par as usize, most)?;
            let order =
                RandomOrder::new(vec![numbering.count(), self.like.frame.ends.all().count()]);
            Some(Source::Plans { par, is_paired, numbering, order })
        };
        let listed = match (&self.symmetric, &self.table) {
            (None, Some(table)) => {
                let level = table.levels()[par as usize];
                Some(Source::Table(par as usize, RandomOrder::new(vec![level.len()])))
            }
            (None, None) => plans(false, MAX_PLANS),
            (Some(Symmetric { has_only_paired_plans: true, .. }), _) => plans(true, MAX_PLANS),
            (Some(Symmetric { are_few: true, .. }), _) => Some(Source::Mirrored(Some(par))),
            (Some(_), _) => plans(false, MAX_PLANS / self.like.start().size().cells()),
        };
        listed.unwrap_or(Source::Guesses(Some(par)))
    }

    /// The source of impossible boards, which is empty if the game has none.
    ///
    /// If the white board is solvable, then so is any sum of solvable boards. Every board is a sum
    /// of boards with one stone (and its image), so only those and the white one need to be tried.
    /// If one of them is impossible, at least half of all boards are, and drawing soon finds them.
    pub(super) fn impossible(&self, control: &JobControl) -> Result<Source, Error> {
        let stones: Vec<usize> = self.deciding_stones().collect();
        for stone in [None].into_iter().chain(stones.iter().map(Some)) {
            control.check()?;
            let white = Grid::uniform(self.like.start().size(), 0);
            if self.is_impossible(&self.painted(white, stone.map(|&stone| (stone, 1))))? {
                let radices = vec![self.like.colors().into(); stones.len()];
                return Ok(Source::Impossible(RandomOrder::new(radices)));
            }
        }
        Ok(Source::Impossible(RandomOrder::new(vec![0])))
    }

    /// The source that takes over from one which gave only these `cores`, if there is more to give.
    pub(super) fn variants(&self, cores: Vec<Grid>) -> Option<Source> {
        let mut radices = vec![usize::from(self.like.colors()); self.free.len()];
        radices.push(cores.len());
        (!cores.is_empty()).then(|| Source::Variants(cores, RandomOrder::new(radices)))
    }

    pub(super) fn has_free_stones(&self) -> bool {
        !self.free.is_empty()
    }

    /// A board with this core, and random colours where they are free.
    pub(super) fn completed(&mut self, core: Grid) -> Grid {
        let colors = usize::from(self.like.colors());
        let digits: Vec<usize> = self.free.iter().map(|_| self.random.below(colors)).collect();
        self.with_open_stones(core, &digits)
    }

    /// The next core of a source, or its next whole board if it is one that gives those.
    pub(super) fn draw(
        &mut self,
        source: &mut Source,
        control: &JobControl,
    ) -> Result<Draw, Error> {
        let frame = &self.like.frame;
        let digits = match source {
            Source::Mirrored(par) => return self.mirrored(*par, control),
            Source::Guesses(Some(par)) => return Ok(self.scrambled(*par, control)?),
            Source::Guesses(None) => {
                let moves = self.symmetric.as_ref().map_or(&self.singles, |all| &all.pairs);
                let plan = moves.any_plan(&mut self.random);
                let end = self.end();
                return Ok(Draw::Board(frame.start_of(&plan, end)));
            }
            Source::Table(_, order)
            | Source::Plans { order, .. }
            | Source::Impossible(order)
            | Source::Variants(_, order) => order.next(&mut self.random),
        };
        let Some(digits) = digits else { return Ok(Draw::Empty) };
        let board = match source {
            Source::Table(first, _) => self.table.as_ref().and_then(|table| {
                let mut states = table.levels().into_iter().skip(*first).flatten();
                Some(table.board(*states.nth(digits[0])?))
            }),
            Source::Plans { par, is_paired, numbering, .. } => {
                let plan = self.moves(*is_paired).numbered(numbering, digits[0]);
                let board = frame.start_of(&plan, frame.ends.all().nth(digits[1]).flatten());
                let is_wanted = self.is_symmetric_enough(&board);
                if is_wanted && self.solver.shortest(board.clone(), control)?.presses() < *par {
                    return Ok(Draw::Miss(1));
                }
                is_wanted.then_some(board)
            }
            Source::Variants(cores, _) => {
                Some(self.with_open_stones(cores[digits[self.free.len()]].clone(), &digits))
            }
            _ => {
                let white = Grid::uniform(frame.wiring.size, 0);
                let board = self.painted(white, self.deciding_stones().zip(digits));
                self.is_impossible(&board)?.then_some(board)
            }
        };
        Ok(board.map_or(Draw::Miss(0), Draw::Board))
    }

    /// The next symmetric board. If a par is wanted, a board is solved and filed under its own par,
    /// from where a later call takes it.
    fn mirrored(&mut self, par: Option<u64>, control: &JobControl) -> Result<Draw, Error> {
        let Some(Symmetric { boards: Some((boards, order)), by_par, .. }) = &mut self.symmetric
        else {
            return Ok(Draw::Empty);
        };
        if let Some(board) = par.and_then(|par| by_par.get_mut(&par)?.pop()) {
            return Ok(Draw::Board(board));
        }
        let Some(digits) = order.next(&mut self.random) else { return Ok(Draw::Empty) };
        let board = boards.board(&digits);
        if par.is_none() {
            return Ok(Draw::Board(board));
        }
        let own_par = self.solver.shortest(board.clone(), control)?.presses();
        by_par.entry(own_par).or_default().push(board);
        Ok(Draw::Miss(0))
    }

    /// Scrambles an end with about `par` presses, and climbs from there to a board of that par.
    fn scrambled(&mut self, par: u64, control: &JobControl) -> Result<Draw, Stopped> {
        if self.symmetric.is_none()
            && let Some(draw) = self.solver.hard_board(&(par..=par), &mut self.random, control)?
        {
            return Ok(draw);
        }
        let end = self.end();
        let moves = self.symmetric.as_ref().map_or(&self.singles, |symmetric| &symmetric.pairs);
        let scramble = moves.scramble(par as usize, &mut self.random);
        let mut start = self.like.frame.start_of(&scramble, end);
        if let Some(Symmetric { boards: Some((boards, _)), .. }) = &self.symmetric {
            // Paired presses may reach only a few of the symmetric boards, or none if the goal is
            // not symmetric. So half of the climbs start from any symmetric board instead.
            if !self.is_symmetric_enough(&start) || self.random.below(2) == 0 {
                let Some(digits) = RandomOrder::new(boards.radices()).next(&mut self.random) else {
                    return Ok(Draw::Empty);
                };
                start = boards.board(&digits);
            }
        }
        let nudge = |plan: &Plan| {
            (!moves.is_empty()).then(|| {
                let mut counts = plan.counts().clone();
                moves.nudge(&mut counts, plan.presses() < par, &mut self.random);
                counts
            })
        };
        self.solver.climb(start, &(par..=par), nudge, control)
    }

    fn moves(&self, is_paired: bool) -> &Moves {
        let symmetric = self.symmetric.as_ref().filter(|_| is_paired);
        symmetric.map_or(&self.singles, |symmetric| &symmetric.pairs)
    }

    fn end(&mut self) -> Option<u8> {
        random_end(&self.like.frame, &mut self.random)
    }

    fn is_impossible(&self, board: &Grid) -> Result<bool, Error> {
        Ok(is_impossible(&self.like.frame, self.analysis.reduction()?, board))
    }

    /// Whether a core is symmetric, or need not be.
    fn is_symmetric_enough(&self, core: &Grid) -> bool {
        self.symmetric.as_ref().is_none_or(|symmetric| {
            let mut pairs = judged_pairs(&self.like.frame, &symmetric.mirror);
            pairs.all(|(stone, image)| core.cell(stone) == core.cell(image))
        })
    }

    /// The stone that must have the same colour as this one: itself, unless boards are symmetric.
    fn image_of(&self, stone: usize) -> usize {
        self.symmetric.as_ref().map_or(stone, |symmetric| symmetric.mirror.of(stone))
    }

    /// The stones whose colours decide a board: one of each mirrored pair if boards are symmetric,
    /// and otherwise all.
    fn deciding_stones(&self) -> impl Iterator<Item = usize> {
        let stones = 0..self.like.start().size().cells();
        stones.filter(|&stone| !self.like.is_hole(stone) && stone <= self.image_of(stone))
    }

    /// Gives each of these stones, and its image, a colour.
    fn painted(&self, board: Grid, colors: impl IntoIterator<Item = (usize, usize)>) -> Grid {
        let mut cells = board.cells();
        for (stone, color) in colors {
            cells[stone] = color as u8;
            cells[self.image_of(stone)] = color as u8;
        }
        Grid::from_cells(board.size(), &cells)
    }

    /// Colours the open stones of a core. One whose image is judged takes the colour of that image,
    /// and the free ones take the `digits` in turn.
    fn with_open_stones(&self, core: Grid, digits: &[usize]) -> Grid {
        let Some(open) = &self.like.frame.ends.ignored else { return core };
        let copies: Vec<(usize, usize)> =
            open.ones().map(|stone| (stone, core.cell(self.image_of(stone)).into())).collect();
        let free = self.free.iter().copied().zip(digits.iter().copied());
        self.painted(core, copies.into_iter().chain(free))
    }
}
