// The placement modifiers. The game chains them as lazy streams, so each position runs through all
// the later modifiers, and the feature itself, before the next position is drawn. place_from does
// the same by recursion. Collecting positions first would reorder the random draws.
#include "worldgen/features/placed_feature.h"

#include "sim/data/dimension.h"
#include "worldgen/noise/simplex.h"

// In the order of the names in read_modifier.
typedef enum {
    BIOME_FILTER,
    BLOCK_PREDICATE_FILTER,
    COUNT,
    COUNT_ON_EVERY_LAYER,
    ENVIRONMENT_SCAN,
    FIXED_PLACEMENT,
    HEIGHT_RANGE,
    HEIGHTMAP,
    IN_SQUARE,
    NOISE_BASED_COUNT,
    NOISE_THRESHOLD_COUNT,
    RANDOM_OFFSET,
    RARITY_FILTER,
    SURFACE_RELATIVE_THRESHOLD_FILTER,
    SURFACE_WATER_DEPTH_FILTER,
    OFFSET,
    RANDOM_CHANCE,
    CUBOID,
    RANDOMLY_SELECTED,
    KINDS
} modifier_kind;

enum {
    MAX_COUNT = 4096,
    MAX_SMALL_COUNT = 256,
    MAX_CUBOID_SIZE = 16,
    MAX_OFFSET = 16,
    MAX_SCAN = 32,
    MAX_MODIFIERS = 256
};

// One placement modifier. Each kind uses only some of the members.
typedef struct sc_placement_modifier {
    modifier_kind kind;
    const struct sc_placement_modifier *next; // takes its positions; NULL if the feature does
    sc_heightmap_kind heightmap;
    sc_direction direction;
    // For SURFACE_RELATIVE_THRESHOLD_FILTER these are the bounds, and for NOISE_THRESHOLD_COUNT the
    // counts below and above the threshold. Otherwise `high` alone is the kind's one number:
    // max_steps, noise_to_count_ratio, max_water_depth or the number of `choices`.
    int32_t low, high;
    float chance;
    double noise_factor, noise_offset; // the offset is also NOISE_THRESHOLD_COUNT's threshold
    const sc_block_predicate *target, *passable; // `passable` is a scan's allowed_search_condition
    bool is_local; // both predicates depend only on the block at the position
    bool includes_edges, includes_interior;
    sc_int_provider count, along[3]; // `along` has an offset or a cuboid's size, by axis
    const struct sc_placement_modifier *choices;
    sc_height_provider height;
    sc_positions positions;
} modifier;

static void read_scan(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                      modifier *made) {
    static const char *const ways[] = {"down", "up"};
    made->direction = sc_doc_choice(doc, json, "direction_of_search", "direction", ways, 2);
    made->high = sc_doc_int(doc, json, "max_steps", 1, MAX_SCAN);
    made->target = sc_doc_block_predicate(loader, doc, json, "target_condition");
    if (sc_json_get(json, "allowed_search_condition"))
        made->passable = sc_doc_block_predicate(loader, doc, json, "allowed_search_condition");
    made->is_local = !sc_failed(doc->error) && sc_block_predicate_is_local(made->target) &&
                     (!made->passable || sc_block_predicate_is_local(made->passable));
}

static sc_positions read_positions(sc_arena *arena, const sc_doc *doc, const cJSON *json) {
    const cJSON *entries = sc_doc_array(doc, json, "positions"), *entry;
    sc_positions positions = {.items =
                                  SC_ARENA_NEW(arena, sc_pos, (size_t)cJSON_GetArraySize(entries))};
    cJSON_ArrayForEach (entry, entries)
        positions.items[positions.count++] = sc_doc_block_pos(doc, entry, NULL);
    return positions;
}

// Reads `along`, of which x and z may have one key.
static void read_along(sc_arena *arena, const sc_doc *doc, const cJSON *json,
                       const char *const *keys, modifier *made) {
    int32_t low = made->kind == CUBOID ? 1 : -MAX_OFFSET,
            high = made->kind == CUBOID ? MAX_CUBOID_SIZE : MAX_OFFSET;
    for (int axis = 0; axis < 3; axis++)
        made->along[axis] = sc_doc_int_provider(arena, doc, json, keys[axis], low, high);
}

static void read_modifier(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                          modifier *made);

// Each choice stands in for the selection, and so hands its positions to the same next modifier.
static void read_choices(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                         modifier *made) {
    const cJSON *entries = sc_doc_nonempty_array(doc, json, "placements", &made->high), *entry;
    modifier *choice = SC_ARENA_NEW(loader->arena, modifier, (size_t)made->high);
    made->choices = choice;
    cJSON_ArrayForEach (entry, entries) {
        choice->next = made->next;
        read_modifier(loader, doc, entry, choice++);
    }
}

static void read_fields(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                        modifier *made) {
    sc_arena *arena = loader->arena;
    switch (made->kind) {
    case BLOCK_PREDICATE_FILTER:
        made->target = sc_doc_block_predicate(loader, doc, json, "predicate");
        break;
    case COUNT:
        made->count = sc_doc_int_provider(
            arena, doc, json, "count", 0,
            sc_doc_has_change(doc, SC_LARGE_COUNTS) ? MAX_COUNT : MAX_SMALL_COUNT);
        break;
    case COUNT_ON_EVERY_LAYER:
        made->count = sc_doc_int_provider(arena, doc, json, "count", 0, MAX_SMALL_COUNT);
        break;
    case ENVIRONMENT_SCAN: read_scan(loader, doc, json, made); break;
    case FIXED_PLACEMENT: made->positions = read_positions(arena, doc, json); break;
    case HEIGHT_RANGE:
        made->height = sc_doc_height_provider(arena, doc, json, "height", loader->anchors);
        break;
    case HEIGHTMAP: made->heightmap = sc_doc_heightmap(doc, json, "heightmap"); break;
    case NOISE_BASED_COUNT:
        made->high = sc_doc_int(doc, json, "noise_to_count_ratio", -MAX_COUNT, MAX_COUNT);
        made->noise_factor = sc_doc_number(doc, json, "noise_factor");
        made->noise_offset = sc_doc_number_or(doc, json, "noise_offset", -MAX_COUNT, MAX_COUNT, 0);
        break;
    case NOISE_THRESHOLD_COUNT:
        made->noise_offset = sc_doc_number(doc, json, "noise_level");
        made->low = sc_doc_int(doc, json, "below_noise", -MAX_COUNT, MAX_COUNT);
        made->high = sc_doc_int(doc, json, "above_noise", -MAX_COUNT, MAX_COUNT);
        break;
    case RANDOM_OFFSET:
        read_along(arena, doc, json, (const char *[]){"xz_spread", "y_spread", "xz_spread"}, made);
        break;
    case OFFSET: read_along(arena, doc, json, (const char *[]){"x", "y", "z"}, made); break;
    case CUBOID:
        read_along(arena, doc, json, (const char *[]){"xz_size", "y_size", "xz_size"}, made);
        made->includes_edges = sc_doc_bool_or(doc, json, "include_edges", true);
        made->includes_interior = sc_doc_bool_or(doc, json, "include_interior", true);
        break;
    case RANDOMLY_SELECTED: read_choices(loader, doc, json, made); break;
    case RANDOM_CHANCE: made->chance = sc_doc_chance(doc, json, "chance"); break;
    case RARITY_FILTER:
        made->chance = 1.0F / (float)sc_doc_int(doc, json, "chance", 1, INT32_MAX);
        break;
    case SURFACE_RELATIVE_THRESHOLD_FILTER:
        made->heightmap = sc_doc_heightmap(doc, json, "heightmap");
        made->low = sc_doc_int_or(doc, json, "min_inclusive", INT32_MIN, INT32_MAX, INT32_MIN);
        made->high = sc_doc_int_or(doc, json, "max_inclusive", INT32_MIN, INT32_MAX, INT32_MAX);
        break;
    case SURFACE_WATER_DEPTH_FILTER:
        made->high = sc_doc_int(doc, json, "max_water_depth", INT32_MIN, INT32_MAX);
        break;
    default: break;
    }
}

static void read_modifier(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                          modifier *made) {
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
                                             "surface_water_depth_filter",
                                             "offset",
                                             "random_chance",
                                             "cuboid",
                                             "randomly_selected"};
    made->kind = sc_doc_type(doc, json, "type", "placement modifier", kinds, KINDS);
    read_fields(loader, doc, json, made);
}

void sc_read_placement_modifiers(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                                 sc_placed_feature *placed) {
    const cJSON *entries = sc_doc_array(doc, json, "placement"), *entry;
    placed->modifier_count = cJSON_GetArraySize(entries);
    if (placed->modifier_count > MAX_MODIFIERS)
        sc_doc_unsupported(doc, entries, "there are over %d placement modifiers", MAX_MODIFIERS);
    modifier *made = SC_ARENA_NEW(loader->arena, modifier, (size_t)placed->modifier_count);
    placed->modifiers = made;
    cJSON_ArrayForEach (entry, entries) {
        made->next = entry->next ? made + 1 : NULL;
        read_modifier(loader, doc, entry, made++);
    }
}

// What stays the same while one placed feature runs.
typedef struct {
    sc_worldgen_level *level;
    const sc_configured_feature *feature;
    const sc_biome_set *biomes;
    sc_random *random;
    bool generous; // see sc_worldgen_reader; it holds as far as the first count
} placement_context;

static bool place_from(const placement_context *self, const modifier *step, sc_pos pos);

static bool may_pass(sc_worldgen_level *level, const modifier *step, sc_pos pos) {
    return !step->passable || sc_block_predicate_holds(level, step->passable, pos);
}

// Counts the blocks after `pos`, in steps of `rise` and up to `most`, that are inside the world and
// have the same state as the one at `pos`.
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

// environment_scan: moves `pos` up or down through passable blocks until the target condition
// holds, and returns whether it does. If both predicates are local, every block of a run of equal
// states gives the same answers, so the run is skipped in one step, unless a reader must hear of
// each.
static bool scan_environment(sc_worldgen_level *level, const modifier *step, sc_pos *pos) {
    int32_t rise = step->direction == SC_UP ? 1 : -1;
    if (!may_pass(level, step, *pos))
        return false;
    for (int32_t i = 0; i < step->high; i++) {
        if (sc_block_predicate_holds(level, step->target, *pos))
            return true;
        bool may_skip = step->is_local && !level->reader;
        int32_t alike = may_skip ? run_length(level, *pos, rise, step->high - i) : 0;
        i += alike;
        if (i == step->high)
            return false;
        pos->y += (alike + 1) * rise;
        if (!sc_worldgen_holds_y(level, pos->y))
            return false;
        if (!may_pass(level, step, *pos))
            break;
    }
    return sc_block_predicate_holds(level, step->target, *pos);
}

// Applies a modifier that gives at most one position: a filter, or one that moves the position.
// Returns false if it gives none.
static inline bool filter_or_move(const placement_context *self, const modifier *step,
                                  sc_pos *pos) {
    sc_worldgen_level *level = self->level;
    switch (step->kind) {
    case BIOME_FILTER: return !self->biomes || sc_worldgen_biome_is_in(level, *pos, self->biomes);
    case BLOCK_PREDICATE_FILTER: return sc_block_predicate_holds(level, step->target, *pos);
    case ENVIRONMENT_SCAN: return scan_environment(level, step, pos);
    case HEIGHT_RANGE: pos->y = sc_draw_height(&step->height, self->random); return true;
    case HEIGHTMAP:
        pos->y = sc_worldgen_height(level, step->heightmap, pos->x, pos->z);
        return pos->y > level->min_y;
    case IN_SQUARE:
        pos->x += sc_random_below(self->random, 16);
        pos->z += sc_random_below(self->random, 16);
        sc_worldgen_begin_placement(level, *pos);
        return true;
    case RANDOM_OFFSET:
    case OFFSET:
        pos->x += sc_draw_int(&step->along[SC_X], self->random);
        pos->y += sc_draw_int(&step->along[SC_Y], self->random);
        pos->z += sc_draw_int(&step->along[SC_Z], self->random);
        return true;
    case RANDOM_CHANCE:
    case RARITY_FILTER: return sc_random_float(self->random) < step->chance || self->generous;
    case SURFACE_RELATIVE_THRESHOLD_FILTER: {
        int32_t rise = pos->y - sc_worldgen_height(level, step->heightmap, pos->x, pos->z);
        return rise >= step->low && rise <= step->high;
    }
    default: // SURFACE_WATER_DEPTH_FILTER
        return sc_worldgen_height(level, SC_WORLD_SURFACE, pos->x, pos->z) -
                   sc_worldgen_height(level, SC_OCEAN_FLOOR, pos->x, pos->z) <=
               step->high;
    }
}

// How many times a counting modifier repeats the position. The two noise-based ones sample the
// game's BIOME_INFO_NOISE, which is the same in every world.
static int32_t count_of(const placement_context *self, const modifier *step, sc_pos pos) {
    if (step->kind == COUNT)
        return sc_draw_int(&step->count, self->random);
    double scale = step->kind == NOISE_BASED_COUNT ? step->noise_factor : 200.0;
    double noise =
        sc_biome_info_noise(&self->level->world->temperature_noise, pos.x / scale, pos.z / scale);
    if (step->kind == NOISE_BASED_COUNT)
        return sc_to_int(ceil((noise + step->noise_offset) * step->high));
    return noise < step->noise_offset ? step->low : step->high;
}

static bool repeat(const placement_context *self, const modifier *step, sc_pos pos) {
    int32_t count = count_of(self, step, pos);
    placement_context inner = *self;
    inner.generous = false;
    bool any = false;
    for (int32_t left = self->generous ? 2 * count + 2 : count; left > 0; left--)
        any |= place_from(&inner, step->next, pos);
    return any;
}

static bool is_open(sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_family_of(state) == SC_FAMILY_LIQUID;
}

// Sets the y of `pos` to stand on the floor that has `layer` other floors above it in the column.
// Bedrock is no floor. Returns false if there are not that many.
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

// count_on_every_layer: tries random columns for each layer of floors, from the top, until a layer
// gives no position. Unlike the other modifiers it draws all its positions before any is used. The
// count is drawn anew for each test of the loop, as in the game.
static bool place_on_layers(const placement_context *self, const modifier *step, sc_pos origin) {
    SC_AUTO sc_positions floors = {0};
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
        any |= place_from(self, step->next, floors.items[i]);
    return any;
}

// fixed_placement: those of the listed positions that are in the origin's chunk.
//
// Unverified: the vanilla pack uses it only for the End's platform, which no capture holds. It
// rests on the project's own tests.
static bool place_fixed(const placement_context *self, const modifier *step, sc_pos origin) {
    bool any = false;
    for (size_t i = 0; i < step->positions.count; i++)
        if (sc_chunk_pos_equal(sc_chunk_of(step->positions.items[i]), sc_chunk_of(origin)))
            any |= place_from(self, step->next, step->positions.items[i]);
    return any;
}

// cuboid: the blocks of a box that starts at the origin, and is one block larger along each axis
// than the size that is drawn. An edge is where two of its faces meet.
static bool place_in_cuboid(const placement_context *self, const modifier *step, sc_pos origin) {
    sc_pos last;
    last.y = sc_draw_int(&step->along[SC_Y], self->random);
    last.x = sc_draw_int(&step->along[SC_X], self->random);
    last.z = sc_draw_int(&step->along[SC_Z], self->random);
    bool any = false;
    for (int32_t x = 0; x <= last.x; x++)
        for (int32_t y = 0; y <= last.y; y++)
            for (int32_t z = 0; z <= last.z; z++) {
                int faces = (x % last.x == 0) + (y % last.y == 0) + (z % last.z == 0);
                if (faces == 1 || (faces == 0 ? step->includes_interior : step->includes_edges))
                    any |= place_from(self, step->next, sc_offset(origin, x, y, z));
            }
    return any;
}

// Runs the modifiers from `step` on, and then the feature. Returns whether any placement succeeded.
static bool place_from(const placement_context *self, const modifier *step, sc_pos pos) {
    for (; step; step = step->next) {
        switch (step->kind) {
        case COUNT:
        case NOISE_BASED_COUNT:
        case NOISE_THRESHOLD_COUNT: return repeat(self, step, pos);
        case COUNT_ON_EVERY_LAYER: return place_on_layers(self, step, pos);
        case FIXED_PLACEMENT: return place_fixed(self, step, pos);
        case CUBOID: return place_in_cuboid(self, step, pos);
        case RANDOMLY_SELECTED:
            return place_from(self, &step->choices[sc_random_below(self->random, step->high)], pos);
        default:
            if (!filter_or_move(self, step, &pos))
                return false;
        }
    }
    return sc_place_configured_feature(self->level, self->feature, self->random, pos);
}

static bool place(placement_context self, const sc_placed_feature *placed, sc_pos origin) {
    if (placed->modifier_count == 0)
        return sc_place_configured_feature(self.level, placed->feature, self.random, origin);
    self.feature = placed->feature;
    return place_from(&self, placed->modifiers, origin);
}

bool sc_place_in_biomes(sc_worldgen_level *level, const sc_placed_feature *placed,
                        const sc_biome_set *biomes, sc_random *random, sc_pos origin) {
    bool generous = level->reader && level->reader->is_generous;
    return place(
        (placement_context){
            .level = level, .biomes = biomes, .random = random, .generous = generous},
        placed, origin);
}

bool sc_place_placed_feature(sc_worldgen_level *level, const sc_placed_feature *placed,
                             sc_random *random, sc_pos origin) {
    return place((placement_context){.level = level, .random = random}, placed, origin);
}

bool sc_has_fixed_draws(const sc_placed_feature *placed) {
    bool has_tested_blocks = false;
    for (int32_t i = 0; i < placed->modifier_count; i++) {
        switch (placed->modifiers[i].kind) {
        case BIOME_FILTER:
        case HEIGHTMAP: break;
        case BLOCK_PREDICATE_FILTER: has_tested_blocks = true; break;
        case COUNT_ON_EVERY_LAYER:
        case ENVIRONMENT_SCAN:
        case RANDOMLY_SELECTED:
        case SURFACE_RELATIVE_THRESHOLD_FILTER:
        case SURFACE_WATER_DEPTH_FILTER: return false;
        default:
            if (has_tested_blocks)
                return false;
        }
    }
    if (sc_is_plain_vein(placed->feature))
        return !has_tested_blocks;
    const sc_placed_feature *scattered = sc_scattered_feature(placed->feature);
    if (scattered && (has_tested_blocks || !sc_has_fixed_draws(scattered)))
        return false;
    return sc_is_plain_block(placed->feature, &(sc_state){0});
}
