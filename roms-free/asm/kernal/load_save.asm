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
    ldx secondary_address
    lda #LOAD_CHANNEL
    jsr prepare_transfer
    bcs .done
    ldy #kernal_messages.searching - kernal_messages
    jsr show_progress_and_name
    jsr open_serial_channel
    bcs .done
    lda device_number
    jsr talk
    lda secondary_address
    jsr send_talk_channel

    jsr serial_read
    sta transfer_end
    lda io_status
    and #STATUS_READ_TIMEOUT
    bne .not_found
    jsr serial_read
    sta transfer_end + 1
    txa
    bne .address_known
    lda load_start
    sta transfer_end
    lda load_start + 1
    sta transfer_end + 1
.address_known:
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
    lda #SAVE_CHANNEL
    jsr prepare_transfer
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

; Checks that the file has a name and a device that can hold it.
;   in:       A = the channel, which becomes the secondary address
;   out:      C set and A = the error, if not
;   clobbers: A, Y
#block
prepare_transfer:
    ldy device_number
    cpy #FIRST_SERIAL_DEVICE
    bcc .not_serial
    sta secondary_address
    lda #IO_MISSING_FILE_NAME
    ldy file_name_length
    beq .fail
    clc
    rts
.not_serial:
    lda #IO_ILLEGAL_DEVICE
    cpy #DEVICE_TAPE
    bne .fail
    lda #IO_DEVICE_NOT_PRESENT
.fail:
    jmp fail_io
