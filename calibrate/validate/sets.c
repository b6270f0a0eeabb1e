/* Lists the runs files in the paths that the user gave. */
#include "calibrate/validate/sets.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* Where the last part of the first `length` bytes of a path starts. */
static size_t last_part(const char *path, size_t length)
{
    while (length > 0 && path[length - 1] != '/')
        length--;
    return length;
}

static bool add_file(data_sets_t *sets, const char *path, failure_t *failure)
{
    data_set_t *larger = realloc(sets->sets, (sets->count + 1) * sizeof *larger);
    size_t name = last_part(path, strlen(path));
    size_t group_end = name;

    if (larger == NULL)
        return fail_no_memory(failure);
    sets->sets = larger;
    while (group_end > 0 && path[group_end - 1] == '/')
        group_end--;

    data_set_t *set = &larger[sets->count++];
    set->testbed = (word_t){""};
    set->is_excluded = false;
    size_t group = last_part(path, group_end);
    snprintf(set->path, sizeof set->path, "%s", path);
    snprintf(set->name, sizeof set->name, "%s", path + name);
    snprintf(set->group, sizeof set->group, "%.*s", (int)(group_end - group), path + group);

    char *extension = strrchr(set->name, '.');
    if (extension != NULL && extension > set->name)
        *extension = '\0';
    return true;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Takes the entries that scandir gave, and frees them. */
static bool add_entries(data_sets_t *sets, const char *directory, struct dirent **entries,
                        int count, bool descend, failure_t *failure)
{
    bool ok = true;

    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *extension = strrchr(name, '.');
        bool wanted = ok && *name != '.';
        struct dirent **inner = NULL;
        char path[PATH_MAX];

        snprintf(path, sizeof path, "%s/%s", directory, name);
        int inner_count = wanted && descend ? scandir(path, &inner, NULL, by_name) : -1;
        if (inner_count >= 0)
            ok = add_entries(sets, path, inner, inner_count, false, failure);
        else if (wanted && descend && errno == ENOMEM)
            ok = fail_no_memory(failure);
        else if (wanted && extension != NULL && strcasecmp(extension, ".csv") == 0)
            ok = add_file(sets, path, failure);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool data_sets_add(data_sets_t *sets, const char *path, failure_t *failure)
{
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, by_name);
    size_t before = sets->count;

    if (count < 0)
        return errno == ENOMEM ? fail_no_memory(failure) : add_file(sets, path, failure);
    if (!add_entries(sets, path, entries, count, true, failure))
        return false;
    return sets->count > before || fail(failure, FAILURE_INPUT, "%s holds no CSV file", path);
}

static bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;

    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                 first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

bool data_sets_hold(const data_sets_t *sets, const char *path)
{
    for (size_t i = 0; i < sets->count; i++)
        if (same_file(sets->sets[i].path, path))
            return true;
    return false;
}

bool data_sets_share_testbed(const data_set_t *a, const data_set_t *b)
{
    return strcmp(a->testbed.text, b->testbed.text) == 0;
}

bool data_set_is_first_of_testbed(const data_set_t *sets, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (data_sets_share_testbed(&sets[i], &sets[index]))
            return false;
    return true;
}

void data_sets_free(data_sets_t *sets)
{
    free(sets->sets);
    *sets = (data_sets_t){0};
}
