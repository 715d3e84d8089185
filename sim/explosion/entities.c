// The impact on an entity falls off with its distance, and is scaled by its exposure.
#include "sim/explosion/entities.h"

#include "sim/level/attached_entities.h"
#include "sim/level/damage.h"
#include "sim/level/living/attributes.h"
#include "sim/level/player_state.h"
#include "sim/level/projectiles.h"
#include "sim/level/unsupported.h"

// Returns the entity's exposure (the game's getSeenPercent): the share of a grid of points through
// its box that have a clear line to the centre. The grid's steps are a little under half a block.
// Along x and z it is shifted by half of what is left over after the last whole step.
static float exposure_of(sc_level *level, const sc_entity *entity, sc_vec center) {
    const sc_box *box = &entity->box;
    sc_vec step, shift = {0};
    for (int axis = 0; axis < 3; axis++) {
        step.at[axis] = 1 / ((box->max[axis] - box->min[axis]) * 2 + 1);
        shift.at[axis] = axis == SC_Y ? 0 : (1 - floor(1 / step.at[axis]) * step.at[axis]) / 2;
    }
    int seen = 0, all = 0;
    sc_vec part;
    for (part.x = 0; part.x <= 1; part.x += step.x) {
        for (part.y = 0; part.y <= 1; part.y += step.y) {
            for (part.z = 0; part.z <= 1; part.z += step.z, all++) {
                sc_ray ray = {.to = center, .entity = entity};
                for (int axis = 0; axis < 3; axis++)
                    ray.from.at[axis] =
                        sc_lerp(part.at[axis], box->min[axis], box->max[axis]) + shift.at[axis];
                seen += !sc_clip(level, ray).is_hit;
            }
        }
    }
    return (float)seen / (float)all;
}

// Items, armour stands and what hangs on blocks are spared by a wind charge, and, while mobs may
// not grief, by any explosion that breaks no blocks (the game's shouldAffectBlocklikeEntities).
static bool reaches_blocklike_entities(const sc_level *level, const sc_explosion *explosion) {
    if (explosion->source && sc_is_wind_charge(explosion->source))
        return false;
    return level->server->game_rules[SC_RULE_MOB_GRIEFING] ||
           !(explosion->spares_blocks || explosion->triggers);
}

// The game's ignoreExplosion. Besides, nothing reaches a spectator, and a player who flies in
// creative mode is not moved.
static bool is_spared(const sc_level *level, const sc_explosion *explosion,
                      const sc_entity *entity) {
    const sc_entity *source = explosion->source;
    if (entity->player)
        return sc_is_player_in(entity, SC_SPECTATOR) ||
               (sc_is_player_in(entity, SC_CREATIVE) && entity->player->mover.is_flying);
    if (sc_as_vehicle(entity)) {
        const sc_entity *culprit = sc_explosion_culprit(explosion);
        return culprit && sc_is_mob(culprit) && !level->server->game_rules[SC_RULE_MOB_GRIEFING];
    }
    if (entity->type == SC_ENTITY_WARDEN)
        return entity->living->pose == SC_POSE_DIGGING || entity->living->pose == SC_POSE_EMERGING;
    if (sc_is_attached(entity) && source && source->fluid_depth[SC_WATER] > 0)
        return true;
    if (entity->type == SC_ENTITY_ARMOR_STAND && sc_nbt_integer(entity->rest, "Invisible", 0))
        return true;
    bool is_blocklike = entity->kind == SC_KIND_ITEM || entity->type == SC_ENTITY_ARMOR_STAND ||
                        sc_is_attached(entity);
    return is_blocklike && !reaches_blocklike_entities(level, explosion);
}

// A fireball that is blown aside changes hands. A player whom a wind charge throws up takes no
// damage for the fall back down.
static void follow_up(const sc_explosion *explosion, sc_entity *entity) {
    if (sc_is_projectile(entity) && sc_entity_type_is_in(entity, "redirectable_projectile"))
        sc_as_projectile(entity)->owner = sc_ref_to(explosion->damage.attacker);
    if (!entity->player || !entity->living)
        return;
    if (explosion->source && explosion->source->type == SC_ENTITY_WIND_CHARGE)
        sc_ignore_fall_to(entity, entity->pos);
    else
        entity->living->impulse_grace_ticks = 0;
}

static void blast(sc_level *level, const sc_explosion *explosion, sc_entity *entity,
                  double distance) {
    sc_vec eye = entity->pos;
    if (entity->kind != SC_KIND_TNT)
        eye.y += sc_eye_height(entity);
    sc_vec away = sc_vec_normalise(sc_vec_subtract(eye, explosion->center));
    double impact = (1 - distance) * exposure_of(level, entity, explosion->center);
    if (!explosion->deals_no_damage)
        sc_entity_hurt(level, entity,
                       (float)((impact * impact + impact) / 2 * 7 * (explosion->radius * 2) + 1),
                       explosion->damage);
    if (explosion->has_own_knockback)
        impact *= explosion->knockback;
    if (entity->living)
        impact *= 1 - sc_attribute_value(entity, SC_ATTRIBUTE_EXPLOSION_KNOCKBACK_RESISTANCE);
    sc_push(entity, sc_vec_scale(away, impact));
    follow_up(explosion, entity);
    if (entity->live_chunk)
        sc_mark_chunk_dirty(level, entity->live_chunk);
}

void sc_blast_entities(sc_level *level, const sc_explosion *explosion) {
    float reach = explosion->radius * 2;
    sc_block_box around =
        sc_blocks_in(sc_box_inflate(sc_box_move((sc_box){0}, explosion->center), reach + 1.0));
    sc_box box = sc_box_union(sc_box_move((sc_box){0}, sc_corner_of(around.low)),
                              sc_box_move((sc_box){0}, sc_corner_of(around.high)));
    sc_doubt_harm_in(level, box);
    SC_EACH_ENTITY (entity, level, box) {
        double distance =
            sqrt(sc_vec_length_squared(sc_vec_subtract(entity->pos, explosion->center))) / reach;
        if (entity != explosion->source && distance <= 1 && !is_spared(level, explosion, entity))
            blast(level, explosion, entity, distance);
    }
}
