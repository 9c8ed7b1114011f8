# Linked into every program and shared library.
#
# The C library's atexit records which module a function belongs to, as the value of that module's
# __dso_handle. When the module is unloaded, __cxa_finalize runs the functions so recorded.

        .section .data.rel.ro,"aw"
        .balign 8
        .globl  __dso_handle
        .hidden __dso_handle
        .type   __dso_handle, @object
        .size   __dso_handle, 8
__dso_handle:
        .quad   __dso_handle

        .text
        .weak   __cxa_finalize
        .type   finalize, @function
finalize:
        endbr64
        movq    __cxa_finalize@GOTPCREL(%rip), %rax
        testq   %rax, %rax
        jz      1f
        leaq    __dso_handle(%rip), %rdi
        jmp     *%rax
1:      ret
        .size   finalize, . - finalize

        .section .fini_array,"aw"
        .balign 8
        .quad   finalize

        .include "notes.s"
