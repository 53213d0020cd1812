//! A judge file's output in both forms, and its first cases for the page to list.

use std::time::Duration;

use serde::Serialize;
use turnover::Solver;
use turnover::format::{Reader, write_case, write_count};

use crate::Result;
use crate::budget::{self, Progress};
use crate::setup::{Setup, Stone, stones_of};

const MAX_LISTED_CASES: usize = 3000;
const MAX_LISTED_STONES: usize = 1_000_000;

/// The command line's default.
const SECONDS_A_CASE: f64 = 10.0;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default, Serialize)]
pub struct Report {
    text: String,
    count: String,
    total: u64,
    cases: Vec<Case>,
    notes: Vec<String>,
    error: Option<String>,
}

#[derive(Serialize)]
struct Case {
    stones: Vec<Stone>,
    answer: String,
}

pub fn answer(file: &[u8], setup: &Setup) -> Result<Report> {
    let (rules, size) = (setup.shape_rules()?.unwrap_or_default(), setup.size()?);
    let listed = MAX_LISTED_CASES.min(MAX_LISTED_STONES / size.cells());
    let mut cases = Reader::new(file).with_rules(&rules).cases(size)?;
    let mut solver = Solver::new(budget::silent(SECONDS_A_CASE));
    let (mut report, mut text, mut count) = (Report::default(), Vec::new(), Vec::new());
    let mut next_report = budget::clock() + REPORT_INTERVAL;
    for case in cases.by_ref() {
        let Ok(case) = case.inspect_err(|error| report.error = Some(error.to_string())) else {
            break;
        };
        let verdict = solver.judge(&case);
        write_case(&mut text, case.number(), verdict)?;
        write_count(&mut count, verdict)?;
        if report.cases.len() < listed {
            report
                .cases
                .push(Case { stones: stones_of(&case.puzzle()), answer: verdict.to_string() });
        }
        report.total = case.number();
        if budget::clock() >= next_report {
            next_report = budget::clock() + REPORT_INTERVAL;
            Progress { cases: report.total, ..Progress::default() }.report();
        }
    }
    Ok(Report {
        text: String::from_utf8(text)?,
        count: String::from_utf8(count)?,
        notes: [cases.notes(), cases.warnings()].concat(),
        ..report
    })
}
