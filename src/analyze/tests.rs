//! The bound and the search for the worst case, on games so small that they would get a table.

use std::cell::Cell;
use std::collections::HashMap;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;

use super::{Analysis, Classes, HardBoards};
use crate::puzzle::budget::Budget;
use crate::puzzle::random::Random;
use crate::puzzle::testing::check_property;
use crate::puzzle::{Board, Button, Goal, Grid, Mechanism, Picture, Puzzle, Rules, Size};

const MAX_BOARDS: usize = 7000;

/// The presses that each solvable board needs, with 0 at the stones that are not judged.
fn distances(puzzle: &Puzzle) -> HashMap<Vec<u8>, u64> {
    let (frame, colors) = (&puzzle.frame, puzzle.colors());
    let ends = frame.ends.all().map(|end| frame.ends.picture(end, frame.wiring.size));
    let mut queue: Vec<Vec<u8>> = ends.map(|end| core(puzzle, &end)).collect();
    let mut distances: HashMap<_, _> = queue.iter().map(|end| (end.clone(), 0)).collect();
    let mut next = 0;
    while let Some(board) = queue.get(next).cloned() {
        next += 1;
        for button in frame.wiring.buttons() {
            let mut before = board.clone();
            frame.wiring.for_each_effect(button, |stone, by| {
                before[stone] =
                    (before[stone] + colors - by) % colors * u8::from(frame.is_judged(stone));
            });
            if !distances.contains_key(&before) {
                distances.insert(before.clone(), distances[&board] + 1);
                queue.push(before);
            }
        }
    }
    distances
}

fn core(puzzle: &Puzzle, board: &Grid) -> Vec<u8> {
    let judged = |(stone, color)| color * u8::from(puzzle.frame.is_judged(stone));
    board.cells().into_iter().enumerate().map(judged).collect()
}

fn games() -> impl Strategy<Value = Puzzle> {
    let colors = || select(&[2, 2, 2, 3, 3, 4, 5, 6, 8][..]);
    let press = select(&["plus", "x", "king", "knight", "row-column", "block:1x2"][..]);
    let grids =
        (colors(), 1..5_usize, 2..7_usize, press, any::<bool>(), 0..3_u8, vec(0..40_usize, 3));
    let grids = grids.prop_filter_map(
        "a valid puzzle",
        |(colors, rows, columns, press, wrap, goal, places)| {
            let most = MAX_BOARDS.ilog(colors.into()) as usize;
            let blank =
                Grid::uniform(Size::known(rows.min(most / columns).max(1), columns.min(most)), 0);
            let within =
                |index: usize| Some(places[index]).filter(|&place| place < blank.size().cells());
            let picture = Goal::Picture(Picture::from(blank.clone()).with_open(within(0)).ok()?);
            let goal = [Goal::Any, Goal::Color(1), picture][usize::from(goal)].clone();
            let rules = Rules::default().with_colors(colors).with_press(press.parse().unwrap());
            let locks = (0..blank.size().cells()).map(|place| u8::from(place == places[2]));
            let rules =
                rules.with_locked(Grid::from_cells(blank.size(), &locks.collect::<Vec<_>>()));
            let board = Board::from(blank.clone()).with_holes(within(1)).ok()?;
            Puzzle::new(board, &rules.with_wrap(wrap).with_goal(goal)).ok()
        },
    );
    let buttons = vec(btree_map(0..12_usize, 1..9_i64, 1..5), 1..16);
    let wirings = (colors(), buttons, any::<bool>(), any::<bool>());
    let wirings =
        wirings.prop_filter_map("a valid puzzle", |(colors, buttons, reversible, is_any)| {
            let stones = MAX_BOARDS.ilog(colors.into()).min(9) as usize;
            let buttons = buttons.into_iter().map(|steps| {
                let with = |button: Button, (stone, by)| button.with_stone(stone % stones, by);
                steps.into_iter().fold(Button::default(), with)
            });
            let goal = if is_any { Goal::Any } else { Goal::Color(0) };
            let mechanism = Mechanism { reversible, ..Mechanism::default() };
            Puzzle::with_mechanism(colors, &vec![0; stones], buttons, goal, mechanism).ok()
        });
    prop_oneof![grids, wirings]
}

#[test]
fn no_board_is_past_the_bound_and_the_search_finds_one_that_needs_what_it_says() {
    let budget = Budget::default().with_time_limit(None).with_threads(1);
    let (reached, met) = (Cell::new(0), Cell::new(0));
    check_property(400, games(), |puzzle| {
        let distances = distances(&puzzle);
        let worst = *distances.values().max().unwrap();
        let control = &budget.start();
        let analysis = Analysis::new(&puzzle, &budget).unwrap();
        let classes = Classes::new(&analysis, control).unwrap();
        prop_assert!(worst <= classes.at_most);
        prop_assert!(Classes::least_bound(&analysis) <= classes.at_most);
        let random = &mut Random::new(0);
        let mut search = HardBoards::new(&classes, random);
        search.search(worst, 2, control).unwrap();
        let (presses, board) = search.hardest(puzzle.frame.ends.all().last().flatten()).unwrap();
        prop_assert_eq!(distances[&core(&puzzle, &board)], presses);
        reached.update(|count| count + u32::from(presses == worst));
        met.update(|count| count + u32::from(worst == classes.at_most));
        Ok(())
    });
    assert!(reached.get() >= 390 && met.get() >= 150, "{reached:?} {met:?}");
}
