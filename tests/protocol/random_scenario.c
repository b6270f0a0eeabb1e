#include "tests/protocol/random_scenario.h"

#include <gsl/gsl_rng.h>
#include <stdio.h>
#include <string.h>

#include "base/words.h"

#define CONTENDED_WORKLOAD TEST_DATA_DIR "/../tests/protocol/contended.workload"

/* What to draw from, for settings that are no boolean, nor a choice of equally likely words. */
static const char *const candidates[SETTING_COUNT] = {
    [SETTING_MACHINE] = "1x1x1 1x2x1 1x2x2 1x8x1 2x4x2 2x16x1",
    [SETTING_CLIENTS] = "3 4 7 12 24",
    [SETTING_CLIENT_THREADS] = "1 3",
    [SETTING_ROUND_TRIP_TIME] = "0 0 0 10us",
    [SETTING_LOCKS] = "1 2 3 8 32",
    [SETTING_ATTEMPTS] = "0 0 1 2 5",
    [SETTING_PG_VERSION] = "15 16 17 18 19",
    [SETTING_SPINS_PER_DELAY] = "10 1000 1000",
    [SETTING_IDEAL] =
        "none none none none none reservation insertion-scan wal-buffer-mapping proc-array clog",
    [SETTING_BUFFER_PARTITIONS] = "1 128",
    [SETTING_LOCK_PARTITIONS] = "1 16",
    [SETTING_FAST_PATH_GROUPS] = "0 1 4",
    [SETTING_WAL_BUFFERS] = "32kB 32kB 40kB 64kB 256kB 16MB",
    [SETTING_COMMIT_DELAY] = "0 0 20us",
    [SETTING_COMMIT_SIBLINGS] = "0 2",
    [SETTING_WAL_WRITER_DELAY] = "1ms 200ms",
    [SETTING_WAL_WRITER_FLUSH_AFTER] = "0 16kB 1MB",
    [SETTING_SHARED_BUFFERS] = "1MB 1TB",
    [SETTING_CHECKPOINT_TIMEOUT] = "1ms 5min 5min",
    [SETTING_ARCHIVE_TIMEOUT] = "0 0 0 0 2ms",
    [SETTING_MAX_WAL_SIZE] = "32MB 1024TB 1024TB",
    [SETTING_FULL_PAGE_SHARE] = "0 0 0.1",
    [SETTING_MESSAGE_BYTES] = "0 100 3000 8100 70000",
    [SETTING_ROWS] = "1 5 60",
    [SETTING_ROW_BYTES] = "8 3000",
    [SETTING_SCALE] = "1 10",
    [SETTING_RELATIONS] = "10 80",
    [SETTING_STATEMENT_CYCLES] = "1000 20000",
    [SETTING_ROW_CYCLES] = "20 1000",
    [SETTING_CLIENT_CYCLES] = "500 12000",
    [SETTING_FLUSH_TIME] = "5us 100us",
    [SETTING_STANDBYS] = "0 0 0 2",
    [SETTING_SYNCHRONOUS_STANDBYS] = "0 0 0 1 2",
    [SETTING_SYNCHRONOUS_METHOD] = "first any",
    [SETTING_STANDBY_ROUND_TRIP_TIME] = "0 30us",
    [SETTING_KERNEL_HZ] = "250 10000",
};

static const char *candidates_for(setting_id_t id)
{
    if (setting(id)->type == TYPE_CHOICE && candidates[id] == NULL)
        return setting(id)->choices;
    return setting(id)->type == TYPE_BOOLEAN ? "off on" : candidates[id];
}

static word_t draw_word(gsl_rng *random, const char *list)
{
    int count = 1;
    while (words_at(list, count).text[0] != '\0')
        count++;
    return words_at(list, (int)gsl_rng_uniform_int(random, (unsigned long)count));
}

static bool give(layer_t *layer, random_scenario_t *drawn, setting_id_t id, const char *value,
                 failure_t *failure)
{
    const size_t used = strlen(drawn->options);
    snprintf(drawn->options + used, sizeof drawn->options - used, " --%s %s", setting(id)->name,
             value);
    return layer_add(layer, id, value, (place_t){"a random scenario", 0}, failure);
}

static bool draw_settings(layer_t *layer, unsigned long seed, random_scenario_t *drawn,
                          failure_t *failure)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    bool given = true;

    gsl_rng_set(random, seed);
    for (int id = 0; given && id < SETTING_COUNT; id++) {
        const char *list = candidates_for((setting_id_t)id);
        if (list != NULL)
            given = give(layer, drawn, (setting_id_t)id, draw_word(random, list).text, failure);
    }
    gsl_rng_free(random);
    return given;
}

bool random_scenario(catalog_t *catalog, unsigned long seed, random_scenario_t *drawn,
                     failure_t *failure)
{
    const preset_t *const *workloads = NULL;
    size_t count = 0;
    if (!catalog_list(catalog, PRESET_WORKLOAD, &workloads, &count, failure))
        return false;

    const size_t turn = seed % (count + 1);
    layer_t layer = {.origin = ORIGIN_OPTION};
    const layer_t *layers[] = {&layer};

    drawn->options[0] = '\0';
    const bool done = give(&layer, drawn, SETTING_WORKLOAD,
                           turn < count ? workloads[turn]->name : CONTENDED_WORKLOAD, failure) &&
                      draw_settings(&layer, seed, drawn, failure) &&
                      scenario_resolve(catalog, layers, 1, &drawn->scenario, failure);
    layer_free(&layer);
    return done;
}
