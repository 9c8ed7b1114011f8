/* The bodies of structs, unions (C17 6.7.2.1) and enums (6.7.2.2). */
#include "check/attribute/attribute.h"
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"
#include "check/warn/warn.h"

static Type *tag_type(Checker *checker, Tag *tag) {
    return tag->type ?: type_tagged(&checker->types, tag);
}

/* The type that a body has just defined. If that repeats a definition, it is the first one's. */
static Type *defined_type(Checker *checker, const Tag *tag) {
    const Tag *first = tag->repeats;
    if (!first || !first->type)
        return tag->type;
    if (!type_same_definition(first->type, tag->type)) {
        REPORT(checker, tag->location, TAG_REDEFINED, scope_tag_keyword(tag->kind),
               tag->name->text);
        REPORT(checker, first->location, DECLARED_HERE, tag->name->text);
    }
    return first->type;
}

/* ---- Structs and unions ---- */

typedef struct Body {
    VECTOR(Member) members;
    Map names; /* to find one that comes twice */
    bool is_packed, is_variably_modified;
} Body;

static void add_names(Checker *checker, Body *body, const Member *member, Location location) {
    if (member->name) {
        if (map_get(&body->names, (uintptr_t)member->name))
            REPORT(checker, location, REPEATED_MEMBER, member->name->text);
        map_put(&checker->ast->arena, &body->names, (uintptr_t)member->name, member->name);
    }
    for (uint32_t i = 0; !member->name && !member->is_bit_field && i < member->type->record->count;
         i++)
        add_names(checker, body, &member->type->record->members[i], location);
}

static void add_member(Checker *checker, Body *body, Member member,
                       const ParsedAttributes *parsed) {
    member.alignment = parsed->symbol.alignment;
    member.deprecation = parsed->symbol.flags & ATTRIBUTES_OF_DEPRECATION;
    member.written_typedef = parsed->written_typedef;
    member.strict_flex_array = parsed->strict_flex_array;
    member.is_nonstring = parsed->symbol.is_nonstring;
    member.is_packed = body->is_packed || (parsed->symbol.flags & ATTRIBUTE_PACKED);
    attribute_check_alignas(checker, parsed, member.type, member.location,
                            member.is_bit_field ? "a bit-field" : NULL);
    if (UNLIKELY(member.type->qualifiers & TYPE_ADDRESS_SPACE))
        address_space_forbid(checker, member.type, member.location, "a member");
    body->is_variably_modified |= member.type->is_variably_modified;
    add_names(checker, body, &member, member.location);
    VECTOR_PUSH(&checker->ast->arena, body->members, member);
}

static void check_bit_field(Checker *checker, Member *member, AstExpr *width) {
    const char *name = check_name_text(member->name);
    member->is_bit_field = true;
    member->bit_width = 1;
    width = check_integer_constant(checker, width, "the width of a bit-field");
    if (is_error(width) || member->type->kind == TYPE_ERROR)
        return;
    uint64_t limit = member->type->kind == TYPE_BOOL ? 1 : type_width(member->type);
    if (!type_is_integer(member->type) || (member->type->qualifiers & TYPE_ATOMIC)) {
        REPORT(checker, member->location, BIT_FIELD_TYPE, name,
               check_type_text(checker, member->type));
        member->type = basic(checker, TYPE_ERROR);
    } else if (integer_value(width) < (member->name ? 1 : 0) || integer_value(width) > limit) {
        REPORT(checker, width->location, BIT_FIELD_WIDTH, name, member->name ? 1 : 0, (int)limit);
    } else {
        member->bit_width = (uint16_t)integer_value(width);
    }
}

/* An array of unknown length passes for now, since it may be a flexible array member. */
static Type *member_type(Checker *checker, const AstDeclarator *declarator, Type *type) {
    if (type->is_variably_modified && !checker->function && !checker->prototype_depth)
        REPORT(checker, declarator->location, MISPLACED_VARIABLE_TYPE,
               check_name_text(declarator->name));
    else if (type->kind == TYPE_FUNCTION)
        REPORT(checker, declarator->location, MEMBER_IS_FUNCTION,
               check_name_text(declarator->name));
    else if (!type->is_complete && type->kind != TYPE_ARRAY)
        hint_incomplete_object(checker, declarator, type);
    else
        return type;
    return basic(checker, TYPE_ERROR);
}

static void check_member_declaration(Checker *checker, Body *body, AstDeclaration *declaration) {
    ParsedAttributes shared = {0};
    Type *base = check_specifiers(checker, declaration, 0, &shared);
    const AstSpecifier *specifier = declaration->specifier;
    if (!declaration->declarators.first) {
        shared.symbol =
            (Attributes){.alignment = shared.alignas_value}; /* as in gcc, no attribute applies */
        bool is_member = type_is_record(base) && (checker->language->microsoft_extensions ||
                                                  (specifier->has_body && !specifier->name));
        if (is_member && !base->is_complete)
            REPORT(checker, declaration->location, INCOMPLETE_OBJECT, check_name_text(NULL),
                   check_type_text(checker, base));
        else if (is_member)
            add_member(checker, body, (Member){.type = base, .location = declaration->location},
                       &shared);
        else
            REPORT(checker, declaration->location, DECLARES_NOTHING);
    }
    for (AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        ParsedAttributes parsed = shared;
        Type *type = check_declarator(checker, item, base, IN_DECLARATION, &parsed);
        Member member = {.name = item->name,
                         .type = member_type(checker, item, type),
                         .location = item->location};
        if (item->value)
            check_bit_field(checker, &member, item->value);
        add_member(checker, body, member, &parsed);
    }
}

/* C17 6.7.2.1p3. */
static void check_flexible_arrays(Checker *checker, const Body *body, const Type *record) {
    for (uint32_t i = 0; i < body->members.count; i++) {
        const Member *member = &body->members.items[i];
        if (!member->type->is_complete &&
            (record->kind == TYPE_UNION || !i || i + 1 < body->members.count))
            REPORT(checker, member->location, MISPLACED_FLEXIBLE_ARRAY,
                   check_name_text(member->name));
    }
}

static void read_tag_attributes(Checker *checker, const AstSpecifier *specifier,
                                ParsedAttributes *parsed) {
    attribute_read(checker, specifier->attributes, parsed);
    if (parsed->vector_size)
        REPORT(checker, specifier->location, ATTRIBUTE_MISFIT, "vector_size",
               check_type_text(checker, specifier->tag->type));
}

Type *check_record(Checker *checker, AstSpecifier *specifier) {
    Type *type = tag_type(checker, specifier->tag);
    if (!specifier->has_body)
        return type;
    ParsedAttributes parsed = {0};
    read_tag_attributes(checker, specifier, &parsed);
    Body body = {.is_packed = parsed.symbol.flags & ATTRIBUTE_PACKED};
    for (AstStmt *member = specifier->members; member; member = member->next) {
        if (member->kind == STMT_STATIC_ASSERT)
            check_static_assert(checker, member);
        else
            check_member_declaration(checker, &body, member->declaration);
    }
    check_flexible_arrays(checker, &body, type);
    specifier->tag->deprecation = parsed.symbol.flags & ATTRIBUTES_OF_DEPRECATION;
    type->may_alias = parsed.symbol.flags & ATTRIBUTE_MAY_ALIAS;
    type->is_transparent =
        (parsed.symbol.flags & ATTRIBUTE_TRANSPARENT_UNION) && type->kind == TYPE_UNION;
    Packing packing = {specifier->pack, parsed.symbol.alignment, body.is_packed,
                       parsed.layout ? parsed.layout == LAYOUT_MICROSOFT
                                     : checker->language->microsoft_bit_fields};
    const Member *written = body.is_variably_modified
                                ? arena_copy(&checker->ast->arena, body.members.items,
                                             body.members.count * sizeof(Member))
                                : NULL;
    if (!type_complete_record(&checker->types, type, body.members.items, body.members.count,
                              packing))
        REPORT(checker, specifier->location, TOO_LARGE, check_type_text(checker, type));
    if (UNLIKELY(written))
        variable_record_complete(checker, type, written, packing);
    if (UNLIKELY(checker->wants_warnings))
        pedantic_check_record(checker, specifier, type);
    return defined_type(checker, specifier->tag);
}

/* ---- Enums ---- */

static bool holds(const Type *type, __int128 value) {
    return type->kind == TYPE_BOOL ? value == 0 || value == 1
                                   : integer_wrapped(type, value) == value;
}

/* The first type from `smallest` on that holds both values. As in gcc, it is unsigned if it can be.
 */
static Type *type_for_range(Checker *checker, TypeKind smallest, __int128 least,
                            __int128 greatest) {
    for (int rank = type_rank(smallest); rank <= type_rank(TYPE_LONG); rank++) {
        Type *type = basic(checker, type_kind_of_rank(rank, least >= 0));
        if (holds(type, least) && holds(type, greatest))
            return type;
    }
    return NULL;
}

/* Gives an enumerator its value, and the type that it has until the closing brace (C23 6.7.3.3). */
static void check_enumerator(Checker *checker, AstEnumerator *enumerator, const Symbol *previous,
                             Tag *tag) {
    Type *fixed = tag->type->is_complete ? tag->type : NULL;
    Type *type = previous ? previous->type : basic(checker, TYPE_INT);
    __int128 value =
        previous ? (__int128)((unsigned __int128)integer_value(previous->constant) + 1) : 0;
    if (enumerator->value) {
        enumerator->value =
            check_integer_constant(checker, enumerator->value, "the value of an enumerator");
        if (!is_error(enumerator->value)) {
            value = integer_value(enumerator->value);
            type = type_promoted(&checker->types, basic(checker, enumerator->value->type->kind));
        }
    }
    if (fixed || holds(basic(checker, TYPE_INT), value))
        type = fixed ?: basic(checker, TYPE_INT);
    else
        check_extension(checker, enumerator->location, C23, "an enumerator that is no 'int'");
    if (!fixed && !holds(type, value) && checker->language->year >= 2023)
        type = basic(checker, type->is_unsigned ? TYPE_UNSIGNED_LONG : TYPE_LONG);
    if (!holds(type, value))
        REPORT(checker, enumerator->location, ENUMERATOR_OVERFLOW, enumerator->name->text,
               check_type_text(checker, basic(checker, type->kind)));
    Symbol *symbol = enumerator->symbol;
    symbol->type = type;
    symbol->attributes = &no_attributes;
    if (enumerator->attributes) {
        ParsedAttributes parsed = {0};
        attribute_read(checker, enumerator->attributes, &parsed);
        attribute_merge(checker, symbol, &parsed.symbol, enumerator->location);
    }
    AstExpr *constant = ARENA_NEW(&checker->types.arena, AstExpr);
    constant->enumeration = tag;
    symbol->constant = become_integer(constant, type, integer_wrapped(type, value));
}

static void complete_enum(Checker *checker, const AstSpecifier *specifier, Type *type,
                          const ParsedAttributes *parsed) {
    __int128 least = 0, greatest = 0;
    for (const AstEnumerator *item = specifier->enumerators; item; item = item->next) {
        least = MIN(least, integer_value(item->symbol->constant));
        greatest = MAX(greatest, integer_value(item->symbol->constant));
    }
    bool is_packed = (parsed->symbol.flags & ATTRIBUTE_PACKED) || checker->language->short_enums;
    Type *underlying =
        type_for_range(checker, is_packed ? TYPE_SIGNED_CHAR : TYPE_INT, least, greatest);
    if (!underlying)
        REPORT(checker, specifier->location, TOO_LARGE, check_type_text(checker, type));
    type_complete_enum(type, attribute_mode_type(checker, underlying ?: basic(checker, TYPE_LONG),
                                                 parsed, specifier->location));

    /* If any value is no int, C23 gives all of them the enum's type. GNU C gave it only to those.
     */
    const Type *int_type = basic(checker, TYPE_INT);
    bool all_change =
        checker->language->year >= 2023 && !(holds(int_type, least) && holds(int_type, greatest));
    for (const AstEnumerator *item = specifier->enumerators; item; item = item->next)
        if (all_change || item->symbol->type != int_type)
            item->symbol->type = type;
}

static void fix_underlying_type(Checker *checker, const AstSpecifier *specifier, Type *type) {
    AstExpr *sizes;
    Type *underlying = check_type_name(checker, specifier->type_name, &sizes);
    if (underlying->kind == TYPE_ERROR)
        underlying = basic(checker, TYPE_INT);
    if (!type_is_integer(underlying) || underlying->tag || underlying->precision ||
        (type->is_complete && type->kind != underlying->kind))
        REPORT(checker, specifier->type_name->location, BAD_UNDERLYING_TYPE,
               check_type_text(checker, underlying), check_type_text(checker, type));
    else
        type_complete_enum(type, basic(checker, underlying->kind));
}

Type *check_enum(Checker *checker, AstSpecifier *specifier) {
    Type *type = tag_type(checker, specifier->tag);
    if (specifier->type_name)
        fix_underlying_type(checker, specifier, type);
    if (!specifier->has_body)
        return type;
    if (!specifier->tag->repeats)
        VECTOR_PUSH(&checker->types.arena, checker->types.enums, specifier->tag);
    const Symbol *previous = NULL;
    for (AstEnumerator *item = specifier->enumerators; item; item = item->next) {
        check_enumerator(checker, item, previous, specifier->tag);
        previous = item->symbol;
        VECTOR_PUSH(&checker->types.arena, specifier->tag->enumerators, item->symbol);
    }
    ParsedAttributes parsed = {0};
    read_tag_attributes(checker, specifier, &parsed);
    specifier->tag->deprecation = parsed.symbol.flags & ATTRIBUTES_OF_DEPRECATION;
    if (!type->is_complete)
        complete_enum(checker, specifier, type, &parsed);
    return defined_type(checker, specifier->tag);
}
