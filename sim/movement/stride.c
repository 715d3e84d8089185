#include "sim/movement/stride.h"

enum { FEW_BOXES = 16 };

static sc_state view_block(sc_view *view, sc_pos pos) {
    return sc_stride_block((sc_stride *)view, pos);
}

// The large members are left unset: clearing them would cost as much as a tick's arithmetic.
void sc_stride_begin(sc_stride *stride, sc_mover *mover, const sc_move_options *options,
                     const sc_move_world *world) {
    static const sc_move_report no_report = {0};
    stride->view.get = view_block;
    stride->world = world;
    stride->options = options;
    stride->report = &no_report;
    stride->mover = mover;
    stride->pos = sc_vec_from(mover->position);
    stride->velocity = sc_vec_from(mover->velocity);
    stride->wanted = stride->moved = (sc_vec){0};
    stride->water_depth = stride->lava_depth = stride->landed_from = 0;
    stride->was_under_water = stride->was_in_powder_snow = stride->is_unreliable = false;
    stride->obstacles = (sc_obstacles){stride->nearby, 0, SC_NEARBY_OBSTACLES, NULL};
}

void sc_stride_end(sc_stride *stride) {
    stride->mover->position = sc_xyz_from(stride->pos);
    stride->mover->velocity = sc_xyz_from(stride->velocity);
    if (stride->obstacles.items != stride->nearby)
        g_free(stride->obstacles.items);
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

sc_block_feel sc_feel_of(const sc_stride *stride, sc_state state) {
    float friction = sc_state_info(state)->friction;
    sc_block_feel feel = {friction, is_climbable(state)};
    if (stride->world->describe)
        stride->world->describe(stride->world->context, state, &feel);
    if (!isfinite(feel.friction) || feel.friction <= 0)
        feel.friction = friction;
    return feel;
}

static void add(sc_stride *stride, sc_obstacle obstacle) {
    sc_obstacles *all = &stride->obstacles;
    if (all->items == stride->nearby && all->count == all->capacity)
        all->items = g_memdup2(stride->nearby, sizeof stride->nearby);
    SC_PUSH(*all, obstacle);
}

// Java sets bamboo and spikes off the middle of their block, by a hash of the column.
static sc_vec scatter(sc_pos pos, sc_state state, const sc_box *own) {
    int64_t hash = sc_position_seed(pos.x, 0, pos.z);
    double most = sc_state_is(state, SC_BLOCK_BAMBOO) ? 0.25 : 0.125;
    sc_vec offset = {0};
    for (int axis = SC_X; axis <= SC_Z; axis += 2) {
        double part = (float)(hash >> 4 * axis & 15) / 15;
        offset.at[axis] =
            sc_clamp((part - 0.5) * 0.5, -most, most) + 0.5 - (own->min[axis] + own->max[axis]) / 2;
    }
    return offset;
}

static void add_table_shape(sc_stride *stride, sc_pos pos, sc_state state) {
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    const sc_box *boxes = &sc_boxes[shape.first_box];
    uint32_t first = (uint32_t)stride->obstacles.count;
    sc_vec corner = sc_corner_of(pos);
    if (stride->options->edition == SC_JAVA &&
        (sc_state_is(state, SC_BLOCK_BAMBOO) || sc_family_of(state) == SC_FAMILY_SPELEOTHEM))
        corner = sc_vec_add(corner, scatter(pos, state, boxes));
    for (int i = 0; i < shape.box_count; i++)
        add(stride, (sc_obstacle){sc_box_move(boxes[i], corner), pos, first, true});
}

static void add_layer(sc_stride *stride, sc_pos pos, double sixteenths) {
    add(stride, (sc_obstacle){sc_column_box(pos, 16, 0, sixteenths), pos,
                              (uint32_t)stride->obstacles.count, true});
}

// Powder snow and scaffolding are solid only to one who is on top and is not going down.
static void add_shape(sc_stride *stride, sc_pos pos, sc_state state) {
    const sc_mover *mover = stride->mover;
    bool is_snow = sc_state_is(state, SC_BLOCK_POWDER_SNOW);
    if (!is_snow && !sc_state_is(state, SC_BLOCK_SCAFFOLDING)) {
        add_table_shape(stride, pos, state);
        return;
    }
    bool is_borne = stride->pos.y > pos.y + 1.0 - 1e-5F && !sc_holds_key(mover, SC_KEY_SNEAK);
    if (is_snow && mover->fall_distance > 2.5)
        add_layer(stride, pos, 0.9F * 16);
    else if (is_snow && is_borne && mover->has_leather_boots)
        add_layer(stride, pos, 16);
    else if (!is_snow && is_borne)
        add_table_shape(stride, pos, state);
    else if (sc_state_test(state, SC_PROPERTY_BOTTOM) && stride->pos.y > (double)pos.y - 1e-5F)
        add_layer(stride, pos, 2);
}

// A shape is kept whole if any part of it meets the box.
static void add_block(sc_stride *stride, const sc_box *box, sc_pos pos, sc_state state) {
    sc_obstacles *all = &stride->obstacles;
    size_t first = all->count;
    if (sc_state_has(state, SC_IS_FULL_CUBE)) {
        if (sc_boxes_meet(sc_box_of_block(pos), *box))
            add(stride, (sc_obstacle){sc_box_of_block(pos), pos, (uint32_t)first, true});
        return;
    }
    add_shape(stride, pos, state);
    sc_box inner = sc_box_inflate(*box, -SC_EPSILON);
    for (size_t i = first; i < all->count; i++)
        if (sc_boxes_meet(all->items[i].box, inner))
            return;
    all->count = first;
}

// A fence reaches half a block up, and a Java piston's arm a quarter of one in any direction.
static void add_blocks(sc_stride *stride, sc_box box) {
    sc_box reach = sc_box_inflate(box, stride->options->edition == SC_JAVA ? 0.25 : 0);
    reach.min[SC_Y] = box.min[SC_Y] - 0.5;
    sc_block_box around = sc_blocks_in(reach);
    for (int32_t z = around.low.z; z <= around.high.z; z++)
        for (int32_t y = around.low.y; y <= around.high.y; y++)
            for (int32_t x = around.low.x; x <= around.high.x; x++) {
                sc_state state = sc_stride_block(stride, (sc_pos){x, y, z});
                if (sc_state_collision[state] || sc_state_is(state, SC_BLOCK_POWDER_SNOW))
                    add_block(stride, &box, (sc_pos){x, y, z}, state);
            }
}

static void add_callers_boxes(sc_stride *stride, sc_box box) {
    const sc_move_world *world = stride->world;
    sc_aabb few[FEW_BOXES], area = sc_aabb_from(box);
    size_t count = world->boxes(world->context, area, few, FEW_BOXES);
    g_autofree sc_aabb *many = count > FEW_BOXES ? g_new(sc_aabb, count) : NULL;
    if (many) {
        size_t again = world->boxes(world->context, area, many, count);
        count = MIN(count, again);
    }
    for (size_t i = 0; i < count; i++) {
        sc_box each = sc_box_from(many ? many[i] : few[i]);
        if (sc_boxes_meet(each, box))
            add(stride, (sc_obstacle){.box = each, .shape = (uint32_t)stride->obstacles.count});
    }
}

void sc_gather(sc_stride *stride, sc_box box) {
    stride->obstacles.count = 0;
    if (stride->world->boxes)
        add_callers_boxes(stride, box);
    add_blocks(stride, box);
}

bool sc_is_vacant(sc_stride *stride, sc_box box) {
    sc_gather(stride, box);
    return stride->obstacles.count == 0;
}

bool sc_pose_fits(sc_stride *stride, sc_posture pose) {
    sc_box box = sc_posture_box(stride->options->edition, pose, stride->pos);
    return sc_is_vacant(stride, sc_box_inflate(box, -SC_EPSILON));
}

// The nearest; of two as near, the higher, then the more southern or eastern.
static bool take_nearest_block(sc_stride *stride, sc_box sole) {
    stride->obstacles.count = 0;
    add_blocks(stride, sole);
    sc_pos best = {0};
    double nearest = INFINITY;
    for (size_t i = 0; i < stride->obstacles.count; i++) {
        sc_pos pos = stride->obstacles.items[i].block;
        double distance = sc_vec_square(sc_vec_subtract(sc_middle_of(pos), stride->pos));
        if (distance < nearest || (distance == nearest && pos.y >= best.y)) {
            nearest = distance;
            best = pos;
        }
    }
    stride->mover->support_x = best.x;
    stride->mover->support_y = best.y;
    stride->mover->support_z = best.z;
    return stride->obstacles.count > 0;
}

void sc_find_support(sc_stride *stride, double depth, sc_vec moved) {
    sc_mover *mover = stride->mover;
    sc_box sole = sc_stride_box(stride);
    sole.max[SC_Y] = sole.min[SC_Y];
    sole.min[SC_Y] -= depth;
    mover->has_support =
        mover->is_on_ground &&
        (take_nearest_block(stride, sole) ||
         (!mover->stands_on_no_block &&
          take_nearest_block(stride, sc_box_move(sole, sc_vec_of(-moved.x, 0, -moved.z)))));
    mover->stands_on_no_block = mover->is_on_ground && !mover->has_support;
}

bool sc_can_stride(sc_stride *stride, sc_vec wanted) {
    bool can = fabs(wanted.x) <= SC_LONGEST_STRIDE && fabs(wanted.y) <= SC_LONGEST_STRIDE &&
               fabs(wanted.z) <= SC_LONGEST_STRIDE;
    if (!can) {
        stride->is_unreliable = true;
        stride->velocity = (sc_vec){0};
    }
    return can;
}

static double shorten(double distance) {
    return fabs(distance) <= 0.05 ? 0 : distance - copysign(0.05, distance);
}

static bool would_drop(sc_stride *stride, sc_box feet, double x, double z) {
    return sc_is_vacant(stride, sc_box_move(feet, sc_vec_of(x, 0, z)));
}

sc_vec sc_keep_footing(sc_stride *stride, sc_box feet, sc_vec wanted) {
    while (wanted.x != 0 && would_drop(stride, feet, wanted.x, 0))
        wanted.x = shorten(wanted.x);
    while (wanted.z != 0 && would_drop(stride, feet, 0, wanted.z))
        wanted.z = shorten(wanted.z);
    while (wanted.x != 0 && wanted.z != 0 && would_drop(stride, feet, wanted.x, wanted.z))
        wanted = sc_vec_of(shorten(wanted.x), wanted.y, shorten(wanted.z));
    return wanted;
}

// Trades height for speed along the look, or the other way.
static sc_vec trade(sc_vec velocity, sc_wings wings, double ahead, double up) {
    return sc_vec_add(velocity, sc_vec_of(wings.look.x * ahead / wings.level_look, up,
                                          wings.look.z * ahead / wings.level_look));
}

sc_vec sc_glide(sc_vec velocity, sc_wings wings) {
    double speed = sqrt(sc_vec_level_square(velocity));
    velocity.y += wings.gravity * (-1 + wings.lift * 0.75);
    if (wings.level_look <= 0)
        return velocity;
    double dive = velocity.y * -0.1 * wings.lift, climb = speed * wings.climb * 0.04;
    if (velocity.y < 0)
        velocity = trade(velocity, wings, dive, dive);
    velocity = trade(velocity, wings, -climb, climb * 3.2);
    for (int axis = SC_X; axis <= SC_Z; axis += 2)
        velocity.at[axis] +=
            (wings.look.at[axis] / wings.level_look * speed - velocity.at[axis]) * 0.1;
    return velocity;
}

sc_vec sc_rocket_boost(sc_vec velocity, sc_vec look) {
    for (int axis = 0; axis < 3; axis++)
        velocity.at[axis] += look.at[axis] * 0.1 + (look.at[axis] * 1.5 - velocity.at[axis]) * 0.5;
    return velocity;
}
