// The statements of the score language (docs/songs.md). Each reads the rest of its line.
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

bool parse_notes(parser *p);
bool parse_drums(parser *p);
bool parse_more_bars(parser *p);

bool parse_section(parser *p);
bool parse_section_line(parser *p, const char *first_word);

bool parse_recipe(parser *p);
bool parse_follow(parser *p);

// Fills each track's notes from the sections.
void arrange(score *song);
