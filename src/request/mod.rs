//! One request and one reply for each job. A front end fills in the one and prints the other.
//!
//! | Job | Request | Reply |
//! |---|---|---|
//! | Read a puzzle | [`ShowRequest`] | [`Shown`] |
//! | Read a picture | `PictureRequest`, with the feature `pictures` | `screenshot::Scan` |
//! | Solve | [`SolveRequest`] | [`Solved`] |
//! | Check an answer | [`VerifyRequest`] | [`Verification`] |
//! | Make levels | [`GenerateRequest`] | [`Generated`] |
//! | Describe a game | [`AnalyzeRequest`] | [`Analysis`](crate::Analysis) |
//! | Answer a file | [`JudgeRequest`] | [`JudgeReport`] |
//! | Test a program | [`TestRequest`], on the command line only | [`TestResult`](crate::judge::TestResult) |
//!
//! Each field of a request is at once a flag of the command line, a keyword in Python and a key in
//! JavaScript, and its doc comment is the flag's help. The sentences of a result are in [`words`].
//!
//! ```
//! use turnover::Solver;
//! use turnover::request::{Request, ShowRequest, SolveRequest, Source};
//!
//! let mut arguments: serde_json::Map<_, _> = serde_json::from_str(r#"{"goal":0,"any":true}"#)?;
//! let shown = ShowRequest::take_from(&mut arguments)?.run(Source::Text("11/10"))?;
//! let request = SolveRequest::take_from(&mut arguments)?;
//! let solved = request.run(shown.reading.puzzle, &mut Solver::default())?;
//! assert_eq!(solved.wording().headline, "1 press to all white, the proven minimum.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyze;
mod arguments;
#[cfg(not(target_family = "wasm"))]
mod checkpoint;
mod dialect;
mod generate;
mod judge;
mod limits;
mod opening;
#[cfg(feature = "pictures")]
mod picture;
mod questions;
mod reason;
mod show;
mod solve;
mod test;
mod verify;
pub mod words;

pub use analyze::AnalyzeRequest;
pub use arguments::{Arguments, Request};
pub use generate::{GenerateRequest, Generated};
pub use judge::{JudgeReport, JudgeRequest};
pub use limits::Limits;
pub use opening::Opening;
#[cfg(feature = "pictures")]
pub use picture::PictureRequest;
pub use show::{ShowRequest, Shown, Source};
pub use solve::{SolveRequest, Solved};
pub use test::TestRequest;
pub use verify::{Verification, VerifyRequest};
