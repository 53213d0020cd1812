//! The puzzles that a spec or settings state without any text.

use super::{Builder, GoalSpec, PuzzleSpec, Reading, Settings, Sizes};
use crate::puzzle::error::{Error, Hint};
use crate::puzzle::{Board, Goal, Grid, Puzzle, Rules, Size, Symbols};

impl PuzzleSpec {
    /// The puzzle that this states.
    ///
    /// # Errors
    /// If there is no board, a value is malformed, or the keys do not fit together.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.clone().read(&Settings::default()).map(|reading| reading.puzzle)
    }

    /// The puzzle that this states under `settings`, with any remarks on it.
    ///
    /// # Errors
    /// As for [`PuzzleSpec::puzzle`].
    pub fn read(self, settings: &Settings) -> Result<Reading, Error> {
        Builder::new(self, settings)?.puzzle()
    }
}

impl Settings {
    /// The rules and goal alone. No board is needed.
    pub(crate) fn rules(&self) -> Result<Rules, Error> {
        Builder::under(self)?.rules()
    }

    /// The size of one puzzle: that which was given, or else that of the game.
    pub(crate) fn size_or_usual(&self) -> Result<Size, Error> {
        if self.size == Some(Sizes::Each) {
            let error = Error::invalid("`each` is for a file of boards, but this is one puzzle");
            return Err(error.in_setting("size").with_hint(Hint::OwnSizes));
        }
        Ok(self.size().unwrap_or(self.spec.game.unwrap_or_default().size()))
    }

    /// A white board under these rules.
    pub(crate) fn blank(&self) -> Result<Reading, Error> {
        self.filled(0)
    }

    /// A black board under these rules, to be made white unless they have a goal of their own.
    pub(crate) fn all_on(&self) -> Result<Reading, Error> {
        let mut settings = self.clone();
        if !self.spec.has_goal() && self.spec.usual_rules().goal() == Goal::Any {
            settings.spec.goal = Some(GoalSpec::White);
        }
        settings.filled(1)
    }

    fn filled(&self, color: u8) -> Result<Reading, Error> {
        let (size, builder) = (self.size_or_usual()?, Builder::under(self)?);
        let rules = builder.rules()?;
        // The limit is checked before room is made for the board.
        rules.check(size)?;
        let board = Board::from_parts(Grid::filled(size, color)?, rules.usual_holes(size)?);
        builder.on_grid(board, rules, Symbols::letters())
    }
}
