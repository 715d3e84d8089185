// Block predicates (BlockPredicate): tests of the world at a position, or at an offset from it.
//
// Unverified: the vanilla pack's features use neither matching_biomes nor unobstructed, so no
// capture does. Those two rest on the project's own tests.
#include "sim/data/identifier.h"
#include "worldgen/features/config.h"

// In the order of the names in sc_doc_block_predicate.
typedef enum {
    ALWAYS_TRUE,
    ALL_OF,
    ANY_OF,
    NOT,
    MATCHING_BLOCKS,
    MATCHING_BLOCK_TAG,
    MATCHING_FLUIDS,
    MATCHING_BIOMES,
    HAS_STURDY_FACE,
    SOLID,
    REPLACEABLE,
    WOULD_SURVIVE,
    INSIDE_WORLD_BOUNDS,
    UNOBSTRUCTED,
    HEIGHT_RANGE,
    VOLUME_MATCH,
    KINDS
} predicate_kind;

enum { NO_FLUID = SC_FLUID_TYPES, MAX_OFFSET = 16 };

struct sc_block_predicate {
    predicate_kind kind;
    sc_pos offset;
    union {
        struct {
            const sc_block_predicate *items;
            int32_t count;
        } parts; // of ALL_OF and ANY_OF; NOT has one, and no count
        sc_block_set blocks;
        sc_biome_set biomes;
        unsigned fluids; // a bit per sc_fluid_type, and NO_FLUID
        sc_direction face;
        sc_state state;
        struct {
            int32_t min, max;
        } heights;
        struct {
            sc_block_box box; // of offsets
            const sc_block_predicate *match;
        } volume;
    };
};

// Returns a bit for each fluid in the set. The names are in the order of sc_fluid_type.
static unsigned read_fluids(sc_packs *packs, const sc_doc *doc, const cJSON *field) {
    static const char *const names[] = {"flowing_water", "water", "flowing_lava", "lava", "empty"};
    g_autoptr(GPtrArray) ids = sc_doc_id_set(packs, "fluid", doc, field);
    unsigned fluids = 0;
    for (guint i = 0; i < ids->len; i++) {
        int fluid = sc_find_name(ids->pdata[i], names, G_N_ELEMENTS(names));
        if (fluid < 0)
            sc_doc_fail(doc, field, "unknown fluid \"%s\"", (const char *)ids->pdata[i]);
        else
            fluids |= 1U << fluid;
    }
    return fluids;
}

static void read_parts(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                       sc_block_predicate *predicate) {
    const cJSON *entries = sc_doc_array(doc, json, "predicates"), *entry;
    sc_block_predicate *parts =
        SC_ARENA_NEW(loader->arena, sc_block_predicate, (size_t)cJSON_GetArraySize(entries));
    predicate->parts.items = parts;
    cJSON_ArrayForEach (entry, entries)
        parts[predicate->parts.count++] = *sc_doc_block_predicate(loader, doc, entry, NULL);
}

static sc_pos read_offset(const sc_doc *doc, const cJSON *json, const char *key) {
    int32_t by[3] = {0};
    sc_doc_ints(doc, json, key, MAX_OFFSET, by, 3);
    return (sc_pos){by[0], by[1], by[2]};
}

static void read_volume(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                        sc_block_predicate *predicate) {
    sc_pos low = read_offset(doc, json, "min");
    sc_pos high = read_offset(doc, json, "max");
    if (low.x > high.x || low.y > high.y || low.z > high.z)
        sc_doc_fail(doc, json, "the maximum is below the minimum");
    predicate->volume.box = (sc_block_box){low, high};
    predicate->volume.match = sc_doc_block_predicate(loader, doc, json, "match");
}

const sc_block_predicate *sc_doc_block_predicate(sc_feature_loader *loader, const sc_doc *doc,
                                                 const cJSON *object, const char *key) {
    static const char *const kinds[KINDS] = {"true",
                                             "all_of",
                                             "any_of",
                                             "not",
                                             "matching_blocks",
                                             "matching_block_tag",
                                             "matching_fluids",
                                             "matching_biomes",
                                             "has_sturdy_face",
                                             "solid",
                                             "replaceable",
                                             "would_survive",
                                             "inside_world_bounds",
                                             "unobstructed",
                                             "height_range",
                                             "volume_match"};
    const cJSON *json = sc_doc_object(doc, object, key);
    sc_block_predicate *made = SC_NEW_CONFIG(loader, sc_block_predicate);
    made->kind = sc_doc_type(doc, json, "type", "block predicate", kinds, KINDS);
    if (sc_json_get(json, "offset"))
        made->offset = read_offset(doc, json, "offset");
    switch (made->kind) {
    case ALL_OF:
    case ANY_OF: read_parts(loader, doc, json, made); break;
    case NOT: made->parts.items = sc_doc_block_predicate(loader, doc, json, "predicate"); break;
    case MATCHING_BLOCKS: made->blocks = sc_doc_blocks(loader, doc, json, "blocks"); break;
    case MATCHING_BLOCK_TAG:
        made->blocks = sc_doc_block_tag(loader->packs, doc, json, "tag");
        break;
    case MATCHING_FLUIDS:
        made->fluids = read_fluids(loader->packs, doc, sc_doc_field(doc, json, "fluids"));
        break;
    case MATCHING_BIOMES:
        made->biomes = sc_doc_biome_set(loader->world->biomes, loader->packs, doc,
                                        sc_doc_field(doc, json, "biomes"));
        break;
    case HAS_STURDY_FACE: made->face = sc_doc_direction(doc, json, "direction"); break;
    case WOULD_SURVIVE: made->state = sc_doc_state(doc, json, "state"); break;
    case HEIGHT_RANGE:
        made->heights.min = sc_doc_vertical_anchor(doc, json, "min_inclusive", loader->anchors);
        made->heights.max = sc_doc_vertical_anchor(doc, json, "max_inclusive", loader->anchors);
        break;
    case VOLUME_MATCH: read_volume(loader, doc, json, made); break;
    default: break;
    }
    return made;
}

const sc_block_predicate *sc_predicate_of_blocks(sc_feature_loader *loader, sc_block_set blocks) {
    sc_block_predicate made = {.kind = MATCHING_BLOCKS, .blocks = blocks};
    return sc_arena_copy(loader->arena, &made, sizeof made);
}

const sc_block_predicate *sc_doc_predicate_since(sc_feature_loader *loader, const sc_doc *doc,
                                                 const cJSON *object, const char *key, int change,
                                                 const char *implied) {
    if (sc_doc_has_change(doc, change))
        return sc_doc_block_predicate(loader, doc, object, key);
    return sc_predicate_of_blocks(loader, sc_implied_blocks(loader, doc, implied));
}

// Unverified: only the desert well has a volume_match, and no capture holds one.
static bool holds_throughout(sc_worldgen_level *level, const sc_block_predicate *predicate,
                             sc_pos pos) {
    SC_EACH_POS (offset, predicate->volume.box)
        if (!sc_block_predicate_holds(level, predicate->volume.match, sc_pos_add(pos, offset)))
            return false;
    return true;
}

static bool any_part_gives(sc_worldgen_level *level, const sc_block_predicate *predicate,
                           sc_pos pos, bool wanted) {
    for (int32_t i = 0; i < predicate->parts.count; i++)
        if (sc_block_predicate_holds(level, &predicate->parts.items[i], pos) == wanted)
            return true;
    return false;
}

bool sc_block_predicate_is_local(const sc_block_predicate *predicate) {
    switch (predicate->kind) {
    case ALL_OF:
    case ANY_OF:
        for (int32_t i = 0; i < predicate->parts.count; i++)
            if (!sc_block_predicate_is_local(&predicate->parts.items[i]))
                return false;
        return true;
    case NOT: return sc_block_predicate_is_local(predicate->parts.items);
    case MATCHING_BIOMES:
    case WOULD_SURVIVE:
    case INSIDE_WORLD_BOUNDS:
    case HEIGHT_RANGE:
    case VOLUME_MATCH:
    case UNOBSTRUCTED: return false;
    default: return sc_pos_equal(predicate->offset, (sc_pos){0});
    }
}

static unsigned fluid_index(sc_state state) {
    return sc_state_has(state, SC_HAS_FLUID) ? (unsigned)sc_fluid_type_of(sc_state_fluid[state])
                                             : (unsigned)NO_FLUID;
}

bool sc_block_predicate_holds(sc_worldgen_level *level, const sc_block_predicate *predicate,
                              sc_pos pos) {
    sc_pos at = sc_pos_add(pos, predicate->offset);
    switch (predicate->kind) {
    case ALL_OF: return !any_part_gives(level, predicate, pos, false);
    case ANY_OF: return any_part_gives(level, predicate, pos, true);
    case NOT: return !sc_block_predicate_holds(level, predicate->parts.items, pos);
    case MATCHING_BLOCKS:
    case MATCHING_BLOCK_TAG:
        return sc_block_set_contains(&predicate->blocks, sc_worldgen_get_block(level, at));
    case MATCHING_FLUIDS:
        return (predicate->fluids >> fluid_index(sc_worldgen_get_block(level, at)) & 1) != 0;
    case MATCHING_BIOMES:
        return sc_biome_set_holds(&predicate->biomes, sc_worldgen_biome(level, at));
    case HAS_STURDY_FACE: return sc_face_sturdy(sc_worldgen_get_block(level, at), predicate->face);
    case SOLID: return sc_state_has(sc_worldgen_get_block(level, at), SC_IS_SOLID);
    case REPLACEABLE: return sc_state_has(sc_worldgen_get_block(level, at), SC_IS_REPLACEABLE);
    case WOULD_SURVIVE: return sc_worldgen_can_survive(level, at, predicate->state);
    case INSIDE_WORLD_BOUNDS: return sc_worldgen_holds_y(level, at.y);
    case HEIGHT_RANGE: return pos.y >= predicate->heights.min && pos.y <= predicate->heights.max;
    case VOLUME_MATCH: return holds_throughout(level, predicate, pos);
    case UNOBSTRUCTED:
        // This asks whether an entity is in the way. During generation the game sees none.
        return !level->is_live || !level->writer->is_obstructed(level, pos);
    default: return true;
    }
}
