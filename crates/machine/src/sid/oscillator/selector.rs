//! The waveform selector, which wires the chosen waveforms to the output lines and so to each
//! other.

use super::{HALF_TURN, Oscillator, STEP};
use crate::Model;
use crate::sid::control::{NOISE, PULSE, RAMPS, RING, SAWTOOTH, TEST};
use crate::sid::waveform::{self, Lines};
use crate::sid::{FOREVER, noise};

impl Oscillator {
    /// The output in this cycle.
    pub fn lines(&self) -> Lines {
        match self.control.waveforms() {
            0 if self.floating_fades_in == 0 => 0,
            0 => self.floating,
            NOISE => self.noise.lines(),
            _ if self.pulse_is_low() => 0,
            waveforms if waveforms & NOISE == 0 => {
                waveform::tone(self.model, waveforms, self.step())
            }
            waveforms if waveforms & RAMPS == 0 => {
                noise::with_pulse(self.model, self.noise.lines())
            }
            _ => self.noise.lines() & self.tone_bits(),
        }
    }

    /// The waveforms' view of `phase`, under the present ring modulation.
    pub fn step_at(&self, phase: u32) -> Lines {
        self.modulated_step(phase, self.leader_high)
    }

    /// For noise, alone or combined, and for floating lines: the output cannot change in fewer
    /// cycles than this.
    pub fn cycles_to_change(&self) -> u64 {
        let unless_over = |cycles: u64| if cycles == 0 { FOREVER } else { cycles };
        if self.control.waveforms() == 0 {
            unless_over(self.floating_fades_in)
        } else if self.control.has(TEST) {
            unless_over(self.noise_fades_in)
        } else if self.noise.is_dead() {
            FOREVER
        } else if !self.control.combines(NOISE) || self.noise.lines() == 0 {
            self.cycles_to_shift()
        } else if self.phase / STEP != self.previous_phase / STEP {
            1
        } else {
            self.cycles_to_shift()
                .min(self.cycles_to_cover(STEP - self.phase % STEP))
        }
    }

    /// Runs with noise among several waveforms, stopping at each cycle in which they may clear more
    /// of it.
    pub(super) fn run_writing_back(&mut self, mut cycles: u64) {
        while cycles > 0 {
            if self.shift_in == 1 {
                self.latch_noise(self.tone_bits());
            }
            self.run(1);
            self.noise.write_back(self.tone_bits());
            let uneventful = self.cycles_to_change().min(cycles) - 1;
            if uneventful > 0 {
                self.run(uneventful);
            }
            cycles -= 1 + uneventful;
        }
    }

    /// As a shift begins, each tapped cell passes on its line rather than its own bit.
    pub(super) fn latch_noise(&mut self, tone_bits: Lines) {
        if self.control.waveforms() == NOISE | PULSE {
            self.noise
                .write_back(noise::latched_with_pulse(self.model, self.noise.lines()));
        }
        if self.control.has(NOISE) {
            self.noise.write_back(tone_bits);
        }
    }

    /// The lines that none of the triangle, sawtooth and pulse drives low.
    fn tone_bits(&self) -> Lines {
        if self.pulse_is_low() {
            0
        } else {
            waveform::ramps(self.control.waveforms(), self.step())
        }
    }

    /// The 8580 latches its triangle and sawtooth, so they show a cycle late.
    fn step(&self) -> Lines {
        match self.model {
            Model::C64 => self.modulated_step(self.phase, self.leader_high),
            Model::C64c => self.modulated_step(self.previous_phase, self.leader_was_high),
        }
    }

    /// Ring modulation flips the bit that folds the triangle.
    fn modulated_step(&self, phase: u32, leader_high: bool) -> Lines {
        let flipped = self.control.has(RING) && !self.control.has(SAWTOOTH) && !leader_high;
        ((phase ^ (u32::from(flipped) * HALF_TURN)) / STEP) as Lines
    }

    fn pulse_is_low(&self) -> bool {
        self.control.has(PULSE) && self.previous_phase < self.pulse_start()
    }
}
