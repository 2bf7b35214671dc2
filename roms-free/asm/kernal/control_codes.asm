; What the control codes do.

; Does what a control code asks, if anything. In this order of tests each code takes about as long
; as on the original.
;   in:       A = the code
;   clobbers: A, X, Y
#block steady
obey_control:
    idle 18
    cmp #KEY_RIGHT
    bne .not_right
    jmp cursor_right
.not_right:
    cmp #KEY_UP
    bne .not_up
    jmp cursor_up
.not_up:
    cmp #KEY_DOWN
    bne .not_down
    jmp cursor_down
.not_down:
    cmp #KEY_LEFT
    bne .not_left
    jmp cursor_left
.not_left:
    cmp #KEY_DELETE
    bne .not_delete
    jmp delete_cell
.not_delete:
    cmp #KEY_INSERT
    bne .not_insert
    jmp insert_cell
.not_insert:
    ldx #colour_codes.end - colour_codes - 1
.next_colour:
    cmp colour_codes,x
    beq .set_colour
    dex
    bpl .next_colour
    jmp obey_switch
.set_colour:
    stx text_colour
    rts

; The code for each colour, from black to light grey. Programs read this table too.
#block
#pin $e8da
colour_codes:
    #d8 $90, $05, $1c, $9f, $9c, $1e, $1f, $9e, $81, $95, $96, $97, $98, $99, $9a, $9b
.end:

; The rest of obey_control: codes that switch something on, or with SHIFTED off.
#block steady
obey_switch:
    tax
    and #!SHIFTED
    cmp #KEY_REVERSE_ON
    beq .reverse
    cmp #KEY_HOME
    beq .home
    cmp #KEY_LOWER_CASE
    beq .case
    cpx #KEY_LOCK_CASE
    beq .lock
    cpx #KEY_UNLOCK_CASE
    bne .done
    clc
.lock:
    lda case_locked                 ; the carry is the new bit 7
    and #%01111111
    bcc .set_lock
    ora #%10000000
.set_lock:
    sta case_locked
.done:
    rts

.reverse:
    txa
    bpl .set_reverse
    lda #0
.set_reverse:
    sta reverse_mode
    rts

.home:
    txa
    bmi .clear
    jmp home_cursor
.clear:
    jmp clear_screen

.case:
    lda VIC_MEMORY
    ora #VIC_LOWER_CASE
    cpx #KEY_LOWER_CASE
    beq .set_case
    eor #VIC_LOWER_CASE
.set_case:
    sta VIC_MEMORY
    rts

; DEL: removes the cell left of the cursor and closes the line up.
;   clobbers: A, X, Y
#block steady
delete_cell:
    jsr cursor_left
    bcc .done
    jsr point_at_colours
    jmp .test_column
.pull_left:
    iny
    lda (line_colours),y
    tax
    lda (line_cells),y
    dey
    sta (line_cells),y
    txa
    sta (line_colours),y
    iny
.test_column:
    cpy last_column
    bne .pull_left
    jmp blank_cell
.done:
    rts

; INST: opens a blank cell at the cursor. The line grows if its last cell is in use.
;   clobbers: A, X, Y
#block steady
insert_cell:
    ldy last_column
    cpy cursor_column
    beq .needs_room
    lda (line_cells),y
    cmp #BLANK_CELL
    beq .has_room
.needs_room:
    cpy #LAST_LINE_COLUMN
    beq .done
    jsr open_row_below
.has_room:
    jsr point_at_colours
    ldy last_column
.push_right:
    dey
    lda (line_colours),y
    tax
    lda (line_cells),y
    iny
    sta (line_cells),y
    txa
    sta (line_colours),y
    dey
    cpy cursor_column
    bne .push_right
    jsr blank_cell
    inc pending_inserts
.done:
    rts
