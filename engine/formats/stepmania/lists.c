// The numbers in tags: single ones, and lists of `beat=value`.
#include "base/number.h"
#include "formats/stepmania/reader.h"

enum { MAX_ENTRIES = 1000000 };

void nf_sm_warn(nf_sm_reader *in, nf_sm_tag tag, const char *at, const char *message)
{
    if (!in->warned_of[tag]) {
        nf_source_warn(&in->source, nf_sm_offset(&in->source, at), "#%s %s", in->tag_names[tag],
                       message);
    }
    in->warned_of[tag] = true;
}

// Like StepMania, this takes no notice of what follows a number, such as the "f" of "1.5f".
static bool parse_entry(const char *text, double beats_per_unit, nf_sm_entry *entry)
{
    double beat;
    if (!nf_scan_number(&text, &beat)) {
        return false;
    }
    *entry = (nf_sm_entry){.row = nf_sm_row(beat * beats_per_unit), .is_before_zero = beat < 0};
    size_t count = 0;
    for (double value; count < NF_COUNT(entry->values) && (text = strchr(text, '='));) {
        text = nf_skip_spaces(text + 1);
        if (!nf_scan_number(&text, &value)) {
            break;
        }
        entry->values[count++] = NF_CLAMP(value, -NF_SM_LARGEST_VALUE, NF_SM_LARGEST_VALUE);
    }
    return count > 0;
}

static int by_row(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_sm_entry *)a)->row, ((const nf_sm_entry *)b)->row);
}

void nf_sm_sort_entries(nf_sm_entries *entries)
{
    NF_SORT(*entries, by_row);
}

bool nf_sm_count_entries(nf_sm_reader *in, size_t count, const char *at)
{
    in->entries += count;
    return in->entries <= MAX_ENTRIES ||
           nf_source_error(&in->source, nf_sm_offset(&in->source, at),
                           "the file has more timing changes than the limit of 1,000,000");
}

nf_sm_entries nf_sm_read_list(nf_sm_reader *in, nf_sm_tag tag)
{
    nf_sm_entries entries = {0};
    nf_sm_span list = in->tags.of[tag];
    for (nf_sm_span item; !in->source.errors && nf_sm_next_item(&list, &item);) {
        const char *text = nf_sm_text(item, &in->buffer);
        nf_sm_entry entry;
        if (!*text || !nf_sm_count_entries(in, 1, item.start)) {
            continue;
        }
        if (parse_entry(text, in->is_dwi ? 0.25 : 1, &entry)) {
            NF_PUSH(entries, entry);
        } else {
            nf_sm_warn(in, tag, item.start,
                       "has an entry that is not beat=value; all such are ignored");
        }
    }
    nf_sm_sort_entries(&entries);
    return entries;
}

double nf_sm_read_number(nf_sm_reader *in, nf_sm_tag tag, double fallback)
{
    const char *text = nf_sm_text(in->tags.of[tag], &in->buffer);
    const char *at = in->tags.of[tag].start;
    double value = fallback;
    if (*text && !nf_scan_number(&text, &value)) {
        nf_sm_warn(in, tag, at, "is not a number, so it is ignored");
    } else if (text[0] == ',' && nf_is_digit(text[1])) {
        nf_sm_warn(in, tag, at, "is read only up to its comma; write a point");
    }
    return value;
}

void nf_sm_set(nf_beat_values *list, int64_t row, double value)
{
    nf_beat_value next = {nf_sm_beat(row), value};
    list->count -= list->count > 0 && NF_LAST(*list).beat == next.beat;
    NF_PUSH(*list, next);
}
