//! A result for a person: the marked board, the presses, and what is proven.

use std::io::{self, Write};

use turnover::analyze::ShortestPlans;
use turnover::format::Symbols;
use turnover::puzzle::{Press, place_name};
use turnover::request::Solved;
use turnover::request::words::{Summary, Terms, Wording, number_of_plans};
use turnover::{Grid, Outcome, Plan, Puzzle};

use super::draw::{Marks, Panel, write_panels};
use super::words::{counted, wrapped};
use super::{Output, with_hint};

/// More different certificates than this are left to the JSON form.
const MAX_CERTIFICATES: usize = 4;

const TOO_LARGE: &str = "The board is too large to draw here";

pub fn result(out: &mut Output, solved: &Solved, symbols: &Symbols) -> io::Result<()> {
    let Solved { puzzle, outcome, .. } = solved;
    match outcome.plan() {
        Some(plan) if plan.order().is_some() => show_order(out, puzzle, symbols, plan)?,
        Some(plan) => show_plan(out, puzzle, symbols, plan)?,
        None => show_certificates(out, solved, symbols)?,
    }
    let lacks_time = *outcome == Outcome::Unknown && !puzzle.is_ordered();
    let advice = if lacks_time { " Try a longer --time-limit." } else { "" };
    writeln!(out, "{}{advice}", solved.wording().statement)
}

/// As [`result`], with any advice on the goal.
pub fn advised_result(out: &mut Output, solved: &Solved, symbols: &Symbols) -> io::Result<()> {
    result(out, solved, symbols)?;
    let advice = solved.advice();
    advice.iter().try_for_each(|advice| writeln!(out, "{}.", with_hint(&advice.text, advice.hint)))
}

/// Says how many shortest plans there are, and lists the presses of the first ones.
pub fn shortest_plans(out: &mut Output, puzzle: &Puzzle, plans: &ShortestPlans) -> io::Result<()> {
    number_of_plans(plans.count()).iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    // An only plan has been shown already.
    if plans.count().to_u64() == Some(1) {
        return Ok(());
    }
    let terms = Terms::of(puzzle);
    for (number, plan) in (1..).zip(plans.first()) {
        let words = Wording::new(&Summary::of_shortest(puzzle, plan), &terms);
        writeln!(out, "\nPlan {number}: {}", words.headline)?;
        if puzzle.is_grid() {
            wrapped(out, places(plan.counts()))?;
        } else {
            plan.moves().try_for_each(|(button, times)| {
                writeln!(out, "{}", puzzle.instruction(button, times))
            })?;
        }
    }
    Ok(())
}

/// Lists the moves in turn, each a button and how often it is pressed in a row.
fn show_order(out: &mut Output, puzzle: &Puzzle, symbols: &Symbols, plan: &Plan) -> io::Result<()> {
    if puzzle.is_grid() || is_laid_out(puzzle) {
        marked_board(out, puzzle, symbols, Marks::None)?;
    }
    let count = plan.moves().count();
    match count {
        0 => {}
        _ if puzzle.is_grid() => writeln!(out, "Press in this order. {}:", place_legend(puzzle))?,
        _ => writeln!(out, "In this order:")?,
    }
    let digits = count.to_string().len();
    (1..).zip(plan.moves()).try_for_each(|(number, (button, times)): (usize, _)| {
        writeln!(out, "{number:>digits$}. {}", puzzle.instruction(button, times))
    })
}

fn show_plan(out: &mut Output, puzzle: &Puzzle, symbols: &Symbols, plan: &Plan) -> io::Result<()> {
    if !puzzle.is_grid() {
        if is_laid_out(puzzle) {
            marked_board(out, puzzle, symbols, Marks::None)?;
        }
        for (button, count) in plan.moves() {
            writeln!(out, "{}", puzzle.instruction(button, count))?;
        }
        return Ok(());
    }
    if !marked_board(out, puzzle, symbols, Marks::Presses(plan.counts()))? {
        return writeln!(out, "{TOO_LARGE}: --format plan or --image gives the presses.");
    }
    if plan.presses() > 0 {
        if let Some(block) = puzzle.press().and_then(Press::block) {
            writeln!(out, "Each stone in brackets is the top left of a {block} block.")?;
        }
        writeln!(out, "Press the stones in brackets, in any order. {}:", place_legend(puzzle))?;
        wrapped(out, places(plan.counts()))?;
    }
    Ok(())
}

fn show_certificates(out: &mut Output, solved: &Solved, symbols: &Symbols) -> io::Result<()> {
    let puzzle = &*solved.puzzle;
    let terms = Terms::of(puzzle);
    let mut shown: Vec<(&Grid, String)> = Vec::new();
    for (certificate, sentence) in solved.outcome.certificates().iter().zip(solved.reasons(&terms))
    {
        let weights = certificate.weights();
        if shown.iter().any(|earlier| earlier.0 == weights && earlier.1 == sentence) {
            continue;
        }
        if shown.len() == MAX_CERTIFICATES {
            return writeln!(
                out,
                "The other colours are ruled out likewise: --format json gives every certificate."
            );
        }
        if shown.last().is_none_or(|last| last.0 != weights) {
            show_weights(out, puzzle, symbols, weights)?;
        }
        writeln!(out, "{sentence}")?;
        shown.push((weights, sentence));
    }
    Ok(())
}

fn show_weights(
    out: &mut Output,
    puzzle: &Puzzle,
    symbols: &Symbols,
    weights: &Grid,
) -> io::Result<()> {
    let legend = if puzzle.colors() == 2 { "" } else { ", each with its weight if that is not 1" };
    if (puzzle.is_grid() || is_laid_out(puzzle))
        && marked_board(out, puzzle, symbols, Marks::Weights(weights))?
    {
        return writeln!(out, "The marked stones are in brackets{legend}.");
    }
    if puzzle.is_grid() {
        let marked = counted(weights.nonzero().count() as u64, "marked stone", "marked stones");
        return writeln!(out, "{TOO_LARGE}: --format json or --image gives its {marked}.");
    }
    writeln!(out, "The marked stones{legend}:")?;
    wrapped(
        out,
        weights.nonzero().map(|(stone, weight)| puzzle.stone_label(stone) + &times(weight)),
    )
}

/// Whether the stones of a button puzzle were given in rows.
fn is_laid_out(puzzle: &Puzzle) -> bool {
    puzzle.board().size().rows() > 1
}

/// Draws the board with numbered rows and columns. False if it is too large.
pub fn marked_board(
    out: &mut Output,
    puzzle: &Puzzle,
    symbols: &Symbols,
    marks: Marks,
) -> io::Result<bool> {
    let Some(panel) = Panel::board(out, puzzle, symbols, marks) else { return Ok(false) };
    let panel = panel.numbered(out);
    write_panels(out, [panel]).map(|()| true)
}

/// The pressed stones as `(row,column)`, with `x3` after those pressed more than once.
fn places(counts: &Grid) -> impl Iterator<Item = String> + '_ {
    let columns = counts.size().columns();
    counts.nonzero().map(move |(place, count)| place_name(place, columns) + &times(count))
}

/// How the places of a grid are named.
fn place_legend(puzzle: &Puzzle) -> &'static str {
    if puzzle.press() == Some(&Press::HEX) {
        "By row and place in the row"
    } else {
        "By row and column"
    }
}

fn times(count: u8) -> String {
    if count == 1 { String::new() } else { format!("x{count}") }
}
