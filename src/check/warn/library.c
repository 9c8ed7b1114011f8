/* Calls whose arguments cannot be right: a null pointer, or a size that does not suit its buffer.
 */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/warn/warn.h"

/* Which arguments of a function are what, counted from 1. With no `size`, it copies a string. */
typedef struct BufferAccess {
    char name[10];
    uint8_t written, read, size;
    bool reads_all; /* as many bytes as `size` says, and not only up to a terminator */
} BufferAccess;

static const BufferAccess buffer_accesses[] = {
    {"memcpy", 1, 2, 3, true},     {"memmove", 1, 2, 3, true},  {"mempcpy", 1, 2, 3, true},
    {"memset", 1, 0, 3, false},    {"bzero", 1, 0, 2, false},   {"memcmp", 0, 1, 3, true},
    {"memcmp", 0, 2, 3, true},     {"strcpy", 1, 2, 0, false},  {"stpcpy", 1, 2, 0, false},
    {"strcat", 1, 2, 0, false},    {"strncpy", 1, 2, 3, false}, {"stpncpy", 1, 2, 3, false},
    {"strncmp", 0, 1, 3, false},   {"strncmp", 0, 2, 3, false}, {"snprintf", 1, 0, 2, false},
    {"vsnprintf", 1, 0, 2, false}, {"fgets", 1, 0, 2, false},   {"read", 2, 0, 3, false}};

const char *warn_library_name(Checker *checker, const Symbol *function) {
    bool is_known =
        function->linkage == LINKAGE_EXTERNAL &&
        (function->is_implicit || diag_in_system_header(checker->diag, function->location));
    return is_known ? builtin_plain_name(function->name->text) : "";
}

const char *warn_literal_at(const AstExpr *pointer) {
    bool is_literal = pointer->kind == EXPR_ADDRESS && pointer->left->kind == EXPR_STRING &&
                      pointer->left->type->base->size == 1;
    return is_literal ? pointer->left->string->bytes : NULL;
}

/* To the end of the whole variable, since a copy of bytes may run on into the next member. */
static uint64_t room_in_object(const AstExpr *pointer) {
    Constant address;
    if (!constant_evaluate(pointer, ANY_OBJECT_ADDRESS, &address) || !address.base ||
        !address.base->is_lvalue)
        return UINT64_MAX;
    const Type *type = address.base->type;
    bool may_be_larger =
        !type->is_complete || type->is_variable || !type->size ||
        (type_is_record(type) && type->record->has_flexible_array) ||
        (address.base->kind == EXPR_NAME && !address.base->symbol->is_defined &&
         address.base->symbol->linkage == LINKAGE_EXTERNAL && type->kind != TYPE_ARRAY);
    uint64_t offset = (uint64_t)address.real.integer;
    return may_be_larger || offset > type->size ? UINT64_MAX : type->size - offset;
}

uint64_t warn_room_at(const AstExpr *pointer) {
    uint64_t in_object = room_in_object(pointer), in_member = check_room_in_member(pointer, 0);
    return MIN(in_object, in_member);
}

/* `memset(p, 0, sizeof p)`, or the same with `sizeof(struct s *)`. */
static bool is_size_of_pointer(const AstExpr *size, const AstExpr *pointer) {
    if (size->kind != EXPR_INTEGER || !size->is_size || size->measured->type->kind != TYPE_POINTER)
        return false;
    const AstExpr *measured = size->measured;
    if (is_void_pointer(pointer->type))
        return false;
    if (measured->kind == EXPR_NAME && pointer->kind == EXPR_NAME)
        return measured->symbol == pointer->symbol;
    if (measured->kind == pointer->kind &&
        (pointer->kind == EXPR_ARROW || pointer->kind == EXPR_MEMBER))
        return measured->member == pointer->member && pointer->type->base->size != 1;
    return type_is_record(pointer->type->base) &&
           type_compatible(measured->type->unqualified, pointer->type->unqualified);
}

static const AstExpr *argument_at(const AstExpr *call, uint32_t place) {
    return place && place <= call->arguments.count ? call->arguments.items[place - 1] : NULL;
}

/* How many bytes a call surely moves. */
static uint64_t bytes_moved(const AstExpr *size, const AstExpr *source) {
    if (size)
        return size->kind == EXPR_INTEGER && !constant_is_negative(size) ? size->bits[0] : 0;
    const char *text = source ? warn_literal_at(source) : NULL;
    return text ? strlen(text) + 1 : 0;
}

static void check_transfer(Checker *checker, const AstExpr *call, const BufferAccess *access) {
    const AstExpr *target = argument_at(call, access->written);
    const AstExpr *source = argument_at(call, access->read),
                  *size = argument_at(call, access->size);
    if ((target && target->type->kind != TYPE_POINTER) ||
        (source && source->type->kind != TYPE_POINTER))
        return;
    bool is_builtin = library_has(access->name);
    if (size && is_builtin &&
        ((target && is_size_of_pointer(size, target)) ||
         (source && is_size_of_pointer(size, source))))
        REPORT(checker, size->location, SIZE_OF_POINTER_PASSED, access->name);
    /* To snprintf, a size is only a bound, which the output may never come near. */
    uint64_t count = strstr(access->name, "printf") ? 0 : bytes_moved(size, source);
    uint64_t room = !target ? UINT64_MAX : size ? room_in_object(target) : warn_room_at(target);
    if (count > room)
        REPORT(checker, call->location, WRITES_PAST_END, access->name, count, room);
    else if (source && access->reads_all && count > room_in_object(source))
        REPORT(checker, call->location, READS_PAST_END, access->name, count,
               room_in_object(source));
}

static bool is_written_zero(Checker *checker, const AstExpr *value) {
    return value->kind == EXPR_INTEGER && !integer_value(value) &&
           strncmp(diag_text_at(checker->diag, value->location), "0)", 2) == 0;
}

static void check_null_arguments(Checker *checker, const AstExpr *call, const Symbol *function) {
    for (uint32_t i = 0; i < MIN(call->arguments.count, 64); i++) {
        const AstExpr *argument = call->arguments.items[i];
        if ((function->attributes->nonnull >> i & 1) && argument->kind == EXPR_INTEGER &&
            argument->type->kind == TYPE_POINTER && !integer_value(argument))
            REPORT(checker, argument->location, NULL_ARGUMENT, i + 1, function->name->text);
    }
}

bool warn_is_call_of_free(const AstExpr *call) {
    const Symbol *callee =
        call->kind == EXPR_CALL && call->arguments.count == 1 ? warn_callee(call) : NULL;
    return callee && callee->is_library && strcmp(check_link_name(callee)->text, "free") == 0;
}

void warn_of_call(Checker *checker, const AstExpr *call, const Symbol *function) {
    if (function->attributes->nonnull)
        check_null_arguments(checker, call, function);
    const char *name = warn_library_name(checker, function);
    if (!*name)
        return;
    for (const BufferAccess *access = buffer_accesses;
         access < buffer_accesses + COUNT_OF(buffer_accesses); access++)
        if (access->name[0] == name[0] && strcmp(access->name, name) == 0)
            check_transfer(checker, call, access);
    AstExpr *const *arguments = call->arguments.items;
    if (warn_is_call_of_free(call) && room_in_object(arguments[0]) != UINT64_MAX)
        REPORT(checker, call->location, FREES_VARIABLE);
    if (call->arguments.count == 3 && strcmp(name, "memset") == 0 &&
        is_written_zero(checker, arguments[2]) &&
        (arguments[1]->kind != EXPR_INTEGER || integer_value(arguments[1])))
        REPORT(checker, call->location, MEMSET_TRANSPOSED);
}
