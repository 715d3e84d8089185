// What a player in adventure mode may place blocks on, or break.
//
// Unverified: no capture of the game checks these components.
#include "sim/blocks/interaction/item_use.h"

#include "sim/item/components.h"
#include "sim/loot/listed_blocks.h"

bool sc_may_act_on(sc_level *level, const sc_click *click, sc_pos pos, const char *component) {
    if (sc_may_build(click))
        return true;
    const sc_nbt *tests =
        sc_component(&level->server->components, *sc_held_stack(click), component);
    return sc_lists_block(level, tests, pos);
}
