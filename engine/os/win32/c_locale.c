#include "os/c_locale.h"

#include "base/text.h"

#include <locale.h>

// msvcrt.dll has no locale for one thread, so the whole process is switched. That happens only in a
// host which shares that runtime with us (MSVC's programs do not) and has chosen a decimal comma.
nf_locale *nf_c_locale_enter(void)
{
    if (strcmp(localeconv()->decimal_point, ".") == 0) {
        return NULL;
    }
    char *before = nf_string_copy(setlocale(LC_NUMERIC, NULL));
    setlocale(LC_NUMERIC, "C");
    return (nf_locale *)before;
}

void nf_c_locale_leave(nf_locale *before)
{
    if (before) {
        setlocale(LC_NUMERIC, (const char *)before);
        free(before);
    }
}
