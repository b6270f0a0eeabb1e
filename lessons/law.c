#include "lessons/law.h"

#include <math.h>

static double time_of(law_point_t point)
{
    return point.clients / point.tps;
}

static double slope(law_point_t a, law_point_t b)
{
    return (time_of(b) - time_of(a)) / (b.clients - a.clients);
}

/* Newton's polynomial through the points' times. Neither law lets a further client save time. */
double law_tps(law_t law, const law_point_t *points, double clients)
{
    const law_point_t first = points[0];
    const law_point_t last = points[law];
    double time = time_of(first);

    if (law >= LAW_AMDAHL)
        time += fmax(0, slope(first, last)) * (clients - first.clients);
    if (law == LAW_USL)
        time += fmax(0, (slope(points[1], last) - slope(first, points[1])) /
                            (last.clients - first.clients)) *
                (clients - first.clients) * (clients - last.clients);
    return time > 0 && isfinite(time) ? clients / time : NAN;
}

double law_ceiling(const law_point_t *points)
{
    const double growth = slope(points[0], points[LAW_AMDAHL]);

    return growth > 0 ? 1 / growth : INFINITY;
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
