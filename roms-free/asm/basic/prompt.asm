; Direct mode: the prompt, and the reading of a line.

SHOW_PROGRESS       = %10000000     ; for SETMSG: SEARCHING, LOADING and the like

#block
; Prints READY. and takes commands.
#pin $a474
ready:
    jsr print_ready
    lda #SHOW_PROGRESS
    jsr SETMSG
    jmp prompt

#block
; Takes commands. Front ends watch this address to know that no program is running.
#pin $a480
prompt:
    jmp (prompt_vector)

#block
; The default behind prompt_vector: reads a line, and stores it if it has a number or else runs it.
#entry $a483
handle_line:
    jsr read_line
    stx text_pointer
    sty text_pointer + 1
    jsr chrget
    tax
    beq .blank
    ldx #DIRECT_MODE
    stx current_line + 1
    bcc .numbered
    jsr .tokenize
    jmp run_on
.numbered:
    jsr parse_line_number
    jsr .tokenize
    jmp store_line
.blank:
    jmp prompt
.tokenize:
    jmp (tokenize_vector)

#block
; Prints READY. on a line of its own.
print_ready:
    point_ay .text
    jmp print_string
.text:
    #d "\r\nREADY.\r\n\0"

#block
; Reads a line from the input channel into input_buffer, ending it with a zero.
;   out:      X/Y = the address before the buffer, ready for chrget
#entry $a560
read_line:
    ldx #0
.next:
    jsr CHRIN
    jsr check_io
    cmp #CARRIAGE_RETURN
    beq .complete
    sta input_buffer,x
    inx
    cpx #INPUT_BUFFER_SIZE
    bcc .next
    jmp string_too_long
.complete:
    lda #0
    sta input_buffer,x
    lda channel
    bne .done
    jsr print_newline
.done:
    point_xy input_buffer - 1
    rts

#block
; Raises ILLEGAL DIRECT outside a program, where input_buffer holds the running line.
;   keeps:    A, Y
require_program:
    ldx current_line + 1
    inx
    beq .direct
    rts
.direct:
    ldx #ERROR_ILLEGAL_DIRECT
    jmp raise_error
