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
    let runs = text.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    let mut words = Vec::with_capacity(text.len());
    let is_word = |run: &&[u8]| matches!(run[0], b'#' | b'.' | b'0'..=b':' | b'=' | b'a'..=b'z');
    words.extend(runs.filter(is_word).flat_map(str::from_utf8));
    let mut keys = (0..words.len()).filter_map(|at| rule_in(&words[at..]));
    let Some(key) = keys.find(|key| !given.is_set(key)) else { return Ok(()) };
    let advice = format!("write `{key}: VALUE` in its place at the top, or remove a mere title");
    Err(title.fault(format!("{} could be a title or a setting: {advice}", title.shown())))
}

/// The key of the rule that is stated from the first of these words on, if one is.
fn rule_in(words: &[&str]) -> Option<&'static str> {
    let has = |listed: &str| words[1..].iter().any(|word| is_among(listed, word));
    let is_count = |word: &str| {
        word.parse().is_ok_and(|count: u8| count > 1) || is_among("three four five", word)
    };
    let is_colors =
        |word: &str| matches!(word, "color" | "colors" | "colour" | "colours" | "states");
    // A value stands next to its key, or after a mark that comes soon.
    let mark = words.iter().take(4).position(|word| matches!(*word, ":" | "="));
    let values = [0, mark.unwrap_or(0)].map(|before| &words[before + 1..]);
    let (goals, presses) = ("white black on off out lit dark", "knight king diagonal column hex");
    Some(match *words {
        ["turn", "over", ..] => return None,
        ["goal", ..] | ["lights", "off", ..] | ["light", "up", ..] => "goal",
        ["aim" | "objective" | "win" | "turn" | "make" | "switch", ..] if has(goals) => "goal",
        ["want" | "need", "all" | "every" | "everything" | "them", ..] if has(goals) => "goal",
        ["end" | "finish" | "want", ":" | "=", "0" | "1", ..] => "goal",
        ["end" | "finish" | "want", ..] if has("white black") => "goal",
        ["wrap" | "wraps" | "wraparound" | "torus" | "toroidal", ..] => "wrap",
        ["lit", "only", ..] => "lit_only",
        [count, word, ..] if (is_colors(word) || word == "state") && is_count(count) => "colors",
        [word, ..] if is_colors(word) || matches!(word, "mod" | "modulo" | "modulus") => values
            .iter()
            .filter_map(|value| value.first())
            .find(|word| is_count(word))
            .and(Some("colors"))?,
        ["pattern" | "neighbours" | "neighbors" | "rule" | "moves", ..] if has(presses) => "press",
        ["hex" | "hexagonal" | "diagonal", "grid" | "board" | "variant" | "version", ..] => "press",
        ["0" | "." | "w", "=" | "is", "on" | "lit", ..] => "symbols",
        ["1" | "#" | "b", "=" | "is", "off" | "dark" | "unlit", ..] => "symbols",
        [word, ..] if mark.is_some() || matches!(word, "game" | "press" | "fewest") => {
            key_like(word).filter(|key| values.iter().any(|value| takes(key, value)))?.name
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
