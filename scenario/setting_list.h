/* Lists of settings, and those in which scenarios differ. */
#ifndef WALSIM_SCENARIO_SETTING_LIST_H
#define WALSIM_SCENARIO_SETTING_LIST_H

#include "base/words.h"
#include "scenario/scenario.h"

/* Some settings, in order, each once. Starts out as {0}. */
typedef struct {
    setting_id_t ids[SETTING_COUNT];
    size_t count;
} setting_list_t;

void setting_list_add(setting_list_t *list, setting_id_t id);

bool setting_list_has(const setting_list_t *list, setting_id_t id);

bool same_setting(const scenario_t *a, const scenario_t *b, setting_id_t id);

bool same_scenario(const scenario_t *a, const scenario_t *b);

/* The settings that are not the same in all these scenarios. */
setting_list_t differing_settings(const scenario_t *scenarios, size_t count);

/*
 * A label such as "clients=64 locks=8". It shows the listed settings that came from a row or an
 * option, and the lock count if that is listed.
 */
phrase_t scenario_label(const scenario_t *scenario, const setting_list_t *list);

#endif
