; LOAD, VERIFY and SAVE, on the serial bus.

LOAD_CHANNEL = BUS_CHANNEL | 0
SAVE_CHANNEL = BUS_CHANNEL | 1

; LOAD: loads or verifies the file that SETLFS and SETNAM gave.
;   in:       A = 0 to load or 1 to verify; X/Y = where, used if the secondary address is 0
;   out:      X/Y = the address after the last byte; or C set and A = the error
#block
#entry $f49e
begin_load:
    stx load_start
    sty load_start + 1
    jmp (load_vector)

#block
#entry $f4a5
load_file:
    sta verifying
    jsr clear_io_status
    jsr check_storage_device
    bcs .done
    jsr check_file_name
    bcs .done
    ldx secondary_address
    lda #LOAD_CHANNEL
    sta secondary_address
    ldy #kernal_messages.searching - kernal_messages
    jsr show_progress_and_name
    jsr open_serial_channel
    bcs .done
    lda device_number
    jsr talk
    lda secondary_address
    jsr send_talk_channel

    ldy #0
.address_byte:
    jsr serial_read
    cpx #0
    bne .chosen                     ; secondary address 0 overrides the file's own address
    lda load_start,y
.chosen:
    sta transfer_end,y
    lda io_status
    and #STATUS_READ_TIMEOUT
    bne .not_found
    iny
    cpy #2
    bne .address_byte
    jmp receive_file
.not_found:
    lda #IO_FILE_NOT_FOUND
    jmp fail_io
.done:
    rts

; Stores or compares the rest of the file from transfer_end on, and closes it.
;   out:      as LOAD
#block
receive_file:
    ldy #kernal_messages.loading - kernal_messages
    lda verifying
    beq .announce
    ldy #kernal_messages.verifying - kernal_messages
.announce:
    jsr show_progress

.next_byte:
    lda io_status
    and #!STATUS_READ_TIMEOUT
    sta io_status
    jsr STOP
    bne .receive
    jmp abandon_transfer
.receive:
    jsr serial_read
    tax
    lda io_status
    and #STATUS_READ_TIMEOUT
    bne .next_byte                  ; the drive may only be slow
    tay
    txa
    ldx verifying
    bne .compare
    sta (transfer_end),y
    beq .advance                    ; always
.compare:
    cmp (transfer_end),y
    beq .advance
    lda #STATUS_MISMATCH
    jsr add_io_status
.advance:
    inc transfer_end
    bne .advanced
    inc transfer_end + 1
.advanced:
    bit io_status
    bvc .next_byte                  ; until STATUS_END_OF_FILE

    jsr untalk
    ldx transfer_end
    ldy transfer_end + 1
    jmp close_serial_channel

; SAVE: saves memory as the file that SETLFS and SETNAM gave.
;   in:       A = a zero-page address that holds the start; X/Y = the address after the last byte
;   out:      C set and A = the error, if it failed
;   clobbers: A, X, Y
#block
#entry $f5dd
begin_save:
    stx transfer_end
    sty transfer_end + 1
    tay
    ldx $00,y
    stx save_start
    ldx $01,y
    stx save_start + 1
    jmp (save_vector)

#block
#entry $f5ed
save_file:
    jsr check_storage_device
    bcs .done
    lda #SAVE_CHANNEL
    sta secondary_address
    jsr check_file_name
    bcs .done
    jsr open_serial_channel
    bcs .done
    ldy #kernal_messages.saving - kernal_messages
    jsr show_progress_and_name
    lda secondary_address
    jsr address_listener
    lda save_start
    sta transfer_address
    jsr serial_write
    lda save_start + 1
    sta transfer_address + 1
    jsr serial_write

    ldy #0
.next_byte:
    lda transfer_address
    cmp transfer_end
    lda transfer_address + 1
    sbc transfer_end + 1
    bcs .sent
    lda (transfer_address),y
    jsr serial_write
    jsr STOP
    beq abandon_transfer
    inc transfer_address
    bne .next_byte
    inc transfer_address + 1
    bne .next_byte
.sent:
    jsr unlisten
    jmp close_serial_channel
.done:
    rts

; Closes the file after RUN/STOP.
;   out:      C set; A = IO_STOPPED
abandon_transfer:
    jsr close_serial_channel
    lda #IO_STOPPED
    sec
    rts

; Fails unless the file's device can hold programs.
;   out:      C set and A = the error, if it failed
;   clobbers: A, Y
#block
check_storage_device:
    ldy device_number
    cpy #FIRST_SERIAL_DEVICE
    bcs check_file_name.passed
    lda #IO_DEVICE_NOT_PRESENT
    cpy #DEVICE_TAPE
    beq check_file_name.fail
    lda #IO_ILLEGAL_DEVICE
    jmp fail_io

; Fails unless the file has a name.
;   out:      C set and A = the error, if it failed
;   clobbers: A, Y
check_file_name:
    lda file_name_length
    bne .passed
    lda #IO_MISSING_FILE_NAME
.fail:
    jmp fail_io
.passed:
    clc
    rts
