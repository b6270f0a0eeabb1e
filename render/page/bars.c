#include "render/page/bars.h"

#include <math.h>
#include <string.h>

#include "render/page/markup.h"
#include "render/view.h"

#define ROOM_BEYOND_TARGET 1.25
#define NARROWEST_LABELLED 0.13 /* of a stack, on a phone */

enum {
    NAMED_WAITS = 5,
    SEGMENTS = NAMED_WAITS + 3, /* with other waits, ClientRead and no wait */
};

static void begin_row(FILE *stream, const char *label, const char *remark, const char *style)
{
    markup(stream, "<div class=\"row\"><div class=\"label\">%s", label);
    if (*remark != '\0')
        markup(stream, " <small>%s</small>", remark);
    markup(stream, "</div><svg class=\"chart %s\" width=\"100%%\" height=\"24\">", style);
}

static void draw_bar(FILE *stream, const bar_t *bar, double least, double greatest, double target)
{
    const double scale = 100 / (greatest - least);
    const double zero = -least * scale;
    const double value = bar->value.value;
    const char *hue = bar->stands_out ? "hue2" : value < 0 ? "hue1" : "hue0";

    begin_row(stream, bar->label.text, bar->remark.text, bar->faint ? "neutral" : hue);
    markup(stream,
           "<rect class=\"bar\" x=\"%.2f%%\" y=\"5\" width=\"%.2f%%\" height=\"14\" rx=\"2\"/>"
           "<line class=\"axis\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"24\"/>",
           zero + fmin(value, 0) * scale, fabs(value) * scale, zero, zero);
    if (bar->high > bar->low)
        markup(stream, "<line class=\"whisker\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"12\" y2=\"12\"/>",
               zero + bar->low * scale, zero + bar->high * scale);
    if (!isnan(target))
        markup(stream, "<line class=\"target\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"-3\" y2=\"27\"/>",
               zero + target * scale, zero + target * scale);
    markup(stream, "</svg><div class=\"value\">%s", cell_for_people(bar->value).text);
    if (bar->high > bar->low) {
        cell_t low = bar->value;
        cell_t high = bar->value;
        low.value = bar->low;
        high.value = bar->high;
        markup(stream, " <small>%s to %s</small>", cell_for_people(low).text,
               cell_for_people(high).text);
    }
    markup(stream, "</div></div>\n");
}

void bars_draw(FILE *stream, const bar_t *bars, size_t count, double target)
{
    double least = 0;
    double greatest = fmax(0, ROOM_BEYOND_TARGET * target);

    for (size_t i = 0; i < count; i++) {
        least = fmin(least, fmin(bars[i].value.value, bars[i].low));
        greatest = fmax(greatest, fmax(bars[i].value.value, bars[i].high));
    }
    markup(stream, "<div class=\"bars\">\n");
    for (size_t i = 0; i < count; i++)
        draw_bar(stream, &bars[i], least, greatest > least ? greatest : 1, target);
    markup(stream, "</div>\n");
}

static bool is_inside_server(const char *name)
{
    return strcmp(name, "none") != 0 && strcmp(name, "ClientRead") != 0;
}

int largest_waits(const walsim_table_t *waits, const char **names, int most)
{
    for (int count = 0; count < most; count++) {
        double largest = SMALLEST_SHARE;

        names[count] = NULL;
        for (size_t row = 0; row < walsim_rows(waits); row++) {
            const char *name = text_at(waits, row, "short_name");
            bool is_wanted = is_inside_server(name) && walsim_number(waits, row, "share") > largest;

            for (int i = 0; i < count; i++)
                is_wanted &= strcmp(names[i], name) != 0;
            if (is_wanted) {
                names[count] = name;
                largest = walsim_number(waits, row, "share");
            }
        }
        if (names[count] == NULL)
            return count;
    }
    return most;
}

double wait_share(const walsim_table_t *waits, size_t of_row, const char *name)
{
    const rows_range_t rows = rows_of(waits, of_row);

    for (size_t row = rows.first; row < rows.end; row++)
        if (strcmp(text_at(waits, row, "short_name"), name) == 0)
            return walsim_number(waits, row, "share");
    return 0;
}

typedef struct {
    const char *name;
    const char *style;
    int texture; /* one of textures.svg, or 0 */
    double share;
} segment_t;

/* The commonest waits keep their look from chart to chart. Others take the looks that are left. */
static void choose_looks(const char *const *events, int count, int *looks)
{
    static const char *const owners[NAMED_WAITS] = {"WALWrite", "WALInsert", "IO:WalSync",
                                                    "WALBufMapping", ""};
    bool taken[NAMED_WAITS] = {0};

    for (int i = 0; i < count; i++) {
        looks[i] = -1;
        for (int look = 0; look < NAMED_WAITS; look++)
            if (strcmp(owners[look], events[i]) == 0)
                taken[looks[i] = look] = true;
    }
    for (int i = 0; i < count; i++)
        for (int look = NAMED_WAITS - 1; look >= 0 && looks[i] < 0; look--)
            if (!taken[look])
                taken[looks[i] = look] = true;
}

/* Returns how many segments there are. */
static int divide(const walsim_table_t *waits, size_t row, const char *const *events, int named,
                  segment_t *segments)
{
    static const char *const hues[NAMED_WAITS] = {"hue0", "hue1", "hue2", "hue3", "hue4"};
    const double idle = wait_share(waits, row, "ClientRead");
    const double running = wait_share(waits, row, "none");
    double others = 1 - running - idle;
    int looks[NAMED_WAITS];

    choose_looks(events, named, looks);
    for (int i = 0; i < named; i++) {
        segments[i] =
            (segment_t){events[i], hues[looks[i]], looks[i], wait_share(waits, row, events[i])};
        others -= segments[i].share;
    }
    segments[named] = (segment_t){"other waits", "neutral", 1, others};
    segments[named + 1] =
        (segment_t){"not waiting: running, or ready to run", "neutral", 0, running};
    segments[named + 2] =
        (segment_t){"idle until the client sends more (ClientRead)", "vacant", 0, idle};
    return named + 3;
}

static void draw_segment(FILE *stream, const segment_t *segment, double from, double width)
{
    markup(stream, "<rect class=\"segment %s\" x=\"%.2f%%\" width=\"%.2f%%\" height=\"100%%\"/>",
           segment->style, 100 * from, 100 * width);
    if (segment->texture > 0)
        markup(stream,
               "<rect fill=\"url(#texture%d)\" x=\"%.2f%%\" width=\"%.2f%%\" height=\"100%%\"/>",
               segment->texture, 100 * from, 100 * width);
}

static void draw_stack(FILE *stream, const char *label, const segment_t *segments, int count)
{
    double from = 0;

    begin_row(stream, label, "", "stack");
    for (int i = 0; i < count; i++) {
        const double share = fmax(segments[i].share, 0);
        const spelling_t figure = cell_for_people(cell_share(share));

        markup(stream, "<g><title>%s: %s</title>", segments[i].name, figure.text);
        draw_segment(stream, &segments[i], from, share);
        if (share >= NARROWEST_LABELLED)
            markup(stream,
                   "<text class=\"strong\" x=\"%.2f%%\" y=\"16\" text-anchor=\"middle\">%s</text>",
                   100 * (from + share / 2), figure.text);
        markup(stream, "</g>");
        from += share;
    }
    markup(stream, "</svg></div>\n");
}

void waits_draw(FILE *stream, const walsim_table_t *waits, const spelling_t *labels, size_t count)
{
    const char *events[NAMED_WAITS];
    const int named = largest_waits(waits, events, NAMED_WAITS);
    segment_t segments[SEGMENTS];
    bool seen[SEGMENTS] = {0};

    markup(stream, "<div class=\"stacks\">\n");
    for (size_t row = 0; row < count; row++) {
        const int parts = divide(waits, row, events, named, segments);
        draw_stack(stream, labels[row].text, segments, parts);
        for (int i = 0; i < parts; i++)
            seen[i] |= segments[i].share >= SMALLEST_SHARE;
    }
    markup(stream, "</div>\n<ul class=\"legend\">\n");
    for (int i = 0; i < SEGMENTS; i++) {
        if (!seen[i])
            continue;
        markup(stream, "<li><svg class=\"chart\" width=\"22\" height=\"14\" aria-hidden=\"true\">");
        draw_segment(stream, &segments[i], 0, 1);
        markup(stream, "</svg><span>%s</span></li>\n", segments[i].name);
    }
    markup(stream, "</ul>\n");
}
