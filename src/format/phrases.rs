//! The words in which a title or a name could state a rule, so that it must not be skipped.

use super::spec::{KEYS, Key, PuzzleSpec};
use super::text::{Line, is_among};
use crate::puzzle::error::Error;

/// How much of a line is searched.
const MAX_BYTES: usize = 1024;

/// Fails if a title states a rule, as `Level 3 (goal black)` and `Turn them all off` do. A rule that
/// the caller has `given` would override it, and so leaves only one reading.
pub(super) fn check_is_no_setting(title: &Line, given: &PuzzleSpec) -> Result<(), Error> {
    let text = title.bytes[..title.bytes.len().min(MAX_BYTES)].to_ascii_lowercase();
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let runs = text.chunk_by(|a, b| is_in_word(a) && is_in_word(b));
    let mut words = Vec::with_capacity(text.len());
    let is_kept = |run: &&[u8]| is_in_word(&run[0]) || matches!(run[0], b'#' | b'.' | b':' | b'=');
    words.extend(runs.filter(is_kept).flat_map(str::from_utf8));
    let is_given = |name| {
        Key::named(name).is_some_and(|key| (key.write)(given).is_some())
            || name == "goal" && given.has_goal()
    };
    let mut keys = (0..words.len()).filter_map(|at| rule_in(&words[at..], at == 0));
    let Some(key) = keys.find(|key| !is_given(key)) else { return Ok(()) };
    let advice = format!("write `{key}: VALUE` in its place at the top, or remove a mere title");
    Err(title.fault(format!("{} could be a title or a setting: {advice}", title.shown())))
}

/// The key of the rule that is stated from the first of these words on, if one is.
fn rule_in(words: &[&str], begins_line: bool) -> Option<&'static str> {
    let has = |listed: &str| words[1..].iter().any(|word| is_among(listed, word));
    let is_count = |word: &str| {
        word.parse().is_ok_and(|count: u8| count > 1) || is_among("three four five", word)
    };
    let is_colors =
        |word: &str| matches!(word, "color" | "colors" | "colour" | "colours" | "states");
    // A value follows its key, or a mark that comes soon, with only small words between.
    let mark = words.iter().take(6).position(|word| matches!(*word, ":" | "="));
    let is_small = |word: &&&str| is_among("is are with all on used", word);
    let after = |at: usize| &words[at + 1 + words[at + 1..].iter().take_while(is_small).count()..];
    let values = || [0].into_iter().chain(mark).map(after);
    let has_value = |test: &dyn Fn(&str) -> bool| {
        values().any(|value| value.first().is_some_and(|word| test(word)))
    };
    let (goals, presses) = ("white black on off out lit dark", "knight king diagonal column hex");
    Some(match *words {
        ["turn", "over", ..] => return None,
        ["goal", ..] if begins_line || mark == Some(1) => "goal",
        ["lights", "off", ..] | ["light", "up", "all" | "every" | "the", ..] => "goal",
        ["goal" | "aim" | "objective" | "win" | "turn" | "make" | "switch", ..] if has(goals) => {
            "goal"
        }
        ["want" | "need", "all" | "every" | "everything" | "them", ..] if has(goals) => "goal",
        ["end" | "finish" | "want", ..] if has("white black") => "goal",
        ["end" | "finish" | "want", ":" | "=" | "on", ..] | ["goal", ..]
            if has_value(&|word| matches!(word, "0" | "1")) =>
        {
            "goal"
        }
        ["wrap" | "wraparound" | "torus" | "toroidal", ..] | ["wraps", "around", ..] => "wrap",
        ["lit", "only", ..] | ["lit_only", ..] => "lit_only",
        [count, word, ..] if is_colors(word) && is_count(count) => "colors",
        [count, "state", "version" | "variant", ..] if is_count(count) => "colors",
        [word, ..] if is_colors(word) || matches!(word, "mod" | "modulo" | "modulus") => {
            has_value(&is_count).then_some("colors")?
        }
        ["pattern" | "neighbours" | "neighbors" | "rule" | "moves" | "press", ..]
            if has(presses) =>
        {
            "press"
        }
        ["hex" | "hexagonal" | "diagonal", "grid" | "board" | "variant" | "version", ..] => "press",
        ["0" | "." | "w", "=" | "is" | "means", "on" | "lit", ..] => "symbols",
        ["1" | "#" | "b", "=" | "is" | "means", "off" | "dark" | "unlit", ..] => "symbols",
        [word, ..]
            if mark.is_some()
                || matches!(word, "press" | "fewest")
                || begins_line && word == "game" =>
        {
            key_like(word).filter(|key| values().any(|value| takes(key, value)))?.name
        }
        _ => return None,
    })
}

/// Whether `key` is a rule, and these `words` begin with a value for it.
fn takes(key: &Key, words: &[&str]) -> bool {
    let is_value =
        |count| (key.read)(&mut PuzzleSpec::default(), &words[..count].join("-")).is_ok();
    !matches!(key.name, "board" | "name") && (1..=words.len().min(3)).any(is_value)
}

/// The key whose name `word` holds, or is but for one slip of the hand after its first letter.
pub(super) fn key_like(word: &str) -> Option<&'static Key> {
    KEYS.iter().filter(|key| key.name.len() <= word.len() + 1).find(|key| {
        let could_be_slip = word.len() <= key.name.len() + 1 && word.starts_with(&key.name[..1]);
        word.contains(key.name) || could_be_slip && strsim::osa_distance(word, key.name) <= 1
    })
}
