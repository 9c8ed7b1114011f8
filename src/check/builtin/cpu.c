/* __builtin_cpu_supports and __builtin_cpu_is, whose argument must be a name that the target knows.
 */
#include "check/builtin/builtin.h"
#include "check/builtin/table.h"
#include "check/constant/constant.h"

AstExpr *builtin_cpu_query(Checker *checker, const Call *call) {
    const CpuDetection *detection = checker->types.target->cpu->detection;
    bool is_model = call->row->detail == BUILTIN_CPU_IS;
    Constant name;
    if (!constant_evaluate(call->arguments[0], ONLY_CONSTANTS, &name) || !name.base ||
        name.base->kind != EXPR_STRING || name.real.integer)
        return builtin_bad_argument(checker, call->expr, 0, "a string literal");
    if (!(is_model ? detection->ask_is : detection->ask_supports)(name.base->string->bytes,
                                                                  &(CpuQuery){0}))
        return builtin_bad_argument(checker, call->expr, 0,
                                    is_model ? "the name of a processor"
                                             : "the name of an instruction set");
    call->arguments[0] = (AstExpr *)name.base;
    return builtin_node(checker, call->expr, call->row->detail, call->result);
}
