//! What an error carries beside its words.

use std::error::Error as _;
use std::io::{self, Read};

use serde_json::json;
use turnover::format::Reader;
use turnover::puzzle::error::{ErrorKind, Hint};
use turnover::{Error, PuzzleSpec};

fn error_of(text: &str) -> Error {
    Reader::new(text.as_bytes()).puzzle().unwrap_err()
}

#[test]
fn advice_is_a_hint_and_no_message_names_a_flag() {
    let buttons = r#"{"start":[1],"buttons":[[0]]}"#;
    let under = |rules| {
        Reader::inline(buttons).with_settings(crate::tools::settings(rules)).puzzle().unwrap_err()
    };
    let one_stone = Reader::inline("1").puzzle().unwrap();
    let errors = [
        (error_of("012"), Hint::Colors),
        (error_of("XO\nOX"), Hint::Symbols),
        (error_of("1,,0"), Hint::EmptyCells),
        (error_of("10\n01\n\n11\n00"), Hint::SeveralBoards),
        (error_of(r#"[{"board":"1"}]"#), Hint::SeveralBoards),
        (error_of("2\n3 4\n1001\n0110\n1001"), Hint::OwnSizes),
        (turnover::judge(&b"1\nwwwww\n"[..], io::sink()).unwrap_err(), Hint::Size),
        (turnover::judge(&b"start: 1\nA: 1"[..], io::sink()).unwrap_err(), Hint::OnePuzzle),
        (under(json!({"wrap": true})), Hint::LeaveOut("wrap")),
        (under(json!({"colors": 3})), Hint::LeaveOut("colors")),
        (Reader::inline("impossible").claim(&one_stone).unwrap_err(), Hint::FullResult),
    ];
    for (error, hint) in errors {
        assert_eq!(error.hint(), Some(hint), "{error}");
        assert!(
            !error.to_string().contains("--") && !error.to_string().contains("turnover"),
            "{error}"
        );
    }
}

#[test]
fn the_kind_comes_from_the_cause_and_not_from_the_wording() {
    let long_list = format!(r#"{{"start":[1],"buttons":[{}[0]]}}"#, "[0],".repeat(9000));
    assert_eq!(error_of(&long_list).kind(), ErrorKind::Limit);
    assert_eq!(error_of(r#"{"board":"1","press":"11111111111"}"#).kind(), ErrorKind::Limit);
    assert_eq!(error_of(&format!(r#"{{"name":"{}"}}"#, "x".repeat(201))).kind(), ErrorKind::Limit);
    assert_eq!(error_of(r#"{"board":"1","too many":1}"#).kind(), ErrorKind::Invalid);
}

#[test]
fn an_io_error_keeps_its_source() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    let full: &mut [u8] = &mut [];
    let errors = [
        (
            Reader::new(b"10\n01\n".chain(Broken)).puzzle().unwrap_err(),
            io::ErrorKind::ConnectionReset,
        ),
        (
            Reader::new(b"{\"board\":\n[".chain(Broken)).puzzle().unwrap_err(),
            io::ErrorKind::ConnectionReset,
        ),
        (turnover::judge(&b"wwww/wwww/wwww/wwww"[..], full).unwrap_err(), io::ErrorKind::WriteZero),
    ];
    for (error, kind) in errors {
        assert_eq!(error.kind(), ErrorKind::Io);
        assert_eq!(
            error.clone().source().unwrap().downcast_ref::<io::Error>().unwrap().kind(),
            kind
        );
    }
}

#[test]
fn a_fault_in_a_setting_names_its_key() {
    let mut settings = PuzzleSpec::default();
    settings.target = Some("1x".into());
    let error = Reader::inline("10").with_settings(settings).puzzle().unwrap_err();
    assert_eq!(error.key(), Some("target"));
    assert_eq!(error.to_string(), "in `target`, line 1, column 2: found `x`, expected `0` or `1`");
}

#[test]
fn columns_count_characters_in_json_as_in_boards() {
    let texts =
        ["{\"name\":\"é漢😀\",x}", "{\n\"name\":\"é漢😀\" ,x}", "\u{a0}{\u{a0}\"name\":\"abc\",x}"];
    for (text, expected) in texts.into_iter().zip([(1, 15), (2, 15), (1, 17)]) {
        let place = error_of(text).place().cloned().unwrap();
        assert_eq!((place.line, place.column), expected, "{text}");
    }
    let pack = "{\"board\":\"1\",\"name\":\"é\"} {\"name\":\"é\",x}";
    let error = Reader::new(pack.as_bytes()).pack().unwrap().find_map(Result::err).unwrap();
    assert_eq!(error.place().unwrap().column, 38);
}

#[test]
fn an_error_after_a_skipped_line_carries_that_note() {
    let one_stone = Reader::inline("1").puzzle().unwrap();
    let errors = [
        error_of("My level\n10\n0x\n"),
        error_of("My level\n{\"board\":}"),
        Reader::new(&b"My level\n1x"[..]).claim(&one_stone).unwrap_err(),
        turnover::judge(&b"My level\n1\nwwww\n"[..], io::sink()).unwrap_err(),
    ];
    for error in errors {
        assert!(
            error.to_string().ends_with("line 1 was skipped as a title: `My level`"),
            "{error}"
        );
    }
}

#[test]
fn a_joiner_stays_in_a_name_and_shows_in_a_row() {
    let family = "👩\u{200d}👧 می\u{200c}خواهم";
    assert_eq!(turnover::format::printable(family, 40), family);
    assert_eq!(turnover::format::printable("a\u{202e}b\u{1b}", 40), r"a\u{202e}b\u{1b}");
    assert!(error_of("10\n1\u{200d}0").message().contains(r"`\u{200d}`"));
}
