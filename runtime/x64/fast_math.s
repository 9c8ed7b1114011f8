# Linked into a program under -ffast-math, as gcc's crtfastmath.o is.
#
# Subnormal numbers are slow, so before main the processor is told to read and write them as zeros.
# Threads inherit that. It does not touch long double.

        .text
        .type   flush_subnormals, @function
flush_subnormals:
        endbr64
        stmxcsr -4(%rsp)
        orl     $0x8040, -4(%rsp)       # flush to zero; denormals are zero
        ldmxcsr -4(%rsp)
        ret
        .size   flush_subnormals, . - flush_subnormals

        .section .init_array,"aw"
        .balign 8
        .quad   flush_subnormals

        .include "notes.s"
