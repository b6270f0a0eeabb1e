/*
 * Tells a server's configuration from a scenario file by the names in it, and translates parameters
 * such as synchronous_standby_names into walsim's settings.
 */
#include "scenario/server_conf.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "scenario/outside.h"
#include "scenario/postgres_names.h"
#include "scenario/quotes.h"
#include "scenario/standby_names.h"

#define TRANSLATED_NAMES                                                                           \
    "synchronous_standby_names server_version server_version_num huge_pages_status "               \
    "shared_preload_libraries"

bool setting_is_of_server(setting_id_t id)
{
    return setting(id)->group == GROUP_SERVER || setting(id)->group == GROUP_BUILD;
}

const char *server_name_slip(const char *name)
{
    const char *meant = setting_nearest(name);
    nearest_t nearest = {.word = name};

    if (meant != NULL)
        nearest_offer(&nearest, meant);
    nearest_offer(&nearest, "synchronous_standby_names");
    return nearest_is_slip(&nearest) && !is_postgres_name(name) ? nearest.best : NULL;
}

/* The kinds of name that begin a text's lines, outside its comments. */
typedef struct {
    bool own;      /* only walsim has it */
    bool shared;   /* both have it */
    bool postgres; /* only PostgreSQL has it, or its tools print it */
    bool unknown;  /* neither has it, and it is not an obvious typo */
} names_seen_t;

static void see_name(const char *line, const char *joints, names_seen_t *seen)
{
    const size_t length = strspn(line, NAME_CHARACTERS "-");
    const word_t name = word_of(line, length);
    const char *rest = line + length + strspn(line + length, " \t\"");
    const bool is_set = *rest != '\0' && (strchr(joints, *rest) != NULL ||
                                          (strchr(joints, ' ') != NULL && rest > line + length));
    setting_id_t id = 0;

    if (length == 0)
        return;
    if (setting_find(name.text, &id))
        *(setting_is_of_server(id) ? &seen->shared : &seen->own) |= is_set;
    else if (is_postgres_name(name.text) || words_find(INCLUDE_WORDS, name.text) >= 0)
        seen->postgres |= is_set || strchr(name.text, '_') != NULL || *rest == '\'';
    else if (*rest == '=' && words_find(FILE_WORDS, name.text) < 0)
        seen->unknown |= strchr(name.text, '_') != NULL && server_name_slip(name.text) == NULL;
}

static names_seen_t see_names(const text_t *text, const char *joints)
{
    names_seen_t seen = {false};

    for (const char *line = text->bytes; *line != '\0'; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\n>|\"");
        see_name(line, joints, &seen);
    }
    return seen;
}

bool text_has_own_setting(const text_t *text, const char *joints)
{
    return see_names(text, joints).own;
}

bool name_is_server_conf(const char *source)
{
    const char *file = strrchr(source, '/') != NULL ? strrchr(source, '/') : source;

    return strstr(file, "postgresql") != NULL && strstr(file, ".conf") != NULL &&
           strstr(file, ".scenario") == NULL;
}

/*
 * A file with only settings that walsim and PostgreSQL share could be either, so its name decides.
 */
bool text_is_server_conf(const text_t *text, const char *source)
{
    const char *file = strrchr(source, '/') != NULL ? strrchr(source, '/') : source;
    const names_seen_t seen = see_names(text, "=:|");

    if (strstr(file, ".scenario") != NULL)
        return false;
    return seen.postgres || name_is_server_conf(file) ||
           (seen.shared && !seen.own && (seen.unknown || strstr(file, ".conf") != NULL));
}

bool takes_server_defaults(const layer_t *const *layers, size_t count)
{
    bool has_server = false;

    for (size_t i = 0; i < count; i++) {
        if (layers[i]->is_fit)
            return false;
        has_server |= layers[i]->is_servers;
    }
    return has_server;
}

const assignment_t *server_default(setting_id_t id)
{
#define DEFAULT(setting, amount)                                                                   \
    {                                                                                              \
        .id = (setting), .value = (amount), .comment = "PostgreSQL's default"                      \
    }
    static const assignment_t defaults[] = {
        DEFAULT(SETTING_SHARED_BUFFERS, 128 * MEGABYTE),
        DEFAULT(SETTING_WAL_BUFFERS, -1),
        DEFAULT(SETTING_MAX_WAL_SIZE, GIGABYTE),
        DEFAULT(SETTING_MIN_WAL_SIZE, 80 * MEGABYTE),
    };
#undef DEFAULT

    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++)
        if (defaults[i].id == id)
            return &defaults[i];
    return NULL;
}

static bool translate_standby_names(conf_line_t parameter, layer_t *layer, failure_t *failure)
{
    const place_t place = parameter.place;
    const assignment_t *standbys = layer_find(layer, SETTING_STANDBYS);
    const double known = standbys != NULL ? standbys->value : 0;
    standby_names_t names;

    if (!standby_names_parse(parameter.value, &names))
        return refuse_at(failure, place,
                         "synchronous_standby_names: expected a list such as 'FIRST 1 (a, b)' or "
                         "'a, b', not \"%.60s\"",
                         parameter.value);
    return layer_add_value(layer, SETTING_SYNCHRONOUS_STANDBYS, names.needed, place, failure) &&
           (names.listed <= fmax(names.needed, known) ||
            layer_add_value(layer, SETTING_STANDBYS,
                            fmin(names.listed, setting(SETTING_STANDBYS)->max), place, failure)) &&
           (names.needed == 0 ||
            layer_add_value(layer, SETTING_SYNCHRONOUS_METHOD, names.is_quorum, place, failure));
}

/* Such as 16.4, or 160004. */
static bool translate_version(conf_line_t parameter, layer_t *layer, notes_t *notes,
                              failure_t *failure)
{
    const setting_t *kind = setting(SETTING_PG_VERSION);
    const long number = strtol(quotes_skip(parameter.value, &(int){0}), NULL, 10);
    const double major = (double)(number >= 10000 ? number / 10000 : number);
    const double nearest = fmin(fmax(major, kind->min), kind->max);

    if (major <= 0)
        return true;
    if (nearest != major)
        notes_add(notes, "%s: version %g is not modelled; assumed the nearest, %g",
                  parameter.place.source, major, nearest);
    return layer_add_value(layer, SETTING_PG_VERSION, nearest, parameter.place, failure);
}

/* A library may be named with its path, its suffix and quotes. */
static bool lists_pg_stat_statements(const char *libraries)
{
    const char *name = setting(SETTING_PG_STAT_STATEMENTS)->name;

    for (const char *at = strstr(libraries, name); at != NULL; at = strstr(at + 1, name))
        if (strspn(at, NAME_CHARACTERS) == strlen(name) &&
            (at == libraries || strchr(NAME_CHARACTERS, at[-1]) == NULL))
            return true;
    return false;
}

bool parameter_is_translated(conf_line_t parameter)
{
    return words_find(TRANSLATED_NAMES, parameter.name) >= 0 ||
           outside_setting(parameter.name, parameter.value) != NULL;
}

bool parameter_translate(conf_line_t parameter, layer_t *layer, notes_t *notes, failure_t *failure)
{
    const char *reason = outside_setting(parameter.name, parameter.value);

    if (reason != NULL) {
        notes_add(notes, "%s:%d: %s", parameter.place.source, parameter.place.line, reason);
        return true;
    }
    if (same_name(parameter.name, "synchronous_standby_names"))
        return translate_standby_names(parameter, layer, failure);
    if (same_name(parameter.name, "shared_preload_libraries"))
        return layer_add_value(layer, SETTING_PG_STAT_STATEMENTS,
                               lists_pg_stat_statements(parameter.value), parameter.place, failure);
    if (!same_name(parameter.name, "huge_pages_status"))
        return translate_version(parameter, layer, notes, failure);
    /* From version 17, this shows whether huge_pages = try got huge pages. */
    return strstr(parameter.value, "unknown") != NULL ||
           layer_add(layer, SETTING_HUGE_PAGES, parameter.value, parameter.place, failure);
}
