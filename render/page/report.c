#include "render/page/report.h"

#include <math.h>

#include "render/page/bars.h"
#include "render/page/heat_map.h"
#include "render/page/markup.h"
#include "render/page/page.h"
#include "render/prose.h"
#include "render/results.h"

typedef struct {
    FILE *stream;
    const report_page_t *page;
    const report_t *report;
    failure_t *failure;
} page_writer_t;

static phrase_t own_locks(const report_t *report)
{
    return count_phrase(scenario_int(&report->scenario, SETTING_LOCKS), "lock");
}

static void write_fact(FILE *stream, const char *term, const char *value)
{
    markup(stream, "<div><dt>%s</dt><dd>%s</dd></div>\n", term, value);
}

static void write_answer(const page_writer_t *writer, const char *title)
{
    const recommendation_t *recommendation = &writer->report->recommendation;
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const notes_t *notes = &writer->page->walsim->notes;
    FILE *stream = writer->stream;

    markup(stream,
           "<header>\n<p class=\"eyebrow\">How many WAL insertion locks?</p>\n<h1>%s</h1>\n",
           title);
    if (is_conflict(&recommendation->conflict))
        markup(stream, "<p class=\"warning\">%s</p>\n",
               conflict_passage(&recommendation->conflict).text);
    markup(stream, "<p class=\"lede answer\">%s</p>\n<dl class=\"facts\">\n",
           advice_passage(recommendation).text);
    write_fact(stream, "Recommended",
               is_conflict(&recommendation->conflict) ? "no verdict"
                                                      : count_phrase(chosen->locks, "lock").text);
    write_fact(stream, "Simulated TPS",
               cell_for_people(cell_number(chosen->result.metric[METRIC_TPS])).text);
    write_fact(stream, "Gain over stock",
               chosen->is_present ? "none" : cell_for_people(cell_gain(chosen->gain.value)).text);
    if (!chosen->is_present && !isnan(chosen->gain.low))
        write_fact(stream, "Nine times in ten", gain_range_phrase(chosen->gain).text);
    markup(stream, "</dl>\n<h2>Why</h2>\n<p>The server as it is has %s. %s</p>\n",
           own_locks(writer->report).text, limit_passage(&writer->report->explanation).text);
    markup(stream, "<h2>How far to trust it</h2>\n<p>%s</p>\n",
           sensitivity_passage(&recommendation->sensitivity).text);
    for (size_t i = 0; i < notes->count; i++)
        markup(stream, "<p class=\"warning\"><strong>Warning:</strong> %s</p>\n", notes->lines[i]);
    markup(stream, "</header>\n");
}

static bool write_figures(const page_writer_t *writer)
{
    const recommendation_t *recommendation = &writer->report->recommendation;
    const measurements_t *measured = &writer->page->measured;
    output_table_t simulated = {0};
    output_table_t real = {0};

    for (int i = 0; i < RECOMMEND_CANDIDATES; i++) {
        const candidate_t *candidate = &recommendation->candidates[i];
        table_add_row(&simulated);
        table_put(&simulated, NULL, "locks", cell_exact(candidate->locks));
        table_put(&simulated, NULL, "TPS", cell_number(candidate->result.metric[METRIC_TPS]));
        put_gain_range(&simulated, "gain", candidate->gain);
        table_put(&simulated, NULL, "expected", cell_gain(candidate->gain.expected));
        table_put(&simulated, NULL, "chance of being worth a rebuild",
                  chance_cell(candidate->is_present ? NAN : candidate->gain.chance));
        put_diagnosis(&simulated, &candidate->result, 3);
    }
    markup(writer->stream, "<details><summary>The figures</summary>\n");
    if (!page_table(writer->stream, &simulated, writer->failure))
        return false;

    for (size_t i = 0; i < measured->count; i++) {
        table_add_row(&real);
        table_put(&real, NULL, "locks", measured->points[i].label);
        table_put(&real, NULL, "measured TPS", cell_number(measured->points[i].tps));
    }
    const bool written = page_table(writer->stream, &real, writer->failure);
    markup(writer->stream, "</details>\n");
    return written;
}

static void write_largest_miss(FILE *stream, const measurements_t *measured,
                               const chart_line_t *simulated)
{
    const chart_point_t *worst = NULL;
    double miss = 0;

    for (size_t i = 0; i < measured->count; i++) {
        for (size_t j = 0; j < simulated->count; j++) {
            const double error = simulated->points[j].tps / measured->points[i].tps - 1;
            if (simulated->points[j].x == measured->points[i].x && fabs(error) >= fabs(miss)) {
                worst = &measured->points[i];
                miss = error;
            }
        }
    }
    if (worst != NULL)
        markup(stream, " The simulation's largest miss is %s, at %s.",
               cell_for_people(cell_gain(miss)).text, count_phrase((int)worst->x, "lock").text);
}

static bool write_throughput(const page_writer_t *writer)
{
    const recommendation_t *recommendation = &writer->report->recommendation;
    const measurements_t *measured = &writer->page->measured;
    chart_point_t points[RECOMMEND_CANDIDATES];

    for (int i = 0; i < RECOMMEND_CANDIDATES; i++) {
        const candidate_t *candidate = &recommendation->candidates[i];
        const double stock = recommendation->result.metric[METRIC_TPS];

        points[i] = chart_point(candidate->locks, cell_exact(candidate->locks), &candidate->result);
        if (!isnan(candidate->gain.low))
            points[i] = (chart_point_t){points[i].x, points[i].label, points[i].tps,
                                        stock * (1 + candidate->gain.low),
                                        stock * (1 + candidate->gain.high)};
    }
    const chart_line_t lines[] = {
        {{"simulated, with the range of its gain"}, points, RECOMMEND_CANDIDATES, false},
        {{"measured"}, measured->points, measured->count, true},
    };
    const line_chart_t chart = {.x_name = "locks",
                                .lines = lines,
                                .line_count = measured->count > 0 ? 2 : 1,
                                .singled_out = &points[recommendation->chosen],
                                .remark = is_conflict(&recommendation->conflict) ? "present"
                                                                                 : "recommended"};

    markup(writer->stream,
           "<section id=\"throughput\">\n<h2>Throughput against locks</h2>\n<figure>\n");
    line_chart_draw(writer->stream, &chart);
    markup(writer->stream,
           "<figcaption>Against the stock %d, a real server should fall within the whiskers nine "
           "times in "
           "ten. A change is recommended only if it is expected to gain enough for a rebuild.",
           STOCK_LOCKS);
    if (measured->count > 0)
        markup(writer->stream,
               " Measured points are medians from <code>%s</code>. If the costs were fitted to "
               "those runs, agreement is a fit and not a prediction.",
               measured->source);
    write_largest_miss(writer->stream, measured, &lines[0]);
    markup(writer->stream, "</figcaption>\n</figure>\n");
    const bool written = write_figures(writer);
    markup(writer->stream, "</section>\n");
    return written;
}

static void write_heat_map(const page_writer_t *writer)
{
    markup(writer->stream,
           "<section id=\"clients\">\n<h2>With fewer or more clients</h2>\n<figure>\n");
    heat_map_draw(writer->stream, writer->report->heat, writer->report->heat_rows);
    markup(writer->stream,
           "<figcaption>Simulated TPS; a stronger shade is more. Rows other than that of %s are "
           "simulated briefly, so small differences in them are noise.</figcaption>\n</figure>\n"
           "</section>\n",
           count_phrase(scenario_int(&writer->report->scenario, SETTING_CLIENTS), "client").text);
}

static void write_waits(const page_writer_t *writer)
{
    labelled_result_t rows[RECOMMEND_CANDIDATES];

    for (int i = 0; i < RECOMMEND_CANDIDATES; i++) {
        const candidate_t *candidate = &writer->report->recommendation.candidates[i];
        rows[i] = (labelled_result_t){.result = &candidate->result};
        SAY(rows[i].label, "%s", count_phrase(candidate->locks, "lock").text);
    }
    markup(writer->stream, "<section id=\"waits\">\n<h2>What backends wait for</h2>\n<figure>\n");
    waits_draw(writer->stream, rows, RECOMMEND_CANDIDATES);
    markup(writer->stream,
           "<figcaption>Shares of backends, as <code>pg_stat_activity</code> would show them. The "
           "commonest wait is often not the limit: a queue can move from one lock to the next "
           "while throughput stays the same.</figcaption>\n</figure>\n</section>\n");
}

static bar_t bar_of(const explanation_t *explanation, const remedy_t *what_if)
{
    bar_t bar = {.value = cell_gain(what_if->gain.value),
                 .low = what_if->gain.low,
                 .high = what_if->gain.high,
                 .faint = !what_if_helps(explanation, what_if) && !(what_if->gain.high < 0)};

    append_text(bar.label.text, sizeof bar.label.text, "%s", what_if->label.text);
    append_text(bar.remark.text, sizeof bar.remark.text, "%s", effort_name(what_if->id));
    if (what_if->caveat != NULL)
        append_text(bar.remark.text, sizeof bar.remark.text, "; %s", what_if->caveat);
    return bar;
}

static void write_what_ifs(const page_writer_t *writer)
{
    const explanation_t *explanation = &writer->report->explanation;
    bar_t bars[MOST_REMEDIES];

    for (int i = 0; i < explanation->what_ifs.count; i++)
        bars[i] = bar_of(explanation, &explanation->what_ifs.list[i]);
    markup(writer->stream,
           "<section id=\"what-ifs\">\n<h2>What would help, from %s</h2>\n"
           "<p>%s</p>\n",
           own_locks(writer->report).text, remedy_passage(explanation).text);
    for (int i = 0; explanation->advice.keeps_up && i < explanation->what_ifs.count; i++)
        if (what_if_helps(explanation, &explanation->what_ifs.list[i]))
            markup(writer->stream, "<p>%s <code>%s</code></p>\n",
                   latency_passage(explanation, &explanation->what_ifs.list[i]).text,
                   alter_system_phrase(&explanation->what_ifs.list[i]).text);
    markup(writer->stream, "<figure>\n");
    bars_draw(writer->stream, bars, (size_t)explanation->what_ifs.count);
    markup(writer->stream,
           "<figcaption>The change in TPS when one thing is changed and the server is simulated "
           "again. A real server should fall within the whisker nine times in ten. A grey bar is "
           "neither expected to be worth the change nor sure to "
           "lose.</figcaption>\n</figure>\n</section>\n");
}

static void write_replay(const page_writer_t *writer)
{
    markup(writer->stream,
           "<section id=\"replay\">\n<h2>Watch it happen</h2>\n<p>A moment of the simulation with "
           "%s, slowed down.</p>\n",
           own_locks(writer->report).text);
    page_replay(writer->stream, &writer->report->recording);
    markup(writer->stream, "</section>\n");
}

static bool write_sections(const page_writer_t *writer, const char *title)
{
    write_answer(writer, title);
    if (!write_throughput(writer))
        return false;
    write_heat_map(writer);
    write_waits(writer);
    write_what_ifs(writer);
    write_replay(writer);
    if (!report_write_assumptions(writer->stream, &writer->report->scenario, writer->failure))
        return false;
    markup(writer->stream,
           "<section id=\"command\">\n<h2>Make this page again</h2>\n<pre>%s</pre>\n"
           "<p class=\"aside\">With the same version of walsim, and any files that it names, the "
           "command gives the same figures.</p>\n</section>\n",
           writer->page->command);
    return true;
}

bool report_write(const report_page_t *page, const char *path, failure_t *failure)
{
    const scenario_t *scenario = &page->report->scenario;
    char subject[2 * sizeof(spelling_t)] = "";
    const char *title = page->title != NULL ? page->title : subject;
    page_t html = {.data_directory = page->walsim->host.data_directory};

    append_text(subject, sizeof subject, "The %s workload on machine %s, with %s",
                scenario->workload, scenario->machine,
                count_phrase(scenario_int(scenario, SETTING_CLIENTS), "client").text);
    return page_open(&html, path, title, failure) &&
           page_close(&html,
                      write_sections(
                          &(page_writer_t){html.file.stream, page, page->report, failure}, title),
                      failure);
}
