#include "formats/runs/line.h"

#include <string.h>

bool line_next(const text_t *text, text_line_t *line)
{
    const char *start = line->start == NULL ? text->bytes : line->start + line->length;

    if (line->start != NULL && *start == '\n')
        start++;
    if (*start == '\0')
        return false;
    *line = (text_line_t){start, strcspn(start, "\n"), line->number + 1};
    return true;
}

text_line_t line_without(text_line_t line, const char *characters)
{
    size_t skipped = strspn(line.start, characters);

    return (text_line_t){line.start + skipped, line.length - skipped, line.number};
}

bool line_is_decoration(text_line_t line)
{
    static const char rule[] = " \t-=+|:_`~\xe2\x94\x95\x80\x8c\x90\x98\x9c\xa4\xac\xb4\xbc";
    size_t digits = *line.start == '(' ? strspn(line.start + 1, "0123456789") : 0;

    return line_without(line, rule).length == 0 || strncmp(line.start, "```", 3) == 0 ||
           strncmp(line.start, "sep=", 4) == 0 ||
           (digits > 0 && strncmp(line.start + 1 + digits, " row", 4) == 0);
}
