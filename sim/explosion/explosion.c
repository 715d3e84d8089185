#include "sim/explosion/explosion.h"

#include "sim/explosion/rays.h"
#include "sim/level/damage.h"
#include "sim/level/drops.h"
#include "sim/level/entities.h"
#include "sim/level/reads.h"
#include "sim/level/writes.h"

// The most items that drops merge into, and how deeply explosions may nest, as end crystals could.
enum { MAX_MERGED_DROP = 16, MAX_NESTING = 64 };

// The blast resistance of water and lava.
#define FLUID_RESISTANCE 100.0F

typedef struct {
    sc_level *level;
    sc_explosion explosion;
} ray_context;

static float draw(void *context) {
    return sc_random_float(&((ray_context *)context)->level->random);
}

static bool is_spared(const ray_context *self, sc_pos pos) {
    const sc_entity *source = self->explosion.source;
    return source && source->type == SC_ENTITY_TNT_MINECART && sc_as_minecart(source)->fuse >= 0 &&
           (sc_family_of(sc_get_block(self->level, pos)) == SC_FAMILY_RAIL ||
            sc_family_of(sc_get_beside(self->level, pos, SC_UP)) == SC_FAMILY_RAIL);
}

static float resistance_at(void *context, sc_pos pos) {
    const ray_context *self = context;
    sc_state state = sc_get_block(self->level, pos);
    if (!sc_level_contains_y(self->level, pos.y))
        return SC_OUTSIDE_THE_WORLD;
    if (self->explosion.is_under_water && sc_pos_equal(pos, sc_pos_at(self->explosion.center)))
        return FLUID_RESISTANCE;
    if (sc_state_has(state, SC_IS_AIR))
        return SC_OPEN_AIR;
    if (is_spared(self, pos))
        return 0;
    float of_fluid = sc_state_has(state, SC_HAS_FLUID) ? FLUID_RESISTANCE : 0;
    return fmaxf(sc_state_info(state)->blast_resistance, of_fluid);
}

// Returns whether an obstacle lies on the line between two points. As in the game, a line that
// starts inside one is blocked.
static bool is_hidden(const sc_obstacles *obstacles, sc_vec from, sc_vec to) {
    sc_vec by = sc_vec_subtract(to, from);
    sc_box start = sc_box_move((sc_box){0}, sc_vec_add(from, sc_vec_scale(by, 0.001)));
    double part = 1;
    sc_direction face;
    for (size_t i = 0; i < obstacles->count && sc_vec_length_squared(by) >= SC_EPSILON; i++)
        if (sc_boxes_intersect(obstacles->items[i].box, start) ||
            sc_ray_enters(obstacles->items[i].box, from, by, &part, &face))
            return true;
    return false;
}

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
    level->obstacles.count = 0;
    sc_box between = sc_box_union(sc_box_sweep(*box, shift), sc_box_move((sc_box){0}, center));
    level->rules.block_obstacles(level, entity, sc_box_inflate(between, 0.001), SC_DIRECTIONS);
    int seen = 0, all = 0;
    sc_vec part;
    for (part.x = 0; part.x <= 1; part.x += step.x) {
        for (part.y = 0; part.y <= 1; part.y += step.y) {
            for (part.z = 0; part.z <= 1; part.z += step.z, all++) {
                sc_vec point;
                for (int axis = 0; axis < 3; axis++)
                    point.at[axis] =
                        sc_lerp(part.at[axis], box->min[axis], box->max[axis]) + shift.at[axis];
                if (!is_hidden(&level->obstacles, point, center))
                    seen++;
            }
        }
    }
    return (float)seen / (float)all;
}

// Hurts and knocks back the entities within twice the radius. The impact falls off with distance,
// and is scaled by the exposure.
//
// Unverified: exposure and knockback are checked by tests that other projects wrote, not by a
// capture of the game.
static void hurt_entities(sc_level *level, sc_explosion explosion) {
    float reach = explosion.radius * 2;
    sc_block_box around =
        sc_blocks_in(sc_box_inflate(sc_box_move((sc_box){0}, explosion.center), reach + 1.0));
    sc_box box = sc_box_union(sc_box_move((sc_box){0}, sc_corner_of(around.low)),
                              sc_box_move((sc_box){0}, sc_corner_of(around.high)));
    SC_EACH_ENTITY (entity, level, box) {
        double distance =
            sqrt(sc_vec_length_squared(sc_vec_subtract(entity->pos, explosion.center))) / reach;
        if (entity == explosion.source || !(distance <= 1) || sc_entity_is_intangible(entity))
            continue;
        sc_vec eye = entity->pos;
        if (entity->kind != SC_KIND_TNT)
            eye.y += sc_eye_height(entity);
        double impact = (1 - distance) * exposure_of(level, entity, explosion.center);
        sc_vec push =
            sc_vec_scale(sc_vec_normalise(sc_vec_subtract(eye, explosion.center)), impact);
        float damage = (float)((impact * impact + impact) / 2 * 7 * reach + 1);
        sc_entity_hurt(level, entity, damage, sc_damage_of("explosion"));
        sc_add_velocity(entity, push.x, push.y, push.z);
        if (entity->live_chunk)
            sc_mark_chunk_dirty(level, entity->live_chunk);
    }
}

typedef struct {
    sc_pos pos;
    sc_stack stack;
} collected_drop;

typedef SC_LIST(collected_drop) collected_drops;

// Merges a drop into earlier ones of the same item, wherever those fell, so that an explosion
// spawns fewer entities (the game's StackCollector).
static void collect_drop(collected_drops *all, sc_pos pos, sc_stack stack) {
    for (size_t i = 0; i < all->count && stack.count; i++) {
        sc_stack *earlier = &all->items[i].stack;
        if (sc_same_item_and_components(*earlier, stack) &&
            earlier->count + stack.count <= sc_max_stack_size(stack) &&
            earlier->count < MAX_MERGED_DROP)
            earlier->count += sc_stack_split(&stack, MAX_MERGED_DROP - earlier->count).count;
    }
    if (stack.count)
        SC_PUSH(*all, (collected_drop){pos, stack});
}

// Shuffles the blocks as the game does, breaks them in that order, and then spawns all the drops.
// TNT drops nothing, since its hook primes it.
static void break_blocks(sc_level *level, sc_explosion explosion, sc_positions *reached) {
    for (size_t left = reached->count; left > 1; left--) {
        sc_pos *other = &reached->items[sc_random_below(&level->random, (int32_t)left)],
               last = reached->items[left - 1];
        reached->items[left - 1] = *other;
        *other = last;
    }
    SC_AUTO collected_drops dropped = {0};
    SC_AUTO sc_stacks loot = {0};
    for (size_t i = 0; i < reached->count; i++) {
        sc_pos pos = reached->items[i];
        sc_state state = sc_get_block(level, pos);
        if (sc_state_has(state, SC_IS_AIR))
            continue;
        loot.count = 0;
        float decay_radius = level->server->game_rules[explosion.decay_rule] ? explosion.radius : 0;
        if (!sc_state_is(state, SC_BLOCK_TNT))
            sc_list_loot(level, pos, state, (sc_breaker){.explosion_radius = decay_radius}, &loot);
        for (size_t j = 0; j < loot.count; j++)
            collect_drop(&dropped, pos, loot.items[j]);
        sc_set_block(level, pos, SC_AIR, SC_UPDATE_NEIGHBOURS);
        if (sc_rules_of(level, state)->was_exploded)
            sc_rules_of(level, state)->was_exploded(level, pos, &explosion);
    }
    for (size_t i = 0; i < dropped.count; i++)
        sc_pop_item(level, dropped.items[i].pos, dropped.items[i].stack);
}

// One in three of the blocks gets a fire, if it is air on top of an opaque cube.
static void start_fires(sc_level *level, const sc_positions *reached) {
    for (size_t i = 0; i < reached->count; i++) {
        sc_pos pos = reached->items[i];
        if (sc_random_below(&level->random, 3) == 0 &&
            sc_state_has(sc_get_block(level, pos), SC_IS_AIR) &&
            sc_state_has(sc_get_beside(level, pos, SC_DOWN), SC_IS_OPAQUE_CUBE))
            sc_set_block(level, pos, level->rules.fire_for(&level->view, pos),
                         SC_UPDATE_NEIGHBOURS);
    }
}

// The part of a level that explosions keep. It is made for the first one.
struct sc_explosions {
    sc_vec ray_steps[SC_EXPLOSION_RAYS];
    int32_t depth; // how many explosions are going on, one inside another
};

void sc_explode(sc_level *level, sc_explosion explosion) {
    if (!level->explosions) {
        level->explosions = SC_ARENA_NEW(&level->arena, struct sc_explosions, 1);
        sc_ray_steps(level->explosions->ray_steps);
    }
    if (!(explosion.radius <= SC_MAX_EXPLOSION_RADIUS) || level->explosions->depth == MAX_NESTING) {
        sc_note_unsupported(level, sc_pos_at(explosion.center),
                            "an explosion of radius over %d, or one inside %d others,",
                            SC_MAX_EXPLOSION_RADIUS, MAX_NESTING);
        return;
    }
    ray_context self = {level, explosion};
    SC_AUTO sc_positions reached =
        sc_cast_rays(&(sc_explosion_rays){explosion.center, fmaxf(explosion.radius, 0), draw,
                                          resistance_at, &self},
                     level->explosions->ray_steps);
    size_t kept = 0;
    for (size_t i = 0; i < reached.count; i++)
        if (!is_spared(&self, reached.items[i]))
            reached.items[kept++] = reached.items[i];
    reached.count = kept;
    level->explosions->depth++;
    if (explosion.radius >= 1e-5F)
        hurt_entities(level, explosion);
    if (!explosion.spares_blocks)
        break_blocks(level, explosion, &reached);
    level->explosions->depth--;
    if (explosion.makes_fire)
        start_fires(level, &reached);
}
