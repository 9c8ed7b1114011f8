/* Part of diag.h: what lrcc does with gcc's options, attributes and pragmas. The table is in
 * table/features.def.
 */
#ifndef LRCC_DIAG_FEATURES_H
#define LRCC_DIAG_FEATURES_H

#include "diag/code_options.h"

typedef enum FeatureKind { FEATURE_OPTION, FEATURE_ATTRIBUTE, FEATURE_PRAGMA } FeatureKind;

typedef enum Treatment {
    TREATMENT_UNKNOWN,
    TREATMENT_OBEYED,
    TREATMENT_ALREADY_SO, /* it asks for what lrcc does anyway */
    TREATMENT_TUNES,      /* it is only a matter of speed or size */
    TREATMENT_INFORMS,    /* it only changes messages or debug information */
    TREATMENT_REFUSED
} Treatment;

typedef struct Feature {
    FeatureKind kind;
    Treatment treatment;
    const char *prefix, *names, *reason;
} Feature;

/* An option that can differ between functions. `off` may be NULL. */
typedef struct CodeFeature {
    const char *on, *off;
    CodeOptions bits, ended;
    const char *reason;
} CodeFeature;

/* One machine's -m options. Each table ends with a row that has no reason. */
typedef struct MachineOptions {
    const Feature *features;
    const CodeFeature *code_features;

    /* Obeys an option that chooses instruction sets. Gives false if it is no such option. */
    bool (*choose_cpu)(const char *option, bool is_for_function, CpuChoice *choice,
                       CodeChange *change);
} MachineOptions;

/* These step through the common rows and then the machine's, from NULL to NULL. */
const Feature *feature_next(const MachineOptions *machine, const Feature *row);
const CodeFeature *feature_next_code(const MachineOptions *machine, const CodeFeature *row);

/* Every word in an attribute may also be written as `__word__`. */
bool feature_is_word(const char *text, const char *word);

/* The name is as the user wrote it, such as "-fno-tree-pre", "packed" or "GCC unroll". */
Treatment feature_treatment(FeatureKind kind, const char *name);

/* The same for an option that may be the machine's. */
Treatment feature_option_treatment(const MachineOptions *machine, const char *option);

/* If the option is a CodeFeature, adds it to `change` and gives true. */
bool feature_read_code_option(const MachineOptions *machine, const char *option,
                              CodeChange *change);

/* What a word such as "initial-exec" means, in the option and in the attribute. */
TlsModel feature_tls_model(const char *word);

typedef struct Diagnostics Diagnostics;

/* Each adds one string of the attribute or pragma so named, such as "O2,no-strict-aliasing".
 * The second reports nothing if `diag` is NULL.
 */
void feature_read_optimize(const MachineOptions *machine, Diagnostics *diag, uint32_t location,
                           const char *list, CodeChange *change);
void feature_read_target(const MachineOptions *machine, Diagnostics *diag, uint32_t location,
                         const char *list, CpuChoice *choice, CodeChange *change);

#endif
