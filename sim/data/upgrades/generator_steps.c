// The upgrade of the generation settings, for as long as level.dat held them as WorldGenSettings.
//
// Unverified: the oldest save among the captures is of 1.21, which needs none of these steps.
#include "sim/data/identifier.h"
#include "sim/data/upgrades/tables.h"

#define SETTINGS "WorldGenSettings"
#define DIMENSIONS SETTINGS ".dimensions"
#define GENERATORS DIMENSIONS ".*.generator"

// The versions that brought WorldGenSettings, the overworld's depth below 0, structure sets, one
// seed for all dimensions, and environment attributes.
enum { SETTINGS_COMPOUND = 2550, DEEPER_WORLD = 2832, STRUCTURE_SETS = 2967, ONE_SEED = 3081 };
enum { ATTRIBUTES = 4648 };

// How far the bottom of the overworld moved down.
enum { ADDED_DEPTH = 64 };

static sc_nbt *noise_generator(sc_upgrade *upgrade, const char *settings, sc_nbt *biome_source) {
    sc_nbt *generator = sc_constant_tag(upgrade, "{type:'minecraft:noise'}");
    sc_put_string(upgrade, generator, "settings", settings);
    sc_put_key(generator, "biome_source", biome_source);
    return generator;
}

static sc_nbt *layered_biomes(sc_upgrade *upgrade, bool are_large) {
    sc_nbt *source = sc_constant_tag(upgrade, "{type:'minecraft:vanilla_layered'}");
    sc_put_integer(upgrade, source, "large_biomes", SC_NBT_BYTE, are_large);
    return source;
}

// Features and lakes were among a flat world's "structures".
static sc_nbt *flat_generator(sc_upgrade *upgrade, sc_nbt *options) {
    sc_nbt *generator = sc_constant_tag(
        upgrade, "{type:'minecraft:flat',settings:{biome:'minecraft:plains',layers:["
                 "{block:'minecraft:bedrock',height:1},{block:'minecraft:dirt',height:2},"
                 "{block:'minecraft:grass_block',height:1}]}}");
    sc_nbt *settings = sc_nbt_child_to_edit(generator, "settings");
    const sc_nbt *structures = sc_nbt_child(options, "structures");
    sc_put_key(settings, "layers", sc_take_typed(options, "layers", SC_NBT_LIST));
    sc_put_key(settings, "biome", sc_take_typed(options, "biome", SC_NBT_STRING));
    sc_put_integer(upgrade, settings, "features", SC_NBT_BYTE,
                   sc_nbt_child(structures, "decoration") != NULL);
    sc_put_integer(upgrade, settings, "lakes", SC_NBT_BYTE,
                   sc_nbt_child(structures, "lake") || sc_nbt_child(structures, "lava_lake"));
    return generator;
}

static sc_nbt *buffet_biomes(sc_upgrade *upgrade, sc_nbt *old) {
    const char *type = sc_nbt_text(old, "type", "fixed");
    sc_nbt *options = sc_nbt_child_to_edit(old, "options");
    sc_nbt *biomes = sc_take_typed(options, "biomes", SC_NBT_LIST);
    if (sc_names_vanilla(type, "vanilla_layered"))
        return layered_biomes(upgrade, false);
    if (sc_names_vanilla(type, "the_end"))
        return sc_constant_tag(upgrade, "{type:'minecraft:the_end'}");
    if (sc_names_vanilla(type, "checkerboard") && biomes) {
        sc_nbt *source = sc_constant_tag(upgrade, "{type:'minecraft:checkerboard'}");
        sc_put_key(source, "biomes", biomes);
        sc_put_integer(upgrade, source, "scale", SC_NBT_INT, sc_nbt_integer(options, "size", 2));
        return source;
    }
    sc_nbt *source = sc_constant_tag(upgrade, "{type:'minecraft:fixed',biome:'minecraft:ocean'}");
    const sc_nbt *first = sc_nbt_children(biomes);
    if (first && first->type == SC_NBT_STRING)
        sc_put_string(upgrade, source, "biome", first->text);
    return source;
}

static sc_nbt *buffet_generator(sc_upgrade *upgrade, sc_nbt *options) {
    const char *type = sc_nbt_text(sc_nbt_child(options, "chunk_generator"), "type", "");
    const char *settings = "minecraft:overworld";
    if (sc_names_vanilla(type, "caves"))
        settings = "minecraft:caves";
    else if (sc_names_vanilla(type, "floating_islands"))
        settings = "minecraft:floating_islands";
    return noise_generator(upgrade, settings,
                           buffet_biomes(upgrade, sc_nbt_child_to_edit(options, "biome_source")));
}

// The game takes a name that it does not know, such as a mod's, for the default.
static sc_nbt *overworld_generator(sc_upgrade *upgrade, const char *name, sc_nbt *options) {
    if (g_ascii_strcasecmp(name, "flat") == 0)
        return flat_generator(upgrade, options);
    if (g_ascii_strcasecmp(name, "buffet") == 0)
        return buffet_generator(upgrade, options);
    if (g_ascii_strcasecmp(name, "debug_all_block_states") == 0)
        return sc_constant_tag(upgrade, "{type:'minecraft:debug'}");
    bool is_amplified = g_ascii_strcasecmp(name, "amplified") == 0;
    return noise_generator(upgrade, is_amplified ? "minecraft:amplified" : "minecraft:overworld",
                           layered_biomes(upgrade, g_ascii_strcasecmp(name, "largeBiomes") == 0));
}

static void gather_settings(sc_upgrade *upgrade, sc_nbt *level) {
    if (sc_nbt_child(level, SETTINGS) ||
        (!sc_nbt_child(level, "RandomSeed") && !sc_nbt_child(level, "generatorName")))
        return;
    sc_nbt *settings = sc_constant_tag(
        upgrade,
        "{generate_features:1b,bonus_chest:0b,dimensions:{"
        "'minecraft:overworld':{type:'minecraft:overworld'},"
        "'minecraft:the_nether':{type:'minecraft:the_nether',generator:{type:'minecraft:noise',"
        "settings:'minecraft:nether',"
        "biome_source:{type:'minecraft:multi_noise',preset:'minecraft:nether'}}},"
        "'minecraft:the_end':{type:'minecraft:the_end',generator:{type:'minecraft:noise',"
        "settings:'minecraft:end',biome_source:{type:'minecraft:the_end'}}}}}");
    const char *name = sc_nbt_text(level, "generatorName", "default");
    if (g_ascii_strcasecmp(name, "flat") == 0 && *sc_nbt_text(level, "generatorOptions", ""))
        sc_upgrade_note_unknown(upgrade, "a flat world's layers in the form from before 1.13");
    sc_nbt *overworld =
        sc_nbt_child_to_edit(sc_nbt_child_to_edit(settings, "dimensions"), "minecraft:overworld");
    sc_put_key(overworld, "generator",
               overworld_generator(upgrade, name,
                                   sc_take_typed(level, "generatorOptions", SC_NBT_COMPOUND)));
    sc_put_key(settings, "seed", sc_take_key(level, "RandomSeed"));
    sc_put_key(settings, "generate_features", sc_take_key(level, "MapFeatures"));
    sc_put_key(settings, "bonus_chest", sc_take_key(level, "BonusChest"));
    sc_put_key(settings, "legacy_custom_options", sc_take_key(level, "legacy_custom_options"));
    sc_take_key(level, "generatorName");
    sc_take_key(level, "generatorVersion");
    if (!*sc_nbt_text(level, "generatorOptions", ""))
        sc_take_key(level, "generatorOptions");
    sc_put_key(level, SETTINGS, settings);
}

static void replace_layered_biomes(sc_upgrade *upgrade, sc_nbt *generator) {
    const sc_nbt *source = sc_nbt_child(generator, "biome_source");
    if (!sc_names_vanilla(sc_nbt_text(source, "type", ""), "vanilla_layered"))
        return;
    if (sc_nbt_integer(source, "large_biomes", 0) &&
        sc_names_vanilla(sc_nbt_text(generator, "settings", ""), "overworld"))
        sc_put_string(upgrade, generator, "settings", "minecraft:large_biomes");
    sc_put_key(
        generator, "biome_source",
        sc_constant_tag(upgrade, "{type:'minecraft:multi_noise',preset:'minecraft:overworld'}"));
}

// Air below the layers keeps them at the height of those in the saved chunks.
static void raise_flat_layers(sc_upgrade *upgrade, sc_nbt *settings) {
    sc_nbt *tag = settings;
    static const char *const path[] = {"dimensions", "minecraft:overworld", "generator",
                                       "settings"};
    for (size_t i = 0; i < G_N_ELEMENTS(path); i++)
        tag = sc_nbt_child_to_edit(tag, path[i]);
    sc_nbt *layers = sc_nbt_get_to_edit(tag, "layers", SC_NBT_LIST);
    bool was_deep = sc_nbt_integer(settings, "has_increased_height_already", 0);
    sc_take_key(settings, "has_increased_height_already");
    if (!layers || was_deep || (layers->first && layers->first->type != SC_NBT_COMPOUND))
        return;
    sc_nbt *air = sc_nbt_prepend(layers, sc_constant_tag(upgrade, "{block:'minecraft:air'}"));
    sc_put_integer(upgrade, air, "height", SC_NBT_INT, ADDED_DEPTH);
}

// Some versions saved a copy of one of the game's own types in place of its name. No step brings
// any other inline type to the form that has attributes and timelines.
static void name_own_types(sc_upgrade *upgrade, sc_nbt *dimensions) {
    SC_NBT_EACH_TO_EDIT (dimension, dimensions) {
        const sc_nbt *type = sc_nbt_get(dimension, "type", SC_NBT_COMPOUND);
        int64_t min_y = sc_nbt_integer(type, "min_y", 0),
                height = sc_nbt_integer(type, "height", 256);
        bool has_own_height =
            (min_y == 0 && height == 256) || (min_y == -ADDED_DEPTH && height == 384 &&
                                              sc_names_vanilla(dimension->name, "overworld"));
        if (type && has_own_height &&
            sc_id_is_among(dimension->name, "overworld the_nether the_end") &&
            strcmp(sc_nbt_text(type, "effects", dimension->name), dimension->name) == 0)
            sc_put_string(upgrade, dimension, "type", dimension->name);
        else if (type)
            sc_upgrade_note_unknown(upgrade, "the old inline dimension type of %s",
                                    dimension->name);
    }
}

static const sc_upgrade_step steps[] = {
    SC_STEP(SETTINGS_COMPOUND, NULL, gather_settings),
    SC_RETYPE(SETTINGS_COMPOUND, NULL, GENERATORS ".settings.layers.*.height", SC_NBT_INT),
    SC_STEP_AT(DEEPER_WORLD, NULL, GENERATORS, SC_NBT_COMPOUND, replace_layered_biomes),
    SC_STEP_AT(DEEPER_WORLD, NULL, SETTINGS, SC_NBT_COMPOUND, raise_flat_layers),
    // A flat world's choice of structures is lost, so that it gets all that its biome allows.
    SC_REMOVE_KEY(STRUCTURE_SETS, NULL, GENERATORS ".settings", "structures"),
    SC_REMOVE_KEY(ONE_SEED, NULL, GENERATORS, "seed"),
    SC_REMOVE_KEY(ONE_SEED, NULL, GENERATORS ".biome_source", "seed"),
    SC_STEP_AT(ATTRIBUTES, NULL, DIMENSIONS, SC_NBT_COMPOUND, name_own_types),
};

static const sc_upgrade_nest nests[] = {
    SC_NEST(SC_DATA_BLOCK_NAME, NULL, "generatorOptions.layers.*.block"),
    SC_NEST(SC_DATA_BIOME_NAME, NULL, "generatorOptions.biome"),
    SC_NEST(SC_DATA_BIOME_NAME, NULL, "generatorOptions.biome_source.options.biomes.*"),
    SC_NEST(SC_DATA_BLOCK_NAME, NULL, GENERATORS ".settings.layers.*.block"),
    SC_NEST(SC_DATA_BIOME_NAME, NULL, GENERATORS ".settings.biome"),
    SC_NEST(SC_DATA_BIOME_NAME, NULL, GENERATORS ".biome_source.biome"),
    SC_NEST(SC_DATA_BIOME_NAME, NULL, GENERATORS ".biome_source.biomes.*"),
    SC_NEST(SC_DATA_BIOME_NAME, NULL, GENERATORS ".biome_source.biomes.*.biome"),
};

const sc_upgrade_table sc_generator_upgrades = {
    .kind = SC_DATA_LEVEL, SC_STEPS(steps), SC_NESTS(nests)};
