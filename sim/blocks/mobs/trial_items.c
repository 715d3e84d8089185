// The items that a trial spawner gives out: its rewards, and what it drops on its players and its
// mobs while it is ominous.
//
// Unverified: no capture of the game checks these. The evidence is this project's tests alone.
#include "sim/blocks/families.h"
#include "sim/blocks/mobs/trial.h"
#include "sim/level/clip.h"
#include "sim/level/living/living.h"
#include "sim/level/projectiles.h"
#include "sim/loot/rolls.h"

void sc_eject_reward(sc_level *level, sc_pos pos, sc_stack stack) {
    enum { INACCURACY = 2 };
    sc_throw_item(level, sc_vec_of(pos.x + 0.5, pos.y + 1.2, pos.z + 0.5), SC_UP, INACCURACY,
                  stack);
}

// The loot table is rolled with a seed that is the same throughout a box of 30 by 20 by 30 blocks.
// The count of each stack is then its weight.
static sc_stack pick_item(sc_trial *self) {
    sc_level *level = self->level;
    sc_pos cell = {sc_floor((float)self->pos.x / 30), sc_floor((float)self->pos.y / 20),
                   sc_floor((float)self->pos.z / 30)};
    int64_t seed = sc_require_seed(level, "an ominous trial");
    sc_loot_situation situation = {.level = level,
                                   .seed = sc_wrap_add64(seed, sc_packed_pos(cell))};
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot(&situation,
                 sc_nbt_text(self->config, "items_to_drop_when_ominous",
                             "spawners/trial_chamber/items_to_drop_when_ominous"),
                 &loot);
    int32_t total = 0;
    for (size_t i = 0; i < loot.count; i++)
        total += loot.items[i].count;
    int32_t left = total ? sc_random_below(&level->random, total) : 0;
    for (size_t i = 0; i < loot.count; i++) {
        left -= loot.items[i].count;
        if (left < 0)
            return sc_stack_with_count(loot.items[i], 1);
    }
    return (sc_stack){0};
}

static void list_nearby(const sc_trial *self, const char *name, sc_entities *nearby) {
    int32_t range = sc_trial_player_range(self);
    SC_NBT_EACH (uuid, sc_nbt_child(self->data.tag, name)) {
        sc_entity *entity = sc_trial_entity(self, uuid);
        if (entity && sc_is_alive(entity) && !sc_is_invulnerable_player(entity) &&
            sc_vec_length_squared(sc_vec_subtract(entity->pos, sc_centre_of(self->pos))) <=
                range * range)
            SC_PUSH(*nearby, entity);
    }
}

static const sc_entity *pick_target(const sc_trial *self) {
    sc_random *random = &self->level->random;
    SC_AUTO sc_entities targets = {0};
    list_nearby(self, "registered_players", &targets);
    if (targets.count && sc_random_bool(random)) {
        targets.count = 0;
        list_nearby(self, "current_mobs", &targets);
    }
    if (targets.count <= 1)
        return targets.count ? targets.items[0] : NULL;
    return targets.items[sc_random_below(random, (int32_t)targets.count)];
}

void sc_spawn_ominous_item(sc_trial *self) {
    sc_level *level = self->level;
    sc_stack item = pick_item(self);
    bool is_due = level->game_time >= sc_nbt_integer(self->data.tag, "cooldown_ends_at", 0);
    const sc_entity *target = item.count && is_due ? pick_target(self) : NULL;
    if (!target)
        return;
    // It hangs in the block under the ceiling, or under the top of a random height.
    sc_vec top = target->pos;
    top.y += target->height + 2 + (float)sc_random_below(&level->random, 4);
    sc_pos pos = sc_below(sc_clip(level, (sc_ray){target->pos, top, .is_sight = true}).pos);
    if (sc_shapes[sc_state_collision[sc_get_block(level, pos)]].box_count)
        return;
    *sc_as_item_spawner(sc_entity_spawn(level, SC_ENTITY_OMINOUS_ITEM_SPAWNER, sc_centre_of(pos))) =
        (sc_item_spawner_state){item, sc_random_inclusive(&level->random, 60, 120)};
    float first = sc_random_float(&level->random);
    sc_block_sound(level, pos, NULL, "block.trial_spawner.spawn_item_begin", 1,
                   (first - sc_random_float(&level->random)) * 0.2F + 1);
    sc_keep_integer(self->data, "cooldown_ends_at", SC_NBT_LONG,
                    level->game_time + SC_ITEM_SPAWNER_TICKS);
}
