#include "sim/movement/move_tick.h"

enum { FEW_BOXES = 16 };

static sc_state view_block(sc_view *view, sc_pos pos) {
    return sc_move_block_at((sc_move_tick *)view, pos);
}

// The large members are left unset: clearing them would cost as much as a tick's arithmetic.
void sc_move_tick_begin(sc_move_tick *tick, sc_mover *mover, const sc_move_options *options,
                        const sc_move_world *world) {
    static const sc_move_report no_report = {0};
    tick->view.get = view_block;
    tick->view.tags = NULL;
    tick->world = world;
    tick->options = options;
    tick->report = &no_report;
    tick->mover = mover;
    tick->pos = sc_vec_from(mover->position);
    tick->velocity = sc_vec_from(mover->velocity);
    tick->wanted = tick->moved = (sc_vec){0};
    tick->water_depth = tick->lava_depth = tick->landed_from = 0;
    tick->was_under_water = tick->was_in_powder_snow = tick->is_unreliable = false;
    tick->obstacles = (sc_obstacles){tick->nearby, 0, SC_NEARBY_OBSTACLES, NULL};
}

void sc_move_tick_end(sc_move_tick *tick) {
    tick->mover->position = sc_xyz_from(tick->pos);
    tick->mover->velocity = sc_xyz_from(tick->velocity);
    if (tick->obstacles.items != tick->nearby)
        SC_LIST_FREE(tick->obstacles);
}

static bool is_climbable(sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_LADDER:
    case SC_BLOCK_VINE:
    case SC_BLOCK_SCAFFOLDING:
    case SC_BLOCK_WEEPING_VINES:
    case SC_BLOCK_WEEPING_VINES_PLANT:
    case SC_BLOCK_TWISTING_VINES:
    case SC_BLOCK_TWISTING_VINES_PLANT:
    case SC_BLOCK_CAVE_VINES:
    case SC_BLOCK_CAVE_VINES_PLANT: return true;
    default: return false;
    }
}

sc_block_feel sc_block_feel_of(const sc_move_tick *tick, sc_state state) {
    float friction = sc_state_info(state)->friction;
    sc_block_feel feel = {friction, is_climbable(state)};
    if (tick->world->describe)
        tick->world->describe(tick->world->context, state, &feel);
    if (!isfinite(feel.friction) || feel.friction <= 0)
        feel.friction = friction;
    return feel;
}

// The list starts in the tick's own array, which cannot be reallocated, so it moves to the heap
// before it grows.
static void add_obstacle(sc_move_tick *tick, sc_obstacle obstacle) {
    sc_obstacles *all = &tick->obstacles;
    if (all->items == tick->nearby && all->count == all->capacity)
        all->items = g_memdup2(tick->nearby, sizeof tick->nearby);
    SC_PUSH(*all, obstacle);
}

static void add_table_shape(sc_move_tick *tick, sc_pos pos, sc_state state) {
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    const sc_box *boxes = &sc_boxes[shape.first_box];
    uint32_t first = (uint32_t)tick->obstacles.count;
    sc_vec corner = sc_corner_of(pos);
    if (tick->options->edition == SC_JAVA)
        corner = sc_vec_add(corner, sc_shape_offset(pos, state));
    for (int i = 0; i < shape.box_count; i++)
        add_obstacle(tick, (sc_obstacle){sc_box_move(boxes[i], corner), pos, first, true});
}

static void add_layer(sc_move_tick *tick, sc_pos pos, double sixteenths) {
    add_obstacle(tick, (sc_obstacle){sc_column_box(pos, 16, 0, sixteenths), pos,
                                     (uint32_t)tick->obstacles.count, true});
}

// The collision shapes of powder snow and scaffolding depend on the player. They are solid to one
// who is above them and is not sneaking, and powder snow also needs leather boots. Apart from that,
// powder snow catches a long fall, and scaffolding with `bottom` has a thin floor.
//
// Unverified: no movement capture has these blocks. This rests on this project's tests alone.
static void add_shape(sc_move_tick *tick, sc_pos pos, sc_state state) {
    const sc_mover *mover = tick->mover;
    bool is_snow = sc_state_is(state, SC_BLOCK_POWDER_SNOW);
    if (!is_snow && !sc_state_is(state, SC_BLOCK_SCAFFOLDING)) {
        add_table_shape(tick, pos, state);
        return;
    }
    bool is_on_top = tick->pos.y > pos.y + 1.0 - 1e-5F && !sc_holds_key(mover, SC_KEY_SNEAK);
    if (is_snow && mover->fall_distance > 2.5)
        add_layer(tick, pos, 0.9F * 16);
    else if (is_snow && is_on_top && mover->has_leather_boots)
        add_layer(tick, pos, 16);
    else if (!is_snow && is_on_top)
        add_table_shape(tick, pos, state);
    else if (sc_state_test(state, SC_PROPERTY_BOTTOM) && tick->pos.y > (double)pos.y - 1e-5F)
        add_layer(tick, pos, 2);
}

// A shape is kept whole if any part of it meets the box.
static void add_block(sc_move_tick *tick, const sc_box *box, sc_pos pos, sc_state state) {
    sc_obstacles *all = &tick->obstacles;
    size_t first = all->count;
    if (sc_state_has(state, SC_IS_FULL_CUBE)) {
        if (sc_boxes_intersect(sc_box_of_block(pos), *box))
            add_obstacle(tick, (sc_obstacle){sc_box_of_block(pos), pos, (uint32_t)first, true});
        return;
    }
    add_shape(tick, pos, state);
    sc_box inner = sc_box_inflate(*box, -SC_EPSILON);
    for (size_t i = first; i < all->count; i++)
        if (sc_boxes_intersect(all->items[i].box, inner))
            return;
    all->count = first;
}

// Blocks outside the box matter too: a fence reaches half a block up, and a Java piston's arm a
// quarter of a block in any direction.
static void add_blocks(sc_move_tick *tick, sc_box box) {
    sc_box reach = sc_box_inflate(box, tick->options->edition == SC_JAVA ? 0.25 : 0);
    reach.min[SC_Y] = box.min[SC_Y] - 0.5;
    sc_block_box around = sc_blocks_in(reach);
    for (int32_t z = around.low.z; z <= around.high.z; z++)
        for (int32_t y = around.low.y; y <= around.high.y; y++)
            for (int32_t x = around.low.x; x <= around.high.x; x++) {
                sc_state state = sc_move_block_at(tick, (sc_pos){x, y, z});
                if (sc_state_collision[state] || sc_state_is(state, SC_BLOCK_POWDER_SNOW))
                    add_block(tick, &box, (sc_pos){x, y, z}, state);
            }
}

// Adds the boxes that the caller's world supplies, such as entities'. If they do not fit the small
// buffer, it asks again with a large one.
static void add_callers_boxes(sc_move_tick *tick, sc_box box) {
    const sc_move_world *world = tick->world;
    sc_aabb few[FEW_BOXES], area = sc_aabb_from(box);
    size_t count = world->boxes(world->context, area, few, FEW_BOXES);
    g_autofree sc_aabb *many = count > FEW_BOXES ? g_new(sc_aabb, count) : NULL;
    if (many) {
        size_t again = world->boxes(world->context, area, many, count);
        count = MIN(count, again);
    }
    for (size_t i = 0; i < count; i++) {
        sc_box each = sc_box_from(many ? many[i] : few[i]);
        if (sc_boxes_intersect(each, box))
            add_obstacle(tick,
                         (sc_obstacle){.box = each, .shape = (uint32_t)tick->obstacles.count});
    }
}

void sc_collect_obstacles(sc_move_tick *tick, sc_box box) {
    tick->obstacles.count = 0;
    if (tick->world->boxes)
        add_callers_boxes(tick, box);
    add_blocks(tick, box);
}

bool sc_has_no_collision(sc_move_tick *tick, sc_box box) {
    sc_collect_obstacles(tick, box);
    return tick->obstacles.count == 0;
}

bool sc_pose_fits(sc_move_tick *tick, sc_posture pose) {
    sc_box box = sc_pose_box(tick->options->edition, pose, tick->pos);
    return sc_has_no_collision(tick, sc_box_inflate(box, -SC_EPSILON));
}

// Makes the nearest block that overlaps the box the supporting block, and returns false if there is
// none. Of two that are equally near it takes the higher, and then the one further south or east.
static bool take_nearest_block(sc_move_tick *tick, sc_box under_feet) {
    tick->obstacles.count = 0;
    add_blocks(tick, under_feet);
    sc_pos best = {0};
    double nearest = INFINITY;
    for (size_t i = 0; i < tick->obstacles.count; i++) {
        sc_pos pos = tick->obstacles.items[i].block;
        double distance = sc_vec_length_squared(sc_vec_subtract(sc_centre_of(pos), tick->pos));
        if (distance < nearest || (distance == nearest && pos.y >= best.y)) {
            nearest = distance;
            best = pos;
        }
    }
    tick->mover->support_x = best.x;
    tick->mover->support_y = best.y;
    tick->mover->support_z = best.z;
    return tick->obstacles.count > 0;
}

void sc_find_supporting_block(sc_move_tick *tick, sc_vec moved) {
    sc_mover *mover = tick->mover;
    sc_box under_feet = sc_move_tick_box(tick);
    under_feet.max[SC_Y] = under_feet.min[SC_Y];
    under_feet.min[SC_Y] -= 1e-6;
    // If nothing is under the feet, the player has just left an edge, so the game looks where it
    // came from, unless the last search failed too.
    mover->has_support =
        mover->is_on_ground &&
        (take_nearest_block(tick, under_feet) ||
         (!mover->stands_on_no_block &&
          take_nearest_block(tick, sc_box_move(under_feet, sc_vec_of(-moved.x, 0, -moved.z)))));
    mover->stands_on_no_block = mover->is_on_ground && !mover->has_support;
}

bool sc_check_move_length(sc_move_tick *tick, sc_vec wanted) {
    bool can = fabs(wanted.x) <= SC_MAX_MOVE_PER_TICK && fabs(wanted.y) <= SC_MAX_MOVE_PER_TICK &&
               fabs(wanted.z) <= SC_MAX_MOVE_PER_TICK;
    if (!can) {
        tick->is_unreliable = true;
        tick->velocity = (sc_vec){0};
    }
    return can;
}

// The game backs off from an edge in steps of 0.05 blocks.
static double shorten(double distance) {
    return fabs(distance) <= 0.05 ? 0 : distance - copysign(0.05, distance);
}

static bool would_fall(sc_move_tick *tick, sc_box feet, double x, double z) {
    return sc_has_no_collision(tick, sc_box_move(feet, sc_vec_of(x, 0, z)));
}

sc_vec sc_back_off_from_edge(sc_move_tick *tick, sc_box feet, sc_vec wanted) {
    while (wanted.x != 0 && would_fall(tick, feet, wanted.x, 0))
        wanted.x = shorten(wanted.x);
    while (wanted.z != 0 && would_fall(tick, feet, 0, wanted.z))
        wanted.z = shorten(wanted.z);
    while (wanted.x != 0 && wanted.z != 0 && would_fall(tick, feet, wanted.x, wanted.z))
        wanted = sc_vec_of(shorten(wanted.x), wanted.y, shorten(wanted.z));
    return wanted;
}
