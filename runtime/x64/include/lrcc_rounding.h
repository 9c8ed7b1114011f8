/* Part of <float.h>: the rounding mode, numbered as FLT_ROUNDS has it. */
static __inline__ int __flt_rounds(void) {
    unsigned __control; /* bits 13 and 14: to nearest, downward, upward, toward zero */
    __asm__ __volatile__("stmxcsr %0" : "=m"(__control));
    return "\1\3\2\0"[__control >> 13 & 3];
}
