#include "api/goals/measure/login.h"

bool question_login(const question_t *question, target_options_t *target, failure_t *failure)
{
    const char *(*ask_password)(void) = question->walsim->console.password;

    target->login = (login_t){.host = question_option(question, "host"),
                              .port = question_option(question, "port"),
                              .user = question_option(question, "username"),
                              .database = question_option(question, "dbname")};
    if (!login_check(&target->login, failure))
        return false;
    if (!question_flag(question, "password"))
        target->ask_password = ask_password;
    else if (ask_password != NULL)
        target->login.password = ask_password();
    else
        return fail(
            failure, FAILURE_INPUT,
            "the option password needs a console that can ask for one; see walsim_use_console");
    return true;
}
