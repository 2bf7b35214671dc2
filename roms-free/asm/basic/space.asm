; Making room above the program, the variables and the arrays.

wanted_end          = $58

#block
; Makes sure that the arrays may end at A/Y, collecting garbage if need be.
;   out:      wanted_end = A/Y
;   keeps:    entry, line
require_room:
    sta wanted_end
    sty wanted_end + 1
    jsr .compare
    bcc .done
    jsr collect_garbage
    jsr .compare
    bcc .done
    jmp out_of_memory
.compare:
    lda wanted_end
    cmp heap_bottom
    lda wanted_end + 1
    sbc heap_bottom + 1
.done:
    rts

#block steady
; Moves everything from `line` (or `entry`, the same cell) to arrays_end up by A bytes.
;   out:      arrays_end is moved too
open_gap:
    pha
    clc
    adc arrays_end
    ldy arrays_end + 1
    bcc .check
    iny
.check:
    jsr require_room
    lda arrays_end          ; the highest page goes first, and is the only short one
    sec
    sbc line
    tay
    lda arrays_end + 1
    sbc line + 1
    tax
    clc
    adc line + 1
    sta .from + 1
    lda line
    sta .from
    pla
    adc line
    sta .to
    lda .from + 1
    adc #0
    sta .to + 1
    inx
    iny
    jmp .step
.move:
    lda (.from),y
    sta (.to),y
.step:
    dey
    bne .move
    lda (.from),y
    sta (.to),y
    dec .from + 1
    dec .to + 1
    dex
    bne .step
    ; fall through
.from = pointer
.to = second_pointer

; Takes the room that require_room found.
;   keeps:    X, Y
take_room:
    lda wanted_end
    sta arrays_end
    lda wanted_end + 1
    sta arrays_end + 1
    rts

#block
; FRE: the bytes between the arrays and the strings, as a signed number.
fn_fre:
    bit value_type
    bpl .collect
    jsr release_string
.collect:
    jsr collect_garbage
    lda heap_bottom
    sec
    sbc arrays_end
    tay
    lda heap_bottom + 1
    sbc arrays_end + 1
    jmp int16_to_fac
