//! A cycle-exact Commodore 64 with lazy chips.
