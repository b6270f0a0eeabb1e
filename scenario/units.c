/* The spellings and sizes of the units. */
#include "scenario/units.h"

#include <stddef.h>

static const unit_t time_units[] = {
    {"ns", 1},
    {"us \u00B5s \u03BCs", MICROSECOND},
    {"ms", MILLISECOND},
    {"s sec", SECOND},
    {"min", 60 * SECOND},
    {"h", 3600 * SECOND},
    {"d", DAY},
    {NULL, 0},
};
static const unit_t size_units[] = {
    {"B bytes", 1},       {"kB KiB", KILOBYTE}, {"MB MiB", MEGABYTE},
    {"GB GiB", GIGABYTE}, {"TB TiB", TERABYTE}, {NULL, 0},
};
static const unit_t no_units[] = {{NULL, 0}};

const unit_t *units_of(const setting_t *kind)
{
    if (kind->type == TYPE_TIME)
        return time_units;
    return kind->type == TYPE_BYTES || kind->type == TYPE_RATE ? size_units : no_units;
}

const char *unit_names(const setting_t *kind)
{
    if (kind->type == TYPE_TIME)
        return "ns us ms s min h d";
    if (kind->type == TYPE_RATE)
        return "B/s kB/s MB/s GB/s TB/s";
    return kind->type == TYPE_BYTES ? "B kB MB GB TB" : kind->unit;
}
