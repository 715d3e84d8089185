// An old chunk does not say which variant it has, so the game goes by the chunk's biomes.
#include "sim/data/upgrades/chunks/structure_ids.h"

#include "sim/data/upgrades/steps.h"

#define BADLANDS "badlands eroded_badlands wooded_badlands"

// The structures whose ids only gained a namespace.
#define UNCHANGED                                                                                  \
    "bastion_remnant buried_treasure desert_pyramid fortress igloo jungle_pyramid mansion "        \
    "monument nether_fossil pillager_outpost stronghold swamp_hut"

// Each structure's first row has no biomes, and is for a chunk that has none of the others'.
static const struct {
    const char *old_id, *new_id, *biomes;
} variants[] = {
    {"endcity", "end_city", ""},
    {"mineshaft", "mineshaft", ""},
    {"mineshaft", "mineshaft_mesa", BADLANDS},
    {"ocean_ruin", "ocean_ruin_cold", ""},
    {"ocean_ruin", "ocean_ruin_warm", "warm_ocean *lukewarm_ocean"},
    {"ruined_portal", "ruined_portal", ""},
    {"ruined_portal", "ruined_portal_desert", "desert"},
    {"ruined_portal", "ruined_portal_jungle", "*jungle"},
    {"ruined_portal", "ruined_portal_mountain",
     BADLANDS " windswept_* *_peaks savanna_plateau stony_shore meadow snowy_slopes"},
    {"ruined_portal", "ruined_portal_ocean", "*ocean"},
    {"shipwreck", "shipwreck", ""},
    {"shipwreck", "shipwreck_beached", "*beach"},
    {"village", "village_plains", ""},
    {"village", "village_desert", "desert"},
    {"village", "village_savanna", "savanna"},
    {"village", "village_snowy", "snowy_plains"},
    {"village", "village_taiga", "taiga"},
};

// For each variant, how many entries of the sections' palettes are among its biomes.
typedef struct {
    int64_t of[G_N_ELEMENTS(variants)];
} biome_counts;

static biome_counts count_biomes(const sc_nbt *root) {
    biome_counts counts = {0};
    SC_NBT_EACH (section, sc_nbt_child(root, "sections")) {
        SC_NBT_EACH (biome, sc_nbt_child(sc_nbt_child(section, "biomes"), "palette")) {
            for (size_t i = 0; i < G_N_ELEMENTS(variants) && biome->type == SC_NBT_STRING; i++)
                counts.of[i] += sc_id_is_among(biome->text, variants[i].biomes);
        }
    }
    return counts;
}

// Any other id, such as a mod's, stays as it is. The game passes over one that it does not know.
static const char *new_id_of(sc_upgrade *upgrade, const char *old_id, const biome_counts *counts) {
    g_autofree char *lower = g_ascii_strdown(old_id, -1);
    const char *id = sc_id_is_among(lower, UNCHANGED) ? lower : NULL;
    int64_t most = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        if (strcmp(variants[i].old_id, lower) == 0 && counts->of[i] > most) {
            most = counts->of[i];
            id = variants[i].new_id;
        }
    }
    return id ? sc_upgrade_format(upgrade, "minecraft:%s", id) : old_id;
}

static bool is_no_start(const sc_nbt *start) {
    return strcmp(sc_nbt_text(start, "id", "INVALID"), "INVALID") == 0;
}

static bool is_no_reference(const sc_nbt *chunks) {
    return chunks->type == SC_NBT_LONG_ARRAY && chunks->count == 0;
}

void sc_name_structure_variants(sc_upgrade *upgrade, sc_nbt *root) {
    sc_nbt *structures = sc_nbt_child_to_edit(root, "structures"),
           *starts = sc_nbt_get_to_edit(structures, "starts", SC_NBT_COMPOUND),
           *references = sc_nbt_get_to_edit(structures, "References", SC_NBT_COMPOUND);
    sc_remove_elements(starts, is_no_start);
    sc_remove_elements(references, is_no_reference);
    if (!sc_nbt_children(starts) && !sc_nbt_children(references))
        return;
    biome_counts counts = count_biomes(root);
    SC_NBT_EACH_TO_EDIT (start, starts) {
        start->name = new_id_of(upgrade, start->name, &counts);
        sc_put_string(upgrade, start, "id", start->name);
    }
    SC_NBT_EACH_TO_EDIT (chunks, references) {
        chunks->name = new_id_of(upgrade, chunks->name, &counts);
    }
}
