#include "sim/level/drops.h"

#include "sim/level/block_entities.h"
#include "sim/level/entities.h"

enum { PICKUP_DELAY_TICKS = 10 };

#define ITEM_SIZE 0.25
// The game's deviation for a spilled item's velocity, to the last bit.
#define SPILL_SPREAD 0.11485000171139836

sc_entity *sc_spawn_moving_item(sc_level *level, sc_vec pos, sc_stack stack, sc_vec velocity) {
    sc_entity *item = sc_entity_spawn(level, SC_ENTITY_ITEM, pos);
    sc_set_velocity(item, velocity);
    sc_as_item(item)->stack = stack;
    return item;
}

sc_entity *sc_spawn_item(sc_level *level, sc_vec pos, sc_stack stack) {
    sc_entity *item = sc_spawn_moving_item(level, pos, stack, (sc_vec){0});
    double east = sc_random_double(&item->random) * 0.2 - 0.1;
    item->velocity = sc_vec_of(east, 0.2, sc_random_double(&item->random) * 0.2 - 0.1);
    item->is_random = true;
    return item;
}

void sc_pop_item(sc_level *level, sc_pos pos, sc_stack stack) {
    sc_vec at = sc_centre_of(pos);
    for (int axis = 0; axis < 3; axis++)
        at.at[axis] += sc_random_double(&level->random) * 0.5 - 0.25;
    at.y -= ITEM_SIZE / 2;
    if (stack.count && level->server->game_rules[SC_RULE_BLOCK_DROPS])
        sc_as_item(sc_spawn_item(level, at, stack))->pickup_delay = PICKUP_DELAY_TICKS;
}

void sc_pop_item_from_face(sc_level *level, sc_pos pos, sc_direction face, sc_stack stack) {
    sc_vec step = sc_corner_of(sc_step((sc_pos){0}, face)), at = sc_centre_of(pos), velocity;
    for (int axis = 0; axis < 3; axis++)
        at.at[axis] += step.at[axis] == 0 ? sc_random_double(&level->random) * 0.5 - 0.25
                                          : step.at[axis] * (0.5 + ITEM_SIZE / 2);
    at.y -= ITEM_SIZE / 2;
    for (int axis = 0; axis < 3; axis++) {
        double low = axis == SC_Y ? 0 : -0.1;
        velocity.at[axis] = step.at[axis] == 0
                                ? sc_random_double(&level->random) * (0.1 - low) + low
                                : step.at[axis] * 0.1 + (low + 0.1);
    }
    if (!stack.count || !level->server->game_rules[SC_RULE_BLOCK_DROPS])
        return;
    sc_entity *item = sc_entity_spawn(level, SC_ENTITY_ITEM, at);
    item->velocity = velocity;
    item->is_random = true;
    sc_as_item(item)->stack = stack;
    sc_as_item(item)->pickup_delay = PICKUP_DELAY_TICKS;
}

void sc_drop_contents(sc_level *level, sc_vec pos, sc_stack *slots, int count) {
    for (sc_stack *stack = slots; stack < slots + count; stack++) {
        sc_vec at;
        for (int axis = 0; axis < 3; axis++)
            at.at[axis] = floor(pos.at[axis]) + sc_random_double(&level->random) * (1 - ITEM_SIZE) +
                          (axis == SC_Y ? 0 : ITEM_SIZE / 2);
        while (stack->count) {
            int32_t batch = sc_random_below(&level->random, 21) + 10;
            sc_entity *item = sc_spawn_item(level, at, sc_stack_split(stack, batch));
            for (int axis = 0; axis < 3; axis++)
                item->velocity.at[axis] =
                    sc_random_triangle(&level->random, axis == SC_Y ? 0.2 : 0, SPILL_SPREAD);
        }
    }
}

// Returns the item components that a loot table may copy from a block entity.
static const sc_nbt *components_of(sc_level *level, const sc_block_entity *entity,
                                   sc_arena *arena) {
    // Each row is a field of a block entity, and the component that it becomes.
    static const char *const renamed[][2] = {
        {"CustomName", "custom_name"}, {"lock", "lock"}, {"patterns", "banner_patterns"},
        {"sherds", "pot_decorations"}, {"bees", "bees"}, {"profile", "profile"}};
    sc_nbt *all = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_merge(arena, all, sc_nbt_get(entity->rest, "components", SC_NBT_COMPOUND));
    sc_nbt_set(all, "container",
               sc_contents_to_nbt(&level->server->components, entity->slots, arena));
    for (size_t i = 0; i < G_N_ELEMENTS(renamed); i++)
        if (sc_nbt_child(entity->rest, renamed[i][0]))
            sc_nbt_set(all, renamed[i][1],
                       sc_nbt_copy(arena, sc_nbt_child(entity->rest, renamed[i][0])));
    return all;
}

void sc_list_loot(sc_level *level, sc_pos pos, sc_state state, sc_breaker by, sc_stacks *loot) {
    if (level->server->skips_loot)
        return;
    const sc_block_entity *entity = sc_find_block_entity(level, pos);
    sc_arena arena = {0};
    sc_loot_params params = {&level->view,
                             pos,
                             state,
                             entity ? components_of(level, entity, &arena) : NULL,
                             by.tool ? *by.tool : (sc_stack){0},
                             by.tool != NULL,
                             by.explosion_radius};
    if (entity && sc_family_of(state) == SC_FAMILY_MOVING_PISTON)
        params.state = entity->moving.block;
    sc_error error = {0};
    if (!sc_loot_roll(&level->server->loot, &params, loot, &error))
        sc_level_record_error(level, pos, &error);
    sc_arena_free(&arena);
}

void sc_drop_loot(sc_level *level, sc_pos pos, sc_state state) {
    SC_AUTO sc_stacks loot = {0};
    sc_list_loot(level, pos, state, (sc_breaker){0}, &loot);
    for (size_t i = 0; i < loot.count; i++)
        sc_pop_item(level, pos, loot.items[i]);
}
