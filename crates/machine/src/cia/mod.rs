//! The 6526 and 8521 Complex Interface Adapters: two ports, two timers, a clock and a serial register.
//!
//! [`Cia::tick`] describes one cycle. Catching up skips the stretches in which ticks only count down.

mod interrupts;
mod shifter;
#[cfg(test)]
mod tests;
mod time_of_day;
mod timer;

use breadbin_state::{Fields, Record};

use crate::cache::Cache;
use crate::{Config, Cycle, NEVER};
use interrupts::{Event, Interrupts};
use shifter::Shifter;
use time_of_day::TimeOfDay;
use timer::Timer;

const PORT_A: u8 = 0x0;
const PORT_B: u8 = 0x1;
const DIRECTION_A: u8 = 0x2;
const DIRECTION_B: u8 = 0x3;
const TIMER_A_LOW: u8 = 0x4;
const TIMER_A_HIGH: u8 = 0x5;
const TIMER_B_LOW: u8 = 0x6;
const TIMER_B_HIGH: u8 = 0x7;
const TENTHS: u8 = 0x8;
const HOURS: u8 = 0xb;
const SERIAL_DATA: u8 = 0xc;
const INTERRUPT_CONTROL: u8 = 0xd;
const CONTROL_A: u8 = 0xe;
const REGISTERS: u8 = 0x10;

const A_COUNTS_CNT: u8 = 0x20;
const A_SERIAL_SENDS: u8 = 0x40;
const A_FIFTY_HERTZ: u8 = 0x80;
const B_COUNTS_CNT: u8 = 0x20;
const B_COUNTS_A: u8 = 0x40;
const B_SETS_ALARM: u8 = 0x80;

const TIMER_A_PIN: u8 = 0x40;
const TIMER_B_PIN: u8 = 0x80;

#[derive(Clone, Debug, PartialEq)]
pub struct Cia {
    /// The cycle whose access comes next; its tick follows that access.
    now: Cycle,
    data: [u8; 2],
    direction: [u8; 2],
    a: Timer,
    b: Timer,
    time_of_day: TimeOfDay,
    shifter: Shifter,
    interrupts: Interrupts,
    /// Until this cycle, ticks do nothing but count down.
    steady_until: Cache<Cycle>,
}

impl Cia {
    pub fn new(config: Config, now: Cycle) -> Self {
        Self {
            now,
            data: [0; 2],
            direction: [0; 2],
            a: Timer::default(),
            b: Timer::default(),
            time_of_day: TimeOfDay::new(config.standard, now),
            shifter: Shifter::default(),
            interrupts: Interrupts::new(config.model),
            steady_until: Cache(0),
        }
    }

    /// Whether reading `register` gives the levels on port A's pins.
    pub fn is_port_a(register: u8) -> bool {
        register % REGISTERS == PORT_A
    }

    /// The levels that the chip drives on port A.
    #[inline]
    pub fn port_a(&self) -> u8 {
        self.data[0] | !self.direction[0]
    }

    /// Writes port A's data or direction register, unless that would change a pin in `kept`. Says whether it did.
    #[inline]
    pub fn write_port_a_keeping(&mut self, register: u8, value: u8, kept: u8) -> bool {
        let (data, direction) = match register % REGISTERS {
            PORT_A => (value, self.direction[0]),
            _ => (self.data[0], value),
        };
        let keeps_pins = ((data | !direction) ^ self.port_a()) & kept == 0;
        if keeps_pins {
            (self.data[0], self.direction[0]) = (data, direction);
        }
        keeps_pins
    }

    /// Whether reading `register` is sure neither to move the interrupt line nor to bring an interrupt nearer.
    pub fn is_quiet_read(&self, register: u8) -> bool {
        register % REGISTERS != INTERRUPT_CONTROL || !self.irq()
    }

    /// The levels that the chip drives on ports A and B. Inputs float high.
    pub fn ports(&self) -> [u8; 2] {
        let [a, mut b] = [0, 1].map(|port| self.data[port] | !self.direction[port]);
        for (timer, pin) in [(&self.a, TIMER_A_PIN), (&self.b, TIMER_B_PIN)] {
            if let Some(high) = timer.pin() {
                b = if high { b | pin } else { b & !pin };
            }
        }
        [a, b]
    }

    /// Whether the chip is pulling its interrupt line low.
    pub fn irq(&self) -> bool {
        self.interrupts.irq()
    }

    /// The earliest later cycle at which [`irq`](Self::irq) may change without an access.
    pub fn next_irq(&self) -> Cycle {
        let enabled = |event| self.interrupts.is_enabled(event);
        if self.is_settled() && self.irq() {
            return NEVER;
        }
        let a_matters = enabled(Event::TimerA)
            || enabled(Event::TimerB) && self.b_counts_a()
            || self.shifter.is_busy();
        let quiet = self.quiet_ticks(a_matters, enabled(Event::TimerB), enabled(Event::Alarm));
        let delay = Cycle::from(self.is_settled() && self.interrupts.is_slow());
        quiet.saturating_add(self.now + 1 + delay)
    }

    /// A falling edge on the FLAG pin.
    pub fn pulse_flag(&mut self) {
        self.interrupts.latch(Event::Flag);
        self.steady_until = Cache(0);
    }

    /// Whether an edge on FLAG is waiting to be acknowledged.
    pub fn has_flag_event(&self) -> bool {
        self.interrupts.is_latched(Event::Flag)
    }

    /// Does all that precedes the CPU's access in cycle `now`.
    #[inline]
    pub fn catch_up(&mut self, now: Cycle) {
        if now <= self.steady_until.0 {
            let ticks = now - std::mem::replace(&mut self.now, now);
            self.a.count_down(ticks);
            self.b.count_down(ticks);
        } else {
            self.run(now);
        }
    }

    fn run(&mut self, now: Cycle) {
        while self.now < now {
            // An underflow whose flag is already latched changes nothing outside its timer.
            let news = |event| !self.interrupts.is_latched(event);
            let a_matters = news(Event::TimerA) || self.b_counts_a() || self.shifter.is_busy();
            match self
                .quiet_ticks(a_matters, news(Event::TimerB), true)
                .min(now - self.now)
            {
                0 => self.tick(),
                quiet => {
                    self.a.advance(quiet);
                    self.b.advance(quiet);
                    self.now += quiet;
                }
            }
        }
        if self.a.is_steady() && self.b.is_steady() {
            self.steady_until.0 = now + self.quiet_ticks(true, true, true);
        }
    }

    /// What a read would give. `levels` turns what the chip drives on its ports into what is on the pins.
    #[inline]
    pub fn peek(&self, register: u8, levels: impl FnOnce([u8; 2]) -> [u8; 2]) -> u8 {
        let register = register % REGISTERS;
        let half = usize::from(register % 2);
        // Programs poll these, and a host predicts comparisons better than a jump through a table.
        if register == INTERRUPT_CONTROL {
            self.interrupts.peek(self.now)
        } else if register <= PORT_B {
            levels(self.ports())[half]
        } else if (TIMER_A_LOW..TIMER_B_LOW).contains(&register) {
            self.a.counter()[half]
        } else {
            self.peek_rare(register)
        }
    }

    fn peek_rare(&self, register: u8) -> u8 {
        let half = usize::from(register % 2);
        match register {
            DIRECTION_A | DIRECTION_B => self.direction[half],
            TIMER_B_LOW | TIMER_B_HIGH => self.b.counter()[half],
            TENTHS..=HOURS => self.time_of_day.peek(usize::from(register - TENTHS)),
            SERIAL_DATA => self.shifter.data(),
            CONTROL_A => self.a.control(),
            _ => self.b.control(),
        }
    }

    /// The side effect of a read.
    pub fn note_read(&mut self, register: u8) {
        match register % REGISTERS {
            register @ TENTHS..=HOURS => self.time_of_day.note_read(usize::from(register - TENTHS)),
            INTERRUPT_CONTROL => self.interrupts.acknowledge(self.now),
            _ => {}
        }
    }

    pub fn write(&mut self, register: u8, value: u8) {
        let register = register % REGISTERS;
        if register > DIRECTION_B {
            self.steady_until = Cache(0);
        }
        let half = usize::from(register % 2);
        match register {
            PORT_A | PORT_B => self.data[half] = value,
            DIRECTION_A | DIRECTION_B => self.direction[half] = value,
            TIMER_A_LOW => self.a.write_low(value),
            TIMER_A_HIGH => self.a.write_high(value),
            TIMER_B_LOW => self.b.write_low(value),
            TIMER_B_HIGH => self.b.write_high(value),
            TENTHS..=HOURS if self.b.control() & B_SETS_ALARM != 0 => {
                self.time_of_day
                    .write_alarm(usize::from(register - TENTHS), value);
            }
            TENTHS..=HOURS => self
                .time_of_day
                .write_time(usize::from(register - TENTHS), value),
            SERIAL_DATA => self.shifter.write(value),
            INTERRUPT_CONTROL => self.interrupts.write(self.now, value),
            CONTROL_A => {
                self.a.write_control(value, A_COUNTS_CNT);
                self.shifter.set_sending(value & A_SERIAL_SENDS != 0);
            }
            _ => self.b.write_control(value, B_COUNTS_CNT | B_COUNTS_A),
        }
    }

    /// One whole cycle.
    fn tick(&mut self) {
        let a = self.a.tick();
        let gate_open = self.b.control() & B_COUNTS_CNT == 0 || self.shifter.clock_pin();
        if a && self.b_counts_a() && gate_open {
            self.b.pulse();
        }
        let b = self.b.tick();
        let alarm = self
            .time_of_day
            .tick(self.now, self.a.control() & A_FIFTY_HERTZ != 0);
        let serial = self.shifter.tick(a, self.a.has_loaded());

        let events = [
            (a, Event::TimerA),
            (b, Event::TimerB),
            (alarm, Event::Alarm),
            (serial, Event::Serial),
        ];
        self.interrupts.tick(
            self.now,
            events
                .into_iter()
                .map(|(fired, event)| u8::from(fired) * event as u8)
                .sum(),
        );
        self.now += 1;
    }

    /// How many ticks will surely pass before one of the named units, or a change already under way, acts.
    #[inline]
    fn quiet_ticks(&self, timer_a: bool, timer_b: bool, time_of_day: bool) -> Cycle {
        if !self.is_settled() {
            return 0;
        }
        let only_if = |matters: bool, ticks: Cycle| if matters { ticks } else { NEVER };
        only_if(timer_a, self.a.ticks_to_underflow())
            .min(only_if(timer_b, self.b.ticks_to_underflow()))
            .min(only_if(
                time_of_day,
                self.time_of_day.next_change().saturating_sub(self.now),
            ))
    }

    fn is_settled(&self) -> bool {
        self.interrupts.is_settled() && self.shifter.is_settled()
    }

    fn b_counts_a(&self) -> bool {
        self.b.is_started() && self.b.control() & B_COUNTS_A != 0
    }
}

impl Record for Cia {
    fn fields(&mut self, fields: &mut Fields) {
        let now = self.now;
        fields.any("data", &mut self.data);
        fields.any("direction", &mut self.direction);
        fields.any("timer_a", &mut self.a);
        fields.any("timer_b", &mut self.b);
        fields.group("time_of_day", |fields| self.time_of_day.fields(fields, now));
        fields.any("serial", &mut self.shifter);
        fields.group("interrupts", |fields| self.interrupts.fields(fields, now));
    }
}
