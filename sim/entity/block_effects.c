// The effects of blocks on an entity that is inside them, or has passed through them (the game's
// checkInsideBlocks).
//
// A fast entity must not skip a pressure plate or a portal, so its last move is retraced. The move
// is split into a leg along each axis, in the order in which collisions took them, and each leg
// visits the blocks that the box swept, in the direction of travel. The order is behaviour, since
// the blocks' hooks change the world.
#include "sim/entity/move.h"
#include "sim/level/damage.h"
#include "sim/level/entities.h"
#include "sim/level/reads.h"

// The most blocks that act on an entity in one move.
enum { MAX_VISITED = 128 };

// The box is shrunk by this much, so that a block that it only borders on does not count.
#define INSET ((double)1e-5F)

// The retracing of one move. Each block acts once, however many legs cross it.
typedef struct {
    sc_level *level;
    sc_entity *entity;
    sc_pos visited[MAX_VISITED]; // only blocks that have a hook
    int count;
    sc_box end;  // the entity's box at the end of the leg
    bool is_far; // the leg is about a block long or more, so every block on it counts as entered
} traversal;

static void visit(traversal *self, sc_pos pos) {
    sc_state state = sc_get_block(self->level, pos);
    const sc_block_rules *rules = sc_rules_of(self->level, state);
    if (!rules->entity_inside || self->entity->is_removed || self->count == MAX_VISITED)
        return;
    for (int i = 0; i < self->count; i++)
        if (sc_pos_equal(self->visited[i], pos))
            return;
    self->visited[self->count++] = pos;
    rules->entity_inside(self->level, pos, state, self->entity,
                         self->is_far || sc_boxes_intersect(self->end, sc_box_of_block(pos)));
}

// Visits the blocks in a box, in the direction of travel: y outermost, and then the longer of x and
// z.
static void visit_box(traversal *self, sc_box box, sc_vec travel) {
    sc_block_box blocks = sc_blocks_in(box);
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

static sc_box box_at(const sc_entity *entity, sc_vec pos) {
    float half = entity->width / 2;
    return sc_box_inflate((sc_box){{pos.x - half, pos.y, pos.z - half},
                                   {pos.x + half, pos.y + entity->height, pos.z + half}},
                          entity->width > 0 ? -INSET : 0);
}

static void visit_leg(traversal *self, sc_vec from, sc_vec to) {
    sc_vec travel = sc_vec_subtract(to, from);
    self->end = box_at(self->entity, to);
    self->is_far = sc_vec_length_squared(travel) > (1 - INSET) * (1 - INSET);
    if (sc_vec_length_squared(travel) < INSET * INSET) {
        sc_block_box blocks = sc_blocks_in(self->end);
        SC_EACH_POS (pos, blocks) {
            visit(self, pos);
        }
        return;
    }
    visit_box(self, box_at(self->entity, from), travel);
    visit_box(self, sc_box_union(box_at(self->entity, from), self->end), travel);
}

// Water puts a fire out. Lava sets the entity on fire, and hurts it.
static void touch_fluids(sc_level *level, sc_entity *entity) {
    enum { BURN_TICKS = 300 };
    if (entity->fluid_depth[SC_WATER] > 0)
        entity->fire_ticks = MIN(entity->fire_ticks, 0);
    if (entity->fluid_depth[SC_LAVA] > 0 && !sc_entity_types[entity->type].is_fireproof) {
        entity->fire_ticks = MAX(entity->fire_ticks, BURN_TICKS);
        sc_entity_hurt(level, entity, 4, sc_damage_of("lava"));
    }
}

void sc_apply_block_effects(sc_level *level, sc_entity *entity) {
    sc_path path = entity->collision.path;
    if (!entity->is_removed && !entity->passes_through_blocks) {
        sc_pos ground = sc_ground_of(level, entity, 0.2F);
        sc_state state = sc_get_block(level, ground);
        if (entity->is_on_ground && sc_rules_of(level, state)->step_on)
            sc_rules_of(level, state)->step_on(level, ground, state, entity);
        // It has no initialiser, so that `visited` is not cleared for every entity in every tick.
        traversal self;
        self.level = level;
        self.entity = entity;
        self.count = 0;
        for (int step = 0; step < 3 && path.is_set; step++) {
            int axis = sc_move_axis(path.wanted, step);
            sc_vec from = path.from;
            path.from.at[axis] = path.to.at[axis];
            if (from.at[axis] != path.to.at[axis])
                visit_leg(&self, from, path.from);
        }
        visit_leg(&self, entity->pos, entity->pos);
        touch_fluids(level, entity);
    }
    entity->collision.path.is_set = false;
}
