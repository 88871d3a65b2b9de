#include "os/shared_library.h"

#include "base/text.h"

#include <dlfcn.h>

nf_shared_library *nf_shared_library_load(const char *name, int version)
{
    char *file = nf_string_printf("lib%s.so.%d", name, version);
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    free(file);
    return library;
}

nf_any_function *nf_shared_library_function(nf_shared_library *library, const char *name)
{
    const union {
        void *object;
        nf_any_function *function;
    } symbol = {library ? dlsym(library, name) : NULL}; // ISO C has no cast between the two.
    return symbol.function;
}
