#include "base/text.h"

#include "base/utf8.h"

#include <stdio.h>

void nf_text_add_bytes(nf_text *text, const void *bytes, size_t size)
{
    NF_RESERVE(*text, text->count + size + 1);
    if (size > 0) {
        memcpy(text->items + text->count, bytes, size);
    }
    text->count += size;
    text->items[text->count] = '\0';
}

void nf_text_add(nf_text *text, const char *string)
{
    nf_text_add_bytes(text, string, strlen(string));
}

void nf_text_vprintf(nf_text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int needed = vsnprintf(NULL, 0, format, arguments);
    size_t size = (size_t)NF_MAX(needed, 0);
    NF_RESERVE(*text, text->count + size + 1);
    vsnprintf(text->items + text->count, size + 1, format, again);
    text->count += size;
    va_end(again);
}

void nf_text_printf(nf_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    nf_text_vprintf(text, format, arguments);
    va_end(arguments);
}

void nf_text_add_printable(nf_text *text, const char *string)
{
    nf_text_add(text, "");
    while (*string) {
        uint32_t code = nf_utf8_next(&string);
        bool control = nf_disturbs_terminal(code);
        char bytes[NF_UTF8_MAX];
        nf_text_add_bytes(text, bytes, nf_utf8_encode(control ? NF_REPLACEMENT : code, bytes));
    }
}

char *nf_string_copy_bytes(const char *bytes, size_t size)
{
    nf_text text = {0};
    nf_text_add_bytes(&text, bytes, size);
    return text.items;
}

char *nf_string_copy(const char *string)
{
    return nf_string_copy_bytes(string, strlen(string));
}

char *nf_string_printf(const char *format, ...)
{
    nf_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    nf_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.items;
}

void nf_strings_free(nf_strings *strings)
{
    NF_EACH (char *, string, *strings) {
        free(*string);
    }
    free(strings->items);
    *strings = (nf_strings){0};
}

const char *nf_skip_spaces(const char *at)
{
    while (nf_is_space(*at)) {
        at++;
    }
    return at;
}

size_t nf_trimmed_size(const char *bytes, size_t size)
{
    while (size > 0 && nf_is_space(bytes[size - 1])) {
        size--;
    }
    return size;
}

char *nf_trim(char *start, char *end)
{
    start[nf_trimmed_size(start, (size_t)(end - start))] = '\0';
    return start + (nf_skip_spaces(start) - start);
}

int nf_compare_nocase(const char *a, const char *b)
{
    while (*a && nf_lower(*a) == nf_lower(*b)) {
        a++;
        b++;
    }
    return (unsigned char)nf_lower(*a) - (unsigned char)nf_lower(*b);
}

// The longer run of digits is the larger, and runs of one length go by their text.
int nf_compare_natural(const char *a, const char *b)
{
    for (size_t i = 0; a[i] || b[i]; i++) {
        const bool starts_numbers =
            nf_is_digit(a[i]) && nf_is_digit(b[i]) && (i == 0 || !nf_is_digit(a[i - 1]));
        const int by_length =
            starts_numbers ? NF_COMPARE(strspn(a + i, "0123456789"), strspn(b + i, "0123456789"))
                           : 0;
        const int by_letter = (unsigned char)nf_lower(a[i]) - (unsigned char)nf_lower(b[i]);
        if (by_length || by_letter) {
            return by_length ? by_length : by_letter;
        }
    }
    return strcmp(a, b);
}

bool nf_equal_nocase(const char *a, const char *b)
{
    return nf_compare_nocase(a, b) == 0;
}

bool nf_starts_with_nocase(const char *string, const char *prefix)
{
    for (; *prefix; prefix++, string++) {
        if (nf_lower(*string) != nf_lower(*prefix)) {
            return false;
        }
    }
    return true;
}

int nf_word_index(const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++) {
        if (nf_equal_nocase(word, words[i])) {
            return i;
        }
    }
    return -1;
}

// Whether `budget` insertions, deletions, changes or swaps of neighbours can turn a into b.
static bool within_edits(const char *a, const char *b, size_t budget)
{
    while (*a && nf_lower(*a) == nf_lower(*b)) {
        a++;
        b++;
    }
    if (!*a || !*b) {
        return strlen(a) + strlen(b) <= budget;
    }
    if (budget == 0) {
        return false;
    }
    bool swapped = nf_lower(a[0]) == nf_lower(b[1]) && nf_lower(a[1]) == nf_lower(b[0]);
    return within_edits(a + 1, b + 1, budget - 1) || within_edits(a + 1, b, budget - 1) ||
           within_edits(a, b + 1, budget - 1) ||
           (swapped && within_edits(a + 2, b + 2, budget - 1));
}

const char *nf_nearest_word(const char *typo, const char *const *words)
{
    size_t max = NF_MIN((strlen(typo) + 1) / 2, 3);
    for (size_t edits = 0; edits <= max; edits++) {
        for (const char *const *word = words; *word; word++) {
            if (within_edits(typo, *word, edits)) {
                return *word;
            }
        }
    }
    return NULL;
}

char *nf_join_words(const char *const *words)
{
    nf_text text = {0};
    nf_text_add(&text, "");
    for (size_t i = 0; words[i]; i++) {
        const char *separator = words[i + 1] ? ", " : " or ";
        nf_text_printf(&text, "%s%s", i == 0 ? "" : separator, words[i]);
    }
    return text.items;
}
