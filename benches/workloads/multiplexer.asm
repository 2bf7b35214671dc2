; 64 sprites in eight rows, a raster interrupt for each row, and a main loop that rewrites the screen.
; `each_frame` comes from another file.

SPRITE_POINTERS = SCREEN + $3f8
SHAPES          = $2000
ROWS            = 8
ROW_PITCH       = 25
FIRST_ROW       = 50
WARNING         = 4                 ; lines from an interrupt to its row

row             = $02
phase           = $03
row_top         = $04
fill            = $05

multiplexer:
    ldx #0
.draw_shapes:
    txa
    eor #%01011010
    sta SHAPES,x
    inx
    bne .draw_shapes
    stx row
    lda #FIRST_ROW
    sta row_top
    lda #FIRST_ROW - WARNING
    sta VIC_RASTER
    lda #TEXT_MODE
    sta VIC_CONTROL_1
    lda #<place_row
    sta IRQ_VECTOR
    lda #>place_row
    sta IRQ_VECTOR + 1
    lda #$ff
    sta VIC_SPRITES_ON
    lda #VIC_RASTER_EVENT
    sta VIC_IRQ_MASK
    cli
.next_screen:
    inc fill
    ldx #250
.next_cells:
    txa
    adc fill
    sta SCREEN - 1,x
    sta SCREEN + 249,x
    sta SCREEN + 499,x
    sta SCREEN + 749,x
    dex
    bne .next_cells
    jmp .next_screen

place_row:
    pha
    txa
    pha
    tya
    pha
    lda row_top
    ldy #14
.next_top:                          ; first, or the beam passes the row before all are set
    sta VIC_SPRITE_Y,y
    dey
    dey
    bpl .next_top
    ldx #7
    ldy #14
.next_sprite:
    lda phase
    and #15
    adc .columns,x
    sta VIC_SPRITE_X,y
    txa
    adc row
    sta VIC_SPRITE_INK,x
    and #3
    ora #SHAPES / 64
    sta SPRITE_POINTERS,x
    dey
    dey
    dex
    bpl .next_sprite

    lda row_top
    clc
    adc #ROW_PITCH
    inc row
    ldx row
    cpx #ROWS
    bne .await_row
    inc phase
    jsr each_frame
    lda #0
    sta row
    lda #FIRST_ROW
.await_row:
    sta row_top
    sec
    sbc #WARNING
    sta VIC_RASTER
    lda #VIC_RASTER_EVENT
    sta VIC_INTERRUPTS
    pla
    tay
    pla
    tax
    pla
    rti

.columns:
    #d8 24, 53, 82, 111, 140, 169, 198, 227
