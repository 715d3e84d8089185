#include "sim/explosion/explosion.h"

#include "sim/explosion/rays.h"
#include "sim/level/drops.h"
#include "sim/level/writes.h"

enum { LARGEST_PILE = 16, LONGEST_CHAIN = 64 };

#define FLUID_RESISTANCE 100.0F

typedef struct {
    sc_level *level;
    sc_blast blast;
} explosion;

static float draw(void *context) {
    return sc_random_float(&((explosion *)context)->level->random);
}

static bool is_spared(const explosion *self, sc_pos pos) {
    return self->blast.spares_rails &&
           (sc_family_of(sc_get_block(self->level, pos)) == SC_FAMILY_RAIL ||
            sc_family_of(sc_get_beside(self->level, pos, SC_UP)) == SC_FAMILY_RAIL);
}

static float resistance_at(void *context, sc_pos pos) {
    const explosion *self = context;
    sc_state state = sc_get_block(self->level, pos);
    if (!sc_level_holds_y(self->level, pos.y))
        return SC_OUTSIDE_THE_WORLD;
    if (self->blast.is_under_water && sc_pos_equal(pos, sc_pos_at(self->blast.center)))
        return FLUID_RESISTANCE;
    if (sc_state_has(state, SC_IS_AIR))
        return SC_OPEN_AIR;
    return is_spared(self, pos) ? 0
                                : fmaxf(sc_state_info(state)->blast_resistance,
                                        sc_state_has(state, SC_HAS_FLUID) ? FLUID_RESISTANCE : 0);
}

static bool is_hidden(const sc_obstacles *obstacles, sc_vec from, sc_vec to) {
    sc_vec by = sc_vec_subtract(to, from);
    sc_box start = sc_box_move((sc_box){0}, sc_vec_add(from, sc_vec_scale(by, 0.001)));
    double part = 1;
    sc_direction face;
    for (size_t i = 0; i < obstacles->count && sc_vec_square(by) >= SC_EPSILON; i++)
        if (sc_boxes_meet(obstacles->items[i].box, start) ||
            sc_ray_enters(obstacles->items[i].box, from, by, &part, &face))
            return true;
    return false;
}

// The share of a grid of points through its box that can see the centre.
static float exposure_of(sc_level *level, const sc_entity *entity, sc_vec center) {
    const sc_box *box = &entity->box;
    sc_vec step, shift = {0};
    for (int axis = 0; axis < 3; axis++) {
        step.at[axis] = 1 / ((box->max[axis] - box->min[axis]) * 2 + 1);
        shift.at[axis] = axis == SC_Y ? 0 : (1 - floor(1 / step.at[axis]) * step.at[axis]) / 2;
    }
    level->obstacles.count = 0;
    level->rules.block_obstacles(
        level, entity,
        sc_box_inflate(sc_box_union(sc_box_sweep(*box, shift), sc_box_move((sc_box){0}, center)),
                       0.001),
        SC_DIRECTIONS);
    int seen = 0, all = 0;
    sc_vec part;
    for (part.x = 0; part.x <= 1; part.x += step.x) {
        for (part.y = 0; part.y <= 1; part.y += step.y) {
            for (part.z = 0; part.z <= 1; part.z += step.z, all++) {
                sc_vec point;
                for (int axis = 0; axis < 3; axis++)
                    point.at[axis] =
                        sc_lerp(part.at[axis], box->min[axis], box->max[axis]) + shift.at[axis];
                seen += !is_hidden(&level->obstacles, point, center);
            }
        }
    }
    return (float)seen / (float)all;
}

static void throw_entities(sc_level *level, sc_blast blast) {
    float reach = blast.radius * 2;
    sc_block_box around =
        sc_blocks_in(sc_box_inflate(sc_box_move((sc_box){0}, blast.center), reach + 1.0));
    sc_box box = sc_box_union(sc_box_move((sc_box){0}, sc_corner_of(around.low)),
                              sc_box_move((sc_box){0}, sc_corner_of(around.high)));
    SC_EACH_ENTITY (entity, level, box) {
        double distance = sqrt(sc_vec_square(sc_vec_subtract(entity->pos, blast.center))) / reach;
        if (entity == blast.source || !(distance <= 1) || sc_entity_is_ghostly(entity))
            continue;
        sc_vec eye = entity->pos;
        if (entity->kind != SC_KIND_TNT)
            eye.y += sc_eye_height(entity);
        double impact = (1 - distance) * exposure_of(level, entity, blast.center);
        sc_vec push = sc_vec_scale(sc_vec_unit(sc_vec_subtract(eye, blast.center)), impact);
        sc_entity_hurt(level, entity, (float)((impact * impact + impact) / 2 * 7 * reach + 1),
                       SC_DAMAGE_EXPLOSION);
        sc_add_velocity(entity, push.x, push.y, push.z);
        if (entity->home)
            sc_level_touch(level, entity->home);
    }
}

typedef struct {
    sc_pos pos;
    sc_stack stack;
} pile;

typedef SC_LIST(pile) piles;

// Drops join earlier ones of their kind, wherever those fell, up to sixteen.
static void heap_up(piles *all, sc_pos pos, sc_stack stack) {
    for (size_t i = 0; i < all->count && stack.count; i++) {
        sc_stack *heap = &all->items[i].stack;
        if (sc_stacks_alike(*heap, stack) && heap->count + stack.count <= sc_stack_limit(stack) &&
            heap->count < LARGEST_PILE)
            heap->count += sc_stack_split(&stack, LARGEST_PILE - heap->count).count;
    }
    if (stack.count)
        SC_PUSH(*all, (pile){pos, stack});
}

static void break_blocks(sc_level *level, sc_blast blast, sc_positions *reached) {
    for (size_t left = reached->count; left > 1; left--) {
        sc_pos *other = &reached->items[sc_random_below(&level->random, (int32_t)left)],
               last = reached->items[left - 1];
        reached->items[left - 1] = *other;
        *other = last;
    }
    piles dropped = {0};
    sc_stacks loot = {0};
    for (size_t i = 0; i < reached->count; i++) {
        sc_pos pos = reached->items[i];
        sc_state state = sc_get_block(level, pos);
        if (sc_state_has(state, SC_IS_AIR))
            continue;
        loot.count = 0;
        if (!sc_state_is(state, SC_BLOCK_TNT))
            sc_list_loot(level, pos, state,
                         (sc_breaker){.blast_radius = level->server->game_rules[blast.decay_rule]
                                                          ? blast.radius
                                                          : 0},
                         &loot);
        for (size_t j = 0; j < loot.count; j++)
            heap_up(&dropped, pos, loot.items[j]);
        sc_set_block(level, pos, SC_AIR, SC_TELL_NEIGHBOURS);
        if (sc_rules_of(level, state)->blasted)
            sc_rules_of(level, state)->blasted(level, pos, state);
    }
    for (size_t i = 0; i < dropped.count; i++)
        sc_pop_item(level, dropped.items[i].pos, dropped.items[i].stack);
    g_free(dropped.items);
    g_free(loot.items);
}

// The part of a level that explosions keep. It is made for the first one.
struct sc_explosions {
    sc_vec ray_steps[SC_RAYS];
    int32_t depth; // how many explosions are going on, one inside another
};

void sc_explode(sc_level *level, sc_blast blast) {
    if (!level->explosions) {
        level->explosions = SC_ARENA_NEW(&level->arena, struct sc_explosions, 1);
        sc_ray_steps(level->explosions->ray_steps);
    }
    if (!(blast.radius <= SC_LARGEST_BLAST_RADIUS) || level->explosions->depth == LONGEST_CHAIN) {
        sc_note_unsupported(level, sc_pos_at(blast.center),
                            "a blast of radius over %d, or one inside %d others,",
                            SC_LARGEST_BLAST_RADIUS, LONGEST_CHAIN);
        return;
    }
    explosion self = {level, blast};
    sc_positions reached =
        sc_cast_rays(&(sc_rays){blast.center, fmaxf(blast.radius, 0), draw, resistance_at, &self},
                     level->explosions->ray_steps);
    size_t kept = 0;
    for (size_t i = 0; i < reached.count; i++)
        if (!is_spared(&self, reached.items[i]))
            reached.items[kept++] = reached.items[i];
    reached.count = kept;
    level->explosions->depth++;
    if (blast.radius >= 1e-5F)
        throw_entities(level, blast);
    if (!blast.spares_blocks)
        break_blocks(level, blast, &reached);
    level->explosions->depth--;
    for (size_t i = 0; blast.makes_fire && i < reached.count; i++) {
        sc_pos pos = reached.items[i];
        if (sc_random_below(&level->random, 3) == 0 &&
            sc_state_has(sc_get_block(level, pos), SC_IS_AIR) &&
            sc_state_has(sc_get_beside(level, pos, SC_DOWN), SC_IS_OPAQUE_CUBE))
            sc_set_block(level, pos, level->rules.fire_for(&level->view, pos), SC_TELL_NEIGHBOURS);
    }
    g_free(reached.items);
}
