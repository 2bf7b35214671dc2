; The start of every machine-code workload: a .prg whose one BASIC line calls the code after it.

#bankdef prg { addr = $07ff, outp = 0 }

SCREEN          = $0400
VIC_SPRITE_X    = $d000
VIC_SPRITE_Y    = $d001
VIC_RASTER      = $d012
VIC_SPRITES_ON  = $d015
VIC_CONTROL_2   = $d016
VIC_IRQ_MASK    = $d01a
VIC_BORDER      = $d020
VIC_SPRITE_INK  = $d027
TEXT_MODE       = $1b
BITMAP_MODE     = $3b
RAM_AND_IO      = $35
IRQ_VECTOR      = $fffe

    #d8 $01, $08                    ; the load address
    #d8 $0b, $08, 10, 0, $9e        ; 10 SYS
    #d "2061"
    #d8 0, 0, 0

    sei
    lda #CIA_DISABLE_ALL
    sta CIA1_INTERRUPTS
    lda CIA1_INTERRUPTS
    lda #RAM_AND_IO
    sta PORT
