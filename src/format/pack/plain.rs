//! Clean boards straight from the input's buffer. One of 4×4 takes a few word operations.

use crate::format::text::Source;
use crate::puzzle::{Grid, Size};

/// What `make` makes of the next board, if `source` has that at hand as lines of just `white` and
/// `black`, after any empty lines. Anything else is left to the full reader.
pub(super) fn take_board<T>(
    source: &mut Source<'_>,
    [white, black]: [u8; 2],
    size: Size,
    make: impl FnOnce(Grid) -> Option<T>,
) -> Option<T> {
    let (mut rest, empty_lines) = after_empty_lines(source.at_hand());
    let mut cells = Vec::new();
    for _ in 0..size.rows() {
        let (row, end) = rest.split_at_checked(size.columns())?;
        rest = end.strip_prefix(b"\n").or_else(|| end.strip_prefix(b"\r\n"))?;
        row.iter().all(|&byte| byte == white || byte == black).then_some(())?;
        cells.extend(row.iter().map(|&byte| u8::from(byte == black)));
    }
    let made = make(Grid::new(size, &cells).ok()?)?;
    source.skip_to(rest.len(), empty_lines + size.rows() as u64);
    Some(made)
}

/// What follows the empty lines at the start of `bytes`, and their number.
#[inline(always)]
fn after_empty_lines(mut bytes: &[u8]) -> (&[u8], u64) {
    let mut lines = 0;
    while let [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] = bytes {
        (bytes, lines) = (after, lines + 1);
    }
    (bytes, lines)
}

/// As [`take_board`], for up to `most` boards of 4×4. Hands each to `take`, with bit
/// `4·row + column` set for black, and returns their number.
#[inline]
pub(super) fn take_boards(
    source: &mut Source<'_>,
    [white, black]: [u8; 2],
    most: u64,
    mut take: impl FnMut(u16),
) -> u64 {
    let pair = Pair::new(white, black);
    let (mut rest, mut boards, mut lines) = (source.at_hand(), 0, 0);
    while boards < most {
        let (start, empty_lines) = after_empty_lines(rest);
        let Some((board, after)) =
            pair.board::<5>(start, b"\n").or_else(|| pair.board::<6>(start, b"\r\n"))
        else {
            break;
        };
        take(board);
        (rest, boards, lines) = (after, boards + 1, lines + empty_lines + 4);
    }
    if boards > 0 {
        source.skip_to(rest.len(), lines);
    }
    boards
}

/// Two symbols, ready to be compared with eight stones at once.
struct Pair {
    whites: u64,
    /// The bits in which the symbols differ, and the lowest of them.
    difference: u64,
    shift: u32,
}

impl Pair {
    fn new(white: u8, black: u8) -> Self {
        let difference = u64::from(white ^ black);
        Self {
            whites: u64::from_le_bytes([white; 8]),
            difference,
            shift: difference.trailing_zeros(),
        }
    }

    /// The board in four lines of `LINE` bytes that each finish with `end`, and what follows it.
    #[inline(always)]
    fn board<'a, const LINE: usize>(&self, bytes: &'a [u8], end: &[u8]) -> Option<(u16, &'a [u8])> {
        let (text, after) = bytes.split_at_checked(4 * LINE)?;
        let lines = text.as_chunks::<LINE>().0;
        let row = |index: usize| {
            u64::from(u32::from_le_bytes(std::array::from_fn(|column| lines[index][column])))
        };
        let mut is_clean = lines.iter().fold(true, |clean, line| clean & (line[4..] == *end));
        let mut board = 0;
        for half in 0..2 {
            // Each byte must differ from white by nothing, or by all of `difference`.
            let changes = (row(2 * half) | row(2 * half + 1) << 32) ^ self.whites;
            let blacks = changes >> self.shift & 0x0101_0101_0101_0101;
            is_clean &= changes == blacks * self.difference;
            // The product gathers the lowest bit of each byte into its top byte.
            board |= blacks.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * half);
        }
        is_clean.then_some((board as u16, after))
    }
}
