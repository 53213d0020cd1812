//! Each route through the reduction keeps the same contract, at sizes around word boundaries.

use super::*;
use crate::Budget;
use crate::puzzle::{Rules, Size};
use crate::random::Random;

/// What `plan` does under the plus rule, one stone at a time.
fn turned(plan: &Grid) -> Grid {
    let size = plan.size();
    let pressed = |row: usize, column: usize| {
        if row < size.rows() && column < size.columns() { plan.get(row, column) } else { 0 }
    };
    let stone = |r: usize, c: usize| {
        pressed(r, c)
            ^ pressed(r + 1, c)
            ^ pressed(r, c + 1)
            ^ pressed(r.wrapping_sub(1), c)
            ^ pressed(r, c.wrapping_sub(1))
    };
    Grid::from_rows(
        (0..size.rows()).map(|r| (0..size.columns()).map(|c| stone(r, c)).collect::<Vec<_>>()),
    )
    .unwrap()
}

#[test]
fn chasing_and_both_eliminations_agree_on_the_plus_rule() {
    let budget = Budget::default().with_time_limit(None);
    let (watch, mut random) = (budget.start(), Random::new(1));
    let mut impossible = 0;
    for long in [1, 2, 4, 5, 9, 62, 63, 64, 65, 127, 128, 129] {
        for short in [1, 2, 3, 4, 5, 14, 23] {
            for size in [Size::known(long, short), Size::known(short, long)] {
                let frame = Rules::default().frame(size, None).unwrap();
                let routes: [Box<dyn Reduction>; 3] = [
                    Box::new(chase::Chase::new(size)),
                    Box::new(binary::Binary::new(&frame, &watch).unwrap()),
                    Box::new(modular::Modular::new(&frame, &watch).unwrap()),
                ];
                let noise: Vec<u8> = (0..size.cells()).map(|_| random.below(2) as u8).collect();
                let noise = Grid::from_cells(size, &noise);
                for route in &routes {
                    let patterns = route.quiet_patterns(&watch).unwrap();
                    assert_eq!(patterns.len(), plain_nullity(size), "{size}");
                    assert!(
                        patterns
                            .iter()
                            .all(|pattern| pattern.sum() > 0 && turned(pattern).sum() == 0),
                        "{size}"
                    );
                    assert_eq!(
                        turned(&route.solve(&turned(&noise)).unwrap()),
                        turned(&noise),
                        "{size}"
                    );
                    match route.solve(&noise) {
                        Ok(plan) => assert_eq!(turned(&plan), noise, "{size}"),
                        Err(weights) => {
                            impossible += 1;
                            assert_eq!(turned(&weights).sum(), 0, "{size}");
                            assert_eq!(
                                weights.nonzero().filter(|cell| noise.cell(cell.0) == 1).count()
                                    % 2,
                                1,
                                "{size}"
                            );
                        }
                    }
                }
            }
        }
    }
    assert!(impossible > 50);
}
