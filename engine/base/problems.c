#include "base/problems.h"

#include <stdio.h>

bool nf_problems_have_room(const nf_problems *problems, nf_severity severity)
{
    return problems && problems->counts[severity] < NF_MAX_PROBLEMS;
}

// A field that several charts share is read once for each, but its mistake is made only once.
static bool is_listed(const nf_problems *problems, const nf_problem *problem)
{
    NF_EACH (const nf_problem, other, problems->list) {
        if (other->line == problem->line && other->column == problem->column &&
            strcmp(other->file, problem->file) == 0 &&
            strcmp(other->message, problem->message) == 0) {
            return true;
        }
    }
    return false;
}

static void free_problem(nf_problem *problem)
{
    free(problem->file);
    free(problem->message);
}

void nf_problems_add(nf_problems *problems, nf_severity severity, nf_location where,
                     const char *format, va_list arguments)
{
    if (!problems) {
        return;
    }
    bool room = nf_problems_have_room(problems, severity);
    problems->counts[severity]++;
    if (!room) {
        problems->unlisted++;
        return;
    }
    nf_text message = {0};
    nf_text_vprintf(&message, format, arguments);
    nf_problem problem = {severity, nf_string_copy(where.file ? where.file : NF_NO_FILE),
                          where.line, where.column, message.items};
    if (is_listed(problems, &problem)) {
        free_problem(&problem);
    } else {
        NF_PUSH(problems->list, problem);
    }
}

bool nf_fail_at(nf_problems *problems, nf_location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    nf_problems_add(problems, NF_ERROR, where, format, arguments);
    va_end(arguments);
    return false;
}

void nf_warn_at(nf_problems *problems, nf_location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    nf_problems_add(problems, NF_WARNING, where, format, arguments);
    va_end(arguments);
}

const nf_problem *nf_problems_worst(const nf_problems *problems)
{
    NF_EACH (const nf_problem, problem, problems->list) {
        if (problem->severity == NF_ERROR) {
            return problem;
        }
    }
    return problems->list.count ? problems->list.items : NULL;
}

void nf_problem_describe(const nf_problem *problem, nf_text *out)
{
    nf_text_add_printable(out, problem->file);
    if (problem->line > 0) {
        nf_text_printf(out, ":%d:%d", problem->line, problem->column);
    }
    nf_text_add(out, problem->severity == NF_ERROR ? ": error: " : ": warning: ");
    nf_text_add_printable(out, problem->message);
}

void nf_problem_print(const nf_problem *problem)
{
    nf_text line = {0};
    nf_problem_describe(problem, &line);
    fprintf(stderr, "%s\n", line.items);
    fflush(stderr); // On Windows it is buffered.
    free(line.items);
}

void nf_problems_print(const nf_problems *problems)
{
    NF_EACH (const nf_problem, problem, problems->list) {
        nf_problem_print(problem);
    }
    if (problems->unlisted > 0) {
        fprintf(stderr, NF_NO_FILE ": %zu more problems are not shown\n", problems->unlisted);
    }
}

void nf_problems_move_as_warnings(nf_problems *from, nf_problems *to)
{
    NF_EACH (nf_problem, problem, from->list) {
        problem->severity = NF_WARNING;
    }
    nf_problems_move(from, to);
}

void nf_problems_move(nf_problems *from, nf_problems *to)
{
    NF_EACH (const nf_problem, problem, from->list) {
        nf_location where = {problem->file, problem->line, problem->column};
        if (problem->severity == NF_ERROR) {
            nf_fail_at(to, where, "%s", problem->message);
        } else {
            nf_warn_at(to, where, "%s", problem->message);
        }
    }
    if (to) {
        to->unlisted += from->unlisted;
    }
    nf_problems_clear(from);
}

void nf_problems_clear(nf_problems *problems)
{
    NF_EACH (nf_problem, problem, problems->list) {
        free_problem(problem);
    }
    free(problems->list.items);
    *problems = (nf_problems){0};
}
