//! The CPU's tests.

mod disassembly;
mod dormann;
mod functional;
mod interrupts;
mod peers;
mod rig;
mod run;
mod snapshot;
mod transfers;
mod undocumented;
