// Tags, merged across the stack of packs, and the fields that name sets of things.
#pragma once

#include "sim/data/items.h"
#include "sim/data/packs.h"

// A set of blocks, with a bit for each.
typedef struct {
    uint64_t bits[(SC_BLOCK_COUNT + 63) / 64];
} sc_block_set;

// Returns whether the state's block is in the set.
static inline bool sc_block_set_contains(const sc_block_set *set, sc_state state) {
    sc_block block = sc_state_block[state];
    return (set->bits[block / 64] >> block % 64 & 1) != 0;
}

// Adds the state's block to the set.
static inline void sc_block_set_add(sc_block_set *set, sc_state state) {
    sc_block block = sc_state_block[state];
    set->bits[block / 64] |= UINT64_C(1) << block % 64;
}

// A set of items, with a bit for each.
typedef struct {
    uint64_t bits[(SC_ITEM_COUNT + 63) / 64];
} sc_item_set;

// Returns whether the item is in the set.
static inline bool sc_item_set_contains(const sc_item_set *set, sc_item item) {
    return (set->bits[item / 64] >> item % 64 & 1) != 0;
}

// Returns the ids that a field names with one id, a #tag or a list (the game's HolderSet). `kind`
// is "block" or a pack folder such as "worldgen/biome". Each id comes once, in order of first
// appearance. The caller frees the array.
GPtrArray *sc_doc_id_set(sc_packs *packs, const char *kind, const sc_doc *doc, const cJSON *field);

// These read such a field as a set of blocks or of items.
sc_block_set sc_doc_block_set(sc_packs *packs, const sc_doc *doc, const cJSON *field);
sc_item_set sc_doc_item_set(sc_packs *packs, const sc_doc *doc, const cJSON *field);

// Returns whether `id` is in a tag of that kind, such as "damage_type". The tag is written without
// the #, and is read once. One that no pack has is empty.
bool sc_is_in_tag(sc_packs *packs, const char *kind, const char *id, const char *tag,
                  sc_error *error);

// Does the same for an item.
static inline bool sc_item_has_tag(sc_packs *packs, sc_item item, const char *tag,
                                   sc_error *error) {
    return sc_is_in_tag(packs, "item", sc_items[item].name, tag, error);
}

// Returns the blocks in a tag, which is written without the #.
sc_block_set sc_block_tag(sc_packs *packs, const char *tag, sc_error *error);
