/* Looks names up in the table of gcc's options, attributes and pragmas. */
#include "diag/diag.h"

#include <stdio.h>

// clang-format off
static const Feature features[] = {
#define CODE(...)
#define OPTIONS(treatment, prefix, names, reason) {FEATURE_OPTION, TREATMENT_##treatment, prefix, names, reason},
#define ATTRIBUTES(treatment, names, reason) {FEATURE_ATTRIBUTE, TREATMENT_##treatment, "", names, reason},
#define PRAGMAS(treatment, prefix, names, reason) {FEATURE_PRAGMA, TREATMENT_##treatment, prefix, names, reason},
#include "diag/table/features.def"
#undef CODE
#undef OPTIONS
#undef ATTRIBUTES
#undef PRAGMAS
    {0}};

static const CodeFeature code_features[] = {
#define CODE(...) {__VA_ARGS__},
#define OPTIONS(...)
#define ATTRIBUTES(...)
#define PRAGMAS(...)
#include "diag/table/features.def"
    {0}};
// clang-format on

const Feature *feature_next(const MachineOptions *machine, const Feature *row) {
    row = row ? row + 1 : features;
    if (row == &features[COUNT_OF(features) - 1])
        row = machine->features;
    return row->reason ? row : NULL;
}

const CodeFeature *feature_next_code(const MachineOptions *machine, const CodeFeature *row) {
    row = row ? row + 1 : code_features;
    if (row == &code_features[COUNT_OF(code_features) - 1])
        row = machine->code_features;
    return row->reason ? row : NULL;
}

bool feature_is_word(const char *text, const char *word) {
    size_t length = strlen(word);
    if (text[0] == '_' && text[1] == '_' && strncmp(text + 2, word, length) == 0)
        return !text[2 + length] || strcmp(text + 2 + length, "__") == 0;
    return strcmp(text, word) == 0;
}

/* What follows the prefix, or NULL. */
static const char *after_prefix(const char *prefix, const char *name) {
    if (!*prefix)
        return name;
    if (strcmp(prefix, "-f[no-]") == 0)
        return after_prefix("-fno-", name) ?: after_prefix("-f", name);
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static bool is_listed(const char *list, const char *name) {
    for (const char *word = list; *name && (word = strchr(word, *name)); word++) {
        if (word != list && word[-1] != ' ')
            continue;
        size_t same = 1;
        while (name[same] && name[same] == word[same])
            same++;
        bool takes_value = word[same] == ' ' ? word[same - 1] == '='
                                             : !name[same] && strncmp(word + same, "= ", 2) == 0;
        if (takes_value || (!name[same] && word[same] == ' '))
            return true;
    }
    return false;
}

static Treatment treatment_among(const Feature *rows, FeatureKind kind, const char *name) {
    for (const Feature *row = rows; row->reason; row++) {
        const char *rest = row->kind == kind ? after_prefix(row->prefix, name) : NULL;
        if (rest && is_listed(row->names, rest))
            return row->treatment;
    }
    return TREATMENT_UNKNOWN;
}

Treatment feature_treatment(FeatureKind kind, const char *name) {
    return treatment_among(features, kind, name);
}

Treatment feature_option_treatment(const MachineOptions *machine, const char *option) {
    return treatment_among(features, FEATURE_OPTION, option)
               ?: treatment_among(machine->features, FEATURE_OPTION, option);
}

bool feature_read_code_option(const MachineOptions *machine, const char *option,
                              CodeChange *change) {
    for (const CodeFeature *row = NULL; (row = feature_next_code(machine, row));) {
        bool is_on = strcmp(option, row->on) == 0;
        if (!is_on && !(row->off && strcmp(option, row->off) == 0))
            continue;
        /* Options that share an `off` are alternatives, and it ends them all. */
        CodeOptions family = row->bits & row->ended ? row->ended : row->bits;
        *change = code_change_then(*change, is_on ? (CodeChange){row->bits, row->ended}
                                                  : (CodeChange){0, family});
        return true;
    }
    return false;
}

TlsModel feature_tls_model(const char *word) {
    static const char words[][16] = {"", "global-dynamic", "local-dynamic", "initial-exec",
                                     "local-exec"};
    for (TlsModel model = TLS_GLOBAL_DYNAMIC; model <= TLS_LOCAL_EXEC; model++)
        if (strcmp(word, words[model]) == 0)
            return model;
    return TLS_UNSTATED;
}

/* ---- `optimize` and `target` ---- */

enum { LONGEST_OPTION = 80 };

/* Takes one option from a list with commas, and spells it as on the command line. */
static bool next_option(const char **list, const char *prefix, char option[LONGEST_OPTION]) {
    *list += strspn(*list, ", ");
    int length = (int)strcspn(*list, ", ");
    snprintf(option, LONGEST_OPTION, "%s%.*s", **list == '-' ? "" : prefix, length, *list);
    *list += length;
    return length > 0;
}

/* "2", "O2", "Os" and the like. A function is optimized as the unit is, or not at all. */
static bool read_level(const char *option, CodeChange *change) {
    const char *level = after_prefix("-fO", option) ?: after_prefix("-O", option);
    if (!level && option[1] == 'f' && strchr("0123456789s", option[2]) && strlen(option) == 3)
        level = option + 2;
    if (level && strcmp(level, "fast") == 0)
        *change = code_change_then(*change, (CodeChange){CODE_FAST_MATH, 0});
    if (level)
        *change =
            code_change_then(*change, strcmp(level, "0") == 0 ? (CodeChange){CODE_UNOPTIMIZED, 0}
                                                              : (CodeChange){0, CODE_UNOPTIMIZED});
    return level != NULL;
}

void feature_read_optimize(const MachineOptions *machine, Diagnostics *diag, Location location,
                           const char *list, CodeChange *change) {
    for (char option[LONGEST_OPTION]; next_option(&list, "-f", option);) {
        if (read_level(option, change) || feature_read_code_option(machine, option, change))
            continue;
        Treatment treatment = feature_option_treatment(machine, option);
        if (treatment == TREATMENT_REFUSED || treatment == TREATMENT_UNKNOWN)
            diag_report(diag, location, treatment ? DIAG_UNSUPPORTED_OPTION : DIAG_UNKNOWN_OPTION,
                        option);
    }
}

void feature_read_target(const MachineOptions *machine, Diagnostics *diag, Location location,
                         const char *list, CpuChoice *choice, CodeChange *change) {
    for (char option[LONGEST_OPTION]; next_option(&list, "-m", option);) {
        if (machine->choose_cpu(option, true, choice, change) ||
            feature_read_code_option(machine, option, change))
            continue;
        Treatment treatment = feature_option_treatment(machine, option);
        if (diag && (treatment == TREATMENT_REFUSED || treatment == TREATMENT_UNKNOWN))
            diag_report(diag, location, DIAG_UNSUPPORTED_OPTION, option);
    }
}
