//! The 4×4 Turn Over Game by look-up, in a table that the compiler derives from the press rule.

const IMPOSSIBLE: u8 = u8::MAX;

/// The fewest presses that make a 4×4 board all white or all black, or `None` if none do.
///
/// Bit `4 * row + column` of `board` is set where the stone is black.
///
/// ```
/// assert_eq!(turnover::fewest_presses(0b0000_0000_0001_0011), Some(1));
/// assert_eq!(turnover::fewest_presses(0b0000_0000_0000_0001), None);
/// ```
#[inline]
pub fn fewest_presses(board: u16) -> Option<u8> {
    Some(FEWEST[usize::from(board)]).filter(|&presses| presses != IMPOSSIBLE)
}

/// The stones that a set of presses turns.
const fn turned(presses: u16) -> u16 {
    const FIRST_COLUMN: u16 = 0x1111;
    presses
        ^ presses << 4
        ^ presses >> 4
        ^ (presses << 1 & !FIRST_COLUMN)
        ^ (presses & !FIRST_COLUMN) >> 1
}

/// Order does not matter and a second press undoes the first, so the 65,536 sets are all plans.
static FEWEST: [u8; 1 << 16] = {
    let mut table = [IMPOSSIBLE; 1 << 16];
    let mut presses = 0;
    while presses < table.len() {
        let (board, length) = (turned(presses as u16), presses.count_ones() as u8);
        if length < table[board as usize] {
            table[board as usize] = length;
            table[!board as usize] = length;
        }
        presses += 1;
    }
    table
};
