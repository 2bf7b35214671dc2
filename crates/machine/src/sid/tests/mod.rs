//! The chip, tested through its registers.

mod envelope;
mod laziness;
mod noise;
mod oscillator;
mod sound;

use super::control::*;
use super::voice::{self, *};
use super::*;

const MODELS: [Model; 2] = [Model::C64, Model::C64c];
const SECOND: u64 = Standard::Pal.clock_hz() as u64;

/// A chip and its clock. Accesses take no time, and voice registers are the third voice's.
#[derive(Clone)]
struct Bench {
    sid: Sid,
    now: Cycle,
}

impl Bench {
    fn new(model: Model) -> Bench {
        Bench {
            sid: Sid::new(model, Standard::Pal),
            now: 0,
        }
    }

    fn wait(&mut self, cycles: u64) -> &mut Bench {
        self.now += cycles;
        self.sid.catch_up(self.now);
        self
    }

    fn write(&mut self, register: u8, value: u8) -> &mut Bench {
        self.sid.write(register, value);
        self
    }

    fn set(&mut self, register: u8, value: u8) -> &mut Bench {
        self.write(2 * voice::REGISTER_COUNT + register, value)
    }

    fn set_word(&mut self, register: u8, value: u16) -> &mut Bench {
        self.set(register, value as u8)
            .set(register + 1, (value >> 8) as u8)
    }

    /// Writes the control register, and waits as long as the quickest instruction that could
    /// follow.
    fn control(&mut self, value: u8) -> &mut Bench {
        self.set(CONTROL, value).wait(4)
    }

    /// Starts the oscillator from zero; no time has passed since.
    fn start(&mut self, frequency: u16, control: u8) -> &mut Bench {
        self.set_word(FREQUENCY_LOW, frequency)
            .control(TEST)
            .set(CONTROL, control)
    }

    fn osc3(&mut self) -> u8 {
        self.sid.read(OSC3)
    }

    fn env3(&mut self) -> u8 {
        self.sid.read(ENV3)
    }

    /// What `register` reads after each of the next waits of `cycles`.
    fn readings<const N: usize>(&mut self, register: u8, cycles: u64) -> [u8; N] {
        std::array::from_fn(|_| self.wait(cycles).sid.read(register))
    }

    fn cycles_until_level(&mut self, level: u8) -> u64 {
        (1..SECOND)
            .find(|_| self.wait(1).env3() == level)
            .expect("the level within a second")
    }
}

#[test]
fn write_only_registers_read_the_last_byte_on_the_bus_until_it_fades() {
    for (model, holds, fades) in [(Model::C64, 7_000, 1_000), (Model::C64c, 400_000, 200_000)] {
        let mut bench = Bench::new(model);
        assert_eq!(bench.write(0x00, 0xa5).wait(holds).sid.read(0x1f), 0xa5);
        assert_eq!(bench.wait(fades).sid.read(0x00), 0);
        assert_eq!(bench.sid.read(POT_X), 0xff);
        assert_eq!(bench.sid.peek(ENV3), 0);
        assert_eq!(bench.sid.read(0x00), 0xff);
    }
}

#[test]
fn the_registers_repeat_every_32_bytes() {
    let mut bench = Bench::new(Model::C64);
    assert_eq!(
        bench
            .write(0xe0 + 0x12, SAWTOOTH)
            .wait(1)
            .sid
            .read(0x40 + OSC3),
        0x55
    );
}

#[test]
fn reset_clears_all_but_the_phase() {
    let mut bench = Bench::new(Model::C64);
    bench
        .set(SUSTAIN_RELEASE, 0xff)
        .start(0x1000, SAWTOOTH | GATE)
        .wait(0x800)
        .sid
        .reset();
    assert_eq!([bench.env3(), bench.osc3()], [0, 0]);
    assert_eq!(bench.control(SAWTOOTH).wait(1000).osc3(), 0x80);
}
