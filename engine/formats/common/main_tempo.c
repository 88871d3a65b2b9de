#include "formats/common/main_tempo.h"

int nf_stints_by_bpm(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_stint *)a)->bpm, ((const nf_stint *)b)->bpm);
}

double nf_main_tempo(nf_stints stints, nf_comparison *order, double if_empty)
{
    NF_SORT(stints, order);
    nf_stint longest = {if_empty, -INFINITY};
    nf_stint total = {0};
    NF_EACH (const nf_stint, next, stints) {
        if (next == stints.items || order(next, &total) != 0) {
            total = (nf_stint){next->bpm, 0};
        }
        total.length += next->length;
        longest = total.length > longest.length ? total : longest;
    }
    free(stints.items);
    return longest.bpm;
}
