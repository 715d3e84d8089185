// The status effects that act when their bearer is hurt or dies.
//
// Unverified: no capture of the game checks these effects. The evidence is simctl's own tests.
#include "sim/base/pos_set.h"
#include "sim/entity/living/parts.h"
#include "sim/explosion/explosion.h"
#include "sim/level/broadcasts.h"
#include "sim/level/clip.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/reads.h"
#include "sim/level/writes.h"

static void face_a_random_way(sc_level *level, sc_entity *mob) {
    mob->yaw = mob->old_yaw = sc_random_float(&level->random) * 360;
}

// Each silverfish leaps the way that its host looks, turned by up to a right angle.
void sc_release_silverfish(sc_level *level, sc_entity *entity) {
    if (sc_random_float(&entity->random) > 0.1F)
        return;
    sc_vec look = sc_view_vector(entity->yaw, entity->pitch);
    float x = (float)look.x * 0.3F, y = (float)look.y * 0.3F * 1.5F, z = (float)look.z * 0.3F;
    for (int32_t left = sc_random_inclusive(&entity->random, 1, 2); left > 0; left--) {
        sc_entity *silverfish =
            sc_entity_spawn(level, SC_ENTITY_SILVERFISH,
                            sc_vec_add(entity->pos, sc_vec_of(0, entity->height / 2.0, 0)));
        float sine = (float)sc_fine_sin(
            sc_random_between(&entity->random, -SC_PI_FLOAT / 2, SC_PI_FLOAT / 2));
        float cosine = sqrtf(1 - sine * sine);
        face_a_random_way(level, silverfish);
        sc_set_velocity(silverfish, sc_vec_of(x * cosine + z * sine, y, -x * sine + z * cosine));
        sc_entity_sound(silverfish, "entity.silverfish.hurt", 1, 1);
    }
}

static void burst(sc_level *level, sc_entity *entity) {
    float radius = 3 + sc_random_float(&entity->random) * 2;
    sc_explode(level, (sc_explosion){
                          .center = sc_vec_add(entity->pos, sc_vec_of(0, entity->height / 2, 0)),
                          .radius = radius,
                          .source = entity,
                          .triggers = true,
                          .is_wind = true,
                          .deals_no_damage = true});
}

static void weave(sc_level *level, sc_entity *entity) {
    enum { TRIES = 15, WEB_EVENT = 3018 };
    g_auto(sc_pos_set) webs = {.order = SC_SET_ORDER_JAVA};
    size_t wanted = (size_t)sc_random_inclusive(&entity->random, 2, 3);
    for (int i = 0; i < TRIES && webs.count < wanted; i++) {
        sc_pos pos = sc_pos_at(entity->pos);
        pos.x += sc_random_inclusive(&entity->random, -1, 1);
        pos.y += sc_random_inclusive(&entity->random, -1, 1);
        pos.z += sc_random_inclusive(&entity->random, -1, 1);
        if (sc_state_has(sc_get_block(level, pos), SC_IS_REPLACEABLE) &&
            sc_face_sturdy(sc_get_beside(level, pos, SC_DOWN), SC_UP))
            sc_pos_set_add(&webs, pos);
    }
    while (webs.count > 0) {
        sc_pos pos = sc_pos_set_take(&webs);
        sc_set_block(level, pos, sc_default_state(SC_BLOCK_COBWEB), SC_UPDATE_NEIGHBOURS);
        sc_level_event(level, pos, NULL, WEB_EVENT, 0);
    }
}

// Two slimes of the middle size come out, or as many as stay within the limit of cramming.
static void ooze(sc_level *level, sc_entity *entity) {
    int32_t limit = level->server->game_rules[SC_RULE_MAX_ENTITY_CRAMMING], room = limit;
    SC_EACH_ENTITY (other, level, sc_box_inflate(entity->box, 2)) {
        room -= other->type == SC_ENTITY_SLIME && room > 0;
    }
    sc_arena arena = {0};
    sc_nbt *data = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    sc_nbt_set(data, "id", sc_nbt_new_id(&arena, "slime"));
    sc_nbt_set(data, "Size", sc_nbt_new_integer(&arena, SC_NBT_INT, 1));
    sc_vec pos = sc_vec_add(entity->pos, sc_vec_of(0, 0.5, 0));
    for (int32_t left = limit < 1 ? 2 : MIN(room, 2); left > 0; left--) {
        sc_entity *slime = sc_entity_load(level, data, &(sc_entity_load_options){.pos = &pos});
        if (!slime)
            break;
        sc_set_health(slime, sc_max_health(slime));
        face_a_random_way(level, slime);
    }
    sc_arena_free(&arena);
}

void sc_trigger_death_effects(sc_level *level, sc_entity *entity) {
    if (sc_has_effect(entity, SC_EFFECT_WIND_CHARGED))
        burst(level, entity);
    if (sc_has_effect(entity, SC_EFFECT_WEAVING) &&
        (entity->player || level->server->game_rules[SC_RULE_MOB_GRIEFING]))
        weave(level, entity);
    if (sc_has_effect(entity, SC_EFFECT_OOZING))
        ooze(level, entity);
    sc_remove_all_effects(entity);
}
