; Rounding, shifting and normalising: the steps that the operators share.

#block
; Rounds FAC to 32 bits and clears its rounding byte. May raise OVERFLOW.
;   clobbers: A
round_fac:
    asl fac_rounding
    lda #0
    sta fac_rounding
    bcs .round_up
    rts
.round_up:
    lda fac_exponent
    beq increment_fac.done
    php
    plp
; Adds 1 to the last place of FAC's 32 bits. May raise OVERFLOW.
;   in:       carry set
;   clobbers: nothing but flags
increment_fac:
    inc fac_mantissa + 3
    bne .done
    inc fac_mantissa + 2
    bne .done
    inc fac_mantissa + 1
    bne .done
    inc fac_mantissa
    bne .done
    ror fac_mantissa                ; the mantissa was all ones: the carry becomes its leading bit
    inc fac_exponent
    beq overflow
.done:
    rts

overflow:
    ldx #ERROR_OVERFLOW
    jmp raise_error

#block steady
; Shifts a mantissa right, with zeros coming in.
;   in:       X = FAC or ARG; Y = the mantissa's fifth byte; A = number of bits
;   out:      spill = the fifth byte; Y = 0
;   clobbers: A
shift_right:
    sty spill
    cmp #8
    bcc .bits
    idle 28
.byte:
    ldy fac_mantissa + 3,x
    sty spill
    ldy fac_mantissa + 2,x
    sty fac_mantissa + 3,x
    ldy fac_mantissa + 1,x
    sty fac_mantissa + 2,x
    ldy fac_mantissa,x
    sty fac_mantissa + 1,x
    ldy #0
    sty fac_mantissa,x
    sbc #8
    cmp #8
    bcs .byte
.bits:
    tay
    beq .done
.bit:
    lsr fac_mantissa,x
    ror fac_mantissa + 1,x
    ror fac_mantissa + 2,x
    ror fac_mantissa + 3,x
    ror spill
    idle 12
    dey
    bne .bit
.done:
    rts

#block
; Inverts the 32 bits of FAC's mantissa.
;   clobbers: A
invert_mantissa:
    lda fac_mantissa
    eor #$ff
    sta fac_mantissa
    lda fac_mantissa + 1
    eor #$ff
    sta fac_mantissa + 1
    lda fac_mantissa + 2
    eor #$ff
    sta fac_mantissa + 2
    lda fac_mantissa + 3
    eor #$ff
    sta fac_mantissa + 3
    rts

#block steady
; Normalises FAC when its mantissa has gone below zero, in two's complement: the sign flips.
normalise_negative:
    lda fac_sign
    eor #SIGN_BIT
    sta fac_sign
    ldx #0
    sec
    txa
    sbc fac_rounding
    sta fac_rounding
    txa
    sbc fac_mantissa + 3
    sta fac_mantissa + 3
    txa
    sbc fac_mantissa + 2
    sta fac_mantissa + 2
    txa
    sbc fac_mantissa + 1
    sta fac_mantissa + 1
    txa
    sbc fac_mantissa
    sta fac_mantissa
    jmp normalise

#block steady
; Shifts FAC's mantissa left until its leading bit is set, lowering the exponent to match.
; FAC becomes zero if the exponent runs out, or if all its bits are in the rounding byte.
normalise:
    ldx #0                          ; places shifted
    lda fac_mantissa
    bmi .done
    bne .bit
.byte:
    lda fac_mantissa + 1
    ldy fac_mantissa + 2
    sty fac_mantissa + 1
    ldy fac_mantissa + 3
    sty fac_mantissa + 2
    ldy fac_rounding
    sty fac_mantissa + 3
    ldy #0
    sty fac_rounding
    sta fac_mantissa
    txa
    ora #7                          ; eight more places
    tax
    inx
    cpx #8 * MANTISSA_SIZE
    beq zero_fac
    lda fac_mantissa
    beq .byte
    bmi .lower_exponent
.bit:
    inx
    asl fac_rounding
    rol fac_mantissa + 3
    rol fac_mantissa + 2
    rol fac_mantissa + 1
    rol fac_mantissa
    bpl .bit
.lower_exponent:
    stx spill
    lda fac_exponent
    sec
    sbc spill
    bcc zero_fac
    beq zero_fac
    sta fac_exponent
.done:
    rts

; Sets FAC to zero.
;   out:      A = 0, with Z set
zero_fac:
    lda #0
    sta fac_exponent
    sta fac_sign
    rts
