//! Where the machine's sound goes: to a speaker or to a file.

#[cfg(feature = "desktop")]
mod queue;
#[cfg_attr(not(feature = "desktop"), path = "no_speaker.rs")]
mod speaker;
mod wav;

pub use speaker::Speaker;
pub use wav::Wav;
