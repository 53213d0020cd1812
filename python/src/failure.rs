//! The library's errors and remarks, with their hints in Python's terms.

use std::error::Error as _;
use std::io;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use turnover::puzzle::budget::MemorySize;
use turnover::puzzle::error::{ErrorKind, Hint, Remark};

pub type Result<T> = std::result::Result<T, Failure>;

/// Each remark's text, and whether it is a warning.
pub type Remarks = Vec<(String, bool)>;

/// An exception, which `?` also makes of the library's errors.
pub struct Failure(PyErr);

impl Failure {
    pub fn invalid(message: impl ToString) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }
}

impl From<turnover::Error> for Failure {
    fn from(error: turnover::Error) -> Self {
        // What a Python file raised while it was read, Ctrl-C too, goes on as it is.
        let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>()?.get_ref());
        if let Some(raised) = cause.and_then(|cause| cause.downcast_ref::<PyErr>()) {
            return Self(Python::attach(|py| raised.clone_ref(py)));
        }
        let message = with_hint(&error.to_string(), error.hint());
        match error.kind() {
            ErrorKind::Stopped => Self(PyTimeoutError::new_err(message)),
            _ => Self::invalid(message),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::invalid(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

pub fn worded(remarks: &[Remark]) -> Remarks {
    remarks.iter().map(|remark| (with_hint(&remark.text, remark.hint), remark.is_warning)).collect()
}

/// `text`, and after it what the user could do.
pub fn with_hint(text: &str, hint: Option<Hint>) -> String {
    let advice: String = match hint {
        Some(Hint::Colors) => "`colors=` sets their number".into(),
        Some(Hint::Symbols) => {
            "`symbols=` lists your own characters, with the unlit one first".into()
        }
        Some(Hint::Size) => {
            "`size=` gives another size, or with \"each\" each board its own".into()
        }
        Some(Hint::Fold(rows, columns)) => {
            format!("`size=({rows}, {columns})` folds them into rows")
        }
        Some(Hint::ExactSize(rows, columns)) => {
            format!("`size=({rows}, {columns})` reads it as it stands")
        }
        Some(Hint::SizeLine) => "a line such as `4x6` above a board gives its size".into(),
        Some(Hint::Header) => "`header=True` or `header=False` says whether it is a header".into(),
        Some(Hint::DigitsFromOne(last)) => {
            format!(
                "if the digits run from 1, give `symbols=\"{}\"`; if from 0, `colors=`",
                &"123456789"[..last.into()]
            )
        }
        Some(Hint::Holes) => "`empty=\"hole\"` says that they are holes".into(),
        Some(Hint::EmptyCells) => "`empty=\"white\"` or `empty=\"hole\"` reads empty cells".into(),
        Some(Hint::SeveralBoards) => "`turnover.judge` reads several boards".into(),
        Some(Hint::OwnSizes) => {
            "`turnover.judge` with `size=\"each\"` reads a size above each board".into()
        }
        Some(Hint::OnePuzzle) => "`turnover.solve` reads it".into(),
        Some(Hint::Rules) => "give the settings that `generate` was given".into(),
        Some(Hint::LeaveOut(key)) => format!("leave out `{key}`"),
        Some(Hint::FullResult) => "give a result of `turnover.solve`".into(),
        Some(Hint::AllOff) => "for Lights Out, `goal=0` asks for all off".into(),
        Some(Hint::TimeLimit) => "`time_limit=` gives more time".into(),
        Some(Hint::Memory(mebibytes)) => {
            format!("`memory=\"{:#}\"` allows that", MemorySize::mebibytes(mebibytes))
        }
        Some(Hint::Dialect) => "`dialect=` names another judge".into(),
        Some(Hint::OtherJudge(name)) => format!("`dialect=\"{name}\"` reads this file"),
        Some(Hint::Region) => {
            "`region=(x, y, width, height)` and `size=(rows, columns)` say where the board is"
                .into()
        }
        Some(Hint::Accept) => "if the reading is right, `accept=True` takes it".into(),
        Some(Hint::Cycle) => "`cycle=` names them in order, from colour 0 on".into(),
        _ => return text.into(),
    };
    match text.strip_suffix(')') {
        Some(unclosed) => format!("{unclosed}; {advice})"),
        None => format!("{text} ({advice})"),
    }
}
