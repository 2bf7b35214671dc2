; From a key's number to its character: a line for each row of the matrix, then NO_KEY.

#block
#pin $eb79
key_tables:
    word plain_keys
    word shift_keys
    word commodore_keys
    word ctrl_keys

#pin $eb81
plain_keys:
    #d8 $14, $0d, $1d, $88, $85, $86, $87, $11  ; DEL RETURN right F7 F1 F3 F5 down
    #d8 $33, $57, $41, $34, $5a, $53, $45, $01  ; 3 W A 4 Z S E SHIFT
    #d8 $35, $52, $44, $36, $43, $46, $54, $58  ; 5 R D 6 C F T X
    #d8 $37, $59, $47, $38, $42, $48, $55, $56  ; 7 Y G 8 B H U V
    #d8 $39, $49, $4a, $30, $4d, $4b, $4f, $4e  ; 9 I J 0 M K O N
    #d8 $2b, $50, $4c, $2d, $2e, $3a, $40, $2c  ; + P L - . : @ ,
    #d8 $5c, $2a, $3b, $13, $01, $3d, $5e, $2f  ; pound * ; HOME SHIFT = up-arrow /
    #d8 $31, $5f, $04, $32, $20, $02, $51, $03  ; 1 left-arrow CTRL 2 space C= Q STOP
    #d8 NO_CHARACTER

#pin $ebc2
shift_keys:
    #d8 $94, $8d, $9d, $8c, $89, $8a, $8b, $91  ; DEL RETURN right F7 F1 F3 F5 down
    #d8 $23, $d7, $c1, $24, $da, $d3, $c5, $01  ; 3 W A 4 Z S E SHIFT
    #d8 $25, $d2, $c4, $26, $c3, $c6, $d4, $d8  ; 5 R D 6 C F T X
    #d8 $27, $d9, $c7, $28, $c2, $c8, $d5, $d6  ; 7 Y G 8 B H U V
    #d8 $29, $c9, $ca, $30, $cd, $cb, $cf, $ce  ; 9 I J 0 M K O N
    #d8 $db, $d0, $cc, $dd, $3e, $5b, $ba, $3c  ; + P L - . : @ ,
    #d8 $a9, $c0, $5d, $93, $01, $3d, $de, $3f  ; pound * ; HOME SHIFT = up-arrow /
    #d8 $21, $5f, $04, $22, $a0, $02, $d1, $83  ; 1 left-arrow CTRL 2 space C= Q STOP
    #d8 NO_CHARACTER

#pin $ec03
commodore_keys:
    #d8 $94, $8d, $9d, $8c, $89, $8a, $8b, $91  ; DEL RETURN right F7 F1 F3 F5 down
    #d8 $96, $b3, $b0, $97, $ad, $ae, $b1, $01  ; 3 W A 4 Z S E SHIFT
    #d8 $98, $b2, $ac, $99, $bc, $bb, $a3, $bd  ; 5 R D 6 C F T X
    #d8 $9a, $b7, $a5, $9b, $bf, $b4, $b8, $be  ; 7 Y G 8 B H U V
    #d8 $29, $a2, $b5, $30, $a7, $a1, $b9, $aa  ; 9 I J 0 M K O N
    #d8 $a6, $af, $b6, $dc, $3e, $5b, $a4, $3c  ; + P L - . : @ ,
    #d8 $a8, $df, $5d, $93, $01, $3d, $de, $3f  ; pound * ; HOME SHIFT = up-arrow /
    #d8 $81, $5f, $04, $95, $a0, $02, $ab, $83  ; 1 left-arrow CTRL 2 space C= Q STOP
    #d8 NO_CHARACTER

#block
#pin $ec78
ctrl_keys:
    #d8 $ff, $ff, $ff, $ff, $ff, $ff, $ff, $ff  ; DEL RETURN right F7 F1 F3 F5 down
    #d8 $1c, $17, $01, $9f, $1a, $13, $05, $ff  ; 3 W A 4 Z S E SHIFT
    #d8 $9c, $12, $04, $1e, $03, $06, $14, $18  ; 5 R D 6 C F T X
    #d8 $1f, $19, $07, $9e, $02, $08, $15, $16  ; 7 Y G 8 B H U V
    #d8 $12, $09, $0a, $92, $0d, $0b, $0f, $0e  ; 9 I J 0 M K O N
    #d8 $ff, $10, $0c, $ff, $ff, $1b, $00, $ff  ; + P L - . : @ ,
    #d8 $1c, $ff, $1d, $ff, $ff, $1f, $1e, $ff  ; pound * ; HOME SHIFT = up-arrow /
    #d8 $90, $06, $ff, $05, $ff, $ff, $11, $ff  ; 1 left-arrow CTRL 2 space C= Q STOP
    #d8 NO_CHARACTER
