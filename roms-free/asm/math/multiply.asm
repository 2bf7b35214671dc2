; Multiplication. Operators are entered as add.asm describes.

; While it runs, FAC's bytes are the base-256 digits of the multiplier. The rounding byte joins
; them in place of the sign, and the free byte after that is the digit "before the first".
multiplier = fac_mantissa
LAST_DIGIT = MANTISSA_SIZE

#block
; FAC = the number at A/Y * FAC.
#entry $ba28
multiply_memory:
    jsr load_arg
; FAC = ARG * FAC. May raise OVERFLOW.
#entry $ba2b
multiply:
    beq .done
    lda arg_exponent
    jsr add_exponent
    bcc .done
    and #EXPONENT_BIAS              ; this digit changes only the time taken, which in the
    eor #EXPONENT_BIAS              ; original depends on the exponent
    sta multiplier + LAST_DIGIT + 1
    lda fac_rounding
    sta multiplier + LAST_DIGIT
    lda #0
    sta product
    sta product + 1
    sta product + 2
    sta product + 3
    sta fac_rounding                ; the product's fifth byte
    jmp multiply_mantissas
.done:
    rts

#block steady
; For each digit of the multiplier, lowest first: product = product / 256 + digit * ARG.
multiply_mantissas:
    ldx #LAST_DIGIT
.digit:
    lda multiplier,x
    beq .zero_digit
    sta spill
    ldy #8
.bit:
    lsr spill
    bcc .halve
    clc
    lda product + 3
    adc arg_mantissa + 3
    sta product + 3
    lda product + 2
    adc arg_mantissa + 2
    sta product + 2
    lda product + 1
    adc arg_mantissa + 1
    sta product + 1
    lda product
    adc arg_mantissa
    sta product
.halve:
    ror product
    ror product + 1
    ror product + 2
    ror product + 3
    ror fac_rounding
    dey
    bne .bit
.next_digit:
    dex
    bpl .digit
    jmp product_to_fac
.zero_digit:
    ldy product + 3
    sty fac_rounding
    ldy product + 2
    sty product + 3
    ldy product + 1
    sty product + 2
    ldy product
    sty product + 1
    sta product
    idle 30
    lda multiplier + 1,x
    bne .next_digit
    ldy #1                          ; the original's bug: a second zero in a row shifts nine bits
    idle 7
    clc
    bcc .halve

#block
; Makes the product (or quotient) FAC's mantissa, gives it its sign and normalises it.
;   in:       fac_rounding = its fifth byte
product_to_fac:
    lda product
    sta fac_mantissa
    lda product + 1
    sta fac_mantissa + 1
    lda product + 2
    sta fac_mantissa + 2
    lda product + 3
    sta fac_mantissa + 3
    lda signs_differ
    sta fac_sign
    jmp normalise

#block
; Multiplies FAC by 2^(A - 128), or by zero if A is 0. May raise OVERFLOW.
;   in:       A, with Z to match
;   out:      A = fac_exponent; carry clear if that fell below 0, and FAC became zero
add_exponent:
    clc
    beq .underflow
    adc fac_exponent
    bcc .below_256
    bpl .remove_bias
    jmp overflow
.below_256:
    bpl .underflow
    sec
.remove_bias:
    eor #EXPONENT_BIAS
    sta fac_exponent
    rts
.underflow:
    jmp zero_fac

#block
; Rounds FAC and multiplies it by ten, as 2 * FAC + 8 * FAC. May raise OVERFLOW.
;   clobbers: ARG
#entry $bae2
multiply_by_ten:
    jsr copy_fac_to_arg
    beq .done
    inc arg_exponent
    clc
    adc #3
    bcs .overflow
    sta fac_exponent
    stx signs_differ
    idle 12
    jmp add
.overflow:
    jmp overflow
.done:
    rts
