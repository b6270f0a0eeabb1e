#include <errno.h>
#include <glib.h>
#include <string.h>

#include "base/io/table_file.h"
#include "base/io/text_file.h"
#include "cli/command.h"
#include "lessons/teach.h"
#include "render/page/page.h"
#include "render/view.h"

#define SIMULATOR "walsim.wasm"

typedef struct {
    call_t *call;
    const char *directory;
    failure_t *failure;
} web_site_t;

static bool copy(const web_site_t *site, const char *path)
{
    g_autofree char *bytes = NULL;
    g_autoptr(GError) error = NULL;
    size_t length = 0;
    output_file_t file;

    if (!g_file_get_contents(path, &bytes, &length, &error))
        return fail(site->failure, FAILURE_SYSTEM, "%s", error->message);
    if (!output_file_open(&file, path_in(site->directory, path_name(path)).text, site->failure))
        return false;
    fwrite(bytes, 1, length, file.stream);
    return output_file_commit(&file, site->failure);
}

static bool copy_scripts_and_styles(const web_site_t *site)
{
    const path_t folder = page_directory();
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder.text, 0, &error);

    if (entries == NULL)
        return fail(site->failure, FAILURE_SYSTEM, "%s", error->message);
    for (const char *name; (name = g_dir_read_name(entries)) != NULL;)
        if ((g_str_has_suffix(name, ".js") || g_str_has_suffix(name, ".css")) &&
            !copy(site, path_in(folder.text, name).text))
            return false;
    return true;
}

/* A row for a file of the data directory, which the page gives to its library. */
static bool put_file(const web_site_t *site, const char *kind, const char *name, const char *file,
                     walsim_table_t *table)
{
    text_t text = {0};
    const bool is_read = text_read(path_in(walsim_data_directory(site->call->walsim), file).text,
                                   NULL, &text, site->failure);

    table_add_row(table);
    table_put(table, "kind", cell_text(kind));
    table_put(table, "name", cell_text(name));
    table_put(table, "text", cell_text(text.bytes));
    text_free(&text);
    return is_read;
}

static bool put_presets(const web_site_t *site, const char *kind, walsim_table_t *table)
{
    g_autofree char *folder = g_strconcat(kind, "s", NULL);
    walsim_answer_t *list = walsim_list(site->call->walsim, folder, NULL, site->failure);
    bool ok = list != NULL;

    for (size_t row = 0; ok && row < walsim_rows(list); row++) {
        const char *name = text_at(list, row, "name");
        g_autofree char *file = g_strdup_printf("%s/%s.%s", folder, name, kind);

        ok = put_file(site, kind, name, file, table);
        view_put_named(table, list, row, "description shape cpus");
    }
    walsim_answer_free(list);
    return ok;
}

static bool write_data(const web_site_t *site)
{
    walsim_table_t presets = {0};
    const bool is_written =
        put_presets(site, "machine", &presets) && put_presets(site, "workload", &presets) &&
        put_file(site, "file", "data/cpu-models", "cpu-models", &presets) &&
        table_save(&presets, TABLE_SPARSE_JSON, path_in(site->directory, "presets.json").text,
                   site->failure) &&
        table_save(site->call->settings, TABLE_JSON, path_in(site->directory, "settings.json").text,
                   site->failure) &&
        copy(site, path_in(walsim_data_directory(site->call->walsim), "atlas.json").text);

    table_free(&presets);
    return is_written;
}

/* A page whose content is the fragment PART.html, and whose script is PART.js. */
static bool write_page(const web_site_t *site, const char *name, const char *part,
                       const char *title)
{
    g_autofree char *script = g_strconcat(part, ".js", NULL);
    g_autofree char *fragment = g_strconcat(part, ".html", NULL);
    page_t page = {.script = script};

    return page_open(&page, path_in(site->directory, name).text, title, site->failure) &&
           page_close(&page, page_include(page.file.stream, fragment, site->failure),
                      site->failure);
}

static bool is_asset(const char *name)
{
    return words_find(SIMULATOR " atlas.json presets.json settings.json", name) >= 0 ||
           ((g_str_has_suffix(name, ".js") || g_str_has_suffix(name, ".css")) &&
            g_file_test(path_in(page_directory().text, name).text, G_FILE_TEST_EXISTS));
}

/* Nothing is written until all is known to be safe. Scripts are ours if the simulator is there. */
static bool check_directory(const web_site_t *site)
{
    const bool has_site = g_file_test(path_in(site->directory, SIMULATOR).text, G_FILE_TEST_EXISTS);
    g_autoptr(GDir) entries = g_dir_open(site->directory, 0, NULL);

    for (const char *name; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        const bool is_page = g_regex_match_simple(
            "^(index|atlas|course|glossary|class|exercises|lesson-\\d+)\\.html$", name,
            G_REGEX_RAW | G_REGEX_CASELESS, 0);

        if ((is_page || (!has_site && is_asset(name))) &&
            !walsim_check_output(site->call->question, path_in(site->directory, name).text,
                                 is_page ? "page" : "other", site->failure))
            return false;
    }
    return true;
}

static bool make_site(call_t *call, failure_t *failure)
{
    const web_site_t site = {call, call_option(call, "output"), failure};
    const path_t simulator =
        path_installed(SIMULATOR, "share/walsim/" SIMULATOR, INSTALLED_DATA_DIR "/" SIMULATOR);

    if (!g_file_test(simulator.text, G_FILE_TEST_IS_REGULAR))
        return fail(failure, FAILURE_SYSTEM,
                    SIMULATOR
                    " is missing, as this walsim was built without Emscripten; install that "
                    "(Debian package: emscripten), and run configure and make again");
    if (g_mkdir_with_parents(site.directory, 0777) != 0)
        return fail(failure, FAILURE_INPUT, "cannot make the directory \"%s\": %s", site.directory,
                    g_strerror(errno));

    course_t *course = check_directory(&site) ? course_open(call->walsim, NULL, 0, failure) : NULL;
    const bool made =
        course != NULL && copy(&site, simulator.text) && copy_scripts_and_styles(&site) &&
        write_data(&site) &&
        write_page(&site, "index.html", "playground", "walsim: how many WAL insertion locks?") &&
        write_page(&site, "atlas.html", "atlas", "The atlas of WAL insertion locks") &&
        teach_in_site(call->question, course, site.directory, !call_flag(call, "no-answers"),
                      failure);
    course_free(course);
    if (made)
        fprintf(stderr, "Wrote the site to %s. Any web server can serve that directory.\n",
                site.directory);
    return made;
}

static const option_t options[] = {
    {.name = "output",
     .argument = "DIR",
     .letter = 'o',
     .required = true,
     .help = "The directory to write to, which is made if need be"},
    {.name = "no-answers",
     .help =
         "Write a copy for students, without the answers, the solutions and the teacher's plan"},
    {0},
};

const command_t site_command = {
    .name = "site",
    .job = JOB_LEARN,
    .summary = "Write the playground, the atlas and the course as a web site",
    .usage = "--output DIR [OPTION]...",
    .description = "The pages run this simulator in the browser, as WebAssembly. Any plain web "
                   "server can serve them, and they load nothing from other servers.\n"
                   "The lessons are simulated while the site is written, so --seed gives a class "
                   "other figures. Other files in DIR are left alone.",
    .examples = "walsim site --output site && python3 -m http.server --directory site",
    .options = options,
    .takes = TAKES_STUDY | TAKES_FORCE,
    .goal = WALSIM_PREDICT,
    .keeps = "no-answers output",
    .run = make_site,
};
