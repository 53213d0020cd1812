//! `judge --check`: names each case on which someone's output differs from the right one.

use std::io::{Read, Write};

use turnover::format::{Answer, Answers, Case, Symbols, printable};
use turnover::{Outcome, Solver, Verdict};

use crate::exit::{Exit, Failure};
use crate::terminal::words::counted;
use crate::terminal::{Output, describe};

const QUOTED_CHARS: usize = 40;

/// Extra answers past this many are counted and not listed.
const MAX_EXTRA_LISTED: u64 = 10;

pub struct Check<R> {
    name: String,
    answers: Answers<R>,
    /// An answer that was read and belongs to a later case.
    ahead: Option<Answer>,
    /// Whether the output is in the form with `Case #` headings.
    has_headings: bool,
    cases: u64,
    wrong: u64,
    missing: u64,
    extra: u64,
    undecided: u64,
}

impl<R: Read> Check<R> {
    pub fn new(name: String, answers: Answers<R>) -> Self {
        Self {
            name,
            answers,
            ahead: None,
            has_headings: false,
            cases: 0,
            wrong: 0,
            missing: 0,
            extra: 0,
            undecided: 0,
        }
    }

    pub fn case(
        &mut self,
        out: &mut Output,
        solver: &mut Solver,
        case: &Case,
        symbols: &Symbols,
    ) -> Result<Verdict, Failure> {
        self.cases = case.number();
        let answer = self.answer_to(out, case.number())?;
        let heading = answer
            .as_ref()
            .map(|answer| answer.heading.as_ref().map_or("none", |heading| heading.1.as_str()));
        let bad_heading = heading
            .filter(|&heading| self.has_headings && heading != format!("Case #{}", case.number()));
        let theirs = answer.as_ref().and_then(|answer| answer.text.as_deref());
        let right = solver.judge(case);
        let is_right = right.is_proven() && theirs == Some(&right.to_string());
        if is_right && bad_heading.is_none() {
            return Ok(right);
        }

        let outcome = solver.solve(&case.puzzle());
        let (tally, label) = match theirs {
            None => (&mut self.missing, "missing"),
            Some(theirs)
                if bad_heading.is_none()
                    && !right.is_proven()
                    && could_be_right(theirs, &outcome) =>
            {
                (&mut self.undecided, "not decided in time")
            }
            Some(_) => (&mut self.wrong, "wrong"),
        };
        *tally += 1;
        let line = answer
            .as_ref()
            .map_or(String::new(), |answer| format!(" (line {} of {})", answer.line, self.name));
        writeln!(out, "Case #{}: {label}{line}", case.number())?;
        if let Some(heading) = bad_heading {
            writeln!(
                out,
                "  your heading: {} (the judge wants `Case #{}` on a line of its own)",
                printable(heading, QUOTED_CHARS),
                case.number()
            )?;
        }
        let yours =
            theirs.map_or("none".into(), |theirs| printable(theirs, QUOTED_CHARS) + advice(theirs));
        writeln!(out, "  your answer:  {yours}\n  right answer: {right}\n")?;
        describe::outcome(out, &case.puzzle(), symbols, &outcome)?;
        writeln!(out)?;
        Ok(right)
    }

    /// Reports the answers left over, and sums up. `exit` is how answering the cases went.
    pub fn finish(mut self, out: &mut Output, exit: Exit) -> Result<Exit, Failure> {
        while let Some(answer) = self.next()? {
            self.report_extra(out, &answer)?;
        }
        let cases = counted(self.cases, "case", "cases");
        let tallies = [
            (self.wrong, "wrong"),
            (self.missing, "missing"),
            (self.extra, "extra"),
            (self.undecided, "not decided in time"),
        ];
        let faults: Vec<String> = tallies
            .iter()
            .filter(|tally| tally.0 > 0)
            .map(|(count, label)| format!("{count} {label}"))
            .collect();
        let right = self.cases - self.wrong - self.missing - self.undecided;
        if faults.is_empty() {
            writeln!(out, "{cases}: all right.")?;
        } else {
            writeln!(out, "{cases}: {right} right, {}.", faults.join(", "))?;
        }
        Ok(if self.wrong + self.missing + self.extra > 0 { Exit::No } else { exit })
    }

    /// Answers are matched by their headings where they have any, so one gap does not shift the rest.
    fn answer_to(&mut self, out: &mut Output, number: u64) -> Result<Option<Answer>, Failure> {
        while let Some(answer) = self.next()? {
            self.has_headings |= answer.heading.is_some();
            match answer.heading {
                Some((theirs, _)) if theirs > number => {
                    self.ahead = Some(answer);
                    break;
                }
                Some((theirs, _)) if theirs == number => return Ok(Some(answer)),
                None if !self.has_headings => {
                    // What follows tells a bare answer from a stray line or one that lost its heading.
                    self.ahead = self.next()?;
                    let next_heading = self
                        .ahead
                        .as_ref()
                        .and_then(|next| next.heading.as_ref())
                        .map(|heading| heading.0);
                    self.has_headings = next_heading.is_some();
                    if next_heading.is_none_or(|next| next > number) {
                        return Ok(Some(answer));
                    }
                    self.report_extra(out, &answer)?;
                }
                _ => self.report_extra(out, &answer)?,
            }
        }
        Ok(None)
    }

    fn next(&mut self) -> Result<Option<Answer>, Failure> {
        self.ahead
            .take()
            .map(Ok)
            .or_else(|| self.answers.next())
            .transpose()
            .map_err(Failure::about(&self.name))
    }

    fn report_extra(&mut self, out: &mut Output, answer: &Answer) -> Result<(), Failure> {
        self.extra += 1;
        if self.extra <= MAX_EXTRA_LISTED {
            let text = answer
                .heading
                .as_ref()
                .map(|heading| &heading.1)
                .or(answer.text.as_ref())
                .map_or(String::new(), |text| printable(text, QUOTED_CHARS));
            writeln!(
                out,
                "Line {} of {} is extra: `{text}` answers no case.\n",
                answer.line, self.name
            )?;
        }
        Ok(())
    }
}

/// Whether an answer fits what is known of a case that was not proven.
fn could_be_right(theirs: &str, outcome: &Outcome) -> bool {
    match (outcome, theirs.parse::<u64>()) {
        (Outcome::Unproven(unproven), Ok(presses)) => {
            (unproven.lower_bound()..=unproven.plan().presses()).contains(&presses)
        }
        (Outcome::Unknown, number) => number.is_ok() || theirs == "impossible",
        _ => false,
    }
}

/// What to say after an answer that no case could have.
fn advice(theirs: &str) -> &'static str {
    if theirs == "impossible"
        || theirs.parse::<u64>().is_ok_and(|number| number.to_string() == theirs)
    {
        ""
    } else if strsim::damerau_levenshtein(
        &printable(theirs, QUOTED_CHARS).to_lowercase(),
        "impossible",
    ) <= 3
    {
        " (misspelt: the judge wants exactly `impossible`)"
    } else {
        " (the judge wants a plain number, or `impossible`)"
    }
}
