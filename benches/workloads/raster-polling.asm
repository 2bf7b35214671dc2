; Colour bars, timed by watching the raster counter.

raster_polling:
    ldx #40
.await_line:
    cpx VIC_RASTER
    bne .await_line
    stx VIC_BORDER
    inx
    inx
    inx
    cpx #250
    bcc .await_line
    jmp raster_polling
