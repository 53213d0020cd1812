//! A button puzzle in text: its settings, its buttons as lists, and what presses were seen to do.

use rustc_hash::FxHashMap;

use super::entries::{self, Entry, Subject};
use super::steps::Steps;
use crate::format::preamble::read_setting;
use crate::format::spec::{
    Builder, Colors, GoalSpec, Key, PuzzleSpec, Reading, Rows, Settings, Step, check_length,
};
use crate::format::text::{Alphabet, Draft, Event, Headings, Role, Source, board, titles};
use crate::puzzle::error::{Error, counted, quoted};
use crate::puzzle::{Board, limits};

/// Reads all of `source` as a button puzzle in text.
pub(crate) fn read(source: &mut Source<'_>, settings: &Settings) -> Result<Reading, Error> {
    let (entries, titles) = entries::read(source, &settings.spec)?;
    titles::note(source, &titles);

    // The settings come first, wherever they stand, since every board is written in their terms.
    let mut spec = stated_in(&entries, settings)?;
    let colors = spec.colors_or_usual();
    let mut alphabet = Alphabet::new(Role::Board, colors, spec.symbols.clone());
    let setting = |name| entries.iter().find(|entry| entry.subject == Subject::Setting(name));
    let has_lost_rows =
        spec.symbols.as_ref().is_some_and(|own| source.has_passed(&own.to_string()));
    if let Some(symbols) = setting("symbols").filter(|_| has_lost_rows) {
        return Err(symbols
            .line
            .fault("a line above this one could be a row in these symbols: move them to the top"));
    }
    let Some(start) = setting("start") else {
        let message = "there is no `start:` line for these buttons: if they are the rows of a board, remove their names";
        return Err(Error::invalid(message).at(source.end()));
    };
    let first = rows_of(start, &mut alphabet, source)?.board()?;
    if let Some(goal) = setting("goal") {
        spec.goal = Some(goal_of(goal, &spec, &first, source)?);
        spec.target = None;
    }

    // Each press is compared with the board before it, and the last board is the puzzle's start.
    let mut buttons = Buttons::new(&spec, &first).map_err(|error| start.locate(error))?;
    let mut steps = Steps::new(buttons.colors.len(), colors);
    let mut now = first;
    let mut presses = 0;
    for entry in &entries {
        match &entry.subject {
            Subject::Button(name) => {
                buttons.add(Some(name), steps.listed(&entry.line, entry.value)?, entry)?
            }
            Subject::Matrix => buttons.add_matrix(entry, source, settings.header)?,
            Subject::Press(name) => {
                let after = rows_of(entry, &mut alphabet, source)?.board()?;
                let effect =
                    buttons.difference(&now, &after).map_err(|error| entry.locate(error))?;
                buttons.add(Some(name), effect, entry)?;
                now = now.filled_with(after.colors_of_stones());
                presses += 1;
            }
            Subject::Setting(_) => {}
        }
    }
    steps.finish()?;
    if buttons.all.is_empty() {
        let message = "there is no button: write `NAME: STONES`, `press NAME: BOARD` or `matrix:`";
        return Err(Error::invalid(message).at(source.end()));
    }
    if presses > 0 {
        source.note(format!(
            "the wiring was learnt from {}: the answer starts from the last board, and holds for the {} seen so far",
            counted(presses, "press"),
            counted(buttons.all.len(), "button")
        ));
    }

    spec.names = Some(buttons.names);
    spec.buttons = Some(buttons.all);
    let mut reading = Builder::new(spec, settings)?.buttons("start", now.into())?;
    reading.puzzle.labels_mut().is_learnt = presses > 0;
    Ok(Reading { symbols: alphabet.symbols.unwrap_or_default(), ..reading })
}

/// The name, the symbols and the rules, with the caller's laid over them.
fn stated_in(entries: &[Entry], settings: &Settings) -> Result<PuzzleSpec, Error> {
    let mut spec = PuzzleSpec::default();
    for entry in entries {
        if let Subject::Setting(name) = entry.subject
            && let Some(key) = Key::named(name).filter(|_| name != "goal")
        {
            read_setting(key, &entry.line, entry.value, &mut spec)?;
        }
    }
    if spec.colors.is_some() {
        spec.check_colors(settings.spec.colors.as_ref())?;
    }
    let spec = spec.overridden_by(&settings.spec)?;
    limits::check_colors(spec.colors_or_usual())?;
    spec.symbols.as_ref().map_or(Ok(()), |symbols| symbols.check(spec.colors_or_usual()))?;
    Ok(spec)
}

/// The value of an entry as a board, in the symbols of the boards before it.
fn rows_of(
    entry: &Entry,
    alphabet: &mut Alphabet,
    source: &mut Source<'_>,
) -> Result<Draft, Error> {
    if entry.rows.is_empty() && entry.line.is_blank_from(entry.value) {
        return Err(
            entry.locate(Error::invalid("found nothing, expected the colour of each stone"))
        );
    }
    let mut rows = entry.open(source, alphabet.clone());
    let draft = board::read(source, &mut rows, None)?;
    alphabet.symbols = rows.row.alphabet.symbols;
    Ok(draft)
}

/// A goal is a word, one stone for all, or a colour for each stone of the `start`.
fn goal_of(
    entry: &Entry,
    spec: &PuzzleSpec,
    start: &Board,
    source: &mut Source<'_>,
) -> Result<GoalSpec, Error> {
    let text = entry.line.trimmed_from(entry.value);
    if let Ok(goal) = text.parse::<GoalSpec>()
        && !matches!(goal, GoalSpec::Number(_) | GoalSpec::Padded { .. })
    {
        return Ok(goal);
    }
    let colors = spec.colors_or_usual();
    let mut alphabet = Alphabet::new(Role::Target, colors, spec.symbols.clone());
    alphabet.take_digits_in(&text);
    let picture = rows_of(entry, &mut alphabet, source)?.picture()?;
    if picture.stones().size().cells() == 1 && !picture.is_open(0) {
        return Ok(GoalSpec::of_color(picture.stones().cell(0), colors, spec.symbols.as_ref()));
    }
    let picture = picture.along_stones(start).map_err(|error| entry.locate(error))?;
    Ok(GoalSpec::Stones(Rows::flat(picture.with_gaps())))
}

/// The buttons so far, in the order in which they were first named.
#[derive(Default)]
struct Buttons<'a> {
    /// The number of colours of each stone, and the most of any.
    colors: Vec<u8>,
    most_colors: u8,
    stops: bool,
    /// The stones that each advances, in order, by less than a round unless there are stops.
    all: Vec<Vec<Step>>,
    names: Vec<Option<String>>,
    /// For each name, its button and the line that first showed it.
    known: FxHashMap<&'a str, (usize, u64)>,
}

impl<'a> Buttons<'a> {
    /// No buttons yet, under the settings of `spec`, for the stones of the `start`.
    fn new(spec: &PuzzleSpec, start: &Board) -> Result<Self, Error> {
        let (most_colors, stones) = (spec.colors_or_usual(), start.colors_of_stones().len());
        limits::dense(most_colors).check_count(stones, "stones")?;
        let each = spec.colors.as_ref().and_then(Colors::each);
        let colors = each.map_or_else(|| vec![most_colors; stones], Vec::from);
        check_length("`colors`", colors.len(), stones, "stone")?;
        let stops = spec.stops == Some(true);
        let buttons = Self { colors, most_colors, stops, ..Self::default() };
        buttons.difference(start, start).map(|_| buttons)
    }

    /// Takes how far an entry says that a button advances each stone. It must agree with any
    /// earlier one.
    fn add(&mut self, name: Option<&'a str>, by: Vec<i64>, entry: &Entry) -> Result<(), Error> {
        let step = |(stone, (by, &colors)): (u16, (i64, &u8))| Step {
            stone,
            by: if self.stops { by } else { by.rem_euclid(colors.into()) } as i16,
        };
        // Most stones do not turn, and are left out before the division. A whole round goes after it.
        let steps =
            (0..).zip(by.into_iter().zip(&self.colors)).filter(|(_, (by, _))| *by != 0).map(step);
        let steps: Vec<Step> = steps.filter(|step| step.by != 0).collect();
        let here = entry.line.number;
        match name.and_then(|name| self.known.get_key_value(name)) {
            Some((name, &(index, line))) if self.all[index] != steps => {
                let message = format!(
                    "line {line} and line {here} disagree about the button {}",
                    quoted(name)
                );
                return Err(entry.line.fault(message));
            }
            Some(_) => return Ok(()),
            None => self.known.extend(name.map(|name| (name, (self.all.len(), here)))),
        }
        self.all.push(steps);
        self.names.push(name.map(String::from));
        let limit = limits::dense(self.most_colors).check_count(self.all.len(), "buttons");
        limit.map_err(|error| error.at(entry.line.start()))
    }

    /// Takes a button for each row of a matrix, which may have headings as any table may.
    fn add_matrix(
        &mut self,
        entry: &Entry,
        source: &mut Source<'_>,
        header: Option<bool>,
    ) -> Result<(), Error> {
        let mut rows = entry.open(source, Alphabet::new(Role::Steps, self.most_colors, None));
        let top = Headings::find(
            source,
            &rows.row.alphabet,
            if rows.from > 0 { Some(false) } else { header },
        )?;
        board::skip_headings(source, &mut rows, top.width.is_some(), top.labels)?;
        top.doubt.map_or(Ok(()), Err)?;
        while let Some(event) = rows.next(source)? {
            let row = &rows.row.stones;
            let mut steps: Vec<i64> = row.colors.iter().map(|&by| by.into()).collect();
            row.marked.iter().for_each(|&stone| steps[stone] *= -1);
            let (found, stones) = (steps.len() - row.holes.len(), self.colors.len());
            if event == Event::Row && (found, steps.len()) == (stones, stones) {
                self.add(None, steps, entry)?;
            } else if event == Event::Row {
                let message = format!(
                    "the row has {}, expected {stones}: a matrix has a row for each button, and a column for each stone",
                    counted(found, "step")
                );
                return Err(Error::invalid(message).at(rows.place()));
            }
        }
        Ok(())
    }

    /// How far each stone advances from one board to the next, whose colours must be in range.
    fn difference(&self, before: &Board, after: &Board) -> Result<Vec<i64>, Error> {
        let (old, new) = (before.colors_of_stones(), after.colors_of_stones());
        let is_flat = after.size().rows() == 1 || before.size().rows() == 1;
        let lies_alike = before.size() == after.size() && before.holes() == after.holes();
        if old.len() != new.len() || !is_flat && !lies_alike {
            let message =
                format!("this board does not lie as the start does, which is {}", before.size());
            return Err(Error::invalid(message));
        }
        if let Some(at) = new.iter().zip(&self.colors).position(|(color, colors)| color >= colors) {
            let (stone, color, last) = (at + 1, new[at], self.colors[at] - 1);
            return Err(Error::invalid(format!(
                "stone {stone} has colour {color}, which is out of range: its colours are 0 to {last}"
            )));
        }
        Ok(old.into_iter().zip(new).map(|(old, new)| i64::from(new) - i64::from(old)).collect())
    }
}
