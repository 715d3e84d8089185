#include "sim/movement/collision.h"

#include "sim/base/random.h"

// The last term undoes any offset that the table's shape already has.
//
// Unverified: no movement capture has these blocks. This rests on this project's tests alone.
sc_vec sc_shape_offset(sc_pos pos, sc_state state) {
    bool is_bamboo = sc_state_is(state, SC_BLOCK_BAMBOO);
    sc_vec offset = {0};
    if (!is_bamboo && sc_family_of(state) != SC_FAMILY_SPELEOTHEM)
        return offset;
    const sc_box *own = &sc_boxes[sc_shapes[sc_state_collision[state]].first_box];
    int64_t hash = sc_position_seed(pos.x, 0, pos.z);
    double max_offset = is_bamboo ? 0.25 : 0.125;
    for (int axis = SC_X; axis <= SC_Z; axis += 2) {
        double part = (float)(hash >> 4 * axis & 15) / 15;
        offset.at[axis] = sc_clamp((part - 0.5) * 0.5, -max_offset, max_offset) + 0.5 -
                          (own->min[axis] + own->max[axis]) / 2;
    }
    return offset;
}

void sc_obstacles_add(sc_obstacles *obstacles, size_t shape, sc_pos pos, sc_state state,
                      sc_vec offset) {
    sc_shape boxes = sc_shapes[sc_state_collision[state]];
    for (int i = 0; i < boxes.box_count; i++) {
        sc_box box =
            sc_box_move(sc_box_move(sc_boxes[boxes.first_box + i], offset), sc_corner_of(pos));
        SC_PUSH(*obstacles, (sc_obstacle){box, pos, (uint32_t)shape, true});
    }
}

// Returns the fewest equal cells (1, 2, 4 or 8) that a block can be cut into along the axis so that
// the box begins and ends on their borders, or 0 if none of those fits.
static int cells_along(const sc_obstacle *obstacle, int axis) {
    double origin = sc_corner_of(obstacle->block).at[axis];
    double low = obstacle->box.min[axis] - origin, high = obstacle->box.max[axis] - origin;
    for (int cells = 1; cells <= 8 && low >= 0 && high <= 1; cells *= 2)
        if (low * cells == floor(low * cells) && high * cells == floor(high * cells))
            return cells;
    return 0;
}

// The game stores a voxel shape as a grid of cells, and collides with the cells that lie ahead. So
// a box that is already partly inside a shape is still stopped, at the next cell's wall. This
// returns that wall. Coordinates are multiplied by `sign`, which makes every move a positive one.
static double next_inner_wall(const sc_obstacles *all, const sc_obstacle *inside, int axis,
                              double sign, double front) {
    double nearest = INFINITY;
    for (size_t i = inside->shape; i < all->count && all->items[i].shape == inside->shape; i++) {
        const sc_obstacle *part = &all->items[i];
        double walls[2 + 8] = {part->box.min[axis], part->box.max[axis]};
        bool is_regular = part->is_block && cells_along(part, SC_X) && cells_along(part, SC_Y) &&
                          cells_along(part, SC_Z);
        int count = 2, cells = is_regular ? cells_along(part, axis) : 1;
        for (int cell = 1; cell < cells; cell++)
            walls[count++] = sc_corner_of(part->block).at[axis] + (double)cell / cells;
        for (int wall = 0; wall < count; wall++)
            if (walls[wall] * sign > front - SC_EPSILON)
                nearest = MIN(nearest, walls[wall] * sign);
    }
    return nearest;
}

static bool overlaps_on(const sc_box *a, const sc_box *b, int axis) {
    return a->min[axis] + SC_EPSILON < b->max[axis] && a->max[axis] - SC_EPSILON >= b->min[axis];
}

// Shortens a move along one axis to the nearest obstacle in its way (the game's Shapes.collide).
static double collide_along(const sc_obstacles *obstacles, sc_box box, int axis, double distance) {
    double sign = distance > 0 ? 1 : -1, front = distance > 0 ? box.max[axis] : -box.min[axis];
    for (size_t i = 0; i < obstacles->count; i++) {
        const sc_obstacle *each = &obstacles->items[i];
        // Before each shape, the game drops a move that has become too short to count.
        if (each->shape == i && fabs(distance) < SC_EPSILON)
            return 0;
        double near = sign > 0 ? each->box.min[axis] : -each->box.max[axis],
               far = sign > 0 ? each->box.max[axis] : -each->box.min[axis];
        if (far <= front - SC_EPSILON || !overlaps_on(&box, &each->box, (axis + 1) % 3) ||
            !overlaps_on(&box, &each->box, (axis + 2) % 3))
            continue;
        if (near <= front - SC_EPSILON)
            near = next_inner_wall(obstacles, each, axis, sign, front);
        // Each side is multiplied by `sign` before the subtraction, so that a gap of nothing is +0
        // whichever way the move goes.
        if (near < far && near - front < distance * sign)
            distance = near * sign - front * sign;
    }
    return distance;
}

sc_vec sc_collide(const sc_obstacles *obstacles, sc_box box, sc_vec wanted) {
    if (obstacles->count == 0)
        return wanted;
    sc_vec moved = {0};
    for (int step = 0; step < 3; step++) {
        int axis = sc_move_axis(wanted, step);
        if (wanted.at[axis] != 0)
            moved.at[axis] =
                collide_along(obstacles, sc_box_move(box, moved), axis, wanted.at[axis]);
    }
    return moved;
}

// The heights that a step may have are those of the obstacles' tops and bottoms above the box's
// feet. This returns the lowest that is greater than `over`. The game compares them as floats.
static float next_height(const sc_obstacles *obstacles, sc_box box, float over) {
    float lowest = INFINITY;
    for (size_t i = 0; i < 2 * obstacles->count; i++) {
        const sc_box *each = &obstacles->items[i / 2].box;
        double y = i % 2 ? each->max[SC_Y] : each->min[SC_Y];
        float height = (float)(y - box.min[SC_Y]);
        if (height >= 0 && height > over)
            lowest = MIN(lowest, height);
    }
    return lowest;
}

sc_vec sc_step_up(const sc_obstacles *obstacles, sc_box box, sc_vec wanted, sc_vec blocked,
                  float step_height) {
    for (float height = next_height(obstacles, box, -1); height <= step_height;) {
        sc_vec stepped = sc_collide(obstacles, box, sc_vec_of(wanted.x, height, wanted.z));
        if (height != (float)blocked.y &&
            sc_vec_horizontal_squared(stepped) > sc_vec_horizontal_squared(blocked))
            return stepped;
        height = next_height(obstacles, box, height);
    }
    return blocked;
}

double sc_slide_along(const sc_obstacles *obstacles, const sc_box *box, int axis, double distance) {
    int second = (axis + 1) % 3, third = (axis + 2) % 3;
    for (size_t i = 0; i < obstacles->count && distance != 0; i++) {
        const sc_box *each = &obstacles->items[i].box;
        double gap =
            distance > 0 ? each->min[axis] - box->max[axis] : box->min[axis] - each->max[axis];
        if (gap >= -SC_EPSILON && gap < fabs(distance) && overlaps_on(box, each, second) &&
            overlaps_on(box, each, third))
            distance = gap <= SC_EPSILON ? 0 : copysign(gap, distance);
    }
    return distance;
}

bool sc_find_push_out(const sc_obstacles *obstacles, const sc_box *box, sc_vec *way) {
    bool is_inside = false;
    *way = (sc_vec){0};
    for (size_t i = 0; i < obstacles->count; i++) {
        const sc_box *each = &obstacles->items[i].box;
        if (!overlaps_on(box, each, SC_Y) || !overlaps_on(box, each, SC_X) ||
            !overlaps_on(box, each, SC_Z))
            continue;
        int nearest = SC_X;
        sc_vec exits;
        for (int axis = 0; axis < 3; axis++) {
            double back = each->min[axis] - box->max[axis], on = each->max[axis] - box->min[axis];
            exits.at[axis] = -back < on ? back : on;
            nearest = fabs(exits.at[axis]) < fabs(exits.at[nearest]) ? axis : nearest;
        }
        if (fabs(exits.at[nearest]) > fabs(way->at[nearest]))
            way->at[nearest] = exits.at[nearest];
        is_inside = true;
    }
    return is_inside;
}

bool sc_ray_enters(sc_box box, sc_vec from, sc_vec by, double *part, sc_direction *face) {
    bool enters = false;
    // On an edge, the first of these that the ray crosses is the face that it hits.
    static const sc_direction sides[] = {SC_WEST, SC_EAST, SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH};
    for (int i = 0; i < SC_DIRECTIONS; i++) {
        sc_direction side = sides[i];
        int axis = sc_axis_of(side);
        if (by.at[axis] * sc_sign_of(side) >= -SC_EPSILON)
            continue;
        double plane = sc_sign_of(side) > 0 ? box.max[axis] : box.min[axis];
        double along = (plane - from.at[axis]) / by.at[axis];
        bool is_on_face = along > 0 && along < *part;
        for (int other = (axis + 1) % 3; other != axis; other = (other + 1) % 3) {
            double crossing = from.at[other] + along * by.at[other];
            is_on_face &=
                box.min[other] - SC_EPSILON < crossing && crossing < box.max[other] + SC_EPSILON;
        }
        if (is_on_face) {
            *part = along;
            *face = side;
            enters = true;
        }
    }
    return enters;
}
