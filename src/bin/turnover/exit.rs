//! How the program ends: its exit codes, and the error messages that go with them.

use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use turnover::{ErrorKind, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// The puzzle is impossible, or an answer is wrong.
    No = 1,
    BadInput = 2,
    /// Time ran out, or Ctrl-C came, before a proof.
    Unproven = 3,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

impl Exit {
    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Minimum(_) => Self::Done,
            Verdict::Impossible => Self::No,
            _ => Self::Unproven,
        }
    }
}

pub enum Failure {
    /// From the library, with the name of the file or flag that it is about.
    Library(Option<String>, turnover::Error),
    Usage(clap::Error),
    /// This command would have waited for a terminal to type its input.
    NoInput(String),
    Other(String),
    /// Ctrl-C came before there was any result.
    Interrupted,
    /// Standard output failed.
    Write(io::Error),
}

impl From<turnover::Error> for Failure {
    fn from(error: turnover::Error) -> Self {
        Self::Library(None, error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl Failure {
    /// Turns an error into a failure about `origin`.
    pub fn about(origin: &str) -> impl Fn(turnover::Error) -> Self + '_ {
        move |error| Self::Library(Some(origin.into()), error)
    }

    pub fn report(self) -> Exit {
        let (text, exit) = match &self {
            Self::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => return Exit::Done,
            Self::Write(error) => {
                (plain(&format!("cannot write the output: {error}")), Exit::BadInput)
            }
            Self::Other(message) => (plain(message), Exit::BadInput),
            Self::NoInput(command) => (short_help(command), Exit::BadInput),
            Self::Usage(error) => {
                (error.render().ansi().to_string().trim_end().into(), Exit::BadInput)
            }
            Self::Interrupted => {
                (plain("stopped by Ctrl-C before the work was done"), Exit::Unproven)
            }
            Self::Library(_, error) if error.kind() == ErrorKind::Stopped => {
                (plain(&format!("{error} (--time-limit gives more time)")), Exit::Unproven)
            }
            Self::Library(origin, error) => (located(origin.as_deref(), error), Exit::BadInput),
        };
        // If the error stream fails too, the exit code is all that is left to say it.
        writeln!(anstream::stderr(), "{text}").ok();
        exit
    }
}

fn short_help(command: &str) -> String {
    format!(
        "\
turnover finds the fewest presses that make a board one colour. It needs input:

  turnover FILE                               answer a judge file
  turnover solve FILE                         solve the one puzzle in a file
  turnover solve --board bwwb/bbwb/bwwb/bwww  solve a board given here
  turnover generate | turnover                make some boards and answer them

Usage: turnover {command} [OPTIONS] [FILE]
Give `-` as FILE to type the input, or see `turnover --help`."
    )
}

fn plain(message: &str) -> String {
    Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(message))])
}

fn located(origin: Option<&str>, error: &turnover::Error) -> String {
    let (Some(origin), Some(place)) = (origin, error.place()) else {
        return plain(
            &origin.map_or_else(|| error.to_string(), |origin| format!("{origin}: {error}")),
        );
    };
    // The title carries the position, since the excerpt is shortened and its columns are not the file's.
    let title = format!("{origin}:{}:{}: {}", place.line, place.column, error.message());
    if place.excerpt.is_empty() {
        return plain(&title);
    }
    let width = place.excerpt[place.excerpt_offset..].chars().next().map_or(0, char::len_utf8);
    let mark = AnnotationKind::Primary
        .span(place.excerpt_offset..place.excerpt_offset + width)
        .label(format!("line {}, column {}", place.line, place.column));
    let snippet = Snippet::source(&place.excerpt).line_start(place.line as usize).annotation(mark);
    Renderer::styled().render(&[Level::ERROR.primary_title(title).element(snippet)])
}
