//! Commodore BASIC V2 listings: text to tokens and back.
