//! Seeded dice, and short ways to make and solve puzzles.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use turnover::{Budget, Goal, Grid, Outcome, Puzzle, Rules, Size, Solver};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    /// Half of the time no place, and otherwise about one in four.
    pub fn places(&mut self, count: usize) -> Vec<usize> {
        let any = self.one_in(2);
        (0..count).filter(|_| any && self.one_in(4)).collect()
    }
}

pub fn unlimited() -> Budget {
    Budget::default().with_time_limit(None)
}

pub fn solve(puzzle: &Puzzle) -> Outcome {
    Solver::new(unlimited()).solve(puzzle)
}

pub fn cells(grid: &Grid) -> Vec<usize> {
    grid.rows().flatten().map(usize::from).collect()
}

pub fn grid(cells: &[usize], columns: usize) -> Grid {
    Grid::from_rows(
        cells.chunks(columns).map(|row| row.iter().map(|&cell| cell as u8).collect::<Vec<_>>()),
    )
    .unwrap()
}

pub fn filled(rows: usize, columns: usize, color: u8, rules: &Rules) -> Puzzle {
    Puzzle::new(Grid::filled(Size::new(rows, columns).unwrap(), color).unwrap().into(), rules)
        .unwrap()
}

pub fn white() -> Rules {
    Rules::default().with_goal(Goal::Color(0))
}
