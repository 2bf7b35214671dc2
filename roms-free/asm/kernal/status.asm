; The status of I/O, and the KERNAL's own messages.

; READST: reads the status.
;   out:      A = io_status, and N and Z reflect it
#block
#entry $fe07
read_io_status:
    lda #0
    ; falls through

; Adds to the status.
;   in:       A = the bits to set
;   out:      A = io_status, and N and Z reflect it
#entry $fe1c
add_io_status:
    ora io_status
    sta io_status
    rts

; Clears the status.
;   clobbers: N, Z
#block
clear_io_status:
    pha
    lda #0
    sta io_status
    pla
    rts

; SETMSG: chooses which messages are shown.
;   in:       A = message_mode
;   out:      as READST
#block
#entry $fe18
set_message_mode:
    sta message_mode
    jmp read_io_status

; SETTMO: keeps a flag that only an IEEE-488 cartridge reads.
#block
#entry $fe21
set_serial_timeout:
    sta serial_timeout
    rts

; Ends a KERNAL call with an error: resets the channels, and shows the number if errors are shown.
;   in:       A = the error
;   out:      C set
;   clobbers: X, Y
#block
fail_io:
    pha
    jsr CLRCHN
    bit message_mode
    bvc .return
    ldy #kernal_messages.error - kernal_messages
    jsr show_message
    pla
    pha
    ora #"0"
    jsr CHROUT
.return:
    pla
    sec
    rts

; Shows a message if progress is shown.
;   in:       Y = its place in kernal_messages
;   clobbers: A, Y
#block
show_progress:
    bit message_mode
    bpl show_message.done
show_message:
    lda kernal_messages,y
    and #!SHIFTED
    jsr CHROUT
    iny
    lda kernal_messages - 1,y
    bpl show_message
.done:
    rts

; Shows a message and the file's name, if progress is shown.
;   in:       Y = the message's place in kernal_messages
;   clobbers: A, Y
#block
show_progress_and_name:
    bit message_mode
    bpl show_file_name.done
    jsr show_message
    ; falls through

; Shows the file's name.
;   clobbers: A, Y
#entry $f5c1
show_file_name:
    ldy #0
.next_letter:
    cpy file_name_length
    beq .done
    lda (file_name),y
    jsr CHROUT
    iny
    bne .next_letter
.done:
    rts

#block
kernal_messages:
.error:     marked "\rI/O ERROR #"
.searching: marked "\rSEARCHING FOR "
.loading:   marked "\rLOADING"
.verifying: marked "\rVERIFYING"
.saving:    marked "\rSAVING "
