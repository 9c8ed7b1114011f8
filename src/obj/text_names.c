/* How names and strings are spelled for GNU as.
 *
 * A name that starts with ".L" stays out of the symbol table. A name with any but the plainest
 * characters is quoted, since an assembler may give them a meaning: '$' may mark a constant.
 */
#include "obj/writer.h"

void text_write_string(Buffer *out, const char *bytes, size_t count) {
    buffer_char(out, '"');
    for (size_t i = 0; i < count; i++) {
        uint8_t byte = bytes[i];
        if (byte == '"' || byte == '\\' || byte == '\n' || byte == '\t') {
            buffer_char(out, '\\');
            buffer_char(out, (char)(byte == '\n' ? 'n' : byte == '\t' ? 't' : byte));
        } else if (byte < ' ' || byte > '~') {
            buffer_printf(out, "\\%03o", byte);
        } else {
            buffer_char(out, (char)byte);
        }
    }
    buffer_char(out, '"');
}

static bool is_plain(const char *name) {
    for (const char *at = name; *at; at++) {
        uint8_t byte = *at;
        bool is_letter = (uint8_t)((byte | 0x20) - 'a') < 26 || byte == '_' || byte >= 0x80;
        if (!is_letter && byte != '.' && !(at > name && byte >= '0' && byte <= '9'))
            return false;
    }
    return *name;
}

void text_write_identifier(Buffer *out, const char *name) {
    if (LIKELY(is_plain(name))) {
        buffer_string(out, name);
        return;
    }
    /* Unlike a string, a quoted name takes UTF-8 as it is, and has no escapes for it. */
    buffer_char(out, '"');
    for (; *name; name++) {
        if (*name == '"' || *name == '\\' || *name == '\n')
            buffer_char(out, '\\');
        buffer_char(out, (char)(*name == '\n' ? 'n' : *name));
    }
    buffer_char(out, '"');
}

void obj_write_symbol(Buffer *out, const IrSymbol *symbol) {
    if (symbol->linkage == IR_PRIVATE) {
        buffer_string(out, ".LS");
        buffer_decimal(out, symbol->index);
    } else {
        text_write_identifier(out, symbol->name);
    }
}

static void write_numbered(Buffer *out, const char *prefix, const IrSymbol *function,
                           uint32_t number) {
    buffer_string(out, prefix);
    buffer_decimal(out, function->index);
    buffer_char(out, '_');
    buffer_decimal(out, number);
}

void obj_write_label(Buffer *out, const IrSymbol *function, uint32_t label) {
    write_numbered(out, ".L", function, label);
}

void obj_write_pool_item(Buffer *out, const IrSymbol *function, uint32_t item) {
    write_numbered(out, ".LC", function, item);
}

void text_write_name(Buffer *out, const ObjSymbol *symbol) {
    switch (symbol->kind) {
    case SYMBOL_OF_UNIT: obj_write_symbol(out, symbol->source); break;
    case SYMBOL_LABEL: obj_write_label(out, symbol->source, symbol->number); break;
    case SYMBOL_POOL_ITEM: obj_write_pool_item(out, symbol->source, symbol->number); break;
    case SYMBOL_MARK:
        buffer_string(out, ".LD");
        buffer_decimal(out, symbol->id);
        break;
    }
}

void obj_begin_asm(Buffer *out, const IrAsm *assembly) {
    Position position = assembly->position;
    if (position.file) {
        buffer_printf(out, "# %u ", position.line);
        text_write_string(out, position.file, strlen(position.file));
        buffer_string(out, " 1\n");
    }
    buffer_char(out, '\t');
}

void obj_end_asm(Buffer *out, const IrAsm *assembly) {
    buffer_string(out, assembly->position.file ? "\n# 0 \"\" 2\n" : "\n");
}
