//! Links: a puzzle in the fragment of the page's address, and Flip's own links.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use bstr::ByteSlice;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode, utf8_percent_encode};
use rustc_hash::FxHashSet;

use super::spec::{Colors, KEYS, Key, PuzzleSpec, Rows};
use super::text::{Input, Line};
use super::{flip, json};
use crate::puzzle::error::{Error, quoted};
use crate::puzzle::{Board, Game, Grid, Puzzle, Rules};

/// What a browser's `encodeURIComponent` escapes, less the punctuation that keeps a link readable.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')')
    .remove(b'/')
    .remove(b':')
    .remove(b',')
    .remove(b'?');

/// The first key of a link, whose value is the number of characters that follow its `&`, once
/// their escapes are decoded. A chat may cut a link short, and what is left is often another
/// puzzle. The key comes first so that no cut removes it, and keys may still be added at the end.
const LENGTH_KEY: &str = "chars";

/// A link to a puzzle on the page.
///
/// It prints as the fragment, from its `#`, and parses from that, with or without the `#` and the
/// address before it. What it prints states its own length, and so does not parse if it is cut short.
///
/// ```
/// use turnover::format::Link;
///
/// let link: Link = "#board=11/10&game=lights-out".parse()?;
/// let puzzle = link.spec.puzzle()?;
/// assert_eq!(Link::to(&puzzle).to_string(), "#chars=27&board=bb/bw&game=lights-out");
/// # Ok::<(), turnover::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The puzzle.
    pub spec: PuzzleSpec,
    /// Whether the page opens ready to play, without showing the answer.
    pub hides_answer: bool,
    /// How the page draws the stones, such as `lamps`, where that is not its own choice.
    pub look: Option<String>,
}

impl Link {
    /// The link to a puzzle. It states only what differs from the puzzle's game.
    pub fn to(puzzle: &Puzzle) -> Self {
        let mut spec = puzzle.spec();
        spec.game.take_if(|game| *game == Game::default());
        let usual = spec.usual_rules();
        spec.colors.take_if(|colors| *colors == Colors::All(usual.colors()));
        spec.press.take_if(|press| *press == usual.press());
        spec.wrap.take_if(|wrap| *wrap == usual.wrap());
        if *puzzle.goal() == usual.goal() {
            spec.goal = None;
            spec.target = None;
        }
        Self { spec, hides_answer: false, look: None }
    }

    /// The value of `key` in the link, if it has one.
    fn value(&self, key: &Key) -> Option<String> {
        if self.spec.buttons.is_none() {
            return (key.write)(&self.spec);
        }
        // The whole puzzle is its board. Going through a map puts the keys in alphabetical order.
        (key.name == "board").then(|| serde_json::json!(self.spec).to_string())
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |key: &Key| match self.value(key)? {
            value if value.is_empty() => Some(key.name.into()),
            value => Some(format!("{}={}", key.name, utf8_percent_encode(&value, ESCAPED))),
        };
        let hidden = self.hides_answer.then(|| "answer=hidden".into());
        let look =
            self.look.as_ref().map(|look| format!("look={}", utf8_percent_encode(look, ESCAPED)));
        let pairs: Vec<String> = KEYS.iter().filter_map(pair).chain(look).chain(hidden).collect();
        let rest = pairs.join("&");
        let length = percent_decode(rest.as_bytes()).decode_utf8_lossy().chars().count();
        write!(f, "#{LENGTH_KEY}={length}&{rest}")
    }
}

impl FromStr for Link {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let fragment = fragment_start(text.as_bytes()).map_or(text, |start| &text[start..]);
        let mut link = Self { spec: PuzzleSpec::default(), hides_answer: false, look: None };
        let mut seen = FxHashSet::default();
        for pair in whole(fragment)?.split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let name = decoded(name)?;
            let value = decoded(value)?;
            if name != "answer" && !seen.insert(name.clone()) {
                return Err(Error::invalid(format!("`{name}` is given twice")));
            }
            match (&*name, Key::named(&name)) {
                (_, Some(key)) => (key.read)(&mut link.spec, &value)
                    .map_err(|error| error.in_value_of(key.name))?,
                ("look", _) => link.look = Some(value.into()),
                ("answer", _) if value == "hidden" => link.hides_answer = true,
                ("answer", _) => {
                    let message = format!("in `answer`, expected hidden, found {}", quoted(&value));
                    return Err(Error::invalid(message));
                }
                _ => {
                    let keys = KEYS.iter().map(|key| key.name).collect::<Vec<&str>>().join(", ");
                    let message = format!("{} is not a key: expected one of {keys}", quoted(&name));
                    return Err(Error::invalid(message));
                }
            }
        }
        link.spec = with_its_board(link.spec)?;
        Ok(link)
    }
}

/// The pairs of a fragment after the one that states their length, unless some of them are missing.
fn whole(fragment: &str) -> Result<&str, Error> {
    let cut_short = |how: &str| Err(Error::invalid(format!("the link was cut short: {how}")));
    let (first, rest) = fragment.split_once('&').unwrap_or((fragment, ""));
    let length = first.strip_prefix(LENGTH_KEY).and_then(|length| length.strip_prefix('='));
    if LENGTH_KEY.starts_with(fragment) || length.is_some() && first == fragment {
        return cut_short("it holds no puzzle");
    }
    let Some(length) = length else { return Ok(fragment) };
    let length: usize = length.parse().map_err(|_| {
        Error::invalid(format!("in `{LENGTH_KEY}`, expected a number, found {}", quoted(length)))
    })?;
    let found = decoded(rest)?.chars().count();
    if found < length {
        return cut_short(&format!(
            "it has {found} of its {length} characters. Ask for it again, or if you shortened it \
             yourself, remove `{LENGTH_KEY}={length}&`"
        ));
    }
    Ok(rest)
}

/// Settles a link's `board`: with none it is a white one, and JSON is a puzzle file of its own.
fn with_its_board(mut spec: PuzzleSpec) -> Result<PuzzleSpec, Error> {
    let Some(text) = spec.board.as_ref().and_then(Rows::as_text) else {
        let game = spec.game.unwrap_or_default();
        let holes = Rules::new(game).usual_holes(game.size())?;
        spec.board = Some(Board::from_parts(Grid::uniform(game.size(), 0), holes).into());
        return Ok(spec);
    };
    let mut input = Input::of_text(text);
    let in_board = |error: Error| error.in_value_of("board");
    if spec.symbols.as_ref().is_some_and(|symbols| symbols.has_any_of("{"))
        || !json::begins_object(input.source()).map_err(in_board)?
    {
        drop(input);
        return Ok(spec);
    }
    json::parse::<PuzzleSpec>(input.source()).map_err(in_board)?.overridden_by(&spec)
}

fn decoded(text: &str) -> Result<Cow<'_, str>, Error> {
    let is_escape = |rest: &str| {
        rest.as_bytes().get(..2).is_some_and(|hex| hex.iter().all(u8::is_ascii_hexdigit))
    };
    let decoded = percent_decode(text.as_bytes()).decode_utf8().ok();
    decoded.filter(|_| text.split('%').skip(1).all(is_escape)).ok_or_else(|| {
        Error::invalid("the link has a broken % escape, and may have been cut short")
    })
}

/// The offset after the `#` of an address or a bare fragment.
fn fragment_start(text: &[u8]) -> Option<usize> {
    let mark = text.find_byte(b'#')?;
    let address = &text[..mark];
    let is_address = address.contains_str("://") || address.ends_with(b".html");
    (mark == 0 || is_address && !address.contains(&b' ')).then_some(mark + 1)
}

/// Whether a line begins as a link does: an address with a fragment, or `#` and a key.
pub(super) fn begins(line: &Line) -> bool {
    let text = &line.bytes[line.indent()..];
    let Some(start) = fragment_start(text) else { return false };
    let fragment = &text[start..];
    let name =
        fragment.iter().take_while(|&&byte| byte.is_ascii_lowercase() || byte == b'_').count();
    start > 1
        || name > 1 && fragment[0] != b'_' && matches!(fragment.get(name), Some(b'=' | b'&'))
        || flip::begins(&flip_id_in(fragment))
}

/// Reads a line of which [`begins`] holds.
pub(super) fn parse(line: &Line) -> Result<PuzzleSpec, Error> {
    let text = line.trimmed();
    let id = flip_id_in(&text.as_bytes()[fragment_start(text.as_bytes()).unwrap_or(0)..]);
    if flip::begins(&id) {
        return Ok(Rows::from(id.trimmed()).into());
    }
    text.parse().map(|link: Link| link.spec)
}

fn flip_id_in(fragment: &[u8]) -> Line {
    Line { bytes: percent_decode(fragment).collect(), ..Line::default() }
}
