// File names, in UTF-8 with `/` between folders. The caller frees every `char *` returned.
//
// On Windows `\` parts folders too, a path may be of any length, and names that Windows forbids
// (CON, a:b, a trailing dot) work like any other: see win32/wide.h. A resolved path has only `/`.
#pragma once
#include "base/text.h"

const char *nf_path_separators(void); // "/", and on Windows a backslash too.
// The length of "/", or on Windows also of "C:/" or "//server/share/". 0 for a relative path.
size_t nf_path_root_length(const char *path);
bool nf_path_has_same_root(const char *a, const char *b);
// For a name in a file from any system, with `/` between folders: "/x" or "C:/x", but not "a:b".
bool nf_is_absolute_anywhere(const char *name);

char *nf_path_join(const char *folder, const char *name); // An absolute `name` stands alone.
char *nf_path_folder(const char *path);                   // "." when it names none.
const char *nf_path_name(const char *path);
const char *nf_path_extension(const char *path); // Without the dot; "" when there is none.
char *nf_path_stem(const char *path);            // The name without its extension.
// Absolute, with links followed. A path to nothing is made absolute and otherwise left alone.
char *nf_path_resolve(const char *path);
char *nf_path_native(const char *path); // For a library that opens files by itself.

bool nf_path_is_same(const char *a, const char *b); // Once both are resolved.
void nf_path_use_slashes(char *path);               // In place of the backslashes of Windows.

// Cuts `text` to `max_bytes`, and puts `_` for each character that some file system forbids.
char *nf_clean_file_name(const char *text, size_t max_bytes);
// A title cleaned in that way, with no dots or spaces at either end. "Untitled" if nothing is left.
char *nf_file_name_from(const char *title);
// What to call "KICK.wav" where "kick.wav" is there already and case is ignored:
// "KICK~1a2b3c4d.wav".
char *nf_twin_name(const char *name);

bool nf_path_is_within(const char *path, const char *folder); // Or is it. Both are absolute.
// The way to `path` from `folder`. Both are absolute, and `folder` is resolved. From another
// drive there is none, and it is `path`.
char *nf_path_relative(const char *path, const char *folder);

char *nf_program_folder(void); // Where the running executable is.
// $NOTEFALL_HOME; else `data` beside the program, if portable.txt is there; else the usual place.
char *nf_player_folder(void);
char *nf_player_path(const char *name); // Of something in that folder.
