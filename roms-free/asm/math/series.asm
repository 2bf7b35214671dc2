; Polynomials, by Horner's rule.
;
; A table of coefficients is stored numbers, highest power first, and then END_OF_SERIES.

END_OF_SERIES = 0                   ; the exponent of no coefficient

#block
; FAC = x * P(x * x), where x is FAC, rounded.
;   in:       A/Y = address of P's coefficients
;   out:      odd_argument = x
odd_series:
    sta coefficient_pointer
    sty coefficient_pointer + 1
    point_xy odd_argument
    jsr store_fac
    jsr .multiply_by_x
    jsr series.evaluate
.multiply_by_x:
    point_ay odd_argument
    jmp multiply_memory

#block
; FAC = P(x), where x is FAC, rounded.
;   in:       A/Y = address of P's coefficients
series:
    sta coefficient_pointer
    sty coefficient_pointer + 1
.evaluate:
    point_xy series_argument
    jsr store_fac
    lda coefficient_pointer
    ldy coefficient_pointer + 1
.term:
    jsr multiply_memory
    lda coefficient_pointer
    clc
    adc #FLOAT_SIZE
    sta coefficient_pointer
    bcc .add_coefficient
    inc coefficient_pointer + 1
.add_coefficient:
    ldy coefficient_pointer + 1
    jsr add_memory
    ldy #FLOAT_SIZE
    lda (coefficient_pointer),y
    beq .done
    point_ay series_argument
    jmp .term
.done:
    rts
