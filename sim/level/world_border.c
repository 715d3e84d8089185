#include "sim/level/world_border.h"

#include "sim/level/chunks.h"
#include "sim/level/entities.h"

static double limited(double coordinate) {
    return sc_clamp(coordinate, -SC_FURTHEST_BORDER, SC_FURTHEST_BORDER);
}

static sc_square square_of(double x, double z, double size) {
    return (sc_square){limited(x - size / 2), limited(z - size / 2), limited(x + size / 2),
                       limited(z + size / 2)};
}

void sc_set_world_border(sc_level *level, double centre_x, double centre_z, double size,
                         double final_size) {
    sc_world_border border = {square_of(centre_x, centre_z, size), size != final_size,
                              square_of(centre_x, centre_z, MIN(size, final_size))};
    bool is_at_the_edge = MAX(border.least.min_x, border.least.min_z) == -SC_FURTHEST_BORDER &&
                          MIN(border.least.max_x, border.least.max_z) == SC_FURTHEST_BORDER;
    level->border = is_at_the_edge ? NULL : sc_arena_copy(&level->arena, &border, sizeof border);
}

sc_vec sc_clamp_to_border(const sc_level *level, sc_vec pos) {
    sc_square square = level->border ? level->border->now : square_of(0, 0, INFINITY);
    return sc_vec_of(sc_clamp(pos.x, square.min_x, square.max_x - 1), pos.y,
                     sc_clamp(pos.z, square.min_z, square.max_z - 1));
}

// The border stops only an entity that comes to it from inside or is very near, but it hurts a
// player however far outside.
static bool would_act_on(sc_square square, const sc_entity *entity) {
    double half = (entity->box.max[SC_X] - entity->box.min[SC_X]) / 2,
           near = MAX(2 * half, 1) + half;
    sc_square inner = {square.min_x + half, square.min_z + half, square.max_x - half,
                       square.max_z - half},
              outer = {square.min_x - near, square.min_z - near, square.max_x + near,
                       square.max_z + near};
    sc_vec now = entity->pos, before = entity->old_pos;
    if (entity->player && !sc_square_contains(square, now.x, now.z))
        return true;
    return (now.x != before.x || now.z != before.z) && !sc_square_contains(inner, now.x, now.z) &&
           sc_square_contains(outer, before.x, before.z);
}

static void watch_moving_border(sc_level *level) {
    SC_AUTO sc_live_chunks loaded = sc_level_list_chunks(level);
    for (size_t i = 0; i < loaded.count; i++) {
        sc_pos low = {loaded.items[i]->pos.x * 16, 0, loaded.items[i]->pos.z * 16};
        if (loaded.items[i]->ticks[SC_BLOCK_TICKS].is_running &&
            !(sc_square_contains(level->border->least, low.x, low.z) &&
              sc_square_contains(level->border->least, low.x + 15, low.z + 15))) {
            sc_note_unsupported_everywhere(level, low, "a world border that moves");
            return;
        }
    }
}

void sc_watch_world_border(sc_level *level) {
    for (size_t i = 0; i < level->entities->all.count; i++) {
        const sc_entity *entity = level->entities->all.items[i];
        if (entity->live_chunk && entity->live_chunk->ticks_entities &&
            would_act_on(level->border->now, entity))
            sc_note_unsupported(level, sc_pos_at(entity->pos), "an entity at the world border");
    }
    if (level->border->is_moving)
        watch_moving_border(level);
}
