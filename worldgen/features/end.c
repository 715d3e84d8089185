// The End's features: small islands, gateways, the obsidian platform, the podium, and the obsidian
// pillars (end spikes) with their end crystals.
#include "worldgen/features/types.h"

static void build(sc_worldgen_level *level, sc_pos pos, sc_block block) {
    sc_worldgen_write(level, pos, sc_default_state(block), SC_UPDATE_NEIGHBOURS);
}

static sc_nbt *new_position(sc_arena *arena, sc_pos pos) {
    return sc_nbt_new_array(arena, SC_NBT_INT_ARRAY, (int64_t[]){pos.x, pos.y, pos.z}, 3);
}

// end_island: a stack of discs that shrink downward.
static bool place_end_island(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin) {
    float radius = (float)sc_random_below(random, 3) + 4.0F;
    while (radius > 0.5F) {
        int32_t reach = (int32_t)ceilf(radius);
        sc_block_box square = sc_block_box_around(origin, reach, 0, reach);
        SC_EACH_POS (pos, square)
            if ((float)sc_square_distance(pos, origin) <= (radius + 1) * (radius + 1))
                build(level, pos, SC_BLOCK_END_STONE);
        radius -= (float)sc_random_below(random, 2) + 0.5F;
        origin.y--;
    }
    return true;
}

typedef struct {
    bool has_exit, is_exact;
    sc_pos exit;
} gateway_config;

static const void *read_gateway(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    gateway_config *made = SC_NEW_CONFIG(loader, gateway_config);
    made->is_exact = sc_doc_bool(doc, json, "exact");
    made->has_exit = sc_json_get(json, "exit") != NULL;
    if (made->has_exit)
        made->exit = sc_doc_block_pos(doc, json, "exit");
    return made;
}

// end_gateway: the gateway block in a ring of air, with a plus of bedrock and a bedrock tip above
// and below it.
//
// Unverified: no capture holds a gateway. It rests on the project's own tests.
static bool place_end_gateway(sc_worldgen_level *level, const void *config, sc_random *random,
                              sc_pos origin) {
    const gateway_config *self = config;
    sc_block_box box = sc_block_box_around(origin, 1, 2, 1);
    SC_EACH_POS (pos, box) {
        int32_t distance = sc_manhattan(pos, origin);
        sc_block block = SC_BLOCK_AIR;
        if (distance == 0)
            block = SC_BLOCK_END_GATEWAY;
        else if (pos.y != origin.y && distance <= 2)
            block = SC_BLOCK_BEDROCK;
        build(level, pos, block);
    }
    sc_arena *arena = &level->arena;
    sc_nbt *tag = sc_worldgen_block_entity(level, origin);
    if (tag)
        sc_nbt_set(tag, "Age", sc_nbt_new_integer(arena, SC_NBT_LONG, 0));
    if (tag && self->has_exit)
        sc_nbt_set(tag, "exit_portal", new_position(arena, self->exit));
    if (tag && self->has_exit && self->is_exact)
        sc_nbt_set(tag, "ExactTeleport", sc_nbt_new_integer(arena, SC_NBT_BYTE, 1));
    return true;
}

// end_platform: 5 by 5 obsidian under three layers of air.
//
// Unverified: no capture holds the platform. It rests on the project's own tests.
static bool place_end_platform(sc_worldgen_level *level, const void *config, sc_random *random,
                               sc_pos origin) {
    sc_block_box box = {sc_offset(origin, -2, -1, -2), sc_offset(origin, 2, 2, 2)};
    SC_EACH_POS (pos, box) {
        sc_block block = pos.y < origin.y ? SC_BLOCK_OBSIDIAN : SC_BLOCK_AIR;
        if (!sc_worldgen_is(level, pos, block))
            build(level, pos, block);
    }
    return true;
}

enum { DEFAULT_SPIKES = 10, MAX_SPIKE_RADIUS = 64, LOWEST_CLEARED_Y = 66 };

// One obsidian pillar: the game's EndSpike.
typedef struct {
    sc_pos top; // the first block above the obsidian
    int32_t radius;
    bool is_guarded;
} spike;

typedef struct {
    spike *spikes;
    int32_t count;
    bool is_invulnerable, has_beam;
    sc_pos beam_target;
} spike_config;

// The pillars that the game uses when the config lists none. Ten sizes are shuffled by 16 bits
// drawn from the world's seed, and stand at fixed places on a circle of radius 42. The second and
// third smallest get cages.
static void draw_default_spikes(int64_t seed, spike *spikes) {
    static const int32_t places[DEFAULT_SPIKES][2] = {{42, 0},   {33, 24},  {12, 39},   {-13, 39},
                                                      {-34, 24}, {-42, -1}, {-34, -25}, {-13, -40},
                                                      {12, -40}, {33, -25}};
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    random = sc_random_seeded(SC_RANDOM_LEGACY, sc_random_long(&random) & 0xFFFF);
    int32_t sizes[DEFAULT_SPIKES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    sc_shuffle(&random, sizes, DEFAULT_SPIKES, sizeof *sizes);
    for (int i = 0; i < DEFAULT_SPIKES; i++)
        spikes[i] = (spike){{places[i][0], 76 + sizes[i] * 3, places[i][1]},
                            2 + sizes[i] / 3,
                            sizes[i] == 1 || sizes[i] == 2};
}

static spike read_spike(const sc_doc *doc, const cJSON *json) {
    enum { FAR = SC_MAX_BLOCK_COORDINATE };
    spike made = {.radius = sc_doc_int_or(doc, json, "radius", 0, MAX_SPIKE_RADIUS, 0)};
    made.top.x = sc_doc_int_or(doc, json, "centerX", -FAR, FAR, 0);
    made.top.y = sc_doc_int_or(doc, json, "height", SC_LOWEST_Y, SC_HIGHEST_Y, 0);
    made.top.z = sc_doc_int_or(doc, json, "centerZ", -FAR, FAR, 0);
    made.is_guarded = sc_doc_flag(doc, json, "guarded");
    return made;
}

static const void *read_spikes(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    const cJSON *entries = sc_doc_array(doc, json, "spikes"), *entry;
    spike_config *made = SC_NEW_CONFIG(loader, spike_config);
    made->spikes =
        SC_ARENA_NEW(loader->arena, spike, (size_t)cJSON_GetArraySize(entries) + DEFAULT_SPIKES);
    cJSON_ArrayForEach (entry, entries)
        made->spikes[made->count++] = read_spike(doc, entry);
    if (made->count == 0) {
        draw_default_spikes(loader->world->seed, made->spikes);
        made->count = DEFAULT_SPIKES;
    }
    made->is_invulnerable = sc_doc_flag(doc, json, "crystal_invulnerable");
    made->has_beam = sc_json_get(json, "crystal_beam_target") != NULL;
    if (made->has_beam)
        made->beam_target = sc_doc_block_pos(doc, json, "crystal_beam_target");
    return made;
}

// Iron bars around the crystal: four walls and a roof. Generation sends no shape updates, so each
// bar is given its connections here.
static void build_cage(sc_worldgen_level *level, sc_pos floor) {
    sc_block_box box = {sc_offset(floor, -2, 0, -2), sc_offset(floor, 2, 3, 2)};
    SC_EACH_POS (pos, box) {
        sc_pos at = sc_pos_subtract(pos, floor);
        bool runs_along_z = ABS(at.x) == 2 || at.y == 3, runs_along_x = ABS(at.z) == 2 || at.y == 3;
        sc_state bars = sc_default_state(SC_BLOCK_IRON_BARS);
        SC_EACH_HORIZONTAL (side)
            bars = sc_state_with_flag(bars, sc_side_property(side),
                                      (sc_axis_of(side) == 0 ? runs_along_x : runs_along_z) &&
                                          sc_block_box_contains(box, sc_step(pos, side)));
        if (runs_along_x || runs_along_z)
            sc_worldgen_write(level, pos, bars, SC_UPDATE_NEIGHBOURS);
    }
}

// The crystal stands in fire on a block of bedrock.
static void add_crystal(sc_worldgen_level *level, const spike_config *spikes_config,
                        sc_random *random, sc_pos pos) {
    sc_arena *arena = &level->arena;
    sc_nbt *tag =
        sc_worldgen_add_entity(level, "end_crystal", sc_vec_of(pos.x + 0.5, pos.y, pos.z + 0.5));
    sc_nbt *rotation = sc_nbt_set(tag, "Rotation", sc_nbt_new(arena, SC_NBT_LIST));
    sc_nbt_append(rotation,
                  sc_nbt_new_number(arena, SC_NBT_FLOAT, sc_random_float(random) * 360.0F));
    sc_nbt_append(rotation, sc_nbt_new_number(arena, SC_NBT_FLOAT, 0));
    sc_nbt_set(tag, "ShowBottom", sc_nbt_new_integer(arena, SC_NBT_BYTE, 1));
    sc_nbt_set(tag, "Invulnerable",
               sc_nbt_new_integer(arena, SC_NBT_BYTE, spikes_config->is_invulnerable));
    if (spikes_config->has_beam)
        sc_nbt_set(tag, "beam_target", new_position(arena, spikes_config->beam_target));
    build(level, sc_below(pos), SC_BLOCK_BEDROCK);
    build(level, pos, SC_BLOCK_FIRE);
}

// Builds a pillar from the bottom of the world, and clears the rest of its box from
// LOWEST_CLEARED_Y up to 10 blocks above its top.
static void build_spike(sc_worldgen_level *level, const spike *self) {
    sc_block_box box = sc_block_box_around(self->top, self->radius, 10, self->radius);
    box.low.y = MIN(level->min_y, box.high.y);
    SC_EACH_POS (pos, box) {
        if (pos.y < self->top.y && sc_square_distance(sc_at_height(pos, self->top.y), self->top) <=
                                       self->radius * self->radius + 1)
            build(level, pos, SC_BLOCK_OBSIDIAN);
        else if (pos.y >= LOWEST_CLEARED_Y)
            build(level, pos, SC_BLOCK_AIR);
    }
    if (self->is_guarded)
        build_cage(level, self->top);
}

// end_spike: builds the pillars whose centres are in the origin's chunk.
//
// Unverified: no capture holds a pillar. It rests on the project's own tests.
static bool place_end_spikes(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin) {
    const spike_config *spikes_config = config;
    for (const spike *next = spikes_config->spikes;
         next < spikes_config->spikes + spikes_config->count; next++) {
        if (!sc_chunk_pos_equal(sc_chunk_of(next->top), sc_chunk_of(origin)))
            continue;
        build_spike(level, next);
        add_crystal(level, spikes_config, random, sc_above(next->top));
    }
    return true;
}

// The config is whether the portal is active.
static const void *read_podium(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    bool *is_active = SC_NEW_CONFIG(loader, bool);
    *is_active = sc_doc_flag(doc, json, "active");
    return is_active;
}

// The podium is cut from a ball around its origin, which has a core and an outer shell.
static sc_block podium_block(int32_t rise, bool is_core, bool is_active) {
    if (rise < 0)
        return is_core ? SC_BLOCK_BEDROCK : SC_BLOCK_END_STONE;
    if (rise == 0 && !is_core)
        return SC_BLOCK_BEDROCK;
    return rise == 0 && is_active ? SC_BLOCK_END_PORTAL : SC_BLOCK_AIR;
}

// end_podium: the bedrock bowl of the exit portal, around a pillar with four torches. An active one
// breaks the blocks in its way, except where it puts bedrock.
//
// Unverified: no biome has it, so no capture holds one. It rests on the project's own tests.
static bool place_podium(sc_worldgen_level *level, const void *config, sc_random *random,
                         sc_pos origin) {
    bool is_active = *(const bool *)config;
    sc_block_box box = {sc_offset(origin, -3, -1, -3), sc_offset(origin, 3, 3, 3)};
    SC_EACH_POS (pos, box) {
        int32_t square = sc_square_distance(pos, origin);
        sc_block block = podium_block(pos.y - origin.y, square < 2.5 * 2.5, is_active);
        bool breaks = is_active && block != SC_BLOCK_BEDROCK;
        if (square >= 3.5 * 3.5 || (breaks && sc_worldgen_is(level, pos, block)))
            continue;
        if (breaks)
            sc_worldgen_destroy(level, pos);
        build(level, pos, block);
    }
    for (int32_t rise = 0; rise < 4; rise++)
        build(level, sc_offset(origin, 0, rise, 0), SC_BLOCK_BEDROCK);
    SC_EACH_HORIZONTAL (side)
        sc_worldgen_write(level, sc_step(sc_offset(origin, 0, 2, 0), side),
                          sc_state_facing(sc_default_state(SC_BLOCK_WALL_TORCH), side),
                          SC_UPDATE_NEIGHBOURS);
    return true;
}

const sc_feature_type sc_end_feature_types[] = {
    {"end_island", NULL, place_end_island},       {"end_gateway", read_gateway, place_end_gateway},
    {"end_platform", NULL, place_end_platform},   {"end_podium", read_podium, place_podium},
    {"end_spike", read_spikes, place_end_spikes}, {0},
};
