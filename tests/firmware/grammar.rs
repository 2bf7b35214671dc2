//! Random BASIC programs.
