//! Game IDs from Simon Tatham's Flip: `WxH:MATRIX,GRID`, with both parts in hex.

use std::sync::Arc;

use super::source::Line;
use crate::algebra::bits::Bits;
use crate::error::{Error, counted, quoted};
use crate::puzzle::{Ends, Frame, Goal, Grid, Puzzle, Rules, Size, Wiring, limits};

/// The width, the height, and the offset of the `:` or `#` after them.
fn header(line: &Line) -> Option<(usize, usize, usize)> {
    let start = line.indent();
    let mark =
        start + line.bytes[start..].iter().take(64).position(|byte| matches!(byte, b':' | b'#'))?;
    let parameters = std::str::from_utf8(&line.bytes[start..mark]).ok()?.to_ascii_lowercase();
    // A last letter says how the game was made, crosses or random, which the matrix shows anyway.
    let (width, height) = parameters.trim_end_matches(['c', 'r']).split_once('x')?;
    let side = |digits: &str| {
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let is_title = line.bytes.get(mark + 1) == Some(&b' ');
    Some((side(width)?, side(height)?, mark)).filter(|_| !is_title)
}

pub(super) fn begins(line: &Line) -> bool {
    header(line).is_some()
}

pub(super) fn parse(line: &Line, rules: &Rules) -> Result<Puzzle, Error> {
    let Some((width, height, mark)) = header(line) else {
        return Err(Error::invalid("expected a Flip game ID").at(line.place(0)));
    };
    if line.bytes[mark] == b'#' {
        let message = "this Flip ID holds only a random seed: give the descriptive one, with `:` after its size (Game > Specific)";
        return Err(Error::invalid(message).at(line.place(mark)));
    }
    let at_start = |error: Error| error.at(line.place(line.indent()));
    limits::dense(2).check_count(width.saturating_mul(height), "stones").map_err(at_start)?;
    let size = Size::new(height, width).map_err(at_start)?;
    let stones = size.cells();
    let (matrix, comma) = hex_bits(line, mark + 1, stones * stones, "matrix")?;
    if line.bytes.get(comma) != Some(&b',') {
        return Err(Error::invalid(
            "the Flip ID is cut off: expected `,` and the grid after the matrix",
        )
        .at(line.place(comma)));
    }
    let (start, end) = hex_bits(line, comma + 1, stones, "grid")?;
    if !line.is_blank_from(end) {
        return Err(Error::invalid(
            "found more text after the Flip ID, expected the end of the line",
        )
        .at(line.place(end)));
    }
    let effect = |button: usize| {
        let mut words = vec![0; stones.div_ceil(64)];
        matrix.copy_range(button * stones, stones, &mut words);
        Bits::from_words(stones, words)
    };
    let wiring = Wiring::matrix(size, (0..stones).map(effect)).locking(rules.locked.as_ref())?;
    let ends = Ends::new(rules.goal.clone().unwrap_or(Goal::Color(0)), &wiring)?;
    Puzzle::framed(Arc::new(Frame { wiring, ends }), Grid::from_bits(size, start))
}

/// Reads `count` bits, the most significant first, and returns the offset after them.
fn hex_bits(line: &Line, start: usize, count: usize, name: &str) -> Result<(Bits, usize), Error> {
    let found = line.bytes[start..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
    let (expected, end) = (count.div_ceil(4), start + found);
    if found != expected {
        let message = match line.chars(end).next() {
            Some((_, c)) if c != ',' && !line.is_blank_from(end) => format!(
                "found {} in the Flip ID's {name}, expected a hex digit",
                quoted(&c.to_string())
            ),
            _ => format!(
                "the Flip ID's {name} is {}: expected {}, found {found}",
                if found < expected { "cut off" } else { "too long" },
                counted(expected, "hex digit")
            ),
        };
        return Err(Error::invalid(message).at(line.place(end)));
    }
    let word = |digits: &[u8]| {
        let value = digits.iter().fold(0, |value, &digit| {
            value << 4 | u64::from(char::from(digit).to_digit(16).unwrap_or(0))
        });
        (value << (64 - 4 * digits.len())).reverse_bits()
    };
    let padded =
        Bits::from_words(4 * expected, line.bytes[start..end].chunks(16).map(word).collect());
    if (count..padded.len()).any(|index| padded.get(index)) {
        return Err(Error::invalid(format!("the Flip ID's {name} must be padded with zero bits"))
            .at(line.place(end - 1)));
    }
    Ok((Bits::from_words(count, padded.words().to_vec()), end))
}
