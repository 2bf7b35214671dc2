; Stored numbers that more than one module uses.

#block
float_one:
    #d 0x8100000000

#block
float_half:
    #d 0x8000000000

#block
float_pi:
    #d 0x82490fdaa1
