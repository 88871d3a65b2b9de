// Finds charts of one song that neither song select nor --chart can tell apart by name.
#include "cli/check/check_context.h"

#include "base/fold.h"
#include "files/song_file.h"
#include "os/path.h"
#include "store/library/song_keys.h"

// What no two charts should share. The song is the one that the library would put it in.
static char *identity_of(const char *path, nf_chart *chart)
{
    nf_title_by_default(chart, path);
    char *song = nf_song_key(path, nf_chart_text(chart, NF_TITLE));
    char *name = nf_fold_name(nf_chart_text(chart, NF_DIFFICULTY));
    char *identity = nf_string_printf("%d %zu %s%s", chart->keys, strlen(song), song, name);
    free(name);
    free(song);
    return identity;
}

static void check_name(nf_check_context *context, const char *path, size_t index)
{
    nf_check_results *results = context->results;
    nf_chart *chart = &context->song.items[index];
    const char *name = nf_chart_text(chart, NF_DIFFICULTY);
    const bool is_alone = context->song.count == 1;
    char *number = nf_string_printf("chart %zu", index + 1);
    char *identity = identity_of(path, chart);
    if (nf_string_map_add(&results->names, identity, results->named_charts.count)) {
        NF_PUSH(results->named_charts, nf_string_copy(is_alone ? nf_path_name(path) : number));
    } else {
        const size_t first = *nf_string_map_find(&results->names, identity);
        nf_check_warn_at_name(
            context, "duplicate-name", is_alone ? name : "", // Else the first use would be shown.
            nf_string_printf("%s, of %d keys, is called \"%s\", and so is %s; rename one, so that "
                             "they can be told apart",
                             is_alone ? "this chart" : number, chart->keys, name,
                             results->named_charts.items[first]));
    }
    free(identity);
    free(number);
}

void nf_check_names(nf_check_context *context)
{
    char *path = nf_path_resolve(context->path);
    const bool is_new = nf_string_map_add(&context->results->paths, path, 0);
    for (size_t i = 0; is_new && i < context->song.count; i++) {
        if (*nf_chart_text(&context->song.items[i], NF_DIFFICULTY)) {
            check_name(context, path, i);
        }
    }
    free(path);
}
