#include "sim/data/upgrades/chunks/old_blocks.h"

#include "sim/data/identifier.h"
#include "sim/data/upgrades/steps.h"

enum { SECTIONS = 16, SECTION_BLOCKS = 4096, COLUMNS = 256 };

// The blocks from y = 0 to 255, by their index, which has y in its highest bits and x in its
// lowest.
typedef struct {
    struct {
        const sc_nbt **states;
        size_t state_count;
        sc_packed_array indices;
    } sections[SECTIONS];
} old_blocks;

int sc_block_index_bits(const sc_nbt *palette) {
    return MAX((int)g_bit_storage(MAX(palette->count, 2) - 1), 4);
}

static old_blocks blocks_of(sc_upgrade *upgrade, const sc_nbt *level) {
    old_blocks all = {0};
    SC_NBT_EACH (tag, sc_nbt_get(level, "Sections", SC_NBT_LIST)) {
        int64_t y = sc_nbt_integer(tag, "Y", 0);
        const sc_nbt *palette = sc_nbt_get(tag, "Palette", SC_NBT_LIST);
        if (y < 0 || y >= SECTIONS || !palette)
            continue;
        __auto_type section = &all.sections[y];
        section->states = SC_ARENA_NEW(upgrade->arena, const sc_nbt *, palette->count + 1);
        section->state_count = 0;
        SC_NBT_EACH (state, palette) {
            section->states[section->state_count++] = state;
        }
        section->indices = sc_packed_array_of(upgrade, sc_nbt_child(tag, "BlockStates"),
                                              SECTION_BLOCKS, sc_block_index_bits(palette));
    }
    return all;
}

// Returns NULL where the chunk stores nothing, which is air.
static const sc_nbt *state_at(const old_blocks *all, size_t index) {
    if (index / SECTION_BLOCKS >= SECTIONS)
        return NULL;
    __auto_type section = &all->sections[index / SECTION_BLOCKS];
    uint16_t value = sc_packed_value(section->indices, index % SECTION_BLOCKS);
    return section->indices.longs && value < section->state_count ? section->states[value] : NULL;
}

static const char *name_of(const sc_nbt *state) {
    return sc_nbt_text(state, "Name", "minecraft:air");
}

void sc_split_trapped_chests(sc_upgrade *upgrade, sc_nbt *level) {
    old_blocks all = blocks_of(upgrade, level);
    SC_NBT_EACH_TO_EDIT (entity, sc_nbt_child_to_edit(level, "TileEntities")) {
        size_t index = (size_t)(uint32_t)sc_nbt_integer(entity, "y", 0) << 8 |
                       (size_t)(sc_nbt_integer(entity, "z", 0) & 15) << 4 |
                       (size_t)(sc_nbt_integer(entity, "x", 0) & 15);
        if (sc_names_vanilla(name_of(state_at(&all, index)), "trapped_chest"))
            sc_put_string(upgrade, entity, "id", "minecraft:trapped_chest");
    }
}

static const char *fluid_of(const sc_nbt *state) {
    const sc_nbt *properties = sc_nbt_child(state, "Properties");
    bool is_source = strcmp(sc_nbt_text(properties, "level", "0"), "0") == 0;
    if (sc_names_vanilla(name_of(state), "water"))
        return is_source ? "minecraft:water" : "minecraft:flowing_water";
    if (sc_names_vanilla(name_of(state), "lava"))
        return is_source ? "minecraft:lava" : "minecraft:flowing_lava";
    bool is_wet =
        strcmp(sc_nbt_text(properties, "waterlogged", ""), "true") == 0 ||
        sc_id_is_among(name_of(state), "bubble_column kelp kelp_plant seagrass tall_seagrass");
    return is_wet ? "minecraft:water" : "minecraft:empty";
}

// `places` has a list for each section, of shorts with x, y and z in four bits from the low end.
static sc_nbt *ticks_at(sc_upgrade *upgrade, const sc_nbt *level, const sc_nbt *places,
                        const char *(*type_of)(const sc_nbt *state)) {
    old_blocks all = blocks_of(upgrade, level);
    SC_AUTO SC_LIST(sc_nbt *) ticks = {0};
    int64_t bottom = 0;
    SC_NBT_EACH (section, places) {
        SC_NBT_EACH (place, section) {
            // No chunk can have more, and each takes far more memory than it did.
            if (ticks.count == (size_t)SECTIONS * SECTION_BLOCKS)
                break;
            int64_t packed = place->type == SC_NBT_SHORT ? place->integer & 4095 : 0,
                    x = packed & 15, y = bottom + (packed >> 4 & 15), z = packed >> 8;
            sc_nbt *tick = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
            sc_put_string(upgrade, tick, "i",
                          type_of(state_at(&all, (size_t)(y << 8 | z << 4 | x))));
            sc_put_integer(upgrade, tick, "x", SC_NBT_INT,
                           (int64_t)(int32_t)sc_nbt_integer(level, "xPos", 0) * 16 + x);
            sc_put_integer(upgrade, tick, "y", SC_NBT_INT, y);
            sc_put_integer(upgrade, tick, "z", SC_NBT_INT,
                           (int64_t)(int32_t)sc_nbt_integer(level, "zPos", 0) * 16 + z);
            sc_put_integer(upgrade, tick, "t", SC_NBT_INT, 0);
            sc_put_integer(upgrade, tick, "p", SC_NBT_INT, 0);
            SC_PUSH(ticks, tick);
        }
        bottom += 16;
    }
    sc_nbt *list = sc_nbt_new(upgrade->arena, SC_NBT_LIST);
    for (size_t i = ticks.count; i-- > 0;)
        sc_nbt_prepend(list, ticks.items[i]);
    return list;
}

void sc_name_unfinished_ticks(sc_upgrade *upgrade, sc_nbt *level) {
    const sc_nbt *blocks = sc_take_key(level, "ToBeTicked"),
                 *fluids = sc_take_key(level, "LiquidsToBeTicked");
    if (!sc_nbt_child(level, "TileTicks"))
        sc_put_key(level, "TileTicks", ticks_at(upgrade, level, blocks, name_of));
    if (!sc_nbt_child(level, "LiquidTicks"))
        sc_put_key(level, "LiquidTicks", ticks_at(upgrade, level, fluids, fluid_of));
}

// The blocks that a chunk could have before it was decorated.
#define BARE_TERRAIN                                                                               \
    "air cave_air water lava bedrock stone calcite gravel dirt coarse_dirt grass_block podzol "    \
    "mycelium sand sandstone red_sand red_sandstone terracotta orange_terracotta "                 \
    "white_terracotta ice packed_ice snow_block powder_snow netherrack basalt blackstone "         \
    "soul_sand soul_soil crimson_nylium warped_nylium nether_wart_block warped_wart_block "        \
    "end_stone"

void sc_fit_status_to_blocks(sc_upgrade *upgrade, sc_nbt *level) {
    const char *status = sc_nbt_text(level, "Status", "empty");
    if (!sc_id_is_among(status, "empty structure_starts structure_references biomes noise"))
        return;
    bool has_terrain = false, has_features = false;
    SC_NBT_EACH (section, sc_nbt_child(level, "Sections")) {
        SC_NBT_EACH (state, sc_nbt_child(section, "Palette")) {
            has_terrain |= !sc_names_vanilla(name_of(state), "air");
            has_features |= !sc_id_is_among(name_of(state), BARE_TERRAIN);
        }
    }
    if (has_terrain)
        status = has_features ? "liquid_carvers" : "noise";
    else if (sc_names_vanilla(status, "biomes"))
        status = "structure_references";
    sc_put_string(upgrade, level, "Status", status);
}

// The columns with a hole in the floor stay empty below it. They are saved as a Java BitSet, which
// has no zeros at its end.
void sc_mark_for_deepening(sc_upgrade *upgrade, sc_nbt *level) {
    const char *status = sc_nbt_text(level, "Status", "empty");
    old_blocks all = blocks_of(upgrade, level);
    int64_t holes[COLUMNS / 64] = {0};
    size_t length = 0, hole_count = 0;
    bool has_bedrock = sc_names_vanilla(status, "noise");
    for (size_t i = 0; i < COLUMNS; i++) {
        const char *name = name_of(state_at(&all, i));
        has_bedrock |= sc_names_vanilla(name, "bedrock");
        if (sc_names_vanilla(name, "air")) {
            holes[i / 64] |= (int64_t)(1ULL << i % 64);
            length = i / 64 + 1;
            hole_count++;
        }
    }
    if (!has_bedrock || hole_count == COLUMNS || sc_names_vanilla(status, "empty"))
        return;
    sc_nbt *mark = sc_ensure_key(upgrade, level, "below_zero_retrogen", SC_NBT_COMPOUND);
    sc_put_string(upgrade, mark, "target_status",
                  sc_names_vanilla(status, "full") ? "heightmaps" : status);
    sc_put_key(mark, "missing_bedrock",
               sc_nbt_new_array(upgrade->arena, SC_NBT_LONG_ARRAY, holes, length));
    sc_put_string(upgrade, level, "Status", "empty");
}
