; The variables that the system keeps: TI, TI$ and ST.

RESERVED_TI         = 0
RESERVED_TI_STRING  = 1
RESERVED_ST         = 2
CLOCK_DIGITS        = 6

#block
; Tells whether variable_name is reserved.
;   out:      Z set if so, and X = which
reserved_name:
    ldx #RESERVED_ST
.next:
    lda variable_name
    cmp .first_letters,x
    bne .other
    lda variable_name + 1
    cmp .second_letters,x
    beq .done
.other:
    dex
    bpl .next
.done:
    rts
.first_letters:
    #d8 "T", "T", "S"
.second_letters:
    #d8 "I", "I" | NAME_MARK, "T"

#block
; Evaluates a reserved variable.
;   in:       X = which
read_reserved:
    cpx #RESERVED_ST
    beq .status
    jsr RDTIM
    sty pointer
    tay
    lda pointer
    bit value_type
    bmi .clock_text
    jmp uint24_to_fac
.clock_text:
    jsr format_clock
    jmp number_text_to_string
.status:
    jsr READST
    jmp int8_to_fac

#block
; Sets the clock from the string just evaluated, HHMMSS.
set_clock:
    jsr release_string
    cmp #CLOCK_DIGITS
    bne .illegal
    stx source_descriptor
    sty source_descriptor + 1
    jsr zero_fac
    ldy #0
    sty fac_sign
.digit:
    sty .place
    lda (source_descriptor),y
    eor #"0"
    cmp #10
    bcs .illegal
    jsr add_digit
    jsr copy_fac_to_arg
    ldx .place
    ldy .units,x
    jsr byte_to_fac
    lda #0
    sta signs_differ
    lda fac_exponent
    jsr multiply
    ldy .place
    iny
    cpy #CLOCK_DIGITS
    bne .digit
    jsr fac_to_int32
    lda fac_mantissa + 3
    ldx fac_mantissa + 2
    ldy fac_mantissa + 1
    jmp SETTIM
.illegal:
    jmp illegal_quantity
.units:                     ; each digit's worth in the next one's, and the last in jiffies
    #d8 10, 6, 10, 6, 10, 60
.place = $0b
