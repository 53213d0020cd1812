//! `turnover solve`: one puzzle, and how to solve it.

use std::io::Write;

use turnover::Solver;
use turnover::format::{write_count, write_json, write_plan};

use crate::args::{Loaded, SolveArgs, SolveFormat};
use crate::exit::{Exit, Failure};
use crate::terminal::{Output, describe, image, note};

pub fn run(args: &SolveArgs, out: &mut Output) -> Result<Exit, Failure> {
    let session = args.rules.session();
    let Loaded { puzzle, symbols } = args.puzzle.load(&args.rules, "solve")?;
    let outcome = session.working(|| {
        let mut solver = Solver::new(session.budget.clone());
        if args.any { solver.solve_any(&puzzle) } else { solver.solve(&puzzle) }
    });
    let exit = if args.any && outcome.plan().is_some() { Exit::Done } else { Exit::of(&outcome) };

    let written = match args.format {
        SolveFormat::Text => describe::outcome(out, &puzzle, &symbols, &outcome),
        SolveFormat::Count => write_count(out, outcome.verdict()),
        SolveFormat::Plan => write_plan(out, &puzzle, &outcome),
        SolveFormat::Json => write_json(out, &puzzle, &outcome),
    };
    // The image and the output do not depend on each other: a failure of one loses only itself.
    let written = written.and_then(|()| out.flush());
    match &args.image {
        Some(_) if exit == Exit::Unproven && outcome.plan().is_none() => {
            note("there is no plan, so no image was written")
        }
        Some(path) => session.working(|| image::save(path, &puzzle, &outcome))?,
        None => {}
    }
    written?;
    if matches!(args.format, SolveFormat::Plan)
        && exit == Exit::Unproven
        && outcome.plan().is_some()
    {
        note("this plan works, but is not proven to be the shortest");
    }
    Ok(exit)
}
