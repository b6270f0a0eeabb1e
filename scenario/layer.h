/*
 * A layer holds what one source says about a scenario. The source may be the command line, a
 * scenario file, a preset or a row of a runs file. A layer is a list of assignments, and if a
 * setting is assigned twice the last one wins. resolve.c combines the layers into a scenario.
 */
#ifndef WALSIM_SCENARIO_LAYER_H
#define WALSIM_SCENARIO_LAYER_H

#include <stddef.h>

#include "base/notes.h"
#include "base/place.h"
#include "base/pool.h"
#include "base/text.h"
#include "scenario/numeral.h"
#include "scenario/scenario.h"

/* The newest `format_version` of scenario, machine and workload files. */
enum {
    FILE_FORMAT_VERSION = 1
};

typedef enum {
    SECTION_NONE,
    SECTION_MACHINE,  /* [machine NAME] */
    SECTION_WORKLOAD, /* [workload NAME] */
} section_kind_t;

typedef struct {
    section_kind_t kind;
    const char *name;
} section_t;

/* Its strings belong to the layer. */
typedef struct {
    setting_id_t id;
    bool read_as_off; /* it was one of the setting's `also_off` words */
    double value;     /* in base units; -1 where that asks for a derived value */
    range_t range;    /* if it was given as one, of which `value` is then the middle */
    const char *name; /* used instead of `value`, for a TYPE_NAME or a rule (expression.h) */
    place_t place;
    section_t section;
    const char *comment; /* what followed # on its line, or "" */
} assignment_t;

/* Formats an assignment's value, or its range. */
value_text_t assignment_format(const assignment_t *assignment);

/* Starts out as {.origin = ORIGIN_OPTION}, or whichever origin it has. */
typedef struct {
    origin_t origin;
    assignment_t *assignments;
    size_t count;
    size_t capacity;
    /* It is a real server's configuration, so what it leaves out has PostgreSQL's default. */
    bool is_servers;
    bool is_fit; /* It is a fit, whose disk and network costs also apply to other machines. */
    pool_t strings;
} layer_t;

/* Parses `text` and appends the assignment. Copies what it keeps. A failure names the place. */
bool layer_add(layer_t *layer, setting_id_t id, const char *text, place_t place,
               failure_t *failure);

/* The same for a value in base units, which must lie within the setting's limits. */
bool layer_add_value(layer_t *layer, setting_id_t id, double value, place_t place,
                     failure_t *failure);

/* Appends an assignment as it is, with copies of its strings. */
bool layer_append(layer_t *layer, assignment_t assignment, failure_t *failure);

/* The same, taking its value from `text`. `mark` is the decimal mark of the source, if known. */
bool layer_append_text(layer_t *layer, assignment_t assignment, const char *text,
                       decimal_mark_t mark, failure_t *failure);

/* The last assignment to a setting outside any section, or NULL. */
const assignment_t *layer_find(const layer_t *layer, setting_id_t id);

/* Leaves the layer empty, with its origin, and ready for use again. */
void layer_free(layer_t *layer);

#endif
