// The blocks of Nether and End portals. A Nether portal needs a whole obsidian frame, which the
// game calls a PortalShape, and an End portal needs twelve frames with eyes. A portal block only
// notes that an entity has entered; the travel is not done here.
//
// Unverified: no capture of the game checks portals. Lighting and breaking them rests on tests that
// others wrote, and entering them on this project's tests alone.
#include "sim/blocks/fire/fire.h"
#include "sim/level/portals.h"

// The limits of the space inside a Nether portal's frame.
enum { MIN_WIDTH = 2, MIN_HEIGHT = 3, MAX_SIZE = 21 };

// The numbers of level events.
enum { END_PORTAL_OPENS_EVENT = 1038, EYE_PLACED_EVENT = 1503 };

// The space inside a frame. `corner` is its bottom block at the end opposite `right`. A width of 0
// means that there is no frame.
typedef struct {
    sc_pos corner;
    sc_direction right;
    int32_t width, height, portal_blocks;
} portal_shape;

static bool is_open(sc_view *view, sc_pos pos) {
    sc_state state = sc_view_get(view, pos);
    return sc_state_has(state, SC_IS_AIR) || sc_state_is(state, SC_BLOCK_NETHER_PORTAL) ||
           sc_tagged(view, SC_TAG_FIRE, state);
}

static bool is_obsidian(sc_view *view, sc_pos pos) {
    sc_state state = sc_view_get(view, pos);
    return sc_view_has_change(view, SC_PORTAL_FRAME_TAG)
               ? sc_tagged(view, SC_TAG_NETHER_PORTAL_FRAME, state)
               : sc_state_is(state, SC_BLOCK_OBSIDIAN);
}

// Counts the open blocks over obsidian from `pos` to the side of the frame. Returns 0 if they do
// not end at obsidian.
static int32_t floor_length(sc_view *view, sc_pos pos, sc_direction direction) {
    int32_t length = 0;
    for (; length < MAX_SIZE && is_open(view, pos) && is_obsidian(view, sc_below(pos)); length++)
        pos = sc_step(pos, direction);
    return is_obsidian(view, pos) ? length : 0;
}

// Returns whether a row is open and has obsidian at both ends, and counts its portal blocks.
static bool scan_row(sc_view *view, portal_shape *found, sc_pos start) {
    bool is_whole = is_obsidian(view, sc_step_by(start, found->right, -1)) &&
                    is_obsidian(view, sc_step_by(start, found->right, found->width));
    for (int32_t i = 0; i < found->width && is_whole; i++) {
        sc_pos pos = sc_step_by(start, found->right, i);
        is_whole = is_open(view, pos);
        found->portal_blocks += sc_state_is(sc_view_get(view, pos), SC_BLOCK_NETHER_PORTAL);
    }
    return is_whole;
}

// Goes down to the floor and along it to the corner, measures the width and then the height, and
// checks the top. The frame's own four corners need not be there.
static portal_shape find_portal_shape(sc_view *view, sc_pos pos, sc_direction right) {
    for (int32_t lowest = MAX(view->dimension.min_y, pos.y - MAX_SIZE);
         pos.y > lowest && is_open(view, sc_below(pos));)
        pos.y--;
    int32_t to_the_left = floor_length(view, pos, sc_opposite(right));
    portal_shape found = {.corner = sc_step_by(pos, right, 1 - to_the_left), .right = right};
    found.width = to_the_left ? floor_length(view, found.corner, right) : 0;
    while (found.width >= MIN_WIDTH && found.height < MAX_SIZE &&
           scan_row(view, &found, sc_step_by(found.corner, SC_UP, found.height)))
        found.height++;
    bool is_whole = found.height >= MIN_HEIGHT;
    for (int32_t i = 0; i < found.width && is_whole; i++)
        is_whole =
            is_obsidian(view, sc_step_by(sc_step_by(found.corner, SC_UP, found.height), right, i));
    return is_whole ? found : (portal_shape){0};
}

bool sc_light_portal(sc_level *level, sc_pos pos, bool is_dry_run) {
    static const sc_direction rights[] = {SC_WEST, SC_SOUTH};
    // Portals light only in the overworld and the Nether. A frame along x is tried before one along
    // z.
    for (int axis = 0; axis < 2 && level->role <= SC_NETHER; axis++) {
        portal_shape found = find_portal_shape(&level->view, pos, rights[axis]);
        if (!found.width || found.portal_blocks)
            continue;
        if (is_dry_run)
            return true;
        sc_pos top = sc_step_by(found.corner, SC_UP, found.height - 1);
        sc_block_box inside =
            sc_block_box_between(found.corner, sc_step_by(top, found.right, found.width - 1));
        sc_state portal =
            sc_state_with(sc_default_state(SC_BLOCK_NETHER_PORTAL), SC_PROPERTY_AXIS, axis);
        SC_EACH_POS (each, inside) {
            sc_set_block(level, each, portal, SC_UPDATE_KNOWN_SHAPE);
        }
        return true;
    }
    return false;
}

// A Nether portal block breaks when a change in its plane leaves the portal incomplete.
static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_direction right = sc_state_get(change.state, SC_PROPERTY_AXIS) == 0 ? SC_WEST : SC_SOUTH;
    bool is_in_plane = !sc_is_horizontal(change.toward) || sc_same_axis(change.toward, right);
    if (!sc_state_is(change.state, SC_BLOCK_NETHER_PORTAL) || !is_in_plane ||
        sc_same_block(change.neighbour, change.state))
        return change.state;
    portal_shape found = find_portal_shape(view, change.pos, right);
    return found.width && found.portal_blocks == found.width * found.height ? change.state : SC_AIR;
}

// Whether twelve End portal frames with eyes face the 3 by 3 blocks around `middle`.
static bool is_complete_ring(sc_level *level, sc_pos middle) {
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

bool sc_insert_ender_eye(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_test(state, SC_PROPERTY_EYE))
        return false;
    SC_EACH_ENTITY (entity, level, sc_column_box(pos, 8, 13, 16)) {
        sc_entity_set_pos(level, entity, sc_vec_of(entity->pos.x, pos.y + 1, entity->pos.z));
    }
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_EYE, true), 0);
    sc_update_comparators(level, pos, SC_BLOCK_END_PORTAL_FRAME);
    sc_level_event(level, pos, NULL, EYE_PLACED_EVENT, 0);
    // This frame may be any of the three on its side of the ring.
    for (int32_t along = -1; along <= 1; along++) {
        sc_pos middle =
            sc_step_by(sc_step_by(pos, sc_facing(state), 2), sc_clockwise(sc_facing(state)), along);
        if (!is_complete_ring(level, middle))
            continue;
        for (int i = 0; i < 9; i++) {
            sc_pos inside = {middle.x + i / 3 - 1, middle.y, middle.z + i % 3 - 1};
            sc_destroy_block(level, inside, true);
            sc_set_block(level, inside, sc_default_state(SC_BLOCK_END_PORTAL), 0);
        }
        sc_send_broadcast(level, (sc_broadcast){.pos = sc_corner_of(middle),
                                                .event = END_PORTAL_OPENS_EVENT,
                                                .is_global = true});
    }
    return true;
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    bool is_end_portal = sc_state_is(state, SC_BLOCK_END_PORTAL);
    sc_box swept = sc_box_sweep(entity->box, sc_vec_subtract(entity->old_pos, entity->pos));
    if (sc_can_use_portal(entity) &&
        (!is_end_portal || sc_boxes_intersect(swept, sc_column_box(pos, 16, 6, 12))))
        sc_enter_portal(entity, sc_state_block[state], pos);
}

const sc_block_rules sc_portal_rules = {.update_shape = update_shape,
                                        .entity_inside = entity_inside};
