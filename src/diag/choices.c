/* Which warnings are on, and which are errors: -W options and #pragma GCC diagnostic.
 *
 * What has been chosen is a short list of names. A warning that is not on the list takes after its
 * groups, so a name always beats a group, in whatever order they come. A list never changes: a
 * pragma makes a new one, and notes from which location on it holds. So a warning obeys the pragmas
 * around the code that it is about, however much later it is reported.
 */
#include "private.h"

#include <ctype.h>

typedef enum Rule { RULE_ANY, RULE_BOTH, RULE_ALWAYS } Rule;

typedef struct Membership {
    const char *name, *groups[2];
    Rule rule;
} Membership;

static const Membership memberships[] = {
#define ANY(name, first, second) {name, {first, second}, RULE_ANY},
#define BOTH(name, first, second) {name, {first, second}, RULE_BOTH},
#define ALWAYS(name, first, second) {name, {first, second}, RULE_ALWAYS},
#include "diag/groups.def"
};

static const Membership *find_membership(const char *name) {
    for (const Membership *row = memberships; row < memberships + COUNT_OF(memberships); row++)
        if (row->name[0] == name[0] && strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

/* ---- Reading a list ---- */

static Choice *find_choice(Choices choices, const char *name) {
    VECTOR_EACH (choice, choices)
        if (strcmp(choice->name, name) == 0)
            return choice;
    return NULL;
}

/* What the list says of a name, or else of its groups. */
static Choice resolve(Choices choices, const char *name) {
    const Choice *own = *name ? find_choice(choices, name) : NULL;
    const Membership *row = *name ? find_membership(name) : NULL;
    Choice result = own ? *own : (Choice){0};
    if (!row)
        return result;
    Choice first = resolve(choices, row->groups[0]), second = resolve(choices, row->groups[1]);
    if (!result.on)
        result.on = row->rule == RULE_BOTH ? MIN(first.on, second.on) : MAX(first.on, second.on);
    if (!result.error)
        result.error = MAX(first.error, second.error);
    return result;
}

static bool is_on(Choices choices, const char *name) {
    Answer answer = resolve(choices, name).on;
    const Membership *row = find_membership(name);
    return answer ? answer == ANSWER_YES : !row || row->rule == RULE_ALWAYS;
}

/* ---- Making a list ---- */

static bool is_named(const char *known, const char *name, size_t length) {
    return known[0] == name[0] && strncmp(known, name, length) == 0 && !known[length];
}

/* The tables' own copy of a name, or NULL if there is no such warning or group. */
static const char *known_name(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(memberships); i++)
        if (is_named(memberships[i].name, name, length))
            return memberships[i].name;
    for (DiagId id = 0; id < DIAG_COUNT; id++)
        if (diag_row(id).severity == SEVERITY_WARNING && is_named(diag_row(id).name, name, length))
            return diag_row(id).name;
    return NULL;
}

static bool takes_size(const char *name) {
    return name && strcmp(name, diag_row(DIAG_FRAME_LARGER_THAN).name) == 0;
}

/* Takes a level such as that of -Wimplicit-fallthrough=3 off the name. At level 1 any comment
 * excuses a fall-through, so that is taken for off, as level 0 always is.
 */
static const char *read_name(const char *text, WarningChoice *choice) {
    const char *name = known_name(*text ? text : "extra", *text ? strlen(text) : strlen("extra"));
    const char *equals = strchr(text, '=');
    if (name || !equals || (equals[1] && !isdigit((unsigned char)equals[1])))
        return name;
    name = known_name(text, (size_t)(equals - text));
    if ((equals[1] == '0' && !takes_size(name)) || strcmp(text, "implicit-fallthrough=1") == 0)
        *choice = WARNING_OFF;
    return name;
}

bool diag_has_warning(const char *name) {
    return read_name(name, &(WarningChoice){WARNING_ON});
}

/* A number of bytes, which may have a unit such as kB or MiB. */
static uint64_t read_size(const char *text) {
    static const char prefixes[] = "KMGTPE";
    char *unit;
    uint64_t size = strtoull(text, &unit, strncmp(text, "0x", 2) == 0 ? 16 : 10);
    const char *last = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    for (const char *prefix = prefixes; last && prefix <= last; prefix++)
        if (__builtin_mul_overflow(size, unit[1] == 'i' ? 1024 : 1000, &size))
            return UINT64_MAX;
    return size;
}

static Choices with_choice(Diagnostics *diag, Choices old, const char *name, WarningChoice choice) {
    Choices choices = {ARENA_ARRAY(&diag->arena, Choice, old.count + 1), 0, old.count + 1};
    VECTOR_EACH (entry, old)
        choices.items[choices.count++] = *entry;
    Choice *entry = find_choice(choices, name) ?: &choices.items[choices.count++];
    entry->name = name;
    if (choice != WARNING_NOT_ERROR)
        entry->on = choice == WARNING_OFF ? ANSWER_NO : ANSWER_YES;
    if (choice != WARNING_ON && choice != WARNING_OFF)
        entry->error = choice == WARNING_AS_ERROR ? ANSWER_YES : ANSWER_NO;
    return choices;
}

/* A check that is demanded and not made must not pass in silence. A note fails no build. */
static void note_lacking(Diagnostics *diag, Location location, const char *name) {
    if (diag->options.no_warnings || diag_in_system_header(diag, location))
        return;
    diag->drops_notes = false;
    diag_report(diag, location, DIAG_PRAGMA_WARNING_LACKING, name);
}

bool diag_choose_warning(Diagnostics *diag, const char *name, WarningChoice choice) {
    Warnings *warnings = &diag->warnings;
    const char *equals = strchr(name, '=');
    const char *written = name;
    name = read_name(written, &choice);
    if (!name && choice == WARNING_AS_ERROR)
        note_lacking(diag, NO_LOCATION, written);
    if (!name)
        return false;
    if (takes_size(name) && equals && equals[1])
        warnings->frame_limit = read_size(equals + 1);
    warnings->options = warnings->latest = with_choice(diag, warnings->options, name, choice);
    warnings->has_request |=
        (choice == WARNING_ON || choice == WARNING_AS_ERROR) && !takes_size(name);
    return true;
}

/* ---- Pragmas ---- */

/* What a header chooses goes on holding in the files that included it. */
static void hold_from(Diagnostics *diag, Location location, Choices choices) {
    diag->warnings.latest = choices;
    while (location != NO_LOCATION) {
        Inclusion *inclusion = diag_inclusion_at(diag, location);
        while (inclusion->choices.count && VECTOR_LAST(inclusion->choices).location >= location)
            inclusion->choices.count--;
        VECTOR_PUSH(&diag->arena, inclusion->choices, (ChoiceMark){location, choices});
        location = inclusion->included_at;
    }
}

/* Above a header's first pragma, what held before its #include still does. */
static Choices choices_at(Diagnostics *diag, Location location) {
    for (Location limit = location; location != NO_LOCATION; limit = location - 1) {
        const Inclusion *inclusion = diag_inclusion_at(diag, location);
        const ChoiceMark *marks = inclusion->choices.items;
        uint32_t count = marks ? diag_count_up_to(&marks->location, inclusion->choices.count,
                                                  sizeof *marks, limit)
                               : 0;
        if (count)
            return marks[count - 1].choices;
        location = inclusion->included_at;
    }
    return diag->warnings.options;
}

void diag_choose_from(Diagnostics *diag, Location location, const char *written,
                      WarningChoice choice) {
    const char *name = read_name(written, &choice);
    if (!name && choice == WARNING_AS_ERROR)
        note_lacking(diag, location, written);
    if (!name)
        return;
    diag->warnings.has_pragma_request |= choice != WARNING_OFF;
    hold_from(diag, location, with_choice(diag, diag->warnings.latest, name, choice));
}

void diag_push_choices(Diagnostics *diag) {
    VECTOR_PUSH(&diag->arena, diag->warnings.pushed, diag->warnings.latest);
}

void diag_pop_choices(Diagnostics *diag, Location location) {
    Warnings *warnings = &diag->warnings;
    hold_from(diag, location,
              warnings->pushed.count ? VECTOR_POP(warnings->pushed) : warnings->options);
}

/* ---- Questions ---- */

bool diag_wants_warnings(const Diagnostics *diag) {
    return (diag->warnings.has_request || diag->warnings.has_pragma_request) &&
           !diag->options.no_warnings && !diag->options.earlier;
}

bool diag_is_on(Diagnostics *diag, DiagId id) {
    Warnings *warnings = &diag->warnings;
    if (!warnings->answers[id])
        warnings->answers[id] =
            is_on(warnings->options, diag_row(id).name) ? ANSWER_YES : ANSWER_NO;
    return warnings->answers[id] == ANSWER_YES || warnings->has_pragma_request;
}

uint64_t diag_frame_limit(Diagnostics *diag) {
    return diag->warnings.frame_limit;
}

bool diag_is_chosen(Diagnostics *diag, Location location, const char *name) {
    return diag_wants_warnings(diag) && is_on(choices_at(diag, location), name);
}

bool diag_is_demanded(const Diagnostics *diag, DiagId id) {
    return resolve(diag->warnings.latest, diag_row(id).name).error == ANSWER_YES;
}

bool diag_is_relaxed(const Diagnostics *diag, DiagId id) {
    Choice choice = resolve(diag->warnings.latest, diag_row(id).name);
    return choice.on == ANSWER_NO || choice.error == ANSWER_NO;
}

bool diag_judge_warning(Diagnostics *diag, Location location, DiagId id, Severity *severity) {
    /* A header's own #warning is meant for its users. */
    if (diag->options.no_warnings ||
        (id != DIAG_WARNING_DIRECTIVE && diag_in_system_header(diag, location)))
        return false;
    Choices choices = choices_at(diag, location);
    if (!is_on(choices, diag_row(id).name))
        return false;
    Answer answer = resolve(choices, diag_row(id).name).error;
    bool is_error = answer ? answer == ANSWER_YES : diag->options.warnings_are_errors;
    *severity = is_error ? SEVERITY_ERROR : SEVERITY_WARNING;
    diag->warnings.promoted_count += is_error;
    return true;
}

bool diag_has_true_error(const Diagnostics *diag) {
    return diag->has_stopped || diag->error_count > diag->warnings.promoted_count;
}
