#include "store/player_db/mended_copy.h"

enum { HEADER_BYTES = 100, PAGE_BYTES = 4096, MAX_BYTES = 1 << 30, PAGE_COUNT_OFFSET = 28 };

// SQLite's defaults, which are what the game's files have. A page count of 0 stands for the length
// of the file.
static const uint8_t sound_header[HEADER_BYTES] = {
    'S',
    'Q',
    'L',
    'i',
    't',
    'e',
    ' ',
    'f',
    'o',
    'r',
    'm',
    'a',
    't',
    ' ',
    '3',
    0,
    PAGE_BYTES >> 8,
    0,
    1,
    1,
    0,
    64,
    32,
    32,
    [47] = 4, // The schema's format.
    [59] = 1, // UTF-8.
};

static bool matches(const uint8_t *header, size_t from, size_t until)
{
    return memcmp(header + from, sound_header + from, until - from) == 0;
}

// The fields between these are counters, or matter only to writing.
static bool is_sound(const uint8_t *header, int64_t size)
{
    int64_t pages = 0;
    for (int i = 0; i < 4; i++) {
        pages = pages << 8 | header[PAGE_COUNT_OFFSET + i];
    }
    return matches(header, 0, 24) && matches(header, 44, 48) && matches(header, 52, 60) &&
           pages * PAGE_BYTES == size;
}

// How much of the header has been cut off the front, to judge by the file's length.
static int64_t missing_bytes(const uint8_t *header, int64_t size)
{
    const int64_t short_by = (PAGE_BYTES - size % PAGE_BYTES) % PAGE_BYTES;
    return short_by <= HEADER_BYTES && !matches(header, 0, 16) ? short_by : 0;
}

// A page at a time, which is the most that SQLite's own reads ask for.
static bool read_whole(sqlite3_file *file, uint8_t *out, int64_t size)
{
    for (int64_t at = 0; at < size; at += PAGE_BYTES) {
        const int count = (int)NF_MIN(size - at, PAGE_BYTES);
        if (file->pMethods->xRead(file, out + at, count, at) != SQLITE_OK) {
            return false;
        }
    }
    return true;
}

// It is read through SQLite's own handle, since closing a second one would drop SQLite's locks.
nf_db *nf_db_copy_with_mended_header(nf_db *damaged)
{
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    uint8_t header[HEADER_BYTES];
    sqlite3_file_control(nf_db_connection(damaged), "main", SQLITE_FCNTL_FILE_POINTER,
                         (void *)&file);
    if (!file || !file->pMethods || file->pMethods->xFileSize(file, &size) != SQLITE_OK ||
        size < PAGE_BYTES || size > MAX_BYTES || !read_whole(file, header, HEADER_BYTES) ||
        is_sound(header, size)) {
        return NULL;
    }
    const int64_t missing = missing_bytes(header, size);
    uint8_t *bytes = sqlite3_malloc64((sqlite3_uint64)(missing + size));
    if (!bytes || !read_whole(file, bytes + missing, size)) {
        sqlite3_free(bytes);
        return NULL;
    }
    memcpy(bytes, sound_header, HEADER_BYTES);
    nf_db *copy = nf_db_connect(NF_DB_IN_MEMORY, NF_DB_CREATE, NULL);
    sqlite3_deserialize(nf_db_connection(copy), "main", bytes, missing + size, missing + size,
                        SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY);
    return copy;
}
