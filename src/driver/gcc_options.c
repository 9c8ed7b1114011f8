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
    "allow-store-data-races associative-math asynchronous-unwind-tables branch-count-reg "
    "caller-saves canonical-system-headers code-hoisting conserve-stack crossjumping "
    "cse-follow-jumps cse-skip-blocks cx-limited-range dce debug-types-section defer-pop "
    "delete-null-pointer-checks devirtualize diagnostics-show-labels "
    "diagnostics-show-line-numbers diagnostics-show-location diagnostics-show-option "
    "diagnostics-urls dollars-in-identifiers dse dwarf2-cfi-asm early-inlining "
    "eliminate-unused-debug-symbols eliminate-unused-debug-types excess-precision "
    "expensive-optimizations extended-identifiers fast-math fat-lto-objects finite-loops "
    "finite-math-only float-store force-addr forward-propagate fp-contract function-cse gcse "
    "gcse-after-reload gcse-las gcse-lm gcse-sm graphite graphite-identity "
    "guess-branch-probability ident if-conversion if-conversion2 indirect-inlining inline "
    "inline-functions inline-functions-called-once inline-limit inline-small-functions ipa-cp "
    "ipa-cp-clone ipa-icf ipa-modref ipa-pta ipa-pure-const ipa-ra ipa-reference ipa-sra ipa-vrp "
    "isolate-erroneous-paths-attribute isolate-erroneous-paths-dereference ivopts jump-tables "
    "lax-vector-conversions lifetime-dse loop-interchange loop-nest-optimize loop-unroll-and-jam "
    "lto lto-compression-level lto-partition math-errno merge-all-constants merge-constants "
    "merge-debug-strings message-length modulo-sched move-loop-invariants optimize-sibling-calls "
    "optimize-strlen partial-inlining pch-deps pch-preprocess peel-loops peephole peephole2 plt "
    "predictive-commoning prefetch-loop-arrays printf-return-value random-seed reciprocal-math "
    "record-gcc-switches ree regmove rename-registers reorder-blocks reorder-blocks-and-partition "
    "reorder-functions rerun-cse-after-loop rerun-loop-opt reschedule-modulo-scheduled-loops "
    "sched-pressure schedule-insns schedule-insns2 semantic-interposition show-column shrink-wrap "
    "signed-zeros split-loops split-paths split-wide-types store-merging strength-reduce "
    "strict-flex-arrays strict-overflow tabstop thread-jumps tls-model tracer "
    "track-macro-expansion trapping-math tree-bit-ccp tree-ccp tree-ch tree-copy-prop "
    "tree-copyrename tree-dce tree-dominator-opts tree-dse tree-forwprop tree-fre "
    "tree-loop-distribute-patterns tree-loop-distribution tree-loop-if-convert tree-loop-im "
    "tree-loop-optimize tree-loop-vectorize tree-partial-pre tree-pre tree-pta tree-reassoc "
    "tree-sink tree-slp-vectorize tree-sra tree-switch-conversion tree-tail-merge tree-ter "
    "tree-vect-loop-version tree-vectorize tree-vectorizer-verbose tree-vrp unit-at-a-time "
    "unroll-all-loops unroll-loops unsafe-math-optimizations unswitch-loops unwind-tables "
    "use-linker-plugin var-tracking var-tracking-assignments variable-expansion-in-unroller "
    "vect-cost-model verbose-asm web whole-program working-directory zero-initialized-in-bss ";

/* After -f. With -fno-, each asks for what lrcc does anyway. */
static const char behaviour_flags[] =
    "analyzer cf-protection exec-charset instrument-functions keep-inline-functions "
    "ms-extensions non-call-exceptions openmp pack-struct patchable-function-entry "
    "pcc-struct-return plan9-extensions plugin profile-arcs profile-generate profile-use "
    "rounding-math sanitize sanitize-recover short-enums short-wchar signaling-nans "
    "single-precision-constant split-stack stack-check stack-clash-protection "
    "test-coverage trapv trivial-auto-var-init "
    "unsigned-bitfields wide-exec-charset zero-call-used-regs ";

static const char harmless_options[] =
    "-pipe --param -m64 -march -mtune -msse -msse2 -mmmx "
    "-momit-leaf-frame-pointer -mno-omit-leaf-frame-pointer -fno-pie -fno-PIE -fsigned-bitfields "
    "-gstrict-dwarf -gno-strict-dwarf -gz -gdwarf32 -gcolumn-info -gno-column-info "
    "-grecord-gcc-switches -gno-record-gcc-switches -gno-split-dwarf "
    "-mpopcnt -mlzcnt -mbmi -mbmi2 -mcx16 -mno-sse3 -mno-ssse3 "
    "-mno-sse4 -mno-sse4.1 -mno-sse4.2 -mno-avx -mno-avx2 -mno-avx512f -mno-fma -mno-mmx "
    "-maccumulate-outgoing-args -malign-functions -malign-jumps -malign-loops -mfancy-math-387 "
    "-mno-ms-bitfields -mieee-fp -mtls-dialect -no-canonical-prefixes -fasm ";

/* Harmless with this value alone. */
static const char harmless_settings[] =
    "-mfpmath=sse -mcmodel=small -fcf-protection=none -fexec-charset=UTF-8 -fexec-charset=utf-8 "
    "-ftrivial-auto-var-init=uninitialized -masm=att ";

static const char behaviour_options[] =
    "-m16 -m32 -mx32 -mcmodel -mfpmath -mms-bitfields -mno-sse -mno-sse2 -mgeneral-regs-only -p "
    "-pg --coverage -traditional-cpp -imacros -C -CC -masm -msse3 -mssse3 -msse4 -msse4.1 "
    "-msse4.2 -mavx -mavx2 -mavx512f -maes -mpclmul -mfma -save-temps -specs -fno-asm ";

/* These may start with two dashes. */
static const char long_options[] =
    "ansi pedantic pedantic-errors pie pipe print-file-name print-libgcc-file-name "
    "print-multi-directory print-multi-lib print-multi-os-directory print-multiarch "
    "print-prog-name print-search-dirs print-sysroot shared static static-pie std trigraphs ";

/* After -W. */
static const char warnings[] =
    "NSObject-attribute abi absolute-value address-of-packed-member aggregate-return "
    "aggressive-loop-optimizations all alloc-size alloc-size-larger-than alloc-zero alloca "
    "alloca-larger-than arith-conversion array-bounds array-compare array-parameter "
    "attribute-alias attribute-warning attributes bad-function-cast bidi-chars bool-compare "
    "bool-operation builtin-declaration-mismatch builtin-macro-redefined c++-compat "
    "c11-c23-compat c11-c2x-compat c90-c99-compat c99-c11-compat calloc-transposed-args "
    "cannot-profile cast-align cast-function-type cast-qual char-subscripts chkp clobbered "
    "comment comments conversion coverage-invalid-line-number coverage-mismatch cpp dangling-else "
    "dangling-pointer date-time declaration-after-statement declaration-missing-parameter-type "
    "deprecated deprecated-declarations designated-init disabled-optimization "
    "discarded-array-qualifiers discarded-qualifiers div-by-zero double-promotion "
    "duplicate-decl-specifier duplicated-branches duplicated-cond endif-labels "
    "enum-compare enum-conversion enum-int-mismatch expansion-to-defined extra fatal-errors "
    "flex-array-member-not-at-end float-conversion float-equal format format-contains-nul "
    "format-diag format-extra-args format-nonliteral format-overflow format-security "
    "format-signedness format-truncation format-y2k format-zero-length frame-address "
    "frame-larger-than free-nonheap-object hsa if-not-aligned ignored-attributes "
    "ignored-qualifiers implicit implicit-fallthrough implicit-function-declaration implicit-int "
    "incompatible-pointer-types infinite-recursion init-self inline int-conversion "
    "int-in-bool-context int-to-pointer-cast invalid-memory-model invalid-pch jump-misses-init "
    "larger-than logical-not-parentheses logical-op long-long lto-type-mismatch main "
    "maybe-uninitialized memset-elt-size memset-transposed-args misleading-indentation "
    "mismatched-dealloc missing-attributes missing-braces missing-declarations "
    "missing-field-initializers missing-format-attribute missing-include-dirs missing-noreturn "
    "missing-parameter-type missing-profile missing-prototypes missing-variable-declarations "
    "multichar multistatement-macros narrowing nested-externs nonnull nonnull-compare normalized "
    "null-dereference odr old-style-declaration old-style-definition openacc-parallelism "
    "openmp-simd overflow overlength-strings override-init override-init-side-effects packed "
    "packed-bitfield-compat packed-not-aligned padded parentheses pedantic pointer-arith "
    "pointer-compare pointer-sign pointer-to-int-cast pragmas prio-ctor-dtor psabi "
    "redundant-decls restrict return-local-addr return-mismatch return-type scalar-storage-order "
    "sequence-point shadow shadow-compatible-local shadow-local shift-count-negative "
    "shift-count-overflow shift-negative-value shift-overflow sign-compare sign-conversion "
    "sizeof-array-argument sizeof-array-div sizeof-pointer-div sizeof-pointer-memaccess "
    "stack-protector stack-usage strict-aliasing strict-overflow strict-prototypes string-compare "
    "stringop-overflow stringop-overread stringop-truncation suggest-attribute "
    "suggest-final-methods suggest-final-types switch switch-bool switch-default switch-enum "
    "switch-outside-range switch-unreachable sync-nand system-headers tautological-compare "
    "traditional traditional-conversion trampolines trigraphs trivial-auto-var-init tsan "
    "type-limits undef uninitialized unknown-pragmas unreachable-code unsafe-loop-optimizations "
    "unsuffixed-float-constants unused unused-but-set-parameter unused-but-set-variable "
    "unused-const-variable unused-function unused-label unused-local-typedefs unused-macros "
    "unused-parameter unused-result unused-value unused-variable use-after-free varargs "
    "variadic-macros vector-operation-performance vla vla-larger-than vla-parameter "
    "volatile-register-var write-strings xor-used-as-pow zero-length-bounds ";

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

bool gcc_option_has_spare_dash(const char *argument) {
    return is_listed(long_options, "--", argument);
}

/* Plain -W is the old name of -Wextra. */
bool gcc_has_warning(const char *name) {
    return !*name || is_listed(warnings, "", name);
}
