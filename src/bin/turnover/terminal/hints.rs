//! The library's hints, in terms of flags and commands.

use turnover::puzzle::budget::MemorySize;
use turnover::puzzle::error::Hint;

/// `text`, and after it what the user could do.
pub fn with_hint(text: &str, hint: Option<Hint>) -> String {
    let advice: String = match hint {
        Some(Hint::Colors) => "--colors sets their number".into(),
        Some(Hint::Symbols) => {
            "--symbols lists your own characters, with the unlit one first".into()
        }
        Some(Hint::Size) => "--size gives another size, or `each` board its own".into(),
        Some(Hint::Fold(rows, columns)) => format!("--size {rows}x{columns} folds them into rows"),
        Some(Hint::ExactSize(rows, columns)) => {
            format!("--size {rows}x{columns} reads it as it stands")
        }
        Some(Hint::SizeLine) => "a line such as `4x6` above a board gives its size".into(),
        Some(Hint::Header) => "`--header yes` or `--header no` says whether it is a header".into(),
        Some(Hint::DigitsFromOne(last)) => {
            format!(
                "if the digits run from 1, give --symbols {}; if from 0, --colors",
                &"123456789"[..last.into()]
            )
        }
        Some(Hint::Holes) => "`--empty hole` says that they are holes".into(),
        Some(Hint::EmptyCells) => "`--empty white` or `--empty hole` reads empty cells".into(),
        Some(Hint::SeveralBoards) => {
            "`turnover judge` reads a file of several, and its --size sets their size".into()
        }
        Some(Hint::OwnSizes) => "`turnover judge --size each` reads a size above each board".into(),
        Some(Hint::OnePuzzle) => "`turnover solve` reads it".into(),
        Some(Hint::Rules) => "give the flags that `generate` was given".into(),
        Some(Hint::LeaveOut(key)) => {
            format!("leave out --{}, or the key in the file", key.replace('_', "-"))
        }
        Some(Hint::FullResult) => "`solve --format json` writes a plan or the certificates".into(),
        Some(Hint::AllOff) => "for Lights Out, --goal 0 asks for all off".into(),
        Some(Hint::TimeLimit) => "--time-limit gives more time".into(),
        Some(Hint::Memory(mebibytes)) => {
            format!("--memory {:#} allows that", MemorySize::mebibytes(mebibytes))
        }
        Some(Hint::Dialect) => "--dialect names another judge".into(),
        Some(Hint::OtherJudge(name)) => format!("--dialect {name} reads this file"),
        Some(Hint::Region) => "--region X,Y,W,H and --size RxC say where the board is".into(),
        Some(Hint::Accept) => "if the reading is right, --accept has it answered".into(),
        Some(Hint::Cycle) => "--cycle names them in order, from colour 0 on".into(),
        _ => return text.into(),
    };
    match text.strip_suffix(')') {
        Some(unclosed) => format!("{unclosed}; {advice})"),
        None => format!("{text} ({advice})"),
    }
}
