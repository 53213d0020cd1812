//! The three ways to give one puzzle: a file, `--board` and `--all-on`.

use std::io::Read;
use std::path::PathBuf;

use clap::Args;
use turnover::format::{Reader, Symbols};
use turnover::{Goal, Grid, Puzzle, Rules, Size};

use super::RuleArgs;
use crate::exit::Failure;
use crate::terminal::{Input, notes_about};

#[derive(Args)]
#[group(multiple = false)]
pub struct PuzzleArgs {
    /// A board, a button puzzle in JSON or a Flip game ID; `-` for standard input
    file: Option<PathBuf>,
    /// The puzzle itself, with rows joined by `/`
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true)]
    board: Option<String>,
    /// An all-black board, to be made white unless a goal is given
    #[arg(long, value_name = "RxC")]
    all_on: Option<Size>,
}

/// A puzzle, and the symbols in which to show it.
pub struct Loaded {
    pub puzzle: Puzzle,
    pub symbols: Symbols,
}

impl Loaded {
    /// A full board of one colour.
    pub fn filled(size: Size, color: u8, rules: &Rules, flags: &RuleArgs) -> Result<Self, Failure> {
        rules.check(size)?;
        let symbols = flags.symbols_or(Symbols::letters(), rules)?;
        Ok(Self { puzzle: Puzzle::new(Grid::filled(size, color)?.into(), rules)?, symbols })
    }

    fn read<R: Read>(mut reader: Reader<R>, origin: &str) -> Result<Self, Failure> {
        let puzzle = reader.puzzle();
        notes_about(origin, reader.notes());
        Ok(Self { puzzle: puzzle.map_err(Failure::about(origin))?, symbols: reader.symbols() })
    }
}

impl PuzzleArgs {
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.board.is_some() || self.all_on.is_some()
    }

    pub fn is_standard_input(&self) -> bool {
        self.board.is_none() && self.all_on.is_none() && Input::is_standard(self.file.as_deref())
    }

    /// `command` names the help to show if the puzzle would have to be typed.
    pub fn load(&self, flags: &RuleArgs, command: &str) -> Result<Loaded, Failure> {
        let rules = flags.rules()?;
        if let Some(size) = self.all_on {
            let rules = if !flags.has_goal() && rules.goal() == Goal::Any {
                rules.with_goal(Goal::Color(0))
            } else {
                rules
            };
            return Loaded::filled(size, 1, &rules, flags);
        }
        if let Some(text) = &self.board {
            return Loaded::read(flags.set_up(Reader::inline(text), &rules), "--board");
        }
        let Input { name, bytes } = Input::open(self.file.as_deref(), command)?;
        Loaded::read(flags.set_up(Reader::new(bytes), &rules), &name)
    }
}
