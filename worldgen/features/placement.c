// Each position runs through all later modifiers, and the feature, before the next is drawn.
#include "worldgen/features/placement.h"

#include "sim/data/dimension.h"
#include "worldgen/noise/simplex.h"

typedef enum {
    BIOME,
    PREDICATE,
    COUNT,
    EVERY_LAYER,
    SCAN,
    FIXED,
    HEIGHT_RANGE,
    HEIGHTMAP,
    IN_SQUARE,
    NOISE_COUNT,
    THRESHOLD_COUNT,
    OFFSET,
    RARITY,
    NEAR_SURFACE,
    WATER_DEPTH,
    KINDS
} modifier_kind;

enum {
    MAX_COUNT = 4096,
    MAX_LAYER_COUNT = 256,
    MAX_OFFSET = 16,
    MAX_SCAN = 32,
    MAX_MODIFIERS = 256
};

typedef struct sc_modifier {
    modifier_kind kind;
    sc_heightmap_kind heightmap;
    sc_direction direction;
    int32_t low, high; // the bounds, counts or limit of its kind
    float chance;
    double noise_factor, noise_offset;
    const sc_predicate *target, *passable;
    bool is_local; // both of those are
    sc_int_provider count, rise;
    sc_height_provider height;
    sc_positions positions;
} modifier;

static void read_scan(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                      modifier *made) {
    static const char *const ways[] = {"down", "up"};
    made->direction = sc_doc_choice(doc, json, "direction_of_search", "direction", ways, 2);
    made->high = sc_doc_int(doc, json, "max_steps", 1, MAX_SCAN);
    made->target = sc_doc_predicate(loader, doc, json, "target_condition");
    if (sc_json_get(json, "allowed_search_condition"))
        made->passable = sc_doc_predicate(loader, doc, json, "allowed_search_condition");
    made->is_local = !sc_failed(doc->error) && sc_predicate_is_local(made->target) &&
                     (!made->passable || sc_predicate_is_local(made->passable));
}

static sc_positions read_positions(sc_arena *arena, const sc_doc *doc, const cJSON *json) {
    const cJSON *entries = sc_doc_array(doc, json, "positions"), *entry;
    sc_positions positions = {.items =
                                  SC_ARENA_NEW(arena, sc_pos, (size_t)cJSON_GetArraySize(entries))};
    cJSON_ArrayForEach (entry, entries)
        positions.items[positions.count++] = sc_doc_block_pos(doc, entry, NULL);
    return positions;
}

static void read_fields(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                        modifier *made) {
    sc_arena *arena = loader->arena;
    switch (made->kind) {
    case PREDICATE: made->target = sc_doc_predicate(loader, doc, json, "predicate"); break;
    case COUNT: made->count = sc_doc_int_provider(arena, doc, json, "count", 0, MAX_COUNT); break;
    case EVERY_LAYER:
        made->count = sc_doc_int_provider(arena, doc, json, "count", 0, MAX_LAYER_COUNT);
        break;
    case SCAN: read_scan(loader, doc, json, made); break;
    case FIXED: made->positions = read_positions(arena, doc, json); break;
    case HEIGHT_RANGE:
        made->height = sc_doc_height_provider(arena, doc, json, "height", loader->anchors);
        break;
    case HEIGHTMAP: made->heightmap = sc_doc_heightmap(doc, json, "heightmap"); break;
    case NOISE_COUNT:
        made->high = sc_doc_int(doc, json, "noise_to_count_ratio", -MAX_COUNT, MAX_COUNT);
        made->noise_factor = sc_doc_number(doc, json, "noise_factor");
        made->noise_offset = sc_doc_number_or(doc, json, "noise_offset", -MAX_COUNT, MAX_COUNT, 0);
        break;
    case THRESHOLD_COUNT:
        made->noise_offset = sc_doc_number(doc, json, "noise_level");
        made->low = sc_doc_int(doc, json, "below_noise", -MAX_COUNT, MAX_COUNT);
        made->high = sc_doc_int(doc, json, "above_noise", -MAX_COUNT, MAX_COUNT);
        break;
    case OFFSET:
        made->count = sc_doc_int_provider(arena, doc, json, "xz_spread", -MAX_OFFSET, MAX_OFFSET);
        made->rise = sc_doc_int_provider(arena, doc, json, "y_spread", -MAX_OFFSET, MAX_OFFSET);
        break;
    case RARITY: made->chance = 1.0F / (float)sc_doc_int(doc, json, "chance", 1, INT32_MAX); break;
    case NEAR_SURFACE:
        made->heightmap = sc_doc_heightmap(doc, json, "heightmap");
        made->low = sc_doc_int_or(doc, json, "min_inclusive", INT32_MIN, INT32_MAX, INT32_MIN);
        made->high = sc_doc_int_or(doc, json, "max_inclusive", INT32_MIN, INT32_MAX, INT32_MAX);
        break;
    case WATER_DEPTH:
        made->high = sc_doc_int(doc, json, "max_water_depth", INT32_MIN, INT32_MAX);
        break;
    default: break;
    }
}

void sc_read_modifiers(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                       sc_placed_feature *placed) {
    static const char *const kinds[KINDS] = {"biome",
                                             "block_predicate_filter",
                                             "count",
                                             "count_on_every_layer",
                                             "environment_scan",
                                             "fixed_placement",
                                             "height_range",
                                             "heightmap",
                                             "in_square",
                                             "noise_based_count",
                                             "noise_threshold_count",
                                             "random_offset",
                                             "rarity_filter",
                                             "surface_relative_threshold_filter",
                                             "surface_water_depth_filter"};
    const cJSON *entries = sc_doc_array(doc, json, "placement"), *entry;
    placed->modifier_count = cJSON_GetArraySize(entries);
    if (placed->modifier_count > MAX_MODIFIERS)
        sc_doc_unsupported(doc, entries, "there are over %d placement modifiers", MAX_MODIFIERS);
    modifier *next = SC_ARENA_NEW(loader->arena, modifier, (size_t)placed->modifier_count);
    placed->modifiers = next;
    cJSON_ArrayForEach (entry, entries) {
        next->kind = sc_doc_choice(doc, entry, "type", "placement modifier", kinds, KINDS);
        read_fields(loader, doc, entry, next++);
    }
}

typedef struct {
    sc_worldgen_level *level;
    const sc_feature *feature;
    const modifier *end;
    const sc_biome_set *biomes;
    sc_random *random;
} placing;

static bool place_from(const placing *self, const modifier *step, sc_pos pos);

static bool may_pass(sc_worldgen_level *level, const modifier *step, sc_pos pos) {
    return !step->passable || sc_predicate_holds(level, step->passable, pos);
}

// How many blocks on from here, up to `most`, are in the world and have the same state.
static int32_t run_length(const sc_worldgen_level *level, sc_pos pos, int32_t rise, int32_t most) {
    const sc_chunk *chunk = sc_worldgen_chunk(level, pos.x, pos.z);
    if (!chunk || !sc_worldgen_holds_y(level, pos.y))
        return 0;
    most = MIN(most, rise > 0 ? level->end_y - 1 - pos.y : pos.y - level->min_y);
    sc_state state = sc_chunk_get(chunk, pos.x, pos.y, pos.z);
    int32_t length = 0;
    while (length < most && sc_chunk_get(chunk, pos.x, pos.y + (length + 1) * rise, pos.z) == state)
        length++;
    return length;
}

static bool scan(sc_worldgen_level *level, const modifier *step, sc_pos *pos) {
    int32_t rise = step->direction == SC_UP ? 1 : -1;
    if (!may_pass(level, step, *pos))
        return false;
    for (int32_t i = 0; i < step->high; i++) {
        if (sc_predicate_holds(level, step->target, *pos))
            return true;
        int32_t alike = step->is_local ? run_length(level, *pos, rise, step->high - i) : 0;
        i += alike;
        if (i == step->high)
            return false;
        pos->y += (alike + 1) * rise;
        if (!sc_worldgen_holds_y(level, pos->y))
            return false;
        if (!may_pass(level, step, *pos))
            break;
    }
    return sc_predicate_holds(level, step->target, *pos);
}

// For the modifiers that give at most one position. False if this one gives none.
static inline bool move(const placing *self, const modifier *step, sc_pos *pos) {
    sc_worldgen_level *level = self->level;
    switch (step->kind) {
    case BIOME: return !self->biomes || sc_worldgen_biome_is_in(level, *pos, self->biomes);
    case PREDICATE: return sc_predicate_holds(level, step->target, *pos);
    case SCAN: return scan(level, step, pos);
    case HEIGHT_RANGE: pos->y = sc_draw_height(&step->height, self->random); return true;
    case HEIGHTMAP:
        pos->y = sc_worldgen_height(level, step->heightmap, pos->x, pos->z);
        return pos->y > level->min_y;
    case IN_SQUARE:
        pos->x += sc_random_below(self->random, 16);
        pos->z += sc_random_below(self->random, 16);
        return true;
    case OFFSET:
        pos->x += sc_draw_int(&step->count, self->random);
        pos->y += sc_draw_int(&step->rise, self->random);
        pos->z += sc_draw_int(&step->count, self->random);
        return true;
    case RARITY: return sc_random_float(self->random) < step->chance;
    case NEAR_SURFACE: {
        int32_t rise = pos->y - sc_worldgen_height(level, step->heightmap, pos->x, pos->z);
        return rise >= step->low && rise <= step->high;
    }
    default:
        return sc_worldgen_height(level, SC_WORLD_SURFACE, pos->x, pos->z) -
                   sc_worldgen_height(level, SC_OCEAN_FLOOR, pos->x, pos->z) <=
               step->high;
    }
}

static int32_t count_of(const placing *self, const modifier *step, sc_pos pos) {
    if (step->kind == COUNT)
        return sc_draw_int(&step->count, self->random);
    double scale = step->kind == NOISE_COUNT ? step->noise_factor : 200.0;
    double noise =
        sc_simplex(&self->level->world->thermometer.patch_edges, pos.x / scale, pos.z / scale);
    if (step->kind == NOISE_COUNT)
        return sc_to_int(ceil((noise + step->noise_offset) * step->high));
    return noise < step->noise_offset ? step->low : step->high;
}

static bool repeat(const placing *self, const modifier *step, sc_pos pos) {
    bool any = false;
    for (int32_t left = count_of(self, step, pos); left > 0; left--)
        any |= place_from(self, step + 1, pos);
    return any;
}

static bool is_open(sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_family_of(state) == SC_FAMILY_LIQUID;
}

// Moves down to the floor that has `layer` others above it.
static bool find_floor(const sc_worldgen_level *level, int32_t layer, sc_pos *pos) {
    pos->y = sc_worldgen_height(level, SC_MOTION_BLOCKING, pos->x, pos->z);
    for (bool was_open = is_open(sc_worldgen_get_block(level, *pos)); pos->y > level->min_y;
         pos->y--) {
        sc_state below = sc_worldgen_beside(level, *pos, SC_DOWN);
        if (was_open && !is_open(below) && !sc_state_is(below, SC_BLOCK_BEDROCK) && layer-- == 0)
            return true;
        was_open = is_open(below);
    }
    return false;
}

// All its positions are drawn before any is used, and the count is drawn anew for each try.
static bool place_on_layers(const placing *self, const modifier *step, sc_pos origin) {
    sc_positions floors = {0};
    for (int32_t layer = 0;; layer++) {
        size_t before = floors.count;
        for (int32_t i = 0; i < sc_draw_int(&step->count, self->random); i++) {
            sc_pos pos = origin;
            pos.x += sc_random_below(self->random, 16);
            pos.z += sc_random_below(self->random, 16);
            if (find_floor(self->level, layer, &pos))
                SC_PUSH(floors, pos);
        }
        if (floors.count == before)
            break;
    }
    bool any = false;
    for (size_t i = 0; i < floors.count; i++)
        any |= place_from(self, step + 1, floors.items[i]);
    g_free(floors.items);
    return any;
}

static bool place_fixed(const placing *self, const modifier *step, sc_pos origin) {
    bool any = false;
    for (size_t i = 0; i < step->positions.count; i++)
        if (sc_chunk_pos_equal(sc_chunk_of(step->positions.items[i]), sc_chunk_of(origin)))
            any |= place_from(self, step + 1, step->positions.items[i]);
    return any;
}

static bool place_from(const placing *self, const modifier *step, sc_pos pos) {
    for (; step < self->end; step++) {
        switch (step->kind) {
        case COUNT:
        case NOISE_COUNT:
        case THRESHOLD_COUNT: return repeat(self, step, pos);
        case EVERY_LAYER: return place_on_layers(self, step, pos);
        case FIXED: return place_fixed(self, step, pos);
        default:
            if (!move(self, step, &pos))
                return false;
        }
    }
    return sc_place_feature(self->level, self->feature, self->random, pos);
}

bool sc_place_in_biomes(sc_worldgen_level *level, const sc_placed_feature *placed,
                        const sc_biome_set *biomes, sc_random *random, sc_pos origin) {
    if (placed->modifier_count == 0)
        return sc_place_feature(level, placed->feature, random, origin);
    placing self = {level, placed->feature, placed->modifiers + placed->modifier_count, biomes,
                    random};
    return place_from(&self, placed->modifiers, origin);
}

bool sc_place_placed(sc_worldgen_level *level, const sc_placed_feature *placed, sc_random *random,
                     sc_pos origin) {
    return sc_place_in_biomes(level, placed, NULL, random, origin);
}
