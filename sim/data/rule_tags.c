#include "sim/data/rule_tags.h"

#include "sim/data/game/tick_changes.h"

#include <string.h>

static uint8_t heightmaps_by_tags(const sc_rule_tags *tags, sc_state state) {
    if (sc_state_has(state, SC_IS_AIR))
        return 0;
    unsigned kinds = 1 << SC_WORLD_SURFACE | 1 << SC_WORLD_SURFACE_WG;
    if (sc_state_has(state, SC_HAS_FLUID))
        kinds |= 1 << SC_MOTION_BLOCKING | 1 << SC_MOTION_BLOCKING_NO_LEAVES;
    if (sc_block_set_contains(&tags->sets[SC_TAG_BLOCKS_MOTION_IN_HEIGHTMAP], state))
        kinds |= 1 << SC_MOTION_BLOCKING | 1 << SC_OCEAN_FLOOR | 1 << SC_OCEAN_FLOOR_WG;
    if (sc_block_set_contains(&tags->sets[SC_TAG_BLOCKS_MOTION_IN_HEIGHTMAP_NO_LEAVES], state))
        kinds |= 1 << SC_MOTION_BLOCKING_NO_LEAVES;
    return (uint8_t)kinds;
}

bool sc_rule_tags_read(sc_rule_tags *tags, sc_packs *packs, sc_error *error) {
    tags->game = sc_packs_game(packs);
    for (int tag = 0; tag < SC_TAG_COUNT; tag++)
        tags->sets[tag] = sc_packs_has(packs, "tags/block", sc_rule_tag_names[tag])
                              ? sc_block_tag(packs, sc_rule_tag_names[tag], error)
                              : (sc_block_set){0};
    memcpy(tags->heightmaps, sc_game_heightmaps[tags->game->id], sizeof tags->heightmaps);
    if (sc_game_has(tags->game, SC_TAGS_BLOCK_MOTION))
        for (int state = 0; state < SC_STATE_COUNT; state++)
            tags->heightmaps[state] = heightmaps_by_tags(tags, (sc_state)state);
    return !sc_failed(error);
}
