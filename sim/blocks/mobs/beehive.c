#include "sim/blocks/mobs/beehive.h"

#include "sim/loot/rolls.h"

void sc_drop_honeycomb(sc_level *level, sc_pos pos, sc_stack shears, sc_entity *user) {
    static const char table[] = "harvest/beehive";
    if (!sc_packs_has(level->server->packs, "loot_table", table))
        sc_note_unsupported(level, pos, "shearing a hive without a pack that has its loot");
    sc_state state = sc_get_block(level, pos);
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot(&(sc_loot_situation){.level = level,
                                      .origin = sc_centre_of(pos),
                                      .interacting = user,
                                      .tool = &shears,
                                      .state = &state},
                 table, &loot);
    for (size_t i = 0; i < loot.count; i++)
        sc_pop_item(level, pos, loot.items[i]);
}

void sc_empty_hive(sc_level *level, sc_pos pos) {
    if (sc_nbt_children(sc_nbt_child(sc_block_entity_at(level, pos)->rest, "bees")))
        sc_note_unsupported(level, pos, "bees that leave a hive");
    sc_set_block(level, pos, sc_state_with(sc_get_block(level, pos), SC_PROPERTY_HONEY_LEVEL, 0),
                 SC_UPDATE_NEIGHBOURS);
}
