/* The settings that a gain hangs on, for a sceptic to change. */
#include "render/answer.h"

#include <math.h>

static bool print_influences(const output_t *out, const sensitivity_t *sensitivity,
                             failure_t *failure)
{
    output_table_t table = {0};

    for (int i = 0; i < sensitivity->count; i++) {
        const influence_t *influence = &sensitivity->influences[i];
        const setting_id_t id = influence->range.id;

        table_add_row(&table);
        table_put(&table, NULL, "setting", cell_text(setting(id)->name));
        table_put(&table, NULL, "value", cell_value(id, influence->value));
        table_put(&table, NULL, "low", cell_value(id, influence->range.low));
        table_put(&table, NULL, "high", cell_value(id, influence->range.high));
        table_put(&table, NULL, "effect", cell_gain(influence->effect));
    }
    return print_table(out, &table, failure);
}

bool print_sensitivity(const output_t *out, const explanation_t *explanation, catalog_t *catalog,
                       failure_t *failure)
{
    const scenario_t *scenario = &explanation->advice.present;

    print_scenario(out, scenario, NULL);
    print_gap(out);
    print_paragraph(out, "%s", locks_passage(&explanation->advice).text);
    if (explanation->decisive == NO_CANDIDATE)
        return true;

    const remedy_t *what_if = &explanation->what_ifs.list[explanation->decisive];
    const sensitivity_t *sensitivity = &explanation->sensitivities[explanation->decisive];
    if (isnan(sensitivity->model_share) && sensitivity->count == 0)
        return true;

    passage_t variance = {""};
    if (!isnan(sensitivity->model_share))
        SAY(variance,
            " Of its variance, %s is the model's own error, and the rest comes from costs and "
            "settings that are not known.",
            cell_for_people(cell_share(sensitivity->model_share)).text);
    print_gap(out);
    print_paragraph(
        out, "The gain that matters most here is that of %s: %s.%s %s", what_if->label.text,
        gain_phrase(what_if->gain).text, variance.text,
        sensitivity->count > 0
            ? "Here are the costs that stand out, and any ranges that you gave:"
            : "None of them stands out from the simulation's own noise, so a part of this range "
              "may be that noise.");
    if (sensitivity->count == 0)
        return true;
    print_gap(out);
    if (!print_influences(out, sensitivity, failure))
        return false;
    print_gap(out);
    print_paragraph(out, "A cost lies between low and high nine times in ten. Effect is how the "
                         "gain changes from low to high, in points. Give a setting as an option to "
                         "see the answer with another value.");
    for (int i = 0; i < sensitivity->count; i++) {
        const setting_id_t id = sensitivity->influences[i].range.id;

        print_gap(out);
        print_paragraph(out, "%s: %s. Its source: %s. To know it, %s.", setting(id)->name,
                        setting(id)->help, setting_source(catalog, scenario, id),
                        measuring_phrase(id));
    }
    return true;
}
