// The upgrade of the chunks of region, entities and poi folders.
//
// Unverified: no capture has one chunk both before and after the game upgraded it. The versions and
// the keys rest on other implementations.
#include "sim/data/upgrades/chunks/chunk_steps.h"

#include "sim/data/game/save_changes.h"
#include "sim/data/identifier.h"
#include "sim/data/state_nbt.h"
#include "sim/data/upgrades/chunks/new_layout.h"
#include "sim/data/upgrades/chunks/old_blocks.h"
#include "sim/data/upgrades/chunks/structure_ids.h"
#include "sim/data/upgrades/tables.h"

enum { CONTAINERS = 2832, LAYOUT = SC_CHUNK_LAYOUT_VERSION };

#define IN_LEVEL(version, function) SC_STEP_AT(version, NULL, "Level", SC_NBT_COMPOUND, function)
#define OLD_STATUS(version, old, new) SC_RENAME_VALUE(version, NULL, "Level.Status", old, new)

// A chunk that has still to be deepened has its true status under the second path.
#define STATUS(version, old, new)                                                                  \
    SC_RENAME_VALUE(version, NULL, "Status", old, "minecraft:" new),                               \
        SC_RENAME_VALUE(version, NULL, "below_zero_retrogen.target_status", old, "minecraft:" new)

// The game lights such a chunk again.
#define DROP_LIGHT(version)                                                                        \
    SC_REMOVE_KEY(version, NULL, "", "isLightOn"),                                                 \
        SC_REMOVE_KEY(version, NULL, "sections.*", "BlockLight"),                                  \
        SC_REMOVE_KEY(version, NULL, "sections.*", "SkyLight")

// These are in order of version.
static const sc_upgrade_step layout_steps[] = {
    OLD_STATUS(1905, "postprocessed", "fullchunk"),
    OLD_STATUS(1911, "structure_references", "empty"),
    OLD_STATUS(1911, "biomes", "empty"),
    OLD_STATUS(1911, "base", "surface"),
    OLD_STATUS(1911, "carved", "carvers"),
    OLD_STATUS(1911, "liquid_carved", "liquid_carvers"),
    OLD_STATUS(1911, "decorated", "features"),
    OLD_STATUS(1911, "lighted", "light"),
    OLD_STATUS(1911, "mobs_spawned", "spawn"),
    OLD_STATUS(1911, "finalized", "heightmaps"),
    OLD_STATUS(1911, "fullchunk", "full"),
    SC_REMOVE_KEY(1961, NULL, "Level", "isLightOn"),
    IN_LEVEL(CONTAINERS, sc_fit_status_to_blocks),
    IN_LEVEL(CONTAINERS, sc_name_unfinished_ticks),
    IN_LEVEL(CONTAINERS, sc_give_sections_containers),
    SC_STEP(LAYOUT, NULL, sc_lift_level),
};

const sc_upgrade_table sc_chunk_layout_upgrades = {.kind = SC_DATA_CHUNK, SC_STEPS(layout_steps)};

void sc_upgrade_chunk_layout(sc_upgrade *upgrade, sc_nbt *root) {
    for (size_t i = 0; i < G_N_ELEMENTS(layout_steps); i++)
        if (layout_steps[i].version > upgrade->from)
            sc_run_upgrade_rows(upgrade, root, NULL, &layout_steps[i], 1);
}

// The villages of 1.14 took the name of the older kind, which the game can no longer lay out.
static void replace_old_village(sc_upgrade *upgrade, sc_nbt *by_structure) {
    sc_take_key(by_structure, "Village");
    sc_rename_key(by_structure, "New_Village", "Village");
}

static void count_one_reference(sc_upgrade *upgrade, sc_nbt *count) {
    count->integer = MAX(count->integer, 1);
}

static void name_inline_feature(sc_upgrade *upgrade, sc_nbt *feature) {
    sc_upgrade_note_unknown(upgrade, "a feature that an old village piece spells out");
}

static bool has_terrain(const char *status) {
    return !sc_id_is_among(status, "empty structure_starts structure_references biomes");
}

// Whenever the overworld's terrain changes, the game marks the old chunks to blend new ones into.
static void mark_for_blending(sc_upgrade *upgrade, sc_nbt *root) {
    const sc_nbt *deepening = sc_nbt_child(root, "below_zero_retrogen");
    const char *mark = NULL;
    if (has_terrain(sc_nbt_text(root, "Status", "empty")))
        mark = "{min_section:-4,max_section:20}";
    else if (has_terrain(sc_nbt_text(deepening, "target_status", "empty")))
        mark = "{min_section:0,max_section:16}";
    sc_take_key(root, "blending_data");
    if (mark && upgrade->chunk.is_in_overworld)
        sc_put_key(root, "blending_data", sc_constant_tag(upgrade, mark));
}

static void keep_air_mask(sc_upgrade *upgrade, sc_nbt *root) {
    sc_put_key(root, "carving_mask", sc_take_key(sc_take_key(root, "CarvingMasks"), "AIR"));
}

// The game's own upgrade gives air to the sections that hold only light, and drops that on loading.
static void drop_air_outside_world(sc_upgrade *upgrade, sc_nbt *root) {
    sc_nbt *sections = sc_nbt_get_to_edit(root, "sections", SC_NBT_LIST);
    bool has_biomes = false;
    SC_NBT_EACH (section, sections) {
        has_biomes |= sc_nbt_child(section, "biomes") != NULL;
    }
    SC_NBT_EACH_TO_EDIT (section, has_biomes ? sections : NULL) {
        const sc_nbt *palette = sc_nbt_child(sc_nbt_child(section, "block_states"), "palette"),
                     *first = sc_nbt_children(palette);
        if (!sc_nbt_child(section, "biomes") && first && !first->next &&
            sc_names_vanilla(sc_stored_state_of(first).name, "air"))
            sc_take_key(section, "block_states");
    }
}

// Unverified: a chunk whose terrain was only begun is taken to start it again.
static void merge_terrain_statuses(sc_upgrade *upgrade, sc_nbt *root) {
    if (!sc_game_has(upgrade->game, SC_TERRAIN_STATUS))
        return;
    sc_nbt *deepening = sc_nbt_child_to_edit(root, "below_zero_retrogen");
    const char *status = sc_nbt_text(root, "Status", "");
    if (sc_id_is_among(sc_nbt_text(deepening, "target_status", ""), "noise surface carvers"))
        sc_put_string(upgrade, deepening, "target_status", "minecraft:terrain");
    if (sc_names_vanilla(status, "carvers"))
        sc_put_string(upgrade, root, "Status", "minecraft:terrain");
    if (!sc_id_is_among(status, "noise surface"))
        return;
    sc_put_string(upgrade, root, "Status", "minecraft:biomes");
    if (deepening)
        return;
    sc_take_key(root, "Heightmaps");
    SC_NBT_EACH_TO_EDIT (section, sc_nbt_child_to_edit(root, "sections")) {
        sc_take_key(section, "block_states");
    }
}

static const sc_upgrade_step steps[] = {
    IN_LEVEL(1624, sc_split_trapped_chests),
    SC_STEP_AT(1920, NULL, "Level.Structures.*", SC_NBT_COMPOUND, replace_old_village),
    SC_STEP_AT(2211, NULL, "Level.Structures.Starts.*.references", SC_NBT_INT, count_one_reference),
    SC_STEP_AT(2701, NULL, "Level.Structures.Starts.*.Children.*.pool_element.feature",
               SC_NBT_COMPOUND, name_inline_feature),
    SC_STEP(2970, NULL, sc_name_structure_variants),
    SC_STEP_AT(3450, NULL, "Status", SC_NBT_STRING, sc_add_namespace),
    SC_STEP_AT(3450, NULL, "below_zero_retrogen.target_status", SC_NBT_STRING, sc_add_namespace),
    STATUS(3450, "liquid_carvers", "carvers"),
    STATUS(3450, "heightmaps", "spawn"),
    SC_REMOVE_KEY(3451, NULL, "", "Lights"),
    SC_STEP(4057, NULL, keep_air_mask),
    // Each of these two stands for earlier ones as well, which it would only undo.
    SC_STEP(4295, NULL, mark_for_blending),
    DROP_LIGHT(4537),
    SC_STEP(SC_AFTER_ALL_STEPS, NULL, drop_air_outside_world),
    SC_STEP(SC_AFTER_ALL_STEPS, NULL, merge_terrain_statuses),
    SC_STEP(SC_AFTER_ALL_STEPS, NULL, sc_stamp_data_version),
};

// Upgrades an entity or a block entity, and moves what no step knew of it to the unknown places.
static void upgrade_in_place(sc_upgrade *upgrade, sc_data_kind kind, sc_nbt *tag,
                             sc_version_span span) {
    sc_vec pos = {{sc_nbt_real(tag, "x", 0), sc_nbt_real(tag, "y", 0), sc_nbt_real(tag, "z", 0)}};
    if (kind == SC_DATA_ENTITY)
        sc_nbt_numbers(sc_nbt_child(tag, "Pos"), pos.at, 3);
    size_t first = upgrade->unknown.count;
    sc_upgrade_across(upgrade, kind, tag, span);
    for (size_t i = first; i < upgrade->unknown.count; i++)
        SC_PUSH_IN(upgrade->arena, upgrade->chunk.unknown_places,
                   (sc_unknown_place){sc_pos_at(pos), upgrade->unknown.items[i]});
    upgrade->unknown.count = first;
}

static void enter_entity(sc_upgrade *upgrade, sc_nbt *tag, sc_version_span span) {
    upgrade_in_place(upgrade, SC_DATA_ENTITY, tag, span);
}

static void enter_block_entity(sc_upgrade *upgrade, sc_nbt *tag, sc_version_span span) {
    upgrade_in_place(upgrade, SC_DATA_BLOCK_ENTITY, tag, span);
}

// A state that no step knew stays as a foreign one, which is named when something touches it.
static void enter_state(sc_upgrade *upgrade, sc_nbt *tag, sc_version_span span) {
    size_t first = upgrade->unknown.count;
    sc_upgrade_across(upgrade, SC_DATA_BLOCK_STATE, tag, span);
    upgrade->unknown.count = first;
}

// A place that was in "Level" under one name, and is in the root under another.
#define MOVED(old_path, new_path, ...)                                                             \
    {.path = "Level." old_path, .until = LAYOUT, __VA_ARGS__}, {                                   \
        .path = new_path, .since = LAYOUT, __VA_ARGS__                                             \
    }

static const sc_upgrade_nest nests[] = {
    {.path = "Level.Sections.*.Palette.*", .until = CONTAINERS, .enter = enter_state},
    MOVED("Sections.*.block_states.palette.*", "sections.*.block_states.palette.*",
          .enter = enter_state),
    MOVED("Sections.*.biomes.palette.*", "sections.*.biomes.palette.*", .kind = SC_DATA_BIOME_NAME),
    MOVED("TileEntities.*", "block_entities.*", .enter = enter_block_entity),
    MOVED("Entities.*", "entities.*", .enter = enter_entity),
    MOVED("TileTicks.*.i", "block_ticks.*.i", .kind = SC_DATA_BLOCK_NAME),
    SC_NEST(SC_DATA_BLOCK_NAME, NULL, "UpgradeData.neighbor_block_ticks.*.i"),
};

const sc_upgrade_table sc_chunk_upgrades = {
    .kind = SC_DATA_CHUNK, SC_STEPS(steps), SC_NESTS(nests)};

static const sc_upgrade_step entity_steps[] = {
    SC_STEP(SC_AFTER_ALL_STEPS, NULL, sc_stamp_data_version),
};

static const sc_upgrade_nest entity_nests[] = {{.path = "Entities.*", .enter = enter_entity}};

const sc_upgrade_table sc_entity_chunk_upgrades = {
    .kind = SC_DATA_ENTITY_CHUNK, SC_STEPS(entity_steps), SC_NESTS(entity_nests)};

// Each section's records were a list in the root, under its y.
static void gather_sections(sc_upgrade *upgrade, sc_nbt *root) {
    sc_nbt *sections = sc_ensure_key(upgrade, root, "Sections", SC_NBT_COMPOUND);
    for (int y = 0; y < 16; y++) {
        const char *key = sc_upgrade_format(upgrade, "%d", y);
        sc_wrap_value(upgrade, sc_put_key(sections, key, sc_take_key(root, key)), "Records");
    }
}

static bool is_no_workplace(const sc_nbt *record) {
    return sc_id_is_among(sc_nbt_text(record, "type", NULL), "unemployed nitwit");
}

static void drop_idle_records(sc_upgrade *upgrade, sc_nbt *records) {
    sc_remove_elements(records, is_no_workplace);
}

static const sc_upgrade_step poi_steps[] = {
    SC_STEP(1946, NULL, gather_sections),
    SC_RENAME_VALUE(2209, NULL, "Sections.*.Records.*.type", "bee_hive", "minecraft:beehive"),
    SC_REMOVE_KEY(2218, NULL, "Sections.*", "Valid"),
    SC_STEP_AT(3097, NULL, "Sections.*.Records", SC_NBT_LIST, drop_idle_records),
    SC_STEP(SC_AFTER_ALL_STEPS, NULL, sc_stamp_data_version),
};

const sc_upgrade_table sc_poi_chunk_upgrades = {.kind = SC_DATA_POI_CHUNK, SC_STEPS(poi_steps)};
