/*
 * A table may stand under a title, in a quoted mail, or in a frame of bars and rules. Its header
 * is the line that names the most known columns under some delimiter, of those before the first
 * line of figures.
 */
#include "formats/runs/header.h"

#include <stdio.h>
#include <string.h>

#include "base/place.h"
#include "formats/runs/columns.h"
#include "formats/runs/cutter.h"

#define DELIMITERS ",;\t| "

enum {
    MAX_LINES_BEFORE_HEADER = 1000
};

/* One way to read one line. */
typedef struct {
    text_line_t line;
    char delimiter;
    size_t width;
    size_t known; /* cells that name a column */
    bool has_tps;
    bool has_figure;
} reading_t;

/* The search for the header. */
typedef struct {
    grid_t scratch;   /* the cells of the line last read */
    reading_t header; /* its `known` is 0 while there is none */
    int passed;       /* the last line above it that names a column, or 0 */
    bool out_of_memory;
} search_t;

static reading_t read_line(search_t *search, text_line_t line, char delimiter)
{
    grid_t *scratch = &search->scratch;
    reading_t reading = {.line = line, .delimiter = delimiter};
    cutter_t cutter;

    cutter_start(&cutter, scratch, delimiter);
    cutter_feed(&cutter, line);
    search->out_of_memory |= !cutter_finish(&cutter);
    if (search->out_of_memory || scratch->row_count == 0)
        return reading;
    reading.width = grid_width(scratch, 0);
    for (size_t i = 0; i < reading.width; i++) {
        const char *cell = grid_cell(scratch, 0, i);
        runs_column_t column = column_named(cell);

        reading.known += column.kind != COLUMN_UNKNOWN;
        reading.has_tps |= column.kind == COLUMN_METRIC && column.metric == METRIC_TPS;
        reading.has_figure |= *cell >= '0' && *cell <= '9';
    }
    return reading;
}

static reading_t read_as_header(search_t *search, text_line_t line)
{
    reading_t best = {0};

    for (const char *delimiter = DELIMITERS; *delimiter != '\0'; delimiter++) {
        reading_t reading = read_line(search, line, *delimiter);
        bool prose = *delimiter == ' ' && (2 * reading.known <= reading.width || best.known > 1);

        if (reading.known > best.known && !prose)
            best = reading;
    }
    /* A lone column has no delimiter, and its figures may hold commas. */
    if (best.width == 1 && memchr(line.start, best.delimiter, line.length) == NULL)
        best.delimiter = '\t';
    return best;
}

static bool find_header(const text_t *text, search_t *search, failure_t *failure)
{
    reading_t *header = &search->header;

    *search = (search_t){0};
    for (text_line_t raw = {0}; line_next(text, &raw) && raw.number <= MAX_LINES_BEFORE_HEADER;) {
        text_line_t line = line_without(raw, "> ");
        bool comment = strncmp(line.start, "# ", 2) == 0 && line.start[2] != '|';

        if (line_is_decoration(line) || (comment && header->known > 0))
            continue;
        reading_t reading = read_as_header(search, comment ? line_without(line, "# ") : line);
        if (reading.known > 0 && (reading.known >= header->known || !reading.has_figure)) {
            search->passed = header->has_figure ? header->line.number : search->passed;
            *header = reading;
        } else if (header->known > 0) {
            reading = read_line(search, line, header->delimiter);
            if (reading.has_figure && 2 * reading.width > header->width &&
                (!header->has_figure || header->known > 1))
                break;
        }
    }
    grid_free(&search->scratch);
    return !search->out_of_memory || fail_no_memory(failure);
}

bool header_has_tps(const text_t *text, bool *has, failure_t *failure)
{
    search_t search;

    if (!find_header(text, &search, failure))
        return false;
    *has = search.header.has_tps && !search.header.has_figure;
    return true;
}

/* The line of names above the first line of figures, cut where that gives most cells. */
static reading_t find_unknown_header(const text_t *text, search_t *search)
{
    reading_t names = {0};

    for (text_line_t raw = {0}; line_next(text, &raw) && raw.number <= MAX_LINES_BEFORE_HEADER;) {
        text_line_t line = line_without(raw, "> ");
        reading_t widest = {0};

        if (line_is_decoration(line) || *line.start == '#')
            continue;
        for (const char *delimiter = DELIMITERS; *delimiter != '\0'; delimiter++) {
            reading_t reading = read_line(search, line, *delimiter);

            if (reading.width > widest.width && (*delimiter != ' ' || widest.width < 2))
                widest = reading;
        }
        if (widest.has_figure && names.width > 0 && widest.width == names.width)
            return names;
        names = widest.has_figure ? (reading_t){0} : widest;
    }
    return (reading_t){0};
}

static bool refuse_unknown_columns(const grid_t *header, place_t place, failure_t *failure)
{
    char names[FAILURE_MESSAGE_SIZE / 2] = "";
    const char *meant = NULL;

    for (size_t i = 0; i < grid_width(header, 0); i++) {
        const char *name = grid_cell(header, 0, i);
        size_t used = strlen(names);

        if (*name != '\0')
            snprintf(names + used, sizeof names - used, "%s\"%s\"", used > 0 ? ", " : "", name);
        if (meant == NULL)
            meant = column_nearest(name).best;
    }
    return refuse_at(failure, place,
                     "no column is known: found %s, but expected the names of settings, and "
                     "\"tps\" for what was measured%s",
                     names, did_you_mean(meant).text);
}

/* For a text in which no line names a known column. */
static bool refuse_headless(const text_t *text, const char *source, failure_t *failure)
{
    search_t search = {0};
    reading_t names = find_unknown_header(text, &search);

    if (names.width > 0)
        read_line(&search, names.line, names.delimiter);
    if (search.out_of_memory)
        fail_no_memory(failure);
    else if (names.width > 0)
        refuse_unknown_columns(&search.scratch, (place_t){source, names.line.number}, failure);
    else
        refuse_at(failure, (place_t){source, 1},
                  "no header: a runs file starts with a line of column names, such as "
                  "\"clients,locks,tps\"");
    grid_free(&search.scratch);
    return false;
}

bool header_find(const text_t *text, const char *source, text_line_t *line, char *delimiter,
                 notes_t *notes, failure_t *failure)
{
    search_t search;

    if (text->bytes[strspn(text->bytes, " \t\n")] == '\0')
        return fail(failure, FAILURE_INPUT, "%s: the file is empty", source);
    if (!find_header(text, &search, failure))
        return false;
    if (search.header.known == 0)
        return refuse_headless(text, source, failure);
    if (search.passed > 0)
        notes_add(notes, "%s:%d: ignored, as it is above the header; a setting needs a column",
                  source, search.passed);
    *line = search.header.line;
    *delimiter = search.header.delimiter;
    return true;
}
