; PRINT, and the printing of characters and text.

ZONE_WIDTH          = 10
tab_column          = $09

#block
; PRINT# file[, items]
statement_print_file:
    jsr statement_cmd
    ; fall through

; Returns to the keyboard and the screen.
release_channel:
    jsr CLRCHN
    lda #0
    sta channel
    rts

#block
; CMD file[, items]
statement_cmd:
    jsr evaluate_byte
    beq .select
    jsr expect_comma
.select:
    stx channel
    jsr CHKOUT
    jsr check_io
    jsr chrgot
    jmp statement_print

#block
; Prints a list of items, and a new line unless it ends with a separator, TAB or SPC.
;   in:       chrget's A and flags
#entry $aaa0
statement_print:
    beq .new_line
.item:
    cmp #TOKEN_TAB
    beq .tab
    cmp #TOKEN_SPC
    beq .spc
    cmp #","
    beq .comma
    cmp #SEMICOLON
    beq .separator
    jsr evaluate
    jsr print_value
    jsr chrgot
    bne .item
.new_line:
    jmp print_newline

.comma:
    jsr fetch_column
    tya
    sec
.within_zone:
    sbc #ZONE_WIDTH
    bcs .within_zone
    eor #$ff
    tax
    inx
    bne .move_right
.tab:
    jsr fetch_column
    sty tab_column
    lda #TOKEN_TAB
.spc:
    idle 30
    pha
    jsr next_byte_argument
    cmp #")"
    bne .unclosed
    pla
    cmp #TOKEN_TAB
    bne .move_right
    txa
    sbc tab_column
    bcc .separator
    tax
.move_right:
    inx
.count:
    dex
    beq .separator
    jsr print_gap
    jmp .count
.separator:
    jsr chrget
    bne .item
    rts
.unclosed:
    jmp syntax_error

#block
; Asks the KERNAL where the cursor is.
;   out:      Y = the cursor's column within its logical line
fetch_column:
    sec
    jmp PLOT

#block
; POS(anything)
fn_pos:
    jsr fetch_column
    jmp byte_to_fac

#block steady
; Prints the value just evaluated; a number is followed by a gap.
print_value:
    bit value_type
    bmi print_string_value
    jsr format_number
    idle 200
    jsr print_string
    jmp print_gap

; Prints the string just evaluated.
#entry $ab21
print_string_value:
    idle 7
    jsr release_string
    beq .done
    tax
    ldy #0
.next:
    idle 18
    lda (pointer),y
    jsr print_character
    iny
    dex
    bne .next
.done:
    rts

#block steady
; Prints the zero-terminated text at A/Y.
#entry $ab1e
print_string:
    ldx next_temporary      ; the original needs one for this, and `IF A$+B$ THEN` leaks them
    cpx #TEMPORARIES_END
    beq .too_complex
    cpx #TEMPORARIES_END + 1
    beq .done               ; POKE 22,35 hides LIST's line numbers
    sta pointer
    sty pointer + 1
    ldy #0
.next:
    lda (pointer),y
    beq .done
    idle 32
    jsr print_character
    iny
    bne .next
    inc pointer + 1
    bne .next
.done:
    sty string_length       ; as for any string, which a following `IF A$ THEN` can tell
    rts
.too_complex:
    jmp formula_too_complex

#block
; Ends a line. Files numbered from 128 get a line feed too.
;   keeps:    X, Y
#entry $aad7
print_newline:
    idle 16
    lda #CARRIAGE_RETURN
    bit channel
    bpl .last
    jsr print_character
    lda #LINE_FEED
.last:
    jmp print_character

#block
; Each of these prints one character. A gap is a space in a file and a cursor move on the screen.
;   in:       for print_character, A
;   out:      A = the character
;   keeps:    X, Y
print_gap:
    idle 18
    lda channel
    bne print_space
    lda #CURSOR_RIGHT
    bne print_character
#entry $ab3f
print_space:
    lda #" "
    bne print_character
print_question_mark:
    lda #"?"
    bne print_character
#entry $ab47
print_character:
    jsr CHROUT
    bcs .failed
    rts
.failed:
    jmp raise_io_error
