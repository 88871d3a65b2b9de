#include "video/media.h"

#include "audio/codecs/ffmpeg.h"
#include "files/asset_paths.h"
#include "platform/gfx/image.h"

// A BGA that was converted later may have a video in place of a picture, or the reverse.
static char *find_layer_file(nf_asset_paths *assets, const char *name)
{
    const nf_media media = nf_media_of_layer_file(name);
    char *path = nf_asset_paths_find(assets, name, media);
    return path ? path
                : nf_asset_paths_find(assets, name,
                                      media == NF_MEDIA_VIDEO ? NF_MEDIA_PICTURE : NF_MEDIA_VIDEO);
}

static nf_video find_video(const nf_video *named, const char *chart_path, nf_asset_paths *assets,
                           const nf_progress *progress, nf_problems *problems)
{
    nf_video found = nf_video_copy(named);
    const char *first_missing = NULL;
    size_t missing_count = 0;
    for (size_t i = 0; i < found.files.count; i++) {
        char *path = progress->cancelled ? NULL : find_layer_file(assets, named->files.items[i]);
        if (!path && missing_count++ == 0) {
            first_missing = named->files.items[i];
        }
        free(found.files.items[i]);
        found.files.items[i] = path ? path : nf_string_copy("");
    }
    if (first_missing) {
        nf_warn(problems, chart_path, "the %s \"%s\" was not found, and is not shown (%zu in all)",
                nf_is_picture_name(first_missing) ? "picture" : "video", first_missing,
                missing_count);
    }
    return found;
}

// Loading it takes locks that the whole process shares, so that must not wait for play.
static void preload_ffmpeg(const nf_video *video)
{
    NF_EACH (char *const, path, video->files) {
        if (**path && !nf_is_picture_name(*path)) {
            nf_ffmpeg_load_video(&(nf_ffmpeg){0});
            return;
        }
    }
}

nf_background_media nf_background_media_load(const nf_chart *chart, const char *chart_path,
                                             bool with_video, const nf_progress *progress,
                                             nf_problems *problems)
{
    nf_asset_paths *assets = nf_asset_paths_create(chart_path);
    char *still =
        nf_asset_paths_find(assets, nf_chart_text(chart, NF_BACKGROUND), NF_MEDIA_PICTURE);
    nf_background_media media = {.still = still ? nf_image_read_background(still, problems) : NULL};
    if (with_video) {
        media.video = find_video(&chart->video, chart_path, assets, progress, problems);
        preload_ffmpeg(&media.video);
    }
    free(still);
    nf_asset_paths_destroy(assets);
    return media;
}

void nf_background_media_free(nf_background_media *media)
{
    SDL_FreeSurface(media->still);
    nf_video_free(&media->video);
    *media = (nf_background_media){0};
}
