/* The processors that -march= and -mtune= name: their instruction sets, and their macros. */
#include "target/x64/private.h"

// clang-format off
#define NOCONA (SET(SSE3) | SET(CX16))
#define CORE2 (NOCONA | SET(SSSE3) | SET(SAHF))
#define LEVEL_2 (CORE2 | SET(SSE4_1) | SET(SSE4_2) | SET(POPCNT))
#define LEVEL_3 (LEVEL_2 | SET(XSAVE) | SET(AVX) | SET(AVX2) | SET(FMA) | SET(F16C) | SET(BMI) | \
                 SET(BMI2) | SET(LZCNT) | SET(MOVBE))
#define LEVEL_4 (LEVEL_3 | SET(AVX512F) | SET(AVX512VL) | SET(AVX512BW) | SET(AVX512DQ) | SET(AVX512CD))

#define WESTMERE (LEVEL_2 | SET(PCLMUL))
#define SANDY_BRIDGE (WESTMERE | SET(AVX) | SET(XSAVE) | SET(XSAVEOPT))
#define IVY_BRIDGE (SANDY_BRIDGE | SET(F16C) | SET(FSGSBASE) | SET(RDRND))
#define HASWELL (IVY_BRIDGE | LEVEL_3)
#define BROADWELL (HASWELL | SET(ADX) | SET(PRFCHW) | SET(RDSEED))
#define SKYLAKE (BROADWELL | SET(AES) | SET(CLFLUSHOPT) | SET(XSAVEC) | SET(XSAVES))
#define SKYLAKE_SERVER (SKYLAKE | LEVEL_4 | SET(CLWB))
#define CANNON_LAKE (SKYLAKE | LEVEL_4 | SET(AVX512IFMA) | SET(AVX512VBMI) | SET(SHA))
#define WIDE_CRYPTOGRAPHY (SET(VAES) | SET(VPCLMULQDQ))
#define ICE_LAKE (CANNON_LAKE | WIDE_CRYPTOGRAPHY | SET(GFNI) | SET(RDPID) | SET(AVX512BITALG) | \
                  SET(AVX512VBMI2) | SET(AVX512VNNI) | SET(AVX512VPOPCNTDQ))
#define SAPPHIRE_RAPIDS (ICE_LAKE | SET(CLWB) | SET(AVXVNNI))
#define ALDER_LAKE (SKYLAKE | WIDE_CRYPTOGRAPHY | SET(AVXVNNI) | SET(CLWB) | SET(GFNI) | SET(RDPID) | SET(SHA))
#define KNIGHTS_LANDING (BROADWELL | SET(AVX512F) | SET(AVX512CD))

#define SILVERMONT (WESTMERE | SET(MOVBE) | SET(PRFCHW) | SET(RDRND))
#define GOLDMONT (SILVERMONT | SET(AES) | SET(CLFLUSHOPT) | SET(FSGSBASE) | SET(RDSEED) | SET(SHA) | \
                  SET(XSAVE) | SET(XSAVEC) | SET(XSAVEOPT) | SET(XSAVES))
#define NANO (SET(SSE3) | SET(SSSE3) | SET(SAHF))
#define LUJIAZUI (WESTMERE | SET(ABM) | SET(ADX) | SET(AES) | SET(BMI) | SET(BMI2) | SET(FSGSBASE) | SET(MOVBE) | \
                  SET(PRFCHW) | SET(RDRND) | SET(RDSEED) | SET(XSAVE) | SET(XSAVEOPT))

#define BARCELONA (NOCONA | SET(SAHF) | SET(ABM) | SET(PRFCHW) | SET(SSE4A))
#define BULLDOZER (BARCELONA | WESTMERE | SET(AES) | SET(AVX) | SET(XSAVE))
#define PILEDRIVER (BULLDOZER | SET(BMI) | SET(F16C) | SET(FMA))
#define ZEN (SKYLAKE | BARCELONA | SET(SHA))
#define ZEN_2 (ZEN | SET(CLWB) | SET(RDPID))

/* A choice numbers them from 1, in this order. The first is the default. */
static const Processor processors[] = {
    {"x86-64", {"k8"}, 0, IS_LEVEL},
    {"x86-64-v2", {"k8"}, LEVEL_2, IS_LEVEL},
    {"x86-64-v3", {"k8"}, LEVEL_3, IS_LEVEL},
    {"x86-64-v4", {"k8"}, LEVEL_4, IS_LEVEL},
    {"generic", {""}, 0, ONLY_TUNES},
    {"intel", {""}, 0, ONLY_TUNES},

#define MODEL(name, sets, ...) {name, {__VA_ARGS__}, sets, IS_MODEL}
#define PLAIN(name, sets) MODEL(name, sets, name)
    PLAIN("nocona", NOCONA),
    PLAIN("core2", CORE2),
    MODEL("nehalem", LEVEL_2, "nehalem", "corei7"),
    MODEL("corei7", LEVEL_2, "nehalem", "corei7"),
    MODEL("westmere", WESTMERE, "nehalem", "corei7"),
    MODEL("sandybridge", SANDY_BRIDGE, "sandybridge", "corei7_avx"),
    MODEL("corei7-avx", SANDY_BRIDGE, "sandybridge", "corei7_avx"),
    MODEL("ivybridge", IVY_BRIDGE, "sandybridge", "corei7_avx"),
    MODEL("core-avx-i", IVY_BRIDGE, "sandybridge", "corei7_avx"),
    MODEL("haswell", HASWELL, "haswell", "core_avx2"),
    MODEL("core-avx2", HASWELL, "haswell", "core_avx2"),
    MODEL("broadwell", BROADWELL, "haswell", "core_avx2"),
    PLAIN("skylake", SKYLAKE),
    MODEL("skylake-avx512", SKYLAKE_SERVER, "skylake_avx512"),
    PLAIN("cascadelake", SKYLAKE_SERVER | SET(AVX512VNNI)),
    PLAIN("cooperlake", SKYLAKE_SERVER | SET(AVX512VNNI)),
    PLAIN("cannonlake", CANNON_LAKE),
    MODEL("icelake-client", ICE_LAKE, "icelake_client"),
    MODEL("icelake-server", ICE_LAKE | SET(CLWB), "icelake_server"),
    PLAIN("rocketlake", ICE_LAKE),
    PLAIN("tigerlake", ICE_LAKE | SET(CLWB)),
    PLAIN("sapphirerapids", SAPPHIRE_RAPIDS),
    MODEL("emeraldrapids", SAPPHIRE_RAPIDS, "sapphirerapids"),
    PLAIN("graniterapids", SAPPHIRE_RAPIDS),
    MODEL("graniterapids-d", SAPPHIRE_RAPIDS, "graniterapids_d"),
    PLAIN("alderlake", ALDER_LAKE),
    MODEL("raptorlake", ALDER_LAKE, "alderlake"),
    MODEL("meteorlake", ALDER_LAKE, "alderlake"),
    MODEL("gracemont", ALDER_LAKE, "alderlake"),
    PLAIN("sierraforest", ALDER_LAKE),
    PLAIN("grandridge", ALDER_LAKE),
    PLAIN("clearwaterforest", ALDER_LAKE),
    PLAIN("arrowlake", ALDER_LAKE),
    MODEL("arrowlake-s", ALDER_LAKE, "arrowlake_s"),
    MODEL("lunarlake", ALDER_LAKE, "arrowlake_s"),
    PLAIN("pantherlake", ALDER_LAKE),
    PLAIN("knl", KNIGHTS_LANDING),
    PLAIN("knm", KNIGHTS_LANDING | SET(AVX512VPOPCNTDQ)),

    MODEL("bonnell", CORE2 | SET(MOVBE), "bonnell", "atom"),
    MODEL("atom", CORE2 | SET(MOVBE), "bonnell", "atom"),
    MODEL("silvermont", SILVERMONT, "silvermont", "slm"),
    MODEL("slm", SILVERMONT, "silvermont", "slm"),
    PLAIN("goldmont", GOLDMONT),
    MODEL("goldmont-plus", GOLDMONT | SET(RDPID), "goldmont_plus"),
    PLAIN("tremont", GOLDMONT | SET(RDPID) | SET(CLWB) | SET(GFNI)),

    MODEL("eden-x2", SET(SSE3) | SET(SAHF), "k8"),
    MODEL("eden-x4", NANO | SET(SSE4_1), "k8"),
    MODEL("nano", NANO, "k8"),
    MODEL("nano-1000", NANO, "k8"),
    MODEL("nano-2000", NANO, "k8"),
    MODEL("nano-3000", NANO | SET(SSE4_1), "k8"),
    MODEL("nano-x2", NANO | SET(SSE4_1), "k8"),
    MODEL("nano-x4", NANO | SET(SSE4_1), "k8"),
    PLAIN("lujiazui", LUJIAZUI),
    PLAIN("yongfeng", LUJIAZUI | LEVEL_3 | SET(SHA)),

    PLAIN("k8", 0),
    MODEL("opteron", 0, "k8"),
    MODEL("athlon64", 0, "k8"),
    MODEL("athlon-fx", 0, "k8"),
    MODEL("k8-sse3", SET(SSE3), "k8"),
    MODEL("opteron-sse3", SET(SSE3), "k8"),
    MODEL("athlon64-sse3", SET(SSE3), "k8"),
    PLAIN("amdfam10", BARCELONA),
    MODEL("barcelona", BARCELONA, "amdfam10"),
    PLAIN("btver1", BARCELONA | SET(SSSE3) | SET(XSAVE)),
    PLAIN("btver2", BULLDOZER | SET(BMI) | SET(F16C) | SET(MOVBE) | SET(XSAVEOPT)),
    PLAIN("bdver1", BULLDOZER),
    PLAIN("bdver2", PILEDRIVER),
    PLAIN("bdver3", PILEDRIVER | SET(FSGSBASE) | SET(XSAVEOPT)),
    PLAIN("bdver4", PILEDRIVER | HASWELL),
    PLAIN("znver1", ZEN),
    PLAIN("znver2", ZEN_2),
    PLAIN("znver3", ZEN_2 | WIDE_CRYPTOGRAPHY),
    PLAIN("znver4", ZEN_2 | ICE_LAKE),
    PLAIN("znver5", ZEN_2 | SAPPHIRE_RAPIDS),
};
// clang-format on

const Processor *target_x64_find_processor(const char *name) {
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        if (strcmp(processors[i].name, name) == 0)
            return &processors[i];
    return NULL;
}

bool target_x64_choose_processor(const char *name, bool only_tunes, CpuChoice *choice) {
    bool is_native = strcmp(name, "native") == 0;
    if (is_native && target_default() != &target_x64)
        return false;
    CpuFeatures sets = 0;
    const Processor *processor =
        is_native ? target_x64_detect_host(&sets) ?: processors : target_x64_find_processor(name);
    if (!processor || (processor->kind == ONLY_TUNES && !only_tunes))
        return false;
    uint8_t number = (uint8_t)(1 + processor - processors);
    if (only_tunes) {
        choice->tuned_for = number;
        return true;
    }
    choice->processor = number;
    choice->of_processor = is_native ? sets : processor->sets;
    return true;
}

static void list_stems(Buffer *out, const Processor *processor, const char *prefix,
                       const char *suffix) {
    for (size_t i = 0; i < COUNT_OF(processor->stems) && *processor->stems[i]; i++) {
        buffer_string(out, prefix);
        buffer_string(out, processor->stems[i]);
        buffer_string(out, suffix);
    }
}

void target_x64_list_processor_macros(Buffer *out, const CpuChoice *choice) {
    const Processor *processor = &processors[MAX(choice->processor, 1) - 1];
    const Processor *tuned = choice->tuned_for ? &processors[choice->tuned_for - 1] : processor;
    list_stems(out, processor, "__", " ");
    list_stems(out, processor, "__", "__ ");
    if (tuned->kind == IS_MODEL)
        list_stems(out, tuned, "__tune_", "__ ");
}
