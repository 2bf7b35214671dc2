; The variables that the system keeps: TI, TI$ and ST.

CLOCK_DIGITS        = 6

#block
; Tells whether variable_name is reserved.
;   out:      Z set if so; X = the name's second byte
reserved_name:
    ldx variable_name + 1
    lda variable_name
    cmp #"T"
    beq .time
    cmp #"S"
    bne .done
    cpx #"T"
.done:
    rts
.time:
    txa
    and #!NAME_MARK
    cmp #"I"
    rts

#block
; Evaluates a reserved variable.
;   in:       X = its name's second byte
read_reserved:
    idle 26
    cpx #"T"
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
    idle 30
    jsr READST
    jmp int8_to_fac

#block
; Sets the clock from the string just evaluated, HHMMSS.
set_clock:
    jsr release_string
    cmp #CLOCK_DIGITS
    bne .illegal
    ldy #0
    sty .total
    sty .total + 1
    sty .total + 2
.digit:
    lda (pointer),y
    sec
    sbc #"0"
    bcc .illegal            ; as in the original, what follows "9" passes for a larger digit
    clc
    adc .total              ; total = (total + digit) * units, by repeated addition
    sta .addend
    lda .total + 1
    adc #0
    sta .addend + 1
    lda .total + 2
    adc #0
    sta .addend + 2
    lda #0
    sta .total
    sta .total + 1
    sta .total + 2
    lda .units,y
    sta .times
.repeat:
    ldx #-3
    clc
.add:
    lda .total + 3,x
    adc .addend + 3,x
    sta .total + 3,x
    inx
    bne .add
    dec .times
    bne .repeat
    iny
    cpy #CLOCK_DIGITS
    bne .digit
    lda .total
    ldx .total + 1
    ldy .total + 2
    jmp SETTIM
.illegal:
    jmp illegal_quantity
.units:                     ; each digit's worth in the next one's, and the last in jiffies
    #d8 10, 6, 10, 6, 10, 60
.total = fac_mantissa       ; three bytes, low first
.addend = arg_mantissa
.times = arg_exponent
