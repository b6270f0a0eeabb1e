
#include "api/goals/validate/suite.h"

#include <string.h>

#include "api/words/words.h"
#include "base/io/output_file.h"
#include "calibrate/validate/estimation.h"

bool suite_leaves_out(const suite_t *suite, size_t index)
{
    return suite->is_estimated || discrepancy_leaves_out(suite->sets[index].testbed.text);
}

phrase_t suite_set_name(const suite_t *suite, size_t index)
{
    const data_set_t *set = &suite->sets[index];
    bool is_shared = false;
    phrase_t name = {""};

    for (size_t i = 0; i < suite->count; i++)
        is_shared |= i != index && strcmp(suite->sets[i].name, set->name) == 0;
    SAY(name, "%s%s%s", is_shared ? set->group : "", is_shared ? "-" : "", set->name);
    return name;
}

static bool has_any(const validation_t *validation, size_t among, gain_kind_t kind)
{
    const gain_checks_t *checks =
        kind == GAINS_FITTED ? &validation->fitted : &validation->unfitted;

    if (!counts_in_summary(validation, among))
        return false;
    for (size_t i = 0; kind != GAINS_COUNT && i < checks->gain_count; i++)
        if (checks->gains[i].is_what_if == (kind == GAINS_WHAT_IFS))
            return true;
    return kind == GAINS_COUNT && validation->outcomes != NULL;
}

size_t suite_machines(const suite_t *suite, size_t first, size_t count, gain_kind_t kind)
{
    size_t machines = 0;

    for (size_t i = first; i < first + count; i++) {
        bool is_new = has_any(&suite->validations[i], count, kind);

        for (size_t j = first; j < i; j++)
            is_new &= !has_any(&suite->validations[j], count, kind) ||
                      !data_sets_share_testbed(&suite->sets[i], &suite->sets[j]);
        machines += is_new;
    }
    return machines;
}

/* The name becomes a string of C, so any character that could end one is written as a number. */
static void write_row(FILE *stream, const char *without, discrepancy_t discrepancy)
{
    fputs("DISCREPANCY(\"", stream);
    for (; *without != '\0'; without++)
        fprintf(stream, strchr(NAME_CHARACTERS "-. ", *without) != NULL ? "%c" : "\\%03o",
                (unsigned char)*without);
    fputc('"', stream);
    for (term_t term = 0; term < TERM_COUNT; term++)
        fprintf(stream, ", %.3f", discrepancy.scale[term]);
    fputs(")\n", stream);
}

bool suite_write_discrepancy(const suite_t *suite, const char *path, failure_t *failure)
{
    output_file_t file;

    if (!output_file_open(&file, path, failure))
        return false;
    fputs(
        "/*\n"
        " * The parameters of the model's own error, as walsim validate --estimate wrote them. "
        "The\n"
        " * first row is from all machines, and each other leaves out the one that it names. Then\n"
        " * come the scales of the terms in sim/stats/discrepancy.h, in their order.\n"
        " */\n"
        "/* clang-format off */\n",
        file.stream);
    write_row(file.stream, "", suite->discrepancies[suite->count]);
    for (size_t i = 0; i < suite->count; i++)
        if (data_set_is_first_of_testbed(suite->sets, i))
            write_row(file.stream, suite->sets[i].testbed.text, suite->discrepancies[i]);
    return output_file_commit(&file, failure);
}

bool suite_judge(suite_t *suite, failure_t *failure)
{
    for (size_t i = 0; i <= suite->count; i++) {
        const char *without = i < suite->count ? suite->sets[i].testbed.text : "";
        discrepancy_t *discrepancy = &suite->discrepancies[i];

        *discrepancy = discrepancy_shipped(without);
        if ((suite->is_estimated &&
             !discrepancy_estimate(suite->sets, suite->validations, suite->count, without,
                                   discrepancy, failure)) ||
            (i < suite->count && !validation_judge(&suite->validations[i], *discrepancy)))
            return false;
    }
    return true;
}
