// Between our UTF-8 and the UTF-16 of Windows. The caller frees every result.
//
// Windows forbids <>:"|?* and control characters in a name, a dot or a space at its end, and the
// names of devices, such as CON and aux.wav. Such a character (a device's first letter) is stored
// as U+F000 plus its code, as Cygwin and WSL do, and is listed as itself again. So a chart finds
// its "a:b.wav", no name reaches a device or an alternate stream, and Explorer can delete them all.
#pragma once
#include "base/text.h"

#include <windows.h>

wchar_t *nf_wide(const char *text);
char *nf_narrow(const wchar_t *text);

// Absolute and starting with \\?\, which lifts the limit of 260 characters.
wchar_t *nf_wide_path(const char *path);
char *nf_narrow_path(const wchar_t *path); // Of an absolute path, or of one name.
