//! Every combination of rules, against exhaustive search.

use turnover::format::Reader;
use turnover::{Button, Claim, Goal, Outcome, Puzzle, Rules, Solver};

use crate::oracle::*;
use crate::tools::*;

/// True if the puzzle was solvable.
fn expect_the_oracles_answer(model: &Model) -> bool {
    let outcome = solve(&model.puzzle);
    match (&outcome, model.shortest()) {
        (Outcome::Optimal(plan), Some(shortest)) => {
            assert_eq!((plan.presses(), plan.goal(), cells(plan.counts())), shortest, "{model:?}")
        }
        (Outcome::Impossible(_), None) => {}
        (_, shortest) => panic!("{outcome:?}, expected {shortest:?}: {model:?}"),
    }
    expect_it_to_hold(model, &outcome);
    assert_eq!(Solver::new(unlimited()).verdict(&model.puzzle), outcome.verdict(), "{model:?}");
    let first = Solver::default().solve_any(&model.puzzle);
    expect_it_to_hold(model, &first);
    match &first {
        Outcome::Unproven(unproven) => {
            assert!(Some(unproven.lower_bound()) <= outcome.minimum(), "{model:?}")
        }
        _ => assert_eq!(first, outcome),
    }
    outcome.plan().is_some()
}

fn expect_it_to_hold(model: &Model, outcome: &Outcome) {
    if let Outcome::Impossible(certificates) = outcome {
        assert!(
            certificates
                .iter()
                .map(|certificate| certificate.goal())
                .eq(model.ends.iter().map(|end| end.0))
        );
        assert!(
            certificates
                .iter()
                .all(|certificate| model
                    .rules_out(certificate.goal(), &cells(certificate.weights()))),
            "{model:?}"
        );
    } else {
        assert!(model.works(&cells(outcome.plan().unwrap().counts())), "{model:?}");
    }
    turnover::verify(&model.puzzle, &Claim::of(outcome).unwrap()).unwrap();
}

#[test]
fn random_small_puzzles_get_the_first_shortest_plan_or_true_certificates() {
    for colors in COLORS {
        let mut dice = Dice::new(colors as u64);
        let solvable = (0..300)
            .filter(|_| expect_the_oracles_answer(&Model::random(colors, 21_000, &mut dice)))
            .count();
        assert!((150..290).contains(&solvable), "{solvable} with {colors} colours");
    }
}

#[test]
fn few_stones_with_many_buttons_get_the_first_shortest_plan() {
    let mut dice = Dice::new(1);
    for colors in COLORS.into_iter().chain([255]) {
        for _ in 0..25 {
            let stones = 1 + dice.below(600_usize.ilog(colors) as usize);
            expect_the_oracles_answer(&Model::buttons(
                colors,
                stones,
                4 + dice.below(40),
                &mut dice,
            ));
        }
    }
    expect_the_oracles_answer(&Model::buttons(2, 12, 200, &mut dice));
}

#[test]
fn wider_grids_get_plans_that_work_or_true_certificates() {
    let mut dice = Dice::new(2);
    for colors in [2, 2, 2, 3, 4, 6, 12, 128, 210, 251, 255] {
        for (rows, columns) in [(1, 130), (65, 2), (3, 64), (9, 9), (12, 17), (20, 20)] {
            let model = Model::grid(colors, rows, columns, &mut dice);
            expect_it_to_hold(&model, &Solver::new(unlimited()).solve_any(&model.puzzle));
        }
    }
}

#[test]
fn independent_parts_are_solved_apart() {
    // Together the 40 copies have 2^1200 solutions and 2^240 boards.
    let part = (0..)
        .map(|seed| Model::buttons(2, 6, 36, &mut Dice::new(seed)))
        .find(|model| {
            model.ends.len() == 1
                && model.ends[0].0.is_some()
                && model.shortest().is_some_and(|best| best.0 > 1)
        })
        .unwrap();
    let (length, goal, plan) = part.shortest().unwrap();
    let copy = |copy: usize| {
        part.effects.iter().flatten().map(move |effect| {
            Button::new((0..6).filter(|&stone| effect[stone] == 1).map(|stone| 6 * copy + stone))
        })
    };
    let start: Vec<u8> = part.start.repeat(40).into_iter().map(|color| color as u8).collect();
    let outcome = turnover::solve(
        &Puzzle::with_buttons(2, &start, (0..40).flat_map(copy), Goal::Color(goal.unwrap()))
            .unwrap(),
    );
    assert_eq!(
        (outcome.minimum(), cells(outcome.plan().unwrap().counts())),
        (Some(40 * length), plan.repeat(40))
    );
}

#[test]
fn merlins_buttons_turn_a_block_a_side_or_a_plus() {
    let puzzle = Reader::inline("000/000/000")
        .with_rules(&Rules::new("merlin".parse().unwrap()))
        .puzzle()
        .unwrap();
    for (row, column) in (0..9_usize).map(|button| (button / 3, button % 3)) {
        let turns = |r: usize, c: usize| match (row == 1, column == 1) {
            (false, false) => r.abs_diff(row) <= 1 && c.abs_diff(column) <= 1,
            (false, true) => r == row,
            (true, false) => c == column,
            (true, true) => r == 1 || c == 1,
        };
        let expected: Vec<usize> =
            (0..9).map(|stone| usize::from(turns(stone / 3, stone % 3))).collect();
        assert_eq!(cells(puzzle.pressed(3 * row + column).unwrap().start()), expected);
    }
}

#[test]
fn one_solver_can_go_from_rule_to_rule() {
    let (mut dice, mut solver) = (Dice::new(3), Solver::new(unlimited()));
    for _ in 0..100 {
        let model = Model::grid(2, 3, 4, &mut dice);
        assert_eq!(solver.solve(&model.puzzle), solve(&model.puzzle));
    }
}
