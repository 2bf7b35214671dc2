//! A free BASIC V2, KERNAL and font for the Commodore 64.
