#include "api/columns.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/words/words.h"
#include "sim/stats/basis.h"

/* What runs files give in plain bytes, such as message_bytes, is a number for programs too. */
static bool is_plain_number(const setting_t *kind)
{
    return kind->type == TYPE_INTEGER || kind->type == TYPE_REAL ||
           (kind->type == TYPE_BYTES && kind->bare == 1);
}

cell_t cell_value(setting_id_t id, double value)
{
    const setting_t *kind = setting(id);

    if (!isfinite(value))
        return cell_text(NULL);

    cell_t cell = cell_spelled(kind->type == TYPE_CHOICE ? NAN : value + 0.0,
                               value_format(kind, value + 0.0).text);
    cell.kind = is_plain_number(kind) ? WALSIM_CELL_EXACT : cell.kind;
    return cell;
}

static cell_t cell_range(range_t range)
{
    return cell_spelled(NAN, range_format(range).text);
}

cell_t cell_setting(const scenario_t *scenario, setting_id_t id)
{
    if (id == SETTING_MACHINE)
        return cell_text(scenario->machine);
    if (id == SETTING_WORKLOAD)
        return cell_text(scenario->workload);

    const range_t *range = scenario_range(scenario, id);
    return range != NULL ? cell_range(*range) : cell_value(id, scenario->value[id]);
}

cell_t cell_assignment(const assignment_t *assignment)
{
    if (assignment == NULL)
        return cell_text(NULL);
    if (assignment->range.high > 0)
        return cell_range(assignment->range);
    return assignment->name != NULL ? cell_text(assignment->name)
                                    : cell_value(assignment->id, assignment->value);
}

bool setting_is_basic(setting_id_t id)
{
    return id == SETTING_MACHINE || id == SETTING_WORKLOAD || id == SETTING_CLIENTS ||
           id == SETTING_LOCKS;
}

/*
 * A row must be enough to get the same result again, so it has all that the user gave. It leaves
 * out a fit's dozens of costs, which the fit's file records better. The exception is the flush
 * time, because every reader asks for that.
 */
bool identifies(const scenario_t *scenario, setting_id_t id)
{
    return setting_is_basic(id) || (scenario->origin[id] >= ORIGIN_FILE &&
                                    (!scenario->is_fitted[id] || id == SETTING_FLUSH_TIME));
}

void put_settings(walsim_table_t *table, const scenario_t *scenario, const setting_list_t *settings)
{
    for (size_t i = 0; settings != NULL && i < settings->count; i++)
        table_put(table, setting(settings->ids[i])->name, cell_setting(scenario, settings->ids[i]));
}

void put_scenario(walsim_table_t *table, const scenario_t *scenario, const setting_list_t *first)
{
    put_settings(table, scenario, first);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (identifies(scenario, id) && !setting_list_has(first, id))
            table_put(table, setting(id)->name, cell_setting(scenario, id));
}

void put_result(walsim_table_t *table, const result_t *result)
{
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
        table_put(table, metric_name(metric), cell_number(result->metric[metric]));
        if (metric == METRIC_TPS) {
            table_put(table, "tps_low", cell_number(result->tps_low));
            table_put(table, "tps_high", cell_number(result->tps_high));
        }
    }
    table_put(table, "bottleneck", cell_text(cause_name(result->bottleneck)));
    table_put(table, "headroom", cell_number(result->headroom));
    table_put(table, "basis", cell_text(basis_name(result->basis)));
    table_put(table, "replications", cell_exact(result->replications));
    table_put(table, "simulated_seconds", cell_number(result->simulated_seconds));
}

void put_gain(walsim_table_t *table, gain_t gain)
{
    table_put(table, "gain", cell_gain(gain.value));
    table_put(table, "gain_low", cell_gain(gain.low));
    table_put(table, "gain_high", cell_gain(gain.high));
}

void put_expectation(walsim_table_t *table, gain_t gain)
{
    table_put(table, "gain_expected", cell_gain(gain.expected));
    table_put(table, "chance", cell_chance(gain.chance));
}

void put_latency_gain(walsim_table_t *table, const scenario_t *patch, const result_t *before,
                      const result_t *after)
{
    const double ratio =
        after->metric[METRIC_LATENCY_P99_MS] / before->metric[METRIC_LATENCY_P99_MS];

    table_put(table, "latency_gain", cell_gain(scenario_has_rate(patch) ? 1 - ratio : NAN));
}

void put_basis(walsim_table_t *table, const sensitivity_t *sensitivity)
{
    table_put(table, "basis", cell_text(basis_name(sensitivity->basis)));
    table_put(table, "unknowns", cell_text(sensitivity_names(sensitivity).text));
}

void put_decided_by(walsim_table_t *table, const deciding_range_t *deciding)
{
    table_put(table, "decided_by",
              cell_text(deciding->range.high > 0 ? setting(deciding->range.id)->name : NULL));
}

/* Lists the wait events that occur, the largest first. Returns how many there are. */
static int rank_waits(const double metric[METRIC_COUNT], wait_event_t events[WAIT_EVENT_COUNT])
{
    int count = 0;

    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++) {
        const double share = metric[metric_of_wait(event)];
        int at = count;

        if (!(share > 0))
            continue;
        for (count++; at > 0 && metric[metric_of_wait(events[at - 1])] < share; at--)
            events[at] = events[at - 1];
        events[at] = event;
    }
    return count;
}

/* An event of I/O keeps its type, or it would differ from a lock's name only in letter case. */
static const char *short_name(wait_event_t event)
{
    return strcmp(wait_event_type(event), "IO") == 0 ? wait_event_label(event)
                                                     : wait_event_name(event);
}

spelling_t main_waits(const double metric[METRIC_COUNT], int most)
{
    wait_event_t events[WAIT_EVENT_COUNT];
    const int count = rank_waits(metric, events);
    spelling_t waits = {0};

    for (int i = 0; i < count && most > 0; i++) {
        const double share = metric[metric_of_wait(events[i])];

        /* ClientRead is a backend with nothing to do. */
        if (events[i] == WAIT_CLIENT_READ || share <= SMALLEST_SHARE)
            continue;
        SAY(waits, "%s%s %s", *waits.text != '\0' ? ", " : "", short_name(events[i]),
            cell_for_people(cell_share(share)).text);
        most--;
    }
    return waits;
}

static void put_wait(walsim_table_t *waits, size_t row, const char *label, const char *name,
                     double share)
{
    table_add_row(waits);
    table_put(waits, "row", cell_exact((double)row));
    table_put(waits, "wait_event", cell_text(label));
    table_put(waits, "short_name", cell_text(name));
    table_put(waits, "share", cell_share(share));
}

void put_waits(walsim_table_t *waits, size_t row, const result_t *result)
{
    wait_event_t events[WAIT_EVENT_COUNT];
    const int count = rank_waits(result->metric, events);
    double running = 1;

    for (int i = 0; i < count; i++) {
        const double share = result->metric[metric_of_wait(events[i])];

        put_wait(waits, row, wait_event_label(events[i]), short_name(events[i]), share);
        running -= share;
    }
    put_wait(waits, row, "none", "none", running);
}
