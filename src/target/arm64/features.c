/* How -march=, -mcpu= and the `target` attribute choose among the features of features.def.
 *
 * lrcc's own code keeps to the base set, which every processor runs. A feature allows its
 * intrinsics, defines its macros, and lets inline assembly use it.
 */
#include "target/arm64/private.h"

#ifdef __aarch64__
#include <sys/auxv.h>
#endif

#define HAS(id) ARM64_FEATURE_BIT(ARM64_##id)

static const struct {
    const char *name;
    CpuFeatures implied;
    const char *macros;
} features[] = {
#define FEATURE(id, name, implied, macros) {name, implied, macros},
#include "target/arm64/features.def"
#undef FEATURE
};

#define VERSIONS (HAS(CRC) - 1)
#define V8_2_DOT (HAS(V8_2) | HAS(FP16) | HAS(RCPC) | HAS(DOTPROD))
#define V9_MORE (HAS(V9) | HAS(MEMTAG) | HAS(SVE2_BITPERM) | HAS(I8MM) | HAS(BF16))

/* As gcc has them. Each name has a space after it. */
// clang-format off
static const struct {
    CpuFeatures features;
    const char *names;
} processors[] = {
    {0, "generic xgene1 "},
    {HAS(CRC), "cortex-a34 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 cortex-a57.cortex-a53 "
               "cortex-a72.cortex-a53 cortex-a73.cortex-a35 cortex-a73.cortex-a53 "},
    {HAS(CRC) | HAS(CRYPTO), "emag exynos-m1 octeontx octeontx81 octeontx83 phecda thunderx thunderxt81 "
                             "thunderxt83 thunderxt88 thunderxt88p1 "},
    {HAS(CRC) | HAS(CRYPTO) | HAS(RDMA), "falkor qdf24xx "},
    {HAS(V8_1) | HAS(CRYPTO), "thunderx2t99 thunderx2t99p1 vulcan "},
    {V8_2_DOT, "cortex-a55 cortex-a75 cortex-a76 cortex-a75.cortex-a55 cortex-a76.cortex-a55 "},
    {V8_2_DOT | HAS(PROFILE), "ares neoverse-n1 "},
    {V8_2_DOT | HAS(SSBS), "cortex-a65 cortex-a65ae cortex-a76ae cortex-a77 neoverse-e1 "},
    {V8_2_DOT | HAS(SSBS) | HAS(PROFILE), "cortex-a78 cortex-a78ae cortex-x1 "},
    {V8_2_DOT | HAS(SSBS) | HAS(PROFILE) | HAS(FLAGM) | HAS(PAUTH), "cortex-a78c "},
    {HAS(V8_2) | HAS(SVE), "a64fx "},
    {HAS(V8_2) | HAS(CRYPTO) | HAS(FP16), "tsv110 "},
    {HAS(V8_2) | HAS(CRYPTO) | HAS(PROFILE), "octeontx2 octeontx2f95 octeontx2f95mm octeontx2f95n octeontx2t93 "
                                             "octeontx2t96 octeontx2t98 "},
    {HAS(V8_3) | HAS(CRYPTO) | HAS(RCPC) | HAS(SHA3) | HAS(SM4) | HAS(FP16FML), "thunderx3t110 "},
    {HAS(V8_4) | HAS(CRYPTO) | HAS(RCPC), "saphira "},
    {HAS(V8_4) | HAS(RCPC) | HAS(SVE) | HAS(PROFILE) | HAS(RNG) | HAS(SSBS) | HAS(I8MM) | HAS(BF16),
     "neoverse-512tvb neoverse-v1 zeus "},
    {HAS(V8_R), "cortex-r82 "},
    {HAS(V8_6), "ampere1 "},
    {V9_MORE, "cortex-a510 cortex-a710 cortex-x2 "},
    {V9_MORE | HAS(PROFILE) | HAS(RNG), "demeter neoverse-n2 neoverse-v2 "}};
// clang-format on

/* ---- Sets of features ---- */

static CpuFeatures with_implied(CpuFeatures set) {
    CpuFeatures all = set;
    EACH_BIT (number, set)
        all |= with_implied(features[number].implied);
    return all;
}

/* A version stays, even without a feature that it brought. */
static CpuFeatures without(CpuFeatures set, CpuFeatures removed) {
    EACH_BIT (number, set & ~VERSIONS)
        if (with_implied(ARM64_FEATURE_BIT(number)) & removed)
            set &= ~ARM64_FEATURE_BIT(number);
    return set;
}

static bool is_spelled(const char *text, size_t length, const char *name) {
    return strncmp(text, name, length) == 0 && !name[length];
}

/* `skipped` is how much of each name to pass over. */
static CpuFeatures find_feature(CpuFeatures among, size_t skipped, const char *text,
                                size_t length) {
    EACH_BIT (number, among & (ARM64_FEATURE_BIT(ARM64_FEATURE_COUNT) - 1))
        if (is_spelled(text, length, features[number].name + skipped))
            return ARM64_FEATURE_BIT(number);
    return 0;
}

/* ---- Options ---- */

/* Says whether it is an AArch64 that lrcc runs on. */
static bool ask_host(CpuFeatures *set) {
#ifdef __aarch64__
    static const struct {
        unsigned long reported;
        CpuFeatures feature;
    } rows[] = {{HWCAP_CRC32, HAS(CRC)},
                {HWCAP_ATOMICS, HAS(LSE)},
                {HWCAP_ASIMDRDM, HAS(RDMA)},
                {HWCAP_ASIMDDP, HAS(DOTPROD)},
                {HWCAP_AES | HWCAP_PMULL | HWCAP_SHA1 | HWCAP_SHA2, HAS(CRYPTO)},
                {HWCAP_SHA3 | HWCAP_SHA512, HAS(SHA3)}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        *set |= ~getauxval(AT_HWCAP) & rows[i].reported ? 0 : rows[i].feature;
    return true;
#else
    *set = 0;
    return false;
#endif
}

/* The name ends at any `+`. */
static bool find_processor(const char *name, CpuFeatures *set) {
    size_t length = strcspn(name, "+");
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        for (const char *at = processors[i].names; *at; at = strchr(at, ' ') + 1)
            if (strcspn(at, " ") == length && strncmp(at, name, length) == 0) {
                *set = processors[i].features;
                return true;
            }
    return is_spelled(name, length, "native") && ask_host(set);
}

static bool find_version(const char *name, CpuFeatures *set) {
    size_t length = strcspn(name, "+");
    *set = find_feature(VERSIONS, strlen("arch="), name, length);
    return *set || is_spelled(name, length, "armv8-a") ||
           (is_spelled(name, length, "native") && ask_host(set));
}

/* Such as "+crc+nocrypto". */
static bool modify(const char *list, CpuFeatures *set) {
    *set = with_implied(*set);
    for (size_t length; *list++; list += length) {
        length = strcspn(list, "+");
        size_t skipped = strncmp(list, "no", 2) == 0 ? 2 : 0;
        CpuFeatures named = find_feature(~VERSIONS, 1, list + skipped, length - skipped);
        if (named && skipped)
            *set = without(*set, named == HAS(CRYPTO) ? with_implied(named) | HAS(SM4) : named);
        else if (named && features[__builtin_ctzll(named)].macros)
            *set |= with_implied(named);
        else if (is_spelled(list, length, "nothing"))
            *set &= VERSIONS;
        else if (!is_spelled(list, length, "simd") && !is_spelled(list, length, "fp"))
            return false;
    }
    return true;
}

/* On the command line, -march= beats -mcpu= in either order. `processor` says that there was one.
 */
bool target_arm64_choose_cpu(const char *option, bool is_for_function, CpuChoice *choice,
                             CodeChange *change) {
    if (target_arm64_choose_protection(option, change))
        return true;
    const char *modifiers = option + strcspn(option, "+");
    bool is_version = strncmp(option, "-march=", strlen("-march=")) == 0;
    CpuFeatures set = 0;
    if (strncmp(option, "-mtune=", strlen("-mtune=")) == 0)
        return !*modifiers && find_processor(option + strlen("-mtune="), &set);
    if (is_for_function && strncmp(option, "-m+", strlen("-m+")) == 0)
        set = choice->features;
    else if (is_version ? !find_version(option + strlen("-march="), &set)
                        : strncmp(option, "-mcpu=", strlen("-mcpu=")) != 0 ||
                              !find_processor(option + strlen("-mcpu="), &set))
        return false;
    if (!modify(modifiers, &set))
        return false;
    if (is_version || is_for_function || !choice->processor)
        choice->features = set;
    choice->processor |= is_version;
    return true;
}

/* ---- The rules ---- */

static uint32_t vector_size(CpuFeatures set) {
    (void)set;
    return 16;
}

static const char *name_of(int number) {
    return features[number].name;
}

static CpuFeatures feature_named(const char *name) {
    return with_implied(find_feature(~(CpuFeatures)0, 0, name, strlen(name)));
}

static void list_macros(Buffer *out, const CpuChoice *choice) {
    EACH_BIT (number, choice->features)
        buffer_string(out, features[number].macros ?: "");
}

/* GNU as takes some extensions only with the version that they came with. */
static void write_architecture(Buffer *out, CpuFeatures set) {
    set |= set & (HAS(DOTPROD) | HAS(SHA3)) ? with_implied(HAS(V8_2)) : 0;
    buffer_string(out, set & VERSIONS
                           ? target_take_feature(&target_arm64_cpu_rules, &set) + strlen("arch=")
                           : "armv8-a");
    for (set &= ~VERSIONS; set;)
        buffer_string(out, target_take_feature(&target_arm64_cpu_rules, &set));
}

const CpuRules target_arm64_cpu_rules = {.vector_size = vector_size,
                                         .option_prefix = "-march=armv8-a",
                                         .with_implied = with_implied,
                                         .name_of = name_of,
                                         .feature_named = feature_named,
                                         .list_macros = list_macros,
                                         .write_architecture = write_architecture};
