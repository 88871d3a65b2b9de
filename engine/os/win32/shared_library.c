#include "os/shared_library.h"

#include "base/text.h"

#include <windows.h>

nf_shared_library *nf_shared_library_load(const char *name, int version)
{
    char *file = nf_string_printf("%s-%d.dll", name, version);
    HMODULE library = LoadLibraryA(file);
    free(file);
    return (nf_shared_library *)library;
}

nf_any_function *nf_shared_library_function(nf_shared_library *library, const char *name)
{
    return library ? (nf_any_function *)GetProcAddress((HMODULE)library, name) : NULL;
}
