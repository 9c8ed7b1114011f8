/* gcc's options that lrcc has no code for.
 *
 * One that only tunes or warns cannot change what a correct program does, so it is accepted. One
 * that would is refused by name. Anything else is unknown, and fails as it does in gcc: configure
 * scripts find out what a compiler can do by trying options.
 *
 * Each list is words with a space after each. A word also stands for itself followed by `=...`.
 */
#include "options.h"

/* After -f or -fno-. */
static const char tuning_flags[] =
    "aggressive-loop-optimizations align-functions align-jumps align-labels align-loops "
    "asynchronous-unwind-tables associative-math caller-saves conserve-stack crossjumping "
    "cse-follow-jumps dce debug-prefix-map defer-pop diagnostics-color diagnostics-show-caret "
    "diagnostics-show-option dollars-in-identifiers dwarf2-cfi-asm early-inlining "
    "eliminate-unused-debug-types excess-precision expensive-optimizations fast-math "
    "fat-lto-objects finite-math-only fp-contract gcse guess-branch-probability ident "
    "if-conversion inline inline-functions inline-functions-called-once inline-limit "
    "inline-small-functions ipa-cp ipa-cp-clone ipa-icf ipa-pure-const ipa-ra ipa-sra ivopts "
    "jump-tables lto lto-partition math-errno merge-all-constants merge-constants message-length "
    "move-loop-invariants optimize-sibling-calls optimize-strlen partial-inlining peel-loops "
    "peephole peephole2 plt prefetch-loop-arrays random-seed reciprocal-math rename-registers "
    "reorder-blocks reorder-blocks-and-partition reorder-functions schedule-insns schedule-insns2 "
    "semantic-interposition show-column shrink-wrap signed-zeros strength-reduce strict-overflow "
    "thread-jumps tls-model tracer trapping-math tree-ccp tree-ch tree-dce tree-dominator-opts "
    "tree-dse tree-fre tree-loop-distribute-patterns tree-loop-distribution tree-loop-im "
    "tree-loop-optimize tree-loop-vectorize tree-pre tree-slp-vectorize tree-sra tree-ter "
    "tree-vectorize tree-vrp unit-at-a-time unroll-all-loops unroll-loops "
    "unsafe-math-optimizations unswitch-loops unwind-tables use-linker-plugin var-tracking "
    "var-tracking-assignments vect-cost-model verbose-asm web ";

/* After -f. With -fno-, each asks for what lrcc does anyway. */
static const char behaviour_flags[] =
    "cf-protection exceptions exec-charset file-prefix-map instrument-functions macro-prefix-map "
    "ms-extensions non-call-exceptions openmp pack-struct profile-arcs profile-generate "
    "rounding-math sanitize short-enums short-wchar signaling-nans single-precision-constant "
    "stack-check stack-clash-protection stack-protector stack-protector-all "
    "stack-protector-strong test-coverage trapv unsigned-bitfields use-ld wide-exec-charset ";

static const char harmless_options[] =
    "-pipe -pedantic -pedantic-errors --param -m64 -march -mtune -msse -msse2 -mmmx "
    "-momit-leaf-frame-pointer -mno-omit-leaf-frame-pointer -fno-pie -fno-PIE -fsigned-bitfields "
    "-shared-libgcc -g -g0 -g1 -g2 -g3 -ggdb -ggdb1 -ggdb2 -ggdb3 -gdwarf -gdwarf-2 -gdwarf-3 "
    "-gdwarf-4 -gdwarf-5 -gstrict-dwarf -gz ";

/* Harmless with this value alone. */
static const char harmless_settings[] =
    "-mfpmath=sse -mcmodel=small -fcf-protection=none -fuse-ld=bfd ";

static const char behaviour_options[] =
    "-m16 -m32 -mx32 -mcmodel -mfpmath -mms-bitfields -mno-sse -mno-sse2 -mgeneral-regs-only -p "
    "-pg --coverage --sysroot -static-pie -traditional-cpp -imacros -MG -C -CC ";

/* After -W. */
static const char warnings[] =
    "NSObject-attribute abi absolute-value address address-of-packed-member aggregate-return "
    "aggressive-loop-optimizations all alloc-size-larger-than alloc-zero alloca "
    "alloca-larger-than arith-conversion array-bounds array-compare array-parameter "
    "attribute-alias attribute-warning attributes bad-function-cast bidi-chars bool-compare "
    "bool-operation builtin-declaration-mismatch builtin-macro-redefined c++-compat "
    "c11-c2x-compat c90-c99-compat c99-c11-compat cannot-profile cast-align cast-function-type "
    "cast-qual char-subscripts chkp clobbered comment comments conversion "
    "coverage-invalid-line-number coverage-mismatch cpp dangling-else dangling-pointer date-time "
    "declaration-after-statement deprecated deprecated-declarations designated-init "
    "disabled-optimization discarded-array-qualifiers discarded-qualifiers div-by-zero "
    "double-promotion duplicate-decl-specifier duplicated-branches duplicated-cond empty-body "
    "endif-labels enum-compare enum-conversion error-implicit-function-declaration "
    "expansion-to-defined extra fatal-errors float-conversion float-equal format "
    "format-contains-nul format-diag format-extra-args format-nonliteral format-overflow "
    "format-security format-signedness format-truncation format-y2k format-zero-length "
    "frame-address frame-larger-than free-nonheap-object hsa if-not-aligned ignored-attributes "
    "ignored-qualifiers implicit implicit-fallthrough implicit-function-declaration implicit-int "
    "incompatible-pointer-types infinite-recursion init-self inline int-conversion "
    "int-in-bool-context int-to-pointer-cast invalid-memory-model invalid-pch jump-misses-init "
    "larger-than logical-not-parentheses logical-op long-long lto-type-mismatch main "
    "maybe-uninitialized memset-elt-size memset-transposed-args misleading-indentation "
    "mismatched-dealloc missing-attributes missing-braces missing-declarations "
    "missing-field-initializers missing-format-attribute missing-include-dirs missing-noreturn "
    "missing-parameter-type missing-profile missing-prototypes multichar multistatement-macros "
    "narrowing nested-externs nonnull nonnull-compare normalized null-dereference odr "
    "old-style-declaration old-style-definition openacc-parallelism openmp-simd overflow "
    "overlength-strings override-init override-init-side-effects packed packed-bitfield-compat "
    "packed-not-aligned padded parentheses pedantic pointer-arith pointer-compare pointer-sign "
    "pointer-to-int-cast pragmas prio-ctor-dtor psabi redundant-decls restrict return-local-addr "
    "return-type scalar-storage-order sequence-point shadow shadow-compatible-local shadow-local "
    "shift-count-negative shift-count-overflow shift-negative-value shift-overflow sign-compare "
    "sign-conversion sizeof-array-argument sizeof-array-div sizeof-pointer-div "
    "sizeof-pointer-memaccess stack-protector stack-usage strict-aliasing strict-overflow "
    "strict-prototypes string-compare stringop-overflow stringop-overread stringop-truncation "
    "suggest-attribute suggest-final-methods suggest-final-types switch switch-bool "
    "switch-default switch-enum switch-outside-range switch-unreachable sync-nand system-headers "
    "tautological-compare traditional traditional-conversion trampolines trigraphs "
    "trivial-auto-var-init tsan type-limits undef uninitialized unknown-pragmas unreachable-code "
    "unsafe-loop-optimizations unsuffixed-float-constants unused unused-but-set-parameter "
    "unused-but-set-variable unused-const-variable unused-function unused-label "
    "unused-local-typedefs unused-macros unused-result unused-value unused-variable "
    "use-after-free varargs variadic-macros vector-operation-performance vla vla-larger-than "
    "vla-parameter volatile-register-var write-strings zero-length-bounds ";

static bool has_word(const char *list, const char *word, size_t length) {
    for (; *list; list = strchr(list, ' ') + 1)
        if (strncmp(list, word, length) == 0 && list[length] == ' ')
            return true;
    return false;
}

static bool is_listed(const char *list, const char *prefix, const char *argument) {
    if (strncmp(argument, prefix, strlen(prefix)) != 0)
        return false;
    argument += strlen(prefix);
    return has_word(list, argument, strcspn(argument, "="));
}

bool gcc_option_is_harmless(const char *argument) {
    return is_listed(harmless_options, "", argument) || is_listed(tuning_flags, "-f", argument) ||
           is_listed(tuning_flags, "-fno-", argument) ||
           is_listed(behaviour_flags, "-fno-", argument) ||
           has_word(harmless_settings, argument, strlen(argument));
}

bool gcc_option_changes_behaviour(const char *argument) {
    return is_listed(behaviour_options, "", argument) || is_listed(behaviour_flags, "-f", argument);
}

/* Plain -W is the old name of -Wextra. */
bool gcc_has_warning(const char *name) {
    return !*name || is_listed(warnings, "", name);
}
