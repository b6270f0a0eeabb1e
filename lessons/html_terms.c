/* The definitions from which web/page/terms.js explains a lesson's words where they stand. */
#include "lessons/html.h"

#include "render/page/markup.h"

static void write_names(FILE *stream)
{
    markup(stream, "<dl class=\"names\" hidden>\n");
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        markup(stream, "<dt>%s</dt><dd>A setting. %s.</dd>\n", setting(id)->name,
               setting(id)->help);
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        markup(stream, "<dt>%s</dt><dd>A result. %s.</dd>\n", metric_name(metric),
               metric_meaning(metric));
    markup(stream, "</dl>\n");
}

bool write_terms_html(walsim_t *walsim, FILE *stream, bool with_names, failure_t *failure)
{
    walsim_answer_t *terms = walsim_list(walsim, "terms", NULL, failure);

    markup(stream, "<dl class=\"terms\">\n");
    for (size_t row = 0; row < walsim_rows(terms); row++) {
        const char *pattern = text_at(terms, row, "pattern");
        const char *term = text_at(terms, row, "name");

        markup(stream, "<dt data-pattern=\"%s\">%s</dt><dd>%s</dd>\n",
               *pattern != '\0' ? pattern : term, term, text_at(terms, row, "description"));
    }
    markup(stream, "</dl>\n");
    if (with_names)
        write_names(stream);

    const bool is_listed = terms != NULL;
    walsim_answer_free(terms);
    return is_listed;
}
