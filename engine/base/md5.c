#include "base/md5.h"

#include "base/text.h"

#include <md5.h>

nf_md5 nf_md5_of(const void *bytes, size_t size)
{
    nf_md5 md5;
    MD5Data(size ? bytes : "", size, md5.hex);
    return md5;
}

bool nf_md5_parse(const char *text, size_t size, nf_md5 *out)
{
    nf_md5 md5 = {{0}};
    if (size != sizeof md5.hex - 1) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        md5.hex[i] = nf_lower(text[i]);
        if (!nf_is_digit(md5.hex[i]) && (md5.hex[i] < 'a' || md5.hex[i] > 'f')) {
            return false;
        }
    }
    *out = md5;
    return true;
}
