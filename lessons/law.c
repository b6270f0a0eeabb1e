#include "lessons/law.h"

#include <math.h>

/* Lagrange's polynomial through the points' times. */
double law_tps(law_t law, const law_point_t *points, double clients)
{
    double time = 0;

    for (law_t i = 0; i <= law; i++) {
        double term = points[i].clients / points[i].tps;

        for (law_t j = 0; j <= law; j++)
            if (j != i)
                term *= (clients - points[j].clients) / (points[i].clients - points[j].clients);
        time += term;
    }
    return time > 0 && isfinite(time) ? clients / time : NAN;
}

const char *law_phrase(law_t law)
{
    static const char *const phrases[LAW_COUNT] = {
        [LAW_LITTLE] = "Little's law, if the first run's latency held",
        [LAW_AMDAHL] = "Amdahl's law, through the first two runs",
        [LAW_USL] = "the Universal Scalability Law, through the first three runs",
    };
    return phrases[law];
}
