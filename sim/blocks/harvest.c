#include "sim/blocks/harvest.h"

#include "sim/loot/rolls.h"

void sc_roll_harvest(sc_level *level, sc_pos pos, const char *table, const sc_stack *tool,
                     sc_entity *user, sc_stacks *loot) {
    if (!sc_packs_has(level->server->packs, "loot_table", table))
        sc_note_unsupported(level, pos, "harvesting without a pack that has the loot table %s",
                            table);
    sc_state state = sc_get_block(level, pos);
    sc_roll_loot(&(sc_loot_situation){.level = level,
                                      .origin = sc_centre_of(pos),
                                      .interacting = user,
                                      .tool = tool,
                                      .state = &state},
                 table, loot);
}

void sc_pop_harvest(sc_level *level, sc_pos pos, const char *table, const sc_stack *tool,
                    sc_entity *user) {
    SC_AUTO sc_stacks loot = {0};
    sc_roll_harvest(level, pos, table, tool, user, &loot);
    for (size_t i = 0; i < loot.count; i++)
        sc_pop_item(level, pos, loot.items[i]);
}
