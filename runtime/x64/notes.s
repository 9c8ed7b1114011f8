# Ends each of the start-up objects.

# A program has control-flow protection only if every object in it says that it is fit for that.
        .section .note.gnu.property,"a",@note
        .balign 8
        .long   4, 16, 5                # the sizes of name and contents; NT_GNU_PROPERTY_TYPE_0
        .asciz  "GNU"
        .long   0xc0000002, 4, 3, 0     # GNU_PROPERTY_X86_FEATURE_1_AND: IBT and SHSTK

        .section .note.GNU-stack,"",@progbits
