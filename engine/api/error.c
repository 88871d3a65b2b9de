#include "api/internal.h"

struct notefall_error {
    char *message, *file;
    int line, column;
};

static notefall_error *error_from(const nf_problem *problem)
{
    notefall_error *error = NF_NEW(notefall_error);
    error->message = nf_string_copy(problem->message);
    error->file = strcmp(problem->file, NF_NO_FILE) != 0 ? nf_string_copy(problem->file) : NULL;
    error->line = problem->line;
    error->column = problem->column;
    return error;
}

void nf_api_finish(bool ok, nf_problems *problems, notefall_error **error)
{
    if (error) {
        *error = ok ? NULL : error_from(nf_problems_worst(problems));
    }
    nf_problems_clear(problems);
}

const char *notefall_error_message(const notefall_error *error)
{
    return error->message;
}

const char *notefall_error_file(const notefall_error *error)
{
    return error->file;
}

int notefall_error_line(const notefall_error *error)
{
    return error->line;
}

int notefall_error_column(const notefall_error *error)
{
    return error->column;
}

void notefall_error_free(notefall_error *error)
{
    if (error) {
        free(error->message);
        free(error->file);
        free(error);
    }
}
