#include "formats/runs/cutter.h"

#include <string.h>

#include "base/array.h"

#define BOX_BAR "\xe2\x94\x82" /* psql's linestyle unicode */
#define NO_BREAK_SPACE "\xc2\xa0"

/* The array with room for `needed` items, or the old one once memory has run out. */
static void *with_room(cutter_t *cutter, void *array, size_t *capacity, size_t needed, size_t size)
{
    void *larger = array_reserve(array, capacity, needed, size);

    cutter->out_of_memory |= larger == NULL;
    return larger != NULL ? larger : array;
}

/* The length of the blank at `text`, which has `length` bytes left, or 0. */
static size_t blank_at(const char *text, size_t length)
{
    if (length >= 1 && (*text == ' ' || *text == '\t' || *text == '\n'))
        return 1;
    return length >= 2 && memcmp(text, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
}

/* Drops blanks, and Markdown's marks for bold and code, from both ends. */
static const char *trim(const char *text, size_t *length)
{
    for (;;) {
        size_t n = *length;
        size_t front = blank_at(text, n);
        size_t back = n >= 2 && blank_at(text + n - 2, 2) == 2 ? 2 : 0;

        if (back == 0 && n >= 1)
            back = blank_at(text + n - 1, 1);
        if (front > 0)
            back = 0;
        else if (n >= 2 && (*text == '*' || *text == '`') && text[n - 1] == *text)
            front = back = 1;
        if (front + back == 0)
            return text;
        text += front;
        *length -= front + back;
    }
}

static void end_cell(void *bytes, size_t length, void *context)
{
    cutter_t *cutter = context;
    grid_t *grid = cutter->grid;
    const char *text = trim(bytes != NULL ? bytes : "", &length);

    grid->cells = with_room(cutter, grid->cells, &grid->cell_capacity, grid->cell_count + 1,
                            sizeof *grid->cells);
    grid->bytes =
        with_room(cutter, grid->bytes, &grid->byte_capacity, grid->byte_count + length + 1, 1);
    if (cutter->out_of_memory)
        return;
    grid->cells[grid->cell_count++] = grid->byte_count;
    memcpy(grid->bytes + grid->byte_count, text, length);
    grid->byte_count += length;
    grid->bytes[grid->byte_count++] = '\0';
    cutter->row.cell_count++;
}

static void end_row(int terminator, void *context)
{
    cutter_t *cutter = context;
    grid_t *grid = cutter->grid;

    (void)terminator;
    cutter->in_row = false;
    grid->rows =
        with_room(cutter, grid->rows, &grid->row_capacity, grid->row_count + 1, sizeof *grid->rows);
    if (cutter->out_of_memory)
        return;
    grid->rows[grid->row_count++] = cutter->row;
    if (grid_width(grid, grid->row_count - 1) == 0)
        grid->row_count--;
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

void cutter_start(cutter_t *cutter, grid_t *grid, char delimiter)
{
    *cutter = (cutter_t){.grid = grid};
    grid->delimiter = delimiter;
    grid->row_count = grid->cell_count = grid->byte_count = 0;
    csv_init(&cutter->parser, CSV_REPALL_NL);
    csv_set_delim(&cutter->parser, (unsigned char)(delimiter == ' ' ? '\t' : delimiter));
    csv_set_space_func(&cutter->parser, is_space);
}

static void parse(cutter_t *cutter, const char *bytes, size_t length)
{
    if (csv_parse(&cutter->parser, bytes, length, end_cell, end_row, cutter) != length)
        cutter->out_of_memory = true;
}

/* libcsv knows one delimiter byte, so runs of blanks become a tab. */
static void parse_words(cutter_t *cutter, text_line_t line)
{
    bool begun = false;
    bool gap = false;

    for (size_t i = 0; i < line.length;) {
        size_t blank = blank_at(line.start + i, line.length - i);

        if (blank > 0) {
            gap = begun;
            i += blank;
            continue;
        }
        if (gap)
            parse(cutter, "\t", 1);
        parse(cutter, line.start + i++, 1);
        begun = true;
        gap = false;
    }
}

static void parse_bars(cutter_t *cutter, text_line_t line)
{
    for (size_t i = 0; i < line.length;) {
        bool box = line.length - i >= 3 && memcmp(line.start + i, BOX_BAR, 3) == 0;

        parse(cutter, box ? "|" : line.start + i, 1);
        i += box ? 3 : 1;
    }
}

void cutter_feed(cutter_t *cutter, text_line_t line)
{
    if (!cutter->in_row)
        cutter->row = (grid_row_t){.first_cell = cutter->grid->cell_count, .line = line.number};
    cutter->in_row = true;
    if (cutter->grid->delimiter == ' ')
        parse_words(cutter, line);
    else if (cutter->grid->delimiter == '|')
        parse_bars(cutter, line);
    else
        parse(cutter, line.start, line.length);
    parse(cutter, "\n", 1);
}

bool cutter_finish(cutter_t *cutter)
{
    csv_fini(&cutter->parser, end_cell, end_row, cutter);
    csv_free(&cutter->parser);
    return !cutter->out_of_memory;
}
