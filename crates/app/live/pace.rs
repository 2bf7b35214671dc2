//! Keeps frames in step with the wall clock.

use std::thread;
use std::time::{Duration, Instant};

use breadbin_machine::Standard;

/// A longer stall, such as a suspended host, is not made up for.
const MAX_LAG: Duration = Duration::from_millis(250);

/// Deadlines are absolute, so the errors of sleeping do not add up.
pub struct Pace {
    deadline: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self {
            deadline: Instant::now(),
        }
    }

    /// Sleeps until the next frame is due. Gives how many are, which is more than one after a stall.
    pub fn wait(&mut self, standard: Standard) -> u32 {
        let period = period(standard);
        thread::sleep(self.deadline.saturating_duration_since(Instant::now()));
        if self.deadline.elapsed() > MAX_LAG {
            self.deadline = Instant::now();
        }
        let frames = 1 + self.deadline.elapsed().div_duration_f64(period) as u32;
        self.deadline += period * frames;
        frames
    }

    /// Whether any of the present frame's time is left.
    pub fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }
}

fn period(standard: Standard) -> Duration {
    Duration::from_secs(standard.cycles_per_frame().into()) / standard.clock_hz()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_come_at_the_real_machines_rate() {
        for (standard, millihertz) in [(Standard::Pal, 50_125.0), (Standard::Ntsc, 59_826.0)] {
            assert_eq!(
                (1000.0 / period(standard).as_secs_f64()).round(),
                millihertz
            );
        }
    }
}
