//! `turnover verify`: checks an answer from the press rule alone.

use std::io::Write;

use turnover::Verified;
use turnover::format::Reader;

use crate::args::VerifyArgs;
use crate::exit::{Exit, Failure};
use crate::terminal::words::{ending, presses};
use crate::terminal::{Input, Output, notes_about};

pub fn run(args: &VerifyArgs, out: &mut Output) -> Result<Exit, Failure> {
    if Input::is_standard(Some(&args.answer)) && args.puzzle.is_standard_input() {
        return Err(Failure::Other(
            "the puzzle and the answer cannot both come from standard input".into(),
        ));
    }
    let _ctrl_c = args.rules.session();
    let puzzle = args.puzzle.load(&args.rules, "verify")?.puzzle;
    let Input { name, bytes } = Input::open(Some(&args.answer), "verify")?;
    let mut reader = Reader::new(bytes);
    let claim = reader.claim(&puzzle).map_err(Failure::about(&name))?;
    notes_about(&name, reader.notes());
    match turnover::verify(&puzzle, &claim) {
        Ok(Verified::Works(plan)) => {
            writeln!(
                out,
                "The plan works: {}, ending on {}.",
                presses(plan.presses()),
                ending(plan.goal(), puzzle.colors())
            )?;
            writeln!(
                out,
                "This checks that the plan works and has the stated length, not that it is the shortest."
            )?;
        }
        Ok(_) => writeln!(out, "The certificates hold: the puzzle is impossible.")?,
        Err(fault) => {
            writeln!(out, "The answer is wrong: {fault}.")?;
            return Ok(Exit::No);
        }
    }
    Ok(Exit::Done)
}
