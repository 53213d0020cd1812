//! Boards to cases, under rules that are laid on an outline once for all the boards that share it.

use std::sync::Arc;

use super::case::{Stones, TURN_OVER};
use crate::format::dialect::Dialect;
use crate::format::spec::Settings;
use crate::format::text::Line;
use crate::puzzle::bits::Bits;
use crate::puzzle::error::Error;
use crate::puzzle::{Board, Frame, Grid, Labels, Puzzle, Rules, Size, limits};

#[derive(Default)]
pub(super) struct CaseMaker {
    pub(super) rules: Rules,
    labels: Arc<Labels>,
    /// The rules on the last board's outline, which the next one most likely shares.
    frame: Option<Arc<Frame>>,
}

impl CaseMaker {
    pub(super) fn new(settings: &Settings) -> Result<Self, Error> {
        let rules = settings.rules()?;
        let symbols = settings.spec.symbols.clone();
        let labels = Labels { game: rules.game, symbols, ..Labels::default() };
        Ok(Self { rules, labels: Arc::new(labels), frame: None })
    }

    pub(super) fn of_judge(dialect: Dialect) -> Self {
        Self { rules: dialect.rules(), labels: Arc::new(dialect.labels()), frame: None }
    }

    /// Checks that the rules fit a full board of this size.
    pub(super) fn lay_on(&mut self, size: Size) -> Result<(), Error> {
        self.keep(self.rules.frame(size, None)?).map(drop)
    }

    /// Whether the last board was one of the 4×4 Turn Over Game.
    pub(super) fn is_turn_over(&self) -> bool {
        self.frame.as_ref().is_some_and(|frame| Arc::ptr_eq(frame, &TURN_OVER))
    }

    /// The labels of a 4×4 board that has no name, if they say anything.
    pub(super) fn packed_labels(&self) -> Option<Arc<Labels>> {
        self.labels.symbols.is_some().then(|| Arc::clone(&self.labels))
    }

    pub(super) fn case(&mut self, board: Board, name: Option<&Line>) -> Result<Stones, Error> {
        let (start, holes) = board.into_parts();
        let frame = self.frame_for(&start, holes)?;
        let named = name.map(|line| {
            // A title may be of any length, and a name is only its beginning.
            let mut name = line.trimmed();
            name.truncate(name.trim_end_matches([',', ';']).len());
            if let Some((cut, _)) = name.char_indices().nth(limits::MAX_NAME_CHARS) {
                name.truncate(cut);
            }
            Arc::new(Labels { name: Some(name), ..Labels::clone(&self.labels) })
        });
        if self.is_turn_over() {
            let labels = named.or_else(|| self.packed_labels());
            return Ok(Stones::Packed(start.bits().words()[0] as u16, labels));
        }
        Puzzle::labelled(frame, start, named.unwrap_or_else(|| Arc::clone(&self.labels)))
            .map(Stones::Puzzle)
    }

    fn frame_for(&mut self, start: &Grid, holes: Option<Bits>) -> Result<Arc<Frame>, Error> {
        let fits = |frame: &&Arc<Frame>| {
            let wiring = &frame.wiring;
            wiring.size == start.size()
                && wiring.holes == holes
                && wiring.lengths.as_ref() == start.lengths()
        };
        if let Some(frame) = self.frame.as_ref().filter(fits) {
            return Ok(Arc::clone(frame));
        }
        self.keep(self.rules.frame_under(start, holes)?)
    }

    fn keep(&mut self, frame: Frame) -> Result<Arc<Frame>, Error> {
        frame.check_limit()?;
        let frame = if frame == **TURN_OVER { Arc::clone(&TURN_OVER) } else { Arc::new(frame) };
        Ok(Arc::clone(self.frame.insert(frame)))
    }
}
