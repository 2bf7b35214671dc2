//! Timing several ways of doing the same work.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;

const ROUNDS: usize = 5;

/// A way of doing the work: its name, and a function from the starting state to the final one.
pub type Entrant<'a, Start, End> = (&'static str, &'a dyn Fn(Start) -> End);

/// One figure. It displays as `NAME NUMBER MHz`.
pub struct Speed {
    name: &'static str,
    megahertz: f64,
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {:.1} MHz", self.name, self.megahertz)
    }
}

/// The best speed of each entrant over `cycles` of work, provided that all end in the same state.
///
/// They take turns and are timed by processor time, so that a busy host treats them alike.
pub fn race<Start: Clone, End: PartialEq>(
    start: &Start,
    cycles: u64,
    entrants: &[Entrant<Start, End>],
) -> Result<Vec<Speed>> {
    let mut best = vec![Duration::MAX; entrants.len()];
    let mut expected = None;
    for _ in 0..ROUNDS {
        for ((name, work), best) in entrants.iter().zip(&mut best) {
            let start = start.clone();
            let clock = ThreadTime::now();
            let end = work(start);
            *best = clock.elapsed().min(*best);
            ensure!(
                expected.as_ref().is_none_or(|expected| *expected == end),
                "`{name}` ends in a different state from `{}`, so their speeds cannot be compared",
                entrants[0].0
            );
            expected = Some(end);
        }
    }
    let speed = |(&(name, _), time): (&Entrant<_, _>, Duration)| Speed {
        name,
        megahertz: cycles as f64 / time.max(Duration::from_nanos(1)).as_secs_f64() / 1e6,
    };
    Ok(entrants.iter().zip(best).map(speed).collect())
}
