//! Keeps lazy chips in step with the CPU: brings each up to date, and notes when it next needs that.

use std::ops::Range;

use super::Board;
use super::chips::{CIA1, CIA2};
use crate::sid::Sid;
use crate::{Cycle, NEVER};

/// Programs often change the banking for only a few cycles, so the shortcut is not remade at once.
/// Remaking it costs as much as stepping this many cycles.
const CYCLES_BEFORE_REMAKING: Cycle = 40;

/// When each chip next needs catching up. A moment may be early, but never late; by default all are due at once.
#[derive(Clone, Default)]
pub struct Schedule {
    /// The current or next run of cycles for which the VIC-II takes the bus.
    pub stall: Range<Cycle>,
    /// The VIC-II's next interrupt, or the end of `stall` if that is sooner.
    pub vic: Cycle,
    pub cias: [Cycle; 2],
    /// A capacitor running out: a port pin's, the RESTORE pulse's or a cartridge's.
    pub decay: Cycle,
    /// The tape's next pulse.
    pub tape: Cycle,
    pub drive: Cycle,
}

impl Schedule {
    /// Has the VIC-II asked again in time, if the next stall may be other than foreseen from this moment on.
    #[inline]
    pub fn doubt_stalls_from(&mut self, moment: Cycle) {
        if moment <= self.stall.end {
            let due = moment.min(self.stall.start);
            (self.stall, self.vic) = (due..due, self.vic.min(due));
        }
    }

    #[inline]
    pub fn next_event(&self) -> Cycle {
        self.vic.min(self.next_event_beyond_vic())
    }

    #[inline]
    pub fn next_event_beyond_vic(&self) -> Cycle {
        self.cias[CIA1]
            .min(self.cias[CIA2])
            .min(self.decay)
            .min(self.tape)
            .min(self.drive)
    }
}

impl Board {
    /// Catches up every chip that is due, and renews its forecast.
    #[inline]
    pub fn attend(&mut self) {
        if self.now >= self.schedule.tape {
            self.attend_to_tape();
        }
        if self.now >= self.schedule.vic {
            self.catch_up_vic();
            self.plan_vic();
        }
        for (cia, due) in self.chips.cias.iter_mut().zip(&mut self.schedule.cias) {
            if self.now >= *due {
                cia.catch_up(self.now);
                *due = cia.next_irq();
            }
        }
        if self.now >= self.schedule.decay {
            self.catch_up_capacitors();
        }
        if self.now >= self.schedule.drive {
            self.attend_to_drive();
        }
    }

    /// Brings up to date all that changes when a capacitor has charged or emptied.
    pub fn catch_up_capacitors(&mut self) {
        let now = self.now;
        self.change_expansion(|port| port.catch_up(now));
        self.plan_decay();
    }

    /// Whether the VIC-II wants the bus in this cycle.
    #[inline]
    pub fn is_ba_low(&self) -> bool {
        self.now >= self.schedule.stall.start
    }

    /// Brings every chip up to date, as the host expects to find them between runs.
    pub fn catch_up(&mut self) {
        self.attend();
        self.catch_up_vic();
        for cia in &mut self.chips.cias {
            cia.catch_up(self.now);
        }
        self.sid();
        if let Some(deck) = &mut self.chips.deck {
            deck.catch_up(self.now);
        }
        self.chips.serial.catch_up(self.now);
    }

    /// Whether the CPU may run through the shortcut, which is remade if it is time to.
    #[inline]
    pub fn has_shortcut(&mut self) -> bool {
        if self.shortcut_due.take_if(|due| self.now >= *due).is_some() {
            self.shortcut.follow_layout(&self.memory, &self.watches);
        }
        self.shortcut_due.is_none()
    }

    /// The SID, caught up.
    pub fn sid(&mut self) -> &mut Sid {
        self.chips.sid.catch_up(self.now);
        &mut self.chips.sid
    }

    /// Catches the VIC-II up if the access `needs` that, or falls in a stall.
    ///
    /// It fetches all but graphics during stalls only, and is caught up at the end of each.
    #[inline]
    pub(super) fn catch_up_vic_if(&mut self, needs: bool) {
        if needs || self.is_ba_low() {
            self.catch_up_vic();
        }
    }

    pub fn catch_up_vic(&mut self) {
        self.chips
            .vic
            .catch_up(self.now, &self.memory.video(&self.layout));
    }

    pub fn plan_vic(&mut self) {
        let vic = &self.chips.vic;
        self.schedule.stall = vic.next_stall();
        self.schedule.vic = vic.next_irq().min(self.schedule.stall.end);
        self.guard_graphics();
    }

    #[inline]
    pub(super) fn guard_graphics(&mut self) {
        let pages = self.chips.vic.graphics_on_show();
        self.shortcut.guard_graphics(&self.memory, pages);
    }

    pub(super) fn plan_decay(&mut self) {
        self.shortcut
            .set_port_registers(self.memory.port.registers(self.now));
        let restore_ends = if self.now < self.chips.restore_ends {
            self.chips.restore_ends
        } else {
            NEVER
        };
        self.schedule.decay = restore_ends
            .min(self.memory.port.next_fade(self.now))
            .min(self.memory.expansion.next_change());
    }

    pub(super) fn follow_banking(&mut self) {
        self.layout = self.memory.layout();
        self.shortcut_due = (!self.shortcut.fits(&self.layout)).then(|| {
            let delay = if self.shortcut.must_copy_for(&self.layout) {
                CYCLES_BEFORE_REMAKING
            } else {
                0
            };
            self.shortcut_due.unwrap_or(self.now + delay)
        });
        self.plan_decay();
    }

    /// Follows a change in a CIA, or in what is wired to its ports.
    pub(super) fn follow_cia(&mut self, number: usize) {
        self.schedule.cias[number] = self.chips.cias[number].next_irq();
        if number == CIA1 {
            self.follow_light_pen();
        } else {
            self.follow_serial_bus();
            self.follow_video_bank();
        }
    }

    fn follow_light_pen(&mut self) {
        let light_pen_low = self.chips.light_pen_is_low();
        if std::mem::replace(&mut self.chips.light_pen_low, light_pen_low) != light_pen_low {
            self.catch_up_vic();
            self.chips.vic.set_light_pen(light_pen_low);
            self.plan_vic();
        }
    }

    fn follow_video_bank(&mut self) {
        if self.memory.video_bank != self.chips.video_bank() {
            self.catch_up_vic();
            self.memory.video_bank = self.chips.video_bank();
            self.plan_vic();
        }
    }
}
