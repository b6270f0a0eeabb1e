#include "render/page/markup.h"

#include <assert.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The length of the UTF-8 character at `bytes`, or 0 if it is malformed or XML forbids it. */
static size_t character_length(const unsigned char *bytes, size_t available)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};

    if (bytes[0] < 0x80)
        return bytes[0] >= ' ' || bytes[0] == '\n' || bytes[0] == '\t';
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;

    const size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (i == available || (bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const bool forbidden =
        (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
    return code < smallest[length] || forbidden ? 0 : length;
}

void markup_text(FILE *stream, const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        const size_t size = character_length((const unsigned char *)text + at, length - at);
        if (size == 0)
            fputs("\ufffd", stream);
        else if (strchr("<>&\"'", text[at]) != NULL)
            fprintf(stream, "&#%d;", text[at]);
        else
            fwrite(text + at, 1, size, stream);
        at += size > 0 ? size : 1;
    }
}

void markup_prose(FILE *stream, const char *text)
{
    for (;;) {
        const char *open = strchr(text, '`');
        const char *close = open != NULL ? strchr(open + 1, '`') : NULL;
        if (close == NULL)
            break;
        markup_text(stream, text, (size_t)(open - text));
        fputs("<code>", stream);
        markup_text(stream, open + 1, (size_t)(close - open - 1));
        fputs("</code>", stream);
        text = close + 1;
    }
    markup_text(stream, text, strlen(text));
}

void markup(FILE *stream, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    for (const char *at = format; *at != '\0'; at++) {
        if (*at != '%' || *++at == '%') {
            fputc(*at, stream);
        } else if (*at == 's') {
            const char *text = va_arg(arguments, const char *);
            markup_text(stream, text, strlen(text));
        } else if (*at == 'd') {
            fprintf(stream, "%d", va_arg(arguments, int));
        } else if (*at == 'z') {
            fprintf(stream, "%zu", va_arg(arguments, size_t));
            at++;
        } else {
            assert(at[0] == '.' && at[2] == 'f');
            fprintf(stream, "%.*f", at[1] - '0', va_arg(arguments, double));
            at += 2;
        }
    }
    va_end(arguments);
}
