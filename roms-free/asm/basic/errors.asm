; Errors and their messages. Numbers 1 to 9 are the KERNAL's.

ERROR_NEXT_WITHOUT_FOR      = 10
ERROR_SYNTAX                = 11
ERROR_RETURN_WITHOUT_GOSUB  = 12
ERROR_OUT_OF_DATA           = 13
ERROR_ILLEGAL_QUANTITY      = 14
ERROR_OVERFLOW              = 15
ERROR_OUT_OF_MEMORY         = 16
ERROR_UNDEFINED_STATEMENT   = 17
ERROR_BAD_SUBSCRIPT         = 18
ERROR_REDIMENSIONED_ARRAY   = 19
ERROR_DIVISION_BY_ZERO      = 20
ERROR_ILLEGAL_DIRECT        = 21
ERROR_TYPE_MISMATCH         = 22
ERROR_STRING_TOO_LONG       = 23
ERROR_FILE_DATA             = 24
ERROR_FORMULA_TOO_COMPLEX   = 25
ERROR_CANNOT_CONTINUE       = 26
ERROR_UNDEFINED_FUNCTION    = 27
ERROR_VERIFY                = 28
ERROR_LOAD                  = 29
ERROR_BREAK                 = 30
NO_ERROR                    = $80

; print_word reaches 256 bytes, so the messages are in two tables.
FIRST_LATE_MESSAGE          = ERROR_OUT_OF_MEMORY

#block
early_messages:
    marked "TOO MANY FILES"
    marked "FILE OPEN"
    marked "FILE NOT OPEN"
    marked "FILE NOT FOUND"
    marked "DEVICE NOT PRESENT"
    marked "NOT INPUT FILE"
    marked "NOT OUTPUT FILE"
    marked "MISSING FILE NAME"
    marked "ILLEGAL DEVICE NUMBER"
    marked "NEXT WITHOUT FOR"
    marked "SYNTAX"
    marked "RETURN WITHOUT GOSUB"
    marked "OUT OF DATA"
    marked "ILLEGAL QUANTITY"
    marked "OVERFLOW"

#block
late_messages:
    marked "OUT OF MEMORY"
    marked "UNDEF'D STATEMENT"
    marked "BAD SUBSCRIPT"
    marked "REDIM'D ARRAY"
    marked "DIVISION BY ZERO"
    marked "ILLEGAL DIRECT"
    marked "TYPE MISMATCH"
    marked "STRING TOO LONG"
    marked "FILE DATA"
    marked "FORMULA TOO COMPLEX"
    marked "CAN'T CONTINUE"
    marked "UNDEF'D FUNCTION"
    marked "VERIFY"
    marked "LOAD"
    marked "BREAK"

#block
; Each of these abandons the program; only `finish` does so with no message.
;   in:       for raise_error, X = the error's number
out_of_memory:
    ldx #ERROR_OUT_OF_MEMORY
    skip_two_bytes
string_too_long:
    ldx #ERROR_STRING_TOO_LONG
    skip_two_bytes
type_mismatch:
    ldx #ERROR_TYPE_MISMATCH
    skip_two_bytes
#entry $e386
finish:
    ldx #NO_ERROR
#entry $a437
raise_error:
    jmp (error_vector)

#block
; Raises ILLEGAL QUANTITY. USR leads here until it is set.
#entry $b248
illegal_quantity:
    ldx #ERROR_ILLEGAL_QUANTITY
    jmp raise_error

#block
; Returns if a KERNAL call went well, and otherwise raises its error.
;   in:       C and A as the KERNAL left them
;   keeps:    everything
check_io:
    bcs raise_io_error
    rts
raise_io_error:
    tax
    bne .numbered
    ldx #ERROR_BREAK        ; for IO_STOPPED
.numbered:
    jmp raise_error

#block
; The default behind error_vector. Debuggers watch its address.
;   in:       X = the error's number, or NO_ERROR
#pin $e38b
report_error:
    txa
    bmi .quietly
    jmp print_error
#pin $e391                  ; after POKE 768,145 errors have no message
.quietly:
    jmp ready

#block
; Drops all that was going on, prints an error and goes to the prompt.
;   in:       A = the error's number
print_error:
    sta .number
    jsr release_channel
    jsr reset_stack
    jsr print_newline
    jsr print_question_mark
    ldx .number
    dex
    point_ay early_messages
    cpx #FIRST_LATE_MESSAGE - 1
    bcc .print
    txa
    sbc #FIRST_LATE_MESSAGE - 1
    tax
    point_ay late_messages
.print:
    jsr print_word
    point_ay .error
    jmp announce_stop
.error:
    #d "  ERROR\0"
.number = second_pointer

#block
; Prints why the program stopped and in which line, and goes to the prompt.
;   in:       A/Y = the reason
announce_stop:
    jsr print_string
    ldx current_line + 1
    inx
    beq .done               ; DIRECT_MODE
    point_ay .in
    jsr print_string
    ldx current_line
    lda current_line + 1
    jsr print_uint16
.done:
    jmp ready
.in:
    #d " IN \0"
