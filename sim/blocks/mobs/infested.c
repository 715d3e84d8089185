// Infested blocks, which let out a silverfish when they break.
//
// Unverified: no capture of the game checks these. The evidence is this project's tests alone.
#include "sim/blocks/families.h"
#include "sim/level/mob_spawning.h"
#include "sim/loot/enchantments/enchantments.h"

static void spawn_after_break(sc_level *level, sc_pos pos, sc_state state, sc_stack tool,
                              bool drops_experience) {
    if (!level->server->game_rules[SC_RULE_BLOCK_DROPS] ||
        sc_has_enchantment_in(level, tool, "prevents_infested_spawns") ||
        !sc_may_exist(level, SC_ENTITY_SILVERFISH))
        return;
    sc_entity_spawn(level, SC_ENTITY_SILVERFISH, sc_bottom_centre_of(pos));
}

const sc_block_rules sc_infested_rules = {.spawn_after_break = spawn_after_break};
