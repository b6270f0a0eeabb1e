#include "render/prose.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum {
    LONGEST_PARAGRAPH = 8192
};

static bool starts_character(char byte)
{
    return ((unsigned char)byte & 0xC0) != 0x80;
}

size_t text_width(const char *text, size_t length)
{
    size_t width = 0;
    for (size_t i = 0; i < length; i++)
        width += starts_character(text[i]);
    return width;
}

size_t first_line_length(const char *text, size_t width)
{
    size_t length = strcspn(text, " ");
    while (text[length] != '\0') {
        size_t longer = length + strspn(text + length, " ");
        longer += strcspn(text + longer, " ");
        if (text_width(text, longer) > width)
            break;
        length = longer;
    }
    return length;
}

void print_plain(FILE *stream, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        fputc(iscntrl((unsigned char)text[i]) ? ' ' : text[i], stream);
}

void print_wrapped(FILE *stream, const char *text, size_t indent, size_t width)
{
    for (;;) {
        const size_t length = first_line_length(text, width > indent ? width - indent : 0);
        print_plain(stream, text, length);
        fputc('\n', stream);
        text += length + strspn(text + length, " ");
        if (*text == '\0')
            return;
        fprintf(stream, "%*s", (int)indent, "");
    }
}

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

void print_paragraph(const output_t *out, const char *text, ...)
{
    char paragraph[LONGEST_PARAGRAPH];
    va_list arguments;

    va_start(arguments, text);
    vsnprintf(paragraph, sizeof paragraph, text, arguments);
    va_end(arguments);

    if (out->format == FORMAT_TABLE) {
        print_wrapped(out->stream, paragraph, 0, PROSE_WIDTH);
    } else if (out->format == FORMAT_MARKDOWN) {
        print_markdown(out->stream, paragraph);
        fputc('\n', out->stream);
    }
}

void print_gap(const output_t *out)
{
    if (format_is_for_people(out->format))
        fputc('\n', out->stream);
}
