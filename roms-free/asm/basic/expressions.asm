; Expressions, evaluated by precedence climbing: each operator's right side is a recursive call
; that takes up only the operators that bind tighter.

LEVEL_NONE          = 0
LEVEL_OR            = 1
LEVEL_AND           = 2
LEVEL_NOT           = 3
LEVEL_RELATION      = 4
LEVEL_SUM           = 5
LEVEL_PRODUCT       = 6
LEVEL_NEGATION      = 7
LEVEL_POWER         = 8

EXPRESSION_STACK_NEEDED = $42       ; the lowest stack pointer at which an operand is read

#block
; Evaluates an expression that must be a number.
#pin $ad8a
evaluate_number:
    jsr evaluate
    ; fall through

; Each of these raises TYPE MISMATCH unless the last value has its type.
;   keeps:    X, Y
#pin $ad8d
require_number:
    clc
    skip_one_byte
#pin $ad8f
require_string:
    sec
    lda value_type
    adc #0                  ; only NUMBER + 0 and STRING + 1 make zero
    bne .mismatch
    rts
.mismatch:
    jmp type_mismatch

#block steady
; Evaluates the expression at the text pointer, and leaves that on the byte after it.
;   out:      value_type, and FAC or descriptor
#entry $ad9e
evaluate:
    lda text_pointer        ; an operand is read with chrget
    bne .same_page
    dec text_pointer + 1
.same_page:
    dec text_pointer
    lda #LEVEL_NONE
    sta pending_relation
    ; fall through

; Evaluates from the byte after the text pointer, up to an operator that binds no tighter than A.
evaluate_above:
    pha
    tsx
    cpx #EXPRESSION_STACK_NEEDED
    bcc .too_deep
    idle 48
    jsr evaluate_operand
.operator:
    ldx #TOKEN_GREATER
    lda pending_relation
    bne .weigh
    jsr chrgot
    cmp #TOKEN_PLUS
    bcc .ended
    tax
    cmp #TOKEN_GREATER
    bcc .weigh
    cmp #TOKEN_SGN
    bcs .ended
    jsr read_relation
.weigh:
    pla
    cmp .levels - TOKEN_PLUS,x
    bcs .done
    pha
    jmp apply_operator
.ended:
    pla
.done:
    rts
.too_deep:
    jmp out_of_memory
.levels:
    #d8 LEVEL_SUM, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_PRODUCT, LEVEL_POWER
    #d8 LEVEL_AND, LEVEL_OR, LEVEL_RELATION

#block
; Combines the value so far with an operator's right side, and goes on to the next operator.
;   in:       X = the operator's token; the text pointer is on its last byte
apply_operator:
    bit value_type
    bmi .strings
    idle 6
    txa
    pha
    pha                     ; see evaluate_padded
    lda pending_relation
    pha
    jsr round_fac
    lda fac_sign
    pha
    lda fac_mantissa + 3
    pha
    lda fac_mantissa + 2
    pha
    lda fac_mantissa + 1
    pha
    lda fac_mantissa
    pha
    lda fac_exponent
    pha
    lda #0
    sta pending_relation
    lda evaluate_above.levels - TOKEN_PLUS,x
    jsr evaluate_above
    bit value_type
    bmi .mismatch
    pla
    sta arg_exponent
    pla
    sta arg_mantissa
    pla
    sta arg_mantissa + 1
    pla
    sta arg_mantissa + 2
    pla
    sta arg_mantissa + 3
    pla
    sta arg_sign
    eor fac_sign
    sta signs_differ
    pla
    sta relation
    pla
    pla
    jsr perform
    jmp evaluate_above.operator
.strings:
    cpx #TOKEN_PLUS
    bne .not_plus
    jmp concatenate
.not_plus:
    cpx #TOKEN_GREATER
    bne .mismatch
    jmp compare_strings
.mismatch:
    jmp type_mismatch

#block
; Does as evaluate_above, four bytes further down the stack. Each operator holds as much of the
; stack as in the original, so that OUT OF MEMORY comes at the same depth.
evaluate_padded:
    pha
    pha
    pha
    pha
    jsr evaluate_above
    pla
    pla
    pla
    pla
    rts
