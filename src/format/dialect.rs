//! The judges that set this puzzle, as data: each one's rules, limits and two layouts.
//!
//! Reading, answering, checking and testing all follow these definitions, so a new judge whose
//! layouts are made of the same parts needs only an entry in [`DIALECTS`].

use std::fmt;
use std::io::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use crate::puzzle::error::{Error, quoted};
use crate::puzzle::{Goal, Grid, Labels, Press, Puzzle, Rules, Size, Symbols};

/// One judge's problem: its rules, and the layouts of its input and its output. It parses from,
/// and prints as, its name. The default is `turn-over`.
///
/// See [`Reader::pack_in`](super::Reader::pack_in) and [`Batch::write_in`](crate::judge::Batch::write_in).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect(pub(crate) &'static Definition);

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Definition {
    name: &'static str,
    /// What people call the problem.
    title: &'static str,
    pub(crate) framing: Framing,
    pub(crate) sizes: Sizes,
    /// The characters for colours 0 and 1.
    symbols: [char; 2],
    /// Whether a space stands between the stones of a row.
    is_spaced: bool,
    press: &'static Press,
    /// The colour to end on, unless either will do.
    pub(crate) goal: Option<u8>,
    may_start_solved: bool,
    /// What stands before the case's number, on a line above each answer.
    pub(crate) heading: Option<&'static str>,
    pub(crate) reply: Reply,
    /// The answer for a board with no plan, unless every board has one.
    impossible: Option<&'static str>,
    pub(crate) comparison: Comparison,
    pub(crate) limits: StatedLimits,
}

/// What an output is cut into before it is compared with the right one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Lines,
    /// Words, between which any spaces and line ends may stand.
    Tokens,
}

/// What one run of a program may use. `docs/judges.md` has the source of each figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct StatedLimits {
    pub(crate) seconds: u64,
    pub(crate) java_seconds: u64,
    /// In KiB, if the judge states it.
    pub(crate) memory: Option<u64>,
}

/// POJ gives Java three times as long as other languages.
const fn on_poj(seconds: u64, memory: u64) -> StatedLimits {
    StatedLimits { seconds, java_seconds: 3 * seconds, memory: Some(memory) }
}

/// How an input says where its boards end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Framing {
    OneBoard,
    /// Their number comes first. The statement may limit it.
    Counted(Option<usize>),
    /// Each has a name, and this name ends the input.
    NamedUntil(&'static str),
}

/// The sizes of a judge's boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sizes {
    Fixed(Size),
    /// Each board stands below its side, which is at most this.
    Squares(usize),
    /// Each board stands below its rows and columns, which are at most this.
    Rectangles(usize),
}

/// What the answer to a solvable board is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reply {
    Minimum,
    NameAndMinimum,
    /// The minimum, and then the row and column of each press of any shortest plan.
    Presses,
    /// The rows of the shortest plan that is first in reading order, with spaces.
    Plan,
}

const TURN_OVER: Definition = Definition {
    name: "turn-over",
    title: "the Turn Over Game",
    framing: Framing::Counted(Some(30)),
    sizes: Sizes::Fixed(Size::known(4, 4)),
    symbols: ['w', 'b'],
    is_spaced: false,
    press: &Press::PLUS,
    goal: None,
    may_start_solved: true,
    heading: Some("Case #"),
    reply: Reply::Minimum,
    impossible: Some("impossible"),
    comparison: Comparison::Lines,
    limits: StatedLimits { seconds: 1, java_seconds: 2, memory: None },
};

const FLIP_GAME: Definition = Definition {
    name: "poj-1753",
    title: "POJ 1753",
    limits: on_poj(1, 65_536),
    framing: Framing::OneBoard,
    heading: None,
    impossible: Some("Impossible"),
    ..TURN_OVER
};

/// What most of the others share: all lights go out, and the answer stands alone.
const LIGHTS_OUT: Definition = Definition {
    framing: Framing::OneBoard,
    symbols: ['0', '1'],
    goal: Some(0),
    heading: None,
    impossible: None,
    ..TURN_OVER
};

static DIALECTS: [Definition; 9] = [
    TURN_OVER,
    FLIP_GAME,
    Definition {
        name: "timus-1060",
        title: "Timus 1060",
        limits: StatedLimits { seconds: 2, java_seconds: 2, memory: Some(64 << 10) },
        ..FLIP_GAME
    },
    Definition {
        name: "poj-2965",
        title: "POJ 2965",
        limits: on_poj(1, 65_536),
        symbols: ['-', '+'],
        press: &Press::ROW_COLUMN,
        may_start_solved: false,
        reply: Reply::Presses,
        ..LIGHTS_OUT
    },
    Definition {
        name: "poj-1222",
        title: "POJ 1222",
        limits: on_poj(1, 10_000),
        framing: Framing::Counted(None),
        sizes: Sizes::Fixed(Size::known(5, 6)),
        is_spaced: true,
        heading: Some("PUZZLE #"),
        reply: Reply::Plan,
        ..LIGHTS_OUT
    },
    Definition {
        name: "poj-3279",
        title: "POJ 3279",
        limits: on_poj(2, 65_536),
        sizes: Sizes::Rectangles(15),
        is_spaced: true,
        reply: Reply::Plan,
        impossible: Some("IMPOSSIBLE"),
        ..LIGHTS_OUT
    },
    Definition {
        name: "poj-1681",
        title: "POJ 1681",
        limits: on_poj(1, 10_000),
        framing: Framing::Counted(Some(20)),
        sizes: Sizes::Squares(15),
        symbols: ['w', 'y'],
        goal: Some(1),
        impossible: Some("inf"),
        ..LIGHTS_OUT
    },
    Definition {
        name: "uva-10309",
        title: "UVa 10309",
        limits: StatedLimits { seconds: 3, java_seconds: 3, memory: None },
        framing: Framing::NamedUntil("end"),
        sizes: Sizes::Fixed(Size::known(10, 10)),
        symbols: ['#', 'O'],
        reply: Reply::NameAndMinimum,
        ..LIGHTS_OUT
    },
    Definition {
        name: "kattis-flipfive",
        title: "Flip Five on Kattis",
        limits: StatedLimits { seconds: 1, java_seconds: 1, memory: Some(1024 << 10) },
        comparison: Comparison::Tokens,
        framing: Framing::Counted(Some(50)),
        sizes: Sizes::Fixed(Size::known(3, 3)),
        symbols: ['.', '*'],
        ..LIGHTS_OUT
    },
];

/// The size of a new board where the judge has many: small, and with impossible boards and ties.
const USUAL_SIZE: Size = Size::known(5, 5);

impl Dialect {
    /// The Turn Over Game, whose files may also have other sizes and rules.
    pub const TURN_OVER: Self = Self(&DIALECTS[0]);

    /// Every dialect.
    pub fn all() -> impl Iterator<Item = Self> {
        DIALECTS.iter().map(Self)
    }

    /// The name, such as `poj-1753`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What people call the problem, such as "POJ 1753".
    pub fn title(self) -> &'static str {
        self.0.title
    }

    /// The characters for the two colours.
    pub fn symbols(self) -> Symbols {
        match self.0.symbols {
            ['0', '1'] => Symbols::default(),
            pair => String::from_iter(pair).parse().expect("each dialect has two sound symbols"),
        }
    }

    /// The most boards in one input, if the statement has a limit.
    pub fn most_cases(self) -> Option<usize> {
        match self.0.framing {
            Framing::OneBoard => Some(1),
            Framing::Counted(most) => most,
            Framing::NamedUntil(_) => None,
        }
    }

    /// Whether the statement allows a board that needs no press.
    pub fn may_start_solved(self) -> bool {
        self.0.may_start_solved
    }

    /// The line above the answer to this case, if the judge wants one.
    pub fn heading(self, case: u64) -> Option<String> {
        self.0.heading.map(|label| format!("{label}{case}"))
    }

    /// The answer for a board with no plan. `None` where every board has one.
    pub fn impossible(self) -> Option<&'static str> {
        self.0.impossible
    }

    /// What an answer is, in words, such as "a plain number, or `inf`".
    pub fn describe_answer(self) -> String {
        let answer = match self.0.reply {
            Reply::Minimum => "a plain number",
            Reply::NameAndMinimum => "the case's name, a space and a plain number",
            Reply::Presses => "the number of presses, then a row and a column from 1 for each",
            Reply::Plan => "the plan's rows, as 0 and 1 with one space between",
        };
        self.0.impossible.map_or(answer.into(), |word| format!("{answer}, or `{word}`"))
    }

    /// Whether an answer holds a plan, for which a [`Judge`](crate::Judge) needs `with_plans`.
    pub fn wants_plans(self) -> bool {
        matches!(self.0.reply, Reply::Presses | Reply::Plan)
    }

    /// Whether an input can have more than one right output.
    pub fn has_many_right_outputs(self) -> bool {
        self.0.reply == Reply::Presses
    }

    /// A board of colour 0 under the judge's rules. With no size it has the judge's own, or is 5×5.
    ///
    /// # Errors
    /// If the statement does not allow the size.
    pub fn blank(self, size: Option<Size>) -> Result<Puzzle, Error> {
        let size = size.unwrap_or(self.0.sizes.usual());
        if !self.0.sizes.allow(size) {
            return Err(Error::invalid(format!("{self} has {}, not {size}", self.0.sizes)));
        }
        self.puzzle(Grid::uniform(size, 0))
    }

    /// Writes an input that holds these boards, whose stones are 0 and 1. Only a judge that has
    /// names writes those, and gives a board without one its number.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_input<'a>(
        self,
        out: &mut impl Write,
        boards: impl ExactSizeIterator<Item = (Option<&'a str>, &'a Grid)>,
    ) -> io::Result<()> {
        if let Framing::Counted(_) = self.0.framing {
            writeln!(out, "{}", boards.len())?;
        }
        for ((name, board), number) in boards.zip(1..) {
            let size = board.size();
            if let Framing::NamedUntil(_) = self.0.framing {
                writeln!(out, "{}", name.map_or_else(|| usual_name(number), String::from))?;
            }
            match self.0.sizes {
                Sizes::Fixed(_) => {}
                Sizes::Squares(_) => writeln!(out, "{}", size.rows())?,
                Sizes::Rectangles(_) => writeln!(out, "{} {}", size.rows(), size.columns())?,
            }
            writeln!(out, "{}", lines_of(board, self.0.symbols, self.0.is_spaced))?;
        }
        match self.0.framing {
            Framing::NamedUntil(end) => writeln!(out, "{end}"),
            Framing::OneBoard | Framing::Counted(_) => Ok(()),
        }
    }

    pub(crate) fn rules(self) -> Rules {
        let goal = self.0.goal.map_or(Goal::Any, Goal::Color);
        Rules::default().with_press(self.0.press.clone()).with_goal(goal)
    }

    /// The colours as the statement names them.
    pub(crate) fn labels(self) -> Labels {
        let is_own = |symbols: &Symbols| !symbols.is_numbers() && *symbols != Symbols::letters();
        Labels { symbols: Some(self.symbols()).filter(is_own), ..Labels::default() }
    }

    /// This start under the judge's rules.
    pub(crate) fn puzzle(self, start: Grid) -> Result<Puzzle, Error> {
        let mut puzzle = Puzzle::new(start.into(), &self.rules())?;
        puzzle.labels = Arc::new(self.labels());
        Ok(puzzle)
    }

    /// The layout of an input, as a message gives it.
    pub(super) fn describe_input(self) -> String {
        let board = match self.0.sizes {
            Sizes::Fixed(size) => format!("a {size} board"),
            Sizes::Squares(_) => "a side and a square board".into(),
            Sizes::Rectangles(_) => "the numbers of rows and columns, and a board".into(),
        };
        let layout = match self.0.framing {
            Framing::OneBoard => format!("just {board}"),
            Framing::Counted(_) => format!("the number of cases, then for each {board}"),
            Framing::NamedUntil(end) => format!("a name and {board} for each case, then `{end}`"),
        };
        format!("an input of {self} is {layout}")
    }
}

/// What a case that has no name of its own is called, where the judge wants a name.
pub(crate) fn usual_name(number: u64) -> String {
    format!("board_{number}")
}

/// The rows of a grid of 0 and 1 in these symbols, with no line end after the last.
pub(crate) fn lines_of(grid: &Grid, symbols: [char; 2], is_spaced: bool) -> String {
    let line = |row: Vec<u8>| {
        let stones = row.iter().map(|&color| symbols[usize::from(color != 0)].to_string());
        stones.collect::<Vec<String>>().join(if is_spaced { " " } else { "" })
    };
    grid.rows().map(line).collect::<Vec<String>>().join("\n")
}

impl Sizes {
    /// The one size, or else [`USUAL_SIZE`].
    pub(crate) fn usual(self) -> Size {
        if let Self::Fixed(size) = self { size } else { USUAL_SIZE }
    }

    pub(crate) fn allow(self, size: Size) -> bool {
        match self {
            Self::Fixed(own) => size == own,
            Self::Squares(most) => size.rows() == size.columns() && size.rows() <= most,
            Self::Rectangles(most) => size.rows().max(size.columns()) <= most,
        }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(size) => write!(f, "boards of {size}"),
            Self::Squares(most) => write!(f, "square boards of up to {most}x{most}"),
            Self::Rectangles(most) => write!(f, "boards of up to {most}x{most}"),
        }
    }
}

impl Default for Dialect {
    fn default() -> Self {
        Self::TURN_OVER
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Dialect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |dialect: &Self| dialect.name().eq_ignore_ascii_case(text.trim());
        Self::all().find(is_named).ok_or_else(|| {
            let names = Self::all().map(Self::name).collect::<Vec<_>>().join(", ");
            Error::invalid(format!("{} is not a dialect: the judges are {names}", quoted(text)))
        })
    }
}
