/* AArch64 Linux, as Arm's procedure call standard (AAPCS64) and Debian have it. */
#include "target/arm64/private.h"

#define TRIPLE "aarch64-linux-gnu"

// clang-format off
#define BINARY128(type, suffix)                                                          \
    DIGITS(type, "113", "33", "36") EXPONENTS(type, "-16381", "16384", "-4931", "4932")  \
    VALUES(type, "1.18973149535723176508575932662800702e+4932" suffix,                   \
           "3.36210314311209350626267781732175260e-4932" suffix,                         \
           "1.92592994438723585305597794258492732e-34" suffix,                           \
           "6.47517511943802511092443895822764655e-4966" suffix)

static const char macros[] =
    DEFINE("__aarch64__", "1") DEFINE("__AARCH64EL__", "1") DEFINE("__AARCH64_CMODEL_SMALL__", "1")
    DEFINE("__ARM_64BIT_STATE", "1") DEFINE("__ARM_ARCH", "8") DEFINE("__ARM_ARCH_8A", "1")
    DEFINE("__ARM_ARCH_ISA_A64", "1") DEFINE("__ARM_ARCH_PROFILE", "65") DEFINE("__ARM_PCS_AAPCS64", "1")
    DEFINE("__ARM_FEATURE_CLZ", "1") DEFINE("__ARM_FEATURE_FMA", "1")
    DEFINE("__ARM_FEATURE_UNALIGNED", "1") DEFINE("__ARM_FP", "14")
    DEFINE("__ARM_NEON", "1") DEFINE("__ARM_FEATURE_IDIV", "1") DEFINE("__ARM_FEATURE_NUMERIC_MAXMIN", "1")
    DEFINE("__ARM_FP16_FORMAT_IEEE", "1") DEFINE("__ARM_FP16_ARGS", "1")
    DEFINE("__ARM_SIZEOF_WCHAR_T", "__SIZEOF_WCHAR_T__")
    DEFINE("__ARM_SIZEOF_MINIMAL_ENUM", "4")
    DEFINE("__FP_FAST_FMA", "1") DEFINE("__FP_FAST_FMAF", "1") DEFINE("__FP_FAST_FMAF32", "1")
    DEFINE("__FP_FAST_FMAF32x", "1") DEFINE("__FP_FAST_FMAF64", "1")
    /* glibc's <math.h> names these types of gcc's. The scalable ones stay incomplete. */
    DEFINE("__Float32x4_t", "__typeof__(float __attribute__((__vector_size__(16))))")
    DEFINE("__Float64x2_t", "__typeof__(double __attribute__((__vector_size__(16))))")
    DEFINE("__SVFloat32_t", "struct __SVFloat32") DEFINE("__SVFloat64_t", "struct __SVFloat64")
    DEFINE("__SVBool_t", "struct __SVBool")
    DEFINE("__DECIMAL_DIG__", "36") BINARY128("LDBL", "L") BINARY128("FLT64X", "F64x");
// clang-format on

const Target target_arm64 = {
    .name = "AArch64",
    .triple = TRIPLE,
    .model = &target_lp64,
    .long_double_format = FLOAT_BINARY128,
    .has_unsigned_char = true,
    .has_unsigned_wchar = true,
    .unnamed_bit_fields_align = true,
    .has_whole_containers = true,
    .largest_bit_int_alignment = 16,
    .largest_vector_alignment = 16,
    .va_list_layout = {.tag = "__va_list",
                       .members = {{"__stack", VA_MEMBER_POINTER},
                                   {"__gr_top", VA_MEMBER_POINTER},
                                   {"__vr_top", VA_MEMBER_POINTER},
                                   {"__gr_offs", VA_MEMBER_INT},
                                   {"__vr_offs", VA_MEMBER_INT}}},
    .largest_aggregate_in_registers = 64,
    .has_fp16 = true,
    .has_homogeneous_aggregates = true,
    .has_vector_convention = true,
    .macros = macros,
    .code_macros = target_arm64_protection_macros,
    .options = {target_arm64_features, target_arm64_code_features, target_arm64_choose_cpu},
    .cpu = &target_arm64_cpu_rules,
    .instructions = &target_arm64_instruction_rules,
    .intrinsics = &target_arm64_intrinsics,
    .shadow_offset = INT64_C(1) << 36,
    /* ldr x17, function; ldr x18, chain; br x17 */
    .trampoline = {.size = 32,
                   .function_offset = 16,
                   .chain_offset = 24,
                   .bytes = {0x91, 0, 0, 0x58, 0xb2, 0, 0, 0x58, 0x20, 0x02, 0x1f, 0xd6}},
    .assembly = &target_arm64_asm_rules,
    .system = {.dynamic_linker = "/lib/ld-linux-aarch64.so.1",
               .linker_emulation = "aarch64linux",
               .entry_counter = "_mcount",
               .counter_takes_caller = true,
               .linker_option = "--fix-cortex-a53-843419",
               .emulator = "qemu-aarch64",
               .cross_binutils = "binutils-" TRIPLE,
               .debian_name = "arm64"},
    .supports = {.sanitizers = SANITIZE_ALL, .gprof = true},
};
