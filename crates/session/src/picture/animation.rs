//! Records frames as a GIF, storing only what changes.

use std::io::{Error, Result, Write};
use std::ops::Range;

use breadbin_machine::C64;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use salzweg::encoder::GifStyleEncoder;

use super::{PALETTE, WIDTH};

/// Viewers slow a frame down if it lasts fewer hundredths of a second than this.
const SHORTEST_DELAY: u64 = 2;
const LONGEST_DELAY: u64 = u16::MAX as u64;
const BITS_PER_PIXEL: u8 = PALETTE.len().ilog2() as u8;

/// A GIF that is being written.
pub struct GifRecorder<W: Write> {
    encoder: Encoder<W>,
    /// The picture after every change so far.
    picture: Vec<u8>,
    /// The last change and when it came. It is written once the next one shows how long it lasted.
    pending: Option<(Frame<'static>, u64)>,
    /// The time recorded, in hundredths of a second.
    length: f64,
}

impl<W: Write> GifRecorder<W> {
    /// Starts a GIF for the frames of this machine.
    pub fn new(output: W, c64: &C64) -> Result<Self> {
        let height = c64.frame().len() / WIDTH;
        let mut encoder = Encoder::new(output, WIDTH as u16, height as u16, PALETTE.as_flattened())
            .map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        // No pixel has this value, so the first frame differs everywhere.
        let picture = vec![u8::MAX; c64.frame().len()];
        Ok(Self {
            encoder,
            picture,
            pending: None,
            length: 0.0,
        })
    }

    /// Adds the frame that the machine completed last.
    pub fn add(&mut self, c64: &C64) -> Result<()> {
        let now = self.length as u64;
        let standard = c64.config().standard;
        self.length +=
            100.0 * f64::from(standard.cycles_per_frame()) / f64::from(standard.clock_hz());
        let shown_for = self
            .pending
            .as_ref()
            .map_or(SHORTEST_DELAY, |&(_, since)| now - since);
        let any_pixel = (shown_for + SHORTEST_DELAY > LONGEST_DELAY).then_some((0..1, 0..1));
        if shown_for >= SHORTEST_DELAY
            && let Some((columns, rows)) = changed_area(&self.picture, c64.frame()).or(any_pixel)
        {
            self.write_pending(now)?;
            self.pending = Some((self.take_area(c64.frame(), columns, rows), now));
        }
        Ok(())
    }

    /// Ends on the frame that the machine completed last, and gives back the output.
    pub fn finish(mut self, c64: &C64) -> Result<W> {
        self.length += SHORTEST_DELAY as f64;
        self.add(c64)?;
        self.write_pending(self.length as u64)?;
        self.encoder.into_inner().map_err(io_error)
    }

    fn take_area(
        &mut self,
        frame: &[u8],
        columns: Range<usize>,
        rows: Range<usize>,
    ) -> Frame<'static> {
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for row in rows.clone() {
            let span = row * WIDTH + columns.start..row * WIDTH + columns.end;
            self.picture[span.clone()].copy_from_slice(&frame[span.clone()]);
            pixels.extend_from_slice(&frame[span]);
        }
        Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            dispose: DisposalMethod::Keep,
            ..Frame::from_indexed_pixels(columns.len() as u16, rows.len() as u16, pixels, None)
        }
    }

    fn write_pending(&mut self, now: u64) -> Result<()> {
        let Some((mut frame, since)) = self.pending.take() else {
            return Ok(());
        };
        frame.delay = (now - since).clamp(SHORTEST_DELAY, LONGEST_DELAY) as u16;
        let mut packed = vec![BITS_PER_PIXEL];
        GifStyleEncoder::encode(&*frame.buffer, &mut packed, BITS_PER_PIXEL)
            .map_err(Error::other)?;
        frame.buffer = packed.into();
        (self.encoder.write_lzw_pre_encoded_frame(&frame)).map_err(io_error)
    }
}

fn io_error(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => error,
        error => Error::other(error),
    }
}

/// The columns and rows of a rectangle outside which two frames are the same.
fn changed_area(before: &[u8], after: &[u8]) -> Option<(Range<usize>, Range<usize>)> {
    /// Pixels are compared this many at a time.
    const GROUP: usize = 8;
    let mut area: Option<(Range<usize>, Range<usize>)> = None;
    for (row, (old, new)) in before.chunks(WIDTH).zip(after.chunks(WIDTH)).enumerate() {
        if old == new {
            continue;
        }
        let groups = || {
            old.as_chunks::<GROUP>()
                .0
                .iter()
                .zip(new.as_chunks::<GROUP>().0)
        };
        let left = groups().position(|(old, new)| old != new)? * GROUP;
        let right = (groups().rposition(|(old, new)| old != new)? + 1) * GROUP;
        let (columns, rows) = area.unwrap_or((left..right, row..row));
        area = Some((
            columns.start.min(left)..columns.end.max(right),
            rows.start..row + 1,
        ));
    }
    area
}
