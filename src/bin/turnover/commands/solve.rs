//! `turnover solve`: one puzzle, and how to solve it.

use std::io::{self, Write};

use turnover::format::{write_count, write_json, write_plan};
use turnover::judge::AnswerForm;
use turnover::request::words::PLANS_NOT_COUNTED;
use turnover::request::{Shown, Solved};
use turnover::screenshot::Overlay;
use turnover::{Outcome, Solver};

use super::{explain, first_rows};
use crate::args::SolveArgs;
use crate::exit::Exit;
use crate::failure::Failure;
use crate::terminal::{Output, describe, note};

pub fn run(args: &SolveArgs, out: &mut Output) -> Result<(), Failure> {
    if args.explain && args.format != AnswerForm::Text {
        let message = "--explain writes text for people, and cannot be used with another --format";
        return Err(Failure::Other(message.into()));
    }
    if args.request.plans.is_some() && args.format == AnswerForm::Count {
        let message = "--format count gives the minimum alone: for the number of plans, use --plans with --format text or json";
        return Err(Failure::Other(message.into()));
    }
    args.puzzle.protect_from(args.image.as_ref())?;
    let session = args.puzzle.run.session();
    let Shown { reading, picture, .. } = args.puzzle.load_sure("solve")?;
    let mut request = args.request.clone();
    request.length_only = args.format == AnswerForm::Count && args.image.is_none();
    if request.checkpoint.is_some() {
        session.expect_later_runs();
    }
    let mut solver = Solver::new(session.budget.clone());
    let solved = session.working(|| request.run(reading.puzzle, &mut solver))?;
    let outcome = &solved.outcome;

    // A count is proven without the tie-break, even where an image was searched for too.
    request.length_only = args.format == AnswerForm::Count;
    let is_uncounted = request.plans.is_some() && solved.plans.is_none();
    out.settle(match outcome {
        Outcome::Impossible(_) => Exit::No,
        _ if is_uncounted => Exit::Unproven,
        _ if request.is_settled_by(outcome) => Exit::Done,
        _ => Exit::Unproven,
    });
    let written = match args.format {
        AnswerForm::Text => {
            describe::advised_result(out, &solved, &reading.symbols).and_then(|()| {
                solved
                    .plans
                    .iter()
                    .try_for_each(|plans| describe::shortest_plans(out, &solved.puzzle, plans))
            })
        }
        AnswerForm::Count => write_count(out, outcome.verdict()),
        AnswerForm::Plan => write_plans(out, &solved),
        AnswerForm::Json => write_json(out, &solved),
    };

    // The image and the output do not depend on each other: a failure of one loses only itself.
    let written = written.and_then(|()| out.flush());
    match (&args.image, &picture) {
        (None, _) => {}
        _ if *outcome == Outcome::Unknown => note("there is no plan, so no image was written"),
        (Some(image), Some((screenshot, scan))) => {
            image.save_overlay(&Overlay::of_result(screenshot, scan, outcome), &session)?;
        }
        (Some(image), None) => image.save(&solved.drawing(), &session)?,
    }
    written?;
    if args.explain {
        writeln!(out)?;
        if explain::steps(out, &solved, &reading.symbols)? {
            writeln!(out)?;
        }
        first_rows::write(out, &solved.puzzle, &reading.symbols)?;
    }
    if !outcome.is_proven() && request.checkpoint.as_ref().is_some_and(|path| path.exists()) {
        note("the search is saved, and the same command goes on from there");
    }
    let is_unproven = outcome.plan().is_some() && !outcome.is_minimum_known();
    if args.format == AnswerForm::Plan && is_unproven && !request.any {
        note("this plan works, but is not proven to be the shortest");
    }
    if is_uncounted {
        note(PLANS_NOT_COUNTED);
    }
    Ok(())
}

/// Writes the plan, and after a blank line each further one that was asked for.
fn write_plans(out: &mut Output, solved: &Solved) -> io::Result<()> {
    write_plan(out, &solved.puzzle, &solved.outcome)?;
    for plan in solved.plans.iter().flat_map(|plans| plans.first()).skip(1) {
        writeln!(out)?;
        write_plan(out, &solved.puzzle, &Outcome::Optimal(plan.clone()))?;
    }
    Ok(())
}
