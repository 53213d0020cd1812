//! The judge's problem from end to end: a file of boards in, their answers out.

mod four_by_four;

use std::io::{BufWriter, Read, Write};

pub use four_by_four::fewest_presses;

use crate::error::{Error, ErrorKind};
use crate::format::{Case, Reader, Stones, write_case};
use crate::puzzle::{Game, Verdict};
use crate::solve::Solver;

/// Answers a judge file of the 4×4 Turn Over Game, and returns any notes and warnings about it.
///
/// For other sizes and rules, see [`Reader::cases`] and [`Solver::judge`].
///
/// # Errors
/// The first fault in the input, after the answers before it have been written, or a failure to
/// read or write.
pub fn judge(input: impl Read, output: impl Write) -> Result<Vec<String>, Error> {
    let write_error =
        |error: std::io::Error| Error::new(ErrorKind::Io, format!("cannot write: {error}"));
    let mut cases = Reader::new(input).cases(Game::default().size())?;
    let (mut output, mut solver) = (BufWriter::new(output), Solver::default());
    let answered = cases.by_ref().try_for_each(|case| {
        let case = case?;
        write_case(&mut output, case.number(), solver.judge(&case)).map_err(write_error)
    });
    output.flush().map_err(write_error)?;
    answered.map(|()| [cases.notes(), cases.warnings()].concat())
}

impl Solver {
    /// The answer to one case of a judge file. For the 4×4 Turn Over Game it is one look-up.
    #[inline]
    pub fn judge(&mut self, case: &Case) -> Verdict {
        match &case.stones {
            Stones::Packed(board) => fewest_presses(*board)
                .map_or(Verdict::Impossible, |presses| Verdict::Minimum(presses.into())),
            Stones::Puzzle(puzzle) => self.verdict(puzzle),
        }
    }
}
