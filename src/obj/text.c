/* The text writer: writes directives for GNU as.
 *
 * A section's flags and a symbol's linkage can change until the unit ends, yet a reader wants them
 * where the section or symbol starts. So the lines have gaps there, which are filled in last.
 */
#include "obj/writer.h"

enum { NUMBERS_PER_LINE = 8, CHARACTERS_PER_LINE = 64, SHORTEST_ZERO_RUN = 32 };

static const char *const field_directives[] = {
    [1] = "\t.byte\t", [2] = "\t.short\t", [4] = "\t.long\t", [8] = "\t.quad\t"};

static void leave_gap(Obj *obj, const Section *section, const ObjSymbol *symbol) {
    VECTOR_PUSH(&obj->arena, obj->text.gaps, (TextGap){obj->text.lines.length, section, symbol});
}

/* The lines, once they have entered the current section. */
static Buffer *section_lines(Obj *obj) {
    if (obj->text.section != obj->section)
        leave_gap(obj, obj->section, NULL);
    obj->text.section = obj->section;
    return &obj->text.lines;
}

static void write_named(Buffer *out, const char *before, const ObjSymbol *symbol,
                        const char *after) {
    buffer_string(out, before);
    text_write_name(out, symbol);
    buffer_string(out, after);
}

static void write_numbered(Buffer *out, const char *before, int64_t number, const char *after) {
    buffer_string(out, before);
    buffer_decimal(out, number);
    buffer_string(out, after);
}

static void align(Obj *obj, uint32_t alignment) {
    write_numbered(section_lines(obj), "\t.balign\t", alignment, "\n");
}

static void define(Obj *obj, ObjSymbol *symbol) {
    Buffer *out = section_lines(obj);
    if (!obj_is_private(symbol))
        leave_gap(obj, NULL, symbol);
    write_named(out, "", symbol, ":\n");
}

static void add_alias(Obj *obj, ObjSymbol *symbol, ObjSymbol *target) {
    if (!obj_is_private(symbol))
        leave_gap(obj, NULL, symbol);
    write_named(&obj->text.lines, "\t.set\t", symbol, ", ");
    write_named(&obj->text.lines, "", target, "\n");
}

/* ---- Data ---- */

static bool looks_like_text(const uint8_t *bytes, uint64_t count) {
    for (uint64_t i = 0; i < count; i++) {
        bool is_printable = (bytes[i] >= ' ' && bytes[i] <= '~') || bytes[i] == '\n' ||
                            bytes[i] == '\t' || (!bytes[i] && i && i == count - 1);
        if (!is_printable)
            return false;
    }
    return true;
}

static void write_characters(Buffer *out, const uint8_t *bytes, uint64_t count) {
    for (uint64_t done = 0; done < count; done += CHARACTERS_PER_LINE) {
        size_t length = MIN(count - done, CHARACTERS_PER_LINE);
        bool is_terminated = !bytes[done + length - 1];
        buffer_string(out, is_terminated ? "\t.string\t" : "\t.ascii\t");
        text_write_string(out, (const char *)bytes + done, length - is_terminated);
        buffer_char(out, '\n');
    }
}

/* The IR does not say what type the bytes have, so this guesses ints where they fit. */
static void write_numbers(Buffer *out, const uint8_t *bytes, uint64_t count) {
    size_t size = count % 4 ? 1 : 4;
    for (uint64_t done = 0; done < count;) {
        uint64_t zeros = 0;
        while (done + zeros < count && !bytes[done + zeros])
            zeros++;
        if (zeros >= SHORTEST_ZERO_RUN) {
            write_numbered(out, "\t.zero\t", (int64_t)(zeros - zeros % size), "\n");
            done += zeros - zeros % size;
            continue;
        }
        for (int i = 0; i < NUMBERS_PER_LINE && done < count; i++, done += size) {
            int32_t number = 0;
            memcpy(&number, bytes + done, size);
            write_numbered(out, i ? ", " : field_directives[size], number, "");
        }
        buffer_char(out, '\n');
    }
}

static void add_bytes(Obj *obj, const uint8_t *bytes, uint64_t count) {
    Buffer *out = section_lines(obj);
    if (!bytes && count)
        write_numbered(out, "\t.zero\t", (int64_t)count, "\n");
    else if (looks_like_text(bytes, count))
        write_characters(out, bytes, count);
    else
        write_numbers(out, bytes, count);
}

static void add_field(Obj *obj, uint32_t size, ObjSymbol *symbol, ObjSymbol *minus,
                      int64_t addend) {
    Buffer *out = section_lines(obj);
    buffer_string(out, field_directives[size]);
    const ObjMachine *machine = obj->options.machine;
    if (symbol && obj_is_thread_local(symbol))
        write_named(out, machine->before_thread_offset, symbol, machine->after_thread_offset);
    else if (symbol)
        text_write_name(out, symbol);
    if (minus)
        write_named(out, "-", minus, "");
    if (addend || !symbol)
        write_numbered(out, symbol && addend > 0 ? "+" : "", addend, "");
    buffer_char(out, '\n');
}

static void add_distance(Obj *obj, const ObjSymbol *from, const ObjSymbol *to, int64_t addend) {
    Buffer *out = section_lines(obj);
    write_named(out, "\t.uleb128\t", to, "-");
    write_named(out, "", from, addend > 0 ? "+" : addend ? "" : "\n");
    if (addend)
        write_numbered(out, "", addend, "\n");
}

/* ---- Functions ---- */

static void write_unwind_step(Buffer *out, const ObjUnwindStep *step, bool keeps_base) {
    switch (step->kind) {
    case OBJ_CFA:
        if (keeps_base)
            buffer_string(out, "\t.cfi_def_cfa_offset ");
        else
            write_numbered(out, "\t.cfi_def_cfa ", step->register_number, ", ");
        write_numbered(out, "", step->value, "\n");
        break;
    case OBJ_SAVED:
        write_numbered(out, "\t.cfi_offset ", step->register_number, ", ");
        write_numbered(out, "", step->value, "\n");
        break;
    case OBJ_RESTORED: write_numbered(out, "\t.cfi_restore ", step->register_number, "\n"); break;
    case OBJ_REMEMBER: buffer_string(out, "\t.cfi_remember_state\n"); break;
    case OBJ_RECALL: buffer_string(out, "\t.cfi_restore_state\n"); break;
    case OBJ_SIGNING: buffer_string(out, "\t.cfi_negate_ra_state\n"); break;
    }
}

static void write_label(Obj *obj, const ObjCode *code, uint32_t number) {
    const IrSymbol *source = code->labels.items[number].symbol;
    if (source) {
        ObjSymbol *symbol = obj_symbol(obj, source);
        symbol->section = obj->section;
        define(obj, symbol);
    }
    obj_write_label(&obj->text.lines, code->symbol, number);
    buffer_string(&obj->text.lines, ":\n");
}

static void write_row(Obj *obj, const ObjRow *row) {
    Buffer *out = &obj->text.lines;
    if (row->mark)
        write_named(out, "", row->mark, ":\n");
    if (row->file) {
        write_numbered(out, "\t.loc ", row->file, " ");
        write_numbered(out, "", row->line, " ");
        write_numbered(out, "", row->column, row->ends_prologue ? " prologue_end" : "");
        if (row->is_inside_statement != obj->text.is_inside_statement)
            write_numbered(out, " is_stmt ", !row->is_inside_statement, "");
        obj->text.is_inside_statement = row->is_inside_statement;
        buffer_char(out, '\n');
    }
}

static void name_exception_table(const Obj *obj, Buffer *out) {
    write_numbered(out, "\t.cfi_personality ", ENCODING_INDIRECT_32, ", ");
    write_named(out, "", obj->personality, "\n");
    write_numbered(out, "\t.cfi_lsda ", ENCODING_RELATIVE_32, ", ");
    write_named(out, "", obj->exception_table, "\n");
}

/* Merges four lists that are in order of offset: the body's lines, unwind steps, labels and rows.
 */
/* Tells the assembler what it may accept from here on. */
static void change_features(const Obj *obj, Buffer *out, CpuFeatures from, CpuFeatures to) {
    if (from == to || !obj->unit->target->cpu->write_architecture)
        return;
    buffer_string(out, "\t.arch\t");
    obj->unit->target->cpu->write_architecture(out, to);
    buffer_char(out, '\n');
}

static void add_body(Obj *obj, ObjSymbol *function, const ObjCode *code) {
    Buffer *out = section_lines(obj);
    change_features(obj, out, obj->unit->features, code->features);
    buffer_string(out, "\t.cfi_startproc\n");
    if (obj->exception_table)
        name_exception_table(obj, out);
    uint32_t base = obj->options.machine->stack_pointer;
    for (size_t done = 0, step = 0, label = 0, row = 0;;) {
        for (; step < code->unwind.count && code->unwind.items[step].offset <= done; step++) {
            const ObjUnwindStep *rule = &code->unwind.items[step];
            write_unwind_step(out, rule, obj_unwind_keeps_base(&base, rule));
        }
        for (; label < code->labels.count && code->labels.items[label].offset <= done; label++)
            write_label(obj, code, label);
        for (; row < obj->rows.count && obj->rows.items[row].offset <= done; row++)
            write_row(obj, &obj->rows.items[row]);
        if (done == code->body.length)
            break;
        size_t next = code->body.length;
        if (step < code->unwind.count)
            next = MIN(next, code->unwind.items[step].offset);
        if (label < code->labels.count)
            next = MIN(next, code->labels.items[label].offset);
        if (row < obj->rows.count)
            next = MIN(next, obj->rows.items[row].offset);
        buffer_append(out, code->body.bytes + done, next - done);
        done = next;
    }
    change_features(obj, out, code->features, obj->unit->features);
    write_named(out, "\t.cfi_endproc\n\t.size\t", function, ", .-");
    write_named(out, "", function, "\n\n");
}

/* ---- Filling the gaps ---- */

static const char *type_name(uint32_t type) {
    switch (type) {
    case SHT_NOBITS: return "nobits";
    case SHT_NOTE: return "note";
    case SHT_INIT_ARRAY: return "init_array";
    case SHT_FINI_ARRAY: return "fini_array";
    case SHT_PREINIT_ARRAY: return "preinit_array";
    default: return "progbits";
    }
}

static void describe_section(Buffer *out, const Section *section) {
    static const struct {
        uint32_t flag;
        char letter;
    } letters[] = {{SHF_ALLOC, 'a'}, {SHF_WRITE, 'w'},      {SHF_EXECINSTR, 'x'}, {SHF_MERGE, 'M'},
                   {SHF_TLS, 'T'},   {SHF_GNU_RETAIN, 'R'}, {SHF_EXCLUDE, 'e'}};
    buffer_string(out, "\t.section\t");
    text_write_identifier(out, section->name);
    buffer_string(out, ",\"");
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (section->flags & letters[i].flag)
            buffer_char(out, letters[i].letter);
    buffer_string(out, "\",@");
    buffer_string(out, type_name(section->type));
    if (section->flags & SHF_MERGE)
        write_numbered(out, ",", section->entry_size, "");
    buffer_char(out, '\n');
}

static void describe_symbol(Buffer *out, const ObjSymbol *symbol) {
    static const char *const visibilities[] = {[IR_INTERNAL_VISIBILITY] = "\t.internal\t",
                                               [IR_HIDDEN] = "\t.hidden\t",
                                               [IR_PROTECTED] = "\t.protected\t"};
    const IrSymbol *source = symbol->source;
    if (obj_binding(symbol) != STB_LOCAL) {
        write_named(out, obj_binding(symbol) == STB_WEAK ? "\t.weak\t" : "\t.globl\t", symbol,
                    "\n");
        if (source->visibility != IR_VISIBLE)
            write_named(out, visibilities[source->visibility], symbol, "\n");
    }
    if (symbol->is_common) {
        write_named(out, "\t.comm\t", symbol, "");
        write_numbered(out, ", ", (int64_t)symbol->size, "");
        write_numbered(out, ", ", MAX(source->alignment, 1), "\n");
    } else if (symbol->section) {
        write_named(out, "\t.type\t", symbol,
                    source->is_indirect   ? ", @gnu_indirect_function\n"
                    : source->is_function ? ", @function\n"
                                          : ", @object\n");
        if (!source->is_function) {
            write_named(out, "\t.size\t", symbol, "");
            write_numbered(out, ", ", (int64_t)symbol->size, "\n");
        }
    }
}

/* Interns every word among the operands, so that one can ask whether the text uses a name. */
static void gather_operand_words(NameTable *words, const char *text, const char *separators) {
    for (const char *at = text; *at;) {
        size_t length = *at == '"' ? strcspn(at + 1, "\"\n") + 2 : strcspn(at, separators);
        bool is_mnemonic = at - text >= 2 && at[-2] == '\n' && at[-1] == '\t';
        if (length && !is_mnemonic)
            name_intern(words, at, length);
        at += MAX(length, 1);
    }
}

static bool has_word(NameTable *words, const ObjSymbol *symbol) {
    Buffer name = {0};
    text_write_name(&name, symbol);
    uint32_t count = words->count;
    name_intern(words, name.bytes, name.length);
    buffer_free(&name);
    return words->count == count;
}

/* The assembler takes an unknown name for a plain external one. Others are declared, but only if
 * used: a hidden symbol that nothing defines stops the link even if nothing refers to it.
 */
static void describe_symbols_without_place(Obj *obj, Buffer *out) {
    NameTable words = {0};
    VECTOR_EACH (source, obj->unit->symbols) {
        const ObjSymbol *symbol = obj_symbol(obj, *source);
        bool is_special = (*source)->linkage == IR_WEAK || (*source)->visibility != IR_VISIBLE;
        if (symbol->is_common) {
            describe_symbol(out, symbol);
        } else if (is_special && !symbol->section) {
            if (!words.count)
                gather_operand_words(&words, buffer_text(&obj->text.lines),
                                     obj->options.machine->separators);
            if (has_word(&words, symbol))
                describe_symbol(out, symbol);
        }
    }
    name_table_free(&words);
}

static void finish(Obj *obj, Buffer *out) {
    const char *source_name = obj->options.source_name;
    if (source_name) {
        buffer_string(out, "\t.file\t");
        text_write_string(out, source_name, strlen(source_name));
        buffer_char(out, '\n');
    }
    for (uint32_t i = 0; i < obj->files.count; i++) {
        write_numbered(out, "\t.file\t", i + 1, " ");
        text_write_string(out, obj->files.items[i], strlen(obj->files.items[i]));
        buffer_char(out, '\n');
    }
    change_features(obj, out, 0, obj->unit->features);
    /* This comes first, since it may define macros for the asm in functions. */
    VECTOR_EACH (assembly, obj->unit->assembly) {
        obj_begin_asm(out, *assembly);
        buffer_string(out, (*assembly)->text);
        obj_end_asm(out, *assembly);
    }
    const char *lines = buffer_text(section_lines(obj));
    size_t done = 0;
    VECTOR_EACH (gap, obj->text.gaps) {
        buffer_append(out, lines + done, gap->position - done);
        done = gap->position;
        if (gap->section)
            describe_section(out, gap->section);
        else
            describe_symbol(out, gap->symbol);
    }
    buffer_append(out, lines + done, obj->text.lines.length - done);
    describe_symbols_without_place(obj, out);
}

const ObjWriter obj_text_writer = {.align = align,
                                   .define = define,
                                   .bytes = add_bytes,
                                   .field = add_field,
                                   .distance = add_distance,
                                   .body = add_body,
                                   .alias = add_alias,
                                   .finish = finish};
