; The KERNAL's private RAM and numbers. Programs PEEK and POKE these too, so the addresses and
; the values kept there are those of the original.

; The screen. A logical line is one row, or two linked rows.
reverse_mode        = $c7           ; nonzero: print in reverse
line_cells          = $d1           ; address of the first cell of the cursor's line
quote_mode          = $d4           ; nonzero: show control codes instead of obeying them
last_column         = $d5           ; of the cursor's line: 39 or 79
last_character      = $d7
pending_inserts     = $d8           ; cells opened by INST and not filled yet
row_links           = $d9           ; for each row and one more: LINE_START, and the row's page
line_colours        = $f3           ; line_cells, in colour RAM
screen_page         = $0288
case_locked         = $0291         ; bit 7: SHIFT + C= does nothing
typing              = $0292         ; nonzero: a line that grows pushes the rows below it down
is_pal              = $02a6
copied_cells        = line_colours  ; while a row is being moved

; The blinking cursor
cursor_hidden       = $cc
blink_countdown     = $cd
covered_character   = $ce
cursor_lit          = $cf
covered_colour      = $0287

; Reading a line from the screen
input_end           = $c8           ; the column that reads as RETURN
input_row           = $c9           ; where the cursor stood when input began
input_column        = $ca
line_pending        = $d0           ; nonzero: more of the line is to be read

; The keyboard
previous_key        = $c5
pressed_key         = $cb           ; 0 to 63, or NO_KEY
key_table           = $f5
key_buffer_size     = $0289
repeat_mode         = $028a         ; bit 7: all keys repeat; bit 6: none does
repeat_countdown    = $028b
repeat_delay        = $028c
modifiers           = $028d
previous_modifiers  = $028e
decode_vector       = $028f

; The serial bus
byte_is_held        = $94           ; bit 7: serial_output has not been sent yet
serial_output       = $95
is_last_byte        = $a3           ; bit 7: signal the end of the file
serial_input        = $a4
serial_counter      = $a5
serial_timeout      = $0285

; Files
file_numbers        = $0259
file_devices        = $0263
file_secondaries    = $026d

tape_motor_lock     = $c0
vector_table        = load_start    ; borrowed by VECTOR

MAX_FILES           = 10
KEY_BUFFER_CAPACITY = 10
LAST_COLUMN         = SCREEN_COLUMNS - 1
LAST_LINE_COLUMN    = 2 * SCREEN_COLUMNS - 1
LAST_ROW            = SCREEN_ROWS - 1
LINE_START          = %10000000     ; in row_links: clear if the row continues the one above
ROW_PAGE            = %00000011

; Screen codes
BLANK_CELL          = $20
REVERSED            = %10000000

; PETSCII
SHIFTED             = %10000000
KEY_STOP            = $03
KEY_LOCK_CASE       = $08
KEY_UNLOCK_CASE     = $09
KEY_RETURN          = $0d
KEY_LOWER_CASE      = $0e
KEY_DOWN            = $11
KEY_REVERSE_ON      = $12
KEY_HOME            = $13
KEY_DELETE          = $14
KEY_RIGHT           = $1d
KEY_QUOTE           = $22
KEY_RUN             = SHIFTED | KEY_STOP
KEY_UP              = SHIFTED | KEY_DOWN
KEY_INSERT          = SHIFTED | KEY_DELETE
KEY_LEFT            = SHIFTED | KEY_RIGHT
KEY_PI              = $ff
KEY_PI_ALIAS        = $de

; The keyboard matrix. Between scans the row with RUN/STOP and CTRL stays selected.
NO_KEY              = 64
NOTHING_SENSED      = %11111111
SELECT_STOP_ROW     = %01111111
SELECT_SHIFT_ROWS   = %10111101
ONLY_STOP_SENSED    = %01111111
ONLY_CTRL_SENSED    = %11111011
