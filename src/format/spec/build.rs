//! From a stated puzzle to a checked one: the one place where keys and values become rules.

use std::sync::Arc;

use super::rows::Form;
use super::rows_in::at_its_cell;
use super::{Colors, GoalSpec, KEYS, Key, PuzzleSpec, Rows, Settings};
use crate::format::flip;
use crate::format::text::shape::{Shape, folded, is_flat};
use crate::format::text::{Alphabet, Input, Role, RowReader, SizeLine, board};
use crate::puzzle::error::{Error, Hint, Remark, counted, quoted};
use crate::puzzle::limits;
use crate::puzzle::{
    Board, Button, Ends, Frame, Goal, Grid, Mechanism, Picture, Puzzle, Rules, Size, Symbols,
    Wiring,
};
use crate::verify::{Claim, verify};

/// Up to this size, solving a level once more to check it takes no time to speak of.
const MAX_RECHECKED_STONES: usize = 100;

/// A puzzle, and what was learnt in reading it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Reading {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The symbols in which it was written, and so should be shown.
    pub symbols: Symbols,
    /// What was skipped or assumed.
    pub remarks: Vec<Remark>,
}

/// Builds one puzzle.
pub(crate) struct Builder<'a> {
    /// What the input states, with the caller's settings laid over it.
    spec: PuzzleSpec,
    /// Where the input is a level from `generate`: its plan, which shows its rules.
    level_plan: Option<Rows>,
    settings: &'a Settings,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(mut stated: PuzzleSpec, settings: &'a Settings) -> Result<Self, Error> {
        // A line of `generate` is read by the puzzle file in it.
        let is_of_puzzle =
            |key: &Key| !matches!(key.name, "goal" | "fewest" | "name") && stated.is_set(key.name);
        if stated.puzzle.is_some() && (stated.status.is_none() || KEYS.iter().any(is_of_puzzle)) {
            return Err(Error::invalid(
                "`puzzle` holds the board and all the rules of a level, so none may stand beside it",
            ));
        }
        let stated = stated.puzzle.take().map_or(stated, |file| *file);
        let mut spec = stated.overridden_by(&settings.spec)?;
        spec.symbols.take_if(|symbols| symbols.is_numbers());
        if spec.goal.is_some() && spec.target.is_some() {
            return Err(Error::invalid("`goal` and `target` cannot both be given"));
        }
        let level_plan = spec.plan.take().filter(|_| spec.is_level());
        Ok(Self { spec, level_plan, settings })
    }

    /// For an input that states nothing but its stones.
    pub(crate) fn under(settings: &'a Settings) -> Result<Self, Error> {
        Self::new(PuzzleSpec::default(), settings)
    }

    /// The puzzle whose stones are in the spec itself.
    pub(crate) fn puzzle(mut self) -> Result<Reading, Error> {
        let (flip_id, has_buttons) = (self.spec.flip_id(), self.spec.buttons.is_some());
        let has_names = self.spec.names.is_some() || self.spec.labels.is_some();
        let fault = match (self.spec.board.take(), self.spec.start.take()) {
            _ if has_names && !has_buttons => {
                "missing key `buttons`, which `names` and `labels` are for"
            }
            (None, Some(rows)) if has_buttons => return self.buttons("start", rows),
            (None, Some(Rows(Form::Flat(_)))) if self.settings.size().is_none() => {
                "missing key `buttons`: a `start` that is one list belongs to a button puzzle, whose file or generated level needs its buttons beside it; a board is a list of rows"
            }
            (None, Some(rows)) => return self.grid("start", rows),
            (Some(rows), None) if !has_buttons => {
                let Some(id) = flip_id else { return self.grid("board", rows) };
                return self.flip(flip::parse(&id).map_err(|error| error.in_value_of("board"))?);
            }
            (None, None) if has_buttons => "missing key `start`",
            (None, None) => "missing key `board`",
            (Some(_), _) => {
                "`board` is for a grid, and `start` with `buttons` for a button puzzle: give one or the other"
            }
        };
        Err(Error::invalid(fault))
    }

    /// The rules and goal. A picture is read last, since its text depends on the colours.
    pub(crate) fn rules(&self) -> Result<Rules, Error> {
        self.check_mechanism()?;
        let spec = &self.spec;
        let usual = spec.game.map_or_else(Rules::default, Rules::new);
        let mut rules = Rules {
            colors: spec.colors_or_usual(),
            wrap: spec.wrap.unwrap_or(usual.wrap),
            lit_only: spec.lit_only.unwrap_or(usual.lit_only),
            fewest: spec.fewest.unwrap_or(usual.fewest),
            press: spec.press.clone().unwrap_or(usual.press),
            ..usual
        };
        limits::check_colors(rules.colors())?;
        if let Some(symbols) = &self.spec.symbols {
            symbols.check(rules.colors()).map_err(|error| self.blame("symbols", error))?;
        }
        rules.goal = self.goal()?;
        if let Some(rows) = self.spec.locked.clone() {
            let locks = self.rows_in("locked", rows, Role::Locks)?.0.into_board().into_parts().0;
            if let Some((_, mark)) = locks.first_at_least(2) {
                let message = format!("the mark {mark} is out of range, expected 0 to 1");
                return Err(self.blame("locked", Error::invalid(message)));
            }
            rules.locked = Some(locks);
        }
        Ok(self.settings.size().into_iter().fold(rules, with_folded_rows))
    }

    /// Checks the keys that only a button puzzle may have.
    fn check_mechanism(&self) -> Result<(), Error> {
        let spec = &self.spec;
        let stone_colors = spec.colors.as_ref().and_then(Colors::each);
        let key = ["stops", "reversible"].into_iter().find(|key| spec.is_set(key));
        let rule = stone_colors.map(|_| "a list of `colors`".into()).or(key.map(quoted));
        if let Some(rule) = rule.filter(|_| spec.buttons.is_none()) {
            return Err(Error::invalid(format!(
                "{rule} is for a button puzzle, with `start` and `buttons`, but this is a board on a grid"
            )));
        }
        stone_colors.into_iter().flatten().try_for_each(|&colors| limits::check_colors(colors))
    }

    /// The puzzle on a board that was written in the symbols `found`.
    pub(crate) fn on_grid(
        &self,
        board: Board,
        rules: Rules,
        found: Symbols,
    ) -> Result<Reading, Error> {
        let mut board = self.sized(board)?;
        // An older level has 0 at its holes, which only the rules of a cube can put back.
        if self.level_plan.is_some() && board.holes().is_none() {
            let holes = rules.usual_holes(board.size())?;
            board = board.with_holes(holes.iter().flat_map(|holes| holes.ones()))?;
        }
        let rules = with_folded_rows(rules, board.size());
        let puzzle = Puzzle::new(board, &rules).map_err(|error| {
            if self.level_plan.is_some() { error.with_hint(Hint::Rules) } else { error }
        })?;
        self.check_level_plan(&puzzle)?;
        Ok(self.labelled(puzzle, found))
    }

    /// The puzzle of a Flip game, which has its own wiring and the goal white.
    pub(crate) fn flip(&self, (wiring, start): (Wiring, Grid)) -> Result<Reading, Error> {
        refuse(&self.spec, "a Flip game ID", "symbols game press wrap")?;
        let rules = self.rules()?;
        PuzzleSpec::default().check_colors(self.spec.colors.as_ref())?;
        let wiring = wiring.lit_only(rules.lit_only).locking(rules.locked.as_ref())?;
        let ends = Ends::new(rules.goal.unwrap_or(Goal::Color(0)), &wiring)?;
        let frame = Frame { wiring, ends, fewest: rules.fewest };
        frame.check_limit()?;
        self.check_size(start.size())?;
        Ok(self.labelled(Puzzle::framed(Arc::new(frame), start)?, Symbols::default()))
    }

    /// The button puzzle whose start is `rows`, the value of `key`.
    pub(crate) fn buttons(&mut self, key: &'static str, rows: Rows) -> Result<Reading, Error> {
        refuse(&self.spec, "a button puzzle", "locked game press wrap lit_only")?;
        let rules = self.rules()?;
        let (start, found) = self.rows_in(key, rows, Role::Board)?;
        let start = self.sized(start.into_board())?;
        let stones = start.colors_of_stones();

        let steps = self.spec.buttons.take().unwrap_or_default();
        let names = self.spec.names.take().unwrap_or_else(|| vec![None; steps.len()]);
        let labels = self.spec.labels.take().unwrap_or_default();
        check_length("`names`", names.len(), steps.len(), "button")?;
        if !labels.is_empty() {
            let name = if key == "board" { "the board" } else { "`start`" };
            check_length(name, stones.len(), labels.len(), "named stone")?;
        }
        let mechanism = Mechanism {
            stone_colors: self.spec.colors.as_ref().and_then(Colors::each).map(Vec::from),
            stops: self.spec.stops == Some(true),
            lit_only: false,
            reversible: self.spec.reversible == Some(true),
        };
        if let Some(each) = &mechanism.stone_colors {
            check_length("`colors`", each.len(), stones.len(), "stone")?;
        }
        let goal = match rules.goal.clone().unwrap_or(Goal::Any) {
            Goal::Picture(picture) => Goal::Picture(picture.along_stones(&start)?),
            goal => goal,
        };
        let buttons = steps.into_iter().zip(names).map(|(steps, name)| {
            let button = name.into_iter().fold(Button::default(), Button::with_name);
            steps
                .iter()
                .fold(button, |button, step| button.with_stone(step.stone.into(), step.by.into()))
        });
        let mut puzzle = Puzzle::with_mechanism(rules.colors(), &stones, buttons, goal, mechanism)?
            .with_fewest(rules.fewest);
        puzzle.labels_mut().stones = labels;
        if start.size() != Size::row(stones.len()) {
            puzzle.labels_mut().outline = Some(start);
        }
        Ok(self.labelled(puzzle, found))
    }

    /// Gives a puzzle the name and symbols that were stated for it.
    fn labelled(&self, mut puzzle: Puzzle, found: Symbols) -> Reading {
        let takes_any_color = *puzzle.goal() == Goal::Any;
        let labels = puzzle.labels_mut();
        labels.may_want_all_off = takes_any_color
            && self.spec.game.is_none()
            && !self.spec.has_goal()
            && found != Symbols::letters();
        labels.name.clone_from(&self.spec.name);
        labels.symbols.clone_from(&self.spec.symbols);
        let symbols = self.spec.symbols.clone().unwrap_or(found);
        Reading { puzzle, symbols, remarks: Vec::new() }
    }

    fn grid(&self, key: &'static str, rows: Rows) -> Result<Reading, Error> {
        let rules = self.rules()?;
        let (board, found) = self.rows_in(key, rows, Role::Board)?;
        let mut board = board.into_board();
        if self.spec.is_bare {
            board = Shape::default().settle(board, self.settings.stated_size())?;
        }
        self.on_grid(board, rules, found)
    }

    fn goal(&self) -> Result<Option<Goal>, Error> {
        let symbols = self.spec.symbols.as_ref();
        // A puzzle file has one reading, but a goal that was typed beside it may have two.
        if let Some(typed) = &self.settings.spec.goal {
            typed.check_is_clear(symbols).map_err(|error| error.in_setting("goal"))?;
        }
        let (key, rows) = match (&self.spec.goal, &self.spec.target) {
            (None, None) => return Ok(None),
            (None, Some(rows)) => ("target", rows),
            (Some(GoalSpec::Stones(rows)), _) => ("goal", rows),
            (Some(goal), _) => {
                return goal
                    .in_symbols(symbols)
                    .map(Some)
                    .map_err(|error| self.blame("goal", error));
            }
        };
        Ok(Some(Goal::Picture(self.rows_in(key, rows.clone(), Role::Target)?.0)))
    }

    /// The rows that are the value of `key`, and the symbols that they are written in.
    fn rows_in(
        &self,
        key: &'static str,
        rows: Rows,
        role: Role,
    ) -> Result<(Picture, Symbols), Error> {
        let mut alphabet = self.spec.alphabet(role, self.settings.empty);
        let (text, lines) = match rows.0 {
            Form::Text(text) => (text, Vec::new()),
            Form::Lines(lines) => (lines.join("\n"), lines),
            // Lists are read before the press is known, and so may be ragged.
            Form::Lists(board) | Form::Flat(board) => {
                return match board.stones().lengths() {
                    Some(lengths) if !alphabet.is_ragged => {
                        Err(self.blame(key, lengths.not_a_rectangle()))
                    }
                    _ if role == Role::Target => Ok((Picture::of_gaps(board), Symbols::default())),
                    _ => Ok((board.into(), Symbols::default())),
                };
            }
        };
        if role == Role::Target {
            alphabet.take_digits_in(&text);
        }
        // Only a board that is one text may begin with its size.
        let read =
            read_rows(&text, alphabet, key == "board" && lines.is_empty(), self.settings.size());
        read.map_err(|error| self.blame(key, at_its_cell(error, &lines)))
    }

    fn sized(&self, board: Board) -> Result<Board, Error> {
        let board = folded(board, self.settings.size());
        self.check_size(board.size()).map(|()| board)
    }

    fn check_size(&self, found: Size) -> Result<(), Error> {
        let Some(size) = self.settings.size().filter(|&size| size != found) else { return Ok(()) };
        Err(Error::invalid(format!("the board is {found}, but {size} was asked for")))
    }

    /// An older level does not state its rules, but its plan shows whether these are they.
    fn check_level_plan(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let Some(plan) = self.level_plan.as_ref().and_then(Rows::as_board) else { return Ok(()) };
        // A plan for one colour still works where any will do, but may no longer be the shortest.
        let may_be_shorter = *puzzle.goal() == Goal::Any
            && puzzle.frame.is_plain()
            && puzzle.start().size().cells() <= MAX_RECHECKED_STONES;
        let is_beaten = || {
            crate::engine::solve(puzzle)
                .minimum()
                .is_some_and(|fewest| fewest < plan.stones().sum())
        };
        let fault = match verify(puzzle, &Claim::plan(plan.stones().clone())) {
            Err(_) => "does not solve it",
            Ok(_) if may_be_shorter && is_beaten() => "is not its shortest",
            Ok(_) => return Ok(()),
        };
        let message = format!(
            "this level states no rules, and under these its own plan {fault}; if it has holes, which it does not state either, generate it again from its seed"
        );
        Err(Error::invalid(message).with_hint(Hint::Rules))
    }

    /// Says whose value of `key` is at fault: the caller's, or the input's.
    fn blame(&self, key: &'static str, error: Error) -> Error {
        let given = &self.settings.spec;
        let is_setting = given.is_set(key) || matches!(key, "goal" | "target") && given.has_goal();
        if is_setting { error.in_setting(key) } else { error.in_value_of(key) }
    }
}

/// Reads the rows in `text` as they stand, and gives the symbols that they are written in.
fn read_rows(
    text: &str,
    alphabet: Alphabet,
    may_have_size: bool,
    stated: Option<Size>,
) -> Result<(Picture, Symbols), Error> {
    let (mut input, mut rows) = (Input::of_text(text), RowReader::new(alphabet));
    let first = may_have_size.then(|| SizeLine::take(input.source(), &rows.row.alphabet, false));
    let first = first.transpose()?.flatten().filter(|first| first.stated().is_some());
    let draft = board::read(input.source(), &mut rows, stated)?;
    first.map_or(Ok(()), |first| first.check(draft.size(), false))?;
    Ok((draft.picture()?, rows.row.alphabet.symbols.unwrap_or_default()))
}

/// The same rules, with a target or locks that are one row folded into the board's `size`.
fn with_folded_rows(mut rules: Rules, size: Size) -> Rules {
    rules.locked = rules.locked.map(|locks| folded(locks.into(), Some(size)).into_parts().0);
    rules.goal = rules.goal.map(|goal| match goal {
        Goal::Picture(flat) if is_flat(flat.stones().size(), size) => {
            Goal::Picture(flat.reshaped(size))
        }
        goal => goal,
    });
    rules
}

/// Fails if `spec` sets one of these `keys`, which are for a grid, for a puzzle of another `kind`.
pub(crate) fn refuse(spec: &PuzzleSpec, kind: &str, keys: &'static str) -> Result<(), Error> {
    let Some(key) = keys.split(' ').find(|key| spec.is_set(key)) else { return Ok(()) };
    let message =
        format!("`{key}` is for boards on a grid, but this is {kind}, which has its own wiring");
    Err(Error::invalid(message).with_hint(Hint::LeaveOut(key)))
}

pub(crate) fn check_length(
    name: &str,
    length: usize,
    expected: usize,
    each: &str,
) -> Result<(), Error> {
    if length == expected {
        return Ok(());
    }
    let expected = counted(expected, each);
    Err(Error::invalid(format!("{name} has a length of {length}, but the puzzle has {expected}")))
}
