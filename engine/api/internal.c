#include "api/internal.h"

#include "judge/judge.h"

#include <string.h>

static notefall_error *error_from(const nf_problem *problem)
{
    notefall_error *error = NF_NEW(notefall_error);
    error->message = nf_string_copy(problem->message);
    error->file = strcmp(problem->file, NF_NO_FILE) != 0 ? nf_string_copy(problem->file) : NULL;
    error->line = problem->line;
    error->column = problem->column;
    return error;
}

bool nf_api_finish(bool ok, nf_problems *problems, notefall_error **error)
{
    if (error) {
        *error = ok ? NULL : error_from(nf_problems_worst(problems));
    }
    nf_problems_clear(problems);
    return ok;
}

nf_text nf_api_describe(const nf_problems *problems)
{
    nf_text text = {0};
    nf_text_add(&text, "");
    NF_EACH (const nf_problem, problem, problems->list) {
        nf_problem_describe(problem, &text);
        nf_text_add(&text, "\n");
    }
    if (problems->unlisted > 0) {
        nf_text_printf(&text, NF_NO_FILE ": warning: %zu more are not shown\n", problems->unlisted);
    }
    return text;
}

bool nf_api_check_rate(double rate, nf_problems *problems)
{
    return (rate >= NF_MIN_RATE && rate <= NF_MAX_RATE) ||
           nf_fail(problems, NULL, "the rate must be from %g to %g, not %g", NF_MIN_RATE,
                   NF_MAX_RATE, rate);
}

bool nf_api_copy_bytes(const char *name, const void *bytes, size_t size, size_t limit_mib,
                       nf_text *out, nf_problems *problems)
{
    if (!name || !*name) {
        return nf_fail(problems, NULL, "no file was named");
    }
    if (size > limit_mib << 20) {
        return nf_fail(problems, name, "this is larger than the limit of %zu MiB", limit_mib);
    }
    nf_text_add_bytes(out, size ? bytes : "", size);
    return true;
}
