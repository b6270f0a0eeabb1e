/* perf report and perf top: lines with shares of the samples, and a symbol after [.] or [k]. */
#include <string.h>

#include "formats/import/reader.h"

/* With call graphs the first share includes a function's callees, and the second is its own. */
static bool read_entry(span_t line, bool has_children, symbol_t *symbol)
{
    const span_t mark = scan_find(line, "[.]|[k]|[g]|[u]|[H]", NULL);
    double shares[2] = {0};
    const char *end = scan(line.start + strspn(line.start, "+- "), "%f", &shares[0]);

    if (!mark.start || !end || *end != '%')
        return false;

    const char *second = scan(end + 1, " %f", &shares[1]);
    const span_t name = span_trim((span_t){mark.end, line.end});
    symbol->share = shares[has_children && second && *second == '%'] / 100;
    span_copy((span_t){name.start, name.start + strcspn(name.start, " \n")}, symbol->name,
              sizeof symbol->name);
    return *symbol->name != '\0' && symbol->share <= 1;
}

static int largest_first(const void *one, const void *other)
{
    const symbol_t *a = one;
    const symbol_t *b = other;

    return a->share != b->share ? (a->share < b->share) - (a->share > b->share)
                                : strcmp(a->name, b->name);
}

static int by_name(const void *one, const void *other)
{
    return strcmp(((const symbol_t *)one)->name, ((const symbol_t *)other)->name);
}

/* A symbol has a line for each command that ran it. Empties `entries`. */
static void add_profile(reader_t *reader, GArray *entries, const char *at)
{
    symbol_t *symbols = (symbol_t *)(void *)entries->data;
    guint count = 0;

    if (entries->len == 0)
        return;
    g_array_sort(entries, by_name);
    for (guint i = 0; i < entries->len; i++)
        if (count > 0 && by_name(&symbols[count - 1], &symbols[i]) == 0)
            symbols[count - 1].share += symbols[i].share;
        else
            symbols[count++] = symbols[i];
    g_array_set_size(entries, count);
    g_array_sort(entries, largest_first);

    profile_entries_t *profile = &reader_add(reader, FINDING_PROFILE, "perf report", at)->profile;
    profile->count = (int)MIN(count, MAX_SYMBOLS);
    memcpy(profile->symbols, symbols, (size_t)profile->count * sizeof *symbols);
    g_array_set_size(entries, 0);
}

bool read_perf_report(reader_t *reader)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(symbol_t));
    const char *first = NULL;
    bool has_children = true;

    for (const char *line = reader->all.start; *line; line = next_line(line)) {
        const char *heading = line + strspn(line, "# ");
        symbol_t symbol;

        if (scan(heading, "Samples:|Overhead|Children", NULL)) {
            add_profile(reader, entries, first);
            has_children = !scan(heading, "Overhead", NULL);
        } else if (span_has_byte(span_line(line), '%') &&
                   read_entry(span_line(line), has_children, &symbol)) {
            first = entries->len == 0 ? line : first;
            g_array_append_val(entries, symbol);
        }
    }
    add_profile(reader, entries, first);
    return true;
}
