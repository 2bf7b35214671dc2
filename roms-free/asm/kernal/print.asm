; Printing on the screen: characters, control codes, quote mode and insert mode.

CODE_GROUP          = %01100000     ; both bits are clear in a control code
PLACE_IN_GROUP      = %00011111
COLOUR_COUNT        = 16

; Prints a character on the screen, whatever the output channel.
;   in:       A = the character
;   out:      C clear; interrupts enabled
#block steady
#entry $e716
print_on_screen:
    sta last_character
    pha
    txa
    pha
    tya
    pha
    lda #0
    sta line_pending
    jsr interpret_character
    lda pending_inserts
    beq .restore
    lsr quote_mode                  ; a quote typed into a gap opens no quote mode
.restore:
    pla
    tay
    pla
    tax
    pla
    clc
    cli
    rts

; Shows or obeys last_character. Quote mode and insert mode show control codes, except RETURN and
; the key that each mode needs for editing: DEL in quotes, INST in a gap.
;   clobbers: A, X, Y
#block steady
interpret_character:
    lda last_character
    and #CODE_GROUP
    bne .printable
    lda last_character
    and #!SHIFTED
    cmp #KEY_RETURN
    bne .control
    jmp press_return

.control:
    lda last_character
    ldx pending_inserts
    beq .not_inserting
    cmp #KEY_INSERT
    bne .show
.not_inserting:
    ldx quote_mode
    beq .obey
    cmp #KEY_DELETE
    bne .show
.obey:
    jmp obey_control

.printable:
    lda last_character
    bmi .show
    jsr track_quotes
.show:
    jmp show_character

; Enters or leaves quote mode at a quote.
;   in:       A = a character
#block
track_quotes:
    cmp #KEY_QUOTE
    bne .done
    lda quote_mode
    eor #1
    sta quote_mode
    lda #KEY_QUOTE
.done:
    rts

; Puts a character's glyph at the cursor and moves on. At the end of a row the line grows, if it
; is still one row long.
;   in:       A = the character
;   clobbers: A, X, Y
#block steady
show_character:
    cmp #KEY_PI
    bne .translate
    lda #KEY_PI_ALIAS
.translate:
    tay
    lsr
    lsr
    lsr
    lsr
    lsr
    tax
    tya
    and #PLACE_IN_GROUP
    ora screen_code_groups,x
    ldx reverse_mode
    beq .not_reversed
    ora #REVERSED
.not_reversed:
    ldx pending_inserts
    beq .put
    dec pending_inserts
.put:
    ldx text_colour
    jsr replace_cell
    jsr step_right
    bcs .line_is_full
    rts
.line_is_full:
    lda last_column
    cmp #LAST_LINE_COLUMN
    bne .grow
    jmp wrap_to_next_line
.grow:
    lda typing
    jmp grow_line

; The first screen code for each group of 32 characters. Control codes show as reversed letters.
#block page
screen_code_groups:
    #d8 REVERSED | $00, $20, $00, $40
    #d8 REVERSED | $40, $60, $40, $60

; Does what a control code asks, if anything.
;   in:       A = the code
;   clobbers: A, X, Y
#block steady
obey_control:
    ldx #control_codes.end - control_codes - 1
.search:
    cmp control_codes,x
    beq .found
    dex
    bpl .search
    rts
.found:
    txa
    sec
    sbc #control_codes.colours - control_codes
    bcc .dispatch
    cmp #COLOUR_COUNT
    bcs .cursor_key
    sta text_colour
    rts
.cursor_key:
    adc #control_codes.colours - control_codes - COLOUR_COUNT - 1
    tax                             ; colours have no place among the handlers
.dispatch:
    txa
    asl
    tax
    lda control_handlers + 1,x
    pha
    lda control_handlers,x
    pha
    rts

; The search starts from the end. In this order each code takes about as long as on the original.
#block page
control_codes:
    #d8 KEY_LOCK_CASE, KEY_UNLOCK_CASE, KEY_UPPER_CASE, KEY_LOWER_CASE
    #d8 KEY_INSERT, KEY_DELETE, KEY_CLEAR, KEY_HOME, KEY_REVERSE_OFF, KEY_REVERSE_ON
.colours:
    #d8 $90, $05, $1c, $9f, $9c, $1e, $1f, $9e, $81, $95, $96, $97, $98, $99, $9a, $9b
    #d8 KEY_DOWN, KEY_UP, KEY_LEFT, KEY_RIGHT
.end:

; Each is reached through RTS.
#block
control_handlers:
    word lock_case - 1
    word unlock_case - 1
    word show_upper_case - 1
    word show_lower_case - 1
    word insert_cell - 1
    word delete_cell - 1
    word clear_screen - 1
    word home_cursor - 1
    word reverse_off - 1
    word reverse_on - 1
    word cursor_down - 1
    word cursor_up - 1
    word cursor_left - 1
    word cursor_right - 1

#block
reverse_on:
    lda #KEY_REVERSE_ON
    skip_two_bytes
reverse_off:
    lda #0
    sta reverse_mode
    rts

#block
lock_case:
    asl case_locked
    sec
    ror case_locked
    rts

#block
unlock_case:
    asl case_locked
    lsr case_locked
    rts

#block
show_lower_case:
    lda VIC_MEMORY
    ora #VIC_LOWER_CASE
    sta VIC_MEMORY
    rts

#block
show_upper_case:
    lda VIC_MEMORY
    and #!VIC_LOWER_CASE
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
    lda (line),y
    dey
    sta (line),y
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
    lda (line),y
    cmp #BLANK_CELL
    beq .has_room
.needs_room:
    cpy #LAST_LINE_COLUMN
    beq .done
    inc cursor_row
    tya                             ; nonzero: push the rows below down
    jsr grow_line
    dec cursor_row
.has_room:
    jsr point_at_colours
    ldy last_column
.push_right:
    dey
    lda (line_colours),y
    tax
    lda (line),y
    iny
    sta (line),y
    txa
    sta (line_colours),y
    dey
    cpy cursor_column
    bne .push_right
    jsr blank_cell
    inc pending_inserts
.done:
    rts
