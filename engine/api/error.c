#include "api/internal.h"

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
