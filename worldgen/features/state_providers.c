// Block state providers (BlockStateProvider): they choose the state that a feature places, by
// chance, by noise or by what is there.
#include "worldgen/features/config.h"
#include "worldgen/noise/kernel.h"
#include "worldgen/noise/library.h"

// In the order of the names in read_kind.
typedef enum {
    SIMPLE,
    WEIGHTED,
    ROTATED,
    RANDOMIZED_INT,
    RULE_BASED,
    NOISE,
    NOISE_THRESHOLD,
    DUAL_NOISE,
    RANDOM_BLOCK,
    COPY_PROPERTIES,
    KINDS
} provider_kind;

enum { MAX_VARIETY = 64, MAX_PROPERTY_VALUE = 1 << 16 };

enum { ANY_DIRECTION = SC_DIRECTIONS, ANY_AXIS };

typedef struct {
    sc_normal_noise noise;
    float scale;
    const sc_noise_kernel *kernel;
    bool scales_in_floats;
} scaled_noise;

// A rule of rule_based_state_provider.
typedef struct {
    const sc_block_predicate *test;
    const sc_state_provider *then;
} rule;

// Each kind uses only some of the members.
struct sc_state_provider {
    provider_kind kind;
    sc_state state;                    // the only state, or NOISE_THRESHOLD's default
    sc_state_list states, high_states; // `states` are NOISE_THRESHOLD's low ones
    sc_weights weights;
    const sc_state_provider *source; // whose state it changes; or RULE_BASED's fallback, or NULL
    int property;                    // what RANDOMIZED_INT sets; -1 if no block has it
    sc_int_provider values;
    SC_LIST(rule) rules;
    bool falls_through;       // RULE_BASED goes on if a rule gives no state
    bool is_single_precision; // it picks by noise in floats
    int direction;            // of ROTATED: an sc_direction, ANY_DIRECTION or ANY_AXIS
    scaled_noise noise, slow_noise;
    float threshold, high_chance;
    int32_t variety[2]; // DUAL_NOISE's least and greatest number of candidates
};

static scaled_noise read_noise(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                               const char *key, const char *scale_key) {
    sc_noise_parameters shape = sc_doc_noise_parameters(doc, sc_doc_object(doc, json, key));
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, sc_doc_seed(doc, json, "seed"));
    scaled_noise made = {.scale = sc_doc_float(doc, json, scale_key),
                         .kernel = sc_noise_kernel_for(loader->simd)};
    if (!sc_failed(doc->error))
        made.noise = sc_normal_noise_for(sc_packs_game(loader->packs), loader->arena, &random,
                                         &shape, SC_OCTAVES_BY_NAME);
    return made;
}

static void read_weighted(sc_arena *arena, const sc_doc *doc, const cJSON *json,
                          sc_state_provider *made) {
    const cJSON *entries = sc_doc_nonempty_array(doc, json, "entries", &made->states.count), *entry;
    sc_state *next = SC_ARENA_NEW(arena, sc_state, (size_t)made->states.count);
    made->states.items = next;
    made->weights = sc_doc_weights(arena, doc, entries);
    cJSON_ArrayForEach (entry, entries)
        *next++ = sc_doc_state(doc, entry, "data");
}

static void read_rules(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                       sc_state_provider *made) {
    made->falls_through = sc_loader_has(loader, SC_RULES_FALL_THROUGH);
    const cJSON *entries = sc_doc_array(doc, json, "rules"), *entry;
    made->rules.items = SC_ARENA_NEW(loader->arena, rule, (size_t)cJSON_GetArraySize(entries));
    cJSON_ArrayForEach (entry, entries) {
        rule *next = &made->rules.items[made->rules.count++];
        next->test = sc_doc_block_predicate(loader, doc, entry, "if_true");
        next->then = sc_doc_state_provider(loader, doc, entry, "then");
    }
    if (sc_json_get(json, "fallback") || !sc_doc_has_change(doc, SC_RULE_BASED_PROVIDER_TYPE))
        made->source = sc_doc_state_provider(loader, doc, json, "fallback");
}

static void read_randomized(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                            sc_state_provider *made) {
    const char *name = sc_doc_text(doc, json, "property");
    made->property = SC_PROPERTY_COUNT - 1;
    while (made->property >= 0 && strcmp(sc_property_names[made->property], name) != 0)
        made->property--;
    made->source = sc_doc_state_provider(loader, doc, json, "source");
    made->values = sc_doc_int_provider(loader->arena, doc, json, "values", 0, MAX_PROPERTY_VALUE);
}

// Reads a range, which may be written as a pair, as an object or as one number.
static void read_variety(const sc_doc *doc, const cJSON *json, int32_t *variety) {
    const cJSON *field = sc_doc_field(doc, json, "variety");
    if (cJSON_IsArray(field)) {
        sc_doc_ints(doc, field, NULL, MAX_VARIETY, variety, 2);
    } else {
        bool is_range = cJSON_IsObject(field);
        variety[0] = sc_doc_int(doc, field, is_range ? "min_inclusive" : NULL, 1, MAX_VARIETY);
        variety[1] = sc_doc_int(doc, field, is_range ? "max_inclusive" : NULL, 1, MAX_VARIETY);
    }
    if (variety[0] < 1 || variety[1] < variety[0])
        sc_doc_fail(doc, field, "expected a range within 1 to %d", MAX_VARIETY);
}

static void read_noisy(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                       sc_state_provider *made) {
    bool has_threshold = made->kind == NOISE_THRESHOLD;
    made->noise = read_noise(loader, doc, json, "noise", "scale");
    made->is_single_precision = sc_loader_has(loader, SC_SINGLE_PRECISION_PROVIDERS);
    made->noise.scales_in_floats = made->is_single_precision;
    made->states = sc_doc_states(loader->arena, doc, json, has_threshold ? "low_states" : "states");
    if (has_threshold) {
        made->high_states = sc_doc_states(loader->arena, doc, json, "high_states");
        made->state = sc_doc_state(doc, json, "default_state");
        made->threshold = sc_doc_float(doc, json, "threshold");
        made->high_chance = sc_doc_chance(doc, json, "high_chance");
    }
    if (made->kind == DUAL_NOISE) {
        made->slow_noise = read_noise(loader, doc, json, "slow_noise", "slow_scale");
        made->slow_noise.scales_in_floats = true;
        read_variety(doc, json, made->variety);
    }
}

static void read_rotated(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                         sc_state_provider *made) {
    made->direction = sc_loader_has(loader, SC_ROTATION_BY_DIRECTION) ? ANY_DIRECTION : ANY_AXIS;
    if (!sc_doc_has_change(doc, SC_ROTATION_BY_DIRECTION)) {
        made->source = sc_simple_provider(
            loader, sc_state_info(sc_doc_state(doc, json, "state"))->default_state);
        return;
    }
    made->source = sc_doc_state_provider(loader, doc, json, "state");
    if (sc_json_get(json, "direction"))
        made->direction = (int)sc_doc_direction(doc, json, "direction");
}

static provider_kind read_kind(const sc_doc *doc, const cJSON *json) {
    static const char what[] = "block state provider";
    static const char *const names[KINDS] = {
        "simple", "weighted",        "rotated",    "randomized_int", "rule_based",
        "noise",  "noise_threshold", "dual_noise", "random_block",   "copy_properties"};
    static const char *const older_names[] = {
        "simple_state_provider",         "weighted_state_provider",   "rotated_block_provider",
        "randomized_int_state_provider", "rule_based_state_provider", "noise_provider",
        "noise_threshold_provider",      "dual_noise_provider"};
    sc_doc_require_type(doc, sc_json_get(json, "type"), what);
    if (sc_doc_has_change(doc, SC_PROVIDER_REGISTRY))
        return sc_doc_choice(doc, json, "type", what, names, KINDS);
    return sc_doc_choice(doc, json, "type", what, older_names, G_N_ELEMENTS(older_names));
}

static void *read_provider(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json,
                           const char *id) {
    sc_state_provider *made = SC_NEW_CONFIG(loader, sc_state_provider);
    if (sc_doc_has_change(doc, SC_PROVIDER_REGISTRY) && !sc_json_get(json, "type")) {
        made->state = sc_doc_state(doc, json, NULL);
        return made;
    }
    made->kind = read_kind(doc, sc_doc_object(doc, json, NULL));
    switch (made->kind) {
    case SIMPLE: made->state = sc_doc_state(doc, json, "state"); break;
    case ROTATED: read_rotated(loader, doc, json, made); break;
    case WEIGHTED: read_weighted(loader->arena, doc, json, made); break;
    case RANDOMIZED_INT: read_randomized(loader, doc, json, made); break;
    case RULE_BASED: read_rules(loader, doc, json, made); break;
    case RANDOM_BLOCK:
        // Reading the field as a set refuses a name that is no block.
        sc_doc_blocks(loader, doc, json, "blocks");
        made->states = sc_doc_default_states(loader, doc, sc_doc_field(doc, json, "blocks"));
        break;
    case COPY_PROPERTIES: made->source = sc_doc_state_provider(loader, doc, json, "source"); break;
    default: read_noisy(loader, doc, json, made); break;
    }
    return made;
}

// A text names a provider's file or else, as a block state may be written, a block.
const sc_state_provider *sc_doc_state_provider(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *object, const char *key) {
    static const char kind[] = "worldgen/block_state_provider";
    const cJSON *json = sc_doc_field(doc, object, key);
    const char *name =
        sc_doc_has_change(doc, SC_PROVIDER_REGISTRY) ? cJSON_GetStringValue(json) : NULL;
    if (name && (sc_packs_has(loader->packs, kind, name) || sc_block_find(name) < 0))
        return sc_load_entry(loader, doc, json, kind, loader->providers, read_provider);
    return read_provider(loader, doc, json, NULL);
}

const sc_state_provider *sc_doc_provider_rules(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *object, const char *key) {
    sc_state_provider *made = SC_NEW_CONFIG(loader, sc_state_provider);
    made->kind = RULE_BASED;
    read_rules(loader, doc, sc_doc_object(doc, object, key), made);
    return made;
}

const sc_state_provider *sc_simple_provider(sc_feature_loader *loader, sc_state state) {
    sc_state_provider made = {.kind = SIMPLE, .state = state};
    return sc_arena_copy(loader->arena, &made, sizeof made);
}

const sc_state_provider *sc_provider_replacing(sc_feature_loader *loader, sc_block_set blocks,
                                               const sc_state_provider *then) {
    rule only = {sc_predicate_of_blocks(loader, blocks), then};
    sc_state_provider made = {
        .kind = RULE_BASED,
        .rules = {.items = sc_arena_copy(loader->arena, &only, sizeof only), .count = 1}};
    return sc_arena_copy(loader->arena, &made, sizeof made);
}

// Unverified: no capture is known to tell floats from doubles under SC_SINGLE_PRECISION_PROVIDERS.
static double sample(const scaled_noise *noise, sc_pos pos) {
    if (noise->scales_in_floats)
        return sc_noise_at(noise->kernel, &noise->noise, (float)pos.x * noise->scale,
                           (float)pos.y * noise->scale, (float)pos.z * noise->scale);
    double scale = noise->scale;
    return sc_noise_at(noise->kernel, &noise->noise, pos.x * scale, pos.y * scale, pos.z * scale);
}

// Maps a noise value from -1 to 1 onto an index below `count`.
static int32_t index_by_noise(const sc_state_provider *provider, double value, int32_t count) {
    if (provider->is_single_precision)
        return sc_to_int((float)sc_clamp((1.0F + (float)value) / 2.0F, 0, 0.9999F) * (float)count);
    return sc_to_int(sc_clamp((1.0 + value) / 2.0, 0, 0.9999) * count);
}

// dual_noise_provider: the slow noise says how many candidate states there are and which, and the
// fast noise picks among them. Each candidate comes from the slow noise at its own far offset. The
// game lists them all, but only the chosen one need be sampled.
static sc_state pick_by_two_noises(const sc_state_provider *provider, sc_pos pos) {
    int32_t variety = sc_to_int(sc_clamped_map(sample(&provider->slow_noise, pos), -1, 1,
                                               provider->variety[0], provider->variety[1] + 1));
    int32_t candidate = index_by_noise(provider, sample(&provider->noise, pos), variety);
    double value =
        sample(&provider->slow_noise, sc_offset(pos, candidate * 54545, 0, candidate * 34234));
    return provider->states.items[index_by_noise(provider, value, provider->states.count)];
}

static sc_state pick_by_threshold(const sc_state_provider *provider, sc_random *random,
                                  sc_pos pos) {
    if (sample(&provider->noise, pos) < provider->threshold)
        return sc_draw_listed_state(provider->states, random);
    return sc_random_float(random) < provider->high_chance
               ? sc_draw_listed_state(provider->high_states, random)
               : provider->state;
}

// randomized_int_state_provider: sets a numeric property to a drawn value. A state without such a
// property is returned as it is, with no draw.
static sc_state randomize(const sc_state_provider *provider, sc_random *random, sc_state state) {
    const sc_block_property *property =
        provider->property < 0 ? NULL : sc_state_property(state, (sc_property)provider->property);
    if (!property || !g_ascii_isdigit(property->values[0][0]))
        return state;
    // The values of a numeric property are consecutive, and the first has one digit.
    int32_t index = sc_draw_int(&provider->values, random) - (property->values[0][0] - '0');
    return sc_state_with(state, property->property, CLAMP(index, 0, property->value_count - 1));
}

// Sets the axis of a block that can lie along all three.
static sc_state with_axis(sc_state state, int axis) {
    const sc_block_property *axes = sc_state_property(state, SC_PROPERTY_AXIS);
    return axes && axes->value_count == 3 ? sc_state_with(state, SC_PROPERTY_AXIS, axis) : state;
}

// Sets the facing of a block that can face all six ways, or all four horizontal ones. A hopper,
// with its five, is left as it is.
static sc_state with_facing(sc_state state, sc_direction direction) {
    const sc_block_property *ways = sc_state_property(state, SC_PROPERTY_FACING);
    bool can_face = ways && (ways->value_count == SC_DIRECTIONS ||
                             (ways->value_count == 4 && sc_is_horizontal(direction)));
    return can_face ? sc_state_facing(state, direction) : state;
}

static sc_state draw_rotated(sc_worldgen_level *level, const sc_state_provider *provider,
                             sc_random *random, sc_pos pos) {
    if (provider->direction == ANY_AXIS)
        return with_axis(provider->source->state, sc_random_below(random, 3));
    sc_direction direction = provider->direction == ANY_DIRECTION
                                 ? sc_draw_direction(random)
                                 : (sc_direction)provider->direction;
    sc_state state = sc_draw_state(level, provider->source, random, pos);
    return with_facing(with_axis(state, sc_axis_of(direction)), direction);
}

// Whether two blocks' properties of one name are the same property, as their `age` often is not.
static bool have_same_values(const sc_block_property *a, const sc_block_property *b) {
    if (!a || !b || a->value_count != b->value_count)
        return false;
    for (int i = 0; i < a->value_count; i++)
        if (strcmp(a->values[i], b->values[i]) != 0)
            return false;
    return true;
}

// copy_properties: gives the state each property that it shares with the block that is there.
//
// Unverified: no vanilla feature uses it, so no capture does.
static sc_state with_properties_of(sc_state state, sc_state old) {
    for (sc_property property = 0; property < SC_PROPERTY_COUNT; property++)
        if (have_same_values(sc_state_property(state, property), sc_state_property(old, property)))
            state = sc_state_with(state, property, sc_state_get(old, property));
    return state;
}

// Asks the provider of a rule, or the fallback. Unless rules fall through, one that has no state of
// its own gives the block that is there.
static bool ask(sc_worldgen_level *level, const sc_state_provider *provider,
                const sc_state_provider *asked, sc_random *random, sc_pos pos, sc_state *state) {
    if (provider->falls_through)
        return sc_try_draw_state(level, asked, random, pos, state);
    *state = sc_draw_state(level, asked, random, pos);
    return true;
}

bool sc_try_draw_state(sc_worldgen_level *level, const sc_state_provider *provider,
                       sc_random *random, sc_pos pos, sc_state *state) {
    if (provider->kind == RANDOM_BLOCK && provider->states.count == 0)
        return false;
    if (provider->kind != RULE_BASED) {
        *state = sc_draw_state(level, provider, random, pos);
        return true;
    }
    for (size_t i = 0; i < provider->rules.count; i++)
        if (sc_block_predicate_holds(level, provider->rules.items[i].test, pos) &&
            ask(level, provider, provider->rules.items[i].then, random, pos, state))
            return true;
    return provider->source && ask(level, provider, provider->source, random, pos, state);
}

sc_state sc_draw_state(sc_worldgen_level *level, const sc_state_provider *provider,
                       sc_random *random, sc_pos pos) {
    sc_state state = provider->state;
    switch (provider->kind) {
    case WEIGHTED: return provider->states.items[sc_draw_weighted(&provider->weights, random)];
    case ROTATED: return draw_rotated(level, provider, random, pos);
    case RANDOMIZED_INT:
        return randomize(provider, random, sc_draw_state(level, provider->source, random, pos));
    case RULE_BASED:
        return sc_try_draw_state(level, provider, random, pos, &state)
                   ? state
                   : sc_worldgen_get_block(level, pos);
    case NOISE:
        return provider->states
            .items[index_by_noise(provider, sample(&provider->noise, pos), provider->states.count)];
    case NOISE_THRESHOLD: return pick_by_threshold(provider, random, pos);
    case DUAL_NOISE: return pick_by_two_noises(provider, pos);
    case RANDOM_BLOCK:
        return provider->states.count ? sc_draw_listed_state(provider->states, random)
                                      : sc_worldgen_get_block(level, pos);
    case COPY_PROPERTIES:
        state = sc_draw_state(level, provider->source, random, pos);
        return with_properties_of(state, sc_worldgen_get_block(level, pos));
    default: return state;
    }
}

bool sc_is_simple_provider(const sc_state_provider *provider, sc_state *state) {
    *state = provider->state;
    return provider->kind == SIMPLE;
}
