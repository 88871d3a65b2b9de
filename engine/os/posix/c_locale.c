#include "os/c_locale.h"

#include "base/memory.h"

#include <locale.h>

nf_locale *nf_c_locale_enter(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        nf_out_of_memory();
    }
    return (nf_locale *)uselocale(plain);
}

void nf_c_locale_leave(nf_locale *before)
{
    freelocale(uselocale((locale_t)before));
}
