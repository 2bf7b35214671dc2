; Addition and subtraction.
;
; An operator computes FAC = ARG op FAC. It is entered as prepare_operator leaves things: with
; signs_differ set, A = fac_exponent and Z to match. Its `_memory` form loads ARG from A/Y first.

#block
; FAC = 0.5 + FAC.
#entry $b849
add_half:
    point_ay float_half
    jmp add_memory

#block
#entry $b850
subtract_memory:
    jsr load_arg
; FAC = ARG - FAC. May raise OVERFLOW.
#entry $b853
subtract:
    lda fac_sign
    eor #SIGN_BIT
    sta fac_sign
    eor arg_sign
    sta signs_differ
    lda fac_exponent
    jmp add

#block
#entry $b867
add_memory:
    jsr load_arg
; FAC = ARG + FAC. May raise OVERFLOW.
#entry $b86a
add:
    bne .fac_is_not_zero
    jmp copy_arg_to_fac
.fac_is_not_zero:
    ldx arg_exponent
    beq .arg_is_zero
    ldy #0                          ; ARG's fifth byte
    sec
    sbc arg_exponent
    beq .aligned                    ; with carry set: equal exponents add 1, as in the original
    bcc .shift_fac
    ldx #ARG
    jsr shift_right
    clc
    bit signs_differ
    bpl add_mantissas
    jmp subtract_mantissas
.arg_is_zero:
    php
    plp
    rts
.shift_fac:
    stx fac_exponent
    eor #$ff
    adc #1
    ldx #FAC
    ldy fac_rounding
    jsr shift_right
    lda spill
    sta fac_rounding
    clc
.aligned:
    sty spill
    bit signs_differ
    bpl add_mantissas
    jmp subtract_mantissas

; Adds ARG's mantissa and the carry to FAC's. May raise OVERFLOW.
;   in:       spill = ARG's fifth byte
add_mantissas:
    lda fac_rounding
    adc spill
    sta fac_rounding
    lda fac_mantissa + 3
    adc arg_mantissa + 3
    sta fac_mantissa + 3
    lda fac_mantissa + 2
    adc arg_mantissa + 2
    sta fac_mantissa + 2
    lda fac_mantissa + 1
    adc arg_mantissa + 1
    sta fac_mantissa + 1
    lda fac_mantissa
    adc arg_mantissa
    sta fac_mantissa
    bcs .halve
    rts
.halve:
    ror fac_mantissa
    ror fac_mantissa + 1
    ror fac_mantissa + 2
    ror fac_mantissa + 3
    ror fac_rounding
    inc fac_exponent
    beq .overflow
    rts
.overflow:
    jmp overflow

#block
; Takes ARG's mantissa from FAC's, and normalises.
;   in:       spill = ARG's fifth byte; X = FAC if that was shifted to align them
subtract_mantissas:
    sec
    lda fac_rounding
    sbc spill
    sta fac_rounding
    lda fac_mantissa + 3
    sbc arg_mantissa + 3
    sta fac_mantissa + 3
    lda fac_mantissa + 2
    sbc arg_mantissa + 2
    sta fac_mantissa + 2
    lda fac_mantissa + 1
    sbc arg_mantissa + 1
    sta fac_mantissa + 1
    lda fac_mantissa
    sbc arg_mantissa
    sta fac_mantissa
    bcc .arg_is_larger
    idle 20
    jmp normalise
.arg_is_larger:
    txa
    beq .negate
    idle 70
.negate:
    jmp normalise_negative
