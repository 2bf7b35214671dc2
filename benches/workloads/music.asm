; Three voices through a sweeping resonant filter, played once a frame.

SID_FREQUENCY_HIGH  = $d401
SID_PULSE_LOW       = $d402
SID_PULSE_HIGH      = $d403
SID_CONTROL         = $d404
SID_ATTACK_DECAY    = $d405
SID_SUSTAIN_RELEASE = $d406
SID_CUTOFF_HIGH     = $d416
SID_ROUTING         = $d417
VOICE_REGISTERS     = 7
ALL_RESONANT        = $f7
LOUD_LOW_PASS       = $1f

beat                = $06

each_frame:
    inc beat
    lda beat
    sta SID_CUTOFF_HIGH
    lda #ALL_RESONANT
    sta SID_ROUTING
    lda #LOUD_LOW_PASS
    sta SID_VOLUME
    ldx #2 * VOICE_REGISTERS
.next_voice:
    lda #$19
    sta SID_ATTACK_DECAY,x
    lda #$a9
    sta SID_SUSTAIN_RELEASE,x
    lda #$06
    sta SID_PULSE_HIGH,x
    txa
    clc
    adc beat
    sta SID_PULSE_LOW,x
    lsr
    lsr
    lsr
    and #7
    tay
    lda .notes,y
    sta SID_FREQUENCY_HIGH,x
    lda beat
    and #7
    cmp #6                          ; carry: the last two frames of a note release it
    lda .waveforms,x
    bcs .set_gate
    ora #1
.set_gate:
    sta SID_CONTROL,x
    txa
    sec
    sbc #VOICE_REGISTERS
    tax
    bpl .next_voice
    rts

.notes:
    #d8 $11, $15, $1a, $22, $0d, $1d, $17, $2b
.waveforms:
    #d8 $40, 0, 0, 0, 0, 0, 0, $20, 0, 0, 0, 0, 0, 0, $10
