/* The file cpu-models in the data directory says which preset's costs suit which processor. */
#ifndef WALSIM_FORMATS_TOPOLOGY_CPU_MODELS_H
#define WALSIM_FORMATS_TOPOLOGY_CPU_MODELS_H

#include "formats/topology/survey.h"

typedef struct {
    char preset[SURVEY_NAME_SIZE]; /* "" for a processor that is not listed */
    int l3_cores;                  /* the most cores that share an L3; 0 if a whole socket does */
    double l3_size;                /* of one such L3 */
} cpu_model_t;

/* Finds the first line that matches the survey's model name or signature. */
bool cpu_model_find(const char *directory, const survey_t *survey, cpu_model_t *model,
                    failure_t *failure);

#endif
