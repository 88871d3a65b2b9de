// The state shared by the parsers of the score language (docs/songs.md). Each statement's function
// reads the rest of its line.
#pragma once
#include "reader.h"

typedef struct parser {
    reader in;
    score *song;
    // The block that the next lines belong to. At most one is not NULL.
    phrase *phrase;
    section *section;
    recipe *recipe;
} parser;

typedef struct statement {
    const char *word;
    bool (*parse)(parser *p);
} statement;

const statement *find_statement(const statement *list, int count, const char *word); // Or NULL.
