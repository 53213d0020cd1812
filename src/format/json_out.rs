//! Results as JSON, one to a line. They are streamed, since a plan can have 400 million counts.

use std::io::{self, Write};

use crate::analyze::{Analysis, Count, Histogram, QuietPattern};
use crate::puzzle::{Grid, Outcome, Plan, Puzzle};

/// Larger counts are written as strings, since JavaScript would round them.
const MAX_EXACT: u64 = 1 << 53;

/// Writes a result of `solve`.
pub fn write_json(out: &mut impl Write, puzzle: &Puzzle, outcome: &Outcome) -> io::Result<()> {
    out.write_all(b"{")?;
    write_result(out, outcome, puzzle.is_grid())
}

/// Writes a result of `judge`: that of `solve`, with the key `case` first.
pub fn write_json_case(
    out: &mut impl Write,
    number: u64,
    puzzle: &Puzzle,
    outcome: &Outcome,
) -> io::Result<()> {
    write!(out, r#"{{"case":{number},"#)?;
    write_result(out, outcome, puzzle.is_grid())
}

/// Writes a level from `generate`: its result of `solve`, with the key `start` first.
pub fn write_json_level(
    out: &mut impl Write,
    puzzle: &Puzzle,
    outcome: &Outcome,
) -> io::Result<()> {
    out.write_all(br#"{"start":"#)?;
    write_grid(out, puzzle.start(), puzzle.is_grid())?;
    out.write_all(b",")?;
    write_result(out, outcome, puzzle.is_grid())
}

/// Writes a result of `analyze`, with the patterns and the histogram where they are given.
pub fn write_json_analysis(
    out: &mut impl Write,
    analysis: &Analysis,
    patterns: Option<&[QuietPattern]>,
    histogram: Option<&Histogram>,
) -> io::Result<()> {
    let is_grid = analysis.frame.wiring.is_grid();
    write!(
        out,
        r#"{{"stones":{},"buttons":{},"nullity":{},"solvable_one_in":"#,
        analysis.stones(),
        analysis.buttons(),
        analysis.nullity()
    )?;
    write_number(out, analysis.solvable_one_in())?;
    out.write_all(br#","solutions":"#)?;
    write_number(out, analysis.solutions())?;
    if let Some(patterns) = patterns {
        out.write_all(br#","patterns":"#)?;
        write_list(out, patterns, |out, pattern| write_grid(out, pattern.counts(), is_grid))?;
        out.write_all(br#","orders":"#)?;
        write_list(out, patterns, |out, pattern| write!(out, "{}", pattern.order()))?;
    }
    if let Some(histogram) = histogram {
        out.write_all(br#","histogram":"#)?;
        write_list(out, histogram.counts(), write_number)?;
        write!(out, r#","worst":{},"worst_board":"#, histogram.worst())?;
        write_grid(out, histogram.worst_puzzle().start(), is_grid)?;
    }
    out.write_all(b"}\n")
}

fn write_result<W: Write>(out: &mut W, outcome: &Outcome, is_grid: bool) -> io::Result<()> {
    let goal = |goal: Option<u8>| goal.map_or_else(|| "null".into(), |color| color.to_string());
    let write_plan = |out: &mut W, status: &str, plan: &Plan, lower_bound: u64| {
        write!(
            out,
            r#""status":"{status}","presses":{},"lower_bound":{lower_bound},"goal":{},"plan":"#,
            plan.presses(),
            goal(plan.goal())
        )?;
        write_grid(out, plan.counts(), is_grid)
    };
    match outcome {
        Outcome::Optimal(plan) => write_plan(out, "optimal", plan, plan.presses())?,
        Outcome::Unproven(unproven) => {
            write_plan(out, "unproven", unproven.plan(), unproven.lower_bound())?
        }
        Outcome::Unknown => out.write_all(br#""status":"unknown""#)?,
        Outcome::Impossible(certificates) => {
            out.write_all(br#""status":"impossible","certificates":"#)?;
            write_list(out, certificates, |out, certificate| {
                write!(out, r#"{{"goal":{},"weights":"#, goal(certificate.goal()))?;
                write_grid(out, certificate.weights(), is_grid)?;
                out.write_all(b"}")
            })?;
        }
    }
    out.write_all(b"}\n")
}

fn write_grid<W: Write>(out: &mut W, grid: &Grid, is_grid: bool) -> io::Result<()> {
    let write_row = |out: &mut W, row: Vec<u8>| {
        write_list(out, row, |out, cell| {
            if cell < 10 { out.write_all(&[b'0' + cell]) } else { write!(out, "{cell}") }
        })
    };
    if is_grid { write_list(out, grid.rows(), write_row) } else { write_row(out, grid.cells()) }
}

fn write_number<W: Write>(out: &mut W, count: &Count) -> io::Result<()> {
    match count.to_u64() {
        Some(exact @ ..=MAX_EXACT) => write!(out, "{exact}"),
        _ => write!(out, r#""{count}""#),
    }
}

fn write_list<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    write_item: impl Fn(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write_item(out, item)?;
    }
    out.write_all(b"]")
}
