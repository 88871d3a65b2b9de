#include "screens/select/thumbnail_store.h"

#include "base/hash.h"
#include "files/song_art.h"
#include "os/file.h"
#include "os/path.h"
#include "platform/gfx/image.h"
#include "ui/art/stand_in.h"
#include "ui/art/surface.h"

enum { JPEG_QUALITY = 85 };

nf_db *nf_thumbnail_store_open(const char *home)
{
    static const nf_cache_spec spec = {
        "thumbnails.db",
        "CREATE TABLE thumbnails (chart TEXT PRIMARY KEY, picture TEXT, stamp INT, jpeg BLOB)",
        .version = 1};
    nf_db *store = nf_db_open_cache(home, &spec, NULL);
    nf_db_execute(store,
                  "PRAGMA synchronous = OFF"); // Nothing in it is worth waiting for the disk.
    return store;
}

// It changes when either file does.
static int64_t stamp_of(const char *chart_path, const char *picture_path)
{
    const nf_file_info picture = nf_file_stat(picture_path);
    const uint64_t hash = nf_hash_integer(NF_HASH_START, nf_file_stat(chart_path).modified_ns);
    return (int64_t)nf_hash_integer(nf_hash_integer(hash, picture.modified_ns), picture.size);
}

static SDL_Surface *look_up(nf_db *store, const char *chart_path)
{
    SDL_Surface *found = NULL;
    sqlite3_stmt *row = nf_db_query(
        store, "SELECT picture, stamp, jpeg FROM thumbnails WHERE chart = ?", "s", chart_path);
    while (nf_db_next(store, row)) {
        if (sqlite3_column_int64(row, 1) == stamp_of(chart_path, nf_db_text(row, 0))) {
            const nf_text jpeg = {.items = (char *)sqlite3_column_blob(row, 2),
                                  .count = (size_t)sqlite3_column_bytes(row, 2)};
            found = nf_image_decode(&jpeg, SDL_PIXELFORMAT_RGB888);
        }
    }
    if (found && (found->w != NF_THUMBNAIL_W || found->h != NF_THUMBNAIL_H)) {
        SDL_FreeSurface(found);
        return NULL;
    }
    return found;
}

static void save(nf_db *store, const char *chart_path, const char *picture_path,
                 SDL_Surface *thumbnail)
{
    const nf_text jpeg = nf_image_encode_jpeg(thumbnail, JPEG_QUALITY);
    nf_db_run(store, "INSERT OR REPLACE INTO thumbnails VALUES (?, ?, ?, ?)", "ssib", chart_path,
              picture_path, stamp_of(chart_path, picture_path), (const void *)jpeg.items,
              jpeg.count);
    free(jpeg.items);
}

static SDL_Surface *make(nf_db *store, const char *chart_path)
{
    static const nf_art_kind best_first[] = {NF_ART_JACKET, NF_ART_BACKGROUND, NF_ART_BANNER};
    nf_song_art art = nf_song_art_find(chart_path);
    SDL_Surface *thumbnail = NULL;
    for (size_t i = 0; i < NF_COUNT(best_first) && !thumbnail; i++) {
        SDL_Surface *whole = nf_image_read_background(art.paths[best_first[i]], NULL);
        if (whole) {
            thumbnail = nf_surface_cover(whole, NF_THUMBNAIL_W, NF_THUMBNAIL_H);
            save(store, chart_path, art.paths[best_first[i]], thumbnail);
        }
        SDL_FreeSurface(whole);
    }
    if (!thumbnail) { // Its folder stands for the picture, since that changes when one is added.
        char *folder = nf_path_folder(chart_path);
        thumbnail = nf_stand_in_art(art.title, NF_THUMBNAIL_W, NF_THUMBNAIL_H);
        save(store, chart_path, folder, thumbnail);
        free(folder);
    }
    nf_song_art_free(&art);
    return thumbnail;
}

SDL_Surface *nf_thumbnail_of(nf_db *store, const char *chart_path)
{
    SDL_Surface *thumbnail = look_up(store, chart_path);
    thumbnail = thumbnail ? thumbnail : make(store, chart_path);
    nf_db_check(store, NULL); // A store that fails only means making thumbnails again.
    return thumbnail;
}
