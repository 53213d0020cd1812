//! `turnover judge`: answers a file of boards as it is read.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use turnover::format::{Case, Cases, Reader, Symbols, write_case, write_count, write_json_case};
use turnover::{Solver, Verdict};

use super::check::Check;
use super::explain;
use crate::args::{JudgeArgs, JudgeFormat};
use crate::exit::{Exit, Failure};
use crate::terminal::{Input, Output, Session, notes_about, warn};

pub fn run(args: &JudgeArgs, out: &mut Output) -> Result<Exit, Failure> {
    if args.format == JudgeFormat::Json && (args.explain || args.check.is_some()) {
        return Err(Failure::Other(
            "--explain and --check write text for people, and cannot be used with --format json"
                .into(),
        ));
    }
    if args.check.as_deref().is_some_and(|path| Input::is_standard(Some(path)))
        && Input::is_standard(args.file.as_deref())
    {
        return Err(Failure::Other(
            "the boards and the answers cannot both come from standard input".into(),
        ));
    }
    let (session, rules, out) = (args.rules.session(), args.rules.rules()?, RefCell::new(out));
    let size = args.size.unwrap_or(rules.game().size());
    rules.check(size)?;
    let Input { name, bytes } = Input::open(args.file.as_deref(), "judge")?;
    let reader = Reader::new(Prompt { bytes, out: &out, session: &session });
    let mut cases = args.rules.set_up(reader, &rules).cases(size).map_err(Failure::about(&name))?;
    notes_about(&name, cases.notes());
    let mut batch = Batch {
        session: &session,
        solver: Solver::new(session.budget.clone()),
        out: &out,
        name: &name,
    };

    let result = session.working(|| match &args.check {
        None if args.format == JudgeFormat::Json => batch.each(&mut cases, json),
        None if args.explain => batch.each(&mut cases, |out, solver, case, symbols| {
            let puzzle = case.puzzle();
            let outcome = solver.solve(&puzzle);
            answer(out, args.format, case, outcome.verdict())?;
            explain::write(out, &puzzle, symbols, &outcome)?;
            Ok(outcome.verdict())
        }),
        None => batch.each(&mut cases, |out, solver, case, _| {
            let verdict = solver.judge(case);
            Ok(answer(out, args.format, case, verdict).map(|()| verdict)?)
        }),
        Some(path) => {
            let Input { name, bytes } = Input::open(Some(path), "judge")?;
            let mut check = Check::new(
                name,
                Reader::new(Prompt { bytes, out: &out, session: &session }).answers(),
            );
            let exit = batch.each(&mut cases, |out, solver, case, symbols| {
                check.case(out, solver, case, symbols)
            })?;
            if session.is_interrupted() {
                Ok(exit)
            } else {
                check.finish(&mut out.borrow_mut(), exit)
            }
        }
    });
    let flushed = out.borrow_mut().flush();
    cases.warnings().iter().for_each(|text| warn(&format!("{name}: {text}")));
    result.and_then(|exit| Ok(flushed.map(|()| exit)?))
}

#[inline]
fn answer(out: &mut Output, format: JudgeFormat, case: &Case, verdict: Verdict) -> io::Result<()> {
    if format == JudgeFormat::Count {
        write_count(out, verdict)
    } else {
        write_case(out, case.number(), verdict)
    }
}

fn json(
    out: &mut Output,
    solver: &mut Solver,
    case: &Case,
    _: &Symbols,
) -> Result<Verdict, Failure> {
    let puzzle = case.puzzle();
    let outcome = solver.solve(&puzzle);
    write_json_case(out, case.number(), &puzzle, &outcome)?;
    Ok(outcome.verdict())
}

struct Batch<'a, 'o> {
    session: &'a Session,
    solver: Solver,
    out: &'a RefCell<&'o mut Output>,
    name: &'a str,
}

impl Batch<'_, '_> {
    /// Hands each case to `respond`, until the end of the file, an error or Ctrl-C.
    fn each<R: Read>(
        &mut self,
        cases: &mut Cases<R>,
        mut respond: impl FnMut(&mut Output, &mut Solver, &Case, &Symbols) -> Result<Verdict, Failure>,
    ) -> Result<Exit, Failure> {
        let (mut exit, mut symbols) = (Exit::Done, None);
        while let Some(case) = cases.next() {
            let case = case.map_err(Failure::about(self.name))?;
            let out = &mut self.out.borrow_mut();
            if !respond(
                out,
                &mut self.solver,
                &case,
                symbols.get_or_insert_with(|| cases.symbols()),
            )?
            .is_proven()
            {
                exit = Exit::Unproven;
            }
            if self.session.clear_progress() {
                out.flush()?;
            }
            if self.session.is_interrupted() {
                warn(&format!("stopped by Ctrl-C after case {}", case.number()));
                return Ok(Exit::Unproven);
            }
        }
        Ok(exit)
    }
}

/// An input that shows the answers so far before it waits for more.
struct Prompt<'a, 'o> {
    bytes: Box<dyn Read>,
    out: &'a RefCell<&'o mut Output>,
    session: &'a Session,
}

impl Read for Prompt<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Ok(mut out) = self.out.try_borrow_mut() {
            // What fails to be written stays in the buffer, and fails again where it is reported.
            out.flush().ok();
        }
        self.session.waiting(|| self.bytes.read(buffer))
    }
}
