/* What makes a suspect faulty, what makes it sound again, and which uses are reported.
 *
 *     kind              becomes faulty at        is reported at
 *     SUSPECT_UNSET     its declaration          any use but a copy
 *     SUSPECT_FREED     free, realloc, fclose    an access, a return or a second free
 *     SUSPECT_ADDRESS   `p = &local`             a use once `local` is gone, or a return
 *
 * Whatever may change it makes it sound.
 */
#include "check/builtin/builtin.h"
#include "check/warn/buffer/buffer.h"
#include "check/warn/paths/private.h"

static bool is_member(const AstExpr *expr) {
    return expr->kind == EXPR_MEMBER || expr->kind == EXPR_ARROW;
}

static void make_faulty(Paths *paths, const AstExpr *cause) {
    State *state = &paths->state;
    paths->changes++;
    if (state->status == STATUS_UNREACHED)
        return;
    state->status = STATUS_FAULTY;
    state->is_sure = true;
    state->doubts = 0;
    state->cause = cause;
    state->parting = NO_LOCATION;
}

static void make_sound(Paths *paths) {
    paths->changes++;
    paths->state.status = MIN(paths->state.status, STATUS_SOUND);
    paths->state.is_sure = false;
    paths->state.alias = NULL;
}

/* ---- What may change the suspect ---- */

static bool may_overlap(const AstExpr *target, const AstExpr *part) {
    if (!part->is_lvalue || warn_is_private_part(part) || warn_is_private_part(target))
        return false;
    if (is_member(target) && is_member(part) && type_is_scalar(target->type))
        return target->member->offset == part->member->offset;
    return !(target->kind == EXPR_NAME && part->kind == EXPR_NAME) &&
           (type_is_record(target->type) || target->type->kind == part->type->kind);
}

/* Whether a store may change `part`, or anything that its address depends on. */
static bool may_change(const AstExpr *target, const AstExpr *part) {
    if (warn_is_same(target, part) || may_overlap(target, part))
        return true;
    if (part->kind == EXPR_MEMBER && part->left->type->kind == TYPE_UNION &&
        target->kind == EXPR_MEMBER)
        return true;
    if (part->kind == EXPR_NAME || is_literal(part))
        return false;
    bool has_two = part->kind == EXPR_INDEX || expr_is_binary(part->kind);
    return may_change(target, part->left) || (has_two && may_change(target, part->right));
}

static bool is_suspect(const Paths *paths, const AstExpr *lvalue) {
    return (lvalue->kind == EXPR_NAME && lvalue->symbol == paths->state.alias) ||
           (lvalue->kind == paths->suspect->lvalue->kind &&
            warn_is_same(lvalue, paths->suspect->lvalue));
}

/* After `q = p + 1`, to free either is to free what both point into. */
static void note_alias(Paths *paths, const AstExpr *target, const AstExpr *value) {
    const AstExpr *source = warn_pointer_origin(value), *suspect = paths->suspect->lvalue;
    const AstExpr *other = warn_is_same(target, suspect)   ? source
                           : warn_is_same(source, suspect) ? target
                                                           : NULL;
    if (other && other->kind == EXPR_NAME && warn_is_private(other->symbol) &&
        !may_change(other, suspect))
        paths->state.alias = other->symbol;
}

/* On the path where `realloc` has freed its argument, it has not given null. */
static void note_success(Paths *paths, const AstExpr *target, const AstExpr *value) {
    if (paths->state.status == STATUS_FAULTY && warn_without_casts(value) == paths->state.cause)
        state_assume(&paths->state, (Comparison){fact_variable_of(target), EXPR_NOT_EQUAL, 0},
                     true);
}

/* Until its address is taken, only a store by name sets a variable. A copy is no better set. */
static void store_beside_unset(Paths *paths, const AstExpr *target, const AstExpr *value) {
    const AstExpr *suspect = paths->suspect->lvalue;
    if (target->kind == EXPR_REAL || target->kind == EXPR_IMAGINARY)
        target = target->left;
    if (warn_is_same(target, suspect) ||
        (suspect->kind == EXPR_MEMBER && warn_is_same(target, suspect->left)))
        make_sound(paths);
    else if (value && paths->state.status == STATUS_FAULTY && target->kind == EXPR_NAME &&
             warn_is_private(target->symbol) && warn_is_same(warn_as_written(value), suspect))
        paths->state.alias = target->symbol;
}

void fault_expose(Paths *paths, const AstExpr *lvalue) {
    if (lvalue->kind == EXPR_REAL || lvalue->kind == EXPR_IMAGINARY)
        lvalue = lvalue->left;
    if (paths->suspect->kind == SUSPECT_UNSET &&
        warn_variable_of_part(lvalue) == warn_variable_of_part(paths->suspect->lvalue))
        make_sound(paths);
}

void fault_store(Paths *paths, const AstExpr *target, const AstExpr *value) {
    Checker *checker = paths->checker;
    const Suspect *suspect = paths->suspect;
    if (target->kind == EXPR_NAME && target->symbol == paths->state.alias)
        paths->state.alias = NULL;
    if (suspect->kind == SUSPECT_UNSET) {
        store_beside_unset(paths, target, value);
        return;
    }
    if (may_change(target, suspect->lvalue))
        make_sound(paths);
    if (!value || target->type->kind != TYPE_POINTER)
        return;
    if (suspect->kind == SUSPECT_FREED) {
        note_alias(paths, target, value);
        note_success(paths, target, value);
    } else if (suspect->kind == SUSPECT_ADDRESS && warn_is_same(target, suspect->lvalue) &&
               warn_pointed_local(checker, value)) {
        make_faulty(paths, value);
    }
}

void fault_declare(Paths *paths, const AstDeclarator *declarator) {
    if (paths->suspect->kind == SUSPECT_UNSET &&
        warn_variable_of_part(paths->suspect->lvalue) == declarator->symbol)
        make_faulty(paths, NULL);
}

/* ---- Reports ---- */

static bool is_reportable(const Paths *paths) {
    const State *state = &paths->state;
    return state->status == STATUS_FAULTY && (state->is_sure || !state->doubts) &&
           !paths->is_reported;
}

/* At level 1, as in -Wuse-after-free=1, only what holds on all paths is reported. */
static bool is_below_level(const Paths *paths, Location location, const char *first_level) {
    return !paths->state.is_sure && diag_is_chosen(paths->checker->diag, location, first_level);
}

static const char *certainty(const Paths *paths) {
    return paths->state.is_sure ? "is" : "may be";
}

static const char *cause_name(const Paths *paths) {
    return builtin_plain_name(warn_callee(paths->state.cause)->name->text);
}

static void report_unset(Paths *paths, const AstExpr *lvalue) {
    Checker *checker = paths->checker;
    const Symbol *variable = warn_variable_of_part(paths->suspect->lvalue);
    const char *text = warn_text_of(checker, paths->suspect->lvalue);
    hint_underline(checker, lvalue);
    diag_report(checker->diag, lvalue->location,
                paths->has_branched || !paths->state.is_sure ? DIAG_UNINITIALIZED_IF_REACHED
                                                             : DIAG_UNINITIALIZED,
                text);
    if (paths->state.parting)
        REPORT(checker, paths->state.parting, LEFT_UNSET_HERE, text);
    REPORT(checker, variable->location, DECLARED_HERE, variable->name->text);
    paths->is_reported = true; /* one initializer mends all its uses */
}

static void report_freed(Paths *paths, const AstExpr *lvalue, DiagId id) {
    Checker *checker = paths->checker;
    Map *reported = &paths->locals->freed_uses;
    if (map_get(reported, lvalue->location) ||
        (!diag_is_chosen(checker->diag, lvalue->location, "use-after-free=3") &&
         is_below_level(paths, lvalue->location, "use-after-free=1")))
        return;
    map_put(&checker->ast->arena, reported, lvalue->location, checker);
    hint_underline(checker, lvalue);
    diag_report(checker->diag, lvalue->location, id, warn_text_of(checker, lvalue),
                certainty(paths), cause_name(paths));
    REPORT(checker, paths->state.cause->location, FREED_HERE, cause_name(paths));
}

static bool is_live(const Paths *paths, const Symbol *object) {
    VECTOR_EACH (symbol, paths->live)
        if (*symbol == object)
            return true;
    /* One from further out than the suspect's own block outlives it. */
    const Local *local = warn_local_of(object);
    return local && local->block_depth < paths->suspect->block_depth + object->is_parameter;
}

static void report_address(Paths *paths, const AstExpr *lvalue, Use use) {
    Checker *checker = paths->checker;
    const Symbol *object = warn_pointed_local(checker, paths->state.cause);
    if (is_live(paths, object)) {
        if (use != USE_RETURN || checker->function->symbol->type->base->kind != TYPE_POINTER)
            return;
        REPORT(checker, lvalue->location, RETURNS_LOCAL_ADDRESS, warn_object_text(checker, object),
               certainty(paths));
    } else {
        if (is_below_level(paths, lvalue->location, "dangling-pointer=1"))
            return;
        hint_underline(checker, lvalue);
        REPORT(checker, lvalue->location, DANGLING_POINTER, warn_text_of(checker, lvalue),
               certainty(paths), warn_object_text(checker, object));
    }
    REPORT(checker, paths->state.cause->location, ADDRESS_TAKEN_HERE);
    warn_show_object(checker, object);
    paths->is_reported = true;
}

void fault_read(Paths *paths, const AstExpr *lvalue, Use use) {
    if (paths->only_asks)
        paths->is_read |= paths->state.status == STATUS_FAULTY && is_suspect(paths, lvalue);
    if (paths->only_asks || use == USE_COPY || !is_reportable(paths) || !is_suspect(paths, lvalue))
        return;
    switch (paths->suspect->kind) {
    case SUSPECT_UNSET: report_unset(paths, lvalue); break;
    case SUSPECT_FREED:
        if (use >= USE_ACCESS ||
            (use == USE_EQUALITY &&
             diag_is_chosen(paths->checker->diag, lvalue->location, "use-after-free=3")))
            report_freed(paths, lvalue, DIAG_USED_AFTER_FREE);
        break;
    case SUSPECT_ADDRESS:
        if (use >= USE_ACCESS)
            report_address(paths, lvalue, use);
        break;
    }
}

/* The pointer that a call frees, if that is the suspect. Or NULL. */
static const AstExpr *freed_suspect(Paths *paths, const AstExpr *call) {
    const AstExpr *pointer =
        paths->suspect->kind == SUSPECT_FREED ? warn_freed_pointer(paths->checker, call) : NULL;
    return pointer && is_suspect(paths, pointer) ? pointer : NULL;
}

bool fault_frees_again(Paths *paths, const AstExpr *call) {
    const AstExpr *pointer = call->arguments.count == 1 ? freed_suspect(paths, call) : NULL;
    if (pointer && !paths->only_asks && is_reportable(paths))
        report_freed(paths, pointer, DIAG_FREED_TWICE);
    return pointer;
}

static bool points_to_non_text(const AstExpr *value) {
    return value->type->kind == TYPE_POINTER && value->type->base->kind != TYPE_CHAR;
}

/* The C library changes only what it is given a way to reach. `free` changes no pointer, but one
 * that is in the freed memory dangles no more.
 */
static bool may_call_change(const Paths *paths, const AstExpr *call) {
    if (paths->suspect->kind == SUSPECT_UNSET || warn_is_private_part(paths->suspect->lvalue))
        return false;
    const Symbol *callee = call->kind == EXPR_CALL ? warn_callee(call) : NULL;
    if (!callee || !callee->is_library)
        return true;
    VECTOR_EACH (argument, call->arguments)
        if (points_to_non_text(warn_without_casts(*argument)) ||
            points_to_non_text(warn_pointer_origin(*argument)))
            return paths->suspect->kind == SUSPECT_ADDRESS ||
                   !warn_freed_pointer(paths->checker, call);
    return false;
}

void fault_call(Paths *paths, const AstExpr *call) {
    const AstExpr *pointer = freed_suspect(paths, call);
    if (!pointer) {
        if (may_call_change(paths, call))
            make_sound(paths);
        return;
    }
    /* To free a null pointer does nothing. */
    state_assume(&paths->state, (Comparison){fact_variable_of(pointer), EXPR_NOT_EQUAL, 0}, true);
    make_faulty(paths, call);
    /* `realloc` may fail and free nothing, and programs take the same of `fclose`. */
    paths->state.is_sure &= call->type->kind == TYPE_VOID || call == paths->discarded ||
                            !*warn_library_name(paths->checker, warn_callee(call));
}

/* A local's address is left where the caller can find it, unless a cleanup takes it back. */
void fault_leave_function(Paths *paths) {
    paths->may_leave_sound |= paths->state.status != STATUS_UNREACHED && !paths->state.is_sure;
    const AstExpr *lvalue = paths->suspect->lvalue, *address = paths->state.cause;
    if (paths->suspect->kind != SUSPECT_ADDRESS || warn_is_private_part(lvalue) ||
        paths->locals->has_cleanup || !is_reportable(paths))
        return;
    Checker *checker = paths->checker;
    const Symbol *object = warn_pointed_local(checker, address);
    hint_underline(checker, address);
    REPORT(checker, address->location, LOCAL_ADDRESS_ESCAPES, warn_object_text(checker, object),
           warn_text_of(checker, lvalue));
    warn_show_object(checker, object);
    paths->is_reported = true;
}
