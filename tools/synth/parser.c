#include "parser.h"

#include <string.h>

const statement *find_statement(const statement *list, int count, const char *word)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(word, list[i].word) == 0) {
            return &list[i];
        }
    }
    return NULL;
}
