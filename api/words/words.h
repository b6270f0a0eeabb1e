/* Advice in sentences. Every command, the library's rows and the pages get theirs from here. */
#ifndef WALSIM_API_WORDS_WORDS_H
#define WALSIM_API_WORDS_WORDS_H

#include "base/cell.h"
#include "base/spelling.h"
#include "sim/advice/across.h"
#include "sim/advice/compare.h"
#include "sim/explain/explain.h"
#include "sim/stats/evidence.h"

/* Some whole sentences, or "". */
typedef struct {
    char text[1536];
} passage_t;

/* Adds to a passage. */
#define SAY(passage, ...) append_text((passage).text, sizeof(passage).text, __VA_ARGS__)

/* gains.c: such as "-3% to +25%". */
phrase_t gain_range_phrase(gain_t gain);

/* A gain with its range, such as "+11% (-3% to +25%)". */
phrase_t gain_phrase(gain_t gain);

/* A chance in percent, which is never given as certain. */
double chance_percent(double chance);

/* A chance that people see in that way. */
cell_t cell_chance(double chance);

/* What a range decides, with a space before it. `change` names the change. */
passage_t deciding_range_passage(const deciding_range_t *deciding_range, const char *change);

/* What a patch does to the throughput, and whether that is worth a rebuild. */
passage_t comparison_passage(const scenario_t *patch, const comparison_t *comparison);

/* What a gain rests on, and the settings that it depends on. */
passage_t sensitivity_passage(const sensitivity_t *sensitivity);

/* The same for the gain that an explanation turns on, and in more detail where its variance is
 * from. */
passage_t decisive_passage(const explanation_t *explanation);
passage_t variance_passage(const explanation_t *explanation);

/* Those settings, with spaces between them; "model" for its own error, and "costs" for the rest. */
phrase_t sensitivity_names(const sensitivity_t *sensitivity);

/* How to find out a setting's real value. */
const char *measuring_phrase(setting_id_t id);

/* advice.c: such as "1 lock" or "8 clients". */
phrase_t count_phrase(int count, const char *noun);

/* The verdict on the lock count alone. The present limit may have been named already. */
passage_t locks_passage(const recommendation_t *recommendation, bool names_limit);

/* The verdict with what else is worth knowing. */
passage_t advice_passage(const recommendation_t *recommendation);

/* What the verdict rests on, and what its gain depends on. */
passage_t trust_passage(const recommendation_t *recommendation);

passage_t across_passage(const across_t *across, const scenario_t *cases, size_t count);

/* The advice in a few words, such as "Use 64 locks". */
phrase_t headline_phrase(const recommendation_t *recommendation);

/* reasons.c: why that is the advice, and in two or three sentences how far to trust it. */
passage_t reason_passage(const recommendation_t *recommendation);
passage_t brief_trust_passage(const recommendation_t *recommendation);

/* limits.c: a result's throughput and its limit, with the measured TPS unless that is NAN. */
passage_t throughput_passage(const result_t *result, double measured);
passage_t result_passage(const result_t *result);

/* What limits the throughput of an explanation's server, and what helps. */
passage_t limit_passage(const explanation_t *explanation);
passage_t remedy_passage(const explanation_t *explanation);

/* evidence.c: a conflict as a clause; in full, with what to do; and as the reason for no advice. */
phrase_t conflict_phrase(const conflict_t *conflict);
passage_t conflict_passage(const conflict_t *conflict);
passage_t no_verdict_passage(const conflict_t *conflict);

/* administration.c: the statement that makes a change, or "" if none does. */
phrase_t alter_system_phrase(const remedy_t *remedy);

/* What follows "the risk is that", or NULL. */
const char *risk_phrase(const remedy_t *remedy);

/* What a change takes: "reload", "restart", or as effort_name. */
const char *step_phrase(const remedy_t *remedy);

/* What it does to a server that keeps up, what it takes, and its risk. */
passage_t latency_passage(const explanation_t *explanation, const remedy_t *remedy);

/* These have a space before them, or are "". */
passage_t how_to_passage(const remedy_t *remedy);
passage_t headroom_passage(const result_t *result);

#endif
