//! `turnover generate`: boards of a chosen difficulty, as a judge file or as JSON.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use turnover::format::{Symbols, write_board, write_json_level};
use turnover::{Request, Solver};

use crate::args::{GenerateArgs, Loaded, ReportFormat};
use crate::exit::{Exit, Failure};
use crate::terminal::{Output, note};

pub fn run(args: &GenerateArgs, out: &mut Output) -> Result<Exit, Failure> {
    let (session, rules) = (args.rules.session(), args.rules.rules()?);
    let like = if args.puzzle.is_given() {
        args.puzzle.load(&args.rules, "generate")?.puzzle
    } else {
        Loaded::filled(args.size.unwrap_or(rules.game().size()), 0, &rules, &args.rules)?.puzzle
    };
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let request = Request::new(args.count).with_seed(seed).with_impossible(args.impossible);
    let request = args.presses.iter().cloned().fold(request, Request::with_presses);
    let starts = session.finishing(|| turnover::generate(&like, &request, &session.budget))?;
    if args.seed.is_none() {
        note(&format!("--seed {seed} gives these boards again"));
    }

    // A judge file has no way to state a wiring of its own.
    if args.format == ReportFormat::Text && !like.has_own_wiring() {
        let symbols = args.rules.symbols_or(Symbols::letters(), &rules)?;
        writeln!(out, "{}", starts.len())?;
        for start in starts {
            write_board(out, &like.with_start(start)?, &symbols)?;
        }
        return Ok(Exit::Done);
    }
    let (mut solver, mut exit) = (Solver::new(session.budget.clone()), Exit::Done);
    for start in starts {
        let puzzle = like.with_start(start)?;
        let outcome = session.working(|| solver.solve(&puzzle));
        write_json_level(out, &puzzle, &outcome)?;
        if session.is_interrupted() {
            return Ok(Exit::Unproven);
        }
        if !outcome.is_proven() {
            exit = Exit::Unproven;
        }
    }
    Ok(exit)
}
