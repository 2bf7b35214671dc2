//! The bits that pass the head, and the shift registers that make bytes of them.
//!
//! A track's bits pass at the rate at which they were recorded, whichever zone is selected. A real
//! drive does the same, except between the fastest zone and the slowest.

use breadbin_media::gcr::{Track, Zone};
use breadbin_state::Fields;

use crate::{Cycle, NEVER};

/// The cycles in one turn of the disk, at 300 a minute.
pub const TURN: u64 = 200_000;
/// Ten ones in a row are a sync mark.
const SYNC: u16 = 0x3ff;
const BYTE: u8 = 8;
/// The V flag shows a byte this many cycles after the VIA does.
const OVERFLOW_DELAY: Cycle = 2;
/// After this many cycles, several bytes have passed.
const LONG_UNWATCHED: Cycle = 100;

/// What the second VIA tells the head.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub is_turning: bool,
    pub is_writing: bool,
    /// Whether each byte is announced to the CPU and the VIA.
    pub signals_bytes: bool,
    /// The byte that is to be written next.
    pub next_byte: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Head {
    /// The cycle at which the disk has turned by `angle`, which is counted in cycles too.
    now: Cycle,
    angle: u64,
    /// How often the disk has turned, which varies the noise.
    turns: u8,
    /// The latest bits, the newest lowest, and how many of them belong to the next byte.
    bits: u16,
    count: u8,
    /// The last whole byte that was read, or the one that is being written.
    byte: u8,
    /// Whether a byte has been announced since the VIA was last told.
    has_signalled: bool,
    /// When the first and the last of the announcements that the CPU has not heard of reach its V flag.
    overflows: Option<(Cycle, Cycle)>,
    /// Those that reach it by this cycle are lost, because the CPU then replaced V. It is 0 once they have been dropped.
    ignored_until: Cycle,
    settings: Settings,
    track: Track,
    plan: Plan,
}

/// The next run of bits, at whose end the VIA may see a change.
#[derive(Clone, Debug, Default, PartialEq)]
struct Plan {
    /// The bits in the track, and the next of them to pass.
    length: u64,
    position: u64,
    /// The run's bits, from the top, and how many they are.
    bits: u8,
    count: u8,
    ends: Cycle,
}

impl Head {
    /// Lists its fields, as they are when it has been [stopped](Self::stop_at) at cycle `now`.
    pub fn fields(&mut self, fields: &mut Fields, now: Cycle) {
        self.now = now;
        fields.within("angle", &mut self.angle, ..TURN);
        fields.any("turns", &mut self.turns);
        fields.within("latest_bits", &mut self.bits, ..=SYNC);
        fields.within("bits_of_next_byte", &mut self.count, ..BYTE);
        fields.any("byte", &mut self.byte);
        fields.any("overflows", &mut self.overflows);
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The track, with whatever has been written on it.
    pub fn track(&self) -> &Track {
        &self.track
    }

    /// Starts on other settings or another track. It must have been [stopped](Self::stop_at) first.
    ///
    /// With nothing recorded, bits come at the rate of the `zone`.
    pub fn set_up(&mut self, settings: Settings, track: Track, zone: Zone) {
        let size = Some(track.bytes().len()).filter(|&size| size > 0);
        self.plan.length = 8 * size.unwrap_or(zone.track_size()) as u64;
        self.plan.position = self.angle * self.plan.length / TURN;
        (self.settings, self.track) = (settings, track);
        self.plan_run();
    }

    /// The next cycle at which a byte may be complete, or a sync mark begin or end.
    #[inline]
    pub fn next_change(&self) -> Cycle {
        self.plan.ends
    }

    /// Takes in every run of bits that has ended by cycle `now`.
    pub fn catch_up(&mut self, now: Cycle) {
        while self.plan.ends <= now {
            if now - self.plan.ends > LONG_UNWATCHED {
                self.skim(now);
            }
            self.pass(self.plan.count, self.plan.ends);
        }
    }

    /// Passes over plain bytes that nobody has looked at, and plans the last of them that ends by cycle `now`.
    #[inline(never)]
    fn skim(&mut self, mut now: Cycle) {
        // Of the announcements, only the last matters, and the first that is not ignored.
        let has_first = self
            .overflows
            .is_some_and(|(first, _)| first > self.ignored_until);
        if self.settings.signals_bytes && !has_first {
            now = now.min(self.ignored_until);
        }
        if self.plan.count != BYTE || now < self.plan.ends {
            return;
        }
        let length = self.plan.length;
        let end = ((self.angle + now - self.now) * length / TURN).min(length - 1);
        let (mut position, mut latest, mut planned) =
            (self.plan.position, self.bits, self.plan.bits);
        while position + 2 * u64::from(BYTE) <= end {
            let passed = (latest << BYTE | u16::from(planned)) & SYNC;
            let next = self.byte_from(position + u64::from(BYTE));
            if may_sync(passed, next) {
                break;
            }
            (position, latest, planned) = (position + u64::from(BYTE), passed, next);
        }
        if position > self.plan.position {
            let angle = (position * TURN).div_ceil(length);
            self.now += angle - std::mem::replace(&mut self.angle, angle);
            (self.plan.position, self.bits) = (position, latest);
            self.plan_run();
        }
    }

    /// Takes in every bit that has passed by cycle `now`.
    pub fn stop_at(&mut self, now: Cycle) {
        self.catch_up(now);
        if self.settings.is_turning {
            let position = (self.angle + now - self.now) * self.plan.length / TURN;
            self.pass((position - self.plan.position) as u8, now);
        }
        self.now = now;
        if self.ignored_until <= now {
            let ignored_until = std::mem::take(&mut self.ignored_until);
            self.drop_overflows(ignored_until);
        }
    }

    /// The last whole byte.
    #[inline]
    pub fn byte(&self) -> u8 {
        self.byte
    }

    #[inline]
    pub fn is_on_sync(&self) -> bool {
        self.bits == SYNC && !self.settings.is_writing
    }

    /// Whether a byte has been announced since the last call.
    #[inline]
    pub fn take_signal(&mut self) -> bool {
        std::mem::take(&mut self.has_signalled)
    }

    /// Whether an announcement has reached the V flag by cycle `now`, since the last call.
    #[inline]
    pub fn take_overflow(&mut self, now: Cycle) -> bool {
        self.drop_overflows(self.ignored_until);
        self.drop_overflows(now)
    }

    /// The same, for a CPU that does not care. The head need not have caught up.
    #[inline]
    pub fn ignore_overflows_until(&mut self, now: Cycle) {
        self.ignored_until = now;
    }

    #[inline]
    fn drop_overflows(&mut self, now: Cycle) -> bool {
        let Some((_, last)) = self.overflows.filter(|&(first, _)| first <= now) else {
            return false;
        };
        self.overflows = (last > now).then_some((last, last));
        true
    }

    /// Moves on to cycle `now`, by when the first `count` bits of the plan have passed.
    #[inline]
    fn pass(&mut self, count: u8, now: Cycle) {
        if self.settings.is_writing && count > 0 {
            self.write_bit();
        }
        self.bits = (self.bits << count | u16::from(self.plan.bits) >> (BYTE - count)) & SYNC;
        // A sync mark holds the counter at 0, so a byte begins with the first bit after it.
        self.count = if self.is_on_sync() {
            0
        } else {
            self.count + count
        };
        if self.count == BYTE {
            self.finish_byte(now);
        }
        self.plan.position += u64::from(count);
        self.angle += now - std::mem::replace(&mut self.now, now);
        if self.angle >= TURN {
            self.angle -= TURN;
            self.plan.position -= self.plan.length;
            self.turns = self.turns.wrapping_add(1);
        }
        self.plan_run();
    }

    #[cold]
    fn write_bit(&mut self) {
        let bit = self.byte << self.count & 0x80 != 0;
        self.track.set_bit(self.plan.position as usize, bit);
    }

    #[inline]
    fn finish_byte(&mut self, now: Cycle) {
        self.count = 0;
        self.byte = if self.settings.is_writing {
            self.settings.next_byte
        } else {
            self.bits as u8
        };
        if self.settings.signals_bytes {
            let arrives = now + OVERFLOW_DELAY;
            self.drop_overflows(self.ignored_until);
            self.overflows = Some((self.overflows.map_or(arrives, |(first, _)| first), arrives));
            self.has_signalled = true;
        }
    }

    /// Plans the rest of the byte as one run, unless it is being written or touches a sync mark.
    #[inline]
    fn plan_run(&mut self) {
        let position = self.plan.position;
        let bits = self.byte_from(position);
        let count = if may_sync(self.bits, bits) || self.settings.is_writing {
            1
        } else {
            BYTE - self.count
        };
        (self.plan.bits, self.plan.count) = (bits, count);
        self.plan.ends = if self.settings.is_turning {
            let angle = ((position + u64::from(count)) * TURN).div_ceil(self.plan.length);
            self.now + angle - self.angle
        } else {
            NEVER
        };
    }

    /// The eight bits from this one on.
    #[inline]
    fn byte_from(&self, position: u64) -> u8 {
        let index = (position / 8) as usize;
        let pair = u16::from_be_bytes([self.recorded(index), self.recorded(index + 1)]);
        (pair << (position % 8) >> 8) as u8
    }

    /// A byte of the track, or of its next turn. Where no flux changes, the amplifier makes up ones of its own.
    #[inline]
    fn recorded(&self, index: usize) -> u8 {
        match self.track.bytes().get(index) {
            Some(&byte @ 1..) => byte,
            _ if 8 * index as u64 == self.plan.length => match self.track.bytes().first() {
                Some(&byte @ 1..) => byte,
                _ => noise(0, self.turns.wrapping_add(1)),
            },
            _ => noise(index, self.turns),
        }
    }
}

/// Whether the `next` bits go on from the `latest` to make a sync mark.
#[inline]
fn may_sync(latest: u16, next: u8) -> bool {
    latest.trailing_ones() + next.leading_ones() >= SYNC.count_ones()
}

/// Bits that differ from place to place and from turn to turn, and never make a sync mark.
fn noise(index: usize, turn: u8) -> u8 {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    const APART: u8 = 0b0101_0110;
    let mixed = (index as u32 ^ u32::from(turn) << 16).wrapping_mul(GOLDEN_RATIO);
    ((mixed ^ mixed >> 15).wrapping_mul(GOLDEN_RATIO) >> 24) as u8 & APART
}
