// A hash table from strings to numbers, such as places in an array. Zeroed is empty and ready.
#pragma once
#include "base/basics.h"

typedef struct nf_string_map {
    struct nf_string_slot *slots;
    size_t count, capacity;
} nf_string_map;

// The key's value, or NULL if it is not there. The pointer lasts until the next add.
size_t *nf_string_map_find(const nf_string_map *map, const char *key);
// Copies the key. If it is there already, returns false and leaves its value alone.
bool nf_string_map_add(nf_string_map *map, const char *key, size_t value);
void nf_string_map_free(nf_string_map *map);
