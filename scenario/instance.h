/* Cloud instance types as machines. Each is a part of a preset's processor, or several of them. */
#ifndef WALSIM_SCENARIO_INSTANCE_H
#define WALSIM_SCENARIO_INSTANCE_H

#include "scenario/shape.h"

typedef struct {
    shape_t shape; /* with the instance's name, such as r8g.48xlarge */
    const char *preset;
    const char *processor;
    int nodes_per_socket;
    int l3_per_socket;
    double ghz;
} instance_t;

/* Gets the instance with this number, counted from 0. Returns false past the last. */
bool instance_at(int number, instance_t *instance);

/* Also accepts RDS's names, which begin with "db.". */
bool instance_find(const char *name, instance_t *instance);

/* Whether it has the form of an instance's name, known or not. */
bool is_meant_as_instance(const char *name);

/* Fails for a name that instance_find() does not know, suggesting the nearest. Returns false. */
bool instance_fail_unknown(const char *name, failure_t *failure);

bool instance_add_to_layer(const instance_t *instance, layer_t *layer, failure_t *failure);

#endif
