/*
 * The laws of scaling that a systems course teaches. By Little's law, TPS is the clients over the
 * time of a transaction. The laws differ in how that time grows with the clients: not at all, in a
 * line (Amdahl), or in a parabola (Gunther's Universal Scalability Law).
 */
#ifndef WALSIM_LESSONS_LAW_H
#define WALSIM_LESSONS_LAW_H

#define LAW_NAMES "little amdahl usl"

/* The degree of that growth. A law goes through one run more than its degree. */
typedef enum {
    LAW_LITTLE,
    LAW_AMDAHL,
    LAW_USL,
    LAW_COUNT
} law_t;

typedef struct {
    double clients;
    double tps;
} law_point_t;

/* NAN if the points allow no figure. */
double law_tps(law_t law, const law_point_t *points, double clients);

/* The TPS that Amdahl's law approaches as the clients grow. It may be infinite. */
double law_ceiling(const law_point_t *points);

/* For a legend. */
const char *law_phrase(law_t law);

#endif
