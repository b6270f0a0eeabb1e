#include "render/page/report.h"

#include <math.h>
#include <stdlib.h>

#include "render/page/bars.h"
#include "render/page/heat_map.h"
#include "render/page/markup.h"
#include "render/page/page.h"
#include "render/view.h"

/* Such as "1 lock" or "8 clients". */
static spelling_t count_of(const walsim_table_t *table, size_t row, const char *noun)
{
    spelling_t words = {""};
    spelling_t column = {""};

    append_text(column.text, sizeof column.text, "%ss", noun);

    const double count = walsim_number(table, row, column.text);
    append_text(words.text, sizeof words.text, "%s %s%s", spell_at(table, row, column.text).text,
                noun, plural(count));
    return words;
}

static void write_fact(FILE *stream, const char *term, const char *value)
{
    markup(stream, "<div><dt>%s</dt><dd>%s</dd></div>\n", term, value);
}

static void write_facts(FILE *stream, const walsim_table_t *candidates, bool has_conflict)
{
    const size_t chosen = first_with(candidates, all_rows(candidates), "recommended");
    spelling_t range = {""};

    markup(stream, "<dl class=\"facts\">\n");
    write_fact(stream, "Recommended",
               has_conflict ? "no verdict" : count_of(candidates, chosen, "lock").text);
    write_fact(stream, "Simulated TPS", spell_at(candidates, chosen, "tps").text);
    write_fact(stream, "Gain over the stock 8",
               flag_at(candidates, chosen, "present") ? "none"
                                                      : spell_at(candidates, chosen, "gain").text);
    append_text(range.text, sizeof range.text, "%s to %s",
                spell_at(candidates, chosen, "gain_low").text,
                spell_at(candidates, chosen, "gain_high").text);
    if (!isnan(walsim_number(candidates, chosen, "gain_low")))
        write_fact(stream, "Its 90% range", range.text);
    markup(stream, "</dl>\n");
}

/* This much fits on the first screen. */
static void write_answer(FILE *stream, const walsim_answer_t *report, const char *title)
{
    const walsim_table_t *verdict = walsim_table(report, "verdict");
    const char *conflict = summary_text(report, "conflict");

    markup(
        stream,
        "<header class=\"report\">\n<p class=\"eyebrow\">How many WAL insertion locks?</p>\n"
        "<h1>%s</h1>\n<p class=\"headline\">%s</p>\n<div class=\"grounds\">\n"
        "<div><h2>Why</h2>\n<p>%s</p></div>\n<div><h2>How far to trust it</h2>\n<p>%s</p></div>\n"
        "</div>\n",
        title, text_at(verdict, 0, "headline"),
        *conflict != '\0' ? conflict : text_at(verdict, 0, "reason"),
        text_at(verdict, 0, "trust_in_brief"));
    write_facts(stream, walsim_table(report, "candidates"), *conflict != '\0');
    markup(stream, "</header>\n");
}

static void write_advice(FILE *stream, const walsim_answer_t *report)
{
    const walsim_table_t *verdict = walsim_table(report, "verdict");
    const walsim_table_t *warnings = walsim_table(report, "warnings");

    for (size_t row = 0; row < walsim_rows(warnings); row++)
        markup(stream, "<p class=\"warning\"><strong>Warning:</strong> %s</p>\n",
               text_at(warnings, row, "text"));
    markup(stream,
           "<section id=\"advice\">\n<h2>The advice in full</h2>\n<p>%s</p>\n<p>%s</p>\n"
           "</section>\n",
           text_at(verdict, 0, "advice"), text_at(verdict, 0, "trust"));
}

static void write_heat_map(FILE *stream, const walsim_answer_t *report)
{
    markup(stream, "<section id=\"clients\">\n<h2>With fewer or more clients</h2>\n<figure>\n");
    heat_map_draw(stream, report, walsim_rows(walsim_table(report, "candidates")));
    markup(stream,
           "<figcaption>Simulated TPS; a stronger shade is more. Rows other than that of %s are "
           "simulated briefly, so small differences in them are "
           "noise.</figcaption>\n</figure>\n</section>\n",
           count_of(walsim_table(report, "verdict"), 0, "client").text);
}

static bool write_waits(FILE *stream, const walsim_answer_t *report, failure_t *failure)
{
    const walsim_table_t *candidates = walsim_table(report, "candidates");
    spelling_t *labels = calloc(walsim_rows(candidates), sizeof *labels);

    if (labels == NULL)
        return fail_no_memory(failure);
    for (size_t row = 0; row < walsim_rows(candidates); row++)
        labels[row] = count_of(candidates, row, "lock");
    markup(stream, "<section id=\"waits\">\n<h2>What backends wait for</h2>\n<figure>\n");
    waits_draw(stream, walsim_table(report, "waits"), labels, walsim_rows(candidates));
    markup(stream,
           "<figcaption>Shares of backends, as <code>pg_stat_activity</code> would show them. The "
           "commonest wait is often not the limit: a queue can move from one lock to the next "
           "while throughput stays the same.</figcaption>\n</figure>\n</section>\n");
    free(labels);
    return true;
}

static bar_t bar_of(const walsim_table_t *what_ifs, size_t row)
{
    bar_t bar = {.label = spell_at(what_ifs, row, "what_if"),
                 .remark = spell_at(what_ifs, row, "needs"),
                 .value = cell_at(what_ifs, row, "gain"),
                 .low = walsim_number(what_ifs, row, "gain_low"),
                 .high = walsim_number(what_ifs, row, "gain_high")};

    bar.faint = !flag_at(what_ifs, row, "helps") && !(bar.high < 0);
    if (*text_at(what_ifs, row, "caveat") != '\0')
        append_text(bar.remark.text, sizeof bar.remark.text, "; %s",
                    text_at(what_ifs, row, "caveat"));
    return bar;
}

static bool write_what_ifs(FILE *stream, const walsim_answer_t *report, failure_t *failure)
{
    const walsim_table_t *verdict = walsim_table(report, "verdict");
    const walsim_table_t *what_ifs = walsim_table(report, "what_ifs");
    bar_t *bars = calloc(walsim_rows(what_ifs) + 1, sizeof *bars);

    if (bars == NULL)
        return fail_no_memory(failure);
    markup(stream, "<section id=\"what-ifs\">\n<h2>What would help, from %s</h2>\n<p>%s %s</p>\n",
           count_of(verdict, 0, "lock").text, text_at(verdict, 0, "limit"),
           text_at(verdict, 0, "remedy"));
    for (size_t row = 0; row < walsim_rows(what_ifs); row++) {
        bars[row] = bar_of(what_ifs, row);
        if (*text_at(what_ifs, row, "how_to") != '\0')
            markup(stream, "<p>%s <code>%s</code></p>\n", text_at(what_ifs, row, "how_to"),
                   text_at(what_ifs, row, "statement"));
    }
    markup(stream, "<figure>\n");
    bars_draw(stream, bars, walsim_rows(what_ifs), NAN);
    markup(stream, "<figcaption>The change in TPS when one thing is changed and the server is "
                   "simulated again. A real server should fall within the whisker nine times in "
                   "ten. A grey bar is neither expected to be worth the change nor sure to "
                   "lose.</figcaption>\n</figure>\n</section>\n");
    free(bars);
    return true;
}

static bool write_sections(FILE *stream, const walsim_answer_t *report, const char *title,
                           const char *command, failure_t *failure)
{
    write_answer(stream, report, title);
    write_advice(stream, report);
    if (!report_write_throughput(stream, report, failure))
        return false;
    write_heat_map(stream, report);
    if (!write_waits(stream, report, failure) || !write_what_ifs(stream, report, failure))
        return false;

    markup(stream,
           "<section id=\"replay\">\n<h2>Watch it happen</h2>\n<p>A moment of the simulation with "
           "%s, slowed down.</p>\n",
           count_of(walsim_table(report, "verdict"), 0, "lock").text);
    page_replay(stream, summary_text(report, "replay"));
    markup(stream, "</section>\n");
    if (!report_write_assumptions(stream, walsim_table(report, "settings"), failure))
        return false;
    markup(stream,
           "<section id=\"command\">\n<h2>Make this page again</h2>\n<pre "
           "class=\"command\">%s</pre>\n<p "
           "class=\"aside\">With the same version of walsim, and any files that it names, the "
           "command gives the same figures.</p>\n</section>\n",
           command);
    return true;
}

bool report_write(const walsim_answer_t *report, const char *title, const char *command,
                  const char *path, failure_t *failure)
{
    const walsim_table_t *verdict = walsim_table(report, "verdict");
    char subject[2 * sizeof(spelling_t)] = "";
    page_t page = {0};

    append_text(subject, sizeof subject, "The %s workload on machine %s, with %s",
                text_at(verdict, 0, "workload"), text_at(verdict, 0, "machine"),
                count_of(verdict, 0, "client").text);
    title = title != NULL ? title : subject;
    return page_open(&page, path, title, failure) &&
           page_close(&page, write_sections(page.file.stream, report, title, command, failure),
                      failure);
}
