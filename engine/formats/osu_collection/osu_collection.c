#include "formats/osu_collection/osu_collection.h"

#include "formats/osu/binary.h"

// A version is the date of a release, such as 20240820. Other programs write lazer's, or 0.
enum { MAX_VERSION = 99999999, MAX_COLLECTIONS = 100000 };

static void free_collection(nf_osu_collection *collection)
{
    free(collection->name);
    free(collection->charts.items);
}

static void read_collection(nf_osu_binary *in, nf_osu_collections *out)
{
    nf_osu_collection collection = {.name = nf_osu_binary_name(in, "a collection's name")};
    const uint64_t count = nf_osu_binary_number(in, 4, "a collection's size");
    for (uint64_t i = 0; i < count && !in->failed; i++) {
        const nf_osu_span text = nf_osu_binary_string(in, "a chart's MD5");
        nf_md5 md5;
        if (nf_md5_parse(text.bytes, text.size, &md5)) {
            NF_PUSH(collection.charts, md5);
        }
    }
    if (in->failed) {
        free_collection(&collection);
        return;
    }
    if (collection.charts.count < count) {
        nf_warn(in->problems, in->name, "\"%s\" has entries that name no chart; %zu left out",
                collection.name, (size_t)count - collection.charts.count);
    }
    NF_PUSH(*out, collection);
}

bool nf_osu_collections_read(const char *name, const nf_text *bytes, nf_osu_collections *out,
                             nf_problems *problems)
{
    *out = (nf_osu_collections){0};
    nf_osu_binary in = {.name = name, .bytes = bytes, .problems = problems};
    const uint64_t version = nf_osu_binary_number(&in, 4, "the version");
    const uint64_t count = nf_osu_binary_number(&in, 4, "the number of collections");
    if (version > MAX_VERSION || count > MAX_COLLECTIONS) {
        return nf_osu_binary_fail(&in, 0, "the header", "is not that of osu!'s collection.db");
    }
    for (uint64_t i = 0; i < count && !in.failed; i++) {
        read_collection(&in, out);
    }
    return !in.failed;
}

void nf_osu_collections_free(nf_osu_collections *collections)
{
    NF_EACH (nf_osu_collection, collection, *collections) {
        free_collection(collection);
    }
    free(collections->items);
    *collections = (nf_osu_collections){0};
}
