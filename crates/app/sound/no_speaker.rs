//! The speaker of a build without the `desktop` feature.

/// Has no values: there is nothing to play through.
pub enum Speaker {}

impl Speaker {
    /// Says that there will be no sound.
    pub fn open() -> Option<Speaker> {
        crate::streams::report("breadbin: no sound: built without the desktop feature");
        None
    }

    pub fn sample_rate(&self) -> u32 {
        match *self {}
    }

    pub fn play(&mut self, _samples: &[i16]) {
        match *self {}
    }
}
