/* The intrinsics that need no vector: bits, carries, random numbers, time and the system. */
#ifndef _X86GPRINTRIN_H_INCLUDED
#define _X86GPRINTRIN_H_INCLUDED

#include <popcntintrin.h>

typedef void __lrcc_x86gprintrin;

/* As in gcc, these are macros too, for #ifdef. */
#define _bit_scan_forward _bit_scan_forward
#define _bit_scan_reverse _bit_scan_reverse
#define _bswap _bswap
#define _bswap64 _bswap64
#define _lrotl _lrotl
#define _lrotr _lrotr
#define _popcnt32 _popcnt32
#define _popcnt64 _popcnt64
#define _rdpmc _rdpmc
#define _rdtsc _rdtsc
#define _rdtscp _rdtscp
#define _rotl _rotl
#define _rotr _rotr
#define _rotwl _rotwl
#define _rotwr _rotwr

/* What _xbegin gives. */
#define _XBEGIN_STARTED (~0u)
#define _XABORT_EXPLICIT 0x01
#define _XABORT_RETRY 0x02
#define _XABORT_CONFLICT 0x04
#define _XABORT_CAPACITY 0x08
#define _XABORT_DEBUG 0x10
#define _XABORT_NESTED 0x20
#define _XABORT_CODE(status) (((status) >> 24) & 0xff)

/* The compiler has no instruction for these few. */
#define __LRCC_INLINE(sets) static __inline__ __attribute__((__always_inline__, __target__(sets)))

__LRCC_INLINE("rtm") unsigned int _xbegin(void) {
    unsigned int __status = _XBEGIN_STARTED;
    __asm__ __volatile__("xbegin .+6" : "+a"(__status) : : "memory");
    return __status;
}

__LRCC_INLINE("rtm") void _xend(void) {
    __asm__ __volatile__("xend" : : : "memory");
}

__LRCC_INLINE("rtm") int _xtest(void) {
    int __is_inside;
    __asm__ __volatile__("xtest" : "=@ccnz"(__is_inside) : : "memory");
    return __is_inside;
}

#undef __LRCC_INLINE

#define _xabort(code) __extension__({ __asm__ __volatile__("xabort %0" : : "N"(code) : "memory"); })

/* These step over the red zone, where a function may keep data. */
static __inline__ __attribute__((__always_inline__)) unsigned long long __readeflags(void) {
    unsigned long long __flags;
    __asm__ __volatile__("lea -128(%%rsp), %%rsp; pushfq; pop %0; lea 128(%%rsp), %%rsp"
                         : "=r"(__flags));
    return __flags;
}

static __inline__ __attribute__((__always_inline__)) void
__writeeflags(unsigned long long __flags) {
    __asm__ __volatile__("lea -128(%%rsp), %%rsp; push %0; popfq; lea 128(%%rsp), %%rsp"
                         :
                         : "r"(__flags));
}

#endif
