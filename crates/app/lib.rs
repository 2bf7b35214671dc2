//! A Commodore 64 emulator that needs no Commodore ROMs.
