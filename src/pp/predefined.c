/* The macros that are defined before any file is read (C17 6.10.8).
 *
 * They are written as a system header would have them, so each costs only its name until it is
 * used. Those that depend on the machine or on the sizes of types come from src/target.
 */
#include "private.h"

#define DEFINE TARGET_DEFINE

// clang-format off
static const char compiler[] =
    DEFINE("__lrcc__", "1")
    DEFINE("__lrcc_version__", "\"" LRCC_VERSION "\"");

/* Every machine that lrcc knows runs Linux, and is little-endian. */
static const char platform[] =
    DEFINE("__linux__", "1") DEFINE("__linux", "1") DEFINE("__gnu_linux__", "1")
    DEFINE("__unix__", "1") DEFINE("__unix", "1") DEFINE("__ELF__", "1")
    DEFINE("__USER_LABEL_PREFIX__", "") DEFINE("__REGISTER_PREFIX__", "")
    DEFINE("__ORDER_LITTLE_ENDIAN__", "1234") DEFINE("__ORDER_BIG_ENDIAN__", "4321")
    DEFINE("__ORDER_PDP_ENDIAN__", "3412")
    DEFINE("__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__")
    DEFINE("__FLOAT_WORD_ORDER__", "__ORDER_LITTLE_ENDIAN__")
    DEFINE("__STDC_EMBED_NOT_FOUND__", "0") DEFINE("__STDC_EMBED_FOUND__", "1")
    DEFINE("__STDC_EMBED_EMPTY__", "2") DEFINE("__BITINT_MAXWIDTH__", "65535")
    DEFINE("__CHAR_BIT__", "8");

/* What GNU C tells of its own abilities. */
static const char abilities[] =
    DEFINE("__GCC_ASM_FLAG_OUTPUTS__", "1") DEFINE("__HAVE_SPECULATION_SAFE_VALUE", "1")
    DEFINE("__GCC_IEC_559", "2") DEFINE("__GCC_IEC_559_COMPLEX", "2")
    DEFINE("__GCC_CONSTRUCTIVE_SIZE", "64") DEFINE("__GCC_DESTRUCTIVE_SIZE", "64")
    DEFINE("__GNUC_EXECUTION_CHARSET_NAME", "\"UTF-8\"");

#define WIDE_CHARACTER(type, bytes, bits, least, greatest) \
    DEFINE("__WCHAR_TYPE__", type) DEFINE("__SIZEOF_WCHAR_T__", bytes) \
    DEFINE("__WCHAR_WIDTH__", bits) DEFINE("__WCHAR_MIN__", least) DEFINE("__WCHAR_MAX__", greatest) \
    DEFINE("__GNUC_WIDE_EXECUTION_CHARSET_NAME", "\"UTF-" bits "LE\"")

static const char *wide_character_macros(const Language *language) {
    if (language->short_wchar)
        return WIDE_CHARACTER("short unsigned int", "2", "16", "0", "0xffff");
    if (language->target->has_unsigned_wchar)
        return WIDE_CHARACTER("unsigned int", "4", "32", "0U", "0xffffffffU");
    return WIDE_CHARACTER("int", "4", "32", "(-__WCHAR_MAX__ - 1)", "0x7fffffff");
}

static const char widths[] =
    DEFINE("__INT_LEAST8_WIDTH__", "8") DEFINE("__INT_LEAST16_WIDTH__", "16")
    DEFINE("__INT_LEAST32_WIDTH__", "32") DEFINE("__INT_LEAST64_WIDTH__", "64")
    DEFINE("__INT_FAST8_WIDTH__", "8") DEFINE("__INT_FAST16_WIDTH__", "__LONG_WIDTH__")
    DEFINE("__INT_FAST32_WIDTH__", "__LONG_WIDTH__") DEFINE("__INT_FAST64_WIDTH__", "64")
    DEFINE("__SIG_ATOMIC_WIDTH__", "32") DEFINE("__WINT_WIDTH__", "32");

#define LOCK_FREE(type) DEFINE("__GCC_ATOMIC_" type "_LOCK_FREE", "2")
#define HAS_SWAP(bytes) DEFINE("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_" bytes, "1")

static const char atomics[] =
    DEFINE("__ATOMIC_RELAXED", "0") DEFINE("__ATOMIC_CONSUME", "1") DEFINE("__ATOMIC_ACQUIRE", "2")
    DEFINE("__ATOMIC_RELEASE", "3") DEFINE("__ATOMIC_ACQ_REL", "4") DEFINE("__ATOMIC_SEQ_CST", "5")
    LOCK_FREE("BOOL") LOCK_FREE("CHAR") LOCK_FREE("CHAR16_T") LOCK_FREE("CHAR32_T")
    LOCK_FREE("WCHAR_T") LOCK_FREE("SHORT") LOCK_FREE("INT") LOCK_FREE("LONG") LOCK_FREE("LLONG")
    LOCK_FREE("POINTER") DEFINE("__GCC_ATOMIC_TEST_AND_SET_TRUEVAL", "1")
    HAS_SWAP("1") HAS_SWAP("2") HAS_SWAP("4") HAS_SWAP("8");
// clang-format on

static const char *version_macro(int year) {
    switch (year) {
    case 1989: return "";
    case 1994: return DEFINE("__STDC_VERSION__", "199409L");
    case 1999: return DEFINE("__STDC_VERSION__", "199901L");
    case 2011: return DEFINE("__STDC_VERSION__", "201112L");
    case 2017: return DEFINE("__STDC_VERSION__", "201710L");
    default: return DEFINE("__STDC_VERSION__", "202311L");
    }
}

/* With no __GNUC__, glibc would define __attribute__ away, and some of its structures would change
 * size. Perl's Configure reads the number from the start of __VERSION__.
 */
static void write_gnu_version(Buffer *out, const uint32_t parts[3]) {
    static const char *const starts[] = {"#define __GNUC__ ",
                                         "\n#define __GNUC_MINOR__ ",
                                         "\n#define __GNUC_PATCHLEVEL__ ",
                                         "\n#define __VERSION__ \"",
                                         ".",
                                         "."};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        buffer_string(out, starts[i]);
        buffer_decimal(out, parts[i % 3]);
    }
    buffer_string(out, " compatible, lrcc " LRCC_VERSION "\"\n");
}

void pp_write_predefined(const Preprocessor *pp, Buffer *out) {
    const Language *language = pp->lexicon.language;
    bool has_unicode = language->year >= (language->gnu ? 1999 : 2011);
    bool has_gnu_inline = language->gnu89_inline || language->year < 1999;
    buffer_string(out, DEFINE("__STDC__", "1") DEFINE("__STDC_HOSTED__", "1"));
    buffer_string(out, pp->input_kind == PP_ASSEMBLER ? DEFINE("__ASSEMBLER__", "1")
                                                      : version_macro(language->year));
    if (has_unicode)
        buffer_string(out, DEFINE("__STDC_UTF_16__", "1") DEFINE("__STDC_UTF_32__", "1"));
    if (language->only_standard_macros)
        return;
    write_gnu_version(out, language->gnu_version);
    const char *const groups[] = {
        compiler,
        platform,
        language->target->macros,
        atomics,
        abilities,
        widths,
        language->year >= 2023 ? DEFINE("__CHAR8_TYPE__", "unsigned char") LOCK_FREE("CHAR8_T")
                               : "",
        language->gnu ? DEFINE("linux", "1") DEFINE("unix", "1") : DEFINE("__STRICT_ANSI__", "1"),
        has_gnu_inline ? DEFINE("__GNUC_GNU_INLINE__", "1") : DEFINE("__GNUC_STDC_INLINE__", "1"),
        language->unsigned_char ? DEFINE("__CHAR_UNSIGNED__", "1") : "",
    };
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        buffer_string(out, groups[i]);
    for (const char *const *group = language->target->model->macros; *group; group++)
        buffer_string(out, *group);
    buffer_string(out, wide_character_macros(language));
}
