// Sections and the lines inside them. Sections are played in the order in which they are written.
#pragma once
#include "parser.h"

bool parse_section(parser *p);
bool parse_section_line(parser *p, const char *first_word);
