// The blocks of portals: a Nether portal needs its whole frame, and an End portal twelve eyes.
#include "sim/blocks/fire/fire.h"

enum { NARROWEST = 2, LOWEST = 3, LARGEST = 21 };

// No width means that there is no frame.
typedef struct {
    sc_pos corner;
    sc_direction right;
    int32_t width, height, filled;
} frame;

static bool is_open(sc_view *view, sc_pos pos) {
    sc_state state = sc_view_get(view, pos);
    return sc_state_has(state, SC_IS_AIR) || sc_state_is(state, SC_BLOCK_NETHER_PORTAL) ||
           sc_tagged(view, SC_TAG_FIRE, state);
}

static bool is_obsidian(sc_view *view, sc_pos pos) {
    return sc_state_is(sc_view_get(view, pos), SC_BLOCK_OBSIDIAN);
}

// The open blocks along the floor of a frame, up to its post. 0 if there is none.
static int32_t floor_length(sc_view *view, sc_pos pos, sc_direction way) {
    int32_t length = 0;
    for (; length < LARGEST && is_open(view, pos) && is_obsidian(view, sc_below(pos)); length++)
        pos = sc_step(pos, way);
    return is_obsidian(view, pos) ? length : 0;
}

static bool is_a_row(sc_view *view, frame *found, sc_pos start) {
    bool is_whole = is_obsidian(view, sc_step_by(start, found->right, -1)) &&
                    is_obsidian(view, sc_step_by(start, found->right, found->width));
    for (int32_t i = 0; i < found->width && is_whole; i++) {
        sc_pos pos = sc_step_by(start, found->right, i);
        is_whole = is_open(view, pos);
        found->filled += sc_state_is(sc_view_get(view, pos), SC_BLOCK_NETHER_PORTAL);
    }
    return is_whole;
}

static frame find_frame(sc_view *view, sc_pos pos, sc_direction right) {
    for (int32_t lowest = MAX(view->dimension.min_y, pos.y - LARGEST);
         pos.y > lowest && is_open(view, sc_below(pos));)
        pos.y--;
    int32_t to_the_left = floor_length(view, pos, sc_opposite(right));
    frame found = {.corner = sc_step_by(pos, right, 1 - to_the_left), .right = right};
    found.width = to_the_left ? floor_length(view, found.corner, right) : 0;
    while (found.width >= NARROWEST && found.height < LARGEST &&
           is_a_row(view, &found, sc_step_by(found.corner, SC_UP, found.height)))
        found.height++;
    bool is_whole = found.height >= LOWEST;
    for (int32_t i = 0; i < found.width && is_whole; i++)
        is_whole =
            is_obsidian(view, sc_step_by(sc_step_by(found.corner, SC_UP, found.height), right, i));
    return is_whole ? found : (frame){0};
}

bool sc_light_portal(sc_level *level, sc_pos pos, bool only_ask) {
    static const sc_direction rights[] = {SC_WEST, SC_SOUTH};
    for (int axis = 0; axis < 2 && level->role <= SC_NETHER; axis++) {
        frame found = find_frame(&level->view, pos, rights[axis]);
        if (!found.width || found.filled)
            continue;
        sc_block_box inside = sc_block_box_between(
            found.corner, sc_step_by(sc_step_by(found.corner, SC_UP, found.height - 1), found.right,
                                     found.width - 1));
        SC_EACH_POS (each, inside) {
            if (!only_ask)
                sc_set_block(
                    level, each,
                    sc_state_with(sc_default_state(SC_BLOCK_NETHER_PORTAL), SC_PROPERTY_AXIS, axis),
                    SC_KEEP_SHAPES);
        }
        return true;
    }
    return false;
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_direction right = sc_state_get(change.state, SC_PROPERTY_AXIS) == 0 ? SC_WEST : SC_SOUTH;
    bool is_in_plane = !sc_is_horizontal(change.toward) || sc_same_axis(change.toward, right);
    if (!sc_state_is(change.state, SC_BLOCK_NETHER_PORTAL) || !is_in_plane ||
        sc_same_block(change.neighbour, change.state))
        return change.state;
    frame found = find_frame(view, change.pos, right);
    return found.width && found.filled == found.width * found.height ? change.state : SC_AIR;
}

static bool is_a_ring(sc_level *level, sc_pos middle) {
    SC_EACH_HORIZONTAL (side) {
        for (int32_t along = -1; along <= 1; along++) {
            sc_state state = sc_get_block(
                level, sc_step_by(sc_step_by(middle, side, 2), sc_clockwise(side), along));
            if (!sc_state_test(state, SC_PROPERTY_EYE) || sc_facing(state) != sc_opposite(side))
                return false;
        }
    }
    return true;
}

bool sc_insert_eye(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_EYE, true), 0))
        return false;
    sc_update_comparators(level, pos, SC_BLOCK_END_PORTAL_FRAME);
    for (int32_t along = -1; along <= 1; along++) {
        sc_pos middle =
            sc_step_by(sc_step_by(pos, sc_facing(state), 2), sc_clockwise(sc_facing(state)), along);
        for (int i = is_a_ring(level, middle) ? 0 : 9; i < 9; i++) {
            sc_pos inside = {middle.x + i / 3 - 1, middle.y, middle.z + i % 3 - 1};
            sc_destroy_block(level, inside, true);
            sc_set_block(level, inside, sc_default_state(SC_BLOCK_END_PORTAL), 0);
        }
    }
    return true;
}

static void touched(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity, bool is_there) {
    bool is_flat = sc_state_is(state, SC_BLOCK_END_PORTAL);
    sc_box swept = sc_box_sweep(entity->box, sc_vec_subtract(entity->old_pos, entity->pos));
    if (sc_vehicle_of(entity) || (is_flat && !sc_boxes_meet(swept, sc_column_box(pos, 16, 6, 12))))
        return;
    if (entity->portal.cooldown > 0) {
        entity->portal.cooldown = sc_portal_cooldown_of(entity);
    } else if (entity->portal.entered != sc_state_block[state]) {
        entity->portal.entered = sc_state_block[state];
        entity->portal.pos = pos;
    }
}

const sc_block_rules sc_portal_rules = {.update_shape = update_shape, .touched = touched};
