/* Lists the pooled costs, and reads priors.csv. See priors.h. */
#include "calibrate/priors/priors.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/io/text_file.h"
#include "base/spelling.h"
#include "formats/runs/grid.h"

pooled_costs_t pooled_costs(void)
{
    pooled_costs_t pooled = {.count = 0};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (setting(id)->guess > 0)
            pooled.costs[pooled.count++] = (cost_t){.id = id, .start = setting(id)->guess};
    return pooled;
}

void pooled_costs_apply(const pooled_costs_t *pooled, scenario_t *scenario)
{
    for (const cost_t *cost = pooled->costs; cost < pooled->costs + pooled->count; cost++)
        if (scenario->origin[cost->id] == ORIGIN_DEFAULT)
            scenario->value[cost->id] = cost->start;
}

static cost_t *find_cost(pooled_costs_t *pooled, const char *name)
{
    for (size_t j = 0; j < pooled->count; j++)
        if (same_name(name, setting(pooled->costs[j].id)->name))
            return &pooled->costs[j];
    return NULL;
}

static bool check_header(const grid_t *grid, failure_t *failure)
{
    pooled_costs_t pooled = pooled_costs();

    if (!same_name(grid_cell(grid, 0, 0), PRIORS_KEY))
        return fail(failure, FAILURE_INPUT, "the first column must be \"" PRIORS_KEY "\"");
    for (size_t i = 1; i < grid_width(grid, 0); i++)
        if (find_cost(&pooled, grid_cell(grid, 0, i)) == NULL)
            return fail(failure, FAILURE_INPUT,
                        "\"%s\" is not a pooled cost; write the file again with walsim pool",
                        grid_cell(grid, 0, i));
    return true;
}

static bool add_row(priors_t *priors, const grid_t *grid, size_t index, failure_t *failure)
{
    const char *name = grid_cell(grid, index, 0);
    priors_row_t *row = &priors->rows[priors->count];

    if (grid_width(grid, index) != grid_width(grid, 0))
        return fail(failure, FAILURE_INPUT, "%zu cells, but the header has %zu",
                    grid_width(grid, index), grid_width(grid, 0));
    if (priors_without(priors, name) != NULL)
        return fail(failure, FAILURE_INPUT, "a second row for \"%s\"", name);
    snprintf(row->without, sizeof row->without, "%s", name);
    row->pooled = pooled_costs();
    for (size_t i = 1; i < grid_width(grid, 0); i++) {
        cost_t *cost = find_cost(&row->pooled, grid_cell(grid, 0, i));

        if (cost != NULL &&
            !value_parse(setting(cost->id), grid_cell(grid, index, i), &cost->start, failure))
            return false;
    }
    priors->count++;
    return true;
}

static bool read_grid(const grid_t *grid, const char *path, priors_t *priors, failure_t *failure)
{
    priors->rows = calloc(grid->row_count, sizeof *priors->rows);
    if (priors->rows == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < grid->row_count; i++)
        if (!(i == 0 ? check_header(grid, failure) : add_row(priors, grid, i, failure)))
            return fail_at_place(failure, (place_t){path, grid->rows[i].line});
    return true;
}

bool priors_read(const char *path, priors_t *priors, failure_t *failure)
{
    grid_t grid = {0};
    text_t text;

    *priors = (priors_t){0};
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    if (!text_read(path, NULL, &text, failure))
        return false;

    bool ok = grid_parse(&text, path, SIZE_MAX, &grid, NULL, failure) &&
              read_grid(&grid, path, priors, failure);
    grid_free(&grid);
    text_free(&text);
    if (!ok)
        priors_free(priors);
    return ok;
}

const pooled_costs_t *priors_without(const priors_t *priors, const char *name)
{
    for (size_t i = 0; i < priors->count; i++)
        if (strcmp(priors->rows[i].without, name) == 0)
            return &priors->rows[i].pooled;
    return NULL;
}

void priors_free(priors_t *priors)
{
    free(priors->rows);
    *priors = (priors_t){0};
}
