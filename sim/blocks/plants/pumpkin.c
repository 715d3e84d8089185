// Shears carve a pumpkin, and its seeds fly out of the new face.
//
// Unverified: no capture of the game checks carving. The evidence is this project's tests alone.
#include "sim/blocks/harvest.h"

static void drop_seeds(sc_level *level, const sc_click *click, sc_direction face) {
    SC_AUTO sc_stacks seeds = {0};
    sc_roll_harvest(level, click->pos, "carve/pumpkin", sc_held_stack(click), click->player,
                    &seeds);
    sc_vec at = sc_vec_add(sc_bottom_centre_of(click->pos), sc_vec_toward(face, 0.65));
    at.y += 0.1;
    for (size_t i = 0; i < seeds.count; i++) {
        sc_entity *item = sc_spawn_item(level, at, seeds.items[i]);
        item->velocity = sc_vec_toward(face, 0.05);
        item->velocity.x += sc_random_double(&level->random) * 0.02;
        item->velocity.y = 0.05;
        item->velocity.z += sc_random_double(&level->random) * 0.02;
    }
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    if (sc_held_stack(click)->item != SC_ITEM_SHEARS)
        return SC_USE_TRY_EMPTY_HAND;
    sc_direction face =
        sc_is_horizontal(click->face) ? click->face : sc_opposite(sc_direction_of_yaw(click->yaw));
    drop_seeds(level, click, face);
    sc_block_sound(level, click->pos, NULL, "block.pumpkin.carve", 1, 1);
    sc_set_block(level, click->pos,
                 sc_state_facing(sc_default_state(SC_BLOCK_CARVED_PUMPKIN), face),
                 SC_UPDATE_NEIGHBOURS);
    sc_wear_held(level, click, 1);
    sc_block_game_event(level, SC_GAME_EVENT_SHEAR, click->pos, click->player, SC_AIR);
    return SC_USE_DONE;
}

const sc_block_rules sc_pumpkin_rules = {.use_item_on = use_item_on};
