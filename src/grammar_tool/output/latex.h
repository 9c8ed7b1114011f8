/* What the files that write LaTeX share. */
#ifndef LRCC_GRAMMAR_LATEX_H
#define LRCC_GRAMMAR_LATEX_H

#include "drawing.h"

typedef enum LatexMode {
    LATEX_LINE,      /* must stay on one line */
    LATEX_PARAGRAPH, /* may break, even inside a very long word */
    LATEX_VERBATIM   /* in typewriter, with every space */
} LatexMode;

/* latex_text.c. The width is in ems, and errs on the wide side. */
void latex_text(Buffer *out, const char *text, LatexMode mode);
double latex_width(const char *text);

/* latex.c: the line above a table or drawing, if it is not empty. */
void latex_caption(Buffer *out, const char *caption);

/* latex_table.c, for a line of this many ems. */
const char *latex_table(Buffer *out, const DocTable *table, const char *caption, double line_width);

/* tikz.c: a tikzpicture, with this many points to each pixel of the drawing. */
void tikz_picture(Buffer *out, const Drawing *drawing, double scale);

#endif
