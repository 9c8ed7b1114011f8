/* Writes a document as LaTeX, for pdflatex. */
#include "latex.h"

#include <math.h>

/* In points: what both A4 and letter paper leave inside the margins, less room for a heading. */
enum { PAGE_WIDTH = 480, PAGE_HEIGHT = 620, FRAGMENT_WIDTH = 345 };

/* TeX cannot set a longer line in a drawing, and runs out of memory with more shapes. */
enum { LONGEST_DRAWN_TEXT = 500, MOST_SHAPES = 12000 };

#define FULL_SCALE (10.0 / FONT_SIZE) /* a drawing's text is then as large as the document's */

#define PACKAGES "\\usepackage{array,longtable,tikz,colortbl}\n"

static const char preamble[] =
    "\\documentclass{article}\n"
    "\\usepackage[margin=2cm]{geometry}\n" PACKAGES "\\usepackage{pdflscape}\n"
    "\\setlength{\\parindent}{0pt}\n"
    "\\setlength{\\parskip}{0.6ex}\n"
    "\\raggedright\n"
    "\\begin{document}\n";

static const char fit_macro[] =
    "% \\lrccfit{WIDTH}{BOX} shrinks the box if it is wider.\n"
    "\\providecommand{\\lrccfit}[2]{{\\sbox0{#2}%\n"
    "  \\ifdim\\wd0>#1\\resizebox{#1}{!}{\\usebox0}\\else\\usebox0\\fi}}\n";

void latex_caption(Buffer *out, const char *caption) {
    if (!*caption)
        return;
    buffer_string(out, "\\par\\smallskip\\noindent\\textbf{");
    latex_text(out, caption, LATEX_PARAGRAPH);
    buffer_string(out, "}\\par\\nopagebreak\\smallskip\n");
}

static void write_between(Buffer *out, const char *before, const char *text, LatexMode mode,
                          const char *after) {
    buffer_string(out, before);
    latex_text(out, text, mode);
    buffer_string(out, after);
}

static void write_lines(Buffer *out, Texts lines, LatexMode mode) {
    buffer_string(out, "{\\par\\smallskip\\parskip0pt\\parindent0pt\\raggedright\\leftskip1.5em\n");
    VECTOR_EACH (line, lines)
        write_between(out, "\\hangindent2em\\mbox{}", *line, mode, "\\par\n");
    buffer_string(out, "\\smallskip}\n");
}

static void write_verbatim(Buffer *out, Arena *arena, const char *text) {
    Texts lines = styled_lines(arena, text, SIZE_MAX);
    lines.count -= !output_width(VECTOR_LAST(lines));
    write_lines(out, lines, LATEX_VERBATIM);
}

static void write_list(Buffer *out, const DocList *list) {
    if (list->kind == LIST_LINES) {
        write_lines(out, list->items, LATEX_PARAGRAPH);
    } else if (list->items.count) {
        const char *environment = list->kind == LIST_NUMBERS ? "enumerate" : "itemize";
        buffer_printf(out, "\\begin{%s}\\itemsep0pt\n", environment);
        VECTOR_EACH (item, list->items)
            write_between(out, "\\item ", *item, LATEX_PARAGRAPH, "\n");
        buffer_printf(out, "\\end{%s}\n", environment);
    }
}

static bool is_within_tex(const Drawing *drawing) {
    size_t shape_count = 0;
    VECTOR_EACH (group, drawing->groups) {
        shape_count += group->shapes.count;
        VECTOR_EACH (shape, group->shapes)
            if (shape->kind == SHAPE_TEXT && output_width(shape->text) > LONGEST_DRAWN_TEXT)
                return false;
    }
    return shape_count <= MOST_SHAPES;
}

/* A drawing that would have to be small gets a page of its own, turned, if it is larger there. */
static const char *write_drawing(Buffer *out, Document *document, const DocBlock *block,
                                 bool is_fragment) {
    Drawing drawing = {.arena = &document->arena};
    const char *refusal = block->kind == BLOCK_TREE ? draw_tree(&drawing, &block->tree)
                                                    : draw_graph(&drawing, &block->graph, false);
    if (refusal || !drawing.groups.count)
        return refusal;
    if (!is_within_tex(&drawing))
        return "the drawing has too much text for TeX; use --format=svg or --format=dot";
    double width = drawing.most.x - drawing.least.x, height = drawing.most.y - drawing.least.y;
    double upright = fmin(FULL_SCALE, fmin(PAGE_WIDTH / width, PAGE_HEIGHT / height));
    double turned = fmin(FULL_SCALE, fmin((PAGE_HEIGHT + 50) / width, (PAGE_WIDTH - 40) / height));
    bool has_small_print = block->kind == BLOCK_GRAPH && doc_graph_has_boxes(&block->graph);
    bool is_turned = !is_fragment && upright < FULL_SCALE * (has_small_print ? 0.65 : 0.4) &&
                     turned > upright * 1.1;
    buffer_string(out, is_turned ? "\\begin{landscape}\n" : "");
    latex_caption(out, block->text);
    buffer_string(out, "{\\centering\\lrccfit{\\linewidth}{");
    tikz_picture(out, &drawing, is_turned ? turned : upright);
    buffer_string(out, "}\\par}\\medskip\n");
    buffer_string(out, is_turned ? "\\end{landscape}\n" : "");
    return NULL;
}

static const char *write_block(Buffer *out, Document *document, const DocBlock *block,
                               bool is_fragment) {
    static const char *const sections[] = {"\\section*{", "\\subsection*{", "\\subsubsection*{"};
    switch (block->kind) {
    case BLOCK_HEADING:
        write_between(out, sections[block->level - 1], block->text, LATEX_PARAGRAPH, "}\n");
        break;
    case BLOCK_PARAGRAPH: write_between(out, "", block->text, LATEX_PARAGRAPH, "\n"); break;
    case BLOCK_VERBATIM: write_verbatim(out, &document->arena, block->text); break;
    case BLOCK_LIST: write_list(out, &block->list); break;
    case BLOCK_TABLE:
        return latex_table(out, &block->table, block->text,
                           (is_fragment ? FRAGMENT_WIDTH : PAGE_WIDTH) / 10.0);
    case BLOCK_TREE:
    case BLOCK_GRAPH: return write_drawing(out, document, block, is_fragment);
    }
    return NULL;
}

const char *write_latex(Buffer *out, Document *document, bool is_fragment) {
    buffer_string(out, is_fragment ? "% Needs " PACKAGES : preamble);
    bool has_drawing = false;
    VECTOR_EACH (block, document->blocks)
        has_drawing |= (*block)->kind == BLOCK_TREE || (*block)->kind == BLOCK_GRAPH;
    buffer_string(out, has_drawing ? fit_macro : "");
    VECTOR_EACH (block, document->blocks) {
        buffer_char(out, '\n');
        const char *refusal = write_block(out, document, *block, is_fragment);
        if (refusal)
            return refusal;
    }
    buffer_string(out, is_fragment ? "" : "\n\\end{document}\n");
    return NULL;
}
