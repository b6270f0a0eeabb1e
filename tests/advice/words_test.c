/* A sentence says what its figures say, also at their extremes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#undef fail

#include "api/words/words.h"

static passage_t say_share(double model_share)
{
    explanation_t *explanation = calloc(1, sizeof *explanation);

    assert_non_null(explanation);
    explanation->sensitivities[0].model_share = model_share;

    const passage_t passage = variance_passage(explanation);
    free(explanation);
    return passage;
}

static void the_models_share_may_be_none_or_all(void **state)
{
    (void)state;
    assert_non_null(strstr(say_share(0.001).text, "accounts for 0% of"));
    assert_non_null(strstr(say_share(0.4).text, "for 40% of that uncertainty. The rest"));
    assert_non_null(strstr(say_share(1).text, "accounts for all of"));
    assert_null(strstr(say_share(1).text, "The rest"));
}

static passage_t say_gain(double likeliest, double expected)
{
    const comparison_t comparison = {
        .gain = {.value = likeliest, .low = -0.3, .high = 0.3, .expected = expected}};

    return comparison_passage(&(scenario_t){.value[SETTING_LOCKS] = STOCK_LOCKS}, &comparison);
}

static void a_patch_is_called_slower_only_beside_a_loss(void **state)
{
    (void)state;
    assert_non_null(
        strstr(say_gain(-0.1, -0.1).text, "is slower: it changes the throughput by -10%"));
    assert_null(strstr(say_gain(0.02, -0.1).text, "slower"));
    assert_non_null(strstr(say_gain(0.02, -0.1).text, "is lower, so its mean is -10%"));
    assert_non_null(strstr(say_gain(0.02, 0.1).text, "is higher, so its mean is +10%"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_models_share_may_be_none_or_all),
        cmocka_unit_test(a_patch_is_called_slower_only_beside_a_loss),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
