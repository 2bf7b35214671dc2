//! `breadbin convert`: a listing to a `.prg` and back, and anything to a disk image.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use breadbin_basic::{self as basic, listing};
use breadbin_host::disk::make;
use breadbin_host::files::{self, shown};
use breadbin_host::output;
use breadbin_media::d64::Layout;
use breadbin_session::state;

use crate::options::ListingArgs;
use crate::renumber::RenumberArgs;
use crate::streams::{print_result, report};

/// What breadbin or another emulator would not expect to find a listing in.
const OTHER_FORMATS: [&str; 7] = ["g64", "t64", "tap", "crt", "p00", "zip", state::EXTENSION];
/// As IN, this stands for an empty disk, unless a file has that name.
const BLANK: &str = "blank";

const HELP: &str = "\
A file that OUT replaces is kept in the folder .trash beside it.
--case also chooses the case that a listing is written in; petcat reads only lower.

Examples:
  breadbin convert game.bas game.prg
  breadbin convert game.prg -
  breadbin convert game.bas game.bas --renumber=100,5
  breadbin convert game.bas game.d64
  breadbin convert blank new.d64";

/// The arguments of `breadbin convert`.
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A listing, a .prg, or anything else that holds a BASIC program; for a disk, also a folder or `blank`
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .prg, .d64, .d71 or .d81, a listing such as game.bas, or - to print the listing
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    reading: ListingArgs,
    #[command(flatten)]
    numbers: RenumberArgs,
}

impl Args {
    pub fn without_flags(input: PathBuf, output: PathBuf) -> Self {
        Self {
            input,
            output,
            reading: ListingArgs::default(),
            numbers: RenumberArgs::default(),
        }
    }
}

/// Writes IN's program in the form that OUT's extension names.
pub fn run(
    Args {
        input,
        output,
        reading,
        numbers,
    }: Args,
) -> Result<ExitCode> {
    let extension = files::extension(&output);
    if OTHER_FORMATS.contains(&extension.as_str()) {
        bail!(
            "{}: convert writes a listing, .prg, .d64, .d71 or .d81, not a .{extension}",
            shown(&output)
        );
    }
    if let Some(layout) = Layout::of_extension(&extension) {
        ensure!(
            numbers.renumber.is_none(),
            "--renumber writes a listing or a .prg, not a disk"
        );
        let disk = if input.is_dir() {
            make::of_folder(&input, layout, reading.case())?
        } else if input == Path::new(BLANK) && !input.exists() {
            make::blank(&output, layout)
        } else {
            make::of_software(&reading.open(&input)?, layout)?
        };
        return write(&output, &disk.to_bytes());
    }
    // The process is about to end, which frees a large listing sooner than dropping each line would.
    let opened = ManuallyDrop::new(reading.open(&input)?);
    let (program, own_text) = numbers.apply(&opened, extension != "prg")?;
    let bytes = if extension == "prg" {
        program.to_original_prg()
    } else if let Some(text) = own_text {
        text
    } else {
        let extra = program
            .tail
            .len()
            .saturating_sub(basic::Program::END_MARK.len());
        if extra > 0 {
            report(format_args!(
                "note: {}: {extra} bytes of machine code or data follow the BASIC; they are kept in #bytes lines",
                opened.name
            ));
        }
        listing::write(&program, reading.case()).into_bytes()
    };
    write(&output, &bytes)
}

fn write(output: &Path, bytes: &[u8]) -> Result<ExitCode> {
    if files::is_standard_stream(output) {
        print_result(bytes)?;
    } else if let Some(note) = output::replace_keeping(output, bytes)? {
        report(format_args!("note: {note}"));
    }
    Ok(ExitCode::SUCCESS)
}
