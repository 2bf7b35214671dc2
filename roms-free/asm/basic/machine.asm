; Reaching the machine: PEEK, POKE, WAIT, SYS and USR.

sys_a               = $030c
sys_x               = $030d
sys_y               = $030e
sys_flags           = $030f

#block
; PEEK(address)
fn_peek:
    idle 40
    jsr fac_to_uint16       ; a POKE may have its address waiting in line_number
    lda fac_mantissa + 3
    sta pointer
    lda fac_mantissa + 2
    sta pointer + 1
    ldy #0
    lda (pointer),y
    tay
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
    ldy #0
.poll:
    txa
    eor (line_number),y
    and .mask
    beq .poll
    rts
.mask = target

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
