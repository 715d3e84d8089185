#include "replay/simulation/saves/saved_generator.h"

#include "corpus/anvil/settings/generation_settings.h"
#include "corpus/corpus_files/provenance.h"
#include "sim/data/identifier.h"
#include "sim/level/server.h"

static void add_note(sc_save_findings *findings, char *text) {
    sc_arena *arena = &findings->packs.arena;
    SC_PUSH_IN(arena, findings->packs.notes, (char *)*sc_arena_own(arena, text));
}

// A world that simctl wrote from a save without settings has its seed only in its provenance.
static void settle_seed(sc_generator *generator, const sc_source *save,
                        const sc_generation_settings *settings, bool is_overridden,
                        sc_save_findings *findings) {
    const char *recorded = cJSON_GetStringValue(sc_json_get(save->provenance, "seed"));
    findings->lacks_seed = !settings->has_seed && !recorded && !is_overridden;
    if (!settings->has_seed && !recorded)
        return;
    int64_t own = settings->has_seed ? settings->seed : sc_parse_seed(recorded);
    if (!is_overridden)
        generator->seed = own;
    else if (own != generator->seed)
        add_note(findings, g_strdup_printf("the seed %" G_GINT64_FORMAT " was used in place of the "
                                           "save's own, %" G_GINT64_FORMAT,
                                           generator->seed, own));
}

// Returns the save's definition if it is the one to use. As in the game, a pack's comes before it.
static const cJSON *choose_definition(const sc_generator *generator, const cJSON *saved,
                                      bool overrides_preset, sc_save_findings *findings) {
    bool is_in_pack = sc_packs_has(generator->packs, "dimension", generator->dimension);
    findings->is_listed = saved || is_in_pack || overrides_preset;
    if (is_in_pack || !saved)
        return NULL;
    sc_doc doc;
    const cJSON *preset = overrides_preset
                              ? sc_find_dimension(generator->packs, generator->preset,
                                                  generator->dimension, &doc, &(sc_error){0})
                              : NULL;
    if (!preset || cJSON_Compare(preset, saved, true))
        return saved;
    add_note(findings,
             g_strdup_printf("the preset %s was used in place of the save's own generator of %s",
                             generator->preset, generator->dimension));
    return NULL;
}

bool sc_is_only_layers(const sc_generator *generator) {
    const cJSON *flat = sc_json_get(sc_json_get(generator->definition, "generator"), "settings"),
                *structures = sc_json_get(flat, "structure_overrides");
    return generator->is_flat && !cJSON_IsTrue(sc_json_get(flat, "features")) &&
           !cJSON_IsTrue(sc_json_get(flat, "lakes")) &&
           (generator->omits_structures || (cJSON_IsArray(structures) && !structures->child));
}

static bool has_kind(const cJSON *definition, const char *kind) {
    const char *own =
        cJSON_GetStringValue(sc_json_get(sc_json_get(definition, "generator"), "type"));
    return own && sc_names_vanilla(own, kind);
}

// Loads the dimension's type with a generator that simctl has: the preset's, which also gives the
// sea level, or else the void. A flat world stays flat, since its sea level and the upgrade of its
// old chunks follow from that.
static bool load_stand_in(sc_generator *generator) {
    sc_doc doc;
    const cJSON *preset = sc_find_dimension(generator->packs, generator->preset,
                                            generator->dimension, &doc, &(sc_error){0});
    if (!cJSON_IsObject(generator->definition))
        return false;
    bool is_flat = has_kind(generator->definition, "flat");
    g_autoptr(cJSON) definition = cJSON_Duplicate(generator->definition, true);
    cJSON_DeleteItemFromObject(definition, "generator");
    cJSON_AddItemToObject(definition, "generator",
                          cJSON_Duplicate(sc_json_get(preset, "generator"), true));
    if (!is_flat && sc_generator_load(generator, cJSON_Duplicate(definition, true), &(sc_error){0}))
        return true;
    sc_make_definition_flat(definition, "minecraft:the_void", &(sc_flat_layers){0});
    return sc_generator_load(generator, g_steal_pointer(&definition), &(sc_error){0});
}

static void load(sc_generator *generator, const sc_source *save, const cJSON *definition,
                 sc_save_findings *findings, sc_error *error) {
    sc_error failure = {0};
    bool is_loaded = sc_generator_load(generator, cJSON_Duplicate(definition, true), &failure);
    // Nothing ticks in a debug world, so not even its saved chunks can run.
    if (!is_loaded && (has_kind(generator->definition, "debug") || !load_stand_in(generator))) {
        *error = failure;
        return;
    }
    if (is_loaded && sc_is_only_layers(generator))
        return;
    bool is_built_ins = cJSON_IsTrue(sc_json_get(save->provenance, "built_in_pack"));
    if (generator->is_built_in && !(is_loaded && is_built_ins))
        sc_fail_unsupported(&findings->refusal, SC_NEEDS_VANILLA_PACK);
    else if (!is_loaded)
        findings->refusal = failure;
    else if (findings->lacks_seed)
        sc_fail(&findings->refusal, SC_NEEDS_SEED);
}

sc_generator *sc_open_saved_generator(const sc_source *save, sc_generator_options options,
                                      sc_save_overrides overrides, sc_save_findings *findings,
                                      sc_error *error) {
    const char *recorded =
        cJSON_GetStringValue(sc_json_get(sc_json_get(save->provenance, "options"), "preset"));
    if (recorded && !save->files && !overrides.overrides_preset)
        options.preset = recorded;
    g_autoptr(sc_generator) generator = sc_generator_open(&options, error);
    g_autoptr(sc_world_data) data =
        generator ? sc_world_data_open(save->files, generator->game, error) : NULL;
    if (!data)
        return NULL;
    g_auto(sc_generation_settings) settings =
        sc_read_generation_settings(save->files, data, generator->dimension, error);
    if (sc_failed(error))
        return NULL;
    if (save->files && !overrides.overrides_packs)
        sc_add_save_packs(generator->packs, save->files, sc_world_level(data), &findings->packs);
    generator->omits_structures |= settings.omits_structures;
    findings->has_bonus_chest = settings.has_bonus_chest;
    settle_seed(generator, save, &settings, overrides.overrides_seed, findings);
    load(generator, save,
         choose_definition(generator, settings.definition, overrides.overrides_preset, findings),
         findings, error);
    return sc_failed(error) ? NULL : g_steal_pointer(&generator);
}

void sc_add_save_caveats(const sc_save_findings *findings, cJSON *provenance) {
    g_autoptr(cJSON) own = cJSON_CreateObject();
    cJSON_AddArrayToObject(own, "caveats");
    if (findings->lacks_seed)
        sc_provenance_add_caveat(own,
                                 "the save does not record its seed, so loot, slime chunks and "
                                 "the borders of biomes are not the game's");
    for (size_t i = 0; i < findings->packs.experiments.count; i++)
        sc_provenance_add_caveat(own, "the save has the experiment %s turned on",
                                 sc_short_name(findings->packs.experiments.items[i]));
    for (size_t i = 0; i < findings->packs.notes.count; i++)
        sc_provenance_add_caveat(own, "%s", findings->packs.notes.items[i]);
    sc_provenance_copy_caveats(provenance, own);
}
