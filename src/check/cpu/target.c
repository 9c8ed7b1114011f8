/* The attribute `target`, which chooses the instruction sets of one function. */
#include "check/cpu/cpu.h"

/* It goes on from what the pragma, or else the command line, has chosen. */
void cpu_read_target(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed) {
    const CpuChoice *before = parsed->symbol.cpu ?: checker->pragmas.cpu ?: &checker->language->cpu;
    CpuChoice *choice = arena_copy(&checker->types.arena, before, sizeof *choice);
    VECTOR_EACH (argument, attribute->arguments) {
        const Name *list = check_string_text(checker, *argument, "an option");
        feature_read_target(&checker->language->target->options, checker->diag, attribute->location,
                            list ? list->text : "", choice, &parsed->symbol.options);
    }
    parsed->symbol.cpu = choice;
}
