//! The drive's reports in plain words.

use breadbin_basic::listing::string_text;
use breadbin_media::dos::Report;
use breadbin_media::status::Status;

use crate::diagnostics::printable;

/// What to tell the user, if anything.
pub fn text(report: &Report) -> Option<String> {
    let text = match report {
        Report::Stored(_) => return None,
        Report::NotStored(name, fault) if fault.status == Status::FILE_EXISTS && fault.cause.is_none() => {
            let name = string_text(name);
            format!("\"{name}\" was not saved: {fault}. The name \"@:{name}\" replaces the old file")
        }
        Report::NotStored(name, fault) => format!("\"{}\" was not saved: {fault}", string_text(name)),
        Report::NotOpened(name, fault) => format!("\"{}\" cannot be read: {fault}", string_text(name)),
        Report::NotDone(command, fault) => format!("the command \"{}\" failed: {fault}", string_text(command)),
        Report::Unavailable(fault) => fault.to_string(),
        Report::DriveCode => {
            "fast loaders are not supported: this program sends code for the drive to run, and the drive has no CPU".to_owned()
        }
    };
    Some(from_drive(&text))
}

/// A notice that says where it comes from, and is safe in a terminal.
pub fn from_drive(text: &str) -> String {
    printable(&format!("drive 8: {text}"))
}
