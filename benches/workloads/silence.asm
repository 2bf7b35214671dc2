; Nothing to do in each frame.

each_frame:
    rts
