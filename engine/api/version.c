#include "notefall/version.h"

const char *notefall_version(void)
{
    return NOTEFALL_VERSION;
}
