#include "cli/command.h"

static bool list(call_t *call, failure_t *failure)
{
    const char *name = call->operand_count > 1 ? call->operands[1] : NULL;

    call->answer = walsim_list(call->walsim, call->operands[0], name, failure);
    if (call->answer == NULL)
        return false;
    return call_is_for_people(call)
               ? print_list(&call->out, call->answer, call->operands[0], name != NULL, failure)
               : call_print_rows(call, call->answer, failure);
}

const command_t list_command = {
    .name = "list",
    .job = JOB_EXPLORE,
    .summary = "List the machines, workloads, settings or terms, and more",
    .usage = "machines|instances|workloads|settings|columns|steps|terms [NAME] [OPTION]...",
    .description =
        "Lists what there is to choose from, with units, defaults and sources. The instances are "
        "the cloud machines that --machine accepts. The columns are those of a result, the steps "
        "are those that a workload file can have, and the terms are the glossary.\n"
        "Given the name of a machine or a workload, it prints each of its figures, and where that "
        "comes from.",
    .examples = "walsim list machines\n"
                "walsim list machines epyc-7763\n"
                "walsim list settings --format csv",
    .takes = TAKES_FORMAT | TAKES_ENCODING,
    .min_operands = 1,
    .max_operands = 2,
    .operand_choices = "machines instances workloads settings columns steps terms",
    .keeps_operands = true,
    .run = list,
};
