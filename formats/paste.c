/*
 * Cleans up pasted text line by line, and remembers each line's original number for messages. See
 * paste.h.
 */
#include "formats/paste.h"

#include <ctype.h>
#include <glib.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "formats/scan.h"

/* No replacement is longer than what it replaces, so the text is cleaned in place. */
static const struct {
    const char *from;
    const char *to;
} replacements[] = {
    {"\f", " "},     {"\u00a0", " "},  {"\u2002", " "},  {"\u2003", " "}, {"\u2007", " "},
    {"\u2009", " "}, {"\u202f", " "},  {"\u3000", " "},  {"\u200b", ""},  {"\ufeff", ""},
    {"\uff1a", ":"}, {"\u2502", "|"},  {"\u2551", "|"},  {"\u2503", "|"}, {"\u2018", "'"},
    {"\u2019", "'"}, {"\u201c", "\""}, {"\u201d", "\""}, {"\u2013", "-"}, {"\u2014", "--"},
    {"\u2212", "-"}, {"&nbsp;", " "},  {"&gt;", ">"},    {"&lt;", "<"},
};

/* Looks for sequences that are typical of quoted-printable, and that no tool prints. */
static bool is_quoted_printable(const char *text)
{
    return strstr(text, " =3D ") || strstr(text, "=20\n") || strstr(text, "=C2=A0") ||
           strstr(text, "Encoding: quoted-printable");
}

static bool is_upper_hex(char c)
{
    return isdigit((unsigned char)c) || (c >= 'A' && c <= 'F');
}

/* Copies and decodes one line, joining lines at soft breaks. Returns the start of the next. */
static const char *copy_line(const char *from, char *to, bool encoded, int *number)
{
    while (*from && *from != '\n') {
        if (encoded && from[0] == '=' && from[1] == '\n') {
            from += 2;
            ++*number;
        } else if (encoded && from[0] == '=' && is_upper_hex(from[1]) && is_upper_hex(from[2])) {
            long byte = strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            *to++ = (char)(byte < ' ' ? ' ' : byte);
            from += 3;
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
    ++*number;
    return *from ? from + 1 : from;
}

/*
 * If the bytes at `at` need replacing, sets `plain` to their replacement and returns their length.
 * Otherwise returns 0.
 */
static size_t decoration_length(const char *at, const char **plain)
{
    if (*at == '\t' || (*at >= ' ' && *at <= '~' && *at != '&'))
        return 0;
    for (size_t i = 0; i < sizeof replacements / sizeof *replacements; i++) {
        size_t length = strlen(replacements[i].from);
        *plain = replacements[i].to;
        if (strncmp(at, replacements[i].from, length) == 0)
            return length;
    }
    *plain = "-"; /* the rest of the box-drawing block, U+2500 to U+257F */
    if (at[0] == '\xe2' && (at[1] == '\x94' || at[1] == '\x95') && at[2])
        return 3;
    *plain = ""; /* a terminal's escape sequence */
    if (at[0] != '\033' || at[1] != '[')
        return 0;
    size_t length = 2 + strspn(at + 2, "0123456789;?");
    return at[length] ? length + 1 : length;
}

/*
 * Returns the length of a line's reply quoting. It may be nested, and some mail programs put the
 * writer's name before the ">".
 */
static size_t margin_of(const char *line)
{
    size_t margin = strspn(line, "> ");
    size_t end = margin;
    while (isalpha((unsigned char)line[end]))
        end++;
    bool named = line[end] == '>' && (line[end + 1] == ' ' || line[end + 1] == '\0');
    return named ? end + strspn(line + end, "> ") : margin;
}

static void clean_line(char *line)
{
    char *to = line;
    for (const char *from = line; *from;) {
        const char *plain = "";
        size_t length = decoration_length(from, &plain);
        if (length == 0) {
            *to++ = *from++;
            continue;
        }
        from += length;
        while (*plain)
            *to++ = *plain++;
    }
    *to = '\0';
}

/* Saves the line in `raw`. Then turns its tabs into spaces, and removes trailing spaces. */
static void save_raw_line(char *line, char *raw)
{
    size_t length = strlen(line);

    memcpy(raw, line, length + 1);
    for (size_t i = 0; i < length; i++)
        line[i] = (char)(raw[i] == '\t' ? ' ' : raw[i]);
    while (length > 0 && line[length - 1] == ' ')
        line[--length] = '\0';
}

/* Advances the start of a line by `length`. `raw` keeps the blanks after the last quote mark. */
static void skip_margin(struct paste_line *line, const char *raw_start, size_t length)
{
    size_t quoted = length;

    while (quoted > 0 && line->start[quoted - 1] == ' ')
        quoted--;
    line->raw = raw_start + quoted;
    line->start += length;
}

/* Whether a line starts with a bar and has no other. A table's row would have more. */
static bool has_lone_bar(const paste_t *paste, size_t i)
{
    return i < paste->line_count && strrchr(paste->lines[i].start, '|') == paste->lines[i].start;
}

/*
 * Some mail programs quote with bars. We require three such lines in a row, because fewer may be
 * table rows with an empty first cell.
 */
static void remove_quoting_bars(paste_t *paste)
{
    bool quoted = false;
    for (size_t i = 0; i < paste->line_count; i++) {
        quoted = has_lone_bar(paste, i) &&
                 (quoted || (has_lone_bar(paste, i + 1) && has_lone_bar(paste, i + 2)));
        if (quoted)
            skip_margin(&paste->lines[i], paste->layout + (paste->lines[i].start - paste->text),
                        1 + margin_of(paste->lines[i].start + 1));
    }
}

/* Some mail programs put a blank line after every line. */
static bool is_double_spaced(const paste_t *paste)
{
    for (size_t i = 1; i < paste->line_count; i++)
        if (*paste->lines[i - 1].start && *paste->lines[i].start)
            return false;
    return true;
}

/* Packs the NUL-terminated lines into one text with newlines, undoing any double spacing. */
static void join_lines(paste_t *paste)
{
    const bool double_spaced = is_double_spaced(paste);
    bool is_spacing = false;
    size_t kept = 0;
    char *to = paste->text;
    for (size_t i = 0; i < paste->line_count; i++) {
        size_t length = strlen(paste->lines[i].start);
        if (!is_spacing) {
            memmove(to, paste->lines[i].start, length);
            paste->lines[kept++] =
                (struct paste_line){to, paste->lines[i].raw, paste->lines[i].number};
            to += length;
            *to++ = '\n';
        }
        is_spacing = double_spaced && length > 0;
    }
    *to = '\0';
    paste->line_count = kept;
}

paste_t paste_of(const text_t *text, const char *source)
{
    size_t max_lines = 1;
    for (size_t i = 0; i < text->length; i++)
        max_lines += text->bytes[i] == '\n';
    paste_t paste = {
        .source = source,
        .text = g_malloc(text->length + 2),
        .layout = g_malloc(text->length + 2),
        .lines = g_new0(struct paste_line, max_lines),
        .lacks_final_newline =
            text->length > 0 && !isspace((unsigned char)text->bytes[text->length - 1]),
    };
    const char *from = text->length > 0 ? text->bytes : "";
    bool encoded = is_quoted_printable(from);
    char *to = paste.text;
    for (int number = 1; *from;) {
        struct paste_line *line = &paste.lines[paste.line_count++];
        char *raw = paste.layout + (to - paste.text);

        *line = (struct paste_line){.start = to, .number = number};
        from = copy_line(from, to, encoded, &number);
        clean_line(to);
        save_raw_line(to, raw);
        skip_margin(line, raw, margin_of(to));
        to += strlen(raw) + 1;
    }
    remove_quoting_bars(&paste);
    join_lines(&paste);
    return paste;
}

void paste_free(paste_t *paste)
{
    g_free(paste->text);
    g_free(paste->layout);
    g_free(paste->lines);
    *paste = (paste_t){0};
}

place_t paste_place(const paste_t *paste, const char *at)
{
    size_t low = 0;
    size_t high = paste->line_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (paste->lines[middle].start <= at)
            low = middle;
        else
            high = middle;
    }
    return (place_t){paste->source, paste->lines[low].number};
}

bool paste_fail(const paste_t *paste, const char *at, failure_t *failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)refuse_at_v(failure, paste_place(paste, at), format, arguments);
    va_end(arguments);
    return false;
}

bool paste_stops_at(const paste_t *paste, const char *at)
{
    return paste->lacks_final_newline && at[0] == '\n' && at[1] == '\0';
}

char *paste_unwrap(const char *start, const char *end)
{
    char *copy = g_malloc((size_t)(end - start) + 1);
    char *to = copy;
    for (const char *from = start; from < end; from++) {
        if (*from != ' ' && *from != '\n')
            *to++ = *from;
        else if (to > copy && to[-1] != ' ')
            *to++ = ' ';
    }
    *to = '\0';
    return copy;
}

bool text_is_assignments(const text_t *text)
{
    bool any = false;
    for (const char *line = text->length > 0 ? text->bytes : ""; *line; line = next_line(line)) {
        span_t rest = span_line(line + strspn(line, " \t"));
        span_t code;
        span_split(&rest, "#", &code);
        if (span_length(code) == 0 || *code.start == '[')
            continue;
        const char *name_end =
            code.start + strspn(code.start, "abcdefghijklmnopqrstuvwxyz0123456789_.-");
        if (name_end[strspn(name_end, " \t")] != '=' || scan(code.start, "tps =", NULL))
            return false;
        any = true;
    }
    return any;
}
