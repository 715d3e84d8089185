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

void sc_move_to_free_position(sc_entity *entity, double size) {
    sc_level *level = entity->level;
    sc_obstacles *obstacles = &level->obstacles;
    double width = entity->width, height = entity->height;
    sc_vec centre = sc_vec_add(entity->pos, sc_vec_of(0, height / 2, 0)), best = centre;
    sc_box cube = sc_box_inflate(sc_box_move((sc_box){0}, centre), size / 2);
    obstacles->count = 0;
    level->rules.block_obstacles(level, entity, sc_box_grow(cube, width, height, width),
                                 SC_DIRECTIONS);
    if (is_free(obstacles, entity->box))
        return;
    for (size_t i = 0; i < obstacles->count; i++)
        obstacles->items[i].box =
            sc_box_grow(obstacles->items[i].box, width / 2, height / 2, width / 2);
    if (find_nearest(obstacles, cube, centre, &best))
        sc_entity_set_pos(level, entity, sc_vec_add(best, sc_vec_of(0, -height / 2, 0)));
}
