/* glibc offers _FORTIFY_SOURCE=3 only to GNU C 12 and later, since it needs
 * __builtin_dynamic_object_size. lrcc has that, so it asks for level 2 and then adds the
 * difference.
 */
#ifndef _FEATURES_H
#if defined _FORTIFY_SOURCE && _FORTIFY_SOURCE > 2 && defined __OPTIMIZE__

#pragma push_macro("_FORTIFY_SOURCE")
#undef _FORTIFY_SOURCE
#define _FORTIFY_SOURCE 2
#include_next <features.h>
#pragma pop_macro("_FORTIFY_SOURCE")

#ifdef __glibc_objsize
#undef __USE_FORTIFY_LEVEL
#undef __glibc_objsize0
#undef __glibc_objsize
#define __USE_FORTIFY_LEVEL 3
#define __glibc_objsize0(object) __builtin_dynamic_object_size(object, 0)
#define __glibc_objsize(object) __builtin_dynamic_object_size(object, 1)
#endif

#else
#include_next <features.h>
#endif
#endif
