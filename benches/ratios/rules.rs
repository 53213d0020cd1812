//! The other rules, beside the plus rule on a board of the same size.

use turnover::{Puzzle, Rules, Solver};

use crate::harness::*;

pub fn run() {
    let mut next = random(1);
    let holed =
        blank(200).with_holes((0..200 * 200).filter(|_| next().is_multiple_of(10))).unwrap();
    let knight = white().with_press("knight".parse().unwrap()).with_wrap(true);
    let (plain, _) = timed(&solvable(200, &white(), 1), 1, Solver::solve_any);
    let cases: [(&str, _, Rules); 4] = [
        ("10% holes", holed.clone(), white()),
        ("a wrapped knight", blank(200), knight.clone()),
        ("6 colours", blank(200), white().with_colors(6)),
        ("all three", holed, knight.with_colors(6)),
    ];
    for (name, board, rules) in cases {
        let (time, _) =
            timed(&scrambled(&Puzzle::new(board, &rules).unwrap(), 1), 1, Solver::solve_any);
        compare(&format!("any plan, 200x200 with {name}"), time, "the plus rule", plain);
    }
    let row_column = solvable(15, &white().with_press("row-column".parse().unwrap()), 1);
    for (name, puzzle) in
        [("12 stones and 200 buttons", dense(12, 200)), ("15x15 row-column", row_column)]
    {
        let (time, outcome) = timed(&puzzle, 1, Solver::solve);
        println!("{name}: {} presses proven in {}", outcome.minimum().unwrap(), shown(time));
    }
}
