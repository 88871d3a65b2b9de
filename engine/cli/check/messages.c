// Lists a file's problems, but not so many of one kind that they hide the rest.
#include "cli/check/check_context.h"

#include "cli/check/excerpt.h"

#define READING "reading"

static bool same_but_for_numbers(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

// Counts a problem. If there are `most` like it already, it only adds to the last one's tally.
static bool admit(nf_check_context *p, nf_severity severity, const char *kind, const char *message,
                  size_t max)
{
    nf_check_results *check = p->check;
    check->counts[severity]++;
    for (size_t i = p->first_remark, alike = 0; i < check->remarks.count; i++) {
        nf_check_message *other = &check->remarks.items[i];
        alike += strcmp(other->kind, kind) == 0 &&
                 (!message || same_but_for_numbers(other->problem.message, message));
        if (alike == max) {
            other->more++;
            return false;
        }
    }
    return true;
}

// Takes the message.
static void list(nf_check_context *p, nf_severity severity, const char *kind, nf_location at,
                 char *message)
{
    NF_PUSH(p->check->remarks,
            (nf_check_message){
                {severity, nf_string_copy(at.file), at.line, at.column, message},
                kind,
                nf_excerpt(&p->source, at.file == p->source.name ? at.line : 0, at.column),
                0});
}

bool nf_check_count_warning(nf_check_context *p, const char *kind, size_t max)
{
    return admit(p, NF_WARNING, kind, NULL, max);
}

void nf_check_list_warning(nf_check_context *p, const char *kind, size_t offset, char *message)
{
    const nf_location at = offset == NF_NOWHERE ? (nf_location){.file = p->source.name}
                                                : nf_source_locate(&p->source, offset);
    list(p, NF_WARNING, kind, at, message);
}

void nf_check_warn(nf_check_context *p, const char *kind, size_t offset, char *message)
{
    if (nf_check_count_warning(p, kind, NF_MAX_ALIKE)) {
        nf_check_list_warning(p, kind, offset, message);
    } else {
        free(message);
    }
}

void nf_check_add_problems(nf_check_context *p, nf_problems *problems)
{
    NF_EACH (const nf_problem, problem, problems->list) {
        const bool is_here = p->path && strcmp(problem->file, p->path) == 0;
        const nf_location at = {is_here ? p->source.name : problem->file, problem->line,
                                problem->column};
        if (admit(p, problem->severity, READING, problem->message, NF_MAX_ALIKE)) {
            list(p, problem->severity, READING, at, nf_string_copy(problem->message));
        }
    }
    for (nf_severity severity = NF_WARNING; severity <= NF_ERROR; severity++) {
        p->check->counts[severity] +=
            NF_MAX(problems->counts[severity], NF_MAX_PROBLEMS) - NF_MAX_PROBLEMS;
    }
    nf_problems_clear(problems);
}

static int by_place(const void *left, const void *right)
{
    const nf_problem *a = &((const nf_check_message *)left)->problem;
    const nf_problem *b = &((const nf_check_message *)right)->problem;
    return a->line != b->line ? NF_COMPARE(a->line, b->line) : NF_COMPARE(a->column, b->column);
}

void nf_check_sort_messages(nf_check_context *p)
{
    const size_t count = p->check->remarks.count - p->first_remark;
    if (count > 0) {
        nf_sort(p->check->remarks.items + p->first_remark, count, sizeof(nf_check_message),
                by_place);
    }
}
