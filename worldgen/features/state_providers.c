// Block state providers (BlockStateProvider): they choose the state that a feature places, by
// chance, by noise or by what is there.
#include "worldgen/features/config.h"
#include "worldgen/noise/kernel.h"
#include "worldgen/noise/library.h"

// In the order of the names in sc_doc_state_provider.
typedef enum {
    SIMPLE,
    WEIGHTED,
    ROTATED,
    RANDOMIZED_INT,
    RULE_BASED,
    NOISE,
    NOISE_THRESHOLD,
    DUAL_NOISE,
    KINDS
} provider_kind;

enum { MAX_VARIETY = 64, MAX_PROPERTY_VALUE = 1 << 16 };

typedef struct {
    sc_normal_noise noise;
    float scale;
    const sc_noise_kernel *kernel;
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
    const sc_state_provider *source; // of RANDOMIZED_INT; or RULE_BASED's fallback, or NULL
    int property;                    // what RANDOMIZED_INT sets; -1 if no block has it
    sc_int_provider values;
    SC_LIST(rule) rules;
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
        made.noise = sc_normal_noise_draw(loader->arena, &random, &shape, SC_OCTAVES_BY_NAME);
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
    const cJSON *entries = sc_doc_array(doc, json, "rules"), *entry;
    made->rules.items = SC_ARENA_NEW(loader->arena, rule, (size_t)cJSON_GetArraySize(entries));
    cJSON_ArrayForEach (entry, entries) {
        rule *next = &made->rules.items[made->rules.count++];
        next->test = sc_doc_block_predicate(loader, doc, entry, "if_true");
        next->then = sc_doc_state_provider(loader, doc, entry, "then");
    }
    if (sc_json_get(json, "fallback"))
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
    made->states = sc_doc_states(loader->arena, doc, json, has_threshold ? "low_states" : "states");
    if (has_threshold) {
        made->high_states = sc_doc_states(loader->arena, doc, json, "high_states");
        made->state = sc_doc_state(doc, json, "default_state");
        made->threshold = sc_doc_float(doc, json, "threshold");
        made->high_chance = sc_doc_chance(doc, json, "high_chance");
    }
    if (made->kind == DUAL_NOISE) {
        made->slow_noise = read_noise(loader, doc, json, "slow_noise", "slow_scale");
        read_variety(doc, json, made->variety);
    }
}

const sc_state_provider *sc_doc_state_provider(sc_feature_loader *loader, const sc_doc *doc,
                                               const cJSON *object, const char *key) {
    static const char *const kinds[KINDS] = {
        "simple_state_provider",         "weighted_state_provider",   "rotated_block_provider",
        "randomized_int_state_provider", "rule_based_state_provider", "noise_provider",
        "noise_threshold_provider",      "dual_noise_provider"};
    const cJSON *json = sc_doc_object(doc, object, key);
    sc_state_provider *made = SC_NEW_CONFIG(loader, sc_state_provider);
    made->kind = sc_doc_choice(doc, json, "type", "block state provider", kinds, KINDS);
    switch (made->kind) {
    case SIMPLE: made->state = sc_doc_state(doc, json, "state"); break;
    case ROTATED:
        made->state = sc_state_info(sc_doc_state(doc, json, "state"))->default_state;
        break;
    case WEIGHTED: read_weighted(loader->arena, doc, json, made); break;
    case RANDOMIZED_INT: read_randomized(loader, doc, json, made); break;
    case RULE_BASED: read_rules(loader, doc, json, made); break;
    default: read_noisy(loader, doc, json, made); break;
    }
    return made;
}

static double sample(const scaled_noise *noise, sc_pos pos) {
    double scale = noise->scale;
    return sc_noise_at(noise->kernel, &noise->noise, pos.x * scale, pos.y * scale, pos.z * scale);
}

// Unlike the other noise, the slow one of dual_noise_provider scales its position in floats.
static double sample_slow(const scaled_noise *noise, sc_pos pos) {
    return sc_noise_at(noise->kernel, &noise->noise, (float)pos.x * noise->scale,
                       (float)pos.y * noise->scale, (float)pos.z * noise->scale);
}

// Maps a noise value from -1 to 1 onto an index below `count`.
static int32_t index_by_noise(double value, int32_t count) {
    return sc_to_int(sc_clamp((1.0 + value) / 2.0, 0, 0.9999) * count);
}

// dual_noise_provider: the slow noise says how many candidate states there are and which, and the
// fast noise picks among them. Each candidate comes from the slow noise at its own far offset. The
// game lists them all, but only the chosen one need be sampled.
static sc_state pick_by_two_noises(const sc_state_provider *provider, sc_pos pos) {
    int32_t variety = sc_to_int(sc_clamped_map(sample_slow(&provider->slow_noise, pos), -1, 1,
                                               provider->variety[0], provider->variety[1] + 1));
    int32_t candidate = index_by_noise(sample(&provider->noise, pos), variety);
    double value =
        sample_slow(&provider->slow_noise, sc_offset(pos, candidate * 54545, 0, candidate * 34234));
    return provider->states.items[index_by_noise(value, provider->states.count)];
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
static sc_state rotate(sc_state state, int axis) {
    const sc_block_property *axes = sc_state_property(state, SC_PROPERTY_AXIS);
    return axes && axes->value_count == 3 ? sc_state_with(state, SC_PROPERTY_AXIS, axis) : state;
}

bool sc_try_draw_state(sc_worldgen_level *level, const sc_state_provider *provider,
                       sc_random *random, sc_pos pos, sc_state *state) {
    const sc_state_provider *chosen = provider->kind == RULE_BASED ? provider->source : provider;
    for (size_t i = 0; i < provider->rules.count; i++) {
        if (sc_block_predicate_holds(level, provider->rules.items[i].test, pos)) {
            chosen = provider->rules.items[i].then;
            break;
        }
    }
    if (chosen)
        *state = sc_draw_state(level, chosen, random, pos);
    return chosen != NULL;
}

sc_state sc_draw_state(sc_worldgen_level *level, const sc_state_provider *provider,
                       sc_random *random, sc_pos pos) {
    sc_state state = provider->state;
    switch (provider->kind) {
    case WEIGHTED: return provider->states.items[sc_draw_weighted(&provider->weights, random)];
    case ROTATED: return rotate(state, sc_random_below(random, 3));
    case RANDOMIZED_INT:
        return randomize(provider, random, sc_draw_state(level, provider->source, random, pos));
    case RULE_BASED:
        return sc_try_draw_state(level, provider, random, pos, &state)
                   ? state
                   : sc_worldgen_get_block(level, pos);
    case NOISE:
        return provider->states
            .items[index_by_noise(sample(&provider->noise, pos), provider->states.count)];
    case NOISE_THRESHOLD: return pick_by_threshold(provider, random, pos);
    case DUAL_NOISE: return pick_by_two_noises(provider, pos);
    default: return state;
    }
}

bool sc_is_simple_provider(const sc_state_provider *provider, sc_state *state) {
    *state = provider->state;
    return provider->kind == SIMPLE;
}
