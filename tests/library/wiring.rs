//! Wiring as people note it gives the puzzle that its lists, presses or edges describe.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;
use turnover::format::Reader;
use turnover::puzzle::error::Hint;
use turnover::{Goal, Puzzle, PuzzleSpec};

use crate::tools::{check, settings};

fn read(text: &str) -> Puzzle {
    Reader::new(text.as_bytes()).puzzle().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn effects(puzzle: &Puzzle) -> Vec<Vec<(usize, u8)>> {
    (0..puzzle.plan_size().cells()).map(|button| puzzle.effect(button)).collect()
}

fn spaced(numbers: &[u8]) -> String {
    numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

/// The colours, the start, and how far each button advances each stone.
fn games() -> impl Strategy<Value = (u8, Vec<u8>, Vec<Vec<u8>>)> {
    (2..14_u8, 1..7_usize).prop_flat_map(|(colors, stones)| {
        (Just(colors), vec(0..colors, stones), vec(vec(0..colors, stones), 1..5))
    })
}

fn moving(steps: &[u8]) -> Vec<(usize, u8)> {
    steps.iter().copied().enumerate().filter(|&(_, by)| by > 0).collect()
}

#[test]
fn lists_count_from_one_and_step_either_way() {
    check(300, games(), |(colors, start, buttons)| {
        let mut text = format!("# a comment\nstart: {}\n", spaced(&start));
        for (index, steps) in buttons.iter().enumerate() {
            let word = |(stone, &by): (usize, &u8)| match by {
                1 => format!("{}", stone + 1),
                _ if stone % 2 == 0 => format!("{}+{by}", stone + 1),
                _ => format!("{}-{}", stone + 1, colors - by),
            };
            text += &format!(
                "{}: {}\n",
                index + 1,
                steps.iter().enumerate().map(word).collect::<Vec<_>>().join(", ")
            );
        }
        let puzzle = read(&format!("{text}colors: {colors}\n"));
        assert_eq!(puzzle.start().cells(), start);
        assert_eq!(effects(&puzzle), buttons.iter().map(|steps| moving(steps)).collect::<Vec<_>>());
    });
}

#[test]
fn watched_presses_teach_the_buttons_and_end_on_the_start() {
    check(300, games(), |(colors, mut now, buttons)| {
        let mut text = format!("colors: {colors}\nstart: {}\n", spaced(&now));
        for index in (0..buttons.len()).chain([0]) {
            now.iter_mut()
                .zip(&buttons[index])
                .for_each(|(color, by)| *color = (*color + by) % colors);
            text += &format!("press lever {index}: {}\n", spaced(&now));
        }
        let puzzle = read(&text);
        assert_eq!(puzzle.start().cells(), now);
        assert_eq!(effects(&puzzle), buttons.iter().map(|steps| moving(steps)).collect::<Vec<_>>());
        assert!(puzzle.has_learnt_wiring() && puzzle.button_name(0) == Some("lever 0"));
    });
}

#[test]
fn settings_are_written_like_boards() {
    let puzzle =
        read("My box\nSymbols: N E S W\nStart:\n  NE\n  S_\nGoal: W?/N_\nA: [1, 3] # two\n");
    assert_eq!(puzzle.colors(), 4);
    assert_eq!(puzzle.board().to_string(), "01/2_");
    assert_eq!(puzzle.goal().to_string(), "3?0");
    assert_eq!(effects(&puzzle), [[(0, 1), (2, 1)]]);
    assert_eq!(read("symbols: 123\nstart: 22\ngoal: 1\nA: 1").goal(), &Goal::Color(0));
    assert_eq!(read("colours: 3\nstart: 22\ngoal: 1\nA: 1").goal(), &Goal::Color(1));
    assert_eq!(read("####\n# banner\n####\nstart: #.\ngoal: #\nA: 2").goal(), &Goal::Color(1));
}

#[test]
fn a_slip_in_the_notes_is_named_and_placed() {
    let faults = [
        ("start: 1 0\nA: 0 1", "line 2, column 4: there is no stone 0"),
        ("start: 1 0\nA: 1 3", "line 2, column 6: there is no stone 3"),
        ("start: 1 0\nA: 1 1", "listed twice"),
        ("start: 1 0\nA: 1 x", "line 2, column 6: found `x`"),
        ("start: 1 0\nA: 1\nB 1 2", "line 3, column 1: found `B 1 2`"),
        ("left 1 2\nstart: 1 0\nA: 1", "line 1, column 1: found `left 1 2`"),
        ("start: 1 0\nA: 1\nB:", "found nothing"),
        ("start: 1 0\nA: 1\nA: 2", "line 2 and line 3 disagree"),
        ("start: 000\npress A: 110\npress A: 001", "line 2 and line 3 disagree"),
        ("start: 10/01\npress A: 100/01", "line 2, column"),
        ("start: 10/01\npress A: 101", "does not lie as the start does"),
        ("start: 1 0\nstart: 0 1\nA: 1", "already set on line 1"),
        ("start: 1 2\nA: 1", "line 1, column 10: colour 2 is out of range"),
        ("start: 1 0\ngoal: 1 0 1\nA: 1", "a length of 3"),
        ("A: 1 2\nB: 2", "no `start:` line"),
        ("Row 1: 1 0\nRow 2: 0 1", "if they are the rows of a board, remove their names"),
        ("colors: 3\nstart: 1 2", "there is no button"),
    ];
    for (text, cause) in faults {
        let error = Reader::new(text.as_bytes()).puzzle().unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

/// What each button of a puzzle with these lines turns, counting from 1, or else the error.
fn buttons(lines: &str) -> String {
    let text = format!("colors: 4\nstart: 100/010\n{lines}");
    let step = |&(stone, by): &(usize, u8)| format!("{}+{by}", stone + 1);
    let button = |effect: Vec<_>| effect.iter().map(step).collect::<Vec<_>>().join(" ");
    match Reader::new(text.as_bytes()).puzzle() {
        Ok(puzzle) => effects(&puzzle).into_iter().map(button).collect::<Vec<_>>().join(", "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_step_with_two_readings_is_given_a_spelling_for_each() {
    for (step, readings) in [
        ("1-3", [("1..3", "1+1 2+1 3+1"), ("1+-3", "1+1")]),
        ("1+5", [("1 5", "1+1 5+1"), ("1+1", "1+1")]),
    ] {
        let error = buttons(&format!("A: {step}"));
        assert!(error.starts_with("line 3, column 4"), "{error}");
        for (spelling, meant) in readings {
            assert!(error.contains(&format!("`{spelling}`")), "{error}");
            assert_eq!(buttons(&format!("A: {spelling}")), meant);
        }
    }
    assert_eq!(buttons("A: 1-2\nB: 2-1"), "1+2, 2+3");
    assert_eq!(buttons("A: 1-2 2"), "1+2 2+1");
}

#[test]
fn a_matrix_has_a_row_for_each_button() {
    for matrix in [
        "matrix:\n1 0 0 0 2 0\n# the second\n0 -1 0 0 0 0",
        "Matrix: 100020/030000",
        "matrix: # two buttons\nA,B,C,D,E,F\n1,0,0,0,2,0\n0,3,0,0,0,0",
        "matrix:\n,0,1,2,3,4,5\n0,1,0,0,0,2,0\n1,0,3,0,0,0,0",
        "matrix: [1 0 0 0 2 0; 0 -1 0 0 0 0]",
        "matrix: [[1, 0, 0, 0, 2, 0],\n [0, 3, 0, 0, 0, 0]]",
    ] {
        assert_eq!(buttons(matrix), "1+1 5+2, 2+3", "{matrix}");
    }
    assert!(
        buttons("matrix:\n1 0 0").starts_with("line 4, column 1: the row has 3 steps, expected 6")
    );
    assert!(buttons("matrix:\n1 2 3 4 5 6").starts_with("line 4, column 7: the step 4 is out of"));
    for row in ["1 0 0 _ 2 0", "1 0 0 ] 0 2 0", "1 0 0, 0 2 0", "1 0 0 - 0 2 0"] {
        assert!(buttons(&format!("matrix:\n{row}")).starts_with("line 4, "), "{row}");
    }
    for row in ["A: 1 1 0 0 0 0", "A: 110000"] {
        assert!(buttons(row).contains("`matrix:`"), "{row}");
    }
}

#[test]
fn a_matrix_may_stand_above_the_start_and_is_never_a_board() {
    assert_eq!(read("matrix:\n1 1\n0 1\nstart: 10"), read("start: 10\nmatrix:\n1 1\n0 1"));
    let under =
        |text: &str, flags| Reader::new(text.as_bytes()).with_settings(settings(flags)).puzzle();
    for lead in ["matrix = ", "matrix\n", "buttons:\n"] {
        let text = format!("start: 100\n{lead}[[1,1,0],[0,1,1],[0,1,0]]");
        assert!(under(&text, json!({"size": 3})).is_err(), "{text}");
    }
    let headed = "colors: 3\nstart: 120\nmatrix:\n0,1,2\n1,1,0\n0,1,1";
    assert_eq!(under(headed, json!({})).unwrap_err().hint(), Some(Hint::Header));
    let buttons = |header| effects(&under(headed, json!({"header": header})).unwrap()).len();
    assert_eq!([buttons(true), buttons(false)], [2, 3]);
}

#[test]
fn a_button_that_could_be_something_else_is_refused() {
    for name in [
        "lights",
        "Moves",
        "want",
        "board",
        "target",
        "gaol",
        "color",
        "lit only",
        "name",
        "Level",
        "lamps",
        "max moves",
        "min presses",
        "best",
        "dials",
    ] {
        let error = buttons(&format!("B: 2 3\n{name}: 4"));
        assert!(
            error.starts_with(&format!("line 4, column 1: `{name}` is named like a setting")),
            "{error}"
        );
        assert_eq!(buttons(&format!("B: 2 3\n# {name}: 4")), "2+1 3+1");
    }
    assert_eq!(buttons("star: 1\nstop: 2\nLevel 2: 3"), "1+1, 2+1, 3+1");
    assert!(
        buttons("Stage: 3\ngoal: 0\nA: 1")
            .starts_with("line 3, column 1: `Stage` stands above a setting")
    );
    assert_eq!(buttons("goal: 0\nStage: 3\nA: 1"), buttons("Stage: 3\nA: 1\ngoal: 0"));
    for places in [
        "(1,2) (3,1)",
        "(1, 2), (2, 2)",
        "1,2 3,1",
        "[[1,2],[3,1]]",
        "1,2; 3,1 # two",
        "(1,2)",
        "(1 2) (3 1)",
    ] {
        assert!(
            buttons(&format!("A: {places}")).contains("`1,2` could be a row and a column"),
            "{places}"
        );
    }
    for stones in ["2, 5", "[2, 5]", "(2 5)"] {
        assert_eq!(buttons(&format!("A: {stones}")), "2+1 5+1");
    }
}

/// The nodes in order, each with its neighbours, or else the error.
fn graph_with(text: &str, header: Option<bool>) -> String {
    let reader = Reader::new(text.as_bytes());
    let puzzle = match reader.with_settings(settings(json!({"header": header}))).graph() {
        Ok(reading) => reading.puzzle,
        Err(error) => return format!("{error} {:?}", error.hint()),
    };
    let name = |stone: usize| puzzle.stone_name(stone).unwrap();
    let node = |(node, effect): (usize, Vec<(usize, u8)>)| {
        let others =
            effect.iter().filter(|(stone, _)| *stone != node).map(|(stone, _)| name(*stone));
        format!("{}:{}", name(node), others.collect::<Vec<_>>().join(","))
    };
    effects(&puzzle).into_iter().enumerate().map(node).collect::<Vec<_>>().join(" ")
}

fn graph(text: &str) -> String {
    graph_with(text, None)
}

#[test]
fn an_edge_list_gives_each_node_its_neighbours() {
    assert_eq!(graph("b a\na c\nc a\nc c\nd\n"), "b:a a:b,c c:a d:");
    assert_eq!(graph("10 9\n9,-1\n"), "-1:9 9:-1,10 10:9");
    for path in [
        "source,target\n# a path\n1 -- 2\n2 3 {}\n",
        "(1, 2)\n(2, 3)",
        "[1,2],\n['2', '3'],",
        "[[1 2]\n [2 3]]",
        "Target,Source\n2.0,1\n3E+00,2",
        "1--2;\n2 - 3 # last",
        "graph G {\n  1 -- 2;\n  2 -- \"3\";\n}",
        "| from | to |\n|---|---|\n| 1 | 2 |\n| 2 | 3 |",
        "1\n2\n3\n1 2\n2 3",
        "3\n1 2\n2 3",
    ] {
        assert_eq!(graph(path), "1:2 2:1,3 3:2", "{path}");
    }
    assert_eq!(graph("New York,Boston"), "New York:Boston Boston:New York");
    assert_eq!(graph("0-0 0-1\n0-1 1-1"), "0-0:0-1 0-1:0-0,1-1 1-1:0-1");
    assert_eq!(graph("a b\nb c\n\"c-d\""), "a:b b:a,c c:b c-d:");
}

#[test]
fn a_line_that_is_no_edge_or_node_is_refused() {
    for (text, line) in [
        ("a b 0.5", 1),
        ("1: 2, 3\n2: 1", 1),
        ("1 2\n2: 1 3", 2),
        ("a: b\nb: a c\nc: b", 1),
        ("1 2\n2 3\ngoal: black", 3),
        ("Nodes: 3\nEdges: 2\n1 2\n2 3", 1),
        ("hall,attic\nliving room,", 2),
        ("hall,attic\nliving room", 2),
        ("1 2\n2 3\n1-2\n1-2", 3),
        ("1-2\n2-3", 2),
        ("1-2", 1),
        ("1,2\n#N/A,3", 2),
        ("1,2\n,3", 2),
        ("a b\nb c\nc-d", 3),
        ("1-2 2-3", 1),
        ("1 2, 2 3", 1),
        ("a -> b", 1),
        ("digraph {\na -> b\n}", 1),
        ("graph {\nrankdir=LR\na -- b\n}", 2),
        ("graph {\na -- b [w=1]\n}", 2),
        ("graph {\na -- b -- c\n}", 2),
        ("graph {\na -- b\n", 3),
        ("0110\n1001\n1001\n0110\n", 2),
        ("AB\nBC\nCD\n", 2),
        ("1 2\n2 3\n0 0\n", 3),
        ("1 2\n2 3\nEND\n", 3),
    ] {
        assert!(graph(text).starts_with(&format!("line {line}, ")), "{text:?}: {}", graph(text));
    }
    assert!(graph("1 2 1\n2 3 1").starts_with("line 1, column 5: found `1`"));
    for (text, header) in [("AB\nBC", false), ("edges\nAB\nBC", true), ("2\n01\n10", true)] {
        assert!(graph_with(text, Some(header)).contains("no line is one"), "{text}");
    }
    assert_eq!(graph_with("\"AB\"\n\"BC\"\n", Some(false)), "AB: BC:");
    assert!(
        graph_with("source,target\n", Some(true)).starts_with("line 2, column 1: the input ends")
    );
}

#[test]
fn a_first_line_with_two_readings_is_settled_by_header() {
    assert_eq!(graph("5 4\n1 2\n2 3\n3 1\n1 5\n"), "1:2,3,5 2:1,3 3:1,2 4: 5:1");
    assert_eq!(graph("3 1\n1 2\n2 3\n"), "1:2,3 2:1,3 3:1,2");
    for (text, without, with) in [
        ("4 2\n1 2\n2 3\n", "1:2 2:1,3 3:2 4:", "1:2 2:1,3,4 3:2 4:2"),
        ("3 2\n0 1\n1 2\n", "0:1 1:0,2 2:1", "0:1 1:0,2 2:1,3 3:2"),
        ("4\n0 1\n1 2\n", "0:1 1:0,2 2:1 3:", "0:1 1:0,2 2:1 4:"),
        ("u,v\na,b\n", "a:b b:a", "u:v v:u a:b b:a"),
        ("0,1\na,b\n", "a:b b:a", "0:1 1:0 a:b b:a"),
        ("0,1\n1,2\n", "1:2 2:1", "0:1 1:0,2 2:1"),
        ("Level 1\n1 2", "1:2 2:1", "Level:1 1:Level,2 2:1"),
        ("House\na b", "a:b b:a", "House: a:b b:a"),
    ] {
        assert!(
            graph(text).starts_with("line 1, ") && graph(text).ends_with("Some(Header)"),
            "{text}"
        );
        assert_eq!([graph_with(text, Some(true)), graph_with(text, Some(false))], [without, with]);
    }
}

#[test]
fn a_graph_is_all_black_to_white_unless_told_otherwise() {
    let plain = Reader::inline("a b\nb c").graph().unwrap().puzzle;
    assert_eq!(plain.start().cells(), [1, 1, 1]);
    assert_eq!(plain.goal(), &Goal::Color(0));
    let mut settings = PuzzleSpec::default();
    settings.board = Some("021".into());
    settings.colors = Some(turnover::format::Colors::All(3));
    settings.target = Some("2?2".into());
    let told = Reader::inline("a b\nb c").with_settings(settings.clone()).graph().unwrap().puzzle;
    assert_eq!(format!("{} {}", told.start(), told.goal()), "021 2?2");
    assert!(
        Reader::inline("a b")
            .with_settings(settings)
            .graph()
            .unwrap_err()
            .message()
            .contains("a length of 3")
    );
}
