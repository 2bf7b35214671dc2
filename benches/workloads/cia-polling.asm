; Waits for a timer by its interrupt flag, then for another by its count, then scans the keyboard.

CIA2_TIMER_A    = $dd04
CIA2_CONTROL_A  = $dd0e

    lda #4
    sta CIA1_TIMER_A + 1
    sta CIA2_TIMER_A + 1
cia_polling:
    lda CIA1_INTERRUPTS
    and #CIA_TIMER_A_EVENT
    beq cia_polling
    lda #CIA_START | CIA_ONE_SHOT | CIA_LOAD
    sta CIA2_CONTROL_A
.await_count:
    lda CIA2_TIMER_A + 1
    bne .await_count
    lda #%11111110
.next_row:
    sta KEYBOARD_SELECT
    ldx KEYBOARD_SENSE
    sec
    rol
    bcs .next_row
    inc SCREEN
    jmp cia_polling
