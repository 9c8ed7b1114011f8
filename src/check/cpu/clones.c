/* The attribute `target_clones`, which lists the processors to compile a function for. */
#include "check/cpu/cpu.h"

/* Keeps the list in falling order of priority, and without repeats. */
static void insert_clone(Clone **list, Clone *clone) {
    for (const Clone *known = *list; known; known = known->next)
        if (strcmp(known->option, clone->option) == 0)
            return;
    while (*list && (*list)->cpu.priority >= clone->cpu.priority)
        list = &(*list)->next;
    clone->next = *list;
    *list = clone;
}

static bool is_default(const Clone *clone) {
    return strcmp(clone->option, "default") == 0;
}

static void read_list(Checker *checker, Location location, const char *text, Clone **list) {
    Arena *arena = &checker->types.arena;
    const CpuDetection *detection = checker->types.target->cpu->detection;
    while (*(text += strspn(text, ", "))) {
        Clone *clone = ARENA_NEW(arena, Clone);
        clone->option = arena_string(arena, text, strcspn(text, ", "));
        text += strlen(clone->option);
        if (is_default(clone) ||
            (detection && detection->describe_clone(clone->option, &clone->cpu)))
            insert_clone(list, clone);
        else
            REPORT(checker, location, UNSUPPORTED_OPTION, clone->option);
    }
}

/* As in gcc, a list of one asks for nothing. */
void cpu_read_clones(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed) {
    Clone *list = NULL;
    VECTOR_EACH (argument, attribute->arguments) {
        const Name *text = check_string_text(checker, *argument, "an option");
        read_list(checker, attribute->location, text ? text->text : "", &list);
    }
    const Clone *last = list;
    while (last && last->next)
        last = last->next;
    if (last && last == list)
        return;
    if (last && is_default(last))
        parsed->symbol.clones = list;
    else
        REPORT(checker, attribute->location, ATTRIBUTE_ARGUMENT, "target_clones",
               "\"default\" among its options");
}

/* The clones share the function's static objects, so a table there could serve only one. */
void cpu_check_clones(Checker *checker, const AstFunction *function) {
    VECTOR_EACH (label, function->labels)
        if ((*label)->is_address_taken)
            REPORT(checker, (*label)->location, UNSUPPORTED,
                   "taking the address of a label in a function with 'target_clones'");
}
