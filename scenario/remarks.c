/* Warnings about a scenario that is valid, but may not be what its author meant. */
#include <math.h>
#include <string.h>

#include "scenario/draft.h"
#include "scenario/script.h"

#define LARGE_DATA 4 /* times shared_buffers, which is commonly a quarter of the memory */
#define SHORTEST_REAL_CHECKPOINT_TIMEOUT (30 * SECOND)

/* Warns of values that a real server would refuse. They are still simulated as given. */
static void remark_on_limits(const draft_t *draft)
{
    static const struct {
        setting_id_t id;
        double least;
        double most;
    } limits[] = {
        {SETTING_WAL_BUFFERS, 0, 2 * GIGABYTE - 8 * KILOBYTE},
        {SETTING_MAX_WAL_SIZE, 32 * MEGABYTE, INFINITY},
        {SETTING_MIN_WAL_SIZE, 32 * MEGABYTE, INFINITY},
    };

    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        const setting_t *kind = setting(limits[i].id);
        const double value = draft->scenario.value[limits[i].id];

        if (draft->given[limits[i].id] != NULL &&
            (value < limits[i].least || value > limits[i].most))
            notes_add(draft->notes, "a real server refuses %s = %s: the %s is %s", kind->name,
                      value_format(kind, value).text, value < limits[i].least ? "least" : "most",
                      value_format(kind, value < limits[i].least ? limits[i].least : limits[i].most)
                          .text);
    }
}

static void remark_on_storage(const draft_t *draft)
{
    const scenario_t *scenario = &draft->scenario;
    const double *value = scenario->value;
    workload_t workload = {.table_count = 0};
    failure_t ignored; /* draft_complete() has already checked the workload */
    double data = 0;

    if (draft->given[SETTING_SHARED_BUFFERS] == NULL ||
        !scenario_workload(scenario, &workload, &ignored))
        return;
    for (int i = 0; i < workload.table_count; i++)
        data += workload.tables[i].pages * 8 * KILOBYTE;
    if (data > LARGE_DATA * value[SETTING_SHARED_BUFFERS])
        notes_add(draft->notes, "the data are far larger than shared_buffers; walsim takes the "
                                "rest to be in the kernel's cache, and models no disk for data");
}

static void remark_on_standbys(const draft_t *draft)
{
    const scenario_t *scenario = &draft->scenario;
    const value_text_t level = value_format(setting(SETTING_SYNCHRONOUS_COMMIT),
                                            scenario->value[SETTING_SYNCHRONOUS_COMMIT]);

    if (strncmp(level.text, "remote", strlen("remote")) == 0 &&
        !scenario_flag(scenario, SETTING_SYNCHRONOUS_STANDBYS))
        notes_add(draft->notes,
                  "synchronous_commit = %s waits for no standby, as synchronous_standbys is 0",
                  level.text);
    if (draft->given[SETTING_STANDBYS] != NULL &&
        draft->given[SETTING_STANDBYS]->value < scenario->value[SETTING_STANDBYS])
        notes_add(draft->notes, "standbys is raised to synchronous_standbys; with fewer, a real "
                                "server's commits would hang");
}

static void remark_on_server(const draft_t *draft)
{
    const scenario_t *scenario = &draft->scenario;
    const double *value = scenario->value;

    scenario_note_crash(scenario, draft->notes);
    if (value[SETTING_CHECKPOINT_TIMEOUT] < SHORTEST_REAL_CHECKPOINT_TIMEOUT)
        notes_add(draft->notes, "a real server refuses a checkpoint_timeout under 30s");
    if (value[SETTING_TRANSACTION_BUFFERS] > 0 && value[SETTING_PG_VERSION] <= 16)
        notes_add(draft->notes, "a real server has transaction_buffers only from version 17; it is "
                                "simulated all the same");
    if (value[SETTING_FULL_PAGE_SHARE] > 0 && !scenario_flag(scenario, SETTING_FULL_PAGE_WRITES))
        notes_add(draft->notes, "full_page_share has no effect while full_page_writes is off");
}

/* Remarks on a setting that may not do what the user who gave it expects. */
static void remark(const draft_t *draft, const assignment_t *given)
{
    const scenario_t *scenario = &draft->scenario;
    const setting_t *kind = setting(given->id);
    const origin_t origin = scenario->origin[given->id];
    const bool used = script_uses(scenario->script, given->id);
    const bool is_shape = given->id == SETTING_SOCKETS || given->id == SETTING_CORES_PER_SOCKET ||
                          given->id == SETTING_THREADS_PER_CORE;

    if (given->read_as_off)
        notes_add(draft->notes, "%s = %s is taken as off; set it to on if the server gets them",
                  kind->name, kind->also_off);
    if (origin > ORIGIN_PRESET && kind->group == GROUP_WORKLOAD && kind->prior == 0 && !used)
        notes_add(draft->notes, "the workload %s does not use %s", scenario->workload, kind->name);
    if (origin > ORIGIN_PRESET && given->id == SETTING_QUERY_MODE &&
        !script_has_step(scenario->script, STEP_STATEMENT))
        notes_add(draft->notes,
                  "the workload %s has no statement step, so query_mode has no effect",
                  scenario->workload);
    if (origin == ORIGIN_OPTION && given->id == SETTING_PG_STAT_STATEMENTS_TRACK &&
        !scenario_flag(scenario, SETTING_PG_STAT_STATEMENTS))
        notes_add(draft->notes, "%s has no effect unless pg_stat_statements is on", kind->name);
    if (is_shape && origin > ORIGIN_PRESET && origin < scenario->origin[SETTING_MACHINE])
        notes_add(draft->notes, "%s in %s overrides that of the machine %s", kind->name,
                  given->place.source, scenario->machine);
}

void draft_remark(const draft_t *draft)
{
    remark_on_limits(draft);
    remark_on_storage(draft);
    remark_on_standbys(draft);
    remark_on_server(draft);
    for (int id = 0; id < SETTING_COUNT; id++)
        if (draft->given[id] != NULL)
            remark(draft, draft->given[id]);
}
