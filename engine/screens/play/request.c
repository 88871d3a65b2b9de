#include "screens/play/request.h"

#include "os/path.h"
#include "store/song_file.h"

nf_loaded *nf_load(const nf_request *request, nf_problems *problems)
{
    nf_loaded *loaded = NF_NEW(nf_loaded);
    int index = nf_song_load(request->path, &loaded->song, problems)
                    ? nf_song_choose(&loaded->song, request->path, request->chart, problems)
                    : -1;
    if (index < 0) {
        nf_loaded_free(loaded);
        return NULL;
    }
    loaded->chart = &loaded->song.items[index];
    loaded->request = *request;
    loaded->request.path = loaded->path = nf_string_copy(request->path);
    loaded->request.chart = loaded->number = nf_string_printf("%d", index + 1);
    const char *title = nf_chart_text(loaded->chart, NF_TITLE);
    loaded->title = *title ? nf_string_copy(title) : nf_path_stem(request->path);
    loaded->audio_path = nf_song_sibling(request->path, nf_chart_text(loaded->chart, NF_AUDIO));
    return loaded;
}

void nf_loaded_free(nf_loaded *loaded)
{
    if (!loaded) {
        return;
    }
    nf_song_free(&loaded->song);
    free(loaded->path);
    free(loaded->number);
    free(loaded->title);
    free(loaded->audio_path);
    free(loaded);
}

int nf_loaded_number(const nf_loaded *loaded)
{
    return (int)(loaded->chart - loaded->song.items) + 1;
}
