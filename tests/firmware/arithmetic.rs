//! The entry points of the floating-point package.
