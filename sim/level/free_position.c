// Each obstacle is grown by half the entity's size, so that only the entity's centre need be
// placed. The faces of those boxes cut the cube into cells, each wholly free or wholly blocked.
#include "sim/level/free_position.h"

typedef SC_LIST(double) cuts;

static int by_value(const void *a, const void *b, void *context) {
    return SC_COMPARE(*(const double *)a, *(const double *)b);
}

static void list_cuts(const sc_obstacles *obstacles, sc_box cube, int axis, cuts *list) {
    SC_PUSH(*list, cube.min[axis]);
    SC_PUSH(*list, cube.max[axis]);
    for (size_t i = 0; i < 2 * obstacles->count; i++) {
        const sc_box *box = &obstacles->items[i / 2].box;
        double at = i % 2 ? box->max[axis] : box->min[axis];
        bool is_new = at > cube.min[axis] && at < cube.max[axis];
        for (size_t j = 0; j < list->count; j++)
            is_new &= fabs(list->items[j] - at) >= SC_EPSILON;
        if (is_new)
            SC_PUSH(*list, at);
    }
    SC_SORT(*list, by_value);
}

static bool is_free(const sc_obstacles *obstacles, sc_box box) {
    for (size_t i = 0; i < obstacles->count; i++)
        if (sc_boxes_intersect(obstacles->items[i].box, sc_box_inflate(box, -SC_EPSILON)))
            return false;
    return true;
}

static bool find_nearest(const sc_obstacles *obstacles, sc_box cube, sc_vec centre, sc_vec *best) {
    SC_AUTO cuts xs = {0};
    SC_AUTO cuts ys = {0};
    SC_AUTO cuts zs = {0};
    list_cuts(obstacles, cube, SC_X, &xs);
    list_cuts(obstacles, cube, SC_Y, &ys);
    list_cuts(obstacles, cube, SC_Z, &zs);
    double nearest = INFINITY;
    for (size_t y = 1; y < ys.count; y++) {
        for (size_t x = 1; x < xs.count; x++) {
            for (size_t z = 1; z < zs.count; z++) {
                sc_box cell = {{xs.items[x - 1], ys.items[y - 1], zs.items[z - 1]},
                               {xs.items[x], ys.items[y], zs.items[z]}};
                sc_vec point;
                for (int axis = 0; axis < 3; axis++)
                    point.at[axis] = sc_clamp(centre.at[axis], cell.min[axis], cell.max[axis]);
                double distance = sc_vec_length_squared(sc_vec_subtract(point, centre));
                if (distance < nearest && is_free(obstacles, cell)) {
                    nearest = distance;
                    *best = point;
                }
            }
        }
    }
    return nearest < INFINITY;
}

// Gathers what could be in the way of the entity while its centre is in `room`.
static void gather(sc_entity *entity, sc_box room) {
    sc_level *level = entity->level;
    level->obstacles.count = 0;
    level->rules.block_obstacles(
        level, entity, sc_box_grow(room, entity->width, entity->height, entity->width), SC_DIRECTIONS);
}

// Moves the entity, taken to be of that height, to where its centre is in `room` and nearest to
// `centre`. Returns false if what was gathered leaves no such place.
static bool settle(sc_entity *entity, sc_box room, sc_vec centre, double height) {
    sc_obstacles *obstacles = &entity->level->obstacles;
    double half = entity->width / 2.0;
    for (size_t i = 0; i < obstacles->count; i++)
        obstacles->items[i].box = sc_box_grow(obstacles->items[i].box, half, height / 2, half);
    if (!find_nearest(obstacles, room, centre, &centre))
        return false;
    sc_entity_set_pos(entity->level, entity, sc_vec_add(centre, sc_vec_of(0, -height / 2, 0)));
    return true;
}

void sc_move_to_free_position(sc_entity *entity, double size) {
    sc_vec centre = sc_vec_add(entity->pos, sc_vec_of(0, entity->height / 2.0, 0));
    sc_box cube = sc_box_inflate(sc_box_move((sc_box){0}, centre), size / 2);
    gather(entity, cube);
    if (!is_free(&entity->level->obstacles, entity->box))
        settle(entity, cube, centre, entity->height);
}

// If there is no room for its height, room for its width is enough.
bool sc_make_room_to_hatch(sc_entity *entity) {
    const double slack = 1e-6, half = (entity->width + slack) / 2;
    sc_box point = sc_box_move((sc_box){0}, entity->pos);
    sc_box room = sc_box_grow(point, half, (entity->height + slack) / 2, half);
    gather(entity, room);
    if (settle(entity, room, entity->pos, entity->height))
        return true;
    room = sc_box_grow(point, half, slack / 2, half);
    gather(entity, room);
    if (!settle(entity, room, entity->pos, 0))
        return false;
    sc_entity_set_pos(entity->level, entity, sc_vec_add(entity->pos, sc_vec_of(0, slack, 0)));
    return true;
}
