// Case folding and Unicode normalisation, for comparing text. The caller frees the result.
#pragma once

// For search: ignores case, accents, width, and hiragana versus katakana.
char *nf_fold_text(const char *text);
// For file names: ignores case, and whether accents are precomposed.
char *nf_fold_name(const char *name);
// Without accents and wide forms, and with its case: "Beyonce". NULL if that is not yet ASCII.
char *nf_fold_to_ascii(const char *text);
