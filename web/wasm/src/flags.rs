//! A link's keys, which are the command line's flags and take their values.

use turnover::format::{Reader, Symbols, printable};
use turnover::{Game, Goal, Rules};

use crate::read::Reading;
use crate::setup::{self, Setup, Wiring};
use crate::{Result, write};

/// In the order in which they are read: each may depend on those before it.
const KEYS: [&str; 8] = ["game", "colors", "press", "wrap", "goal", "target", "locked", "board"];

/// How much of an unknown key a message repeats.
const QUOTED_CHARS: usize = 40;

pub fn read(pairs: Vec<(String, String)>) -> Result<Reading> {
    let mut values = [const { None }; KEYS.len()];
    for (key, value) in pairs {
        let index = KEYS.iter().position(|known| *known == key).ok_or_else(|| {
            let key = printable(&key, QUOTED_CHARS);
            format!("`{key}` is not a key: expected one of {}", KEYS.join(", "))
        })?;
        if values[index].replace(value).is_some() {
            return Err(format!("`{key}` is given twice").into());
        }
    }
    if let [.., Some(_), Some(_), _, _] = values {
        return Err("`goal` and `target` cannot both be given".into());
    }
    let [rule_values @ .., board] = values;
    let mut rules = Rules::default();
    for (key, value) in KEYS.into_iter().zip(rule_values) {
        if let Some(value) = value {
            rules =
                with_rule(rules, key, &value).map_err(|error| format!("in `{key}`, {error}"))?;
        }
    }
    match board {
        Some(board) => read_board(&board, &rules),
        None => {
            Ok(Reading { setup: Setup::white(rules.game().size(), &rules)?, notes: Vec::new() })
        }
    }
}

fn with_rule(rules: Rules, key: &str, value: &str) -> Result<Rules> {
    let mut reader = Reader::inline(value).with_rules(&rules);
    Ok(match (key, value) {
        ("game", _) => Rules::new(value.parse()?),
        ("colors", _) => match value.parse() {
            Ok(colors @ 2..) => rules.with_colors(colors),
            _ => return Err("expected a number from 2 to 255".into()),
        },
        ("press", _) => rules.with_press(value.parse()?),
        ("wrap", "" | "1" | "true") => rules.with_wrap(true),
        ("wrap", "0" | "false") => rules.with_wrap(false),
        ("wrap", _) => return Err("expected no value, 1, true, 0 or false".into()),
        ("goal", _) => rules.with_goal(value.parse()?),
        ("target", _) => rules.with_goal(reader.target()?),
        _ => rules.with_locked(reader.locked()?),
    })
}

fn read_board(board: &str, rules: &Rules) -> Result<Reading> {
    let mut reader = Reader::inline(board).with_rules(rules);
    let puzzle = reader.puzzle().map_err(|error| match error.place() {
        Some(_) => format!("in `board`, {error}"),
        None => error.to_string(),
    })?;
    let mut setup = Setup::of(&puzzle, Some(rules).filter(|_| !puzzle.has_own_wiring()))?;
    if let Wiring::Flip { id } = &mut setup.wiring {
        // As given, so that a stone that the link locks has its wiring once it is unlocked.
        *id = board.into();
    }
    Ok(Reading { setup, notes: reader.notes().to_vec() })
}

/// Only what differs from the game's own rules is written.
pub fn write(setup: &Setup) -> Result<Vec<(&'static str, String)>> {
    let symbols = Symbols::letters();
    let rows = |stones, gap| write::rows(stones, setup.columns, setup.colors, &symbols, gap);
    let game: Game = setup.game.parse()?;
    let usual = Rules::new(game);
    let (mut flags, usual_goal) = match &setup.wiring {
        Wiring::Buttons { buttons } => {
            return Ok(vec![("board", write::button_puzzle(setup, buttons))]);
        }
        Wiring::Flip { .. } => {
            let unlocked = Setup { locked: Vec::new(), ..setup.clone() };
            (vec![("board", write::flip_id(&unlocked.puzzle()?))], Goal::Color(0))
        }
        Wiring::Shape { press, wrap } => {
            let flags = [
                ("board", Some(rows(&setup.stones, "_"))),
                ("game", (game != Game::default()).then(|| game.to_string())),
                ("colors", (setup.colors != usual.colors()).then(|| setup.colors.to_string())),
                ("press", (*press != usual.press().to_string()).then(|| press.clone())),
                ("wrap", (*wrap != usual.wrap()).then(|| if *wrap { "" } else { "0" }.into())),
            ];
            let given = flags.into_iter().filter_map(|(key, value)| Some((key, value?)));
            (given.collect(), usual.goal())
        }
    };
    if setup.built_goal()? != usual_goal {
        flags.push(match (&setup.goal, setup.colors) {
            (setup::Goal::Any, _) => ("goal", "any".into()),
            (setup::Goal::Color(0), 2) => ("goal", "white".into()),
            (setup::Goal::Color(_), 2) => ("goal", "black".into()),
            (setup::Goal::Color(color), _) => ("goal", color.to_string()),
            (setup::Goal::Picture(stones), _) => ("target", rows(stones, "?")),
        });
    }
    if !setup.locked.is_empty() {
        let marks = write::rows(&setup.lock_marks(), setup.columns, 2, &Symbols::default(), "");
        flags.push(("locked", marks));
    }
    Ok(flags)
}
