//! The programs that are built into the binary.

const PROGRAMS: &[(&str, &str)] = &[("gravity", include_str!("../../programs/gravity.bas"))];

/// The listing of the bundled program with this name.
pub fn listing(name: &str) -> Option<&'static str> {
    PROGRAMS
        .iter()
        .find(|(bundled, _)| bundled.eq_ignore_ascii_case(name))
        .map(|&(_, listing)| listing)
}
