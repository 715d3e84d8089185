// tunnels.c turns each cave and canyon into a list of ellipsoids, and this file carves those that
// touch the chunk, as the game's WorldCarver does. A block is visited only by the first ellipsoid
// that holds it, and the aquifers decide what it becomes. The order of starting chunks, of tunnels
// and of blocks is the game's, and changes the result. In newer versions the ellipsoids only mark
// blocks, which are then carved column by column.
#include "worldgen/terrain/carve.h"

#include "sim/world/heightmap.h"
#include "worldgen/biome/zoom.h"
#include "worldgen/terrain/tunnels.h"

// The plans of CACHED_X by CACHED_Z starting chunks are cached. Carvers leave the top
// UNCARVED_AT_TOP layers of the world alone.
enum { START_RADIUS = 8, CACHED_X = 32, CACHED_Z = 64, UNCARVED_AT_TOP = 7 };

typedef struct {
    bool traced;
    sc_chunk_pos start;
    sc_area reach; // The chunks that any of its tunnels may touch.
    sc_tunnel_plan plan;
} cached_plan;

struct sc_carving {
    const sc_carvers *carvers;
    int64_t seed;
    sc_height_range range;
    sc_biome_sampler *biomes;
    sc_aquifers *aquifers;
    sc_surface_column *surface;
    cached_plan plans[CACHED_X][CACHED_Z];

    sc_chunk *chunk;
    // The game's CarvingMask: by column, a bit for each y from the top.
    uint64_t *carving_mask;
    size_t column_words;
    // By layer from the top: the y term of the squared distance from the ellipsoid's centre.
    double y_parts[SC_MAX_HEIGHT];
    // The last block of this chunk that the aquifers were asked about, if there is one.
    bool asked_aquifers;
    sc_pos last_asked;
};

sc_carving *sc_carving_create(const sc_carvers *carvers, int64_t seed, sc_biome_sampler *biomes,
                              sc_aquifers *aquifers, sc_surface_column *surface) {
    sc_carving *carving = g_new0(sc_carving, 1);
    carving->carvers = carvers;
    carving->seed = seed;
    carving->range = surface->rules->settings->anchors;
    carving->biomes = biomes;
    carving->aquifers = aquifers;
    carving->surface = surface;
    carving->column_words = (size_t)carving->range.height / 64 + 1;
    carving->carving_mask = g_new(uint64_t, carving->column_words * SC_COLUMNS);
    return carving;
}

void sc_carving_free(sc_carving *carving) {
    for (int x = 0; x < CACHED_X; x++)
        for (int z = 0; z < CACHED_Z; z++)
            sc_tunnel_plan_clear(&carving->plans[x][z].plan);
    g_free(carving->carving_mask);
    g_free(carving);
}

static sc_area reach_of(const sc_tunnel_plan *plan) {
    sc_area all = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (size_t i = 0; i < plan->tunnels.count; i++) {
        sc_area own = plan->tunnels.items[i].reach;
        all = (sc_area){{MIN(all.min.x, own.min.x), MIN(all.min.z, own.min.z)},
                        {MAX(all.max.x, own.max.x), MAX(all.max.z, own.max.z)}};
    }
    return all;
}

// Returns the tunnels that start in a chunk, tracing them if they are not cached, or NULL if none
// comes near the chunk that is being carved.
static const sc_tunnel_plan *plan_for(sc_carving *carving, sc_chunk_pos start) {
    cached_plan *cached = &carving->plans[start.x & (CACHED_X - 1)][start.z & (CACHED_Z - 1)];
    if (!cached->traced || !sc_chunk_pos_equal(cached->start, start)) {
        sc_biome_id biome =
            carving->carvers->same_everywhere
                ? 0
                : sc_sample_biome(carving->biomes, (sc_pos){start.x * 4, 0, start.z * 4});
        sc_tunnel_plan_clear(&cached->plan);
        sc_trace_tunnels(&cached->plan, carving->carvers->by_biome[biome], carving->seed, start,
                         carving->range);
        cached->traced = true;
        cached->start = start;
        cached->reach = reach_of(&cached->plan);
    }
    sc_chunk_pos here = carving->chunk->pos;
    sc_area reach = cached->reach;
    bool is_near = (here.x >= reach.min.x) & (here.x <= reach.max.x) & (here.z >= reach.min.z) &
                   (here.z <= reach.max.z);
    return is_near ? &cached->plan : NULL;
}

static sc_biome_id sampled_biome(void *context, sc_pos block) {
    sc_carving *carving = context;
    return sc_sample_biome(carving->biomes,
                           sc_zoomed_quart(carving->surface->rules->zoom_seed, block));
}

static sc_substance substance_for(sc_carving *carving, const sc_carver *carver, sc_pos pos) {
    bool is_lava = pos.y <= carver->lava_y;
    if (carver->kind == SC_NETHER_CAVE)
        return (sc_substance){.state =
                                  sc_default_state(is_lava ? SC_BLOCK_LAVA : SC_BLOCK_CAVE_AIR)};
    if (is_lava) {
        // The game does not ask the aquifers about this lava, but still reads their fluid update
        // flag, which is left over from the last block that they were asked about.
        bool stale_update =
            carving->asked_aquifers &&
            sc_substance_without_short_cuts(carving->aquifers, carving->last_asked, 0)
                .needs_fluid_update;
        return (sc_substance){.state = sc_default_state(SC_BLOCK_LAVA),
                              .needs_fluid_update = stale_update};
    }
    carving->asked_aquifers = true;
    carving->last_asked = pos;
    return sc_substance_at(carving->aquifers, pos, 0);
}

// `carver` is NULL for a marked block. `under_grass` says whether this ellipsoid, or this run of
// marks, has gone through grass or mycelium in this column. If so, dirt that is laid bare goes
// through the surface rules again, as the top block of the ground.
static void carve_block(sc_carving *carving, const sc_carver *carver, sc_pos pos,
                        bool *under_grass) {
    sc_chunk *chunk = carving->chunk;
    sc_state old = sc_chunk_get(chunk, pos.x, pos.y, pos.z);
    bool is_carvable =
        sc_block_set_contains(carver ? &carver->replaceable : &carving->carvers->carvable, old);
    if (is_carvable || carver)
        *under_grass |=
            sc_state_is(old, SC_BLOCK_GRASS_BLOCK) || sc_state_is(old, SC_BLOCK_MYCELIUM);
    if (!is_carvable)
        return;
    sc_substance substance =
        carver ? substance_for(carving, carver, pos) : sc_substance_at(carving->aquifers, pos, 0);
    if (substance.is_solid)
        return;
    bool is_fluid = sc_state_has(substance.state, SC_HAS_FLUID);
    sc_chunk_set(chunk, pos.x, pos.y, pos.z, substance.state);
    if (pos.y + 1 >= chunk->heightmaps[SC_OCEAN_FLOOR_WG][sc_column_index(pos.x, pos.z)])
        sc_heightmaps_update(chunk, pos);
    if (is_fluid && substance.needs_fluid_update)
        SC_PUSH(chunk->post_processing, pos);
    if (!*under_grass || (carver && carver->kind == SC_NETHER_CAVE) ||
        !sc_state_is(sc_chunk_get(chunk, pos.x, pos.y - 1, pos.z), SC_BLOCK_DIRT))
        return;
    sc_surface_enter_column(carving->surface, pos.x, pos.z);
    sc_surface_run_rules(carving->surface,
                         (sc_span){pos.y - 1, 1, pos.y - 1, is_fluid ? pos.y : SC_NO_WATER}, 1);
}

// The layers of an ellipsoid, counted down from the top of the world.
typedef struct {
    const sc_tunnel *tunnel;
    const float *widths; // A canyon's wall factors, by y from the bottom. NULL for a cave.
    int32_t first, end;
} layers;

static int32_t y_of_layer(const sc_carving *carving, int32_t layer) {
    return carving->range.min_y + carving->range.height - 1 - layer;
}

// Finds the layers that an ellipsoid spans, and the y term of the distance for each. A cave's
// layers at or below its floor level are infinitely far away, which gives it a flat floor.
static layers measure_layers(sc_carving *carving, const sc_tunnel_plan *plan,
                             const sc_tunnel *tunnel, const sc_ellipsoid *shape) {
    int32_t top = y_of_layer(carving, 0), bottom = carving->range.min_y;
    double lowest = sc_clamp(shape->y - shape->half_height, bottom + 2, top),
           highest = sc_clamp(shape->y + shape->half_height, bottom - 1, top - 1 - UNCARVED_AT_TOP);
    bool is_canyon = tunnel->carver->kind == SC_CANYON;
    layers found = {tunnel, is_canyon ? plan->widths.items + tunnel->first_width : NULL,
                    top - sc_floor(highest) - 1, top - sc_floor(lowest) + 1};
    for (int32_t i = found.first; i < found.end; i++) {
        double dy = (top - i - 0.5 - shape->y) / shape->half_height;
        if (is_canyon)
            carving->y_parts[i] = dy * dy / 6.0;
        else
            carving->y_parts[i] = dy <= tunnel->floor ? INFINITY : dy * dy;
    }
    return found;
}

// Carves one column from the top down, a word of the carving mask at a time. `x_part` and `z_part`
// are the squares of the column's distances from the centre, in radii.
static void carve_column(sc_carving *carving, layers shape, sc_pos pos, double x_part,
                         double z_part) {
    uint64_t *carving_mask =
        carving->carving_mask + carving->column_words * (size_t)sc_column_index(pos.x, pos.z);
    bool under_grass = false;
    for (int32_t first = shape.first; first < shape.end; first = (first | 63) + 1) {
        uint64_t inside = 0;
        for (int32_t i = MIN(first | 63, shape.end - 1); i >= first; i--) {
            double distance;
            if (shape.widths)
                distance = (x_part + z_part) * shape.widths[carving->range.height - 2 - i] +
                           carving->y_parts[i];
            else
                distance = x_part + carving->y_parts[i] + z_part;
            // Shift this layer's bit in at the low end.
            inside = inside * 2 + !(distance >= 1.0);
        }
        uint64_t fresh = inside << (first & 63) & ~carving_mask[first >> 6];
        carving_mask[first >> 6] |= fresh;
        SC_EACH_BIT (bit, carving->carvers->only_mark ? 0 : fresh) {
            pos.y = y_of_layer(carving, (first & ~63) + (int32_t)bit);
            carve_block(carving, shape.tunnel->carver, pos, &under_grass);
        }
    }
}

static void carve_ellipsoid(sc_carving *carving, const sc_tunnel_plan *plan,
                            const sc_tunnel *tunnel, const sc_ellipsoid *shape) {
    int32_t west = carving->chunk->pos.x * 16, north = carving->chunk->pos.z * 16;
    if (!(fabs(shape->x - (west + 8)) <= 9 + shape->radius &&
          fabs(shape->z - (north + 8)) <= 9 + shape->radius && isfinite(shape->half_height)))
        return;
    int32_t east = sc_floor(MIN(shape->x + shape->radius, west + 15)),
            south = sc_floor(MIN(shape->z + shape->radius, north + 15)),
            first_z = sc_floor(MAX(shape->z - shape->radius - 1, north));
    layers own = measure_layers(carving, plan, tunnel, shape);
    double z_parts[16];
    for (int32_t z = first_z; z <= south; z++) {
        double dz = (z + 0.5 - shape->z) / shape->radius;
        z_parts[z - north] = dz * dz;
    }
    for (int32_t x = sc_floor(MAX(shape->x - shape->radius - 1, west)); x <= east; x++) {
        double dx = (x + 0.5 - shape->x) / shape->radius;
        for (int32_t z = first_z; z <= south; z++)
            if (dx * dx + z_parts[z - north] < 1.0)
                carve_column(carving, own, (sc_pos){x, 0, z}, dx * dx, z_parts[z - north]);
    }
}

// Returns false if the tunnel is given up, branches and all, as unable to reach this chunk. The
// game's test for that (canReach) also gives up some tunnels that would have reached it, so it is
// behaviour and cannot be left out.
static bool carve_tunnel(sc_carving *carving, const sc_tunnel_plan *plan, const sc_tunnel *tunnel) {
    sc_chunk_pos here = carving->chunk->pos;
    if (!sc_area_contains(tunnel->reach, here))
        return false;
    double slack = tunnel->thickness + 2.0F + 16.0F;
    for (size_t i = tunnel->first_ellipsoid; i < tunnel->end_ellipsoid; i++) {
        const sc_ellipsoid *shape = &plan->ellipsoids.items[i];
        double dx = shape->x - (here.x * 16 + 8), dz = shape->z - (here.z * 16 + 8),
               left = shape->steps_left;
        if (dx * dx + dz * dz - left * left > slack * slack)
            return false;
        carve_ellipsoid(carving, plan, tunnel, shape);
    }
    return true;
}

// Returns the lowest layer above `end` whose bit in a column's mask is `wanted`, or -1.
static int32_t lowest_layer_above(const uint64_t *mask, int32_t end, bool wanted) {
    while (end > 0) {
        int32_t first = (end - 1) & ~63;
        uint64_t word =
            (wanted ? mask[first / 64] : ~mask[first / 64]) & sc_first_lanes(end - first);
        if (word)
            return first + 63 - __builtin_clzll(word);
        end = first;
    }
    return -1;
}

// Takes a column's unbroken runs of marks from the lowest up, and carves each from its top down.
static void carve_marked_column(sc_carving *carving, int32_t x, int32_t z) {
    const uint64_t *mask =
        carving->carving_mask + carving->column_words * (size_t)sc_column_index(x, z);
    for (int32_t last = lowest_layer_above(mask, carving->range.height, true); last >= 0;) {
        int32_t first = lowest_layer_above(mask, last, false) + 1;
        bool under_grass = false;
        for (int32_t layer = first; layer <= last; layer++)
            carve_block(carving, NULL, (sc_pos){x, y_of_layer(carving, layer), z}, &under_grass);
        last = lowest_layer_above(mask, first, true);
    }
}

void sc_carve(sc_carving *carving, sc_chunk *chunk) {
    sc_biome_lookup lookup = {.at = sampled_biome, .context = carving};
    memset(&lookup.present, 0xFF, sizeof lookup.present);
    sc_surface_enter_chunk(carving->surface, chunk, &lookup);
    sc_aquifers_move_to(carving->aquifers, chunk->pos);
    memset(carving->carving_mask, 0,
           carving->column_words * SC_COLUMNS * sizeof *carving->carving_mask);
    carving->chunk = chunk;
    carving->asked_aquifers = false;
    sc_area starts = sc_area_around(chunk->pos, START_RADIUS);
    for (int32_t x = starts.min.x; x <= starts.max.x; x++) {
        for (int32_t z = starts.min.z; z <= starts.max.z; z++) {
            const sc_tunnel_plan *plan = plan_for(carving, (sc_chunk_pos){x, z});
            for (size_t i = 0; plan && i < plan->tunnels.count;) {
                const sc_tunnel *tunnel = &plan->tunnels.items[i];
                if (carve_tunnel(carving, plan, tunnel))
                    i++;
                else
                    i = tunnel->end_tunnel;
            }
        }
    }
    for (int32_t i = 0; carving->carvers->only_mark && i < SC_COLUMNS; i++)
        carve_marked_column(carving, chunk->pos.x * 16 + i / 16, chunk->pos.z * 16 + i % 16);
}
