/* Writes any text so that pdflatex prints it, with only the fonts that every TeX has.
 *
 * A character that those lack is shown as its code point, in a box.
 */
#include "latex.h"

#include <ctype.h>

enum { LONGEST_WORD = 18, LONGEST_SOURCE_LINE = 400 };

/* The command, in mathematics, or NULL. */
static const char *math_symbol(uint32_t code) {
    static const char *const greek[] = {
        "\\mathrm A", "\\mathrm B",     "\\Gamma",    "\\Delta",    "\\mathrm E", "\\mathrm Z",
        "\\mathrm H", "\\Theta",        "\\mathrm I", "\\mathrm K", "\\Lambda",   "\\mathrm M",
        "\\mathrm N", "\\Xi",           "\\mathrm O", "\\Pi",       "\\mathrm P", NULL,
        "\\Sigma",    "\\mathrm T",     "\\Upsilon",  "\\Phi",      "\\mathrm X", "\\Psi",
        "\\Omega",    [32] = "\\alpha", "\\beta",     "\\gamma",    "\\delta",    "\\varepsilon",
        "\\zeta",     "\\eta",          "\\theta",    "\\iota",     "\\kappa",    "\\lambda",
        "\\mu",       "\\nu",           "\\xi",       "o",          "\\pi",       "\\rho",
        "\\varsigma", "\\sigma",        "\\tau",      "\\upsilon",  "\\varphi",   "\\chi",
        "\\psi",      "\\omega"};
    static const struct {
        uint32_t code;
        const char *command;
    } symbols[] = {{U'→', "\\rightarrow"},
                   {U'•', "\\bullet"},
                   {U'·', "\\cdot"},
                   {U'⇒', "\\Rightarrow"},
                   {U'←', "\\leftarrow"},
                   {U'↔', "\\leftrightarrow"},
                   {U'⇔', "\\Leftrightarrow"},
                   {U'↑', "\\uparrow"},
                   {U'↓', "\\downarrow"},
                   {U'↦', "\\mapsto"},
                   {U'ϵ', "\\epsilon"},
                   {U'′', "{}'"},
                   {U'″', "{}''"},
                   {U'∅', "\\emptyset"},
                   {U'∈', "\\in"},
                   {U'∉', "\\notin"},
                   {U'∪', "\\cup"},
                   {U'∩', "\\cap"},
                   {U'⊂', "\\subset"},
                   {U'⊆', "\\subseteq"},
                   {U'⊇', "\\supseteq"},
                   {U'∧', "\\wedge"},
                   {U'∨', "\\vee"},
                   {U'¬', "\\neg"},
                   {U'∀', "\\forall"},
                   {U'∃', "\\exists"},
                   {U'⊢', "\\vdash"},
                   {U'⊣', "\\dashv"},
                   {U'⊤', "\\top"},
                   {U'⊥', "\\bot"},
                   {U'≤', "\\leq"},
                   {U'≥', "\\geq"},
                   {U'≠', "\\neq"},
                   {U'≡', "\\equiv"},
                   {U'≈', "\\approx"},
                   {U'×', "\\times"},
                   {U'÷', "\\div"},
                   {U'±', "\\pm"},
                   {U'−', "-"},
                   {U'∗', "\\ast"},
                   {U'∘', "\\circ"},
                   {U'°', "{}^\\circ"},
                   {U'⊕', "\\oplus"},
                   {U'⊗', "\\otimes"},
                   {U'∞', "\\infty"},
                   {U'√', "\\surd"},
                   {U'⟨', "\\langle"},
                   {U'⟩', "\\rangle"},
                   {U'…', "\\ldots"},
                   {U'µ', "\\mu"},
                   {U'¹', "{}^1"},
                   {U'²', "{}^2"},
                   {U'³', "{}^3"},
                   {U'⁺', "{}^+"},
                   {U'✓', "\\surd"},
                   {U'✗', "\\times"},
                   {U'│', "|"}};
    if (code >= U'Α' && code <= U'ω')
        return greek[code - U'Α'];
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (symbols[i].code == code)
            return symbols[i].command;
    return NULL;
}

static bool is_among(uint32_t code, const char *characters) {
    while (*characters)
        if (output_decode(&characters) == code)
            return true;
    return false;
}

/* The place of a Russian letter in the AMS's Cyrillic font, or 0. */
static int cyrillic_slot(uint32_t code) {
    static const char slots[] = "ABVGDE\021ZI\022KLMNOPRSTUFHCQXW_Y^\003\020\027"
                                "abvgde\031zi\032klmnoprstufhcqxw\177y~\013\030\037";
    if (code == U'Ё' || code == U'ё')
        return code == U'Ё' ? 023 : 033;
    return code >= U'А' && code <= U'я' ? slots[code - U'А'] : 0;
}

/* The characters that LaTeX itself can read as UTF-8. */
static bool is_latin(uint32_t code) {
    return (code >= U'À' && code <= U'ž' && !is_among(code, "×÷ĦħĸĿŀŉŦŧ")) ||
           is_among(code, "«»¡¿‘’“”–—");
}

static void write_unicode(Buffer *out, uint32_t code) {
    const char *symbol = math_symbol(code);
    if (symbol) {
        buffer_printf(out, "\\ensuremath{%s}", symbol);
    } else if (code >= U'₀' && code <= U'₉') {
        buffer_printf(out, "\\ensuremath{{}_%u}", code - U'₀');
    } else if (code == U'␣' || code == 0xa0) {
        buffer_string(out, code == 0xa0 ? "~" : "\\texttt{\\char32}");
    } else if (cyrillic_slot(code)) {
        buffer_printf(out, "{\\font\\lrcccyrillic=wncyr10 at 1em\\lrcccyrillic\\char%d}",
                      cyrillic_slot(code));
    } else if (is_latin(code)) { /* the typewriter font lacks some accents */
        buffer_string(out, is_among(code, "«»ÐðÞþĄąĐđĘęĮįŊŋŲų") ? "{\\fontencoding{T1}\\rmfamily "
                                                                : "{\\rmfamily ");
        output_encode(out, code);
        buffer_char(out, '}');
    } else {
        buffer_printf(out, "{\\fboxsep1pt\\fbox{\\tiny\\upshape U+%04X}}", code);
    }
}

/* The typewriter font has all of ASCII, and the others borrow from it. */
static void write_ascii(Buffer *out, char character, Style style) {
    bool is_typewriter = style == TERMINAL;
    if (strchr("#%&", character) || (character == '_' && !is_typewriter))
        buffer_printf(out, "\\%c", character);
    else if (character == '\'' && style == NONTERMINAL)
        buffer_string(out, "\\ensuremath{{}'}");
    else if (strchr("<>|{}", character) && !is_typewriter)
        buffer_printf(out, "\\ensuremath{%s%c}", strchr("{}", character) ? "\\" : "", character);
    else if (character == '`' || (character == '\'' && is_typewriter)) /* straight quotes */
        buffer_printf(out, "\\texttt{\\char%d}", character == '`' ? 18 : 13);
    else if (character == '$')
        buffer_string(out, "\\textup{\\char36}");
    else if (strchr("\\{}^~_\"", character))
        buffer_printf(out, is_typewriter ? "{\\char%d}" : "\\texttt{\\char%d}", character);
    else if (strchr("[]*-'", character)) /* no ligature, and no argument of a \\ before it */
        buffer_printf(out, "{%c}", character);
    else
        buffer_char(out, character);
}

static void change_style(Buffer *out, Style from, Style to) {
    static const char *const openings[] = {[PLAIN] = "",
                                           [TERMINAL] = "\\texttt{",
                                           [NONTERMINAL] = "\\textit{",
                                           [SUBSCRIPT] = "\\textsubscript{"};
    if (from == to)
        return;
    buffer_string(out, from == PLAIN ? "" : "}");
    buffer_string(out, openings[to]);
}

void latex_text(Buffer *out, const char *text, LatexMode mode) {
    Style style = PLAIN;
    size_t line_start = out->length, word_length = 0;
    for (StyledReader reader = {.next = text}; styled_next(&reader);) {
        Style wanted = mode == LATEX_VERBATIM ? TERMINAL : reader.style;
        change_style(out, style, wanted);
        style = wanted;
        word_length = reader.code == ' ' ? 0 : word_length + 1;
        if (mode != LATEX_LINE && word_length > LONGEST_WORD)
            buffer_string(out, "\\penalty900{}"); /* a break here is a last resort */
        if (reader.code == '\n')
            buffer_string(out, mode == LATEX_LINE ? " " : "\\leavevmode\\newline{}");
        else if (reader.code == ' ' && mode == LATEX_VERBATIM)
            buffer_string(out, "\\ ");
        else if (reader.code < 0x80)
            write_ascii(out, (char)reader.code, style);
        else
            write_unicode(out, reader.code);
        if (out->length - line_start > LONGEST_SOURCE_LINE) { /* TeX's buffer has a limit */
            buffer_string(out, "%\n{}");
            line_start = out->length;
        }
    }
    change_style(out, style, PLAIN);
}

static double character_width(uint32_t code, Style style) {
    if (code >= 0x80)
        return math_symbol(code) || cyrillic_slot(code) ? 1 : is_latin(code) ? 0.8 : 2.8;
    if (style == TERMINAL)
        return 0.53;
    if (strchr("MWmw%&@#<>+=", (int)code))
        return isalpha((int)code) ? 1 : 0.85;
    return isupper((int)code) ? 0.8 : strchr(" ,.:;!()[]'ijlft", (int)code) ? 0.39 : 0.55;
}

double latex_width(const char *text) {
    double widest = 0, width = 0;
    for (StyledReader reader = {.next = text}; styled_next(&reader);) {
        width = reader.code == '\n' ? 0 : width + character_width(reader.code, reader.style);
        widest = MAX(widest, width);
    }
    return widest;
}
