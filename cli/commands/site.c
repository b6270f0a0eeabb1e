#include <errno.h>
#include <glib.h>

#include "base/io/text_file.h"
#include "cli/commands/list.h"
#include "cli/overwrite.h"
#include "formats/presets.h"
#include "formats/scan.h"
#include "lessons/teach.h"
#include "render/page/page.h"

#define SIMULATOR "walsim.wasm"

typedef struct {
    call_t *call;
    const char *data;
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
    const path_t folder = path_in(site->data, "page");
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

/* Frees the table. */
static bool write_json(const web_site_t *site, const char *name, output_table_t *table)
{
    const bool saved =
        table_save(table, FORMAT_JSON, path_in(site->directory, name).text, site->failure);

    table_free(table);
    return saved;
}

/* A preset's file, and the values that it gives. */
static bool put_preset(const web_site_t *site, preset_kind_t kind, const preset_t *preset,
                       output_table_t *table)
{
    const char *noun = preset_kind_name(kind);
    g_autofree char *path = g_strdup_printf("%s/%ss/%s.%s", site->data, noun, preset->name, noun);
    text_t text;

    if (!text_read(path, NULL, &text, site->failure))
        return false;
    table_add_row(table);
    table_put(table, "kind", NULL, cell_text(noun));
    table_put(table, "name", NULL, cell_text(preset->name));
    table_put(table, "description", NULL, cell_text(preset->description));
    table_put(table, "text", NULL, cell_text(text.bytes));
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        table_put(table, setting(id)->name, NULL,
                  cell_assignment(layer_find(&preset->settings, id)));
    text_free(&text);
    return true;
}

static bool write_presets(const web_site_t *site)
{
    output_table_t table = {.sparse = true};
    bool listed = true;

    for (preset_kind_t kind = 0; listed && kind < PRESET_KIND_COUNT; kind++) {
        const preset_t *const *presets = NULL;
        size_t count = 0;

        listed = catalog_list(site->call->walsim->catalog, kind, &presets, &count, site->failure);
        for (size_t i = 0; listed && i < count; i++)
            listed = put_preset(site, kind, presets[i], &table);
    }
    if (listed)
        return write_json(site, "presets.json", &table);
    table_free(&table);
    return false;
}

static bool write_playground(const web_site_t *site)
{
    output_table_t settings = {0};
    page_t page = {.data_directory = site->data, .script = "playground.js"};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        list_put_setting(&settings, id);
    return write_json(site, "settings.json", &settings) && write_presets(site) &&
           page_open(&page, path_in(site->directory, "index.html").text,
                     "walsim: how many WAL insertion locks?", site->failure) &&
           page_close(&page,
                      page_include(page.file.stream, site->data, "playground.html", site->failure),
                      site->failure);
}

static bool is_asset(const web_site_t *site, const char *name)
{
    return words_find(SIMULATOR " presets.json settings.json", name) >= 0 ||
           ((g_str_has_suffix(name, ".js") || g_str_has_suffix(name, ".css")) &&
            g_file_test(path_in(path_in(site->data, "page").text, name).text, G_FILE_TEST_EXISTS));
}

/* Nothing is written until all is known to be safe. Scripts are ours if the simulator is there. */
static bool check_directory(const web_site_t *site)
{
    const bool has_site = g_file_test(path_in(site->directory, SIMULATOR).text, G_FILE_TEST_EXISTS);
    g_autoptr(GDir) entries = g_dir_open(site->directory, 0, NULL);

    for (const char *name; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        const bool is_page = span_is(
            span_of(name), "index.html|course.html|glossary.html|class.html|lesson-%d.html", NULL);

        if ((is_page || (!has_site && is_asset(site, name))) &&
            !call_check_output(site->call, path_in(site->directory, name).text,
                               is_page ? FILE_PAGE : FILE_OTHER, site->failure))
            return false;
    }
    return true;
}

static bool make_site(call_t *call, failure_t *failure)
{
    const web_site_t site = {call, call->walsim->host.data_directory, call_option(call, "output"),
                             failure};
    course_t course = {0};
    path_t simulator;

    if (!find_beside_program(SIMULATOR, &simulator) &&
        !find_beside_program("../share/walsim/" SIMULATOR, &simulator))
        simulator = path_in(INSTALLED_DATA_DIR, SIMULATOR);
    if (!g_file_test(simulator.text, G_FILE_TEST_IS_REGULAR))
        return fail(failure, FAILURE_SYSTEM,
                    SIMULATOR
                    " is missing, as this walsim was built without Emscripten; install that "
                    "(Debian package: emscripten), and run configure and make again");
    if (g_mkdir_with_parents(site.directory, 0777) != 0)
        return fail(failure, FAILURE_INPUT, "cannot make the directory \"%s\": %s", site.directory,
                    g_strerror(errno));

    const bool made =
        check_directory(&site) && course_open(&course, &call->walsim->host, NULL, 0, failure) &&
        copy(&site, simulator.text) && copy_scripts_and_styles(&site) && write_playground(&site) &&
        teach_in_site(call->question, &course, site.directory, failure);
    course_free(&course);
    return made;
}

static const option_t options[] = {
    {.name = "output",
     .argument = "DIR",
     .letter = 'o',
     .required = true,
     .help = "The directory to write to, which is made if need be"},
    {0},
};

const command_t site_command = {
    .name = "site",
    .summary = "Write the playground and the course as static files",
    .usage = "--output DIR [OPTION]...",
    .description = "The pages run this simulator in the browser, as WebAssembly. Any plain web "
                   "server can serve them, and they ask no other for anything.\n"
                   "The lessons are simulated as the site is written, so --seed gives a class "
                   "other figures. Other files in DIR are left alone.",
    .examples = "walsim site --output site && python3 -m http.server --directory site",
    .options = options,
    .takes = TAKES_STUDY | TAKES_FORCE,
    .run = make_site,
};
