; Calls `each_frame` once a frame, and otherwise waits.

player:
    bit VIC_CONTROL_1
    bpl player
    jsr each_frame
.await_top:
    bit VIC_CONTROL_1
    bmi .await_top
    jmp player
