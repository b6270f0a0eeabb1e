/* A machine that is given by its size alone: 2x64x2, or a count of vCPUs. */
#ifndef WALSIM_SCENARIO_SHAPE_H
#define WALSIM_SCENARIO_SHAPE_H

#include "base/words.h"
#include "scenario/layer.h"

typedef struct {
    int sockets;
    int cores_per_socket;
    int threads_per_core;
    word_t name; /* as it was written, but with a plain x and no spaces */
} shape_t;

/* Whether `text` has nothing but numbers and the x between them. */
bool is_meant_as_shape(const char *text);

bool shape_parse(const char *text, shape_t *shape, failure_t *failure);

/* Such as 2x64x2, whatever its name is. */
word_t shape_format(const shape_t *shape);

bool shape_add_to_layer(const shape_t *shape, layer_t *layer, failure_t *failure);

#endif
