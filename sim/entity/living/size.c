// A living entity's size, and where it goes when it grows into a wall.
#include "sim/entity/living/parts.h"
#include "sim/entity/move.h"
#include "sim/level/living/attributes.h"

// An entity that is larger than this stays where it is.
#define MAX_MOVED_SIZE 4.0F

// The coordinates along one axis at which the nearest free place may lie.
typedef SC_LIST(double) coordinates;

static void list_coordinates(const sc_obstacles *obstacles, sc_box allowed, sc_vec centre, int axis,
                             coordinates *list) {
    SC_PUSH(*list, centre.at[axis]);
    for (size_t i = 0; i < 2 * obstacles->count; i++) {
        const sc_box *box = &obstacles->items[i / 2].box;
        double face = i % 2 ? box->max[axis] : box->min[axis];
        bool is_wanted = face >= allowed.min[axis] && face <= allowed.max[axis];
        for (size_t j = 0; j < list->count; j++)
            is_wanted &= list->items[j] != face;
        if (is_wanted)
            SC_PUSH(*list, face);
    }
}

static bool is_inside_any(const sc_obstacles *obstacles, sc_vec point) {
    sc_box dot = {{point.x, point.y, point.z}, {point.x, point.y, point.z}};
    for (size_t i = 0; i < obstacles->count; i++)
        if (sc_boxes_intersect(obstacles->items[i].box, dot))
            return true;
    return false;
}

// Moves `centre` to the nearest point, within half of `slack` along each axis, at which a box of
// that size is free of blocks. Returns false if there is none (the game's findFreePosition).
static bool find_room(sc_entity *entity, sc_vec *centre, sc_vec slack, sc_vec size) {
    sc_obstacles *obstacles = &entity->level->obstacles;
    sc_box allowed =
        sc_box_grow((sc_box){{centre->x, centre->y, centre->z}, {centre->x, centre->y, centre->z}},
                    slack.x / 2, slack.y / 2, slack.z / 2);
    obstacles->count = 0;
    sc_add_block_obstacles(entity->level, entity, sc_box_grow(allowed, size.x, size.y, size.z),
                           SC_DIRECTIONS);
    for (size_t i = 0; i < obstacles->count; i++)
        obstacles->items[i].box =
            sc_box_grow(obstacles->items[i].box, size.x / 2, size.y / 2, size.z / 2);
    SC_AUTO coordinates xs = {0}, ys = {0}, zs = {0};
    list_coordinates(obstacles, allowed, *centre, SC_X, &xs);
    list_coordinates(obstacles, allowed, *centre, SC_Y, &ys);
    list_coordinates(obstacles, allowed, *centre, SC_Z, &zs);
    sc_vec from = *centre;
    double nearest = INFINITY;
    for (size_t i = 0; i < xs.count * ys.count * zs.count; i++) {
        sc_vec point = sc_vec_of(xs.items[i % xs.count], ys.items[i / xs.count % ys.count],
                                 zs.items[i / xs.count / ys.count]);
        double distance = sc_vec_length_squared(sc_vec_subtract(point, from));
        if (distance < nearest && !is_inside_any(obstacles, point)) {
            nearest = distance;
            *centre = point;
        }
    }
    return nearest < INFINITY;
}

// It grows about its centre, and moves out of blocks by no more than it has grown. If there is no
// such place, it makes room for its width alone.
//
// Unverified: no capture of the game has a mob that grows against a wall.
static bool find_place_to_grow(sc_entity *entity, sc_dimensions size, sc_vec *pos) {
    const double margin = 1e-6;
    double wider = fmaxf(0, size.width - entity->width) + margin,
           taller = fmaxf(0, size.height - entity->height) + margin;
    sc_vec centre = sc_vec_add(entity->pos, sc_vec_of(0, entity->height / 2.0, 0));
    if (find_room(entity, &centre, sc_vec_of(wider, taller, wider),
                  sc_vec_of(size.width, size.height, size.width)))
        *pos = sc_vec_add(centre, sc_vec_of(0, -size.height / 2.0, 0));
    else if (size.width > entity->width && size.height > entity->height &&
             find_room(entity, &centre, sc_vec_of(wider, margin, wider),
                       sc_vec_of(size.width, entity->height, size.width)))
        *pos = sc_vec_add(centre, sc_vec_of(0, -entity->height / 2.0 + margin, 0));
    else
        return false;
    return true;
}

bool sc_make_room_to_hatch(sc_entity *entity) {
    sc_dimensions size = entity->living->size;
    sc_vec pos = entity->pos;
    entity->width = entity->height = 0;
    bool has_room = find_place_to_grow(entity, size, &pos);
    entity->width = size.width;
    entity->height = size.height;
    sc_entity_set_pos(entity->level, entity, pos);
    return has_room;
}

static sc_dimensions size_of(const sc_entity *entity) {
    const sc_living *living = entity->living;
    const sc_entity_info *type = &sc_entity_types[entity->type];
    sc_dimensions size = {type->width, type->height, type->eye_height, type->seat_height,
                          type->rider_drop};
    if (living->pose == SC_POSE_SLEEPING)
        return (sc_dimensions){0.2F, 0.2F, 0.2F, 0.2F, 0};
    if (sc_is_baby(entity))
        size = sc_scale_dimensions(size, 0.5F);
    if (living->rules->dimensions)
        size = living->rules->dimensions(entity, size);
    return sc_scale_dimensions(size, living->scale);
}

void sc_refresh_size(sc_entity *entity) {
    sc_living *living = entity->living;
    living->scale = (float)sc_attribute_value(entity, SC_ATTRIBUTE_SCALE);
    sc_dimensions size = living->size = size_of(entity);
    if (entity->player)
        return;
    bool needs_room = !entity->is_new && !entity->passes_through_blocks &&
                      (size.width > entity->width || size.height > entity->height) &&
                      size.width <= MAX_MOVED_SIZE && size.height <= MAX_MOVED_SIZE;
    sc_vec pos = entity->pos;
    if (needs_room)
        find_place_to_grow(entity, size, &pos);
    entity->width = size.width;
    entity->height = size.height;
    sc_entity_set_pos(entity->level, entity, pos);
}
