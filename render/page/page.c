/*
 * The scripts are ES modules, which import each other as "walsim/NAME.js". An import map tells the
 * browser where those are: beside the page in a site, and in data: URLs in a page that stands
 * alone.
 */
#include "render/page/page.h"

#include <glib.h>

#include "base/io/text_file.h"
#include "render/page/markup.h"
#include "render/view.h"

#define SITE_IMPORT_MAP "{\"imports\":{\"walsim/\":\"./\"}}"

static const char *const styles[] = {"page.css", "chart.css", "replay.css", "course.css"};

/* course.js, which is the script of a page that stands alone, and all that it imports. */
static const char *const modules[] = {"course.js",     "progress.js", "terms.js",     "dom.js",
                                      "lock_table.js", "looks.js",    "recording.js", "replay.js",
                                      "sentences.js",  "stage.js",    "state.js",     "story.js",
                                      "survey.js",     "timeline.js", "view.js"};

path_t page_directory(void)
{
    return path_installed("walsim-page", "share/walsim/page", INSTALLED_DATA_DIR "/page");
}

static bool read_part(const char *name, text_t *text, failure_t *failure)
{
    if (text_read(path_in(page_directory().text, name).text, NULL, text, failure))
        return true;
    failure->kind = FAILURE_SYSTEM; /* the installation is at fault, and not the call */
    return false;
}

bool page_include(FILE *stream, const char *name, failure_t *failure)
{
    text_t text;

    if (!read_part(name, &text, failure))
        return false;
    fputs(text.bytes, stream);
    text_free(&text);
    return true;
}

static bool embed_modules(FILE *stream, failure_t *failure)
{
    fputs("<script type=\"importmap\">{\"imports\":{", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(modules); i++) {
        text_t text;

        if (!read_part(modules[i], &text, failure))
            return false;

        g_autofree char *encoded = g_base64_encode((const guchar *)text.bytes, text.length);
        fprintf(stream, "%s\n\"walsim/%s\":\"data:text/javascript;base64,%s\"", i > 0 ? "," : "",
                modules[i], encoded);
        text_free(&text);
    }
    fputs("}}</script>\n<script type=\"module\">import \"walsim/course.js\";</script>\n", stream);
    return true;
}

static bool write_own_head(FILE *stream, failure_t *failure)
{
    markup(
        stream,
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline' data:; img-src data:\">\n<style>\n");
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++)
        if (!page_include(stream, styles[i], failure))
            return false;
    markup(stream, "</style>\n</head>\n<body>\n");
    return true;
}

/* The site's policy allows one script within the page, the import map, by its SHA-256. */
static char *hash_of_import_map(void)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize size = sizeof digest;

    g_checksum_update(checksum, (const guchar *)SITE_IMPORT_MAP, -1);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

static bool write_site_head(FILE *stream, const char *script, failure_t *failure)
{
    g_autofree char *hash = hash_of_import_map();

    markup(stream,
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'self'; "
           "script-src 'self' 'wasm-unsafe-eval' 'sha256-%s'; img-src data:\">\n",
           hash);
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++)
        markup(stream, "<link rel=\"stylesheet\" href=\"%s\">\n", styles[i]);
    markup(
        stream,
        "<link rel=\"stylesheet\" href=\"site.css\">\n<script type=\"importmap\">" SITE_IMPORT_MAP
        "</script>\n"
        "<script type=\"module\" src=\"%s\"></script>\n</head>\n<body>\n",
        script);
    return page_include(stream, "menu.html", failure);
}

bool page_open(page_t *page, const char *path, const char *title, failure_t *failure)
{
    if (!output_file_open(&page->file, path, failure))
        return false;
    markup(page->file.stream,
           "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n",
           title);
    const bool begun = page->script != NULL
                           ? write_site_head(page->file.stream, page->script, failure)
                           : write_own_head(page->file.stream, failure);
    markup(page->file.stream, "<main>\n");
    return (begun && page_include(page->file.stream, "textures.svg", failure)) ||
           page_close(page, false, failure);
}

bool page_close(page_t *page, bool written, failure_t *failure)
{
    FILE *stream = page->file.stream;

    markup(stream,
           "</main>\n<footer>Simulated by walsim %s, a model of how PostgreSQL inserts WAL. "
           "No figure is a measurement unless it says so.</footer>\n",
           walsim_version());
    written = written && (page->script != NULL || embed_modules(stream, failure));
    markup(stream, "</body>\n</html>\n");
    if (written)
        return output_file_commit(&page->file, failure);
    output_file_abandon(&page->file);
    return false;
}

/* The recording holds only walsim's own words, so nothing in it needs escaping. */
void page_replay(FILE *stream, const char *recording)
{
    fprintf(stream,
            "<wal-replay><noscript>The replay needs JavaScript.</noscript>\n<script "
            "type=\"application/json\">%s</script></wal-replay>\n",
            recording);
}

static const char *alignment(const walsim_table_t *view, const char *column)
{
    for (size_t row = 0; row < walsim_rows(view); row++)
        if (walsim_cell(view, row, column).kind == WALSIM_CELL_TEXT)
            return "words";
    return "figure";
}

static void write_rows(FILE *stream, const walsim_table_t *view)
{
    markup(stream, "<div class=\"scroll\" tabindex=\"0\" role=\"group\" "
                   "aria-label=\"Table\"><table>\n<thead><tr>");
    for (size_t i = 0; i < view->column_count; i++)
        if (view_heading(view, i) != NULL)
            markup(stream, "<th class=\"%s\">%s</th>", alignment(view, walsim_column(view, i)),
                   view_heading(view, i));
    markup(stream, "</tr></thead>\n<tbody>\n");

    for (size_t row = 0; row < walsim_rows(view); row++) {
        markup(stream, "<tr>");
        for (size_t i = 0; i < view->column_count; i++) {
            const char *column = walsim_column(view, i);
            const cell_t cell = cell_at(view, row, column);

            if (view_heading(view, i) != NULL)
                markup(stream, "<td class=\"%s\">%s</td>", alignment(view, column),
                       cell.kind == WALSIM_CELL_TEXT ? cell.text : cell_for_people(cell).text);
        }
        markup(stream, "</tr>\n");
    }
    markup(stream, "</tbody></table></div>\n");
}

bool page_table(FILE *stream, walsim_table_t *view, failure_t *failure)
{
    const bool complete = table_is_whole(view);

    if (complete && view->row_count > 0)
        write_rows(stream, view);
    table_free(view);
    return complete || fail_no_memory(failure);
}
