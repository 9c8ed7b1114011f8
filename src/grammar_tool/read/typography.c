/* Makes a grammar's text plain. Word processors, slides and PDF files have their own spaces,
 * quotes, dashes and arrows, and each system has its own line ends. The scanner need know none of
 * them.
 */
#include "draft.h"

static const struct {
    const char *plain, *fancy; /* the second is a list of characters */
} replacements[] = {
    {"", "\ufeff\u200b\u200c\u200d\u2060\u00ad"}, /* the byte order mark, and others unseen */
    {" ", "\f\v\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"},
    {"\n", "\r\u2028\u2029"},
    {"'", "‘’′ʹʼ´"},
    {"''", "″"},
    {"\"", "“”„"},
    {"-", "‐‑–—−─"},
    {"*", "∗"},
    {"|", "∣│｜¦"},
    {"<", "⟨〈\u2329"},
    {">", "⟩〉\u232a"},
    {"...", "…"},
    {"::=", "⩴"},
    {"⇒", "⟹"},
    {"→",
     "⟶↦➔➝➞⭢\U0001f86a\uf0e0\uf0ae"}, /* the last two are from Word's symbol fonts */
    {"ε", "ϵɛƐԑєЄ𝜀𝜖𝛆\uf065"}};

/* In UTF-8, a whole character is found in a text only where that character is. */
static void append_plain(Buffer *clean, const char *character, size_t length) {
    char wanted[8] = "";
    memcpy(wanted, character, length);
    bool is_plain = *character >= ' ' && *character <= '~';
    for (size_t i = 0; !is_plain && i < COUNT_OF(replacements); i++) {
        if (strstr(replacements[i].fancy, wanted)) {
            buffer_string(clean, replacements[i].plain);
            return;
        }
    }
    buffer_string(clean, wanted);
}

const char *typography_clean(Buffer *clean, const Buffer *raw) {
    const char *text = raw->bytes;
    if (raw->length >= 2 && (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2)))
        return "the file is in UTF-16: save it as UTF-8";
    for (size_t i = 0, length; i < raw->length; i += length) {
        unsigned char first = text[i];
        length = first < 0x80 ? 1 : utf8_length(text + i, raw->length - i);
        if (!length)
            return "this character is not in UTF-8: save the file as UTF-8";
        if ((first < ' ' && (first < '\t' || first > '\r')) || first == 0x7f)
            return "a control character: the file must be plain text";
        if (first != '\r' || i + 1 == raw->length || text[i + 1] != '\n')
            append_plain(clean, text + i, length);
    }
    buffer_char(clean, '\n');
    return NULL;
}
