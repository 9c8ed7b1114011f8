/* x86-64 Linux, as the System V ABI for it and the usual distributions have it. */
#include "target/x64/private.h"

// clang-format off
static const char macros[] =
    DEFINE("__x86_64__", "1") DEFINE("__x86_64", "1") DEFINE("__amd64__", "1") DEFINE("__amd64", "1")
    DEFINE("__SEG_FS", "1") DEFINE("__SEG_GS", "1")
    DEFINE("__code_model_small__", "1")
    DEFINE("__SIZEOF_FLOAT80__", "16") DEFINE("__SIZEOF_FLOAT128__", "16")
    DEFINE("__DECIMAL_DIG__", "21")
    DIGITS("LDBL", "64", "18", "21") EXPONENTS("LDBL", "-16381", "16384", "-4931", "4932")
    VALUES("LDBL", "1.18973149535723176502e+4932L", "3.36210314311209350626e-4932L",
           "1.08420217248550443401e-19L", "3.64519953188247460253e-4951L")
    DIGITS("FLT64X", "64", "18", "21") EXPONENTS("FLT64X", "-16381", "16384", "-4931", "4932")
    VALUES("FLT64X", "1.18973149535723176502e+4932F64x", "3.36210314311209350626e-4932F64x",
           "1.08420217248550443401e-19F64x", "3.64519953188247460253e-4951F64x");
// clang-format on

const Target target_x64 = {
    .name = "x86-64",
    .triple = "x86_64-linux-gnu",
    .model = &target_lp64,
    .long_double_format = FLOAT_EXTENDED,
    .has_unsigned_char = false,
    .has_unsigned_wchar = false,
    .unnamed_bit_fields_align = false,
    .aligns_large_arrays = true,
    .largest_bit_int_alignment = 8, /* one of over 64 bits is like a struct of two longs */
    .largest_aggregate_in_registers = 16,
    .va_list_layout = {.tag = "__va_list_tag",
                       .is_array = true,
                       .members = {{"gp_offset", VA_MEMBER_UNSIGNED},
                                   {"fp_offset", VA_MEMBER_UNSIGNED},
                                   {"overflow_arg_area", VA_MEMBER_POINTER},
                                   {"reg_save_area", VA_MEMBER_POINTER}}},
    .macros = macros,
    .options = {target_x64_features, target_x64_code_features, target_x64_choose_cpu},
    .cpu = &target_x64_cpu_rules,
    .shadow_offset = X64_SHADOW_OFFSET,
    /* endbr64; movabs $function, %r11; movabs $chain, %r10; jmp *%r11 */
    .trampoline = {.size = 32,
                   .function_offset = 6,
                   .chain_offset = 16,
                   .bytes = {0xf3, 0x0f, 0x1e, 0xfa, 0x49, 0xbb, [14] = 0x49, 0xba, [24] = 0x41,
                             0xff, 0xe3}},
    .has_coherent_instruction_cache = true,
    .assembly = &target_x64_asm_rules,
    .instructions = &target_x64_instruction_rules,
    .intrinsics = &target_x64_intrinsics,
    .system = {.dynamic_linker = "/lib64/ld-linux-x86-64.so.2",
               .linker_emulation = "elf_x86_64",
               .entry_counter = "mcount",
               .assembler_option = "--64",
               .emulator = "qemu-x86_64",
               .cross_binutils = "binutils-x86-64-linux-gnu",
               .debian_name = "amd64"},
    .supports = {.sanitizers = SANITIZE_ALL,
                 .gprof = true,
                 .flow_protection = true,
                 .driver_m_options = true},
};
