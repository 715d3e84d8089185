#include "sim/blocks/mobs/spawn_data.h"

#include "sim/item/components.h"
#include "sim/level/kept_data.h"
#include "sim/level/lighting.h"
#include "sim/level/living/equipment.h"
#include "sim/loot/rolls.h"

// A list has at most 2^22 entries, so weights up to this add up in 64 bits.
static int64_t weight_of(const sc_nbt *entry) {
    int64_t weight = sc_nbt_integer(entry, "weight", 0);
    return CLAMP(weight, 0, INT32_MAX);
}

const sc_nbt *sc_pick_weighted(const sc_nbt *entries, sc_random *random) {
    int64_t total = 0;
    SC_NBT_EACH (entry, entries) {
        total += weight_of(entry);
    }
    if (total == 0)
        return NULL;
    int64_t left = sc_random_below(random, (int32_t)MIN(total, INT32_MAX));
    SC_NBT_EACH (entry, entries) {
        left -= weight_of(entry);
        if (left < 0)
            return sc_nbt_child(entry, "data");
    }
    return NULL;
}

sc_nbt *sc_single_weighted(sc_arena *arena, const sc_nbt *data) {
    sc_nbt *list = sc_nbt_new(arena, SC_NBT_LIST);
    sc_kept_data entry = {arena, sc_nbt_append(list, sc_nbt_new(arena, SC_NBT_COMPOUND))};
    sc_keep_copy(entry, "data", data);
    sc_keep_integer(entry, "weight", SC_NBT_INT, 1);
    return list;
}

sc_nbt *sc_new_spawn_data(sc_arena *arena, const sc_nbt *entity) {
    sc_nbt *data = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_set(data, "entity",
               entity ? sc_nbt_copy(arena, entity) : sc_nbt_new(arena, SC_NBT_COMPOUND));
    return data;
}

int sc_spawn_data_type(const sc_nbt *data) {
    int type = sc_entity_type_find(sc_nbt_text(sc_nbt_child(data, "entity"), "id", ""));
    return type == SC_ENTITY_PLAYER ? -1 : type;
}

bool sc_choose_spawn_pos(sc_level *level, const sc_nbt *data, sc_pos spawner, int32_t range,
                         sc_vec *at) {
    if (!sc_nbt_numbers(sc_nbt_child(sc_nbt_child(data, "entity"), "Pos"), at->at, 3)) {
        at->x = sc_random_triangle(&level->random, spawner.x, range) + 0.5;
        at->y = spawner.y + sc_random_below(&level->random, 3) - 1;
        at->z = sc_random_triangle(&level->random, spawner.z, range) + 0.5;
    }
    // This also rejects a given position that is not a number, or far outside any world.
    return sc_vec_length_squared(*at) < 2e15 &&
           sc_has_room_to_spawn(level, (sc_entity_type)sc_spawn_data_type(data), *at);
}

// The limit is a number, a pair of numbers, or {min_inclusive, max_inclusive}.
static bool is_within_light_limit(const sc_nbt *limit, int light) {
    double ends[] = {sc_kept_number(limit, "min_inclusive", 0),
                     sc_kept_number(limit, "max_inclusive", SC_FULL_LIGHT)};
    if (sc_nbt_is_number(limit))
        ends[0] = ends[1] = sc_nbt_number(limit);
    else
        sc_nbt_numbers(limit, ends, 2);
    return light >= ends[0] && light <= ends[1];
}

bool sc_meets_custom_rules(sc_level *level, const sc_nbt *data, sc_pos pos) {
    const sc_nbt *rules = sc_nbt_get(data, "custom_spawn_rules", SC_NBT_COMPOUND);
    return !rules || (is_within_light_limit(sc_nbt_child(rules, "block_light_limit"),
                                            sc_light_at(level, SC_LIGHT_LAYER_BLOCK, pos)) &&
                      is_within_light_limit(sc_nbt_child(rules, "sky_light_limit"),
                                            sc_light_at(level, SC_LIGHT_LAYER_SKY, pos)));
}

// Each stack of the loot table goes in the slot that it is made for, unless an earlier one did.
static void equip_from_table(sc_level *level, const sc_nbt *equipment, sc_entity *mob) {
    const sc_nbt *chances = sc_nbt_child(equipment, "slot_drop_chances");
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot(&(sc_loot_situation){.level = level, .origin = mob->pos, .entity = mob},
                 sc_nbt_text(equipment, "loot_table", ""), &loot);
    bool is_filled[SC_EQUIPMENT_SLOTS] = {0};
    for (size_t i = 0; i < loot.count; i++) {
        sc_stack stack = loot.items[i];
        sc_equipment_slot slot = sc_slot_for(mob, stack);
        if (!stack.count || is_filled[slot])
            continue;
        is_filled[slot] = true;
        sc_equip(mob, slot, slot > SC_OFFHAND ? sc_stack_with_count(stack, 1) : stack);
        const sc_nbt *chance =
            sc_nbt_is_number(chances) ? chances : sc_nbt_child(chances, sc_slot_names[slot]);
        if (sc_nbt_is_number(chance))
            mob->living->drop_chances[slot] =
                (float)sc_clamp(sc_nbt_number(chance), 0, SC_GUARANTEED_DROP);
    }
}

void sc_prepare_spawned_mob(sc_level *level, const sc_nbt *data, sc_entity *mob,
                            sc_spawn_reason reason) {
    if (sc_nbt_child(data, "entity")->count == 1)
        sc_finalize_spawn(level, mob, reason);
    const sc_nbt *equipment = sc_nbt_child(data, "equipment");
    if (sc_nbt_get(equipment, "loot_table", SC_NBT_STRING))
        equip_from_table(level, equipment, mob);
}
