//! The analogue half: from the voices' digital state to samples.
//!
//! Nothing here runs once per cycle. A voice's output is a chain of straight stretches
//! ([`outline`]); each corner between two is drawn band-limited, directly at the sample rate
//! ([`trace`]); and the three traces go through the filter and the volume control ([`mixer`]). So
//! the cost follows the corners and the samples.
//!
//! Every decision is tied to a cycle or a sample, never to a call, so the samples are the same
//! however the time is split.

mod mixer;
mod outline;
mod trace;

use std::array;

use super::voice::{VOICE_COUNT, Voice, Voices};
use super::{Chip, FOREVER};
use crate::Cycle;
use mixer::Mixer;
use outline::Stretch;
use trace::{BLOCK, BLOCK_END, Position, SAMPLE, Trace};

/// Turns a chip's activity into sound, a block of samples at a time.
#[derive(Clone)]
pub struct Renderer {
    sample_rate: u32,
    timeline: Timeline,
    pens: [Pen; VOICE_COUNT],
    /// The volume is band-limited like a voice, because programs play samples through it.
    volume: Trace,
    mixer: Mixer,
    /// How many samples of this block have gone to `output`.
    mixed: usize,
    output: Vec<i16>,
}

impl Renderer {
    pub fn new(chip: &Chip, sample_rate: u32) -> Renderer {
        let mixer = Mixer::new(chip.model, sample_rate, chip.mixer_registers);
        Renderer {
            sample_rate,
            timeline: Timeline::new(chip.clock, 0, cycle_length(chip, sample_rate)),
            pens: array::from_fn(|_| Pen::new(chip.clock)),
            volume: Trace::level(mixer.volume()),
            mixer,
            mixed: 0,
            output: Vec::new(),
        }
    }

    pub fn set_sample_rate(&mut self, chip: &Chip, sample_rate: u32) {
        if sample_rate != self.sample_rate {
            let position = self.mix_until(chip.clock);
            self.sample_rate = sample_rate;
            self.timeline = Timeline::new(chip.clock, position, cycle_length(chip, sample_rate));
            self.mixer.set(sample_rate, chip.mixer_registers);
            (0..VOICE_COUNT).for_each(|voice| self.disturb(voice, chip.clock));
        }
    }

    /// Follows a write to `$D415` to `$D418`.
    pub fn set_mixer(&mut self, registers: [u8; 4], now: Cycle) {
        let position = self.timeline.position(now);
        if self.mixer.differs_beyond_volume(registers) {
            self.mix_until(now);
        }
        self.mixer.set(self.sample_rate, registers);
        self.volume.turn(position, self.mixer.volume(), 0.0);
    }

    /// Has `voice` looked at afresh in the cycle after `now`, because something other than time has
    /// changed it.
    pub fn disturb(&mut self, voice: usize, now: Cycle) {
        self.pens[voice].disturb(now);
    }

    /// Advances the voices from `now` by up to `cycles`, drawing them, and returns how far they
    /// went.
    pub fn play(&mut self, voices: &mut Voices, now: Cycle, cycles: u64) -> u64 {
        let end = self.timeline.block_end.min(now + cycles);
        for (pen, voice) in self.pens.iter_mut().zip(voices.iter_mut()) {
            pen.follow(voice, &self.timeline, now, end);
        }
        if end == self.timeline.block_end {
            self.finish_block();
        }
        end - now
    }

    pub fn take_samples(&mut self, now: Cycle, into: &mut Vec<i16>) {
        self.mix_until(now);
        into.append(&mut self.output);
    }

    fn finish_block(&mut self) {
        self.mix(BLOCK);
        self.mixed = 0;
        self.timeline = self.timeline.next_block();
        self.pens.iter_mut().for_each(|pen| pen.trace.next_block());
        self.volume.next_block();
        self.mixer.forget_the_inaudible();
    }

    /// Mixes the samples that nothing after `now` can change, and returns the position of `now`.
    fn mix_until(&mut self, now: Cycle) -> Position {
        let position = self.timeline.position(now);
        self.mix(trace::sample_at(position));
        position
    }

    fn mix(&mut self, end: usize) {
        let voices = self.pens.each_mut().map(|pen| &mut pen.trace);
        self.mixer
            .mix(voices, &mut self.volume, self.mixed..end, &mut self.output);
        self.mixed = end;
    }
}

/// Rounded up, so that a whole second never falls short of its last sample.
fn cycle_length(chip: &Chip, sample_rate: u32) -> Position {
    Position::from(sample_rate) * SAMPLE / Position::from(chip.standard.clock_hz()) + 1
}

/// Places cycles in the current block.
#[derive(Clone)]
struct Timeline {
    origin: Cycle,
    origin_position: Position,
    cycle_length: Position,
    /// The first cycle that lies beyond the block.
    block_end: Cycle,
}

impl Timeline {
    fn new(origin: Cycle, origin_position: Position, cycle_length: Position) -> Timeline {
        let cycles_left = (BLOCK_END - origin_position) / cycle_length + 1;
        Timeline {
            origin,
            origin_position,
            cycle_length,
            block_end: origin + cycles_left as u64,
        }
    }

    fn next_block(&self) -> Timeline {
        Timeline::new(
            self.block_end,
            self.position(self.block_end) - BLOCK_END,
            self.cycle_length,
        )
    }

    fn position(&self, cycle: Cycle) -> Position {
        self.origin_position + (cycle - self.origin) as Position * self.cycle_length
    }
}

/// Draws one voice, visiting it only in the cycles in which its waveform or its level turns a
/// corner.
#[derive(Clone)]
struct Pen {
    trace: Trace,
    waveform_due: Cycle,
    level_due: Cycle,
}

impl Pen {
    fn new(now: Cycle) -> Pen {
        Pen {
            trace: Trace::level(0.0),
            waveform_due: FOREVER,
            level_due: now + 1,
        }
    }

    fn disturb(&mut self, now: Cycle) {
        self.level_due = now + 1;
    }

    fn follow(&mut self, voice: &mut Voice, timeline: &Timeline, start: Cycle, end: Cycle) {
        let (mut oscillator_clock, mut envelope_clock) = (start, start);
        while let now = self.waveform_due.min(self.level_due)
            && now <= end
        {
            if now == self.level_due {
                voice.envelope.advance(now - envelope_clock);
                envelope_clock = now;
                self.level_due = now + voice.envelope.cycles_to_change();
            }
            voice.oscillator.advance(now - oscillator_clock);
            oscillator_clock = now;

            let stretch = Stretch::of(voice);
            self.waveform_due = now + stretch.cycles;
            let age = timeline.cycle_length * Position::from(stretch.age)
                / Position::from(outline::CYCLE);
            let slope = stretch.slope / trace::in_samples(timeline.cycle_length);
            self.trace
                .turn(timeline.position(now) - age, stretch.value, slope);
        }
        voice.oscillator.advance(end - oscillator_clock);
        voice.envelope.advance(end - envelope_clock);
    }
}
