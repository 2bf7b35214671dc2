; Reaching the machine: PEEK, POKE, WAIT, SYS and USR.

sys_a               = $030c
sys_x               = $030d
sys_y               = $030e
sys_flags           = $030f

#block
; PEEK(address)
fn_peek:
    lda line_number + 1     ; a POKE may be waiting with its address
    pha
    lda line_number
    pha
    jsr fac_to_address
    ldy #0
    lda (line_number),y
    tay
    pla
    sta line_number
    pla
    sta line_number + 1
    jmp byte_to_fac

#block
; POKE address, byte
statement_poke:
    jsr evaluate_address_and_byte
    txa
    ldy #0
    sta (line_number),y
    rts

#block steady
; WAIT address, mask[, inverted bits]
statement_wait:
    jsr evaluate_address_and_byte
    stx .mask
    ldx #0
    jsr optional_byte
    stx .inverted
    ldy #0
.poll:
    lda (line_number),y
    eor .inverted
    and .mask
    beq .poll
    rts
.mask = $49
.inverted = $4a

#block
; SYS address. The registers go in and come back through 780 to 783.
statement_sys:
    jsr evaluate_number
    jsr fac_to_address
    jsr .call
    php
    sta sys_a
    stx sys_x
    sty sys_y
    pla
    sta sys_flags
    rts
.call:
    lda sys_flags
    pha
    lda sys_a
    ldx sys_x
    ldy sys_y
    plp
    jmp (line_number)

#block
; USR(value): the routine that USR jumps to must leave a number.
fn_usr:
    jsr USR
    jmp require_number
