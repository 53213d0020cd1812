//! Game IDs from Simon Tatham's Flip: `WxH:MATRIX,GRID`, with both parts in hex.

use super::text::Line;
use crate::puzzle::bits::Bits;
use crate::puzzle::error::{Error, counted};
use crate::puzzle::{Grid, Size, Wiring, limits};

/// The width, the height, and the offset of the `:` or `#` after them.
fn header(line: &Line) -> Option<(usize, usize, usize)> {
    let start = line.indent();
    let mark =
        start + line.bytes[start..].iter().take(64).position(|byte| matches!(byte, b':' | b'#'))?;
    let parameters = std::str::from_utf8(&line.bytes[start..mark]).ok()?.to_ascii_lowercase();
    // A last letter says how the game was made, crosses or random, which the matrix shows anyway.
    let sides = parameters.trim_end_matches(['c', 'r']);
    let side = |digits: &str| {
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(usize::MAX))
    };
    // Titles begin like this too, and so does a numbered button: `3x3: easy`, `1:1 2 4`.
    let rest = line.bytes[mark + 1..].trim_ascii_end();
    let (width, height) = match sides.split_once('x') {
        Some(sides) if !rest.starts_with(b" ") => sides,
        None if is_id_of_square(rest, line.bytes[mark], side(sides)?) => (sides, sides),
        _ => return None,
    };
    Some((side(width)?, side(height)?, mark))
}

/// Whether `rest`, after one size and its `mark`, is a seed or has most of a matrix for that size.
fn is_id_of_square(rest: &[u8], mark: u8, side: usize) -> bool {
    let digits = rest.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
    let is_hex = rest.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b',');
    let is_long = digits >= side.saturating_pow(4).div_ceil(4).min(12);
    is_hex
        && (mark == b'#' && digits > 3
            || is_long && rest.iter().filter(|&&byte| byte == b',').count() < 2)
}

pub(super) fn begins(line: &Line) -> bool {
    header(line).is_some()
}

/// The wiring and the start in an ID.
pub(super) fn parse(line: &Line) -> Result<(Wiring, Grid), Error> {
    let Some((width, height, mark)) = header(line) else {
        return Err(line.invalid(0, "expected a Flip game ID"));
    };
    if line.bytes[mark] == b'#' {
        let message = "this Flip ID holds only a random seed: give the game ID, which has `:` after its size. Flip shows it under \"Enter game ID...\" on the web, and Game > Specific on a desktop";
        return Err(line.invalid(mark, message));
    }
    let at_start = |error: Error| error.at(line.start());
    limits::dense(2).check_count(width.saturating_mul(height), "stones").map_err(at_start)?;
    let size = Size::new(height, width).map_err(at_start)?;
    let stones = size.cells();

    let (matrix, comma) = hex_bits(line, mark + 1, stones * stones, "matrix")?;
    if line.bytes.get(comma) != Some(&b',') {
        return Err(line.invalid(comma, "the Flip ID is cut off: expected `,` and the grid"));
    }
    let (start, end) = hex_bits(line, comma + 1, stones, "grid")?;
    if !line.is_blank_from(end) {
        return Err(line.stray(end, "the end of the Flip ID"));
    }

    // Row i of the matrix is what a press of stone i turns.
    let effect = |button: usize| {
        let mut words = vec![0; stones.div_ceil(64)];
        matrix.copy_range(button * stones, stones, &mut words);
        Bits::from_words(stones, words)
    };
    Ok((Wiring::matrix(size, (0..stones).map(effect)), Grid::from_bits(size, start)))
}

/// The ID of the game with these effects and this start.
pub(super) fn id(effects: &[Grid], start: &Grid) -> String {
    let size = start.size();
    let matrix = hex(effects.iter().flat_map(Grid::cells));
    format!("{}x{}:{matrix},{}", size.columns(), size.rows(), hex(start.cells().into_iter()))
}

/// Four bits a digit, the most significant first, and padded with zero bits.
fn hex(mut bits: impl Iterator<Item = u8>) -> String {
    let digit = || {
        let first = bits.next()?;
        let value = (0..3).fold(first, |value, _| value << 1 | bits.next().unwrap_or(0));
        char::from_digit(value.into(), 16)
    };
    std::iter::from_fn(digit).collect()
}

/// Reads `count` bits, the most significant first, and returns the offset after them.
fn hex_bits(line: &Line, start: usize, count: usize, name: &str) -> Result<(Bits, usize), Error> {
    let found = line.bytes[start..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
    let expected = count.div_ceil(4);
    let end = start + found;
    if found != expected && !line.is_blank_from(end) && line.bytes[end] != b',' {
        return Err(line.stray(end, &format!("a hex digit of the Flip ID's {name}")));
    } else if found != expected {
        let fault = if found < expected { "cut off" } else { "too long" };
        let counts = format!("expected {}, found {found}", counted(expected, "hex digit"));
        return Err(line.invalid(end, format!("the Flip ID's {name} is {fault}: {counts}")));
    }
    // Sixteen digits fill a word, whose lowest bit is the first in the text.
    let word = |digits: &[u8]| {
        let value = digits.iter().fold(0, |value, &digit| {
            value << 4 | u64::from(char::from(digit).to_digit(16).unwrap_or(0))
        });
        (value << (64 - 4 * digits.len())).reverse_bits()
    };
    let padded =
        Bits::from_words(4 * expected, line.bytes[start..end].chunks(16).map(word).collect());
    if (count..padded.len()).any(|index| padded.get(index)) {
        return Err(
            line.invalid(end - 1, format!("the Flip ID's {name} must be padded with zero bits"))
        );
    }
    Ok((Bits::from_words(count, padded.words().to_vec()), end))
}
