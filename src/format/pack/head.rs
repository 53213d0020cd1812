//! What stands above the rows of one board in a pack: its name and its size.

use crate::format::dialect::{Dialect, Framing, Sizes};
use crate::format::text::{Line, SizeLine, Source};
use crate::puzzle::error::{Error, is_space, printable};
use crate::puzzle::{Size, limits};

#[derive(Default)]
pub(super) struct Head {
    pub(super) name: Option<Line>,
    pub(super) size_line: Option<SizeLine>,
    /// The size at which the board ends.
    pub(super) size: Option<Size>,
}

impl Head {
    /// The size on the line above the board.
    pub(super) fn stated(&self) -> Option<Size> {
        self.size_line.as_ref()?.stated()
    }
}

/// The name and the size that a judge has above the board after so many `boards`.
pub(super) fn of_judge(
    dialect: Dialect,
    boards: u64,
    source: &mut Source<'_>,
) -> Result<Option<Head>, Error> {
    let Some(first) = source.take_line()? else {
        if let Framing::NamedUntil(end) = dialect.0.framing {
            source.note(format!("the input lacks its last line, `{end}`"));
        }
        return Ok(None);
    };
    let mut head = Head::default();
    match dialect.0.framing {
        Framing::OneBoard if boards > 0 => return Err(first.unexpected("the end of the input")),
        Framing::NamedUntil(end) if first.trimmed() == end => {
            if let Some(more) = source.peek_head()?.map(|line| line.number) {
                source.note(format!("line {more} is after `{end}`, and was not read"));
            }
            return Ok(None);
        }
        Framing::NamedUntil(_) => {
            // Its answer repeats it as it stands, so it must be safe to print.
            let (name, most) = (first.trimmed(), limits::MAX_NAME_CHARS);
            if name.contains(is_space) || printable(&name, most) != name {
                return Err(first
                    .unexpected(&format!("a name: one word of up to {most} visible characters")));
            }
            head.name = Some(first);
        }
        Framing::OneBoard | Framing::Counted(_) => source.put_back(first),
    }

    let sizes = dialect.0.sizes;
    let (numbers, expected) = match sizes {
        Sizes::Fixed(size) => return Ok(Some(Head { size: Some(size), ..head })),
        Sizes::Squares(_) => (1, "the side of a board"),
        Sizes::Rectangles(_) => (2, "the numbers of rows and columns"),
    };
    let line = source.take_line()?.unwrap_or_default();
    let size = line.as_size().filter(|_| line.words(0).count() == numbers);
    let size = size.ok_or_else(|| line.unexpected(expected))?;
    dialect.rules().check(size).map_err(|error| error.at(line.start()))?;
    if !sizes.allow(size) {
        source.note(format!("line {} gives {size}, but {dialect} has {sizes}", line.number));
    }
    Ok(Some(Head { size: Some(size), ..head }))
}
