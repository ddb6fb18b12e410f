// r0 = 10 + 9 + ... + 1
        li  r0, 0
        li  r1, 10
        li  r2, 1
loop:   add r0, r0, r1
        sub r1, r1, r2
        bnz r1, loop
