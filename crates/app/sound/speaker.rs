//! The host's sound device.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Stream, SupportedBufferSize};

use super::queue::{self, Feed, GULPS_PER_SECOND};

/// The pause after a device's error, without which cpal would retry in a busy loop.
const RETRY: Duration = Duration::from_millis(1);

/// Plays the machine's sound while it runs at real speed.
pub struct Speaker {
    feed: Feed,
    /// Plays until it is dropped.
    _stream: Stream,
}

impl Speaker {
    /// Opens the default device, or says in one line that there will be no sound.
    pub fn open() -> Option<Speaker> {
        // Left alone, ALSA prints a screenful of its own about a missing device.
        #[cfg(target_os = "linux")]
        let _alsa_messages = alsa::Output::local_error_handler();
        Speaker::connect()
            .inspect_err(|error| {
                crate::streams::report(format_args!("breadbin: no sound: {error}"))
            })
            .ok()
    }

    /// The rate at which to render the next frame. It wanders a little, to follow the device's
    /// clock.
    pub fn sample_rate(&self) -> u32 {
        self.feed.sample_rate()
    }

    /// Queues one frame's samples, and never waits.
    pub fn play(&mut self, samples: &[i16]) {
        self.feed.push(samples);
    }

    fn connect() -> Result<Speaker> {
        let device = cpal::default_host()
            .default_output_device()
            .context("there is no output device")?;
        let supported = device.default_output_config()?;
        let mut config = supported.config();
        if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
            config.buffer_size =
                BufferSize::Fixed((config.sample_rate / GULPS_PER_SECOND).max(min).min(max));
        }
        let (feed, mut drain) = queue::new(config.sample_rate);
        let channels = config.channels.into();
        // A glitch passes by itself and a lost device only means silence: neither is worth spoiling
        // the terminal.
        let stream = device.build_output_stream(
            config,
            move |out, _| drain.fill(out, channels),
            |_| thread::sleep(RETRY),
            None,
        )?;
        stream.play()?;
        Ok(Speaker {
            feed,
            _stream: stream,
        })
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::env;
    use std::process::Command;

    use super::*;

    /// ALSA writes past the test harness, so the test runs itself again, with no devices
    /// configured.
    #[test]
    fn a_missing_device_is_reported_in_one_line() -> Result<()> {
        const CONFIGURATION: &str = "ALSA_CONFIG_PATH";
        const EMPTY: &str = "/dev/null";
        if env::var_os(CONFIGURATION).is_some_and(|path| path == EMPTY) {
            assert!(Speaker::open().is_none());
            return Ok(());
        }
        let run = Command::new(env::current_exe()?)
            .args(["--exact", "--nocapture"])
            .arg(thread::current().name().context("an unnamed test")?)
            .env(CONFIGURATION, EMPTY)
            .output()?;
        let said = String::from_utf8(run.stderr)?;
        assert!(run.status.success());
        assert!(said.starts_with("breadbin: no sound: "), "{said}");
        assert_eq!(said.lines().count(), 1, "{said}");
        Ok(())
    }
}
