#include "render/prose.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum {
    LONGEST_PARAGRAPH = 8192
};

/* An underscore inside a word, as in wal_buffers, starts no emphasis. */
static bool needs_backslash(const char *text, size_t i)
{
    if (text[i] == '_')
        return i == 0 || !isalnum((unsigned char)text[i - 1]) ||
               !isalnum((unsigned char)text[i + 1]);
    return strchr("\\`*[]<>|&~$", text[i]) != NULL;
}

size_t markdown_width(const char *text)
{
    size_t width = text_width(text, strlen(text));
    for (size_t i = 0; text[i] != '\0'; i++)
        width += needs_backslash(text, i);
    return width;
}

size_t print_markdown(FILE *stream, const char *text)
{
    for (size_t i = 0; text[i] != '\0'; i++) {
        if (needs_backslash(text, i))
            fputc('\\', stream);
        print_plain(stream, text + i, 1);
    }
    return markdown_width(text);
}

__attribute__((format(printf, 3, 0))) static void print_text(const output_t *out, bool apart,
                                                             const char *text, va_list arguments)
{
    char paragraph[LONGEST_PARAGRAPH];

    vsnprintf(paragraph, sizeof paragraph, text, arguments);
    if (*paragraph == '\0')
        return;
    if (apart)
        print_gap(out);
    if (out->format == FORMAT_TABLE) {
        print_wrapped(out->stream, paragraph, 0, PROSE_WIDTH);
    } else if (out->format == FORMAT_MARKDOWN) {
        print_markdown(out->stream, paragraph);
        fputc('\n', out->stream);
    }
}

void print_paragraph(const output_t *out, const char *text, ...)
{
    va_list arguments;

    va_start(arguments, text);
    print_text(out, false, text, arguments);
    va_end(arguments);
}

void print_apart(const output_t *out, const char *text, ...)
{
    va_list arguments;

    va_start(arguments, text);
    print_text(out, true, text, arguments);
    va_end(arguments);
}

void print_gap(const output_t *out)
{
    if (format_is_for_people(out->format))
        fputc('\n', out->stream);
}
