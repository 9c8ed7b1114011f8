/* The attributes that add instructions where a function is entered or left. */
#include "check/attribute/attribute.h"
#include "check/constant/constant.h"

void boundary_read_realignment(Checker *checker, const AstAttribute *attribute,
                               ParsedAttributes *parsed) {
    (void)checker, (void)attribute;
    parsed->symbol.boundary.realigns_stack = true;
}

/* Such a function preserves more than others do, so it can be called like any other. */
void boundary_read_vector_convention(Checker *checker, const AstAttribute *attribute,
                                     ParsedAttributes *parsed) {
    if (checker->language->target->has_vector_convention)
        parsed->symbol.boundary.preserves_vectors = true;
    else
        REPORT(checker, attribute->location, IGNORED_ATTRIBUTE, attribute->name->text,
               "a function for AArch64");
}

/* no_instrument_function, or no_profile_instrument_function. */
void boundary_read_exemption(Checker *checker, const AstAttribute *attribute,
                             ParsedAttributes *parsed) {
    (void)checker;
    if (strstr(attribute->name->text, "profile"))
        parsed->symbol.boundary.skips_counters = true;
    else
        parsed->symbol.boundary.skips_hooks = true;
}

/* So many no-operation instructions, of which so many come before the function's address. */
void boundary_read_patch_area(Checker *checker, const AstAttribute *attribute,
                              ParsedAttributes *parsed) {
    AstExprs arguments = attribute->arguments;
    __int128 counts[2] = {-1, 0};
    for (uint32_t i = 0; i < arguments.count && arguments.count <= COUNT_OF(counts); i++) {
        AstExpr *value = constant_require_integer(checker, arguments.items[i], "a count");
        counts[i] = is_error(value) ? 0 : integer_value(value);
    }
    if (counts[1] < 0 || counts[1] > counts[0] || counts[0] > UINT16_MAX)
        REPORT(checker, attribute->location, ATTRIBUTE_ARGUMENT, attribute->name->text,
               "a count up to 65535, and perhaps a second that is no larger");
    parsed->symbol.boundary.nop_count = (uint16_t)counts[0];
    parsed->symbol.boundary.nops_before = (uint16_t)counts[1];
}

static bool skip_word(const char **text, const char *word) {
    bool is_there = strncmp(*text, word, strlen(word)) == 0;
    *text += is_there ? strlen(word) : 0;
    return is_there;
}

/* Inlining, or a tail call, would leave no return at which to clear. */
void boundary_read_clearing(Checker *checker, const AstAttribute *attribute,
                            ParsedAttributes *parsed) {
    const Name *choice = attribute_string_argument(checker, attribute);
    if (!choice || strcmp(choice->text, "skip") == 0)
        return;
    const char *rest = choice->text;
    bool has_set = skip_word(&rest, "used") || skip_word(&rest, "all") || skip_word(&rest, "leafy");
    bool is_general = skip_word(&rest, "-gpr");
    skip_word(&rest, "-arg");
    if (!has_set || *rest)
        REPORT(checker, attribute->location, ATTRIBUTE_ARGUMENT, attribute->name->text,
               "a choice such as \"skip\", \"used\" or \"all-gpr\"");
    parsed->symbol.flags |= ATTRIBUTE_NOINLINE;
    parsed->symbol.options.set |= CODE_NO_SIBLING_CALLS;
    parsed->symbol.boundary.clears_integers = true;
    parsed->symbol.boundary.clears_floats = !is_general;
}

void boundary_combine(Boundary *all, Boundary added) {
    if (added.nop_count) {
        all->nop_count = added.nop_count;
        all->nops_before = added.nops_before;
    }
    all->realigns_stack |= added.realigns_stack;
    all->preserves_vectors |= added.preserves_vectors;
    all->skips_hooks |= added.skips_hooks;
    all->skips_counters |= added.skips_counters;
    all->clears_integers |= added.clears_integers;
    all->clears_floats |= added.clears_floats;
}
