; Spending time on purpose.
;
; Listings pace themselves with loops, so a routine that is quicker than the original's waits out
; the difference. The figures come from timing the two side by side.
; BASIC waits here too; the code lies in the KERNAL, which must work with BASIC switched off.

SHORTEST_SLIDE = 12                 ; a JSR and an RTS
LONGEST_SLIDE  = 100

; `idle N` spends N cycles, where N is 7 or even. It keeps the registers and the flags.
#ruledef idling
{
    idle 7 => 0x08 @ 0x28           ; PHP, PLP

    idle {cycles} =>                ; NOPs
    {
        $assert(cycles < SHORTEST_SLIDE && cycles % 2 == 0)
        0xeaeaeaeaea`(8 * cycles / 2)
    }

    idle {cycles} =>                ; a JSR into the slide
    {
        $assert(cycles >= SHORTEST_SLIDE && cycles <= LONGEST_SLIDE && cycles % 2 == 0)
        0x20 @ $le((idle_slide.end - (cycles - SHORTEST_SLIDE) / 2)`16)
    }

    idle {cycles} =>                ; two of those
    {
        $assert(cycles > LONGEST_SLIDE)
        half = cycles / 4 * 2
        rest = cycles - half
        asm { idle {half} } @ asm { idle {rest} }
    }
}

; `idle_long N` spends 18 to 1288 cycles, to the nearest 5. It clobbers X, N and Z.
#ruledef long_idling
{
    idle_long {cycles} => asm { ldx #({cycles} - 11) / 5 } @ asm { jsr count_down }
}

#block
; NOPs, which `idle` enters as far from the end as it needs.
idle_slide:
    #d 0xeaeaeaeaeaeaeaeaeaeaea, 0xeaeaeaeaeaeaeaeaeaeaea
    #d 0xeaeaeaeaeaeaeaeaeaeaea, 0xeaeaeaeaeaeaeaeaeaeaea
.end:
    rts

; The loop behind `idle_long`: 5 cycles for each count.
;   in:       X = the count, 0 for 256
;   out:      X = 0
#block steady
count_down:
    dex
    bne count_down
    rts
