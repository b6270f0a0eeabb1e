#include "render/view.h"

#include <math.h>
#include <string.h>

#include "base/io/table_file.h"
#include "base/words.h"

void view_put(walsim_table_t *view, const walsim_table_t *from, size_t row, const shown_t *shown)
{
    for (; shown->column != NULL; shown++)
        table_put(view, shown->heading, cell_at(from, row, shown->column));
}

void view_put_named(walsim_table_t *view, const walsim_table_t *from, size_t row, const char *names)
{
    for (int i = 0; i < words_count(names); i++) {
        const word_t name = words_at(names, i);

        table_put(view, name.text, cell_at(from, row, name.text));
    }
}

static bool varies(const walsim_table_t *table, const char *column)
{
    for (size_t row = 1; row < walsim_rows(table); row++)
        if (strcmp(spell_at(table, row, column).text, spell_at(table, 0, column).text) != 0)
            return true;
    return false;
}

/* The first row settles the columns, so that a long table is searched only once. */
void view_put_varying(walsim_table_t *view, const walsim_table_t *from, size_t row,
                      const char *names)
{
    for (int i = 0; i < words_count(names); i++) {
        const word_t name = words_at(names, i);

        if (view->row_count > 1 ? walsim_cell(view, 0, name.text).kind != WALSIM_CELL_EMPTY
                                : varies(from, name.text))
            table_put(view, name.text, cell_at(from, row, name.text));
    }
}

void view_put_range(walsim_table_t *view, const char *heading, const walsim_table_t *from,
                    size_t row, const char *column)
{
    word_t low = {""};
    word_t high = {""};
    word_t range = {""};

    append_text(low.text, sizeof low.text, "%s%slow", column, *column != '\0' ? "_" : "");
    append_text(high.text, sizeof high.text, "%s%shigh", column, *column != '\0' ? "_" : "");
    append_text(range.text, sizeof range.text, "%s to %s", spell_at(from, row, low.text).text,
                spell_at(from, row, high.text).text);
    table_put(view, heading,
              walsim_number(from, row, high.text) >= walsim_number(from, row, low.text)
                  ? cell_spelled(NAN, range.text)
                  : cell_text(NULL));
}

void view_put_bar(walsim_table_t *view, const output_t *out, double share, int width)
{
    /* U+258F back to U+2588: a block of one eighth up to a whole one. */
    static const char *const blocks[] = {"",       "\u258f", "\u258e", "\u258d", "\u258c",
                                         "\u258b", "\u258a", "\u2589", "\u2588"};
    const double length = fmin(fmax(share, 0), 1) * width;
    spelling_t bar = {0};

    for (long left = out->shows_utf8 ? lround(8 * length) : 8 * lround(length); left > 0; left -= 8)
        append_text(bar.text, sizeof bar.text, "%s",
                    out->shows_utf8 ? blocks[left < 8 ? left : 8] : "#");
    table_put(view, "#bar", cell_text(bar.text));
}

void view_drop_if_wide(walsim_table_t *view, const char *heading)
{
    if (view_width(view) > TABLE_WIDTH)
        table_drop_column(view, heading);
}

bool print_view(const output_t *out, walsim_table_t *view, failure_t *failure)
{
    const bool written = table_is_whole(view) && write_view(view, out->format, out->stream);

    table_free(view);
    return written ? flush_results(out->stream, failure) : fail_no_memory(failure);
}

bool print_view_apart(const output_t *out, walsim_table_t *view, failure_t *failure)
{
    if (view->row_count > 0)
        print_gap(out);
    return print_view(out, view, failure);
}

bool print_columns(const output_t *out, const walsim_table_t *from, const shown_t *shown,
                   failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(from); row++) {
        table_add_row(&view);
        view_put(&view, from, row, shown);
    }
    return print_view(out, &view, failure);
}

/* Binary search for the first row whose column "row" is at least `row`. */
static size_t lower_bound(const walsim_table_t *table, size_t row)
{
    size_t low = 0;

    for (size_t high = walsim_rows(table); low < high;) {
        const size_t middle = low + (high - low) / 2;

        if (walsim_number(table, middle, "row") < (double)row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

rows_range_t rows_of(const walsim_table_t *table, size_t row)
{
    return (rows_range_t){lower_bound(table, row), lower_bound(table, row + 1)};
}

double greatest_of(const walsim_table_t *table, rows_range_t rows, const char *column)
{
    double greatest = 0;

    for (size_t row = rows.first; row < rows.end; row++)
        greatest = fmax(greatest, walsim_number(table, row, column));
    return greatest;
}

size_t first_with(const walsim_table_t *table, rows_range_t rows, const char *flag)
{
    while (rows.first < rows.end && !flag_at(table, rows.first, flag))
        rows.first++;
    return rows.first;
}
