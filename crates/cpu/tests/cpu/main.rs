//! The CPU's tests.

mod dormann;
mod functional;
