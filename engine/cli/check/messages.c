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

// Counts a problem. If there are `max` like it already, it adds to the last one's `more` and
// returns false.
static bool count_problem(nf_check_context *context, nf_severity severity, const char *kind,
                          const char *message, size_t max)
{
    nf_check_results *results = context->results;
    results->counts[severity]++;
    for (size_t i = context->first_message, similar = 0; i < results->messages.count; i++) {
        nf_check_message *other = &results->messages.items[i];
        similar += strcmp(other->kind, kind) == 0 &&
                   (!message || same_but_for_numbers(other->problem.message, message));
        if (similar == max) {
            other->more++;
            return false;
        }
    }
    return true;
}

// Takes the message.
static void list_problem(nf_check_context *context, nf_severity severity, const char *kind,
                         nf_location at, char *message)
{
    NF_PUSH(context->results->messages,
            (nf_check_message){{severity, nf_string_copy(at.file), at.line, at.column, message},
                               kind,
                               nf_excerpt(&context->source,
                                          at.file == context->source.name ? at.line : 0, at.column),
                               0});
}

bool nf_check_count_warning(nf_check_context *context, const char *kind, size_t max)
{
    return count_problem(context, NF_WARNING, kind, NULL, max);
}

void nf_check_list_warning(nf_check_context *context, const char *kind, size_t offset,
                           char *message)
{
    const nf_location at = offset == NF_NO_OFFSET ? (nf_location){.file = context->source.name}
                                                  : nf_source_locate(&context->source, offset);
    list_problem(context, NF_WARNING, kind, at, message);
}

void nf_check_warn(nf_check_context *context, const char *kind, size_t offset, char *message)
{
    if (nf_check_count_warning(context, kind, NF_MAX_PER_KIND)) {
        nf_check_list_warning(context, kind, offset, message);
    } else {
        free(message);
    }
}

// A chart does not record where a name was written, so this finds it as a whole value.
static size_t find_name(const nf_check_context *context, const char *name)
{
    const char *text = context->source.text.items;
    for (const char *at = text; *name && (at = strstr(at, name)); at++) {
        if (at > text && strchr("\"':=, \t", at[-1]) && strchr("\"';,\r\n", at[strlen(name)])) {
            return (size_t)(at - text);
        }
    }
    return NF_NO_OFFSET;
}

// Only a warning that is listed is searched for in the text.
void nf_check_warn_at_name(nf_check_context *context, const char *kind, const char *name,
                           char *message)
{
    if (nf_check_count_warning(context, kind, NF_MAX_PER_KIND)) {
        nf_check_list_warning(context, kind, find_name(context, name), message);
    } else {
        free(message);
    }
}

size_t nf_check_find_key(const nf_check_context *context, const char *key)
{
    size_t place = NF_NO_OFFSET;
    int count = 0;
    for (const char *at = context->source.text.items; (at = strchr(at, *key)); at++) {
        if (nf_starts_with_nocase(at, key)) {
            place = (size_t)(at - context->source.text.items);
            count++;
        }
    }
    return count == 1 ? place : NF_NO_OFFSET;
}

void nf_check_add_problems(nf_check_context *context, nf_problems *problems)
{
    NF_EACH (const nf_problem, problem, problems->list) {
        const bool is_here = context->path && strcmp(problem->file, context->path) == 0;
        const nf_location at = {is_here ? context->source.name : problem->file, problem->line,
                                problem->column};
        if (count_problem(context, problem->severity, READING, problem->message, NF_MAX_PER_KIND)) {
            list_problem(context, problem->severity, READING, at, nf_string_copy(problem->message));
        }
    }
    for (nf_severity severity = NF_WARNING; severity <= NF_ERROR; severity++) {
        context->results->counts[severity] +=
            NF_MAX(problems->counts[severity], NF_MAX_PROBLEMS) - NF_MAX_PROBLEMS;
    }
    nf_problems_clear(problems);
}

static int by_position(const void *left, const void *right)
{
    const nf_problem *a = &((const nf_check_message *)left)->problem;
    const nf_problem *b = &((const nf_check_message *)right)->problem;
    return a->line != b->line ? NF_COMPARE(a->line, b->line) : NF_COMPARE(a->column, b->column);
}

void nf_check_sort_messages(nf_check_context *context)
{
    const size_t count = context->results->messages.count - context->first_message;
    if (count > 0) {
        nf_sort(context->results->messages.items + context->first_message, count,
                sizeof(nf_check_message), by_position);
    }
}
