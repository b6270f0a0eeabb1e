/*
 * Reads the output of perf report and perf top. A line has a share of the samples, and a symbol
 * after a mark such as [.] or [k].
 */
#include <math.h>
#include <string.h>

#include "formats/import/perf_symbols.h"
#include "formats/import/reader.h"

#define PRINTED_PRECISION 0.0001
#define NEARLY_ALL 0.8

typedef struct {
    symbol_t symbol;
    function_t function;
    double rank; /* the share by which the report is sorted */
} entry_t;

/* With call graphs the first share includes a function's callees, and the second is its own. */
static bool read_entry(span_t line, bool has_children, entry_t *entry)
{
    symbol_t *symbol = &entry->symbol;
    const span_t mark = scan_find(line, "[.]|[k]|[g]|[u]|[H]", NULL);
    double shares[2] = {0};
    const char *end = scan(line.start + strspn(line.start, "+- "), "%f", &shares[0]);

    if (!mark.start || !end || *end != '%' || end >= mark.start)
        return false;

    const char *second = scan(end + 1, " %f", &shares[1]);
    const span_t name = span_trim((span_t){mark.end, line.end});
    const bool has_second = second && *second == '%' && second < mark.start;
    symbol->share = shares[has_children && has_second] / 100;
    entry->rank = shares[0] / 100;
    span_copy((span_t){name.start, name.start + strcspn(name.start, " \n")}, symbol->name,
              sizeof symbol->name);
    entry->function =
        perf_symbol_function((span_t){(has_second ? second : end) + 1, mark.start},
                             mark.start[1] != '.' && mark.start[1] != 'u', symbol->name);
    return *symbol->name != '\0' && symbol->share <= 1;
}

/* A mail program wraps long lines, so a share without a symbol may have it on the next line. */
static bool read_wrapped_entry(const char *line, bool has_children, entry_t *entry)
{
    const span_t first = span_line(line);
    const span_t second = span_line(next_line(line));
    g_autofree char *whole =
        g_strdup_printf("%.*s %.*s", (int)(first.end - first.start), first.start,
                        (int)(second.end - second.start), second.start);

    return !span_has_byte(second, '%') && read_entry(span_line(whole), has_children, entry);
}

static int largest_first(const void *one, const void *other)
{
    const symbol_t *a = &((const entry_t *)one)->symbol;
    const symbol_t *b = &((const entry_t *)other)->symbol;

    return a->share != b->share ? (a->share < b->share) - (a->share > b->share)
                                : strcmp(a->name, b->name);
}

static int by_name(const void *one, const void *other)
{
    return strcmp(((const entry_t *)one)->symbol.name, ((const entry_t *)other)->symbol.name);
}

/*
 * Sums the shares by function. Idle CPUs and other programs are left out, and the rest is scaled
 * up.
 */
static measured_profile_t by_function(const entry_t *entries, size_t count)
{
    measured_profile_t profile = {.smallest = 1};
    double foreign = 0;
    double listed = 0;

    for (const entry_t *entry = entries; entry < entries + count; entry++) {
        if (entry->function == NOT_THE_BENCHMARK)
            foreign += entry->symbol.share;
        else
            profile.share[entry->function] += entry->symbol.share;
        if (entry->function == FUNCTION_QUERIES && g_str_has_prefix(entry->symbol.name, "0x"))
            profile.nameless += entry->symbol.share;
        listed += entry->symbol.share;
        profile.smallest = fmin(profile.smallest, entry->rank);
    }

    /* In a complete report, any shortfall from 100% is only rounding. */
    const double all =
        profile.smallest <= PRINTED_PRECISION && listed > NEARLY_ALL ? listed : fmax(1, listed);
    const double whole = all - foreign;
    if (whole <= 0)
        return (measured_profile_t){0};
    for (function_t function = 0; function < FUNCTION_COUNT; function++)
        profile.share[function] /= whole;
    profile.unlisted = (all - listed) / whole;
    profile.smallest /= whole;
    profile.nameless /= whole;
    return profile;
}

/*
 * Adds a finding, and empties `entries`. A symbol has a line for each command, so those are merged.
 */
static void add_profile(reader_t *reader, GArray *entries, const char *at)
{
    entry_t *lines = (entry_t *)(void *)entries->data;
    guint count = 0;

    if (entries->len == 0)
        return;

    profile_entries_t *profile = &reader_add(reader, FINDING_PROFILE, "perf report", at)->profile;
    profile->functions = by_function(lines, entries->len);
    g_array_sort(entries, by_name);
    for (guint i = 0; i < entries->len; i++)
        if (count > 0 && by_name(&lines[count - 1], &lines[i]) == 0)
            lines[count - 1].symbol.share += lines[i].symbol.share;
        else
            lines[count++] = lines[i];
    g_array_set_size(entries, count);
    g_array_sort(entries, largest_first);
    profile->count = (int)MIN(count, MAX_SYMBOLS);
    for (int i = 0; i < profile->count; i++)
        profile->symbols[i] = lines[i].symbol;
    g_array_set_size(entries, 0);
}

bool read_perf_report(reader_t *reader)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry_t));
    const char *first = NULL;
    bool has_children = true;

    for (const char *line = reader->all.start; *line; line = next_line(line)) {
        const char *heading = line + strspn(line, "# ");
        entry_t entry;

        if (scan(heading, "Samples:|Overhead|Children", NULL)) {
            add_profile(reader, entries, first);
            has_children = !scan(heading, "Overhead", NULL);
        } else if (span_has_byte(span_line(line), '%') &&
                   (read_entry(span_line(line), has_children, &entry) ||
                    read_wrapped_entry(line, has_children, &entry))) {
            first = entries->len == 0 ? line : first;
            g_array_append_val(entries, entry);
        }
    }
    add_profile(reader, entries, first);
    return true;
}
