#include "os/win32/wide.h"

#include "os/path.h"

#include <wchar.h>

#define LONG_PREFIX L"\\\\?\\"
#define LONG_UNC_PREFIX L"\\\\?\\UNC\\"

enum { ESCAPE = 0xF000, ASCII_END = 0x80 };

wchar_t *nf_wide(const char *text)
{
    const size_t room = strlen(text) + 1;
    wchar_t *wide = nf_alloc(room, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, (int)room);
    return wide;
}

char *nf_narrow(const wchar_t *text)
{
    const int room = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = nf_alloc((size_t)room, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, room, NULL, NULL);
    return narrow;
}

// ---- Forbidden names

static bool is_device(const wchar_t *name, size_t length)
{
    static const wchar_t *const devices[] = {L"CON", L"PRN", L"AUX", L"NUL", L"CONIN$", L"CONOUT$"};
    const wchar_t *dot = wmemchr(name, '.', length);
    length = dot ? (size_t)(dot - name) : length;
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    for (size_t i = 0; i < NF_COUNT(devices); i++) {
        if (length == wcslen(devices[i]) && _wcsnicmp(name, devices[i], length) == 0) {
            return true;
        }
    }
    return length == 4 && (_wcsnicmp(name, L"COM", 3) == 0 || _wcsnicmp(name, L"LPT", 3) == 0) &&
           wcschr(L"0123456789\u00B9\u00B2\u00B3", name[3]);
}

static void escape_name(wchar_t *name, size_t length)
{
    if (length <= 2 && wcsspn(name, L".") >= length) { // Empty, "." or "..".
        return;
    }
    if (is_device(name, length)) {
        name[0] |= ESCAPE;
    }
    for (size_t i = 0; i < length; i++) {
        if (name[i] < ' ' || wcschr(i + 1 == length ? L"<>:\"|?*. " : L"<>:\"|?*", name[i])) {
            name[i] |= ESCAPE;
        }
    }
}

// Only if escaping it gives the same name again: the characters may be the name's own.
static void unescape_name(wchar_t *name, size_t length)
{
    wchar_t plain[MAX_PATH + 1] = {0};
    wchar_t again[MAX_PATH + 1] = {0};
    if (length > MAX_PATH) {
        return;
    }
    for (size_t i = 0; i < length; i++) {
        const int code = name[i] - ESCAPE;
        plain[i] = again[i] = code > 0 && code < ASCII_END ? (wchar_t)code : name[i];
    }
    escape_name(again, length);
    if (wmemcmp(again, name, length) == 0) {
        wmemcpy(name, plain, length);
    }
}

static void for_each_name(wchar_t *path, void (*change)(wchar_t *name, size_t length))
{
    while (*path) {
        const size_t length = wcscspn(path, L"\\/");
        change(path, length);
        path += length + (path[length] != '\0');
    }
}

// ---- Paths

static bool starts_with(const wchar_t *text, const wchar_t *prefix)
{
    return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

// With no "." or "..", which Windows does not work out after the prefix.
static wchar_t *full_long_path(const wchar_t *path)
{
    const size_t spare = wcslen(LONG_UNC_PREFIX);
    const DWORD room = GetFullPathNameW(path, 0, NULL, NULL);
    wchar_t *result = nf_alloc(spare + room + 1, sizeof *result);
    wchar_t *full = result + spare;
    if (room == 0 || GetFullPathNameW(path, room, full, NULL) >= room) {
        return result; // Empty, so it names nothing.
    }
    const wchar_t *prefix = LONG_PREFIX;
    if (starts_with(full, LONG_PREFIX) || starts_with(full, L"\\\\.\\")) {
        prefix = L"";
    } else if (starts_with(full, L"\\\\")) {
        prefix = LONG_UNC_PREFIX;
        full += 2;
    }
    wmemcpy(result, prefix, wcslen(prefix));
    wmemmove(result + wcslen(prefix), full, wcslen(full) + 1);
    return result;
}

static bool exists(const wchar_t *path)
{
    return GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES;
}

// Windows 11 allows aux.wav, and some archivers make such names on any version. Behind the prefix
// they are plain files. Frees `escaped` if it returns another.
static wchar_t *prefer_existing(wchar_t *escaped)
{
    wchar_t *plain = nf_alloc(wcslen(escaped) + 1, sizeof *plain);
    wmemcpy(plain, escaped, wcslen(escaped));
    for_each_name(plain, unescape_name);
    const bool is_plain = wcscmp(plain, escaped) != 0 &&
                          !wcspbrk(plain + wcslen(L"\\\\?\\C:"), L":<>\"?*") && !exists(escaped) &&
                          exists(plain);
    free(is_plain ? escaped : plain);
    return is_plain ? plain : escaped;
}

wchar_t *nf_wide_path(const char *path)
{
    if (nf_equal_nocase(path, "NUL")) { // By itself it is meant as the device, as in --out NUL.
        return nf_wide("\\\\.\\NUL");
    }
    wchar_t *wide = nf_wide(path);
    const int root_bytes = (int)nf_path_root_length(path);
    for_each_name(wide + MultiByteToWideChar(CP_UTF8, 0, path, root_bytes, NULL, 0), escape_name);
    wchar_t *full = full_long_path(wide);
    free(wide);
    return wcslen(full) > wcslen(L"\\\\?\\C:") ? prefer_existing(full) : full;
}

char *nf_narrow_path(const wchar_t *path)
{
    wchar_t *copy = nf_alloc(wcslen(path) + 1, sizeof *copy);
    wchar_t *start = wmemcpy(copy, path, wcslen(path));
    if (starts_with(start, LONG_UNC_PREFIX)) {
        start += wcslen(LONG_UNC_PREFIX) - 2;
        start[0] = '\\';
    } else if (starts_with(start, LONG_PREFIX) && wcschr(start, ':')) {
        start += wcslen(LONG_PREFIX);
    }
    for_each_name(start, unescape_name);
    char *narrow = nf_narrow(start);
    nf_path_use_slashes(narrow);
    free(copy);
    return narrow;
}
