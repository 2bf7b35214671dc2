; Flexible line interpretation: a bad line and a new colour matrix on every line of a bitmap.

FIRST_LINE      = $32
LINES           = 197
MULTICOLOUR     = $18
VIC_BANK_1      = %00000010
BANK            = $4000

page            = $02
memory_setting  = $c000
scroll_setting  = $c100

fli:
    ldy #0
    sty page
    lda #>BANK
    sta page + 1
.fill_bank:
    tya
    adc page + 1
    sta (page),y
    iny
    bne .fill_bank
    inc page + 1
    bpl .fill_bank

.make_settings:
    tya
    clc
    adc #FIRST_LINE + 1
    and #7
    ora #BITMAP_MODE & !7
    sta scroll_setting,y
    asl
    asl
    asl
    asl
    and #$70
    ora #$08                        ; the bitmap is in the bank's upper half
    sta memory_setting,y
    iny
    bne .make_settings
    lda #VIC_BANK_1
    sta SERIAL_PORT
    lda #MULTICOLOUR
    sta VIC_CONTROL_2

.next_frame:
    lda #BITMAP_MODE
    sta VIC_CONTROL_1
    lda #FIRST_LINE + 1
.await_top:
    cmp VIC_RASTER
    bne .await_top
    bit VIC_CONTROL_1
    bmi .await_top
    ldx #1
.next_line:                         ; 23 cycles: all that a bad line leaves
    lda memory_setting,x
    sta VIC_MEMORY
    lda scroll_setting,x
    sta VIC_CONTROL_1
    inx
    cpx #LINES
    bne .next_line
    jmp .next_frame
