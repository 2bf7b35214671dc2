//! A quick test for the loops that look at every byte of a listing.

/// `matches!` for a byte. It looks in a table, and so costs the same for any pattern.
macro_rules! is_among {
    ($byte:expr, $pattern:pat) => {{
        static SET: [bool; 256] = {
            let (mut set, mut byte) = ([false; _], 0);
            while byte < set.len() {
                set[byte] = matches!(byte as u8, $pattern);
                byte += 1;
            }
            set
        };
        SET[usize::from($byte)]
    }};
}

pub(crate) use is_among;
