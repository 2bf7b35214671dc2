//! The programs that are built into the binary, and `breadbin programs`.

use std::process::ExitCode;

use anyhow::Result;
use clap::ValueEnum;

use crate::streams::print_result;

const HELP: &str = "\
Examples:
  breadbin lander                       Play one
  breadbin programs lander > mine.bas   Save it
  breadbin mine.bas --watch             Play your copy, and again whenever you change it";

/// A bundled program. Its comment is the description that users see.
#[derive(Clone, Copy, ValueEnum)]
enum Bundled {
    /// Land on five worlds, against gravity, wind and an emptying tank
    Lander,
    /// Where the lander starts from: a falling ball, in 13 lines by Code198x
    Gravity,
    /// Three balls: one falls steadily, one accelerates, and one lands
    Falling,
    /// A mouse flees your cat in either of two ways, or chases it
    Repel,
    /// Run and jump over scrolling rooftops
    Jump,
}

impl Bundled {
    fn listing(self) -> &'static str {
        match self {
            Self::Lander => include_str!("../../programs/lander.bas"),
            Self::Gravity => include_str!("../../programs/gravity.bas"),
            Self::Falling => include_str!("../../programs/falling.bas"),
            Self::Repel => include_str!("../../programs/repel.bas"),
            Self::Jump => include_str!("../../programs/jump.bas"),
        }
    }
}

/// The listing of the bundled program with this name, in either case.
pub fn listing(name: &str) -> Option<&'static str> {
    Bundled::from_str(name, true).ok().map(Bundled::listing)
}

/// The arguments of `breadbin programs`.
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The program whose listing to print [default: list them all]
    #[arg(ignore_case = true)]
    name: Option<Bundled>,
}

/// Prints one program's listing, or every program's name and description.
pub fn run(Args { name }: Args) -> Result<ExitCode> {
    let text = name.map_or_else(catalogue, |program| program.listing().to_owned());
    print_result(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn catalogue() -> String {
    Bundled::value_variants()
        .iter()
        .filter_map(Bundled::to_possible_value)
        .filter_map(|value| Some(format!("{:9}{}\n", value.get_name(), value.get_help()?)))
        .collect()
}
