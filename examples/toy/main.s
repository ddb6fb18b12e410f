// r0 = fib(10)
        movi r0, 10
        call fib
        halt
.include "fib.s"
