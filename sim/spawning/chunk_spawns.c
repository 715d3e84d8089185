// The game's spawnMobsForChunkGeneration. While a draw is under the biome's creature spawn
// probability, it picks a mob, a group size and a column. Each member of the group gets four tries
// at the surface, and between tries the column takes a short random walk.
//
// These draws come from a generator seeded with the chunk's decoration seed. The spawn rules draw
// from the view's generator.
#include "sim/spawning/chunk_spawns.h"

#include "sim/data/nbt_edit.h"

enum { TRIES = 4 };

typedef struct {
    const sc_spawn_placement *placement;
    sc_chunk *chunk;
    sc_random random;
    sc_entity_type type; // of the group that is being placed
} chunk_spawner;

// Goes down from under `pos`, past the blocks that are air if `is_air` is set, or else past those
// that are not.
static sc_pos skip_down(sc_view *view, sc_pos pos, bool is_air) {
    do
        pos.y--;
    while (sc_state_has(sc_view_get(view, pos), SC_IS_AIR) == is_air &&
           pos.y > view->dimension.min_y);
    return pos;
}

static sc_pos top_spawn_position(const chunk_spawner *self, sc_pos column) {
    sc_view *view = self->placement->view;
    bool spawns_on_leaves = self->type == SC_ENTITY_OCELOT || self->type == SC_ENTITY_PARROT;
    column.y = self->placement->height(
        self->placement, spawns_on_leaves ? SC_MOTION_BLOCKING : SC_MOTION_BLOCKING_NO_LEAVES,
        column);
    // Under a ceiling, as in the Nether, go down through the roof and then through the air.
    if (view->dimension.has_ceiling) {
        column = skip_down(view, column, false);
        column = skip_down(view, column, true);
    }
    bool is_passable = sc_mob_spawn_info_of(self->type).placement_type == SC_ON_GROUND &&
                       !sc_state_has(sc_view_beside(view, column, SC_DOWN), SC_BLOCKS_MOTION);
    return is_passable ? sc_below(column) : column;
}

static sc_nbt *number_list(sc_arena *arena, sc_nbt_type type, const double *values, size_t count) {
    sc_nbt *list = sc_nbt_new(arena, SC_NBT_LIST);
    while (count-- > 0)
        sc_nbt_prepend(list, sc_nbt_new_number(arena, type, values[count]));
    return list;
}

static void add_mob(const chunk_spawner *self, sc_vec at, float yaw) {
    sc_arena *arena = &self->chunk->arena;
    if (!self->chunk->entities)
        self->chunk->entities = sc_nbt_new(arena, SC_NBT_LIST);
    sc_nbt *mob = sc_nbt_append(self->chunk->entities, sc_nbt_new(arena, SC_NBT_COMPOUND));
    sc_nbt_set(mob, "id", sc_nbt_new_id(arena, sc_entity_types[self->type].name));
    sc_nbt_set(mob, "Pos", number_list(arena, SC_NBT_DOUBLE, at.at, 3));
    sc_nbt_set(mob, "Rotation", number_list(arena, SC_NBT_FLOAT, (double[]){yaw, 0}, 2));
}

// After a try that is BLOCKED, the next is made in the same column. After any other, the column
// moves.
typedef enum { REJECTED, BLOCKED, PLACED } outcome;

static outcome try_at(chunk_spawner *self, sc_pos column) {
    sc_pos pos = top_spawn_position(self, column);
    if (!sc_is_spawn_position_ok(self->placement, self->type, pos))
        return REJECTED;
    // The mob is kept its own width away from the chunk's edges.
    double width = sc_entity_types[self->type].width, x = self->chunk->pos.x * 16,
           z = self->chunk->pos.z * 16;
    sc_vec at = sc_vec_of(sc_clamp(pos.x, x + width, x + 16 - width), pos.y,
                          sc_clamp(pos.z, z + width, z + 16 - width));
    if (!sc_is_free_of_blocks(self->placement->view, sc_spawn_box(self->type, at)) ||
        !sc_passes_spawn_rule(self->placement, self->type, sc_pos_at(at)))
        return BLOCKED;
    float yaw = sc_random_float(&self->random) * 360;
    if (!sc_passes_mob_spawn_checks(self->placement, self->type, at))
        return REJECTED;
    add_mob(self, at, yaw);
    return PLACED;
}

static sc_pos random_step(chunk_spawner *self, sc_pos pos) {
    pos.x += sc_random_below(&self->random, 5);
    pos.x -= sc_random_below(&self->random, 5);
    pos.z += sc_random_below(&self->random, 5);
    pos.z -= sc_random_below(&self->random, 5);
    return pos;
}

static void spawn_group(chunk_spawner *self, const sc_spawn_entry *entry) {
    int32_t count = sc_draw_group_size(entry, &self->random);
    sc_pos start = {self->chunk->pos.x * 16 + sc_random_below(&self->random, 16), 0, 0};
    start.z = self->chunk->pos.z * 16 + sc_random_below(&self->random, 16);
    self->type = entry->type;
    for (sc_pos pos = start; count > 0; count--) {
        outcome last = REJECTED;
        for (int i = 0; i < TRIES && last != PLACED; i++) {
            last = try_at(self, pos);
            if (last != BLOCKED)
                pos = random_step(self, pos);
            while (!sc_chunk_pos_equal(sc_chunk_of(pos), self->chunk->pos))
                pos = random_step(self, start);
        }
    }
}

void sc_spawn_mobs_for_chunk(const sc_spawn_placement *placement, sc_chunk *chunk) {
    sc_pos corner = {chunk->pos.x * 16, sc_chunk_end_y(chunk) - 1, chunk->pos.z * 16};
    const sc_spawn_settings *spawn_settings = placement->spawn_settings(placement, corner);
    int64_t seed = sc_decoration_seed(SC_RANDOM_LEGACY, placement->seed, corner.x, corner.z);
    chunk_spawner self = {
        .placement = placement, .chunk = chunk, .random = sc_random_seeded(SC_RANDOM_LEGACY, seed)};
    const sc_spawn_list *list = &spawn_settings->lists[SC_CREATURES];
    while (list->total_weight > 0 &&
           sc_random_float(&self.random) < spawn_settings->creature_spawn_probability)
        spawn_group(&self, sc_pick_spawn(list, &self.random));
}
