// Shulker boxes, whose lids rise half a block when they are opened, and push what is in the way.
//
// Unverified: no capture of the game checks the lid. The evidence is this project's tests alone.
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/containers/menus/openers.h"

// Returns the space outside the block that lies between two distances from the face with the lid.
static sc_box beyond_lid(sc_pos pos, sc_direction facing, double near, double far) {
    sc_box box = sc_box_of_block(pos);
    int axis = sc_axis_of(facing);
    double face = sc_sign_of(facing) > 0 ? box.max[axis] : box.min[axis];
    box.min[axis] = sc_sign_of(facing) > 0 ? face + near : face - far;
    box.max[axis] = sc_sign_of(facing) > 0 ? face + far : face - near;
    return box;
}

sc_box sc_shulker_box_bounds(sc_level *level, sc_pos pos, sc_state state) {
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    float rise = entity ? 0.5F * sc_openers_of(entity)->progress : 0;
    return sc_box_sweep(sc_box_of_block(pos), sc_vec_toward(sc_facing(state), rise));
}

bool sc_shulker_box_can_open(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_openers_of(sc_block_entity_at(level, pos))->lid != SC_LID_CLOSED)
        return true;
    sc_box lid = sc_box_inflate(beyond_lid(pos, sc_facing(state), 0, 0.5), -1e-6);
    SC_EACH_ENTITY (entity, level, lid) {
        if (sc_is_solid_entity(entity))
            return false;
    }
    level->obstacles.count = 0;
    level->rules.block_obstacles(level, &(sc_entity){.level = level, .pos = {.y = -INFINITY}}, lid,
                                 SC_DIRECTIONS);
    return level->obstacles.count == 0;
}

static void update_neighbours(sc_level *level, sc_pos pos, sc_state state) {
    sc_update_shapes(level, pos, state, SC_UPDATE_NEIGHBOURS, SC_MAX_SHAPE_DEPTH);
    sc_update_neighbours(level, pos, sc_state_block[state]);
}

static void push_entities(sc_level *level, const sc_block_entity *box, float from, float to) {
    sc_direction facing = sc_facing(box->state);
    sc_box swept = beyond_lid(box->pos, facing, from, to);
    int axis = sc_axis_of(facing);
    sc_vec by = sc_vec_toward(facing, swept.max[axis] - swept.min[axis] + 0.01);
    SC_EACH_ENTITY (entity, level, swept) {
        if (!sc_entity_is_intangible(entity))
            level->rules.move_entity(level, entity, by);
    }
}

static void tick(sc_level *level, sc_block_entity *box) {
    sc_openers *openers = sc_openers_of(box);
    bool rises = openers->lid == SC_LID_OPENING;
    if (!rises && openers->lid != SC_LID_CLOSING)
        return;
    float old = openers->progress;
    openers->progress += rises ? 0.1F : -0.1F;
    sc_mark_chunk_dirty(level, box->live_chunk);
    if (old == (rises ? 0 : 1))
        update_neighbours(level, box->pos, box->state);
    if (rises ? openers->progress >= 1 : openers->progress <= 0) {
        openers->lid = rises ? SC_LID_OPEN : SC_LID_CLOSED;
        openers->progress = rises ? 1 : 0;
        update_neighbours(level, box->pos, box->state);
    }
    if (rises)
        push_entities(level, box, old, openers->progress);
}

// The event's detail is the number of openers.
static void trigger_event(sc_level *level, sc_block_event event, sc_state state) {
    if (event.detail <= 1)
        sc_openers_of(sc_block_entity_at(level, event.pos))->lid =
            event.detail ? SC_LID_OPENING : SC_LID_CLOSING;
    sc_show_openers(level, event, state);
}

const sc_block_rules sc_shulker_box_rules = {.affect_neighbours_after_removal =
                                                 sc_container_removed,
                                             .trigger_event = trigger_event,
                                             .analog_output = sc_container_analog_output,
                                             .use = sc_open_screen,
                                             .block_entity_fields = sc_opened_container_fields,
                                             .block_entity_tick = tick,
                                             .pre_remove_side_effects = sc_container_ending};
