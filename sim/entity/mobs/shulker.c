// A shulker, which sits in the middle of a block and clings to the neighbour on the side `size`.
// Opening its shell rests on AI, so it stays as it was given.
//
// Unverified: no capture of the game checks this. The evidence is this project's tests alone.
#include "sim/entity/mobs/conversion.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/entity/move.h"

enum { TELEPORT_TRIES = 5, TELEPORT_REACH = 8, SHELL_ARMOUR = 20 };

static bool is_closed(const sc_entity *shulker) {
    return !sc_mob_flag(shulker, "Peek");
}

static void keep_still(sc_level *level, sc_entity *shulker) {
    shulker->velocity = (sc_vec){0};
    sc_vec middle = sc_bottom_centre_of(sc_pos_at(sc_vec_add(shulker->pos, sc_vec_of(0, 0.5, 0))));
    if (!sc_vehicle_of(shulker) && sc_vec_length_squared(sc_vec_subtract(middle, shulker->pos)) > 0)
        sc_entity_set_pos(level, shulker, middle);
}

static void start(sc_entity *shulker) {
    keep_still(shulker->level, shulker);
}

static void fields(const sc_codec *codec, sc_entity *shulker) {
    int32_t *side = &sc_as_mob(shulker)->size;
    sc_field_int(codec, "AttachFace", SC_NBT_BYTE, side);
    *side = ABS(*side % SC_DIRECTIONS);
    // One that was saved has the modifier among its attributes, unless it has never closed.
    if (codec->is_reading && !codec->is_stored && !sc_nbt_integer(codec->tag, "Peek", 0))
        sc_add_bonus(shulker, SC_ATTRIBUTE_ARMOR, "minecraft:covered", SHELL_ARMOUR, SC_ADD_VALUE);
}

static void finalize(sc_mob_spawn *spawn) {
    sc_face_yaw(spawn->mob, 0);
    sc_finalize_mob(spawn);
}

// It needs a full face to cling to, and room to open away from it.
static bool can_cling(sc_level *level, const sc_entity *shulker, sc_pos pos, sc_direction side) {
    sc_state here = sc_get_block(level, pos);
    bool is_own_push =
        sc_family_of(here) == SC_FAMILY_MOVING_PISTON && sc_pos_equal(pos, sc_pos_at(shulker->pos));
    sc_box open = sc_box_sweep(sc_box_of_block(pos), sc_vec_toward(sc_opposite(side), 1));
    return (sc_state_has(here, SC_IS_AIR) || is_own_push) &&
           sc_face_sturdy(sc_get_beside(level, pos, side), sc_opposite(side)) &&
           sc_is_clear(level, shulker, sc_box_inflate(open, -1e-6));
}

static bool cling(sc_level *level, sc_entity *shulker, sc_pos pos) {
    SC_EACH_SIDE (side) {
        if (can_cling(level, shulker, pos, side)) {
            sc_as_mob(shulker)->size = (int32_t)side;
            return true;
        }
    }
    return false;
}

static bool teleport(sc_level *level, sc_entity *shulker) {
    for (int i = 0; i < TELEPORT_TRIES && !shulker->living->has_no_ai && sc_is_alive(shulker);
         i++) {
        sc_pos pos = sc_pos_at(shulker->pos);
        pos.x += sc_random_inclusive(&shulker->random, -TELEPORT_REACH, TELEPORT_REACH);
        pos.y += sc_random_inclusive(&shulker->random, -TELEPORT_REACH, TELEPORT_REACH);
        pos.z += sc_random_inclusive(&shulker->random, -TELEPORT_REACH, TELEPORT_REACH);
        if (pos.y <= level->view.dimension.min_y || !cling(level, shulker, pos))
            continue;
        sc_entity_dismount(shulker);
        sc_entity_sound(shulker, "entity.shulker.teleport", 1, 1);
        sc_entity_game_event(shulker, SC_GAME_EVENT_TELEPORT, shulker);
        sc_entity_set_pos(level, shulker, sc_bottom_centre_of(pos));
        return true;
    }
    return false;
}

static void hold_on(sc_level *level, sc_entity *shulker) {
    keep_still(level, shulker);
    sc_pos pos = sc_pos_at(shulker->pos);
    if (!sc_vehicle_of(shulker) &&
        !can_cling(level, shulker, pos, (sc_direction)sc_as_mob(shulker)->size) &&
        !cling(level, shulker, pos))
        teleport(level, shulker);
}

// One that a bullet hits while it is open may leave a copy behind, unless others crowd it.
static void duplicate(sc_level *level, sc_entity *shulker) {
    sc_vec old = shulker->pos;
    sc_box around = sc_box_inflate(shulker->box, TELEPORT_REACH);
    if (is_closed(shulker) || !teleport(level, shulker))
        return;
    int32_t count = 0;
    SC_EACH_ENTITY (other, level, around) {
        count += other->type == SC_ENTITY_SHULKER && sc_is_alive(other);
    }
    if (sc_random_float(&level->random) >= (float)(count - 1) / 5)
        sc_keep_copy(sc_entity_data(sc_entity_spawn(level, SC_ENTITY_SHULKER, old)), "Color",
                     sc_nbt_child(shulker->rest, "Color"));
}

static bool hurt(sc_level *level, sc_entity *shulker, float damage, sc_damage_source source) {
    const sc_entity *direct = source.direct;
    bool is_arrow =
        direct && (sc_entity_type_is_in(direct, "arrows") || direct->type == SC_ENTITY_TRIDENT);
    if ((is_arrow && is_closed(shulker)) || !sc_living_hurt(level, shulker, damage, source))
        return false;
    shulker->velocity = (sc_vec){0};
    if (shulker->living->health < sc_max_health(shulker) * 0.5 &&
        sc_random_below(&shulker->random, 4) == 0)
        teleport(level, shulker);
    else if (direct && direct->type == SC_ENTITY_SHULKER_BULLET)
        duplicate(level, shulker);
    return true;
}

static void ignore_push(sc_level *level, sc_entity *shulker, sc_entity *other) {
}

static const char *sound(sc_entity *shulker, sc_living_sound sound, const char *usual) {
    if (sound > SC_SOUND_HURT || !is_closed(shulker))
        return usual;
    return sound == SC_SOUND_HURT ? "entity.shulker.hurt_closed" : NULL;
}

const sc_mob_rules sc_shulker_mob = {SC_ANIMAL_HOOKS,
                                     .living.category = "hostile",
                                     .living.has_no_step_sounds = true,
                                     .living.has_no_step_events = true,
                                     .living.travel = keep_still,
                                     .living.hurt = hurt,
                                     .living.pushed_by = ignore_push,
                                     .start = start,
                                     .fields = fields,
                                     .finalize = finalize,
                                     .after_tick = hold_on,
                                     .sound = sound};
