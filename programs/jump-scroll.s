; The machine code in the DATA lines of jump.bas. It only scrolls the city: all physics is in BASIC.
; Assemble it with: cl65 -t none -o jump-scroll.bin jump-scroll.s

COLUMNS         = 40
CITY_ROWS       = 12
HALF_CITY       = CITY_ROWS / 2 * COLUMNS   ; as much as one index register can span
FRAMES_PER_STEP = 4

; In extended colour mode, the top two bits of a screen code choose its background.
SKY             = $00 + ' '
BLACK           = $40
GREY            = $80
ROOF            = $c0 + ' '
WALL_KINDS      = 4

city            = $0400 + (25 - CITY_ROWS) * COLUMNS
fine_scroll     = $d016
FINE_BITS       = %111
irq_latch       = $d019
kernal_irq      = $ea31

cell            = $fb       ; pointer
frames_left     = $02       ; less one, so negative when the city is at rest

; BASIC fills these in.
speed           = $c0fd     ; pixels in a frame
building        = $c0fe     ; where in the map the one that is coming into view is
columns_left    = $c0ff     ; of that building, plus one
widths          = $c100     ; the map has a width and a height for each building
heights         = widths + 1

    .org $c000

    jmp start_step
    jmp next_column

; The raster interrupt, just below the picture. Moves the city by one frame's worth, if any is due.
interrupt:
    asl irq_latch
    bit frames_left
    bmi @done
    dec frames_left
    lda fine_scroll
    and #FINE_BITS
    sec
    sbc speed
    and #FINE_BITS
    sta fine_scroll
    bcs @done
    jsr next_column
@done:
    jmp kernal_irq

; Waits until the last step has been scrolled, then starts the next. This sets the game's pace.
;   clobbers: A
start_step:
    bit frames_left
    bpl start_step
    lda #FRAMES_PER_STEP - 1
    sta frames_left
    rts

; Moves the city one column to the left and draws the column that this frees.
;   clobbers: A, X, Y, cell
next_column:
    ldx #0
@move:
    lda city + 1,x
    sta city,x
    lda city + HALF_CITY + 1,x
    sta city + HALF_CITY,x
    inx
    cpx #HALF_CITY - 1
    bne @move

    dec columns_left
    bne @draw
    inc building
    inc building
    ldy building
    lda widths,y
    sta columns_left
@draw:
    lda #<(city + COLUMNS - 1)
    sta cell
    lda #>(city + COLUMNS - 1)
    sta cell + 1
    ldx #CITY_ROWS
@row:
    jsr picture_at_height
    ldy #0
    sta (cell),y
    lda cell
    clc
    adc #COLUMNS
    sta cell
    bcc @same_page
    inc cell + 1
@same_page:
    dex
    bne @row
    rts

; Chooses one cell of the building that is coming into view.
;   in:       X = height in rows, from 1
;   out:      A = screen code
;   clobbers: Y
picture_at_height:
    ldy building
    txa
    cmp heights,y
    bcc @wall
    beq @roof
    lda #SKY
    rts
@roof:
    lda #ROOF
    rts
@wall:
    lda heights,y           ; neighbours differ in height, so this varies their looks
    and #WALL_KINDS - 1
    tay
    lda walls,y
    rts

walls:
    .byte BLACK + ':', GREY + '"', GREY + ':', BLACK + '-'
