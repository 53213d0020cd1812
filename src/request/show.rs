//! Reading one puzzle, from wherever it is given. Every other job on a puzzle begins with this.

use std::io::Read;

use serde::Deserialize;

#[cfg(feature = "pictures")]
use super::PictureRequest;
use super::arguments::take_fields;
use super::{Arguments, Request};
use crate::format::{PuzzleSpec, Reader, Reading, Settings};
use crate::puzzle::error::Error;
#[cfg(feature = "picture-files")]
use crate::screenshot::{Scan, Screenshot};

/// Where a puzzle comes from.
#[non_exhaustive]
pub enum Source<'a> {
    /// A file or a stream that holds a text or, with the feature `picture-files`, a picture.
    File(&'a mut dyn Read),
    /// A text. A single line has nothing below it, and so is never taken for a title.
    Text(&'a str),
    /// A puzzle file that is at hand as a value.
    Spec(Box<PuzzleSpec>),
    /// A graph: each node's name, and the indices of the nodes that a press on it also turns.
    Graph(&'a [(String, Vec<usize>)]),
    /// A white board of the size in the settings, or the game's.
    Blank,
    /// The same in black, to be made white unless the rules have a goal of their own.
    AllOn,
}

/// How a puzzle is read.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShowRequest {
    /// Whether a text is a graph's list of edges. The `board` of the settings has the nodes' colours.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub graph: bool,
    /// What is said of a picture.
    #[cfg(feature = "pictures")]
    #[serde(skip)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub picture: PictureRequest,
    /// The size, the rules, and how a text is read.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub settings: Settings,
}

impl Request for ShowRequest {
    fn take_from<A: Arguments>(arguments: &mut A) -> Result<Self, A::Error> {
        Ok(Self {
            #[cfg(feature = "pictures")]
            picture: take_fields(arguments)?,
            settings: Settings::take_from(arguments)?,
            ..take_fields(arguments)?
        })
    }
}

/// A puzzle as it was read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Shown {
    /// The puzzle, its symbols and the remarks on it.
    pub reading: Reading,
    /// The picture that it came from, and where its stones lie there.
    #[cfg(feature = "picture-files")]
    pub picture: Option<(Screenshot, Scan)>,
}

impl Shown {
    /// Whether the puzzle may be answered.
    ///
    /// # Errors
    /// If it comes from a picture whose reading is in doubt.
    pub fn check_sure(&self) -> Result<(), Error> {
        #[cfg(feature = "picture-files")]
        if let Some((_, scan)) = &self.picture {
            scan.check_sure()?;
        }
        Ok(())
    }
}

impl From<Reading> for Shown {
    fn from(reading: Reading) -> Self {
        Self {
            reading,
            #[cfg(feature = "picture-files")]
            picture: None,
        }
    }
}

impl ShowRequest {
    /// Reads the puzzle.
    ///
    /// # Errors
    /// The first fault in the input or the settings, the first limit that they pass, or a failure
    /// to read.
    // Inlined, so that a program that never gives a file is linked without the code that decodes one.
    #[inline(always)]
    pub fn run(&self, source: Source<'_>) -> Result<Shown, Error> {
        let settings = &self.settings;
        settings.size_or_usual()?;
        if !matches!(source, Source::File(_)) {
            self.check_no_picture()?;
        }
        let reading = match source {
            Source::File(file) => return self.read_file(file),
            Source::Text(text) if text.trim().contains(['\n', '\r']) => {
                self.read_text(Reader::of_text(text))
            }
            Source::Text(line) => self.read_text(Reader::inline(line)),
            Source::Spec(spec) => spec.read(settings),
            Source::Graph(nodes) => settings.on_graph(nodes.iter().cloned()),
            Source::Blank => settings.blank(),
            Source::AllOn => settings.all_on(),
        };
        reading.map(Shown::from)
    }

    fn read_text(&self, reader: Reader<impl Read>) -> Result<Reading, Error> {
        let mut reader = reader.with_settings(self.settings.clone());
        if self.graph { reader.graph() } else { reader.read() }
    }

    /// The first bytes tell a picture from a text.
    #[cfg(feature = "picture-files")]
    fn read_file(&self, file: &mut dyn Read) -> Result<Shown, Error> {
        let mut head = Vec::new();
        let mut read_on = |head: &mut Vec<u8>, length: usize| {
            file.take(length as u64).read_to_end(head).map_err(|error| Error::io("read", error))
        };
        let has_ended =
            read_on(&mut head, Screenshot::SIGNATURE_BYTES)? < Screenshot::SIGNATURE_BYTES;
        if Screenshot::is_picture(&head) && !self.graph {
            read_on(&mut head, Screenshot::MAX_BYTES)?;
            let screenshot = Screenshot::decode(&head)?;
            let scan = self.picture.run(screenshot.pixels(), &self.settings)?;
            let reading = scan.read(&self.settings.spec)?;
            return Ok(Shown { reading, picture: Some((screenshot, scan)) });
        }
        self.check_no_picture()?;
        // A terminal that has signalled the end would wait for more if it were asked again.
        let mut text = head.as_slice().chain(file.take(if has_ended { 0 } else { u64::MAX }));
        self.read_text(Reader::new(&mut text as &mut dyn Read)).map(Shown::from)
    }

    #[cfg(not(feature = "picture-files"))]
    fn read_file(&self, file: &mut dyn Read) -> Result<Shown, Error> {
        self.check_no_picture()?;
        self.read_text(Reader::new(file)).map(Shown::from)
    }

    fn check_no_picture(&self) -> Result<(), Error> {
        #[cfg(feature = "pictures")]
        self.picture.check_unused()?;
        Ok(())
    }
}
