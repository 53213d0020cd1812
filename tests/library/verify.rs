//! `verify` accepts a changed answer exactly when it still holds.

use turnover::format::Reader;
use turnover::{Claim, Outcome, Rules};

use crate::oracle::*;
use crate::tools::*;

#[test]
fn an_answer_with_one_entry_changed_is_judged_as_the_oracle_judges_it() {
    let mut rejected = [0, 0];
    for colors in COLORS {
        let mut dice = Dice::new(100 + colors as u64);
        for _ in 0..200 {
            let model = Model::random(colors, 1 << 20, &mut dice);
            let (outcome, seed) = (
                solve(&model.puzzle),
                (dice.below(1000), dice.below(1000), 1 + dice.below(colors - 1)),
            );
            let changed = |mut values: Vec<usize>| {
                let place = seed.1 % values.len();
                values[place] = (values[place] + seed.2) % colors;
                values
            };
            let (claim, holds) = if let Outcome::Impossible(certificates) = &outcome {
                let mut weights: Vec<Vec<usize>> =
                    certificates.iter().map(|certificate| cells(certificate.weights())).collect();
                let victim = seed.0 % weights.len();
                weights[victim] = changed(weights[victim].clone());
                let rows = |weights: &[usize]| {
                    grid(weights, model.puzzle.start().size().columns()).rows().collect::<Vec<_>>()
                };
                let list = certificates.iter().zip(&weights).map(|(certificate, weights)| serde_json::json!({"goal": certificate.goal(), "weights": rows(weights)}));
                let json = serde_json::json!({"status": "impossible", "certificates": list.collect::<Vec<_>>()}).to_string();
                (
                    Reader::inline(&json).claim(&model.puzzle).unwrap(),
                    model.rules_out(certificates[victim].goal(), &weights[victim]),
                )
            } else {
                let plan = changed(cells(outcome.plan().unwrap().counts()));
                (Claim::plan(grid(&plan, model.puzzle.plan_size().columns())), model.works(&plan))
            };
            assert_eq!(
                turnover::verify(&model.puzzle, &claim).is_ok(),
                holds,
                "{claim:?} {model:?}"
            );
            rejected[usize::from(outcome.plan().is_some())] += usize::from(!holds);
        }
    }
    assert!(rejected[0] > 50 && rejected[1] > 500, "{rejected:?}");
}

#[test]
fn the_word_wide_replay_of_the_plus_rule_matches_single_presses() {
    let mut dice = Dice::new(1);
    for (rows, columns) in [(1, 1), (3, 63), (3, 64), (3, 65), (2, 128), (2, 129), (70, 1)] {
        let mut plan: Vec<usize> = (0..rows * columns).map(|_| dice.below(2)).collect();
        let pressed = (0..plan.len()).filter(|&button| plan[button] == 1);
        let puzzle = pressed.fold(filled(rows, columns, 0, &white()), |puzzle, button| {
            puzzle.pressed(button).unwrap()
        });
        assert!(turnover::verify(&puzzle, &Claim::plan(grid(&plan, columns))).is_ok());
        plan[dice.below(rows * columns)] ^= 1;
        assert!(turnover::verify(&puzzle, &Claim::plan(grid(&plan, columns))).is_err());
    }
}

#[test]
fn a_certificate_of_the_plus_rule_fails_with_any_one_weight_changed() {
    let puzzle = Reader::inline("1000/0000/0000/0000")
        .with_rules(&Rules::new("lights-out".parse().unwrap()))
        .puzzle()
        .unwrap();
    let Outcome::Impossible(certificates) = solve(&puzzle) else {
        panic!("one corner is impossible")
    };
    for place in 0..16 {
        let mut weights = cells(certificates[0].weights());
        weights[place] ^= 1;
        let json =
            format!(r#"{{"certificates":[{{"goal":0,"weights":{:?}}}]}}"#, grid(&weights, 4));
        assert!(turnover::verify(&puzzle, &Reader::inline(&json).claim(&puzzle).unwrap()).is_err());
    }
}
