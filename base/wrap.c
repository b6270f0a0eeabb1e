#include "base/wrap.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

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
