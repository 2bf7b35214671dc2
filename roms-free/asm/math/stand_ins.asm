; Stand-ins for what the arithmetic needs from the interpreter.

chrget                 = $73
value_type             = $0d
line_number            = $14
TOKEN_PLUS             = $aa
TOKEN_MINUS            = $ab
ERROR_ILLEGAL_QUANTITY = 14
ERROR_OVERFLOW         = 15
ERROR_DIVISION_BY_ZERO = 20

#block
illegal_quantity:
    ldx #ERROR_ILLEGAL_QUANTITY
raise_error:
    jmp ($0300)
print_string:
    rts
