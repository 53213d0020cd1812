//! Files of many puzzles, and the one loop that answers them.

use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;
use turnover::format::{Cases, Reader};
use turnover::judge::{AnswerForm, CheckFinding, Misform, MistakeKind};
use turnover::puzzle::error::Hint;
use turnover::{Budget, Check, Dialect, Error, Judge};

use crate::tools::{check, settings};

/// Each case as `name=board`, then any error.
fn listed(cases: Result<Cases<&[u8]>, Error>) -> String {
    let mut cases = cases.unwrap();
    let words: Vec<String> = cases
        .by_ref()
        .map(|case| match case.map(|case| case.puzzle()) {
            Ok(puzzle) => {
                puzzle.name().map_or(String::new(), |name| format!("{name}="))
                    + &puzzle.board().to_string()
            }
            Err(error) => format!("[{error}]"),
        })
        .collect();
    assert!(cases.remarks().iter().all(|remark| !remark.is_warning));
    words.join(" ")
}

fn pack(text: &str) -> String {
    listed(Reader::new(text.as_bytes()).pack())
}

fn sized(size: &str, text: &str) -> String {
    listed(Reader::new(text.as_bytes()).with_settings(settings(json!({"size": size}))).pack())
}

fn each(text: &str) -> String {
    listed(Reader::new(text.as_bytes()).with_settings(settings(json!({"size": "each"}))).pack())
}

#[test]
fn json_and_lists_give_each_board_its_own_size() {
    let packs = [
        "[[[1,0],[0,1]],[[1,1,0]]]",
        "[\n  [\n    [\n      1,\n      0\n    ],\n    [0, 1]\n  ],\n  [[1, 1, 0]]\n]\n",
        "[[1,0],[0,1]]\n[[1,1,0]]\n",
        "[[\"bw\",\"wb\"],[\"bbw\"]]",
        "[\"10\",\"01\"]\n[\"110\"]\n",
        "levels = [\n  [[True, False], [False, True]],\n  [[True, True, False]],\n]",
        "[\"10/01\", \"110\"]",
        "{\"board\":\"10/01\"}\r\n\r\n{\"board\":[[1,1,0]]}\r\n",
        "[{\"board\":\"10/01\"}, [[1,1,0]]]",
        "[\n  {\n    \"board\": \"10/01\"\n  },\n  {\"start\": [[1,1,0]]}\n]\n",
        "{\n  \"board\": \"10/01\"\n}\n{\n  \"board\": \"110\"\n}\n",
    ];
    for text in packs {
        assert_eq!(pack(text), "10/01 110", "{text}");
    }
}

#[test]
fn a_list_of_letters_as_wide_as_the_game_still_holds_boards_of_its_size() {
    let rows = ["\"bwww\""; 8].join(",");
    assert_eq!(pack(&format!("[{rows}]")), "1000/1000/1000/1000 1000/1000/1000/1000");
}

#[test]
fn a_list_whose_rows_could_be_whole_boards_needs_a_size() {
    let text = r#"["1001110110011000", "1100100000010011"]"#;
    assert!(pack(text).contains("could be one board of 2x16, or hold a whole board in each row"));
    assert_eq!(sized("4", text), "1001/1101/1001/1000 1100/1000/0001/0011");
    assert_eq!(sized("2x16", text), "1001110110011000/1100100000010011");
}

#[test]
fn the_empty_cells_after_a_name_are_no_part_of_it_however_many() {
    for cells in [1, 2000] {
        let text = format!("One{}\nbw\nwb\n", ",".repeat(cells));
        assert_eq!(sized("2", &text), "One=10/01");
    }
}

#[test]
fn a_short_name_may_stand_below_a_title() {
    assert_eq!(sized("2", "My pack\n\nA1\n10\n01\n\nA2\n11\n00\n"), "A1=10/01 A2=11/00");
}

#[test]
fn code_above_an_array_of_boards_is_no_name() {
    assert!(pack("a = not\n[[1,0],[0,1]]").contains("before the array"));
}

#[test]
fn a_fault_in_a_json_pack_is_placed_and_keeps_the_cases_before_it() {
    assert_eq!(
        pack("{\"board\":\"1\",\"name\":\"A\"}\n{\"board\":\"1x\"}\n{\"board\":\"1\"}"),
        "A=1 [line 2, column 1: in `board`, line 1, column 2: found `x`, expected `0` or `1`]"
    );
    assert!(pack("[{\"board\":\"1\"}").contains("expected `,` or `]`"));
    assert!(sized("2", "{\"board\":\"1\"}").contains("the board is 1x1, but 2x2 was asked for"));
}

#[test]
fn a_generated_level_is_a_puzzle_and_its_plan_shows_other_rules() {
    let level = r#"{"start":[[1,1,0]],"status":"optimal","presses":1,"lower_bound":1,"goal":0,"plan":[[1,0,0]]}"#;
    assert_eq!(pack(level), "110");
    assert_eq!(Reader::inline(level).puzzle().unwrap().goal(), &turnover::Goal::Any);
    let to_white =
        r#"{"start":[[1,1,1]],"status":"optimal","presses":1,"goal":0,"plan":[[0,1,0]]}"#;
    assert!(pack(to_white).contains("is not its shortest"));
    let wrapped = settings(json!({"wrap": true}));
    let error = Reader::inline(level).with_settings(wrapped).read().unwrap_err();
    assert_eq!(error.hint(), Some(Hint::Rules));
    let white = settings(json!({"goal": "white"}));
    assert_eq!(listed(Reader::inline(to_white).with_settings(white).pack()), "111");
    let cube = r#"{"start":[[0,0,0,0],[0,0,0,0],[0,0,0,0]],"status":"optimal","plan":[[0,0,0,0],[0,0,0,0],[0,0,0,0]]}"#;
    let on_cube = Reader::inline(cube).with_settings(settings(json!({"press": "cube"})));
    assert_eq!(listed(on_cube.pack()), "_0__/0000/_0__");
    // On the outline `1_1`, whose hole the line does not show.
    let holed = r#"{"start":[[1,0,1]],"status":"optimal","presses":1,"goal":1,"plan":[[0,0,0]]}"#;
    assert!(pack(holed).contains("if it has holes"));
}

#[test]
fn settings_above_a_pack_hold_for_every_board() {
    let text = "My pack\nsymbols: NES\nsize: 1x2\ngoal: symbol:S\n2\nEN\nSS\n";
    assert_eq!(pack(text), "10 22");
    let goals = Reader::new(text.as_bytes())
        .pack()
        .unwrap()
        .map(|case| case.unwrap().puzzle().goal().clone());
    assert_eq!(goals.collect::<Vec<_>>(), [2, 2].map(turnover::Goal::Color));
    assert_eq!(sized("1x2", "goal: black\nOne\nbw\nTwo\nwb"), "One=10 Two=01");
    let error = sized("1x2", "One\ngoal: black\nbw\nTwo\nwb");
    assert!(error.contains("[line 2, column 1: this setting could be for the first"), "{error}");
    assert!(sized("1x2", "bw\ngoal: black\nwb").contains("could be a title or a setting"));
}

#[test]
fn a_name_may_stand_before_each_board() {
    assert_eq!(
        sized("2", "one\nbw\nwb\n\nLevel 2\nbb\nww\nww\nbb\n"),
        "one=10/01 Level 2=11/00 00/11"
    );
    assert_eq!(sized("2", "2\none\n10\n01\ntwo\n11\n00\n"), "one=10/01 two=11/00");
    assert_eq!(sized("2", "one\n10\n01\ntwo\n01\n00\n"), "one=10/01 two=01/00");
    assert_eq!(sized("1x5", "one\n10001\n#2\n01001\nL3\n11111\n"), "one=10001 #2=01001 L3=11111");
    // A title above the count names nothing.
    assert_eq!(
        sized("2", &format!("My file\n10\n{}", "10\n01\n".repeat(10))),
        ["10/01"; 10].join(" ")
    );
}

#[test]
fn a_word_and_a_number_are_a_name_however_long_the_number() {
    for name in ["Case #100", "Case #100:", "Level 10000", "Set 101", "No. 12", "Lv-10", "Web 1"] {
        for board in ["bww\nwbw\nwwb\n", "100\n010\n001\n", "1 0 0\n0 1 0\n0 0 1\n"] {
            let text = format!("{name}\n{board}").repeat(2);
            let expected = format!("{name}=100/010/001 {name}=100/010/001");
            assert_eq!(sized("3", &text), expected, "{text:?}");
            assert_eq!(sized("3", &format!("2\n{text}")), expected, "{text:?}");
            assert_eq!(each(&text), expected, "{text:?}");
        }
    }
    for slip in ["Ol 101", "x 101", "xy101"] {
        let found = each(&format!("10101\n{slip}\n11111\n"));
        assert!(found.starts_with("[line 2, column 1: "), "{found}");
    }
}

#[test]
fn a_mistyped_row_is_no_name() {
    assert!(
        sized("3", "3\n101\n010\n111\nOO1\n010\n111\n000\n111\n000\n")
            .starts_with("101/010/111 [line 5, column 1: found `O`")
    );
    assert!(
        sized("3", "2\n101\n010\n111\nOO1\n010\n111\n")
            .starts_with("101/010/111 [line 5, column 1: found `O`")
    );
    assert!(each("101\n010\nOO1\n111\n").starts_with("[line 3, column 1: found `O`"));
    assert!(each("OO1\n010\n111\n").starts_with("[line 1, column 1: found `O`"));
}

#[test]
fn boards_of_their_own_sizes_are_set_apart_in_any_way() {
    let packs = [
        "2 2\n10\n01\n1 3\n110\n",
        "2x2\n1 0\n0 1\n\n1x3\n1 1 0\n",
        "2\n\n10\n\n01\n1 3\n110\n",
        "10\n01\n\n110\n",
        "bw\nwb\n1 3\nbbw\n",
        "10/01\n110\n",
        "2\n2 2\n10\n01\n1 3\n110\n",
    ];
    for text in packs {
        assert_eq!(each(text), "10/01 110", "{text:?}");
    }
    assert_eq!(each("1\n2 2\n10\n01\n"), "10/01");
    assert_eq!(each("first\n10\n01\nsecond\n1 3\n110\n"), "first=10/01 second=110");
    let three_colors = settings(json!({"game": "lights-out-2000", "size": "each"}));
    let each_in_three = |text: &str| {
        listed(Reader::new(text.as_bytes()).with_settings(three_colors.clone()).pack())
    };
    assert_eq!(each_in_three("2 2\n10\n02\n"), "10/02");
    assert_eq!(each_in_three(&"1".repeat(25)), ["11111"; 5].join("/"));
    assert!(each("110011001").contains("are one row"));
    assert_eq!(each("3x3\n110011001\n1x9\n110011001"), "110/011/001 110011001");
    assert!(each("101\n11\n").contains("too short"));
    assert_eq!(each("10\n\n11\n\n1\n"), "10 11 1");
    assert!(each("2 2\n10\n01\n11\n00\n").contains("found another row"));
    assert!(each("3 2\n10\n01\n").contains("neither a row nor the size"));
}

#[test]
fn size_lines_that_could_be_rows_are_settled_by_header() {
    let read = |header: Option<bool>| {
        let flags = settings(json!({"size": "each", "colors": 3, "header": header}));
        listed(Reader::new(&b"2 2\n1 2\n0 1\n2 2\n1 1\n0 2"[..]).with_settings(flags).pack())
    };
    assert!(read(None).contains("could be the size of the 2x2 board below it, or its first row"));
    assert_eq!([read(Some(true)), read(Some(false))], ["12/01 11/02", "22/12/01/22/11/02"]);
}

#[test]
fn a_long_row_is_a_board_only_where_its_size_was_asked_for() {
    let text = "2\nbbwwbwwwwwwwwwww\nbwwbbbwbbwwbbwww\n";
    assert_eq!(sized("4", text), "1100/1000/0000/0000 1001/1101/1001/1000");
    assert!(pack(text).contains("the row is too long"));
}

#[test]
fn a_row_of_digits_that_was_taken_for_the_count_is_named() {
    assert!(pack("1100\n1000\n0000\n0000\n").contains("line 1 was read as the number of cases"));
}

#[test]
fn blank_lines_that_contradict_the_size_are_refused() {
    // Each block is a number of rows; the file is sound if they are single rows or whole boards.
    check(500, vec(prop_oneof![Just(4_usize), Just(1), 1..10_usize], 1..6), |mut blocks| {
        let total: usize = blocks.iter().sum();
        *blocks.last_mut().unwrap() += total.next_multiple_of(4) - total;
        let mut first = 0;
        let is_sound = blocks.iter().all(|&rows| {
            first += rows;
            rows == 1 || rows % 4 == 0 && first % 4 == 0
        });
        let text = blocks.iter().map(|&rows| "bwwb\n".repeat(rows)).collect::<Vec<_>>().join("\n");
        assert_eq!(!pack(&text).contains("blank lines set apart"), is_sound, "{blocks:?}");
    });
    let six_rows = "wbwb\n".repeat(6);
    let text = format!("{six_rows}\n{six_rows}");
    assert!(pack(&text).contains("[line 8, column 1: blank lines set apart a block of rows"));
    let board = ["0101"; 6].join("/");
    assert_eq!([sized("6x4", &text), each(&text)], [(); 2].map(|()| format!("{board} {board}")));
}

fn answers(text: &str, form: AnswerForm) -> String {
    let mut judge = Judge::new(Reader::new(text.as_bytes()).pack().unwrap(), Budget::default());
    let mut output = Vec::new();
    let written = judge.run(|batch| {
        batch.write(&mut output, form).unwrap();
        Ok::<_, Error>(ControlFlow::Continue(()))
    });
    written.unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn runs_of_plain_boards_are_answered_as_boards_one_by_one_are() {
    // A style for each board: clean ones are taken in runs, and the others by the full reader.
    let styles = prop_oneof![20 => Just("\n"), 5 => Just("\r\n"), 1 => Just(" \n")];
    check(20, vec((any::<u16>(), styles, any::<bool>()), 1..1200), |boards| {
        let mut text = String::new();
        let mut expected = String::new();
        let mut counts = String::new();
        for (index, &(board, end, is_apart)) in boards.iter().enumerate() {
            for place in 0..16 {
                text.push(if board >> place & 1 == 1 { 'b' } else { 'w' });
                text += if place % 4 == 3 { end } else { "" };
            }
            text += if is_apart { end } else { "" };
            let answer = turnover::judge::fewest_presses(board)
                .map_or("impossible".into(), |presses| presses.to_string());
            expected += &format!("Case #{}\n{answer}\n", index + 1);
            counts += &format!("{answer}\n");
        }
        assert_eq!(answers(&text, AnswerForm::Text), expected);
        assert_eq!(answers(&text, AnswerForm::Count), counts);
    });
}

#[test]
fn clean_boards_of_any_size_are_the_boards_that_were_written() {
    // Clean boards are taken straight from the buffer, and the others by the full reader.
    let ends = prop_oneof![10 => Just("\n"), 5 => Just("\r\n"), 1 => Just(" \n")];
    let packs = (1..7_usize, 1..7_usize).prop_flat_map(move |(rows, columns)| {
        let stone = prop_oneof![30 => Just('w'), 30 => Just('b'), 1 => Just('_')];
        (
            Just((rows, columns)),
            vec((vec(stone, rows * columns), ends.clone(), any::<bool>()), 1..40),
        )
    });
    check(200, packs, |((rows, columns), boards)| {
        let (mut text, mut expected) = (format!("{}\n", boards.len() + 1), String::new());
        for (mut stones, end, is_apart) in boards {
            stones[0] = 'b';
            let lines: Vec<String> = stones.chunks(columns).map(String::from_iter).collect();
            text += &(lines.join(end) + end + if is_apart { end } else { "" });
            expected += &(lines.join("/").replace('w', "0").replace('b', "1") + " ");
        }
        // The fault at the end shows that every line was counted.
        let found = sized(&format!("{rows}x{columns}"), &format!("{text}b?"));
        expected += &format!("[line {}, column 2: ", text.lines().count() + 1);
        assert!(found.starts_with(&expected), "{text:?}: {found}");
    });
}

#[test]
fn a_flag_leaves_one_reading_of_a_name_that_states_its_rule() {
    let text = "One\nbw\nTorus\nwb\n";
    let wrapped = settings(json!({"size": "1x2", "wrap": true}));
    assert_eq!(listed(Reader::inline(text).with_settings(wrapped).pack()), "One=10 Torus=01");
    assert!(sized("1x2", text).contains("could be a title or a setting"));
}

#[test]
fn the_findings_of_a_check_are_data() {
    let boards = "bbww\nbwww\nwwww\nwwww\n".repeat(4);
    let output = "Case #1\n1\ndebug\nCase #2\nimposible\nCase 4:\n1\n";
    let mut judge = Judge::new(Reader::new(boards.as_bytes()).pack().unwrap(), Budget::default());
    let mut check = Check::new(Reader::new(output.as_bytes()).answers_in(Dialect::TURN_OVER));
    let mut found = Vec::new();
    let mut keep = |finding: CheckFinding<'_>| {
        found.push(match finding {
            CheckFinding::Case(mistake) => Ok((
                mistake.right.case().number(),
                mistake.kind,
                mistake.misform,
                mistake.has_bad_heading,
            )),
            CheckFinding::Extra(answer) => Err(answer.line),
            _ => unreachable!(),
        });
        Ok::<(), Error>(())
    };
    let checked = judge.run(|batch| {
        batch
            .cases()
            .try_for_each(|judged| check.case(&judged, &mut keep))
            .map(ControlFlow::Continue)
    });
    checked.unwrap();
    let expected = [
        Err(3),
        Ok((2, MistakeKind::Wrong, Some(Misform::Misspelt), false)),
        Ok((3, MistakeKind::Missing, None, false)),
        Ok((4, MistakeKind::Wrong, None, true)),
    ];
    assert_eq!(found, expected);
    assert_eq!(check.tally().right(), 1);
}

#[test]
fn a_wrong_case_is_searched_once() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    // A search reads the clock as it starts, so no reading means no search.
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let budget = Budget::default().with_clock(|| {
        READINGS.fetch_add(1, Relaxed);
        std::time::Duration::ZERO
    });
    let mut judge = Judge::new(
        Reader::new(&br#"{"board":"11111/11111/11111/11111/11111","goal":0}"#[..]).pack().unwrap(),
        budget,
    );
    let checked = judge.run(|batch| {
        let after_search = READINGS.load(Relaxed);
        let judged = batch.cases().next().unwrap();
        assert!(matches!(judged.outcome(), std::borrow::Cow::Borrowed(outcome) if outcome.minimum() == Some(15)));
        assert!(after_search > 0 && READINGS.load(Relaxed) == after_search);
        Ok::<_, Error>(ControlFlow::Break(()))
    });
    checked.unwrap();
    assert!(READINGS.load(Relaxed) > 0);
}
