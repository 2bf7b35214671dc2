//! A fast, cycle-exact NMOS 6502.
