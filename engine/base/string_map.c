#include "base/string_map.h"

#include "base/hash.h"
#include "base/text.h"

typedef struct nf_string_slot {
    char *key; // NULL if the slot is free.
    size_t value;
} slot;

// The key's slot, or the free one where it belongs. The capacity is a power of two.
static slot *slot_for(const nf_string_map *map, const char *key)
{
    const uint64_t hash = nf_hash_string(NF_HASH_START, key);
    for (size_t i = (size_t)(hash ^ hash >> 32);; i++) {
        slot *candidate = &map->slots[i & (map->capacity - 1)];
        if (!candidate->key || strcmp(candidate->key, key) == 0) {
            return candidate;
        }
    }
}

static void grow(nf_string_map *map)
{
    const nf_string_map old = *map;
    map->capacity = NF_MAX(2 * old.capacity, 16);
    map->slots = nf_alloc(map->capacity, sizeof(slot));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key) {
            *slot_for(map, old.slots[i].key) = old.slots[i];
        }
    }
    free(old.slots);
}

size_t *nf_string_map_find(const nf_string_map *map, const char *key)
{
    slot *found = map->count > 0 ? slot_for(map, key) : NULL;
    return found && found->key ? &found->value : NULL;
}

bool nf_string_map_add(nf_string_map *map, const char *key, size_t value)
{
    if (2 * map->count >= map->capacity) {
        grow(map);
    }
    slot *found = slot_for(map, key);
    if (found->key) {
        return false;
    }
    *found = (slot){nf_string_copy(key), value};
    map->count++;
    return true;
}

void nf_string_map_free(nf_string_map *map)
{
    for (size_t i = 0; i < map->capacity; i++) {
        free(map->slots[i].key);
    }
    free(map->slots);
    *map = (nf_string_map){0};
}
