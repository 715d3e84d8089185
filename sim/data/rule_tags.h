// The block tags that the game's code refers to (its BlockTags), looked up in the packs once.
#pragma once

#include "sim/data/game/presence.h"
#include "sim/data/tags.h"

// The name of each sc_rule_tag. scripts/tables writes the array at build time.
extern const char *const sc_rule_tag_names[SC_TAG_COUNT];

// The blocks in each tag, and what else the version and its packs say of each state.
typedef struct {
    const sc_game *game;
    sc_block_set sets[SC_TAG_COUNT];
    uint8_t heightmaps[SC_STATE_COUNT]; // see sc_state_heightmaps
} sc_rule_tags;

// Reads every tag. One that no pack has is empty.
bool sc_rule_tags_read(sc_rule_tags *tags, sc_packs *packs, sc_error *error);
