#include "replay/simulation/live_features.h"

#include "worldgen/features/live.h"

bool sc_provider_place_feature(void *context, sc_level *level, const char *id, sc_pos pos) {
    sc_generator *generator = ((sc_chunk_provider *)context)->generator;
    sc_error error = {0};
    bool is_placed =
        sc_place_in_level(&generator->features, level, id, pos, &level->random, &error);
    sc_level_record_error(level, pos, &error);
    return is_placed;
}

bool sc_provider_provide_state(void *context, sc_level *level, const sc_doc *doc, const cJSON *json,
                               sc_pos pos, sc_random *random, sc_state *state) {
    sc_chunk_provider *provider = context;
    sc_feature_loader *loader = &provider->generator->features;
    const sc_state_provider *compiled = NULL;
    for (size_t i = 0; i < provider->state_providers.count; i++)
        if (provider->state_providers.items[i].json == json)
            compiled = provider->state_providers.items[i].compiled;
    if (!compiled) {
        compiled = sc_doc_state_provider(loader, doc, json, NULL);
        if (sc_failed(doc->error))
            return false;
        SC_PUSH_IN(&provider->arena, provider->state_providers,
                   (sc_known_provider){json, compiled});
    }
    return sc_draw_state_in_level(loader->world, level, compiled, random, pos, state);
}

bool sc_provider_test_block(void *context, sc_level *level, const sc_doc *doc, const cJSON *json,
                            sc_pos pos) {
    sc_chunk_provider *provider = context;
    sc_feature_loader *loader = &provider->generator->features;
    const sc_block_predicate *compiled = NULL;
    for (size_t i = 0; i < provider->block_predicates.count; i++)
        if (provider->block_predicates.items[i].json == json)
            compiled = provider->block_predicates.items[i].compiled;
    if (!compiled) {
        compiled = sc_doc_block_predicate(loader, doc, json, NULL);
        if (sc_failed(doc->error))
            return false;
        SC_PUSH_IN(&provider->arena, provider->block_predicates,
                   (sc_known_predicate){json, compiled});
    }
    return sc_test_block_in_level(loader->world, level, compiled, pos);
}
