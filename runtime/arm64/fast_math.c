/* Linked into a program under -ffast-math: x64/fast_math.c explains it.
 *
 * The function is given as machine code, since with inline assembly the build would need this
 * machine's assembler.
 */
__attribute__((section(".text"))) static const unsigned flush_subnormals[] = {
    0xd503245f, /* bti c */
    0xd53b4400, /* mrs x0, fpcr */
    0xb2680000, /* orr x0, x0, #1 << 24 */
    0xd51b4400, /* msr fpcr, x0 */
    0xd65f03c0, /* ret */
};

__attribute__((section(".init_array"), used)) static const void *constructor = flush_subnormals;
