//! Sound, from a BASIC listing to the file that `--wav` writes.

use anyhow::Result;
use hound::WavReader;

use crate::common::Folder;

const TRIANGLE_NOTE: &str = "\
10 s=54272:poke s+24,15:poke s+5,0:poke s+6,240
20 poke s,7493 and 255:poke s+1,7493/256:poke s+4,17
30 goto 30
";

#[test]
fn a_triangle_at_frequency_value_7493_is_440_hertz() -> Result<()> {
    let folder = Folder::with("note.bas", TRIANGLE_NOTE);
    folder
        .run(["exec", "note.bas", "--seconds=3", "--wav=note.wav"])
        .exits(3);

    let wav = WavReader::open(folder.path().join("note.wav"))?;
    let spec = wav.spec();
    assert_eq!((spec.channels, spec.bits_per_sample), (1, 16));
    let samples: Vec<i16> = wav.into_samples().collect::<Result<_, _>>()?;
    let second = spec.sample_rate as usize;
    let last_two_seconds = &samples[samples.len() - 2 * second..];
    let rises = last_two_seconds
        .windows(2)
        .filter(|pair| pair[0] < 0 && pair[1] >= 0);
    assert!(rises.count().abs_diff(2 * 440) <= 1);
    Ok(())
}
