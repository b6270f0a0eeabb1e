/* How the visits to a table are spread over its rows, from how often a row comes back. */
#ifndef WALSIM_CALIBRATE_LEARN_HEAT_H
#define WALSIM_CALIBRATE_LEARN_HEAT_H

#include <glib.h>
#include <stdbool.h>

#define FEWEST_PAIRS 5.0 /* of visits to one row, from which a number of rows is estimated */

/* In the terms of a table's declaration. */
typedef struct {
    double rows;     /* INFINITY if too few came back to tell */
    double hot_rows; /* 0 if none stands out */
    double hot_share;
    double skew;

    double visits;    /* that this was worked out from... */
    double seen;      /* ...and the rows that they went to */
    double top_share; /* the hottest one's */
    double meeting;   /* the chance that two visits are to one row */
} heat_t;

/* `visits` has a row's number, as a uint32_t, for each visit in the order of time. */
heat_t heat_of(const GArray *visits);

/* The exponent of Zipf's law with which two visits to so many rows meet so often; 0 if slight. */
double skew_for(double rows, double meeting);

/* Whether two series of visits go to clearly different rows. */
bool heat_differs(const GArray *one, const GArray *other);

#endif
