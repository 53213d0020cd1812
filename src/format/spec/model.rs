//! The keys of a puzzle file. Those that state a rule are flags of the command line as well.

use serde::de::{DeserializeOwned, Deserializer, IgnoredAny};
use serde::{Deserialize, Serialize, Serializer};

use super::{Colors, GoalSpec, Rows, Step};
use crate::format::json::{List, fail};
use crate::format::text::{Alphabet, EmptyCells, Line, Role};
use crate::format::{Dialect, flip};
use crate::puzzle::error::{Error, Hint};
use crate::puzzle::limits::{self, MAX_BUTTONS};
use crate::puzzle::{Fewest, Game, Goal, Press, Rules, Symbols};

/// A puzzle file: a puzzle as it is stated, before it is checked. Its JSON has these keys.
///
/// A key that is `None` takes its value from the game. In JSON a rule that is `null` is an error,
/// since its default may not be what was meant. [`Puzzle::spec`](crate::Puzzle::spec) goes the
/// other way.
///
/// ```
/// use turnover::PuzzleSpec;
///
/// let spec: PuzzleSpec = serde_json::from_str(r#"{"board":"100/0_0/000","goal":1}"#)?;
/// let puzzle = spec.puzzle()?;
/// assert_eq!(turnover::solve(&puzzle).minimum(), Some(3));
/// assert!(serde_json::to_string(&puzzle.spec())?.starts_with(r#"{"board":[[1,0,0],[0,null,0],"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Rules"))]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "PuzzleFile"))]
#[serde(default, deny_unknown_fields, expecting = "a puzzle file")]
#[non_exhaustive]
pub struct PuzzleSpec {
    /// What the puzzle is called.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "name")]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub name: Option<String>,
    /// The stones of a grid, or a Flip game ID.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub board: Option<Rows>,
    /// The stones of a button puzzle, as one list or laid out in rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub start: Option<Rows>,
    /// For each button of a button puzzle, the stones that it advances.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "buttons")]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub buttons: Option<Vec<Vec<Step>>>,
    /// A name, or none, for each button.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "names")]
    #[cfg_attr(feature = "cli", arg(skip))]
    #[cfg_attr(feature = "typescript", tsify(type = "(string | null)[]"))]
    pub names: Option<Vec<Option<String>>>,
    /// A name for each stone of a button puzzle.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "labels")]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub labels: Option<Vec<String>>,
    /// Rules and goal of turn-over, lights-out, lights-out-2000, mini-lights-out, merlin,
    /// alien-tiles or lights-out-cube; the other rules override them (default: turn-over)
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "not_null")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub game: Option<Game>,
    /// The number of colours, 2 to 255 (default: 2, or one for each symbol)
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "not_null")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", alias = "colours"))]
    #[cfg_attr(feature = "typescript", tsify(type = "number | number[]"))]
    pub colors: Option<Colors>,
    /// In a button puzzle of n buttons, whether button n + i is button i turned backwards.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "not_null")]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub reversible: Option<bool>,
    /// In a button puzzle, whether a press is refused if it would take a stone round.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "not_null")]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub stops: Option<bool>,
    /// plus, x, king, knight, row-column, merlin, hex, cube, block:RxC, or an odd-sized stencil
    /// such as 010/101/010 (default: plus)
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "not_null")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME|ROWS"))]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub press: Option<Press>,
    /// Opposite edges join
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "not_null")]
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    pub wrap: Option<bool>,
    /// Only a stone that is not white may be pressed, so the answer is an order
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "not_null")]
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    pub lit_only: Option<bool>,
    /// What to have the fewest of. A move is one button pressed any number of times in a row
    /// (default: presses)
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "not_null")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "presses|moves"))]
    pub fewest: Option<Fewest>,
    /// End on any one colour, or on this one: by its number, or as symbol:X (default: any)
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "any|white|black|N"))]
    pub goal: Option<GoalSpec>,
    /// End on this picture: rows joined by `/`, with `?` where any colour will do
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "ROWS", conflicts_with = "goal", allow_hyphen_values = true)
    )]
    pub target: Option<Rows>,
    /// 1 marks a stone that turns but cannot be pressed
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROWS"))]
    pub locked: Option<Rows>,
    /// The board's characters in colour order, such as '#O'
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CHARS", allow_hyphen_values = true))]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub symbols: Option<Symbols>,

    /// Whether this is a board alone, and no puzzle file. One long row is then folded or refused.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) is_bare: bool,

    // A level from `generate` has the keys of a result, and its `puzzle`, beside its `start`.
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) plan: Option<Rows>,
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) puzzle: Option<Box<PuzzleSpec>>,
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) status: Option<IgnoredAny>,
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "cli", arg(skip))]
    presses: Option<IgnoredAny>,
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "cli", arg(skip))]
    lower_bound: Option<IgnoredAny>,
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "cli", arg(skip))]
    certificates: Option<IgnoredAny>,
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "cli", arg(skip))]
    case: Option<IgnoredAny>,
}

/// `IgnoredAny` is equal to itself too, though it does not say so.
impl Eq for PuzzleSpec {}

/// A board that was given alone, as a list or an array.
impl From<Rows> for PuzzleSpec {
    fn from(board: Rows) -> Self {
        Self { board: Some(board), is_bare: true, ..Self::default() }
    }
}

impl PuzzleSpec {
    /// Whether this is a line of `generate`. Its `goal` is then the colour that its plan happens
    /// to reach, and no rule.
    pub(super) fn is_level(&self) -> bool {
        self.status.is_some() && self.start.is_some() && self.buttons.is_none()
    }

    /// The rules that hold where no key is set: the game's, or for a Flip ID the goal white.
    pub(crate) fn usual_rules(&self) -> Rules {
        let rules = Rules::new(self.game.unwrap_or_default());
        if self.flip_id().is_some() { rules.with_goal(Goal::Color(0)) } else { rules }
    }

    /// The board, if it is a Flip game ID.
    pub(crate) fn flip_id(&self) -> Option<Line> {
        let text = self.board.as_ref()?.as_text()?;
        Some(Line { number: 1, bytes: text.trim_end().into(), ..Line::default() })
            .filter(flip::begins)
    }

    pub(crate) fn has_goal(&self) -> bool {
        self.goal.is_some() || self.target.is_some()
    }

    /// The number of colours that it states: of a list, the largest.
    pub(crate) fn most_colors(&self) -> Option<u8> {
        self.colors.as_ref().and_then(Colors::most)
    }

    /// The number of colours: as stated, or else that of a game with more than two, or else that
    /// of the symbols.
    pub(crate) fn colors_or_usual(&self) -> u8 {
        let usual = Rules::new(self.game.unwrap_or_default()).colors();
        let of_symbols =
            self.symbols.as_ref().filter(|symbols| usual == 2 && !symbols.is_numbers());
        self.most_colors().or(of_symbols.map(|symbols| symbols.count() as u8)).unwrap_or(usual)
    }

    /// The alphabet of rows of stones under these rules.
    pub(crate) fn alphabet(&self, role: Role, empty: Option<EmptyCells>) -> Alphabet {
        let symbols = self.symbols.clone().filter(|symbols| !symbols.is_numbers());
        let mut alphabet = Alphabet::new(role, self.colors_or_usual(), symbols);
        alphabet.empty = empty.filter(|_| role != Role::Locks);
        alphabet.is_ragged = self.press == Some(Press::HEX);
        alphabet
    }

    /// Fails if other colours were `asked` for than those of this puzzle, whose buttons are its own.
    ///
    /// A button's steps mean something only modulo its own number of colours, so that cannot change.
    pub(crate) fn check_colors(&self, asked: Option<&Colors>) -> Result<(), Error> {
        let usual = Colors::All(self.colors_or_usual());
        let message = match (self.colors.as_ref().unwrap_or(&usual), asked) {
            (own, asked) if asked.is_none_or(|asked| asked == own) => return Ok(()),
            (Colors::All(own), Some(Colors::All(asked))) => {
                format!("the puzzle has {own} colours, but {asked} were asked for")
            }
            (_, Some(Colors::All(asked))) => {
                format!("each stone has its own number of colours, but {asked} were asked for")
            }
            _ => "the puzzle has other colours than the list that was given".into(),
        };
        Err(Error::invalid(message).with_hint(Hint::LeaveOut("colors")))
    }
}

fn not_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

/// A name that is not too long.
struct Name(String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        limits::check_name(&name).map_err(fail)?;
        Ok(Self(name))
    }
}

fn name<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    Ok(Option::deserialize(value)?.map(|Name(name)| name))
}

fn names<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<Option<String>>>, D::Error> {
    list_of(value, |name: Option<Name>| name.map(|name| name.0))
}

fn labels<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    list_of(value, |Name(name)| name)
}

fn buttons<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<Vec<Step>>>, D::Error> {
    list_of(value, |steps: List<Step, MAX_BUTTONS>| steps.0)
}

/// A list with at most an entry for each button, or `null`.
fn list_of<'de, D: Deserializer<'de>, Stated: DeserializeOwned, T>(
    value: D,
    convert: fn(Stated) -> T,
) -> Result<Option<Vec<T>>, D::Error> {
    let list = Option::<List<Stated, MAX_BUTTONS>>::deserialize(value)?;
    Ok(list.map(|list| list.0.into_iter().map(convert).collect()))
}

/// These are strings in JSON, as they parse and print.
macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(fail)
            }
        }
    )*};
}

as_text!(Dialect, Game, Press, Symbols);
