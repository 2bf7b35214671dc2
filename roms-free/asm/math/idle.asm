; Spending time on purpose.
;
; Listings pace themselves with loops, so a routine that is quicker than the original's waits out
; the difference. The figures come from timing the two side by side.

SHORTEST_IDLE = 12                  ; a JSR and an RTS
LONGEST_IDLE  = 100

#ruledef idling
{
    ; Spends that many cycles. Keeps the registers and the flags.
    idle 2 => 0xea                  ; NOP
    idle 4 => 0xeaea
    idle 7 => 0x0828                ; PHP, PLP
    idle {cycles} =>
    {
        $assert(cycles >= SHORTEST_IDLE && cycles <= LONGEST_IDLE && cycles % 2 == 0)
        0x20 @ $le((idle_slide.end - (cycles - SHORTEST_IDLE) / 2)`16)
    }
}

#block
; NOPs, which `idle` enters as far from the end as it needs.
idle_slide:
    #d 0xeaeaeaeaeaeaeaeaeaeaea, 0xeaeaeaeaeaeaeaeaeaeaea
    #d 0xeaeaeaeaeaeaeaeaeaeaea, 0xeaeaeaeaeaeaeaeaeaeaea
.end:
    rts
