//! The lines above the data: titles, and settings such as `goal: white`.
//!
//! A setting counts as its flag does, and a flag overrides it. Skipping one as a title would change
//! the puzzle, so a title may hold nothing that could be one.

use bstr::ByteSlice;

use super::phrases::check_is_no_setting;
use super::spec::{KEYS, Key, PuzzleSpec, Settings, Sizes};
use super::text::{Line, Source, array, titles};
use crate::puzzle::Size;
use crate::puzzle::error::{Error, Place, is_space};

/// What stands above the data.
#[derive(Default)]
pub(super) struct Preamble {
    pub(super) titles: Vec<Line>,
    /// The caller's settings, laid over those of the text.
    pub(super) settings: Settings,
    stated: PuzzleSpec,
    /// Where the value of each key stands.
    places: Vec<(&'static str, Place)>,
}

impl Preamble {
    /// That of a text which may have none.
    pub(super) fn none(settings: &Settings) -> Self {
        Self { settings: settings.clone(), ..Self::default() }
    }

    /// Takes titles and settings, up to a line that is neither or of which `is_data` holds.
    pub(super) fn take(
        source: &mut Source<'_>,
        given: &Settings,
        is_data: &dyn Fn(&mut Source<'_>, &Settings) -> Result<bool, Error>,
    ) -> Result<Self, Error> {
        let mut preamble = Self::none(given);
        while preamble.titles.len() <= titles::MAX_TITLES {
            let alphabet = preamble.settings.alphabet();
            let Some(head) = source.peek_head()? else { break };
            if let Some((name, value)) = entry_in(head) {
                // `target = [[1, 0]]` is an array with a name.
                if (head.bytes[value - 1] == b'=' || name == "board")
                    && array::begins(source, &alphabet)?
                {
                    break;
                }
                let line = source.take_line()?.unwrap_or_default();
                if name == "board" {
                    preamble.titles.push(line);
                } else {
                    preamble.set(name, &line, value, given)?;
                    preamble.settings.prepare(source);
                }
            } else if !is_data(source, &preamble.settings)?
                && let Some(title) = titles::take(source, &alphabet)?
            {
                check_is_no_setting(&title, &given.spec)?;
                preamble.titles.push(title);
            } else {
                break;
            }
        }
        preamble.settle(source).map(|()| preamble)
    }

    /// If no data follows the titles, one of them was meant as data, and is put back: the value of
    /// `board:`, or else the first, to be complained of.
    fn settle(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let alphabet = self.settings.alphabet();
        let is_junk = |line: &Line| {
            titles::is_title(line, &alphabet) && line.bytes.find_byteset(b"[{(:#").is_none()
        };
        let value_in = |line: &Line| Some(entry_in(line)?.1).filter(|&at| !line.is_blank_from(at));
        let board = (0..).zip(&self.titles).find_map(|(at, line)| Some((at, value_in(line)?)));
        if let Some((index, value)) = board
            && source.peek_head()?.is_none()
        {
            self.titles[index].bytes[..value].fill(b' ');
            source.put_back(self.titles.remove(index));
        } else if let Some((index, _)) =
            board.filter(|&(at, _)| !titles::is_title(&self.titles[at], &alphabet))
        {
            return Err(self.titles[index]
                .fault("this line has a board, and more follows it: give one board alone"));
        } else if source.head_is(is_junk)?
            && (self.titles.len() > titles::MAX_TITLES || source.peek_second()?.is_none())
        {
            self.titles.drain(..).take(1).for_each(|first| source.put_back(first));
        }
        Ok(())
    }

    /// Takes the setting on `line`.
    fn set(
        &mut self,
        name: &'static str,
        line: &Line,
        value: usize,
        given: &Settings,
    ) -> Result<(), Error> {
        let place = line.place(line.after_spaces(value));
        if let Some((_, earlier)) = self.places.iter().find(|(key, _)| *key == name) {
            return Err(already_set(line, earlier.line));
        }
        self.places.push((name, place));
        match Key::named(name) {
            Some(key) => read_setting(key, line, value, &mut self.stated)?,
            None => self.settings.size = given.size.or(size_in(line, value).map(Sizes::All)),
        }
        self.settings.spec = self.stated.clone().overridden_by(&given.spec)?;
        Ok(())
    }

    /// The line of the last setting, if there is one.
    pub(super) fn last_setting(&self) -> Option<u64> {
        self.places.last().map(|(_, place)| place.line)
    }

    /// Moves an error about a setting that the text stated, and not the caller, to its line.
    pub(super) fn locate(&self, error: Error, given: &Settings) -> Error {
        let is_stated = |key| error.key() == Some(key) && !given.spec.is_set(key);
        match self.places.iter().find(|(key, _)| is_stated(key)) {
            Some((_, place)) => error.in_input(place.clone()),
            None => error,
        }
    }
}

/// The key of a line such as `Lit only: yes`, `goal = 0` or `size: 4x6`, and the offset of its value.
fn entry_in(line: &Line) -> Option<(&'static str, usize)> {
    let mark = line.bytes.find_byteset(b":=")?;
    let name = line.bytes[line.trim(0..mark)].to_str().ok()?;
    let is_size = name.eq_ignore_ascii_case("size") && size_in(line, mark + 1).is_some();
    Some((if is_size { "size" } else { key_spelt(name)?.name }, mark + 1))
}

fn size_in(line: &Line, value: usize) -> Option<Size> {
    line.trimmed_from(value).trim_end_matches([',', ';']).parse().ok()
}

/// The key that people write so.
pub(super) fn key_spelt(name: &str) -> Option<&'static Key> {
    let name = if name.eq_ignore_ascii_case("colours") { "colors" } else { name };
    let plain =
        |byte: u8| if matches!(byte, b' ' | b'-') { b'_' } else { byte.to_ascii_lowercase() };
    KEYS.iter().find(|key| name.bytes().map(plain).eq(key.name.bytes()))
}

/// Sets `key` to the text of `line` from the offset `value` on, as people write it.
pub(super) fn read_setting(
    key: &Key,
    line: &Line,
    value: usize,
    spec: &mut PuzzleSpec,
) -> Result<(), Error> {
    let text = line.trimmed_from(value);
    let takes_marks = matches!(key.name, "symbols" | "target" | "locked" | "name");
    let text = if takes_marks { &text } else { text.split('#').next().unwrap_or_default() };
    let text = text.trim_end_matches([',', ';']).trim_matches(is_space);
    let read = match key.name {
        name if text.is_empty() && name != "name" => {
            let is_picture = matches!(name, "goal" | "target");
            let example = if is_picture { ": a picture is written `target: 10/01`" } else { "" };
            Err(Error::invalid(format!(
                "found nothing, expected the value of `{name}` on this line{example}"
            )))
        }
        "symbols" => (key.read)(spec, &text.replace(|c| is_space(c) || c == ',', "")),
        "game" | "press" if text.contains(char::is_alphabetic) => {
            (key.read)(spec, &text.replace(' ', "-"))
        }
        _ => (key.read)(spec, text),
    };
    read.map_err(|error| error.at(line.place(line.after_spaces(value))))
}

pub(super) fn already_set(line: &Line, earlier: u64) -> Error {
    line.fault(format!("this is already set on line {earlier}"))
}
