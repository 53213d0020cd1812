//! Docs
mod algebra;
mod budget;
mod error;
mod puzzle;
mod random;
mod reduce;
mod search;
mod solve;
mod verify;

pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Place};
pub use puzzle::{
    Board, Button, Certificate, Game, Goal, Grid, Outcome, Plan, Press, Puzzle, Rules, Size,
    Unproven,
};
pub use solve::{Solver, solve};
pub use verify::{Claim, Fault, Verified, verify};
