// File names, in UTF-8 with `/` between folders. The caller frees every `char *` returned.
#pragma once
#include "base/text.h"

char *nf_path_join(const char *folder, const char *name); // An absolute `name` stands alone.
char *nf_path_folder(const char *path);                   // "." when it names none.
const char *nf_path_name(const char *path);
const char *nf_path_extension(const char *path); // Without the dot; "" when there is none.
char *nf_path_stem(const char *path);            // The name without its extension.
// Absolute, with links followed. A path to nothing is made absolute and otherwise left alone.
char *nf_path_resolve(const char *path);

bool nf_path_is_same(const char *a, const char *b); // Once both are resolved.
void nf_path_use_slashes(char *path);               // In place of the backslashes of Windows.

// Cuts `text` to `max_bytes`, and puts `_` for each character that some file system forbids.
char *nf_clean_file_name(const char *text, size_t max_bytes);
// A title cleaned in that way, with no dots or spaces at either end. "Untitled" if nothing is left.
char *nf_file_name_from(const char *title);

bool nf_path_is_within(const char *path, const char *folder); // Or is it. Both are absolute.
// The way to `path` from `folder`. Both are absolute, and `folder` is resolved.
char *nf_path_relative(const char *path, const char *folder);

char *nf_program_folder(void);          // Where the running executable is.
char *nf_player_folder(void);           // $NOTEFALL_HOME, else the platform's usual place.
char *nf_player_path(const char *name); // Of something in that folder.
