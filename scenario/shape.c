/* Parses and formats a machine's shape, such as 2x64x2. */
#include "scenario/shape.h"

#include <stdio.h>
#include <string.h>

#include "scenario/statement.h"
#include "scenario/value.h"

#define TIMES_SIGN "\u00D7"

bool is_meant_as_shape(const char *text)
{
    return strspn(text, DIGITS "-") > 0 && text[strspn(text, DIGITS "xX*-. " TIMES_SIGN)] == '\0';
}

static bool take_times(const char **text)
{
    if (strncmp(*text, TIMES_SIGN, strlen(TIMES_SIGN)) == 0)
        *text += strlen(TIMES_SIGN) - 1;
    else if (strspn(*text, "xX*") == 0)
        return false;
    return take_symbol(text, **text);
}

static bool take_count(const char **text, double *count)
{
    const char *end = numeral_take(*text, true, count);
    if (end != NULL)
        *text = end + strspn(end, " ");
    return end != NULL;
}

bool shape_parse(const char *text, shape_t *shape, failure_t *failure)
{
    const char *at = text;
    double sockets = 1;
    double cores = 1;
    double threads = 1;

    bool ok = take_count(&at, &sockets);
    const bool plain = ok && *at == '\0';
    ok = ok && (plain || (take_times(&at) && take_count(&at, &cores) && take_times(&at) &&
                          take_count(&at, &threads) && *at == '\0'));
    if (!ok)
        return fail(failure, FAILURE_INPUT,
                    "the machine \"%.60s\" is neither a vCPU count nor sockets x cores per socket "
                    "x threads per core, such as 2x64x2",
                    text);

    const double cpus = sockets * cores * threads;
    if (cpus < 1 || cpus > SCENARIO_MAX_CPUS)
        return fail(failure, FAILURE_INPUT,
                    "the machine \"%.60s\" must have from 1 to %d hardware threads", text,
                    SCENARIO_MAX_CPUS);
    if (plain) {
        /*
         * Assume that a cloud's vCPUs are hyperthreads, two to a core, unless they are few or odd.
         */
        threads = cpus > 2 && (int)cpus % 2 == 0 ? 2 : 1;
        cores = cpus / threads;
        sockets = 1;
    }
    *shape = (shape_t){(int)sockets, (int)cores, (int)threads, {""}};
    if (plain)
        (void)snprintf(shape->name.text, sizeof shape->name.text, "%d", (int)cpus);
    else
        shape->name = shape_format(shape);
    return value_check(setting(SETTING_SOCKETS), sockets, failure) &&
           value_check(setting(SETTING_THREADS_PER_CORE), threads, failure);
}

word_t shape_format(const shape_t *shape)
{
    word_t word;

    (void)snprintf(word.text, sizeof word.text, "%dx%dx%d", shape->sockets, shape->cores_per_socket,
                   shape->threads_per_core);
    return word;
}

bool shape_add_to_layer(const shape_t *shape, layer_t *layer, failure_t *failure)
{
    const place_t nowhere = {0};
    return layer_add_value(layer, SETTING_SOCKETS, shape->sockets, nowhere, failure) &&
           layer_add_value(layer, SETTING_CORES_PER_SOCKET, shape->cores_per_socket, nowhere,
                           failure) &&
           layer_add_value(layer, SETTING_THREADS_PER_CORE, shape->threads_per_core, nowhere,
                           failure);
}
