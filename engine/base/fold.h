// Text with its unimportant differences taken out, for comparing. The caller frees the result.
#pragma once

// For search: blind to case, accents and width, and to hiragana against katakana.
char *nf_fold_text(const char *text);
// For file names: blind to case, and to whether an accent is a character of its own.
char *nf_fold_name(const char *name);
