//! The file of a checkpoint.
//!
//! ```text
//! turnover checkpoint 1    a line with the version
//! {"puzzle":…}             a line of JSON: the puzzle file, and the search without its tables
//! …                        the tables, as words of 8 bytes with the lowest byte first
//! …                        one such word, the XXH64 of all that is before it
//! ```
//!
//! It is only ever replaced by renaming a finished draft, so a kill at any moment leaves it whole.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::engine::Solver;
use crate::engine::search::{Checkpoint, SavedSearch};
use crate::format::PuzzleSpec;
use crate::puzzle::budget::MemorySize;
use crate::puzzle::error::{Error, Hint};
use crate::puzzle::{Outcome, Plan, Puzzle, memory};

const NAME: &str = "turnover checkpoint ";
const VERSION: &str = "1\n";

/// What is added to the file's name for its draft. It is always the same, so that kills leave at
/// most one draft behind.
const DRAFT_SUFFIX: &str = ".turnover-draft";

const WORD_BYTES: usize = size_of::<u64>();
const BUFFER_BYTES: usize = 1 << 16;

/// Tables of up to this share of the memory are small enough for any method to take over. Larger
/// ones may need all the memory that they were made with.
const SMALL_TABLES_DIVISOR: u64 = 8;

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    puzzle: PuzzleSpec,
    /// The bytes that the search was allowed.
    memory: u64,
    search: SavedSearch<'a>,
    /// For each place of the search, the words in each of its tables.
    tables: Vec<Vec<usize>>,
}

/// Solves a puzzle from the checkpoint at `path`, and saves the search there. A `known` plan must
/// have been verified.
pub(super) fn solve(
    puzzle: &Puzzle,
    known: Option<&Plan>,
    path: &Path,
    solver: &mut Solver,
) -> Result<Outcome, Error> {
    if let Some(rule) = puzzle.frame.wiring.mechanism.ordering_rule() {
        return Err(Error::invalid(format!("the search of a puzzle with {rule} cannot be saved")));
    }
    // It is the file behind a link that gets replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let file = CheckpointFile { path, puzzle, memory: solver.budget().memory() };
    let checkpoint = Checkpoint::new(file.load()?, Box::new(|search| file.save(search)));
    solver.solve_saving(puzzle, known, checkpoint)
}

struct CheckpointFile<'a> {
    path: PathBuf,
    puzzle: &'a Puzzle,
    memory: MemorySize,
}

impl CheckpointFile<'_> {
    /// The search that the file holds, unless there is no file or it is empty.
    fn load(&self) -> Result<Option<SavedSearch<'static>>, Error> {
        let cannot_read = |error| Error::io("read the checkpoint", error);
        let length = match fs::metadata(&self.path) {
            Ok(metadata) if metadata.is_file() => metadata.len(),
            Ok(_) => return Err(Error::invalid("a checkpoint must be a plain file")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(cannot_read(error)),
        };
        // A rename would get round a read-only file, so the right to write is asked for here.
        let file = File::options().read(true).write(true).open(&self.path);
        let file = file.map_err(|error| Error::io("open the checkpoint", error))?;
        if length == 0 {
            return Ok(None);
        }
        let mut input = BufReader::with_capacity(BUFFER_BYTES, file);
        if let Some(fault) = fault_of(&mut input, length).map_err(cannot_read)? {
            return Err(left_as_it_is(fault));
        }

        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).map_err(cannot_read)?;
        let Contents { puzzle, memory, mut search, tables } = serde_json::from_slice(&line)
            .map_err(|_| left_as_it_is("the checkpoint is damaged"))?;
        if !puzzle.puzzle().is_ok_and(|puzzle| puzzle == *self.puzzle) {
            return Err(left_as_it_is("the checkpoint is of another puzzle, goal or rule"));
        }
        let table_bytes = length.saturating_sub(line.len() as u64);
        if memory > self.memory.0 && table_bytes > self.memory.0 / SMALL_TABLES_DIVISOR {
            let memory = MemorySize(memory);
            let fault =
                format!("the checkpoint needs the {memory} of memory that it was made with");
            return Err(left_as_it_is(&fault).with_hint(Hint::Memory(memory.0.div_ceil(1 << 20))));
        }
        for (place, lengths) in search.places().zip(tables) {
            for length in lengths {
                let mut table = memory::zeroed::<u64>(length)?;
                input.read_exact(bytemuck::cast_slice_mut(&mut table)).map_err(cannot_read)?;
                table.iter_mut().for_each(|word| *word = u64::from_le(*word));
                place.tables.push_back(table.into());
            }
        }
        Ok(Some(search))
    }

    fn save(&self, search: SavedSearch) -> Result<(), Error> {
        let mut draft = self.path.clone().into_os_string();
        draft.push(DRAFT_SUFFIX);
        fs::remove_file(&draft).ok();
        let written = File::create_new(&draft).and_then(|file| {
            if let Ok(existing) = fs::metadata(&self.path) {
                file.set_permissions(existing.permissions())?;
            }
            self.write(search, &file)?;
            file.sync_all()?;
            drop(file);
            fs::rename(&draft, &self.path)
        });
        written.map_err(|error| {
            fs::remove_file(&draft).ok();
            Error::io("write the checkpoint", error)
        })
    }

    fn write(&self, mut search: SavedSearch, file: &File) -> io::Result<()> {
        let tables: Vec<_> =
            search.places().map(|place| std::mem::take(&mut place.tables)).collect();
        let lengths = tables.iter().map(|own| own.iter().map(|table| table.len()).collect());
        let contents = Contents {
            puzzle: self.puzzle.spec(),
            memory: self.memory.0,
            search,
            tables: lengths.collect(),
        };
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, Hashed::new(file));
        write!(out, "{NAME}{VERSION}")?;
        serde_json::to_writer(&mut out, &contents)?;
        writeln!(out)?;
        for word in tables.iter().flatten().flat_map(|table| table.iter()) {
            out.write_all(&word.to_le_bytes())?;
        }
        let Hashed { mut out, hasher } = out.into_inner()?;
        out.write_all(&hasher.finish().to_le_bytes())
    }
}

fn left_as_it_is(fault: &str) -> Error {
    Error::invalid(format!("{fault}, and was left as it is"))
}

/// Checks the first line and the checksum of a file of `length` bytes. If they are right, the input
/// is left at the second line.
fn fault_of(input: &mut BufReader<File>, length: u64) -> io::Result<Option<&'static str>> {
    let start = input.fill_buf()?;
    match start.strip_prefix(NAME.as_bytes()) {
        None => return Ok(Some("the file is not a checkpoint")),
        Some(rest) if rest.starts_with(VERSION.as_bytes()) => {}
        Some(_) => return Ok(Some("the checkpoint is damaged or of a later release")),
    }
    let mut hashed = Hashed::new(io::sink());
    io::copy(&mut input.by_ref().take(length.saturating_sub(WORD_BYTES as u64)), &mut hashed)?;
    let mut checksum = [0; WORD_BYTES];
    input.read_exact(&mut checksum)?;
    input.seek(io::SeekFrom::Start((NAME.len() + VERSION.len()) as u64))?;
    let is_whole = u64::from_le_bytes(checksum) == hashed.hasher.finish();
    Ok((!is_whole).then_some("the checkpoint is damaged"))
}

/// Hashes all that is written through it.
struct Hashed<W> {
    out: W,
    hasher: XxHash64,
}

impl<W> Hashed<W> {
    fn new(out: W) -> Self {
        Self { out, hasher: XxHash64::with_seed(0) }
    }
}

impl<W: Write> Write for Hashed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.hasher.write(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
