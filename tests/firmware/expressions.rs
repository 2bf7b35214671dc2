//! Random expressions on both firmwares.
