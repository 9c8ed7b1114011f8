/* Part of <float.h>: the rounding mode, numbered as FLT_ROUNDS has it. */
static __inline__ int __flt_rounds(void) {
    unsigned long __control; /* bits 22 and 23: to nearest, upward, downward, toward zero */
    __asm__ __volatile__("mrs %0, fpcr" : "=r"(__control));
    return (int)((__control >> 22) + 1) & 3;
}
