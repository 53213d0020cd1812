//! A puzzle as the page edits it, to and from the library's [`Puzzle`].

use serde::{Deserialize, Serialize};
use turnover::format::Reader;
use turnover::{Board, Game, Grid, Picture, Puzzle, Rules, Size};

use crate::{Result, write};

/// Each stone is an element of the page, and beyond this many a browser slows to a crawl.
const MAX_STONES: usize = 128 * 128;

/// A colour, or `None`: a hole on the board, and any colour in a picture.
pub type Stone = Option<u8>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub rows: usize,
    pub columns: usize,
    pub colors: u8,
    pub stones: Vec<Stone>,
    pub locked: Vec<usize>,
    pub goal: Goal,
    pub wiring: Wiring,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    Any,
    #[serde(untagged)]
    Color(u8),
    #[serde(untagged)]
    Picture(Vec<Stone>),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Wiring {
    Shape {
        press: String,
        wrap: bool,
    },
    Buttons {
        buttons: Vec<Button>,
    },
    /// Only the ID's matrix counts: the stones are the setup's.
    Flip {
        id: String,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Button {
    pub name: Option<String>,
    pub steps: Vec<(usize, u8)>,
}

impl Setup {
    /// Describes a puzzle that was made from `rules`, or without them has wiring of its own.
    ///
    /// A locked stone of a Flip puzzle has no effect to read back, and so loses its wiring.
    pub fn of(puzzle: &Puzzle, rules: Option<&Rules>) -> Result<Self> {
        let size = puzzle.start().size();
        check_size(size)?;
        let stones = stones_of(puzzle);
        let is_locked =
            |&place: &usize| puzzle.is_grid() && !puzzle.is_hole(place) && !puzzle.is_button(place);
        let goal = match puzzle.goal() {
            turnover::Goal::Color(color) => Goal::Color(*color),
            turnover::Goal::Picture(picture) => {
                Goal::Picture(with_gaps(picture.stones(), |place| picture.is_open(place)))
            }
            _ => Goal::Any,
        };
        Ok(Self {
            game: rules.map_or_else(Game::default, Rules::game).to_string(),
            rows: size.rows(),
            columns: size.columns(),
            colors: puzzle.colors(),
            stones,
            locked: (0..size.cells()).filter(is_locked).collect(),
            goal,
            wiring: Wiring::of(puzzle, rules),
        })
    }

    /// The same setup, if it is valid, with its press and buttons as the library writes them.
    pub fn checked(self) -> Result<Self> {
        let puzzle = self.puzzle()?;
        match self.wiring {
            Wiring::Flip { .. } => Ok(self),
            _ => Self::of(&puzzle, self.shape_rules()?.as_ref()),
        }
    }

    pub fn of_game(game: Game) -> Result<Self> {
        Self::white(game.size(), &Rules::new(game))
    }

    pub fn white(size: Size, rules: &Rules) -> Result<Self> {
        check_size(size)?;
        Self::of(&Puzzle::new(Grid::filled(size, 0)?.into(), rules)?, Some(rules))
    }

    /// These rules on a white board.
    pub fn blank(&self, size: Size) -> Result<Self> {
        let rules = self.shape_rules()?.ok_or("A judge file holds grids, not free wiring")?;
        Self::white(size, &rules)
    }

    pub fn size(&self) -> Result<Size> {
        Ok(Size::new(self.rows, self.columns)?)
    }

    /// The rules, where a press has the same shape everywhere.
    pub fn shape_rules(&self) -> Result<Option<Rules>> {
        let Wiring::Shape { press, wrap } = &self.wiring else { return Ok(None) };
        let rules = Rules::new(self.game.parse()?).with_press(press.parse()?).with_wrap(*wrap);
        self.with_goal_and_locks(rules.with_colors(self.colors)).map(Some)
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        check_size(self.size()?)?;
        let start = self.grid(&self.stones)?;
        Ok(match &self.wiring {
            Wiring::Shape { .. } => {
                let board = Board::from(start).with_holes(gaps(&self.stones))?;
                Puzzle::new(board, &self.shape_rules()?.unwrap_or_default())?
            }
            Wiring::Buttons { buttons } => {
                let buttons = buttons.iter().map(Button::built);
                Puzzle::with_buttons(self.colors, &cells(&start), buttons, self.built_goal()?)?
            }
            Wiring::Flip { id } => {
                let rules = self.with_goal_and_locks(Rules::default())?;
                Reader::inline(id).with_rules(&rules).puzzle()?.with_start(start)?
            }
        })
    }

    pub fn built_goal(&self) -> Result<turnover::Goal> {
        Ok(match &self.goal {
            Goal::Any => turnover::Goal::Any,
            Goal::Color(color) => turnover::Goal::Color(*color),
            Goal::Picture(stones) => {
                turnover::Goal::Picture(Picture::from(self.grid(stones)?).with_open(gaps(stones))?)
            }
        })
    }

    /// 1 at each locked stone, and 0 elsewhere.
    pub fn lock_marks(&self) -> Vec<Stone> {
        let mut marks = vec![Some(0); self.stones.len()];
        self.locked.iter().for_each(|&place| marks[place] = Some(1));
        marks
    }

    fn with_goal_and_locks(&self, rules: Rules) -> Result<Rules> {
        let rules = rules.with_goal(self.built_goal()?);
        if self.locked.is_empty() {
            return Ok(rules);
        }
        Ok(rules.with_locked(self.grid(&self.lock_marks())?))
    }

    fn grid(&self, stones: &[Stone]) -> Result<Grid> {
        let colors: Vec<u8> = stones.iter().map(|stone| stone.unwrap_or(0)).collect();
        Ok(Grid::from_rows(colors.chunks(self.columns))?)
    }
}

impl Wiring {
    fn of(puzzle: &Puzzle, rules: Option<&Rules>) -> Self {
        let button = |index| Button {
            name: puzzle.button_name(index).map(String::from),
            steps: puzzle.effect(index),
        };
        match rules {
            Some(rules) => Self::Shape { press: rules.press().to_string(), wrap: rules.wrap() },
            None if puzzle.is_grid() => Self::Flip { id: write::flip_id(puzzle) },
            None => {
                Self::Buttons { buttons: (0..puzzle.plan_size().cells()).map(button).collect() }
            }
        }
    }
}

impl Button {
    fn built(&self) -> turnover::Button {
        let wire = |button: turnover::Button, &(stone, by): &(usize, u8)| {
            button.with_stone(stone, by.into())
        };
        let button = self.steps.iter().fold(turnover::Button::default(), wire);
        self.name.iter().fold(button, turnover::Button::with_name)
    }
}

/// A grid's numbers, row by row.
pub fn cells(grid: &Grid) -> Vec<u8> {
    grid.rows().flatten().collect()
}

pub fn stones_of(puzzle: &Puzzle) -> Vec<Stone> {
    with_gaps(puzzle.start(), |place| puzzle.is_hole(place))
}

fn with_gaps(grid: &Grid, is_gap: impl Fn(usize) -> bool) -> Vec<Stone> {
    grid.rows()
        .flatten()
        .enumerate()
        .map(|(place, color)| (!is_gap(place)).then_some(color))
        .collect()
}

fn gaps(stones: &[Stone]) -> impl Iterator<Item = usize> {
    (0..stones.len()).filter(|&place| stones[place].is_none())
}

fn check_size(size: Size) -> Result<()> {
    if size.cells() > MAX_STONES {
        return Err(format!(
            "{size} is too large for this page, which shows up to {MAX_STONES} stones; the command line takes far more"
        )
        .into());
    }
    Ok(())
}
