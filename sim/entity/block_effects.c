// The effects of blocks and fluids on an entity that is inside them, or has passed through them
// (the game's applyEffectsFromBlocks).
//
// A fast entity must not skip a pressure plate or a portal, so its last move is retraced. The move
// is split into a leg along each axis, in the order in which collisions took them. A leg visits the
// blocks in the box at its start, then more each time that a corner of the box enters another
// block, and then those in the box at its end. The order is behaviour, since the blocks' hooks
// change the world.
#include "sim/entity/move.h"
#include "sim/level/damage.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/inside_effects.h"
#include "sim/level/living/living.h"
#include "sim/level/reads.h"
#include "sim/movement/fluid_push.h"

// The most blocks that act on an entity in one move, and the most steps that the game retraces.
enum { MAX_VISITED = 256, MAX_STEPS = 16 };

// A player who leaves a fire unlit starts again from this many fire ticks.
enum { PLAYER_FIRE_TICKS = -20 };

// The box is shrunk by this much, so that a block that it only borders on does not count.
#define INSET ((double)1e-5F)

// The retracing of one move. Each block acts once, however many legs cross it.
typedef struct {
    sc_level *level;
    sc_entity *entity;
    sc_vec from, to; // of the leg
    sc_box end;      // the entity's box at the end of the leg
    int step, steps_left;
    int collected_step; // the step in which a block last acted
    int count;
    sc_pos visited[MAX_VISITED]; // only those that acted
    sc_inside_collector collector;
} traversal;

static sc_box box_at(const sc_entity *entity, sc_vec pos) {
    float half = entity->width / 2;
    return (sc_box){{pos.x - half, pos.y, pos.z - half},
                    {pos.x + half, pos.y + entity->height, pos.z + half}};
}

static sc_vec centre_of(sc_box box) {
    return sc_vec_of(sc_lerp(0.5, box.min[0], box.max[0]), sc_lerp(0.5, box.min[1], box.max[1]),
                     sc_lerp(0.5, box.min[2], box.max[2]));
}

static bool contains(sc_box box, sc_vec point) {
    return point.x >= box.min[0] && point.x < box.max[0] && point.y >= box.min[1] &&
           point.y < box.max[1] && point.z >= box.min[2] && point.z < box.max[2];
}

// Returns whether the entity touched a shape anywhere along the leg.
static bool has_touched(const traversal *self, sc_box shape) {
    sc_box box = box_at(self->entity, self->from);
    sc_vec centre = centre_of(box), travel = sc_vec_subtract(self->to, self->from);
    shape = sc_box_grow(shape, (box.max[0] - box.min[0]) / 2 - SC_EPSILON,
                        (box.max[1] - box.min[1]) / 2 - SC_EPSILON,
                        (box.max[2] - box.min[2]) / 2 - SC_EPSILON);
    double part = 1;
    sc_direction face;
    return contains(shape, centre) || contains(shape, sc_vec_add(centre, travel)) ||
           sc_ray_enters(shape, centre, travel, &part, &face);
}

static bool is_in_fluid(const traversal *self, sc_pos pos, sc_state state) {
    if (!sc_state_has(state, SC_HAS_FLUID))
        return false;
    sc_box fluid = sc_box_of_block(pos);
    fluid.max[SC_Y] =
        (float)pos.y + sc_fluid_height(&self->level->view, pos, sc_state_fluid[state]);
    return has_touched(self, fluid);
}

static void act(traversal *self, sc_pos pos, sc_state state, const sc_block_rules *rules) {
    sc_entity *entity = self->entity;
    for (int i = 0; i < self->count; i++)
        if (sc_pos_equal(self->visited[i], pos))
            return;
    sc_box shape;
    bool is_inside = rules->entity_inside &&
                     (!rules->inside_shape || !rules->inside_shape(pos, state, entity, &shape) ||
                      has_touched(self, shape));
    bool is_wet = is_in_fluid(self, pos, state);
    if ((!is_inside && !is_wet) || !sc_is_alive(entity) || self->count == MAX_VISITED)
        return;
    self->visited[self->count++] = pos;
    self->collector.step += self->step != self->collected_step;
    self->collected_step = self->step;
    // On a leg of about a block or more, every block counts as entered.
    bool is_far =
        sc_vec_length_squared(sc_vec_subtract(self->to, self->from)) > (1 - INSET) * (1 - INSET);
    if (is_inside)
        rules->entity_inside(self->level, pos, state, entity,
                             is_far || sc_boxes_intersect(self->end, sc_box_of_block(pos)));
    if (is_wet && sc_state_fluid[state].kind == SC_LAVA)
        sc_touch_lava(entity, pos);
    else if (is_wet)
        sc_add_inside_effect(entity, SC_INSIDE_EXTINGUISH, pos, NULL, NULL);
}

static inline void visit(traversal *self, sc_pos pos) {
    sc_state state = sc_get_block(self->level, pos);
    const sc_block_rules *rules = sc_rules_of(self->level, state);
    if (rules->entity_inside || sc_state_has(state, SC_HAS_FLUID))
        act(self, pos, state, rules);
}

// Visits the blocks in the direction of travel: y outermost, and then the longer of x and z.
static void visit_blocks(traversal *self, sc_block_box blocks, sc_vec travel) {
    int32_t low[] = {blocks.low.x, blocks.low.y, blocks.low.z},
            size[] = {blocks.high.x - low[0] + 1, blocks.high.y - low[1] + 1,
                      blocks.high.z - low[2] + 1},
            at[3];
    for (int32_t i = 0; i < size[0] * size[1] * size[2]; i++) {
        for (int step = 2, rest = i; step >= 0; step--) {
            int axis = sc_move_axis(travel, step);
            int32_t offset = rest % size[axis];
            at[axis] = low[axis] + (travel.at[axis] < 0 ? size[axis] - 1 - offset : offset);
            rest /= size[axis];
        }
        visit(self, (sc_pos){at[0], at[1], at[2]});
    }
}

// Returns the sign along each axis of the corner that the game follows. Along the axis of least
// travel it is the one behind, and the other two take each other's signs.
static sc_vec followed_corner(sc_vec travel) {
    double x = travel.x >= 0 ? 1 : -1, y = travel.y >= 0 ? 1 : -1, z = travel.z >= 0 ? 1 : -1;
    if (fabs(travel.x) <= fabs(travel.y) && fabs(travel.x) <= fabs(travel.z))
        return sc_vec_of(-x, -z, y);
    return fabs(travel.y) <= fabs(travel.z) ? sc_vec_of(z, -y, -x) : sc_vec_of(-y, x, -z);
}

// Visits what the box covers at the moment when the corner enters a block.
static void visit_at_corner(traversal *self, sc_vec cell, sc_vec point, sc_vec across,
                            sc_vec travel) {
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = sc_clamp(point.at[axis], cell.at[axis] + INSET, cell.at[axis] + 1 - INSET);
    visit_blocks(self,
                 sc_block_box_between(sc_pos_at(cell), sc_pos_at(sc_vec_subtract(point, across))),
                 travel);
}

static void follow_corner(traversal *self, sc_vec travel) {
    const sc_box *end = &self->end;
    sc_vec across = sc_vec_multiply(followed_corner(travel), end->max[0] - end->min[0],
                                    end->max[1] - end->min[1], end->max[2] - end->min[2]);
    sc_vec start = sc_vec_subtract(sc_vec_add(centre_of(*end), sc_vec_scale(across, 0.5)), travel);
    sc_vec cell = sc_corner_of(sc_pos_at(start)), next; // the part of the leg at each next crossing
    for (int axis = 0; axis < 3; axis++) {
        double edge = cell.at[axis] + (travel.at[axis] > 0);
        next.at[axis] = travel.at[axis] == 0 ? INFINITY : (edge - start.at[axis]) / travel.at[axis];
    }
    for (;;) {
        int axis = next.x < next.y ? SC_X : SC_Y;
        if (next.z <= next.at[axis])
            axis = SC_Z;
        double part = next.at[axis];
        if (!(part <= 1) || self->step + 1 >= self->steps_left)
            return;
        cell.at[axis] += travel.at[axis] > 0 ? 1 : -1;
        next.at[axis] += 1 / fabs(travel.at[axis]);
        if (part <= 0 || part == 1)
            continue;
        self->step++;
        visit_at_corner(self, cell, sc_vec_add(start, sc_vec_scale(travel, part)), across, travel);
    }
}

static void visit_leg(traversal *self, sc_vec from, sc_vec to) {
    if (self->steps_left <= 0)
        return;
    sc_vec travel = sc_vec_subtract(to, from);
    self->from = from;
    self->to = to;
    self->step = 0;
    self->end = sc_box_inflate(box_at(self->entity, to), self->entity->width > 0 ? -INSET : 0);
    sc_block_box last = sc_blocks_in(self->end);
    if (sc_vec_length_squared(travel) < INSET * INSET) {
        SC_EACH_POS (pos, last) {
            visit(self, pos);
        }
    } else {
        sc_block_box first = sc_blocks_in(sc_box_move(self->end, sc_vec_scale(travel, -1)));
        visit_blocks(self, first, travel);
        if (!sc_pos_equal(first.low, last.low) || !sc_pos_equal(first.high, last.high)) {
            follow_corner(self, travel);
            if (++self->step < self->steps_left)
                visit_blocks(self, last, travel);
        }
    }
    self->steps_left -= self->step + 1;
}

// A move that is too long to retrace whole still visits the blocks at its end.
static void retrace(traversal *self, sc_path path) {
    self->steps_left = MAX_STEPS;
    if (sc_vec_length_squared(path.wanted) == 0 ||
        sc_vec_length_squared(sc_vec_subtract(path.to, path.from)) == 0) {
        visit_leg(self, path.from, path.to);
    } else {
        for (int step = 0; step < 3; step++) {
            int axis = sc_move_axis(path.wanted, step);
            sc_vec from = path.from;
            path.from.at[axis] = path.to.at[axis];
            if (from.at[axis] != path.to.at[axis])
                visit_leg(self, from, path.from);
        }
    }
    if (self->steps_left <= 0) {
        self->steps_left = 1;
        visit_leg(self, path.to, path.to);
    }
}

static void enter_blocks(sc_level *level, sc_entity *entity, sc_path path) {
    // It has no initialiser, so that its arrays are not cleared for every entity in every tick.
    traversal self;
    self.level = level;
    self.entity = entity;
    self.count = self.collector.count = self.collector.step = self.collected_step = 0;
    sc_inside_collector *outer = entity->collector;
    entity->collector = &self.collector;
    sc_vec pos = entity->pos;
    retrace(&self, path);
    if (sc_vec_length_squared(sc_vec_subtract(pos, path.to)) > INSET * INSET)
        retrace(&self, (sc_path){.from = path.to, .to = pos});
    entity->collector = outer;
    if (self.collector.count)
        sc_apply_inside_effects(entity, &self.collector);
}

static void apply(sc_level *level, sc_entity *entity, sc_path path) {
    if (entity->is_on_ground) {
        sc_pos ground = sc_ground_of(level, entity, 0.2F);
        sc_state state = sc_get_block(level, ground);
        if (sc_rules_of(level, state)->step_on)
            sc_rules_of(level, state)->step_on(level, ground, state, entity);
    }
    bool was_on_fire = sc_is_on_fire(entity), was_freezing = entity->frozen_ticks > 0;
    int32_t old_fire_ticks = entity->fire_ticks;
    enter_blocks(level, entity, path);
    if (entity->fire_ticks > 0 && sc_is_in_rain(entity))
        entity->fire_ticks = 0;
    bool is_on_fire = sc_is_on_fire(entity);
    if ((was_on_fire && !is_on_fire) || (was_freezing && entity->frozen_ticks <= 0))
        sc_play_extinguish_sound(entity);
    if (!is_on_fire && entity->fire_ticks <= old_fire_ticks)
        entity->fire_ticks = entity->player ? PLAYER_FIRE_TICKS : 0;
}

void sc_apply_block_effects(sc_level *level, sc_entity *entity) {
    sc_path still = {.from = entity->living ? entity->old_pos : entity->pos, .to = entity->pos};
    if (!entity->is_removed && !entity->passes_through_blocks)
        apply(level, entity, entity->collision.path.is_set ? entity->collision.path : still);
    entity->collision.path.is_set = false;
}
