//! `turnover analyze`: what is solvable under a rule, and how hard it gets.

use std::io::{self, Write};

use turnover::analyze::{ChaseTable, Count, Histogram, QuietPattern};
use turnover::format::{Symbols, write_board, write_json};
use turnover::request::Source;
use turnover::request::words::{large, worst_case};
use turnover::{Analysis, Puzzle, Size};

use crate::args::{AnalyzeArgs, ReportFormat};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::terminal::Output;
use crate::terminal::draw::{Panel, write_panels};
use crate::terminal::words::counted;

/// Patterns are drawn unasked where they take no more lines than this.
const SCREEN_LINES: usize = 50;

const MAX_BAR: usize = 50;

pub fn run(args: &AnalyzeArgs, out: &mut Output) -> Result<(), Failure> {
    let session = args.puzzle.run.session();
    let (request, show, budget) = (args.request, args.puzzle.request(), &session.budget);
    let given = args.puzzle.is_given().then(|| args.puzzle.load("analyze")).transpose()?;
    let mut analysis = session.finishing(|| match &given {
        Some(given) => request.run(&given.reading.puzzle, budget),
        None => request.run_on_rules(&show.settings, budget),
    })?;
    if session.is_interrupted() && analysis.worst.as_ref().is_some_and(|it| it.exact().is_none()) {
        out.settle(Exit::Unproven);
    }
    if args.format == ReportFormat::Json {
        return Ok(write_json(out, &analysis)?);
    }
    if !request.patterns
        && !request.chase
        && !request.worst
        && fit_a_screen(out, analysis.plan_size(), analysis.nullity())
    {
        analysis.patterns = Some(session.finishing(|| analysis.quiet_patterns(budget))?);
    }

    let symbols = match &given {
        Some(given) => given.reading.symbols.clone(),
        None => show.settings.spec.symbols.clone().unwrap_or_else(Symbols::letters),
    };
    write_numbers(out, &analysis)?;
    if let Some(histogram) = &analysis.histogram {
        write_histogram(out, histogram, &symbols)?;
    } else if let Some(worst) = &analysis.worst {
        write_worst(out, worst.at_least, worst.at_most, &worst.puzzle, &symbols)?;
    }
    if let Some(chase) = &analysis.chase {
        write_chase(out, chase, &analysis, &symbols)?;
    }
    match &analysis.patterns {
        _ if analysis.nullity() == 0 => {}
        Some(patterns) => {
            let like = given.or_else(|| show.run(Source::Blank).ok());
            write_patterns(out, patterns, like.as_ref().map(|like| &like.reading.puzzle))?;
        }
        None if request.chase || request.worst => {}
        None => writeln!(out, "\nThe quiet patterns do not fit a screen: --patterns gives them.")?,
    }
    Ok(())
}

fn fit_a_screen(out: &Output, size: Size, patterns: usize) -> bool {
    let across = out.width() / (2 * size.columns() + 3).max(12);
    across > 0 && patterns.div_ceil(across) * (size.rows() + 2) <= SCREEN_LINES
}

fn write_numbers(out: &mut Output, analysis: &Analysis) -> io::Result<()> {
    writeln!(
        out,
        "Stones:    {}\nButtons:   {}\nNullity:   {}",
        analysis.stones(),
        analysis.buttons(),
        analysis.nullity()
    )?;
    match analysis.solvable_one_in().to_u64() {
        Some(1) => writeln!(out, "Solvable:  every board")?,
        _ => writeln!(out, "Solvable:  1 board in {}", large(analysis.solvable_one_in()))?,
    }
    writeln!(out, "Solutions: {} for each goal that a board can reach", large(analysis.solutions()))
}

fn write_histogram(out: &mut Output, histogram: &Histogram, symbols: &Symbols) -> io::Result<()> {
    let counts: Vec<String> = histogram.counts().iter().map(Count::to_string).collect();
    let digits = counts.iter().map(String::len).max().unwrap_or(0).max("boards".len());
    let tallest = histogram.counts().iter().max().map_or(0.0, Count::log2);
    let room = out.width().saturating_sub(digits + 12).min(MAX_BAR);
    writeln!(out, "\npresses  {:>digits$}", "boards")?;
    for (length, (count, text)) in histogram.counts().iter().zip(&counts).enumerate() {
        // In eighths of a character, and never nothing: each of these counts is at least 1.
        let eighths =
            ((count.log2() - tallest).exp2() * (8 * room) as f64).round().max(1.0) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        writeln!(out, "{length:>7}  {text:>digits$}  {bar}")?;
    }
    write_worst(out, histogram.worst(), histogram.worst(), histogram.worst_puzzle(), symbols)
}

fn write_worst(
    out: &mut Output,
    at_least: u64,
    at_most: u64,
    puzzle: &Puzzle,
    symbols: &Symbols,
) -> io::Result<()> {
    writeln!(out, "\n{}", worst_case(at_least, at_most))?;
    write_board(out, puzzle, symbols)
}

fn write_chase(
    out: &mut Output,
    table: &ChaseTable,
    analysis: &Analysis,
    symbols: &Symbols,
) -> io::Result<()> {
    let stone = |color: u8| symbols.stone(color, table.colors);
    let goal = stone(table.goal);
    writeln!(
        out,
        "\nTo chase, go down the rows, and press below each stone until that stone is `{goal}`."
    )?;
    if table.rows.is_empty() {
        return writeln!(out, "That alone solves every board that can be made all `{goal}`.");
    }
    writeln!(
        out,
        "Then find the bottom row here, press in the top row as shown, and chase again.\n"
    )?;
    let digits = (table.colors - 1).to_string().len();
    let line = |cells: &[u8], show: &dyn Fn(u8) -> String| {
        let cells: Vec<String> =
            cells.iter().map(|&cell| format!("{:>digits$}", show(cell))).collect();
        cells.join(" ")
    };
    let count = |count: u8| if count == 0 { ".".into() } else { count.to_string() };
    let width = line(&table.rows[0].bottom, &stone).chars().count().max("bottom row".len());
    writeln!(out, "{:width$}   top row", "bottom row")?;
    for row in &table.rows {
        writeln!(out, "{:width$}   {}", line(&row.bottom, &stone), line(&row.press, &count))?;
    }
    if analysis.nullity() > 0 {
        writeln!(out, "\nAny other bottom row means that the board cannot be made all `{goal}`.")?;
    }
    Ok(())
}

fn write_patterns(
    out: &mut Output,
    patterns: &[QuietPattern],
    puzzle: Option<&Puzzle>,
) -> io::Result<()> {
    let heading = counted(
        patterns.len() as u64,
        "quiet pattern (presses that change nothing) generates",
        "quiet patterns (presses that change nothing) generate",
    );
    writeln!(out, "\n{heading} all the others:\n")?;
    let panel = |pattern: &QuietPattern| {
        let panel = Panel::counts(pattern.counts(), puzzle);
        panel.titled(&format!("order {}", pattern.order()))
    };
    write_panels(out, patterns.iter().map(panel))
}
