//! Random small puzzles, with their own model of the rules and answers by exhaustive search.

use std::collections::HashMap;

use turnover::{Board, Button, Goal, Picture, Puzzle, Rules};

use crate::tools::{Dice, grid};

pub const COLORS: [usize; 8] = [2, 3, 4, 5, 6, 8, 9, 12];

/// A colour, or `None` for the picture, with the colour wanted of each stone that is judged.
pub type End = (Option<u8>, Vec<Option<usize>>);

#[derive(Debug)]
pub struct Model {
    pub puzzle: Puzzle,
    pub colors: usize,
    pub start: Vec<usize>,
    pub holes: Vec<usize>,
    /// For each place of a plan, how far it advances each stone. `None` if it is no button.
    pub effects: Vec<Option<Vec<usize>>>,
    pub ends: Vec<End>,
}

impl Model {
    /// A grid or button puzzle with at most `limit` plans, and at most as many boards.
    pub fn random(colors: usize, limit: usize, dice: &mut Dice) -> Self {
        let most = limit.ilog(colors) as usize;
        if dice.one_in(4) {
            Self::buttons(colors, 1 + dice.below(most), 1 + dice.below(most), dice)
        } else {
            let rows = 1 + dice.below(most.min(4));
            let columns = (most / rows - dice.below(2)).max(1);
            let (rows, columns) = if dice.one_in(2) { (rows, columns) } else { (columns, rows) };
            Self::grid(colors, rows, columns, dice)
        }
    }

    pub fn buttons(colors: usize, stones: usize, buttons: usize, dice: &mut Dice) -> Self {
        let sparseness = 1 + dice.below(3);
        let mut effect = |_| {
            (0..stones)
                .map(|_| if dice.one_in(sparseness) { dice.below(colors) } else { 0 })
                .collect()
        };
        let effects: Vec<Vec<usize>> = (0..buttons).map(&mut effect).collect();
        let button = |effect: &Vec<usize>| {
            (0..stones).fold(Button::default(), |button, stone| {
                button.with_stone(stone, effect[stone] as i64 - colors as i64)
            })
        };
        let (goal, ends) = Self::goal(colors, stones, stones, &[], dice);
        let puzzle =
            Puzzle::with_buttons(colors as u8, &vec![0; stones], effects.iter().map(button), goal)
                .unwrap();
        Self {
            puzzle,
            colors,
            start: Vec::new(),
            holes: Vec::new(),
            effects: effects.into_iter().map(Some).collect(),
            ends,
        }
        .started(dice)
    }

    pub fn grid(colors: usize, rows: usize, columns: usize, dice: &mut Dice) -> Self {
        let (stones, wrap) = (rows * columns, dice.one_in(2));
        let (holes, locked) = (dice.places(stones - 1), dice.places(stones));
        let (height, width) = (1 + 2 * dice.below(3), 1 + 2 * dice.below(3));
        let stencil: Vec<String> =
            (0..height).map(|_| (0..width).map(|_| ['0', '1'][dice.below(2)]).collect()).collect();
        let press = ["plus", "x", "king", "knight", "row-column", &stencil.join("/")]
            [dice.below(6)]
        .to_owned();
        let in_shape = |down: i32, right: i32| match press.as_str() {
            "plus" => down.abs() + right.abs() <= 1,
            "x" => down.abs() == right.abs() && down.abs() <= 1,
            "king" => down.abs() <= 1 && right.abs() <= 1,
            "knight" => (down * right).abs() == 2 || (down, right) == (0, 0),
            _ => {
                stencil
                    .get((down + height as i32 / 2) as usize)
                    .and_then(|row| row.chars().nth((right + width as i32 / 2) as usize))
                    == Some('1')
            }
        };
        let lands = |from: usize, by: i32, to: usize, side: usize| {
            (from as i32 + by - to as i32) % if wrap { side as i32 } else { i32::MAX } == 0
        };
        let turns = |button: usize, stone: usize| {
            let mut offsets = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
            match press.as_str() {
                _ if holes.contains(&stone) => false,
                "row-column" => {
                    button / columns == stone / columns || button % columns == stone % columns
                }
                _ => offsets.any(|(down, right)| {
                    in_shape(down, right)
                        && lands(button / columns, down, stone / columns, rows)
                        && lands(button % columns, right, stone % columns, columns)
                }),
            }
        };
        let effect = |button| {
            (!holes.contains(&button) && !locked.contains(&button))
                .then(|| (0..stones).map(|stone| usize::from(turns(button, stone))).collect())
        };
        let effects = (0..stones).map(effect).collect();
        let (goal, ends) = Self::goal(colors, stones, columns, &holes, dice);
        let locks = grid(
            &(0..stones).map(|stone| usize::from(locked.contains(&stone))).collect::<Vec<_>>(),
            columns,
        );
        let rules = Rules::default()
            .with_colors(colors as u8)
            .with_press(press.parse().unwrap())
            .with_wrap(wrap)
            .with_locked(locks)
            .with_goal(goal);
        let puzzle = Puzzle::new(
            Board::from(grid(&vec![0; stones], columns)).with_holes(holes.clone()).unwrap(),
            &rules,
        )
        .unwrap();
        Self { puzzle, colors, start: Vec::new(), holes, effects, ends }.started(dice)
    }

    fn goal(
        colors: usize,
        stones: usize,
        columns: usize,
        holes: &[usize],
        dice: &mut Dice,
    ) -> (Goal, Vec<End>) {
        let flat = |color: usize| {
            (
                Some(color as u8),
                (0..stones).map(|stone| (!holes.contains(&stone)).then_some(color)).collect(),
            )
        };
        let (color, open) = (dice.below(colors), dice.places(stones));
        let picture: Vec<usize> = (0..stones).map(|_| dice.below(colors)).collect();
        match dice.below(3) {
            0 => (Goal::Any, (0..colors).map(flat).collect()),
            1 => (Goal::Color(color as u8), vec![flat(color)]),
            _ => {
                let wanted = (0..stones)
                    .map(|stone| {
                        (!holes.contains(&stone) && !open.contains(&stone))
                            .then_some(picture[stone])
                    })
                    .collect();
                (
                    Goal::Picture(Picture::from(grid(&picture, columns)).with_open(open).unwrap()),
                    vec![(None, wanted)],
                )
            }
        }
    }

    /// Gives it a start: any board, or more often a scrambled goal.
    fn started(mut self, dice: &mut Dice) -> Self {
        let (end, any) = (&self.ends[dice.below(self.ends.len())].1, dice.one_in(3));
        let color = |(stone, wanted): (usize, &Option<usize>)| {
            if self.holes.contains(&stone) {
                0
            } else {
                wanted.filter(|_| !any).unwrap_or(dice.below(self.colors))
            }
        };
        self.start = end.iter().enumerate().map(color).collect();
        self.start =
            self.after(&self.effects.iter().map(|_| dice.below(self.colors)).collect::<Vec<_>>());
        self.puzzle = self
            .puzzle
            .with_start(grid(&self.start, self.puzzle.start().size().columns()))
            .unwrap();
        self
    }

    fn pressed(&self, board: &[usize], effect: &[usize], times: usize) -> Vec<usize> {
        board.iter().zip(effect).map(|(color, by)| (color + by * times) % self.colors).collect()
    }

    pub fn after(&self, plan: &[usize]) -> Vec<usize> {
        let presses = self
            .effects
            .iter()
            .zip(plan)
            .filter_map(|(effect, &times)| Some((effect.as_ref()?, times)));
        presses
            .fold(self.start.clone(), |board, (effect, times)| self.pressed(&board, effect, times))
    }

    pub fn end_of(&self, board: &[usize]) -> Option<&End> {
        self.ends.iter().find(|end| {
            end.1
                .iter()
                .zip(board)
                .all(|(wanted, &color)| wanted.is_none_or(|wanted| wanted == color))
        })
    }

    pub fn works(&self, plan: &[usize]) -> bool {
        self.effects.iter().zip(plan).all(|(effect, &times)| effect.is_some() || times == 0)
            && self.end_of(&self.after(plan)).is_some()
    }

    /// The length, goal and counts of the first shortest plan. It tries every count of each button
    /// in turn, and keeps the best way to each board.
    pub fn shortest(&self) -> Option<(u64, Option<u8>, Vec<usize>)> {
        let mut ways = HashMap::from([(self.start.clone(), (0, Vec::new()))]);
        for effect in &self.effects {
            let mut next: HashMap<Vec<usize>, (u64, Vec<usize>)> = HashMap::new();
            for (board, (length, plan)) in ways {
                for times in 0..if effect.is_some() { self.colors } else { 1 } {
                    let way = (length + times as u64, [&plan[..], &[times]].concat());
                    let best = next
                        .entry(
                            effect.as_ref().map_or(board.clone(), |effect| {
                                self.pressed(&board, effect, times)
                            }),
                        )
                        .or_insert(way.clone());
                    *best = way.min(best.clone());
                }
            }
            ways = next;
        }
        ways.into_iter()
            .filter_map(|(board, (length, plan))| Some((length, self.end_of(&board)?.0, plan)))
            .min()
    }

    /// Whether these weights prove that `goal` cannot be reached.
    pub fn rules_out(&self, goal: Option<u8>, weights: &[usize]) -> bool {
        let end = &self.ends.iter().find(|end| end.0 == goal).unwrap().1;
        let sum = |colors: &[usize]| {
            colors.iter().zip(weights).map(|(color, weight)| color * weight).sum::<usize>()
                % self.colors
        };
        end.iter().zip(weights).all(|(wanted, &weight)| wanted.is_some() || weight == 0)
            && self.effects.iter().flatten().all(|effect| sum(effect) == 0)
            && sum(&self.start)
                != sum(&end.iter().map(|wanted| wanted.unwrap_or(0)).collect::<Vec<_>>())
    }

    /// The fewest presses for every solvable board, by breadth-first search back from the goal.
    pub fn distances(&self) -> HashMap<Vec<usize>, usize> {
        let stones = self.start.len() as u32;
        let boards = (0..self.colors.pow(stones)).map(|index| {
            (0..stones).map(|stone| index / self.colors.pow(stone) % self.colors).collect()
        });
        let mut queue: Vec<Vec<usize>> = boards
            .filter(|board: &Vec<usize>| {
                self.holes.iter().all(|&hole| board[hole] == 0) && self.end_of(board).is_some()
            })
            .collect();
        let mut distances: HashMap<_, _> = queue.iter().map(|board| (board.clone(), 0)).collect();
        let mut next = 0;
        while let Some(board) = queue.get(next).cloned() {
            for before in self
                .effects
                .iter()
                .flatten()
                .map(|effect| self.pressed(&board, effect, self.colors - 1))
            {
                if !distances.contains_key(&before) {
                    distances.insert(before.clone(), distances[&board] + 1);
                    queue.push(before);
                }
            }
            next += 1;
        }
        distances
    }
}
