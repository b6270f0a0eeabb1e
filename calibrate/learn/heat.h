/*
 * Estimates the access distribution of a table: how many rows are in use, and how hot the hottest
 * are. A visit is one transaction's update, delete or lock of a row. Two visits collide if they go
 * to the same row.
 */
#ifndef WALSIM_CALIBRATE_LEARN_HEAT_H
#define WALSIM_CALIBRATE_LEARN_HEAT_H

#include <glib.h>
#include <stdbool.h>

#define MIN_COLLISIONS 5.0 /* collisions needed to estimate a number of rows */

/* The distribution, in the terms of a table's declaration in a workload file. */
typedef struct {
    double rows;     /* INFINITY if there were too few collisions to tell */
    double hot_rows; /* 0 if none stands out */
    double hot_share;
    double skew;

    double visits;         /* the number of visits that the estimate is based on... */
    double seen;           /* ...and the distinct rows among them */
    double top_share;      /* the share of the visits that went to the hottest row */
    double collision_rate; /* the probability that two visits go to the same row */
} row_heat_t;

/* `visits` has a row's number, as a uint32_t, for each visit in the order of time. */
row_heat_t heat_of(const GArray *visits);

/*
 * Returns the exponent of the Zipf distribution over `rows` that has this collision rate, or 0 if
 * the skew is slight.
 */
double skew_for(double rows, double collision_rate);

/* Whether two series of visits go to clearly different rows. */
bool heat_differs(const GArray *one, const GArray *other);

#endif
