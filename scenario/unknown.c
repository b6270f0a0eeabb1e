#include "scenario/unknown.h"

static const struct {
    const char *name;
    const char *phrase;
    const char *remedy;
} unknowns[UNKNOWN_COUNT] = {
    [UNKNOWN_MODEL] = {"model", "the model's own error", "benchmark both sides: walsim plan"},
    [UNKNOWN_QUERY_WORK] = {"query-work", "the CPU time of the queries",
                            "calibrate with a stock run of few clients"},
    [UNKNOWN_LOCKED_WORK] = {"locked-work", "the work done under locks",
                             "calibrate with a busy run's wait events"},
    [UNKNOWN_CACHE_LINES] = {"cache-lines", "the time to pass a cache line", "walsim probe"},
    [UNKNOWN_WAKE_UPS] = {"wake-ups", "the cost of sleeping and waking", "walsim probe"},
    [UNKNOWN_MEMORY] = {"memory", "the speed of caches and memory", "walsim probe"},
    [UNKNOWN_PAGE_FAULTS] = {"page-faults", "the cost of a page fault", "walsim probe"},
    [UNKNOWN_WRITING] = {"writing", "the time to write and flush WAL",
                         "walsim probe, or pg_test_fsync"},
};

const char *unknown_name(unknown_t unknown)
{
    return unknowns[unknown].name;
}

const char *unknown_phrase(unknown_t unknown)
{
    return unknowns[unknown].phrase;
}

const char *unknown_remedy(unknown_t unknown)
{
    return unknowns[unknown].remedy;
}
