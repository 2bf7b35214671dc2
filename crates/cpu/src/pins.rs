//! IRQ, NMI and RDY, and the interrupt logic behind them.
//!
//! The chip samples both interrupt lines at the end of every cycle, and polls the samples during an
//! instruction's last one. So a line must fall by the second-to-last cycle to be obeyed next.

pub(crate) const NMI_VECTOR: u16 = 0xFFFA;
pub(crate) const RESET_VECTOR: u16 = 0xFFFC;
pub(crate) const IRQ_VECTOR: u16 = 0xFFFE;

/// One bit of [`Pins`].
#[derive(Clone, Copy)]
pub(crate) enum Signal {
    Irq = 0x01,
    Nmi = 0x02,
    NotReady = 0x04,
    SampledIrq = 0x08,
    SampledNmi = 0x10,
    /// NMI has fallen, and its vector has not been chosen since.
    NmiEdge = 0x20,
    /// A poll found an interrupt, which takes the place of the next instruction.
    InterruptDue = 0x40,
}

use Signal::*;

/// The signals that are asserted, in one byte so that one test finds them all at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pins(pub u8);

impl Pins {
    #[inline(always)]
    pub fn has(self, signal: Signal) -> bool {
        self.0 & signal as u8 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, signal: Signal, asserted: bool) {
        self.0 = self.0 & !(signal as u8) | (u8::from(asserted) * signal as u8);
    }

    /// Clears a signal, and says whether it was asserted.
    #[inline]
    pub fn take(&mut self, signal: Signal) -> bool {
        let asserted = self.has(signal);
        self.set(signal, false);
        asserted
    }

    #[inline(always)]
    pub fn at_rest(self) -> bool {
        self.0 == 0
    }

    /// Whether every line is released, but a sample of one or an interrupt is still on its way through.
    #[inline(always)]
    pub fn coming_to_rest(self) -> bool {
        !self.at_rest() && !self.has(Irq) && !self.has(Nmi) && !self.has(NotReady)
    }

    /// Whether further cycles would leave these signals as they are, as long as I is unchanged.
    #[inline(always)]
    pub fn settled(self, interrupt_disable: bool) -> bool {
        /// By the I flag, and then by the signals.
        static SETTLED: [[bool; 256]; 2] = {
            let (irq, nmi) = (
                Irq as usize | SampledIrq as usize,
                Nmi as usize | SampledNmi as usize,
            );
            let mut settled = [[false; _]; _];
            (settled[0][0], settled[0][nmi]) = (true, true);
            settled[1] = settled[0];
            (settled[1][irq], settled[1][irq | nmi]) = (true, true);
            settled
        };
        SETTLED[usize::from(interrupt_disable)][usize::from(self.0)]
    }

    #[inline]
    pub fn poll(&mut self, interrupt_disable: bool) {
        if self.has(NmiEdge) || (self.has(SampledIrq) && !interrupt_disable) {
            self.set(InterruptDue, true);
        }
    }

    #[inline]
    pub fn sample(&mut self) {
        if self.has(Nmi) && !self.has(SampledNmi) {
            self.set(NmiEdge, true);
        }
        self.set(SampledNmi, self.has(Nmi));
        self.set(SampledIrq, self.has(Irq));
    }
}
