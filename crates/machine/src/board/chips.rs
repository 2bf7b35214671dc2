//! The I/O chips, their places in `$D000-$DFFF`, and what is wired to their pins.

use crate::cia::Cia;
use crate::controls::Controls;
use crate::serial::SerialBus;
use crate::sid::Sid;
use crate::vic::Vic;
use crate::{Config, Cycle, Deck};

/// The light pen shares its pin with the fire button of control port 1.
const LIGHT_PEN: u8 = 0x10;
pub const VIDEO_BANK: u8 = 0x03;

/// Scans the keyboard and joysticks, and pulls IRQ.
pub const CIA1: usize = 0;
/// Drives the serial bus, chooses the video bank, and pulls NMI.
pub const CIA2: usize = 1;

/// What an address in the I/O block selects.
#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Vic,
    Sid,
    ColourRam,
    Cia(usize),
    Expansion,
}

impl Device {
    /// Ranges rather than pages, since a host predicts comparisons better than a jump through a table.
    #[inline(always)]
    pub fn at(address: u16) -> Self {
        match address {
            ..0xd400 => Self::Vic,
            0xd400..0xd800 => Self::Sid,
            0xd800..0xdc00 => Self::ColourRam,
            0xdc00..0xde00 => Self::Cia(usize::from(address >= 0xdd00)),
            0xde00.. => Self::Expansion,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Chips {
    pub vic: Vic,
    pub sid: Sid,
    pub cias: [Cia; 2],
    pub controls: Controls,
    pub serial: SerialBus,
    pub deck: Option<Deck>,
    /// The level that the VIC-II last saw on its light-pen pin.
    pub light_pen_low: bool,
    /// When the pulse from the RESTORE key ends.
    pub restore_ends: Cycle,
}

impl Chips {
    pub fn new(config: Config) -> Self {
        let mut chips = Self {
            vic: Vic::new(config.model, config.standard),
            sid: Sid::new(config.model, config.standard),
            cias: [CIA1, CIA2].map(|_| Cia::new(config, 0)),
            controls: Controls::default(),
            deck: None,
            serial: SerialBus::new(config.standard),
            light_pen_low: false,
            restore_ends: 0,
        };
        chips.drive_serial_bus(0);
        chips
    }

    /// The VIC-II has no reset pin.
    pub fn reset(&mut self, config: Config, now: Cycle) {
        self.sid.reset();
        self.serial.reset(now);
        self.cias.fill(Cia::new(config, now));
    }

    pub fn irq(&self) -> bool {
        self.vic.irq() || self.cias[CIA1].irq()
    }

    pub fn nmi(&self, now: Cycle) -> bool {
        self.cias[CIA2].irq() || now < self.restore_ends
    }

    #[inline]
    pub fn peek_cia(&self, number: usize, register: u8) -> u8 {
        self.cias[number].peek(register, |[a, b]| match number {
            CIA1 => self.controls.levels([a, b]),
            _ => [a & self.serial.levels(), b],
        })
    }

    pub fn light_pen_is_low(&self) -> bool {
        self.controls.levels(self.cias[CIA1].ports())[1] & LIGHT_PEN == 0
    }

    /// Whether scanning the keyboard can move the light pen's pin.
    #[inline]
    pub fn may_move_light_pen(&self) -> bool {
        self.controls.has_key_on(LIGHT_PEN)
    }

    /// The two lines are inverted on their way to the address bus.
    pub fn video_bank(&self) -> u8 {
        !self.cias[CIA2].ports()[0] & VIDEO_BANK
    }

    pub fn drive_serial_bus(&mut self, now: Cycle) {
        self.serial.write(self.cias[CIA2].ports()[0], now);
    }
}
