//! The problem that a program is to solve: a judge's own, or a teacher's variant of the Turn Over
//! Game. It knows which boards there are, and how an input is written.

use std::io;

use crate::format::dialect::{Framing, Sizes, usual_name};
use crate::format::{Dialect, Reading, Settings, write_judge_file};
use crate::puzzle::budget::Budget;
use crate::puzzle::error::Error;
use crate::puzzle::{Goal, Grid, Puzzle, Rules, Size, Symbols};

/// The most stones of a variant. Some thousands of its boards are solved to choose the inputs.
const MAX_VARIANT_STONES: usize = 400;

/// The cases in an input where the statement sets no limit.
const USUAL_CASES: usize = 20;

/// One case of an input.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct TestCase {
    pub(super) board: Grid,
    /// Its name, if the judge has names and this one is meant to be awkward.
    pub(super) name: Option<String>,
}

impl From<Grid> for TestCase {
    fn from(board: Grid) -> Self {
        Self { board, name: None }
    }
}

/// The cases of one run.
pub(super) type Input = Vec<TestCase>;

/// What a program is tested on: the rules, and the layouts of the input and the output.
#[derive(Debug, Clone)]
pub struct Problem {
    dialect: Dialect,
    rules: Rules,
    symbols: Symbols,
    /// For a variant: one of its boards.
    like: Option<Puzzle>,
    /// What finding the right answer to one board may take.
    pub(super) budget: Budget,
}

impl From<Dialect> for Problem {
    fn from(dialect: Dialect) -> Self {
        // A judge's boards are small enough to need no time limit, and one thread leaves the other
        // cores to the program.
        let budget = Budget::default().with_threads(1).with_time_limit(None);
        Self { dialect, rules: dialect.rules(), symbols: dialect.symbols(), like: None, budget }
    }
}

impl Problem {
    /// The size and the rules of `settings`, in the layouts of the Turn Over Game. Each board is
    /// solved within `budget`.
    ///
    /// # Errors
    /// If the settings do not fit together, or a board has over 400 stones.
    pub fn variant(settings: &Settings, budget: &Budget) -> Result<Self, Error> {
        let size = settings.size_or_usual()?;
        if size.cells() > MAX_VARIANT_STONES {
            return Err(Error::limit(format!(
                "a board of {size} is too large to test a program on: the limit is {MAX_VARIANT_STONES} stones"
            )));
        }
        let Reading { puzzle, symbols, .. } = settings.blank()?;
        let usual = Self::from(Dialect::TURN_OVER);
        let variant = Self {
            rules: settings.rules()?,
            symbols,
            like: Some(puzzle),
            budget: budget.silent().with_threads(1),
            ..usual
        };
        Ok(if variant.asks_the_same_as(&usual) { usual } else { variant })
    }

    /// The judge whose layouts and limits it has.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Whether its size, rules or symbols are not the judge's own.
    pub fn is_variant(&self) -> bool {
        self.like.is_some()
    }

    /// The characters for the colours.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The number of colours.
    pub fn colors(&self) -> u8 {
        self.rules.colors()
    }

    /// Whether it is the 4×4 game itself, whose answers need no search.
    pub(super) fn is_the_turn_over_game(&self) -> bool {
        self.dialect == Dialect::TURN_OVER && !self.is_variant()
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn sizes(&self) -> Sizes {
        self.like.as_ref().map_or(self.dialect.0.sizes, |like| Sizes::Fixed(like.start().size()))
    }

    pub(super) fn cases_per_input(&self) -> usize {
        self.dialect.most_cases().unwrap_or(USUAL_CASES)
    }

    /// The name that ends an input, if the cases have names.
    pub(super) fn last_name(&self) -> Option<&'static str> {
        if let Framing::NamedUntil(end) = self.dialect.0.framing { Some(end) } else { None }
    }

    /// Whether a program that is right for one of the two is right for the other.
    pub(super) fn asks_the_same_as(&self, other: &Self) -> bool {
        let question = |problem: &Self| {
            let own = problem.dialect.0;
            let size = problem.sizes().usual();
            let layouts = (own.framing, own.heading, own.reply, problem.dialect.impossible());
            let board = problem.puzzle(&Grid::uniform(size, 0));
            (layouts, problem.sizes(), problem.symbols.clone(), board)
        };
        question(self) == question(other)
    }

    pub(super) fn puzzle(&self, board: &Grid) -> Puzzle {
        let puzzle = match &self.like {
            Some(like) => like.with_start(board.clone()),
            None => self.dialect.puzzle(board.clone()),
        };
        puzzle.expect("boards are made only in the problem's sizes and colours")
    }

    /// The puzzle of one case, with the name that it has as case `number` of an input.
    pub(super) fn puzzle_of(&self, case: &TestCase, number: u64) -> Puzzle {
        let puzzle = self.puzzle(&case.board);
        match self.last_name() {
            Some(_) => puzzle.with_name(case.name.clone().unwrap_or_else(|| usual_name(number))),
            None => puzzle,
        }
    }

    /// The board with these colours, less any that fall on holes.
    pub(super) fn board(&self, size: Size, cells: &[u8]) -> Grid {
        self.puzzle(&Grid::from_cells(size, cells)).start().clone()
    }

    /// The ways to meet the goal: each colour that will do, or `None` for a picture.
    pub(super) fn ends(&self) -> Vec<Option<u8>> {
        match self.rules.goal() {
            Goal::Any => (0..self.colors()).map(Some).collect(),
            Goal::Color(color) => vec![Some(color)],
            Goal::Picture(_) => vec![None],
        }
    }

    /// The simplest board, which meets the goal already.
    pub(super) fn plain(&self, size: Size) -> Grid {
        self.scrambled(size, self.ends()[0], [])
    }

    /// The board on which every stone is one colour further on.
    pub(super) fn inverted(&self, board: &Grid) -> Grid {
        let next = |color: &u8| (color + 1) % self.colors();
        self.board(board.size(), &board.cells().iter().map(next).collect::<Vec<u8>>())
    }

    /// The board that comes to `end` if each of these places is pressed so many times. Places that
    /// cannot be pressed are passed over.
    pub(super) fn scrambled(
        &self,
        size: Size,
        end: Option<u8>,
        presses: impl IntoIterator<Item = (usize, u8)>,
    ) -> Grid {
        let mut plan = Grid::uniform(size, 0);
        let blank = self.puzzle(&plan);
        for (place, count) in presses.into_iter().filter(|&(place, _)| blank.is_button(place)) {
            plan.set(place, count);
        }
        blank.frame.start_of(&plan, end)
    }

    /// Whether the statement allows this board.
    pub(super) fn allows(&self, board: &Grid) -> bool {
        self.sizes().allow(board.size())
            && (self.dialect.may_start_solved() || !self.puzzle(board).is_solved())
    }

    /// The text of an input.
    pub(super) fn text_of(&self, input: &Input) -> String {
        let write = |text: &mut Vec<u8>| -> io::Result<()> {
            let Some(like) = &self.like else {
                let boards = input.iter().map(|case| (case.name.as_deref(), &case.board));
                return self.dialect.write_input(text, boards);
            };
            let boards: Vec<Grid> = input.iter().map(|case| case.board.clone()).collect();
            write_judge_file(text, like, &boards, &self.symbols)
        };
        let mut text = Vec::new();
        write(&mut text).expect("writing to memory does not fail");
        String::from_utf8(text).expect("only text was written")
    }
}
