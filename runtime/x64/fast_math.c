/* Linked into a program under -ffast-math, as gcc's crtfastmath.o is.
 *
 * Subnormal numbers are slow, so before main the processor is told to read and write them as zeros.
 * Threads inherit that. It does not touch long double.
 */
#ifdef __x86_64__ /* the linter reads this file on any machine */
enum { SUBNORMALS_ARE_ZERO = 0x40, FLUSH_TO_ZERO = 0x8000 };

__attribute__((constructor)) static void flush_subnormals(void) {
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | SUBNORMALS_ARE_ZERO | FLUSH_TO_ZERO);
}
#endif
