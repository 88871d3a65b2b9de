#include "store/song_file.h"

#include "base/number.h"
#include "formats/formats.h"
#include "os/file.h"
#include "os/path.h"

bool nf_song_load(const char *path, nf_song *song, nf_problems *problems)
{
    nf_text bytes = {0};
    *song = (nf_song){0};
    const nf_format *format = nf_format_of(path) ? nf_format_of(path) : nf_format_of("a.json");
    nf_import import = {.name = path, .bytes = &bytes, .problems = problems};
    bool ok = nf_file_read(path, NF_MAX_CHART_MIB, &bytes, problems) &&
              format->read(&import, song) == NF_READ;
    free(bytes.items);
    if (!ok) {
        nf_song_free(song);
    }
    return ok;
}

static void complain_of_choice(const nf_song *song, const char *path, const char *choice,
                               nf_problems *problems)
{
    enum { MOST_LISTED = 30 };
    nf_text choices = {0};
    nf_text_add(&choices, "");
    for (size_t i = 0; i < song->count && i < MOST_LISTED; i++) {
        const char *name = nf_chart_text(&song->items[i], NF_DIFFICULTY);
        nf_text_printf(&choices, "%s%zu%s%s%s", i ? ", " : "", i + 1, *name ? " (" : "", name,
                       *name ? ")" : "");
    }
    nf_fail(problems, path, "there is no chart \"%s\"; choose from %s%s", choice, choices.items,
            song->count > MOST_LISTED ? ", ..." : "");
    free(choices.items);
}

int nf_song_choose(const nf_song *song, const char *path, const char *choice, nf_problems *problems)
{
    double number = 1;
    // A number comes first, because reports give the chart by number whatever the names are.
    if (!choice || (nf_parse_number(choice, &number) && number == floor(number) && number >= 1 &&
                    number <= (double)song->count)) {
        return (int)number - 1;
    }
    for (size_t i = 0; i < song->count; i++) {
        if (nf_same_word(choice, nf_chart_text(&song->items[i], NF_DIFFICULTY))) {
            return (int)i;
        }
    }
    complain_of_choice(song, path, choice, problems);
    return -1;
}

char *nf_song_sibling(const char *chart_path, const char *name)
{
    char *portable = nf_string_copy(name);
    for (char *slash = portable; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    char *folder = nf_path_folder(chart_path);
    char *path = nf_path_join(folder, portable);
    free(folder);
    free(portable);
    return path;
}
