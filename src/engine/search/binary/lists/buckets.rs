//! Faces sorted by a few bits of a key, and the filter that tells whether a key may be listed.
//!
//! ```text
//!  high                                          low
//!  |  ...  | check, folded | slot: 15 bits | bucket |
//! ```
//!
//! All three fields are linear in the key. So those of a pair of faces are the XOR of each face's.

use std::ops::Range;

use super::list::Rung;
use crate::puzzle::bits::ones_of;
use crate::puzzle::budget::{JobControl, Stopped};
use crate::puzzle::memory;

/// The clock is looked at before each rung that has at least this many faces.
const LONG_RUNG: usize = 1 << 12;

/// The number of slots in a filter. At one byte each, they fit in the first cache.
pub(super) const SLOTS: usize = 1 << SLOT_BITS;
const SLOT_BITS: u32 = 15;

/// Slots are looked up this many at a time, and so may be read up to this far past their end.
const GROUP: usize = 8;

/// A *tile* has up to this many first faces, and as many groups of second faces.
pub(super) const TILE: usize = 64;

/// A filter of this many faces is quicker to wipe whole than to empty face by face.
const WORTH_WIPING: usize = 512;

/// Faces by bucket, and within a bucket by rung.
pub(super) struct Buckets {
    rungs: usize,
    /// Where each rung of each bucket starts, and where the last ends.
    starts: Vec<u32>,
    pub(super) faces: Vec<u64>,
    pub(super) slots: Vec<u16>,
    pub(super) checks: Vec<u16>,
}

impl Buckets {
    /// Sorts the faces that have a key.
    #[inline(always)]
    pub(super) fn new(
        rungs: &[Rung],
        bucket_bits: u32,
        key: impl Fn(u64) -> Option<u64>,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        let check =
            |rung: &Rung| if rung.faces.len() < LONG_RUNG { Ok(()) } else { control.check() };
        let cell = |key: u64, rung: usize| Fields::of(key, bucket_bits).bucket * rungs.len() + rung;
        // This is a counting sort, with a cell for each rung of each bucket. The running totals are
        // the ends of the cells. Each cell is then filled backwards, which leaves its start in
        // their place.
        let mut starts = memory::zeroed::<u32>((rungs.len() << bucket_bits) + 1)?;
        for (index, rung) in rungs.iter().enumerate() {
            check(rung)?;
            rung.faces
                .iter()
                .filter_map(|&face| key(face))
                .for_each(|key| starts[cell(key, index)] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut faces = memory::zeroed(total as usize)?;
        let mut slots = memory::zeroed(total as usize + GROUP)?;
        let mut checks = memory::zeroed(total as usize + GROUP)?;
        for (index, rung) in rungs.iter().enumerate() {
            check(rung)?;
            for &face in &rung.faces {
                let Some(key) = key(face) else { continue };
                let start = &mut starts[cell(key, index)];
                *start -= 1;
                let place = *start as usize;
                let fields = Fields::of(key, bucket_bits);
                faces[place] = face;
                slots[place] = fields.slot;
                checks[place] = fields.check;
            }
        }
        Ok(Self { rungs: rungs.len(), starts, faces, slots, checks })
    }

    /// The places of the faces of some rungs in one bucket.
    #[inline(always)]
    pub(super) fn places(&self, bucket: usize, rungs: Range<usize>) -> Range<usize> {
        let start = |rung: usize| self.starts[bucket * self.rungs + rung] as usize;
        start(rungs.start)..start(rungs.end)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub(super) bucket: usize,
    pub(super) slot: u16,
    pub(super) check: u16,
}

impl Fields {
    #[inline(always)]
    pub(super) fn of(key: u64, bucket_bits: u32) -> Self {
        let rest = key >> bucket_bits;
        // The check mixes the bits above the slot with the slot's own, shifted, so that two keys
        // with one slot seldom have one check too.
        let folded = rest >> SLOT_BITS ^ rest >> (2 * SLOT_BITS) ^ rest << 9;
        Self {
            bucket: (key & ((1 << bucket_bits) - 1)) as usize,
            slot: (rest % SLOTS as u64) as u16,
            check: (folded % SLOTS as u64) as u16,
        }
    }
}

/// The faces of one bucket, by slot and by check. Each face has a *grade*, from 0 to
/// [`Filter::TOP_GRADE`], that never falls as its presses rise. Bit g of a byte says that some face
/// with that slot or check has a grade of at most g.
pub(super) struct Filter {
    /// Only the lower half is used. Any `u16` is then a safe index, with no test.
    by_slot: Box<[u8; 1 << 16]>,
    by_check: Box<[u8; 1 << 16]>,
    /// Scratch space for the hits of one tile.
    noted: Box<[u16; TILE * TILE]>,
}

impl Filter {
    pub(super) const TOP_GRADE: u8 = 7;

    pub(super) fn new() -> Self {
        let table = || vec![0; 1 << 16].try_into().expect("the length is right");
        Self { by_slot: table(), by_check: table(), noted: Box::new([0; TILE * TILE]) }
    }

    /// Pairs each of at most [`TILE`] first faces with each of some second faces. Calls `visit` with
    /// the places of each pair whose third face the filter may hold: that is, for which both the
    /// slot and the check have at most `grade`. `shift` is added to every pair.
    ///
    /// This is most of a join, and a hit is too rare to predict. So the slots of a whole tile are
    /// looked up with no branch, and only then are the groups with a hit looked into.
    #[inline(always)]
    pub(super) fn for_each_hit(
        &mut self,
        (firsts, first_places): (&Buckets, Range<usize>),
        (seconds, second_places): (&Buckets, Range<usize>),
        shift: Fields,
        grade: u8,
        mut visit: impl FnMut(usize, usize),
    ) {
        let wanted = 1 << grade;
        let first_slots = &firsts.slots[first_places.clone()];
        let first_checks = &firsts.checks[first_places.clone()];
        for start in second_places.clone().step_by(TILE * GROUP) {
            let length = (second_places.end - start).min(TILE * GROUP).next_multiple_of(GROUP);
            let (slots, _) = seconds.slots[start..][..length].as_chunks::<GROUP>();
            let (checks, _) = seconds.checks[start..][..length].as_chunks::<GROUP>();
            let count = self.note_slot_hits(first_slots, slots, shift.slot, wanted);
            for &noted in &self.noted[..count] {
                let (first, group) = (usize::from(noted) / TILE, usize::from(noted) % TILE);
                let by_slot =
                    look_up(&self.by_slot, &slots[group], first_slots[first] ^ shift.slot);
                let by_check =
                    look_up(&self.by_check, &checks[group], first_checks[first] ^ shift.check);
                let by_both = packed(by_slot) & packed(by_check);
                for bit in ones_of(by_both & u64::from_le_bytes([wanted; GROUP])) {
                    let place = start + group * GROUP + bit / 8;
                    if place < second_places.end {
                        visit(first_places.start + first, place);
                    }
                }
            }
        }
    }

    /// Notes each first face and group of a tile in which some slot is a hit, and returns their
    /// number. It is kept apart from its caller so that it has all the registers.
    #[inline(never)]
    fn note_slot_hits(
        &mut self,
        firsts: &[u16],
        groups: &[[u16; GROUP]],
        shift: u16,
        wanted: u8,
    ) -> usize {
        assert!(firsts.len() <= TILE && groups.len() <= TILE);
        let (table, noted) = (&*self.by_slot, &mut *self.noted);
        let mut count = 0;
        for (first, &slot) in firsts.iter().enumerate() {
            for (number, group) in (first * TILE..).zip(groups) {
                let any = look_up(table, group, slot ^ shift).fold(0, |any, own| any | own);
                noted[count % (TILE * TILE)] = number as u16;
                count += usize::from(any & wanted != 0);
            }
        }
        count
    }

    #[inline(always)]
    pub(super) fn add(&mut self, fields: Fields, grade: u8) {
        self.by_slot[usize::from(fields.slot)] |= u8::MAX << grade;
        self.by_check[usize::from(fields.check)] |= u8::MAX << grade;
    }

    /// Empties a filter that was given these `count` faces.
    pub(super) fn clear(&mut self, count: usize, faces: impl Iterator<Item = Fields>) {
        if count >= WORTH_WIPING {
            self.by_slot[..SLOTS].fill(0);
            self.by_check[..SLOTS].fill(0);
            return;
        }
        for fields in faces {
            self.by_slot[usize::from(fields.slot)] = 0;
            self.by_check[usize::from(fields.check)] = 0;
        }
    }
}

/// What a table has for each of some fields, each XORed with `offset`. The fields are read four to a
/// word: given single ones, the compiler uses a vector, from which they are far slower to take out.
/// Nor is the result an array, which the compiler would pack into a word only to take it apart again.
#[inline(always)]
fn look_up(table: &[u8; 1 << 16], fields: &[u16; GROUP], offset: u16) -> impl Iterator<Item = u8> {
    let words: [u64; GROUP / 4] = bytemuck::cast(*fields);
    let offsets = u64::from(offset) * 0x0001_0001_0001_0001;
    (0..GROUP).map(move |member| {
        let lane = if cfg!(target_endian = "little") { member % 4 } else { 3 - member % 4 };
        table[usize::from(((words[member / 4] ^ offsets) >> (16 * lane)) as u16)]
    })
}

/// The bytes of a group as one word, with the first as its lowest.
#[inline(always)]
fn packed(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.enumerate().fold(0, |word, (member, byte)| word | u64::from(byte) << (8 * member))
}
