// The blocks that an entity is in, or has passed through, and their effects on it.
#include "sim/entity/move.h"

enum { MOST_VISITED = 128 };

#define SKIN ((double)1e-5F)

// Each block acts once, however many legs of the move cross it.
typedef struct {
    sc_level *level;
    sc_entity *entity;
    sc_pos visited[MOST_VISITED];
    int count;
    sc_box end; // of the leg
    bool is_far;
} tour;

static void visit(tour *self, sc_pos pos) {
    sc_state state = sc_get_block(self->level, pos);
    const sc_block_rules *rules = sc_rules_of(self->level, state);
    if (!rules->touched || self->entity->is_removed || self->count == MOST_VISITED)
        return;
    for (int i = 0; i < self->count; i++)
        if (sc_pos_equal(self->visited[i], pos))
            return;
    self->visited[self->count++] = pos;
    rules->touched(self->level, pos, state, self->entity,
                   self->is_far || sc_boxes_meet(self->end, sc_box_of_block(pos)));
}

// In the direction of travel: y outermost, and then the longer of x and z.
static void visit_box(tour *self, sc_box box, sc_vec travel) {
    sc_block_box blocks = sc_blocks_in(box);
    int32_t low[] = {blocks.low.x, blocks.low.y, blocks.low.z},
            size[] = {blocks.high.x - low[0] + 1, blocks.high.y - low[1] + 1,
                      blocks.high.z - low[2] + 1},
            at[3];
    for (int32_t i = 0; i < size[0] * size[1] * size[2]; i++) {
        for (int turn = 2, rest = i; turn >= 0; turn--) {
            int axis = sc_move_axis(travel, turn);
            at[axis] = low[axis] + (travel.at[axis] < 0 ? size[axis] - 1 - rest % size[axis]
                                                        : rest % size[axis]);
            rest /= size[axis];
        }
        visit(self, (sc_pos){at[0], at[1], at[2]});
    }
}

static sc_box box_at(const sc_entity *entity, sc_vec pos) {
    float half = entity->width / 2;
    return sc_box_inflate((sc_box){{pos.x - half, pos.y, pos.z - half},
                                   {pos.x + half, pos.y + entity->height, pos.z + half}},
                          entity->width > 0 ? -SKIN : 0);
}

static void visit_leg(tour *self, sc_vec from, sc_vec to) {
    sc_vec travel = sc_vec_subtract(to, from);
    self->end = box_at(self->entity, to);
    self->is_far = sc_vec_square(travel) > (1 - SKIN) * (1 - SKIN);
    if (sc_vec_square(travel) < SKIN * SKIN) {
        sc_block_box blocks = sc_blocks_in(self->end);
        SC_EACH_POS (pos, blocks) {
            visit(self, pos);
        }
        return;
    }
    visit_box(self, box_at(self->entity, from), travel);
    visit_box(self, sc_box_union(box_at(self->entity, from), self->end), travel);
}

static void touch_fluids(sc_level *level, sc_entity *entity) {
    enum { BURN_TICKS = 300 };
    if (entity->fluid_depth[SC_WATER] > 0)
        entity->fire_ticks = MIN(entity->fire_ticks, 0);
    if (entity->fluid_depth[SC_LAVA] > 0 && !sc_entity_types[entity->type].is_fireproof) {
        entity->fire_ticks = MAX(entity->fire_ticks, BURN_TICKS);
        sc_entity_hurt(level, entity, 4, SC_DAMAGE_FIRE);
    }
}

void sc_touch_blocks(sc_level *level, sc_entity *entity) {
    sc_path path = entity->collision.path;
    if (!entity->is_removed && !entity->passes_through_blocks) {
        sc_pos ground = sc_ground_of(level, entity, 0.2F);
        sc_state state = sc_get_block(level, ground);
        if (entity->is_on_ground && sc_rules_of(level, state)->step_on)
            sc_rules_of(level, state)->step_on(level, ground, state, entity);
        tour self;
        self.level = level;
        self.entity = entity;
        self.count = 0;
        for (int turn = 0; turn < 3 && path.is_set; turn++) {
            int axis = sc_move_axis(path.wanted, turn);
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
