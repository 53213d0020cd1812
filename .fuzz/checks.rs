//! What each fuzz target does with its bytes. Any panic is a finding.

use std::ops::ControlFlow;

use turnover::format::{
    Cases, Colors, EmptyCells, Link, Reader, Settings, Sizes, Symbols, write_board, write_json,
};
use turnover::puzzle::{Picture, Press};
use turnover::{
    Board, Budget, Check, Claim, Dialect, Error, Goal, Grid, Judge, Puzzle, Size, Solver,
};

const COLORS: [u8; 8] = [2, 2, 3, 4, 6, 10, 12, 255];
const PRESSES: [&str; 8] =
    ["plus", "plus", "x", "king", "knight", "row-column", "110/001/010", "10011"];

/// Takes the rules from the first byte, and returns the rest.
fn rules(bytes: &[u8]) -> (Settings, &[u8]) {
    let (&choice, rest) = bytes.split_first().unwrap_or((&0, &[]));
    let mut settings = Settings::default();
    settings.spec.colors = Some(Colors::All(COLORS[usize::from(choice % 8)]));
    settings.spec.press = PRESSES[usize::from(choice / 8 % 8)].parse().ok();
    settings.spec.wrap = Some(choice & 64 != 0);
    (settings, rest)
}

/// A reader of `text` under these settings, after a `change` to them.
fn reader<'a>(text: &'a [u8], settings: &Settings, change: fn(&mut Settings)) -> Reader<&'a [u8]> {
    let mut settings = settings.clone();
    change(&mut settings);
    Reader::new(text).with_settings(settings)
}

/// The bytes as a text of these tokens, which reaches far deeper into a grammar than bytes do.
fn spelt(bytes: &[u8], tokens: &[&str]) -> Vec<u8> {
    bytes.iter().flat_map(|&byte| tokens[usize::from(byte) % tokens.len()].bytes()).collect()
}

/// An error must be short, and safe to print.
fn checked<T>(result: Result<T, Error>) -> Option<T> {
    let check = |error: &Error| {
        let excerpt = error.place().map_or("", |place| &place.excerpt);
        assert!(error.place().is_none_or(|place| excerpt.is_char_boundary(place.excerpt_offset)
            && place.line > 0
            && place.column > 0));
        assert!(
            !format!("{error}{excerpt}").contains(char::is_control) && error.message().len() < 2000,
            "{error:?}"
        );
    };
    result.inspect_err(check).ok()
}

/// Whatever is answered must verify, also after a trip through JSON.
fn answer_and_verify(puzzle: &Puzzle) {
    if puzzle.plan_size().cells().max(puzzle.start().size().cells()) > 64 {
        return;
    }
    let budget = Budget::default()
        .with_threads(1)
        .with_time_limit(Some(std::time::Duration::from_millis(20)));
    let outcome = Solver::new(budget).solve(puzzle);
    let Some(claim) = Claim::of(&outcome) else { return };
    let mut json = Vec::new();
    write_json(&mut json, &outcome).expect("memory takes any write");
    let verified = turnover::verify(puzzle, &claim).expect("the solver's answer holds");
    assert_eq!(
        turnover::verify(
            puzzle,
            &Reader::new(&json[..]).claim(puzzle).expect("our JSON reads back")
        ),
        Ok(verified)
    );
}

pub fn judge(bytes: &[u8]) {
    checked(turnover::judge(bytes, std::io::sink()));
    let (mut rules, text) = rules(bytes);
    let size = Size::new(1 + bytes.len() % 2, 1 + bytes.len() % 3).expect("a small size");
    rules.size = Some(Sizes::All(size));
    let cases = checked(Reader::new(text).with_settings(rules).pack());
    cases
        .into_iter()
        .flatten()
        .filter_map(checked)
        .for_each(|case| assert_eq!(case.puzzle().start().size(), size));
}

/// Answers the bytes as the input of a judge, and checks them as its output. The first byte picks
/// the judge, and a zero byte parts the input from the output.
pub fn dialect(bytes: &[u8]) {
    let Some((&choice, rest)) = bytes.split_first() else { return };
    let dialects: Vec<Dialect> = Dialect::all().collect();
    let dialect = dialects[usize::from(choice) % dialects.len()];
    let mut parts = rest.splitn(2, |&byte| byte == 0);
    let input = parts.next().unwrap_or_default();
    let output = parts.next().unwrap_or(input);
    answer_and_check(dialect, input, output);

    // Few inputs are sound, so the output is also checked against one that is.
    let blank = dialect.blank(None).expect("each judge has a usual size");
    let puzzle = blank.pressed(usize::from(choice) % 9).expect("a board has nine stones or more");
    let mut sound = Vec::new();
    dialect
        .write_input(&mut sound, std::iter::once((None, puzzle.start())))
        .expect("memory takes any write");
    answer_and_check(dialect, &sound, output);
}

/// Whatever `theirs` holds, the judge's own output must pass its check.
fn answer_and_check(dialect: Dialect, input: &[u8], theirs: &[u8]) {
    let Some(cases) = checked(Reader::new(input).pack_in(dialect)) else { return };
    let limit = Some(std::time::Duration::from_millis(20));
    let budget = Budget::default().with_threads(1).with_time_limit(limit);
    let mut answered = Vec::new();
    let mut ours = Vec::new();
    let mut is_proven = true;
    checked(Judge::new(cases, budget).with_plans(true).run(|batch| {
        batch.write_in(&mut ours, dialect).expect("memory takes any write");
        answered.extend(batch.cases().map(|case| case.into_owned()));
        is_proven &= batch.is_proven_in(dialect);
        Ok(ControlFlow::Continue(()))
    }));
    let has_fault = |output: &[u8]| {
        let mut check = Check::new(Reader::new(output).answers_in(dialect));
        answered.iter().try_for_each(|case| check.case(case, |_| Ok::<(), Error>(())))?;
        check.finish(|_| Ok(())).map(|()| check.tally().has_fault())
    };
    checked(has_fault(theirs));
    assert!(!is_proven || has_fault(&ours) == Ok(false));
}

pub fn board(bytes: &[u8]) {
    let (rules, text) = rules(bytes);
    read_board(text, &rules);
}

fn read_board(text: &[u8], rules: &Settings) {
    checked(reader(text, rules, |it| it.empty = Some(EmptyCells::White)).puzzle());
    checked(reader(text, rules, |it| it.header = Some(true)).puzzle());
    checked(reader(text, rules, |it| it.header = Some(false)).puzzle());
    checked(reader(text, rules, |it| it.spec.press = Some(Press::HEX)).puzzle());
    checked(reader(text, &Settings::default(), |it| it.spec.symbols = "(é".parse().ok()).puzzle());
    let mut pictures = rules.clone();
    pictures.spec.target = Some(String::from_utf8_lossy(text).into_owned().into());
    checked(Reader::inline("10/01").with_settings(pictures.clone()).puzzle());
    pictures.spec.locked = pictures.spec.target.take();
    checked(Reader::inline("10/01").with_settings(pictures).puzzle());

    // Any other form states rules of its own, which a judge file would not keep.
    let plain = || reader(text, rules, |_| ());
    let is_bare = checked(plain().is_bare_board()) == Some(true);
    if let Some(puzzle) = checked(plain().puzzle()).filter(|_| is_bare) {
        let mut written = b"1\n".to_vec();
        write_board(&mut written, &puzzle, &Symbols::default()).expect("memory takes any write");
        let mut sized = rules.clone();
        sized.size = Some(Sizes::All(puzzle.start().size()));
        let mut cases = reader(&written, &sized, |_| ()).pack().expect("a judge file");
        assert_eq!(cases.next().expect("one case").expect("our text reads back").puzzle(), puzzle);
    }
}

/// Reads the bytes as the cells, separators and headings of a table.
pub fn table(bytes: &[u8]) {
    const TOKENS: &[&str] = &[
        "0",
        "1",
        "0",
        "1",
        "2",
        "3",
        ",",
        ",",
        "0,",
        "1,",
        " ",
        "\t",
        ";",
        "|",
        "/",
        "\n",
        "\n",
        "\"",
        "_",
        "A",
        "B",
        "x",
        "1.0",
        "1E+00",
        "true",
        "[,1]",
        "[1,]",
        "|--|\n",
        "⬛\u{fe0f}",
        "\u{a0}",
    ];
    let (rules, rest) = rules(bytes);
    let text = spelt(rest, TOKENS);
    read_board(&text, &rules);
    read_packs(&text, &rules);
}

/// Reads the bytes as the brackets and cells of an array, and the code around it.
pub fn array(bytes: &[u8]) {
    const TOKENS: &[&str] = &[
        "[",
        "[",
        "]",
        "]",
        "{",
        "}",
        "(",
        ")",
        "0",
        "1",
        "0,1",
        "[1,0]",
        ",",
        ",",
        ";",
        " ",
        "\n",
        "'",
        "\"",
        "'10'",
        "None",
        "a = ",
        "int a[2][2] = ",
        "[2]",
        "np.array(",
        ", dtype=int",
        "vec!",
        "# note",
        "//",
        "-",
        ">>> ",
    ];
    let (rules, rest) = rules(bytes);
    let text = spelt(rest, TOKENS);
    read_board(&text, &rules);
    read_packs(&text, &rules);
}

/// Reads the bytes as settings and titles, and as the lines of a button puzzle.
pub fn settings(bytes: &[u8]) {
    const TOKENS: &[&str] = &[
        "\n",
        "\n",
        "\ngoal: ",
        "\ncolors: ",
        "\nsymbols = ",
        "\nsize: ",
        "\nboard: ",
        "\ntarget: ",
        "\nwrap: ",
        "\nstart: ",
        "\nmatrix:",
        "\nA: ",
        "\nB: ",
        "\npress A: ",
        "\nstops: ",
        "yes",
        "white",
        "Level ",
        "0",
        "1",
        "1",
        "2",
        "3",
        " ",
        " ",
        "/",
        "-",
        "+",
        "..",
        "#",
        ",",
        "(",
        ")",
    ];
    let text = spelt(bytes, TOKENS);
    puzzle(&text);
    puzzle(&[&text[..], b"\n10\n01"].concat());
    puzzle(&[b"start: 101\nC: 1", &text[..]].concat());
    read_packs(&[&text[..], b"\n1\n10\n01"].concat(), &Settings::default());
}

/// Reads the bytes as a graph: as they are, and as its labels and marks.
pub fn graph(bytes: &[u8]) {
    const TOKENS: &[&str] = &[
        "\n",
        "\n",
        " ",
        " ",
        "0",
        "1",
        "2",
        "3",
        "a",
        "b",
        ",",
        ";",
        ": ",
        "--",
        "-",
        "\"",
        "(",
        ")",
        "{}",
        "graph {\n",
        "\n}",
        "#",
        "|",
        "1 2\n",
    ];
    for text in [bytes.to_vec(), spelt(bytes, TOKENS)] {
        for header in [None, Some(true), Some(false)] {
            let mut settings = Settings::default();
            settings.header = header;
            let read = checked(Reader::new(&text[..]).with_settings(settings).graph());
            if let Some(graph) = read.filter(|graph| graph.puzzle.plan_size().cells() < 100) {
                store_and_read_back(&graph.puzzle);
            }
        }
    }
}

pub fn puzzle(bytes: &[u8]) {
    checked(Reader::new(bytes).puzzle()).inspect(store_and_read_back).inspect(answer_and_verify);
}

/// Whatever is read must be the same after a trip through a puzzle file, and through a link.
fn store_and_read_back(puzzle: &Puzzle) {
    let mut file = Vec::new();
    write_json(&mut file, &puzzle.spec()).expect("memory takes any write");
    for text in [file, Link::to(puzzle).to_string().into_bytes()] {
        assert_eq!(Reader::new(&text[..]).puzzle().as_ref(), Ok(puzzle), "{}", text.escape_ascii());
    }
}

/// As [`puzzle`], but the bytes are the keys of a link, and then the value of its board.
pub fn link(bytes: &[u8]) {
    puzzle(&[b"#board=10/01&", bytes].concat());
    puzzle(&[b"#board=", bytes].concat());
}

/// As [`puzzle`], but the bytes follow the start of a button puzzle in text.
pub fn wiring(bytes: &[u8]) {
    puzzle(&[b"A: 1\n", bytes].concat());
    puzzle(&[b"start: 10/1_\n", bytes].concat());
}

pub fn pack(bytes: &[u8]) {
    let (rules, text) = rules(bytes);
    read_packs(text, &rules);
}

fn read_packs(text: &[u8], rules: &Settings) {
    let read_all = |cases: Result<Cases<&[u8]>, Error>| {
        let cases = checked(cases).into_iter().flatten().filter_map(checked);
        cases.for_each(|case| store_and_read_back(&case.puzzle()));
    };
    let mut each = rules.clone();
    each.size = Some(Sizes::Each);
    read_all(reader(text, rules, |_| ()).pack());
    read_all(reader(text, rules, |it| it.size = "2".parse().ok()).pack());
    read_all(reader(text, &each, |_| ()).pack());
    read_all(reader(text, &each, |it| it.empty = Some(EmptyCells::Hole)).pack());
}

/// As [`puzzle`], but the bytes follow a valid header.
pub fn flip(bytes: &[u8]) {
    puzzle(bytes);
    if let [size, rest @ ..] = bytes {
        puzzle(&[format!("{}x{}:", size % 4, size / 4 % 4).as_bytes(), rest].concat());
    }
}

pub fn answer(bytes: &[u8]) {
    Reader::new(bytes)
        .answers_in(Dialect::TURN_OVER)
        .map_while(checked)
        .for_each(|answer| assert!(answer.heading.is_some() || answer.text.is_some()));
    for text in ["10", "1_/01", r#"{"colors":12,"start":[3,0],"buttons":[[0,1]],"goal":[1,null]}"#]
    {
        let puzzle = Reader::inline(text).puzzle().expect("a valid puzzle");
        if let Some(claim) = checked(Reader::new(bytes).claim(&puzzle)) {
            let verified = turnover::verify(&puzzle, &claim);
            let has_plan = |outcome: &turnover::Outcome| outcome.plan().is_some();
            assert!(
                verified
                    .iter()
                    .all(|verified| has_plan(verified) == has_plan(&turnover::solve(&puzzle)))
            );
        }
    }
}

/// Builds a small puzzle from the bytes, two for each stone, then solves and verifies it.
pub fn solve(bytes: &[u8]) {
    let (mut settings, [shape, goal, stones @ ..]) = rules(bytes) else { return };
    let Some(Colors::All(colors)) = settings.spec.colors else { return };
    let rules = turnover::Rules::default()
        .with_colors(colors)
        .with_wrap(settings.spec.wrap == Some(true))
        .with_press(settings.spec.press.take().expect("a known press"));
    let columns = usize::from(shape % 6 + 1);
    let stones = stones.as_chunks::<2>().0;
    let stones = &stones[..stones.len().min(36) / columns * columns];
    let grid = |value: &dyn Fn([u8; 2]) -> u8| {
        Grid::from_rows(
            stones.chunks(columns).map(|row| row.iter().copied().map(value).collect::<Vec<u8>>()),
        )
    };
    let marked = |mark: u8| (0..stones.len()).filter(move |&place| stones[place][1] / 32 == mark);
    let build = || {
        let goal = match goal % 3 {
            0 => Goal::Any,
            1 => Goal::Color(goal % colors),
            _ => Goal::Picture(
                Picture::from(grid(&|stone| stone[1] % colors)?).with_open(marked(5))?,
            ),
        };
        let rules =
            rules.clone().with_goal(goal).with_locked(grid(&|stone| u8::from(stone[1] / 32 == 6))?);
        Puzzle::new(Board::from(grid(&|stone| stone[0] % colors)?).with_holes(marked(7))?, &rules)
    };
    checked(build()).inspect(answer_and_verify);
}

/// A puzzle that can be read from `text` survives its link, and its answer verifies.
fn read_link_and_answer(text: &[u8], rules: &Settings) {
    let Some(puzzle) = checked(reader(text, rules, |_| ()).puzzle()) else { return };
    let link = turnover::format::Link::to(&puzzle).to_string();
    assert_eq!(Reader::inline(&link).puzzle().expect("our link reads back").spec(), puzzle.spec());
    answer_and_verify(&puzzle);
}

/// Reads the bytes as hexagons or a cube, perhaps lit only: as they are, and as rows of digits.
pub fn shapes(bytes: &[u8]) {
    let [choice, text @ ..] = bytes else { return };
    let mut rules = Settings::default();
    rules.spec.press = Some(if choice % 4 == 3 { Press::CUBE } else { Press::HEX });
    rules.spec.lit_only = Some(choice & 4 != 0);
    checked(reader(text, &rules, |_| ()).puzzle()).inspect(answer_and_verify);
    let rows: Vec<u8> =
        text.iter().take(80).map(|byte| b"0101_1/"[usize::from(byte % 7)]).collect();
    read_link_and_answer(&rows, &rules);
    let pack = checked(reader(text, &rules, |it| it.size = Some(Sizes::Each)).pack());
    pack.into_iter().flatten().for_each(|case| drop(checked(case)));
}

/// Builds dials from the bytes: the rules, two bytes for each stone, and then the buttons' steps.
pub fn ordered(bytes: &[u8]) {
    let [choice, rest @ ..] = bytes else { return };
    let count = usize::from(choice / 16 % 4 + 1);
    let Some((stones, steps)) = rest.split_at_checked(2 * count) else { return };
    let stones = stones.as_chunks::<2>().0;
    let line = |value: &dyn Fn([u8; 2]) -> u8| {
        stones.iter().map(|&stone| format!(" {}", value(stone))).collect::<String>()
    };
    let colors = |stone: [u8; 2]| stone[0] % 16 + 2;
    let switch = |bit: u8| if choice & bit != 0 { "yes" } else { "no" };
    let mut text = format!(
        "colors:{}\nstart:{}\nstops: {}\nreversible: {}\ngoal: {}\n",
        line(&colors),
        line(&|stone| stone[1] % colors(stone)),
        switch(1),
        switch(2),
        ["any", "0", "1", "2"][usize::from(choice / 4 % 4)]
    );
    for (name, steps) in steps.chunks(count).take(6).enumerate() {
        let step = |(stone, &by): (usize, &u8)| format!(" {}{:+}", stone + 1, by as i8 % 4);
        text += &format!("b{name}:{}\n", steps.iter().enumerate().map(step).collect::<String>());
    }
    read_link_and_answer(text.as_bytes(), &Settings::default());
}

/// The first bytes are a picture's layout and the clues to it, and the rest are its pixels. Each is
/// drawn as a square, with or without a gap, so that short inputs look like boards.
pub fn pixels(bytes: &[u8]) {
    use turnover::screenshot::{Clues, Pixels, SURE, Shade, scan};

    let Some((&[columns, pitch, flags, size, a, b, c, d], rest)) = bytes.split_first_chunk() else {
        return;
    };
    let squares: &[[u8; 4]] = rest.as_chunks().0;
    let [columns, pitch] = [columns % 32, pitch % 12].map(|count| usize::from(count) + 1);
    let [width, height] = [columns, (squares.len() / columns).min(32)].map(|count| count * pitch);
    let has = |bit: u8| flags >> bit & 1 == 1;
    let pixel = |place: usize| {
        let [x, y] = [place % width, place / width];
        let is_gap = has(0) && (x % pitch == 0 || y % pitch == 0);
        squares[if is_gap { 0 } else { y / pitch * columns + x / pitch }]
    };
    let rgba: Vec<u8> = (0..width * height).flat_map(pixel).collect();
    let Ok(pixels) = Pixels::new(&rgba, width as u32, height as u32) else { return };

    let mut clues = Clues::default();
    if has(1) {
        clues = clues.clone().with_region(&[a, b, c, d].map(f32::from)).unwrap_or(clues);
    }
    clues.size = has(2).then_some([size / 16, size % 16].map(usize::from));
    clues.colors = has(3).then_some(size);
    if has(4) {
        clues.cycle = squares
            .iter()
            .take(usize::from(a % 20))
            .map(|&[r, g, b, _]| Shade([r, g, b]))
            .collect();
    }
    clues.game = has(5).then_some(turnover::Game::ALIEN_TILES);
    clues.invert = has(6);
    let Ok(found) = scan(pixels, &clues) else { return };
    assert_eq!(found.stones.len(), found.size[0] * found.size[1]);
    assert_eq!(found.shades.len(), usize::from(found.colors));
    assert!(found.stones.iter().filter_map(|stone| stone.color).all(|color| color < found.colors));
    assert!((0.0..=1.0).contains(&found.sureness));
    assert!(found.sureness >= SURE || found.check_sure().is_err());
    found.read(&turnover::PuzzleSpec::default()).expect("every reading is a puzzle");
}
