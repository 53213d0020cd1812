//! Boards as text. Colour only adds to what the characters already say.
//!
//! A marked stone stands in brackets, with `x3` after it where its number is not 1.

use std::io::{self, Write};

use anstyle::Style;
use turnover::format::Symbols;
use turnover::{Grid, Puzzle};

use super::Output;
use super::palette::{self, Rgb};

/// More rows than this are too many to scroll through.
const MAX_ROWS: usize = 100;

const GAP: usize = 3;

/// What to mark on a board.
#[derive(Clone, Copy)]
pub enum Marks<'a> {
    None,
    Presses(&'a Grid),
    Weights(&'a Grid),
    /// One stone, by its place.
    Pressed(usize),
}

/// Lines of text that all take the same number of columns.
pub struct Panel {
    lines: Vec<String>,
    width: usize,
}

impl Marks<'_> {
    fn at(self, row: usize, column: usize, columns: usize) -> u8 {
        match self {
            Self::None => 0,
            Self::Presses(grid) | Self::Weights(grid) => grid.get(row, column),
            Self::Pressed(place) => u8::from(place == row * columns + column),
        }
    }

    fn color(self) -> Rgb {
        if matches!(self, Self::Weights(_)) { palette::WITNESS } else { palette::PRESS }
    }
}

impl Panel {
    /// The puzzle's start, or `None` if it is too large for the output.
    pub fn board(out: &Output, puzzle: &Puzzle, symbols: &Symbols, marks: Marks) -> Option<Self> {
        let (size, colors) = (puzzle.start().size(), puzzle.colors());
        if size.rows() > MAX_ROWS || 3 * size.columns() > out.width() {
            return None;
        }
        let symbol_width = symbols.stone(colors - 1, colors).chars().count();
        let mark = |row: usize, column: usize| marks.at(row, column, size.columns());
        let largest = (0..size.cells())
            .map(|place| mark(place / size.columns(), place % size.columns()))
            .max()
            .unwrap_or(0);
        let times_width = if largest > 1 { 1 + largest.to_string().len() } else { 0 };
        let cell = |row: usize, column: usize| {
            let (color, mark) = (puzzle.start().get(row, column), mark(row, column));
            let is_hole = puzzle.is_hole(row * size.columns() + column);
            let symbol = if is_hole { "_".into() } else { symbols.stone(color, colors) };
            let (open, close) = if mark > 0 { ('[', ']') } else { (' ', ' ') };
            let times = if mark > 1 { format!("x{mark}") } else { String::new() };
            let styled = |background: Rgb| {
                if out.colored && !is_hole { on(background) } else { Style::new() }
            };
            let (stone, rim) = (
                styled(palette::stone(color)),
                styled(if mark > 0 { marks.color() } else { palette::stone(color) }),
            );
            format!(
                "{rim}{open}{rim:#}{stone}{symbol:>symbol_width$}{stone:#}{rim}{close}{times:times_width$}{rim:#}"
            )
        };
        let lines = (0..size.rows())
            .map(|row| (0..size.columns()).map(|column| cell(row, column)).collect())
            .collect();
        Some(Self { lines, width: size.columns() * (symbol_width + 2 + times_width) })
            .filter(|panel| panel.width <= out.width())
    }

    /// A plan on its own: its counts, with a dot for 0. It is drawn however large it is.
    pub fn counts(counts: &Grid, is_hole: impl Fn(usize) -> bool) -> Self {
        let (columns, digits) = (
            counts.size().columns(),
            counts.nonzero().map(|cell| cell.1).max().unwrap_or(0).to_string().len(),
        );
        let cell = |place: usize, count: u8| match count {
            0 => format!(" {:>digits$}", if is_hole(place) { '_' } else { '.' }),
            _ => format!(" {count:>digits$}"),
        };
        let line = |(row, counts): (usize, Vec<u8>)| {
            (row * columns..).zip(counts).map(|(place, count)| cell(place, count)).collect()
        };
        Self { lines: counts.rows().enumerate().map(line).collect(), width: columns * (digits + 1) }
    }

    /// Adds the numbers of the rows and of the `columns` columns, if there is room for them.
    #[must_use]
    pub fn numbered(mut self, out: &Output, columns: usize) -> Self {
        let (margin, cell) = (self.lines.len().to_string().len() + 1, self.width / columns);
        if self.width + margin <= out.width() {
            self.lines
                .iter_mut()
                .zip(1..)
                .for_each(|(line, row)| line.insert_str(0, &format!("{row:>0$} ", margin - 1)));
            let heading: String = (1..=columns)
                .map(|column| format!("{:cell$}", format!("{:>2}", column % 100)))
                .collect();
            self.lines.insert(0, " ".repeat(margin) + &heading);
            self.width += margin;
        }
        self
    }

    #[must_use]
    pub fn titled(mut self, title: &str) -> Self {
        let width = self.width.max(title.len() + 1);
        self.lines.iter_mut().for_each(|line| *line += &" ".repeat(width - self.width));
        self.lines.insert(0, format!(" {title:0$}", width - 1));
        Self { width, ..self }
    }
}

/// Writes panels of one height side by side, in as many bands as it takes.
pub fn write_panels(out: &mut Output, panels: impl IntoIterator<Item = Panel>) -> io::Result<()> {
    let (mut panels, width) = (panels.into_iter().peekable(), out.width());
    while let Some(mut band) = panels.next() {
        while let Some(next) = panels.next_if(|next| band.width + GAP + next.width <= width) {
            band.lines
                .iter_mut()
                .zip(next.lines)
                .for_each(|(line, more)| *line += &(" ".repeat(GAP) + &more));
            band.width += GAP + next.width;
        }
        band.lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))?;
        writeln!(out)?;
    }
    Ok(())
}

fn on(background: Rgb) -> Style {
    Style::new()
        .bg_color(Some(palette::for_terminal(background)))
        .fg_color(Some(palette::for_terminal(palette::ink_on(background))))
}
