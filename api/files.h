/* The files that a question reads and writes. In a browser, only texts can be read. */
#ifndef WALSIM_API_FILES_H
#define WALSIM_API_FILES_H

#include "api/question.h"
#include "formats/overwrite.h"

/* Reads an input, be it a file or a text. After a failure there is nothing to free. */
bool input_read(const question_t *question, const input_t *input, text_t *text, failure_t *failure);

/* What messages call it. */
const char *input_name(const input_t *input);

/* Whether an input is this ordinary file, under any name. */
bool question_has_input(const question_t *question, const char *path);

/* As overwrite_check, with the option force. An input is never replaced. A NULL path passes. */
bool question_check_output(const question_t *question, const char *path, file_kind_t kind,
                           failure_t *failure);

#endif
