// A bell hangs from a floor, a ceiling, or one or two walls. When it is powered or struck it queues
// a block event, which in the game rings it.
//
// Unverified: no capture of the game checks bells. The evidence is this project's tests alone.
#include "sim/blocks/families.h"

// The values of `attachment`.
enum { FLOOR, CEILING, ONE_WALL, TWO_WALLS };

// The action of the block event.
enum { RING = 1 };

static sc_direction support_side(sc_state state) {
    int attachment = sc_state_get(state, SC_PROPERTY_ATTACHMENT);
    if (attachment == FLOOR)
        return SC_DOWN;
    return attachment == CEILING ? SC_UP : sc_facing(state);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return support_side(state) == SC_UP ? sc_has_center_support(view, pos, SC_UP)
                                        : sc_has_sturdy_support(view, pos, support_side(state));
}

// A bell between two walls that loses one hangs from the other, and one that gains a second wall
// hangs from both.
static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_state state = change.state;
    int attachment = sc_state_get(state, SC_PROPERTY_ATTACHMENT);
    if (attachment != TWO_WALLS && change.toward == support_side(state) &&
        !can_survive(view, change.pos, state))
        return SC_AIR;
    if (attachment == TWO_WALLS && sc_same_axis(change.toward, sc_facing(state)) &&
        !sc_face_sturdy(change.neighbour, change.toward))
        return sc_state_facing(sc_state_with(state, SC_PROPERTY_ATTACHMENT, ONE_WALL),
                               sc_opposite(change.toward));
    if (attachment == ONE_WALL && sc_opposite(change.toward) == sc_facing(state) &&
        sc_face_sturdy(change.neighbour, sc_facing(state)))
        return sc_state_with(state, SC_PROPERTY_ATTACHMENT, TWO_WALLS);
    return state;
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_powered = sc_is_powered(level, pos);
    if (is_powered && !sc_state_is_powered(state))
        sc_queue_block_event(level,
                             (sc_block_event){pos, SC_BLOCK_BELL, RING, (uint8_t)sc_facing(state)});
    sc_set_block(level, pos, sc_state_with_powered(state, is_powered), SC_UPDATE_NEIGHBOURS);
}

// Only a click on a side toward which the bell can swing rings it, and only below the bar, which
// starts 13 sixteenths up.
static bool use(sc_level *level, const sc_click *click, sc_state state) {
    int attachment = sc_state_get(state, SC_PROPERTY_ATTACHMENT);
    bool swings = sc_is_horizontal(click->face) && click->cursor.y <= 0.8124F &&
                  (attachment == CEILING ||
                   (attachment == FLOOR) == sc_same_axis(click->face, sc_facing(state)));
    if (swings)
        sc_queue_block_event(
            level, (sc_block_event){click->pos, SC_BLOCK_BELL, RING, (uint8_t)click->face});
    return swings;
}

const sc_block_rules sc_bell_rules = {.neighbour_changed = neighbour_changed,
                                      .update_shape = update_shape,
                                      .can_survive = can_survive,
                                      .use = use};
