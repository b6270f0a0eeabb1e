#include "scenario/loader.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/spelling.h"

const char *preset_kind_name(preset_kind_t kind)
{
    return kind == PRESET_MACHINE ? "machine" : "workload";
}

static bool locate_shape(const char *name, location_t *location, failure_t *failure)
{
    const shape_t *shape = &location->shape;
    if (!shape_parse(name, &location->shape, failure))
        return false;
    location->kind = LOCATION_SHAPE;
    (void)snprintf(location->name, sizeof location->name, "%s", shape->name.text);
    location->identity = shape_format(shape);
    return true;
}

static bool fail_unknown(const loader_t *loader, preset_kind_t kind, const char *name,
                         failure_t *failure)
{
    const char *noun = preset_kind_name(kind);
    if (strchr(name, '/') != NULL)
        return fail(failure, FAILURE_INPUT, "cannot read the %s file \"%.400s\": %s", noun, name,
                    strerror(errno));

    if (kind == PRESET_MACHINE && is_meant_as_instance(name))
        return instance_fail_unknown(name, failure);

    nearest_t nearest = {.word = name};
    for (size_t i = 0; i < loader->shipped_count[kind]; i++)
        nearest_offer(&nearest, loader->shipped[kind][i].text);
    for (const definition_t *each = loader->definitions; each != NULL; each = each->older)
        if (each->kind == kind)
            nearest_offer(&nearest, each->name.text);
    if (kind == PRESET_MACHINE)
        nearest_offer(&nearest, "host");

    const bool is_pgbench = kind == PRESET_WORKLOAD && same_name(name, "pgbench");
    return fail(failure, FAILURE_INPUT,
                "unknown %s \"%.200s\": it is not a preset (see `walsim list %ss`)%s or a file%s",
                noun, name, noun, kind == PRESET_MACHINE ? ", a shape such as 2x64x2," : "",
                did_you_mean(is_pgbench ? "tpcb" : nearest.best).text);
}

bool locate(const loader_t *loader, preset_kind_t kind, const char *name, place_t place,
            location_t *location, failure_t *failure)
{
    *location = (location_t){.kind = LOCATION_FILE};

    for (const definition_t *each = loader->definitions; each != NULL; each = each->older) {
        if (each->kind != kind || !same_name(name, each->name.text))
            continue;
        *location = (location_t){.kind = LOCATION_TEXT, .text = each->text};
        (void)snprintf(location->name, sizeof location->name, "%s", each->name.text);
        (void)snprintf(location->identity.text, sizeof location->identity.text, "text %p",
                       (const void *)each);
        return true;
    }

    for (size_t i = 0; i < loader->shipped_count[kind]; i++) {
        if (!same_name(name, loader->shipped[kind][i].text))
            continue;
        location->kind = LOCATION_SHIPPED;
        (void)snprintf(location->name, sizeof location->name, "%s", loader->shipped[kind][i].text);
        return loader->find(loader, kind, place, location) ||
               fail_unknown(loader, kind, location->path, failure);
    }
    if (kind == PRESET_MACHINE && same_name(name, "host")) {
        *location = (location_t){.kind = LOCATION_HOST, .name = "host", .identity = {"host"}};
        return true;
    }
    if (kind == PRESET_MACHINE && instance_find(name, &location->instance)) {
        location->kind = LOCATION_INSTANCE;
        location->identity = location->instance.shape.name;
        (void)snprintf(location->name, sizeof location->name, "%s", location->identity.text);
        return true;
    }
    const bool shaped = kind == PRESET_MACHINE && is_meant_as_shape(name);
    if (shaped && locate_shape(name, location, failure))
        return true;

    (void)snprintf(location->name, sizeof location->name, "%s", name);
    return loader->find(loader, kind, place, location) ||
           (!shaped && fail_unknown(loader, kind, name, failure));
}
