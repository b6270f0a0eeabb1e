/* The gain of one benchmark over another, from the repeated runs of each. */
#ifndef WALSIM_SIM_STATS_MEASURED_GAIN_H
#define WALSIM_SIM_STATS_MEASURED_GAIN_H

/* The logarithms of the TPS of some runs. Starts out as {0}. */
typedef struct {
    double count;
    double mean;
    double squares; /* the sum of the squared deviations from the mean */
    double least;
    double greatest;
} repeats_t;

void repeats_add(repeats_t *repeats, double tps);

/* 0.1 is 10% more. The interval is NAN unless both sides were run at least twice. */
typedef struct {
    double value; /* of the geometric means */
    double low;   /* Welch's 95% interval */
    double high;
} measured_gain_t;

measured_gain_t measured_gain(repeats_t base, repeats_t patch);

#endif
