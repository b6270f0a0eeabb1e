#include "render/results.h"

#include <math.h>
#include <string.h>

#include "render/prose.h"

enum {
    DESCRIPTION_SIZE = 4096
};

void put_throughput(output_table_t *table, const result_t *result)
{
    const bool has_interval = result->tps_high > result->tps_low;
    table_put(table, NULL, "TPS", cell_number(result->metric[METRIC_TPS]));
    table_put(table, NULL, "low", has_interval ? cell_number(result->tps_low) : cell_text(NULL));
    table_put(table, NULL, "high", has_interval ? cell_number(result->tps_high) : cell_text(NULL));
    if (!isnan(result->metric[METRIC_DATA_MB_PER_S]))
        table_put(table, NULL, "data MB/s", cell_number(result->metric[METRIC_DATA_MB_PER_S]));
}

spelling_t spell_throughput(const result_t *result)
{
    spelling_t words = cell_for_people(cell_number(result->metric[METRIC_TPS]));

    append_text(words.text, sizeof words.text, " TPS");
    if (result->tps_high > result->tps_low)
        append_text(words.text, sizeof words.text, " (95%% interval %s to %s)",
                    cell_for_people(cell_number(result->tps_low)).text,
                    cell_for_people(cell_number(result->tps_high)).text);
    return words;
}

void put_diagnosis(output_table_t *table, const result_t *result, int most)
{
    table_put(table, NULL, most == 1 ? "main wait" : "main waits",
              cell_text(main_waits(result, most).text));
    table_put(table, NULL, "bottleneck", cell_text(cause_name(result->bottleneck)));
}

spelling_t wait_label(wait_event_t event)
{
    spelling_t label;
    snprintf(label.text, sizeof label.text, "%s%s",
             strcmp(wait_event_type(event), "IO") == 0 ? "IO:" : "", wait_event_name(event));
    return label;
}

int rank_waits(const result_t *result, wait_event_t *events, int most)
{
    /* ClientRead is a backend with nothing to do. */
    bool passed_over[WAIT_EVENT_COUNT] = {[WAIT_CLIENT_READ] = true};

    for (int count = 0; count < most; count++) {
        double largest = SMALLEST_SHARE;
        events[count] = WAIT_NONE;
        for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++) {
            if (!passed_over[event] && result->metric[metric_of_wait(event)] > largest) {
                events[count] = event;
                largest = result->metric[metric_of_wait(event)];
            }
        }
        if (events[count] == WAIT_NONE)
            return count;
        passed_over[events[count]] = true;
    }
    return most;
}

void raise_peak_waits(result_t *peaks, const result_t *result)
{
    for (metric_t metric = METRIC_FIRST_WAIT; metric < METRIC_COUNT; metric++)
        peaks->metric[metric] = fmax(peaks->metric[metric], result->metric[metric]);
}

spelling_t main_waits(const result_t *result, int most)
{
    wait_event_t events[WAIT_EVENT_COUNT];
    const int count = rank_waits(result, events, most < WAIT_EVENT_COUNT ? most : WAIT_EVENT_COUNT);
    spelling_t waits = {0};

    for (int i = 0; i < count; i++)
        append_text(waits.text, sizeof waits.text, "%s%s %s", i > 0 ? ", " : "",
                    wait_label(events[i]).text,
                    cell_for_people(cell_share(result->metric[metric_of_wait(events[i])])).text);
    return waits;
}

void print_scenario(const output_t *out, const scenario_t *scenario, const setting_list_t *omitted)
{
    char description[DESCRIPTION_SIZE] = "";

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (identifies(scenario, id) && !setting_list_has(omitted, id))
            append_text(description, sizeof description, "%s %s=%s",
                        *description != '\0' ? "," : " with", setting(id)->name,
                        cell_for_people(cell_setting(scenario, id)).text);
    print_paragraph(out, "Simulated%s.", *description != '\0' ? description : " in several cases");
}

cell_t chance_cell(double chance)
{
    return cell_share(isnan(chance) ? NAN : chance_percent(chance) / 100);
}

void put_gain_range(output_table_t *table, const char *heading, gain_t gain)
{
    table_put(table, NULL, heading, cell_gain(gain.value));
    table_put(table, NULL, "low", cell_gain(gain.low));
    table_put(table, NULL, "high", cell_gain(gain.high));
}
