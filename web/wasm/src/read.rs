//! A pasted or dropped puzzle.

use serde::Serialize;
use turnover::format::Reader;

use crate::Result;
use crate::setup::{Goal, Setup};

#[derive(Serialize)]
pub struct Reading {
    pub setup: Setup,
    pub notes: Vec<String>,
}

/// A board takes the rules of `current`, less its locks and a picture of another size.
pub fn file(bytes: &[u8], current: &Setup) -> Result<Reading> {
    let unlaid = Setup { locked: Vec::new(), goal: Goal::Any, ..current.clone() };
    let kept = unlaid.shape_rules()?;
    let on_grid = !Reader::new(bytes).has_own_wiring()?;
    let rules = on_grid.then(|| kept.clone().unwrap_or_default());
    let mut reader = Reader::new(bytes).with_rules(&rules.clone().unwrap_or_default());
    let mut setup = Setup::of(&reader.puzzle()?, rules.as_ref())?;
    let mut notes = reader.notes().to_vec();
    if rules.is_some() && kept.is_some() {
        setup.goal = match current.goal {
            Goal::Picture(_) if setup.size()? != current.size()? => {
                notes
                    .push("the goal picture has another size, so the goal is now all white".into());
                Goal::Color(0)
            }
            _ => current.goal.clone(),
        };
    }
    Ok(Reading { setup, notes })
}
