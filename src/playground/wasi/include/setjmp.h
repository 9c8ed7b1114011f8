/* WebAssembly cannot jump out of a call, so wasi-libc has no such header. Only the reader of IR
 * text wants one, to give up after an error, and the playground gives lrcc nothing but C.
 */
#ifndef LRCC_WASI_SETJMP_H
#define LRCC_WASI_SETJMP_H

typedef char jmp_buf[1];

#define setjmp(buffer) 0
#define longjmp(buffer, value) __builtin_trap()

#endif
