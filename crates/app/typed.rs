//! Plain text as the keys that type it.

use anyhow::{Context, Result};
use breadbin_basic::petscii::{self, Charset, RETURN};

/// What some editors put at the start of a file.
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// The keys that make `text` appear on a screen that shows `charset`.
pub fn keys(text: &str, charset: Charset) -> Result<Vec<u8>> {
    let key = |character| match character {
        '\r' | '\n' => Ok(RETURN),
        '\t' => Ok(b' '),
        _ => petscii::from_char(character, charset)
            .with_context(|| format!("a C64 has no key for {character:?}")),
    };
    text.trim_start_matches(BYTE_ORDER_MARK)
        .replace("\r\n", "\n")
        .chars()
        .map(key)
        .collect()
}
