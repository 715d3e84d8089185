#include "sim/spawning/chunk_spawns.h"

#include "sim/data/nbt_edit.h"

enum { TRIES = 4 };

typedef struct {
    const sc_spawn_placement *placement;
    sc_chunk *chunk;
    sc_random random;
    sc_entity_type type;
} herd;

static sc_pos ground_at(const herd *self, sc_pos column) {
    sc_view *view = self->placement->view;
    bool perches = self->type == SC_ENTITY_OCELOT || self->type == SC_ENTITY_PARROT;
    column.y = self->placement->height(
        self->placement, perches ? SC_MOTION_BLOCKING : SC_MOTION_BLOCKING_NO_LEAVES, column);
    // Under a ceiling: down through the roof, and then through the air.
    for (int is_air = 0; view->dimension.has_ceiling && is_air < 2; is_air++) {
        do
            column.y--;
        while (sc_state_has(sc_view_get(view, column), SC_IS_AIR) == is_air &&
               column.y > view->dimension.min_y);
    }
    bool sinks_in = sc_species_of(self->type).medium == SC_ON_GROUND &&
                    !sc_state_has(sc_view_beside(view, column, SC_DOWN), SC_BLOCKS_MOTION);
    return sinks_in ? sc_below(column) : column;
}

static sc_nbt *numbers(sc_arena *arena, sc_nbt_type type, const double *values, size_t count) {
    sc_nbt *list = sc_nbt_new(arena, SC_NBT_LIST);
    while (count-- > 0)
        sc_nbt_prepend(list, sc_nbt_new_number(arena, type, values[count]));
    return list;
}

static void add_mob(const herd *self, sc_vec at, float yaw) {
    sc_arena *arena = &self->chunk->arena;
    if (!self->chunk->entities)
        self->chunk->entities = sc_nbt_new(arena, SC_NBT_LIST);
    sc_nbt *mob = sc_nbt_append(self->chunk->entities, sc_nbt_new(arena, SC_NBT_COMPOUND));
    sc_nbt_set(mob, "id", sc_nbt_new_id(arena, sc_entity_types[self->type].name));
    sc_nbt_set(mob, "Pos", numbers(arena, SC_NBT_DOUBLE, at.at, 3));
    sc_nbt_set(mob, "Rotation", numbers(arena, SC_NBT_FLOAT, (double[]){yaw, 0}, 2));
}

// A try that is blocked is repeated where it stands; after any other, the herd moves on.
typedef enum { UNSUITED, BLOCKED, PLACED } outcome;

static outcome try_at(herd *self, sc_pos column) {
    sc_pos pos = ground_at(self, column);
    if (!sc_is_its_medium(self->placement, self->type, pos))
        return UNSUITED;
    double width = sc_entity_types[self->type].width, x = self->chunk->pos.x * 16,
           z = self->chunk->pos.z * 16;
    sc_vec at = sc_vec_of(sc_clamp(pos.x, x + width, x + 16 - width), pos.y,
                          sc_clamp(pos.z, z + width, z + 16 - width));
    if (!sc_is_free_of_blocks(self->placement->view, sc_spawn_box(self->type, at)) ||
        !sc_passes_spawn_rule(self->placement, self->type, sc_pos_at(at)))
        return BLOCKED;
    float yaw = sc_random_float(&self->random) * 360;
    if (!sc_would_settle(self->placement, self->type, at))
        return UNSUITED;
    add_mob(self, at, yaw);
    return PLACED;
}

static sc_pos stray_from(herd *self, sc_pos pos) {
    pos.x += sc_random_below(&self->random, 5);
    pos.x -= sc_random_below(&self->random, 5);
    pos.z += sc_random_below(&self->random, 5);
    pos.z -= sc_random_below(&self->random, 5);
    return pos;
}

static void place_herd(herd *self, const sc_spawn_entry *entry) {
    int32_t count = sc_random_inclusive(&self->random, entry->fewest, entry->most);
    sc_pos start = {self->chunk->pos.x * 16 + sc_random_below(&self->random, 16), 0, 0};
    start.z = self->chunk->pos.z * 16 + sc_random_below(&self->random, 16);
    self->type = entry->type;
    for (sc_pos pos = start; count > 0; count--) {
        outcome last = UNSUITED;
        for (int i = 0; i < TRIES && last != PLACED; i++) {
            last = try_at(self, pos);
            pos = last == BLOCKED ? pos : stray_from(self, pos);
            while (!sc_chunk_pos_equal(sc_chunk_of(pos), self->chunk->pos))
                pos = stray_from(self, start);
        }
    }
}

void sc_spawn_mobs_for_chunk(const sc_spawn_placement *placement, sc_chunk *chunk) {
    sc_pos corner = {chunk->pos.x * 16, sc_chunk_end_y(chunk) - 1, chunk->pos.z * 16};
    const sc_spawn_settings *spawn_settings = placement->spawn_settings(placement, corner);
    herd self = {
        placement, chunk,
        sc_random_seeded(SC_RANDOM_LEGACY,
                         sc_decoration_seed(SC_RANDOM_LEGACY, placement->seed, corner.x, corner.z)),
        SC_ENTITY_PIG};
    const sc_spawn_list *list = &spawn_settings->lists[SC_CREATURES];
    while (list->total_weight > 0 &&
           sc_random_float(&self.random) < spawn_settings->creature_spawn_probability)
        place_herd(&self, sc_pick_spawn(list, &self.random));
}
