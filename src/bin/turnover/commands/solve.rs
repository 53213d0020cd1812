//! `turnover solve`: one puzzle, and how to solve it.

use std::io::Write;

use turnover::format::{write_count, write_json, write_plan};
use turnover::{Outcome, Solver, Verdict};

use crate::args::{Loaded, SolveArgs, SolveFormat};
use crate::exit::{Exit, Failure};
use crate::terminal::{Output, describe, image, note};

pub fn run(args: &SolveArgs, out: &mut Output) -> Result<Exit, Failure> {
    let session = args.rules.session();
    let Loaded { puzzle, symbols } = args.puzzle.load(&args.rules, "solve")?;
    let mut solver = Solver::new(session.budget.clone());
    if matches!(args.format, SolveFormat::Count) && !args.any && args.image.is_none() {
        let verdict = session.working(|| solver.verdict(&puzzle));
        write_count(out, verdict)?;
        return Ok(Exit::of(verdict));
    }
    let outcome = session
        .working(|| if args.any { solver.solve_any(&puzzle) } else { solver.solve(&puzzle) });
    let exit = match &outcome {
        Outcome::Unproven(_) if args.any => Exit::Done,
        Outcome::Unproven(_) => Exit::Unproven,
        _ => Exit::of(outcome.verdict()),
    };

    let written = match args.format {
        SolveFormat::Text => describe::outcome(out, &puzzle, &symbols, &outcome),
        SolveFormat::Count => write_count(out, outcome.verdict()),
        SolveFormat::Plan => write_plan(out, &puzzle, &outcome),
        SolveFormat::Json => write_json(out, &puzzle, &outcome),
    };
    // The image and the output do not depend on each other: a failure of one loses only itself.
    let written = written.and_then(|()| out.flush());
    match &args.image {
        Some(_) if outcome == Outcome::Unknown => note("there is no plan, so no image was written"),
        Some(path) => session.working(|| image::save(path, &puzzle, &outcome))?,
        None => {}
    }
    written?;
    if matches!(args.format, SolveFormat::Plan)
        && !args.any
        && matches!(outcome.verdict(), Verdict::AtMost(_))
    {
        note("this plan works, but is not proven to be the shortest");
    }
    Ok(exit)
}
