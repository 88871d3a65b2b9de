// The keys that group charts into songs, and songs into packs. Favourites and offsets are stored
// under them, so they may not change. `chart_path` is absolute; the caller frees each result.
#pragma once
#include <stdbool.h>

// For a format with a file to each chart, the song is those of one folder that share a title,
// less any "[Another]" on its end. For the rest, the song is the file.
char *nf_song_key(const char *chart_path, const char *title);
// What to call a folder: an unpacked archive's is without the hash on its end.
char *nf_folder_title(const char *path);
// The folder above the song's.
char *nf_pack_key(const char *chart_path);
// A sound device's offset is stored among theirs.
char *nf_device_key(const char *device_name);

bool nf_is_pack_key(const char *key);
bool nf_is_device_key(const char *key);
char *nf_song_key_path(const char *key);       // The file or folder of a song or a pack.
const char *nf_song_key_tail(const char *key); // The end of it, from the name of its own folder on.
