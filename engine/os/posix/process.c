#include "os/process.h"

int nf_process_run(int (*run)(int argc, char **argv), int argc, char **argv)
{
    return run(argc, argv);
}

void nf_process_show_failure(const nf_problem *problem)
{
    (void)problem; // A process always has a standard error here; a desktop sends it to its log.
}

char *nf_environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? nf_string_copy(value) : NULL;
}

char *nf_registry_text(const char *key, const char *name)
{
    (void)key;
    (void)name;
    return NULL;
}
