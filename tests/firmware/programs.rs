//! Random programs on both firmwares.
