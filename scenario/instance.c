/* Derives a cloud instance's shape from its name and its row in data/instances.def. */
#include "scenario/instance.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/spelling.h"
#include "base/words.h"

#define RDS_PREFIX "db."

typedef struct {
    const char *families;
    const char *sizes;
    const char *preset;
    int socket_cores;
    int node_cores;
    int l3_cores;
    int threads;
    double ghz;
    const char *processor;
} generation_t;

static const generation_t generations[] = {
#define INSTANCES(...) {__VA_ARGS__},
#include "data/instances.def"
#undef INSTANCES
};

static const generation_t *const end = generations + sizeof generations / sizeof *generations;

static int vcpus_of(const generation_t *generation, int size)
{
    if (strcmp(words_at(generation->sizes, size).text, "metal") == 0)
        size--;

    const word_t name = words_at(generation->sizes, size);
    const char *digits = strpbrk(name.text, DIGITS);

    if (digits != NULL)
        return 4 * (int)strtol(digits, NULL, 10);
    return 1 << words_find("medium large xlarge", name.text);
}

static int parts(int cores, int most_in_one)
{
    return (cores + most_in_one - 1) / most_in_one;
}

static instance_t instance_of(const generation_t *generation, int family, int size)
{
    const int all_cores = vcpus_of(generation, size) / generation->threads;
    const int sockets = parts(all_cores, generation->socket_cores);
    const int cores = all_cores / sockets;
    const int nodes = parts(cores, generation->node_cores);
    instance_t instance = {.shape = {sockets, cores, generation->threads, {""}},
                           .preset = generation->preset,
                           .processor = generation->processor,
                           .nodes_per_socket = nodes,
                           .l3_per_socket = nodes * parts(cores / nodes, generation->l3_cores),
                           .ghz = generation->ghz};

    (void)snprintf(instance.shape.name.text, sizeof instance.shape.name.text, "%.20s.%.20s",
                   words_at(generation->families, family).text,
                   words_at(generation->sizes, size).text);
    return instance;
}

bool instance_at(int number, instance_t *instance)
{
    for (const generation_t *each = generations; each < end; each++) {
        const int sizes = words_count(each->sizes);

        if (number < sizes * words_count(each->families)) {
            *instance = instance_of(each, number / sizes, number % sizes);
            return true;
        }
        number -= sizes * words_count(each->families);
    }
    return false;
}

static const char *without_prefix(const char *name)
{
    return name + (strncasecmp(name, RDS_PREFIX, strlen(RDS_PREFIX)) == 0 ? strlen(RDS_PREFIX) : 0);
}

/* NULL if the name's part before its dot is no family. */
static const generation_t *find_family(const char *name, int *family)
{
    for (const generation_t *each = generations; each < end; each++) {
        *family = words_find(each->families, word_of(name, strcspn(name, ".")).text);
        if (*family >= 0)
            return each;
    }
    return NULL;
}

bool instance_find(const char *name, instance_t *instance)
{
    int family = 0;
    const generation_t *generation = find_family(without_prefix(name), &family);
    const char *dot = strchr(without_prefix(name), '.');
    const int size =
        generation != NULL && dot != NULL ? words_find(generation->sizes, dot + 1) : -1;

    if (size >= 0)
        *instance = instance_of(generation, family, size);
    return size >= 0;
}

bool is_meant_as_instance(const char *name)
{
    int family = 0;

    name = without_prefix(name);
    return find_family(name, &family) != NULL ||
           (strchr(name, '/') == NULL && name[0] != '\0' && strspn(name + 1, DIGITS) == 1 &&
            (strstr(name, "xl") != NULL || strstr(name, "large") != NULL ||
             strstr(name, "metal") != NULL || strstr(name, ".medium") != NULL));
}

bool instance_fail_unknown(const char *name, failure_t *failure)
{
    int family = 0;
    const generation_t *generation = find_family(without_prefix(name), &family);
    nearest_t nearest = {.word = without_prefix(name)};
    instance_t instance;
    word_t best;

    for (int i = 0; instance_at(i, &instance); i++)
        if (generation == NULL || find_family(instance.shape.name.text, &family) == generation)
            word_offer(&nearest, instance.shape.name, &best);
    return fail(
        failure, FAILURE_INPUT, "unknown instance \"%.200s\": %s%s%s", name,
        generation != NULL
            ? "the sizes of that family are "
            : "`walsim list instances` has the known ones, and for another you can give its "
              "number of vCPUs or a file with its lscpu",
        generation != NULL ? generation->sizes : "", did_you_mean(nearest.best).text);
}

bool instance_add_to_layer(const instance_t *instance, layer_t *layer, failure_t *failure)
{
    const place_t nowhere = {0};
    bool ok =
        layer_add(layer, SETTING_MACHINE, instance->preset, nowhere, failure) &&
        shape_add_to_layer(&instance->shape, layer, failure) &&
        layer_add_value(layer, SETTING_NODES_PER_SOCKET, instance->nodes_per_socket, nowhere,
                        failure) &&
        layer_add_value(layer, SETTING_L3_PER_SOCKET, instance->l3_per_socket, nowhere, failure) &&
        layer_add_value(layer, SETTING_CPU_GHZ, instance->ghz, nowhere, failure);

    for (size_t i = 0; ok && i < layer->count; i++)
        layer->assignments[i].comment = "data/instances.def";
    return ok;
}
