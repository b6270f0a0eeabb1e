/* Builds the table of settings from settings.def, and looks up names in it. */
#include "scenario/settings.h"

#include <stddef.h>

#include "base/spelling.h"
#include "base/words.h"

static const setting_t table[SETTING_COUNT] = {
#define SETTING(id, ...) [SETTING_##id] = {__VA_ARGS__},
#include "scenario/settings.def"
#undef SETTING
};

const setting_t *setting(setting_id_t id)
{
    return &table[id];
}

bool setting_find(const char *name, setting_id_t *id)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (same_name(name, table[i].name) || words_find(table[i].aliases, name) >= 0) {
            *id = (setting_id_t)i;
            return true;
        }
    }
    return false;
}

const char *setting_nearest(const char *name)
{
    nearest_t nearest = {.word = name};
    const char *meant = NULL;

    for (int i = 0; i < SETTING_COUNT; i++) {
        const nearest_t before = nearest;
        nearest_offer(&nearest, table[i].name);
        const word_t alias = words_nearest(table[i].aliases, name);
        nearest_offer(&nearest, alias.text);
        if (nearest.best != NULL && (before.best == NULL || nearest.distance < before.distance))
            meant = nearest.best = table[i].name;
    }
    return meant;
}

bool setting_lookup(const char *name, setting_id_t *id, failure_t *failure)
{
    return setting_find(name, id) || fail(failure, FAILURE_INPUT, "unknown setting \"%.100s\"%s",
                                          name, did_you_mean(setting_nearest(name)).text);
}
