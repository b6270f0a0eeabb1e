/* What contradicts a simulation, and what the user can do about it. */
#include "api/words/words.h"

#include <math.h>
#include <string.h>

#include "scenario/costs.h"
#include "scenario/outside.h"

#define LEARN_IT                                                                                   \
    "learn the workload from its WAL, with walsim import on pg_waldump's records, or with "        \
    "measure --script or observe where pg_walinspect is installed"

phrase_t conflict_phrase(const conflict_t *conflict)
{
    const char *subject = conflict->subject.text;
    phrase_t phrase = {""};
    setting_id_t id = 0;

    if (conflict->kind <= CONFLICT_INVENTS_WAIT)
        SAY(phrase,
            "%.0f%% of the real server's backends wait in %s%s, and %.0f%% of the simulated one's",
            100 * conflict->measured, subject,
            conflict_cause(conflict) == CAUSE_FLUSH ? " or otherwise for the disk" : "",
            100 * conflict->simulated);
    else if (conflict->kind == CONFLICT_PROFILE)
        SAY(phrase,
            "the real profile lists %.0f%% of the CPU time under %s, and the simulated one %.0f%%",
            100 * conflict->measured, subject, 100 * conflict->simulated);
    else if (conflict->kind == CONFLICT_COST && setting_find(subject, &id))
        SAY(phrase, "the runs are matched only with %s = %s, far from the usual %s", subject,
            value_format(setting(id), cost_rounded(id, conflict->measured, 2)).text,
            value_format(setting(id), cost_rounded(id, conflict->simulated, 2)).text);
    else if (conflict->simulated > 2 * conflict->measured && conflict->measured > 0)
        SAY(phrase, "the simulated %s is %.3g times what was measured", subject,
            conflict->simulated / conflict->measured);
    else if (conflict->measured > 0)
        SAY(phrase, "the simulated %s misses what was measured by %+.0f%%", subject,
            100 * (conflict->simulated / conflict->measured - 1));
    else
        SAY(phrase, "%s was measured as 0, and is %.3g in the simulation", subject,
            conflict->simulated);
    return phrase;
}

static const char *remedy_for_wait(const conflict_t *conflict)
{
    switch (conflict_cause(conflict)) {
    case CAUSE_FLUSH:
        return "Check fsync, synchronous_commit and wal_buffers, and give the disk's --flush-time, "
               "which pg_test_fsync measures.";
    case CAUSE_REPLICATION:
        return "Check --synchronous-standbys and --standby-round-trip-time.";
    case CAUSE_ROW_LOCKS:
        return "The workload's hot rows are not the real ones: " LEARN_IT ".";
    default:
        return "Check the machine, and name the real workload with --workload; or " LEARN_IT ".";
    }
}

passage_t conflict_passage(const conflict_t *conflict)
{
    const char *subject = conflict->subject.text;
    passage_t passage = {""};

    SAY(passage,
        "The simulation contradicts what was measured: %s. So the simulated figures may not apply "
        "to your server. ",
        conflict_phrase(conflict).text);
    if (conflict->kind == CONFLICT_LACKS_WAIT && conflict_cause(conflict) == CAUSE_NOT_MODELLED)
        SAY(passage,
            "walsim does not model that wait%s%s. Remove it on the server, and measure again.",
            outside_wait(subject) != NULL ? ": " : "",
            outside_wait(subject) != NULL ? outside_wait(subject) : "");
    else if (conflict->kind <= CONFLICT_INVENTS_WAIT)
        SAY(passage, "%s", remedy_for_wait(conflict));
    else if (conflict->kind == CONFLICT_COST)
        SAY(passage, "That cost probably stands in for something else, so check the settings and "
                     "the workload. If the value is true, give it to calibrate as an option.");
    else if (conflict->kind == CONFLICT_PROFILE)
        SAY(passage, "Check the machine, the clients, the workload and the server's settings. If "
                     "they are right, and you have no fit yet, make one with walsim calibrate.");
    else if (strncmp(subject, "wal_", strlen("wal_")) == 0)
        SAY(passage, "Check the workload, and the full-page images (--since-checkpoint, "
                     "--warm-pages); or " LEARN_IT ".");
    else
        SAY(passage, "Check the machine, any CPU quota, the settings and the workload, and that no "
                     "other programs were busy. Presets alone can be this far off, but a fit from "
                     "walsim calibrate should not be.");
    return passage;
}

passage_t no_verdict_passage(const conflict_t *conflict)
{
    passage_t passage = {""};

    SAY(passage, "walsim gives no verdict on the lock count, because %s.",
        conflict_phrase(conflict).text);
    return passage;
}
