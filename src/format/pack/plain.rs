//! Clean 4×4 boards straight from the input's buffer, in a few word operations each.

use crate::format::text::Source;

/// Hands `take` up to `most` boards from what `source` has at hand, for as long as each is four
/// lines of just `white` and `black`, after any empty lines. Returns their number.
///
/// Bit `4·row + column` of a board is set for black. Anything else is left to the full reader.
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
        let (mut start, mut empty_lines) = (rest, 0);
        while let [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] = start {
            start = after;
            empty_lines += 1;
        }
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
