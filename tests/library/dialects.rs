//! Each judge's input, answered and checked, against a program written from its statement.

use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::*;
use turnover::format::Reader;
use turnover::judge::{CheckFinding, Misform};
use turnover::puzzle::error::Hint;
use turnover::request::JudgeRequest;
use turnover::{Budget, Check, Dialect, Error, Grid, Judge};

use crate::student::{self, Slip};
use crate::tools::{check, grid};

/// The judge's output for an input, and what is amiss with each answer of `theirs` that it rejects.
fn judge(
    dialect: Dialect,
    input: &str,
    theirs: &str,
) -> Result<(String, Vec<Option<Misform>>), Error> {
    let cases = Reader::new(input.as_bytes()).pack_in(dialect)?;
    let mut check = Check::new(Reader::new(theirs.as_bytes()).answers_in(dialect));
    let mut output = Vec::new();
    let mut faults = Vec::new();
    let mut note = |finding: CheckFinding<'_>| {
        faults.push(if let CheckFinding::Case(mistake) = finding { mistake.misform } else { None });
        Ok::<(), Error>(())
    };
    Judge::new(cases, Budget::default()).with_plans(true).run(|batch| {
        batch.write_in(&mut output, dialect).unwrap();
        batch.cases().try_for_each(|case| check.case(&case, &mut note)).map(ControlFlow::Continue)
    })?;
    check.finish(&mut note)?;
    Ok((String::from_utf8(output).unwrap(), faults))
}

/// Boards of up to these sides that the judge allows: half are scrambled, and so have a plan.
fn boards(
    dialect: Dialect,
    sides: impl Strategy<Value = (usize, usize)>,
) -> impl Strategy<Value = Vec<Grid>> {
    let board = (sides, vec(0..2_usize, 225), any::<bool>()).prop_map(
        move |((rows, columns), cells, scrambles)| {
            let noise = grid(&cells[..rows * columns], columns);
            let blank = dialect.blank(Some(noise.size())).unwrap();
            let pressed =
                noise.nonzero().fold(blank, |now, (place, _)| now.pressed(place).unwrap());
            if scrambles { pressed.start().clone() } else { noise }
        },
    );
    let is_allowed = move |board: &Grid| dialect.may_start_solved() || board.nonzero().count() > 0;
    vec(
        board.prop_filter("already solved", is_allowed),
        1..=dialect.most_cases().unwrap_or(4).min(4),
    )
}

fn agrees_with_the_student(name: &str, sides: impl Strategy<Value = (usize, usize)>) {
    let dialect: Dialect = name.parse().unwrap();
    check(60, (boards(dialect, sides), any::<prop::sample::Index>()), |(boards, index)| {
        let mut input = Vec::new();
        dialect.write_input(&mut input, boards.iter().map(|board| (None, board))).unwrap();
        let input = String::from_utf8(input).unwrap();
        let right = student::answer(name, &input, Slip::None);
        assert_eq!(judge(dialect, &input, &right).unwrap(), (right.clone(), vec![]));

        let untidy = |text: &str| format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
        assert_eq!(
            judge(dialect, &untidy(&input), &untidy(&right)).unwrap(),
            (right.clone(), vec![])
        );

        // Any one character of the output matters.
        let mut spoilt = right.clone().into_bytes();
        let at = index.index(spoilt.len());
        spoilt[at] = if spoilt[at] == b'1' { b'0' } else { b'1' };
        let spoilt = String::from_utf8(spoilt).unwrap();
        assert_ne!(judge(dialect, &input, &spoilt).unwrap().1, [], "{spoilt}");
    });
}

#[test]
fn turn_over() {
    agrees_with_the_student("turn-over", Just((4, 4)));
}

#[test]
fn poj_1753() {
    agrees_with_the_student("poj-1753", Just((4, 4)));
}

#[test]
fn timus_1060() {
    agrees_with_the_student("timus-1060", Just((4, 4)));
}

#[test]
fn poj_2965() {
    agrees_with_the_student("poj-2965", Just((4, 4)));
}

#[test]
fn poj_1222() {
    agrees_with_the_student("poj-1222", Just((5, 6)));
}

#[test]
fn poj_3279() {
    agrees_with_the_student("poj-3279", (1..=15_usize, 1..=15_usize));
    agrees_with_the_student("poj-3279", prop_oneof![Just((4, 4)), Just((9, 9))]);
}

#[test]
fn poj_1681() {
    agrees_with_the_student("poj-1681", (1..=15_usize).prop_map(|side| (side, side)));
}

#[test]
fn uva_10309() {
    agrees_with_the_student("uva-10309", Just((10, 10)));
}

#[test]
fn kattis_flipfive() {
    agrees_with_the_student("kattis-flipfive", Just((3, 3)));
}

#[test]
fn a_plan_is_replayed_and_its_fault_is_named() {
    let faults = |name: &str, input, theirs| judge(name.parse().unwrap(), input, theirs).unwrap().1;
    let handles = "-++-\n+--+\n+---\n+---\n";
    let right = student::answer("poj-2965", handles, Slip::None);
    let mut lines: Vec<&str> = right.lines().collect();
    lines[1..].reverse();
    let reordered = lines.join("\n").replace(' ', "   ");
    assert_eq!(faults("poj-2965", handles, &reordered), []);

    let cross = "++++\n+---\n+---\n+---\n";
    assert_eq!(faults("poj-2965", cross, "1\n1 2"), [Some(Misform::PlanFails)]);
    assert_eq!(faults("poj-2965", cross, "3\n2 2\n1 1\n2 2"), [Some(Misform::PlanIsLonger)]);
    for theirs in ["1\n0 0", "1\n1 5", "2\n1 1", "1", "1 1 1"] {
        assert_eq!(faults("poj-2965", cross, theirs), [Some(Misform::NoAnswer)], "{theirs}");
    }
    assert_eq!(faults("poj-3279", "1 2\n1 1", "1 0"), [Some(Misform::PlanIsLater)]);
    assert_eq!(faults("poj-3279", "1 2\n1 1", "01"), [Some(Misform::NoAnswer)]);
    assert_eq!(faults("poj-3279", "1 2\n1 0", "Impossible"), [Some(Misform::Misspelt)]);
}

/// The hint of the fault that `tried` finds in an input. `None` if it finds none.
fn advice(tried: Dialect, mut input: &[u8]) -> Option<Option<Hint>> {
    let mut request = JudgeRequest::default();
    request.dialect = tried;
    let report = request.run(&mut input, None, &Budget::default(), |_| {});
    report.map_or_else(Some, |report| report.failure).map(|error| error.hint())
}

#[test]
fn a_file_for_another_judge_is_refused_with_that_judges_name() {
    for meant in Dialect::all() {
        let size = meant.blank(None).unwrap().start().size();
        let color = |row: usize, column: usize| u8::from((row + 2 * column).is_multiple_of(3));
        let rows = (0..size.rows()).map(|row| (0..size.columns()).map(move |at| color(row, at)));
        let board = Grid::from_rows(rows.map(Vec::from_iter).collect::<Vec<_>>()).unwrap();
        // The longer file goes past the bytes that are kept.
        for count in if meant.most_cases() == Some(1) { [1, 1] } else { [2, 400] } {
            let mut input = Vec::new();
            meant.write_input(&mut input, std::iter::repeat_n((None, &board), count)).unwrap();
            // Timus 1060 has the input of POJ 1753.
            let named = if meant.name() == "timus-1060" { "poj-1753" } else { meant.name() };
            let hints: Vec<_> = Dialect::all().filter_map(|tried| advice(tried, &input)).collect();
            assert!(hints.len() >= 6, "{meant}");
            assert_eq!(hints, vec![Some(Hint::OtherJudge(named)); hints.len()], "{meant}");
        }
    }
}

#[test]
fn a_slip_in_a_file_is_not_put_down_to_its_judge() {
    let boards = "bwwb\nbbwb\nbwwb\nbwww\n".repeat(400);
    for input in ["1\nbwwb\nbxwb\nbwwb\nbwww\n".into(), format!("{boards}bw\n")] {
        let hint = advice(Dialect::TURN_OVER, input.as_bytes()).unwrap();
        assert!(!matches!(hint, Some(Hint::OtherJudge(_))), "{hint:?}");
    }
}
