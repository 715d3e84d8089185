#include "sim/level/mob_spawning.h"

#include "sim/level/lighting.h"
#include "sim/level/sky.h"
#include "sim/world/shapes.h"

static int light(const sc_spawn_placement *placement, sc_light_kind kind, sc_pos pos) {
    return sc_light_at(placement->context, kind, pos);
}

static const sc_spawn_settings *spawn_settings(const sc_spawn_placement *placement, sc_pos pos) {
    return sc_climate_at(placement->context, pos).spawn_settings;
}

static int32_t height(const sc_spawn_placement *placement, sc_heightmap_kind kind, sc_pos pos) {
    return sc_height_at(placement->context, kind, pos);
}

sc_spawn_placement sc_level_spawn_placement(sc_level *level, sc_spawn_reason reason) {
    const sc_server *server = level->server;
    return (sc_spawn_placement){.view = &level->view,
                                .light = light,
                                .spawn_settings = spawn_settings,
                                .height = height,
                                .context = level,
                                .reason = reason,
                                .seed = server->seed,
                                .sea_level = level->sea_level,
                                .sky_darkening = sc_sky_darkening(level),
                                .is_peaceful = server->difficulty == SC_PEACEFUL,
                                .is_thundering = sc_is_thundering(level),
                                .slime_chance = sc_timeline_track_at(&level->days->slime_chance,
                                                                     server->day_clock.ticks, 0)};
}

bool sc_has_room_to_spawn(sc_level *level, sc_entity_type type, sc_vec at) {
    sc_box box = sc_spawn_box(type, at);
    if (level->entities->solid_count) {
        SC_EACH_ENTITY (other, level, sc_box_inflate(box, SC_EPSILON)) {
            if (sc_is_solid_entity(other))
                return false;
        }
    }
    return sc_is_free_of_blocks(&level->view, box);
}

static const sc_entity *root_vehicle(const sc_entity *entity) {
    while (sc_vehicle_of(entity))
        entity = sc_vehicle_of(entity);
    return entity;
}

bool sc_is_unobstructed(sc_level *level, const sc_entity *mob) {
    SC_EACH_ENTITY (other, level, mob->box) {
        if (sc_blocks_building(other) && root_vehicle(other) != root_vehicle(mob))
            return false;
    }
    return sc_accepts_fluids_in(&level->view, mob->type, mob->box);
}

void sc_face_yaw(sc_entity *entity, float yaw) {
    entity->yaw = entity->old_yaw = yaw;
    if (entity->living)
        entity->living->head_yaw = entity->living->body_yaw = yaw;
}

void sc_finalize_spawn(sc_level *level, sc_entity *mob, sc_spawn_reason reason) {
    if (sc_is_mob(mob))
        level->rules.finalize_spawn(level, mob, reason, &(sc_spawn_group){0});
}

sc_entity *sc_create_mob(sc_level *level, sc_entity_type type, sc_vec at, sc_spawn_reason reason) {
    sc_entity *mob = sc_entity_spawn(level, type, at);
    sc_face_yaw(mob, (float)sc_wrap_degrees(sc_random_float(&level->random) * 360));
    sc_finalize_spawn(level, mob, reason);
    return mob;
}

static void play_ambient_sound(sc_level *level, sc_entity *mob) {
    if (sc_is_mob(mob))
        level->rules.play_ambient_sound(mob);
}

sc_entity *sc_spawn_mob(sc_level *level, sc_entity_type type, sc_vec at, sc_spawn_reason reason) {
    sc_entity *mob = sc_create_mob(level, type, at, reason);
    play_ambient_sound(level, mob);
    return mob;
}

sc_entity *sc_spawn_baby(sc_level *level, sc_entity_type type, sc_vec at) {
    sc_entity *baby = sc_entity_spawn(level, type, at);
    level->rules.make_baby(baby);
    return baby;
}

// Moves `pos` down to the first free block above a full top face, within twice the search's height.
static bool find_floor(sc_level *level, const sc_spawn_search *search, sc_pos *pos) {
    for (int32_t step = 0; step <= 2 * search->height; step++, pos->y--) {
        sc_state floor = sc_get_beside(level, *pos, SC_DOWN);
        if (!sc_shapes[sc_state_collision[sc_get_block(level, *pos)]].box_count &&
            !(search->avoids_leaves && sc_tagged(&level->view, SC_TAG_LEAVES, floor)) &&
            sc_face_covers(floor, SC_UP, (sc_rectangle){{0, 0}, {1, 1}}))
            return true;
    }
    return false;
}

sc_entity *sc_try_spawn_mob(sc_level *level, sc_pos start, sc_spawn_search search) {
    for (int32_t i = 0; i < search.attempts; i++) {
        sc_pos pos = {start.x, start.y + search.height, start.z};
        pos.x += sc_random_inclusive(&level->random, -search.reach, search.reach);
        pos.z += sc_random_inclusive(&level->random, -search.reach, search.reach);
        if (!find_floor(level, &search, &pos) || !sc_may_exist(level, search.type) ||
            (search.needs_room &&
             !sc_has_room_to_spawn(level, search.type, sc_bottom_centre_of(pos))))
            continue;
        sc_entity *mob = sc_create_mob(level, search.type, sc_bottom_centre_of(pos), search.reason);
        sc_spawn_placement placement = sc_level_spawn_placement(level, search.reason);
        if (sc_accepts_light(&placement, search.type, pos) && sc_is_unobstructed(level, mob)) {
            play_ambient_sound(level, mob);
            return mob;
        }
        sc_entity_discard(level, mob);
    }
    return NULL;
}
