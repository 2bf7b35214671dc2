//! ROM images: the free ones that are built in, and those that a user brings.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use breadbin_machine::Roms;
use breadbin_roms_free::{BASIC, CHARGEN, KERNAL};

use crate::files::{self, shown};

/// The free BASIC, KERNAL and font.
pub fn free_roms() -> Roms {
    Roms {
        kernal: *KERNAL,
        basic: *BASIC,
        chargen: *CHARGEN,
    }
}

/// The flags that replace the free firmware.
#[derive(Clone, Default, clap::Args)]
pub struct RomFiles {
    /// A KERNAL ROM of your own; needs --basic
    #[arg(long, value_name = "F")]
    kernal: Option<PathBuf>,
    /// A BASIC ROM of your own; needs --kernal
    #[arg(long, value_name = "F")]
    basic: Option<PathBuf>,
    /// A character ROM of your own
    #[arg(long, value_name = "F")]
    chargen: Option<PathBuf>,
}

impl RomFiles {
    /// The images named, and the free ones for the rest.
    pub fn read(&self) -> Result<Roms> {
        let mut roms = free_roms();
        match (&self.kernal, &self.basic) {
            (Some(kernal), Some(basic)) => {
                roms.kernal = read_image(kernal, "KERNAL")?;
                roms.basic = read_image(basic, "BASIC")?;
            }
            (None, None) => {}
            _ => bail!(
                "--kernal and --basic go together: the free KERNAL and BASIC are one program, \
                 so neither works beside another half"
            ),
        }
        if let Some(chargen) = &self.chargen {
            roms.chargen = read_image(chargen, "character")?;
        }
        Ok(roms)
    }
}

fn read_image<const SIZE: usize>(path: &Path, kind: &str) -> Result<[u8; SIZE]> {
    files::read(path)?.try_into().map_err(|bytes: Vec<u8>| {
        anyhow!(
            "{}: a {kind} ROM has {SIZE} bytes, but this file has {}",
            shown(path),
            bytes.len()
        )
    })
}

/// The arguments of `breadbin roms`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write them in
    dir: PathBuf,
    /// Replace other ROMs of those names
    #[arg(long)]
    force: bool,
}

/// Writes the free firmware's images.
pub fn run(Args { dir, force }: Args) -> Result<ExitCode> {
    let images = [
        ("kernal", &KERNAL[..]),
        ("basic", BASIC),
        ("chargen", CHARGEN),
    ]
    .map(|(name, image)| (dir.join(name), image));
    // Commodore's ROMs go by the same names, and may be someone's only copy.
    for (path, image) in &images {
        if !force && fs::read(path).is_ok_and(|present| present != *image) {
            bail!("{} holds another ROM; --force replaces it", shown(path));
        }
    }
    fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", shown(&dir)))?;
    for (path, image) in &images {
        files::write(path, image)?;
    }
    Ok(ExitCode::SUCCESS)
}
