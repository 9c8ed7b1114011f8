/* For assembler source under -fcf-protection. To include this claims that the code is fit for it,
 * so each target of an indirect call or jump must start with _CET_ENDBR.
 */
#ifndef __LRCC_CET_H
#define __LRCC_CET_H
#ifdef __ASSEMBLER__

#if defined __CET__ && (__CET__ & 1)
#define _CET_ENDBR endbr64
#else
#define _CET_ENDBR
#endif

/* clang-format off */
#ifdef __CET__
    .pushsection .note.gnu.property, "a", @note
    .balign 8
    .long 4, 16, 5 /* the sizes of name and contents; NT_GNU_PROPERTY_TYPE_0 */
    .asciz "GNU"
    .long 0xc0000002, 4, __CET__ & 3, 0 /* GNU_PROPERTY_X86_FEATURE_1_AND */
    .popsection
#endif
/* clang-format on */

#endif
#endif
