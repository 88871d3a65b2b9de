// Chart recipes: which tracks each section follows, and how closely.
#pragma once
#include "parser.h"

bool parse_recipe(parser *p);
bool parse_follow(parser *p);
