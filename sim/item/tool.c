#include "sim/item/tool.h"

#include "sim/base/java.h"

// Returns that field of the first rule that has it and is about the block, or NULL.
static const sc_nbt *ruling(sc_component_pool *pool, sc_packs *packs, sc_stack tool, sc_state state,
                            const char *field, sc_error *error) {
    SC_NBT_EACH (rule, sc_nbt_child(sc_component(pool, tool, "tool"), "rules")) {
        const sc_nbt *value = sc_nbt_child(rule, field);
        if (sc_nbt_is_number(value) &&
            sc_component_set_has(packs, "block", sc_nbt_child(rule, "blocks"),
                                 sc_state_info(state)->name, error))
            return value;
    }
    return NULL;
}

bool sc_is_correct_tool(sc_component_pool *pool, sc_packs *packs, sc_stack tool, sc_state state,
                        sc_error *error) {
    const sc_nbt *is_correct = ruling(pool, packs, tool, state, "correct_for_drops", error);
    return is_correct && sc_nbt_number(is_correct) != 0;
}

float sc_mining_speed(sc_component_pool *pool, sc_packs *packs, sc_stack tool, sc_state state,
                      sc_error *error) {
    const sc_nbt *speed = ruling(pool, packs, tool, state, "speed", error);
    return (float)(speed ? sc_nbt_number(speed)
                         : sc_component_number(pool, tool, "tool", "default_mining_speed", 1));
}

int32_t sc_damage_per_block(sc_component_pool *pool, sc_stack tool) {
    int usual = sc_component(pool, tool, "tool") ? 1 : 0;
    return MAX(sc_to_int(sc_component_number(pool, tool, "tool", "damage_per_block", usual)), 0);
}

bool sc_destroys_in_creative(sc_component_pool *pool, sc_stack tool) {
    return sc_component_number(pool, tool, "tool", "can_destroy_blocks_in_creative", 1) != 0;
}
