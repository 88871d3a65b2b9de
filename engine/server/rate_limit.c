#include "server/rate_limit.h"

#include "base/hash.h"
#include "base/random.h"

bool nf_rate_limit_take(nf_rate_limit *limit, const char *key, double cost, int64_t now_us)
{
    nf_random mixer = {nf_hash_string(limit->secret, key)};
    int64_t *full_at_us = &limit->full_at_us[nf_random_next(&mixer) % NF_RATE_SLOTS];
    nf_mutex_lock(&limit->lock);
    const int64_t after_us = NF_MAX(*full_at_us, now_us) + nf_us(cost / limit->per_second);
    const bool is_allowed = after_us - now_us <= nf_us(limit->burst / limit->per_second);
    *full_at_us = is_allowed ? after_us : *full_at_us;
    nf_mutex_unlock(&limit->lock);
    return is_allowed;
}
