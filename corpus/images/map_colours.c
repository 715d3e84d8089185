#include "corpus/images/map_colours.h"

#include "sim/base/random.h"

#include <glib.h>

typedef struct {
    const char *words; // Split at spaces. The rule applies if the name contains any of them.
    uint32_t colour;
} rule;

// The first rule that applies wins, so specific words come before general ones.
static const rule blocks[] = {
    {"coal_ore", 0x25252A},
    {"iron_ore raw_iron", 0xD8AF93},
    {"copper", 0xC5704B},
    {"gold", 0xF5D33C},
    {"diamond", 0x5DECF0},
    {"emerald", 0x17DD62},
    {"lapis", 0x2149B8},
    {"redstone", 0xD21B12},
    {"debris", 0x5E4239},
    {"water bubble_column kelp seagrass", 0x3560C8},
    {"lava fire magma", 0xF2700F},
    {"glowstone shroomlight torch lantern", 0xF7D77B},
    {"cherry_leaves pink", 0xEFA9C8},
    {"pale_oak_leaves pale_moss pale_hanging", 0x8D9787},
    {"red_poplar red_shrub", 0xA8402A},
    {"orange_poplar", 0xC8782A},
    {"yellow_poplar straw_bed", 0xD2B23C},
    {"shelf_mushroom", 0xC08A4C},
    {"spruce_leaves", 0x2F5638},
    {"birch_leaves", 0x6A9440},
    {"leaves vine azalea bamboo cactus lily_pad dripleaf", 0x2E7521},
    {"warped", 0x1A8A80},
    {"crimson nether_wart", 0x8F1620},
    {"leaf_litter dead_bush dry_grass podzol", 0x7D5F33},
    {"grass_block moss_block moss_carpet", 0x76A94C},
    {"grass fern bush sugar_cane sapling", 0x679C40},
    {"snow powder white calcite quartz bone", 0xF1F5F7},
    {"ice", 0x9DBEF5},
    {"red_sand orange", 0xBE6725},
    {"soul", 0x514033},
    {"sand", 0xDBD0A0},
    {"end_stone", 0xDCDF9F},
    {"purpur chorus amethyst purple magenta allium lilac mycelium", 0x9A70B0},
    {"obsidian bedrock black", 0x1E1A26},
    {"sculk", 0x0D2A33},
    {"nether_brick", 0x321A1E},
    {"netherrack", 0x70302E},
    {"deepslate basalt", 0x4B4B51},
    {"poppy red_ rose cinnabar", 0xB8322A},
    {"dandelion sunflower yellow sulfur hay wildflowers", 0xDDC840},
    {"prismarine cyan blue cornflower", 0x4F9AA5},
    {"terracotta granite dripstone bricks", 0x986650},
    {"mud", 0x3F3A3C},
    {"dirt farmland brown", 0x86603F},
    {"log wood planks oak spruce birch jungle acacia mangrove poplar chest", 0x75582F},
    {"diorite", 0xBDBCBD},
    {"clay", 0xA0A6B3},
    {"gravel", 0x857F7D},
    {"tuff", 0x6C6D66},
    {"stone andesite gray", 0x7E7E7E},
};

static const rule biomes[] = {
    {"frozen_ocean frozen_river", 0x8F9FE0},
    {"river", 0x3F76E4},
    {"ocean", 0x24449C},
    {"snowy frozen ice grove", 0xE4EEF2},
    {"beach", 0xEADB9C},
    {"desert", 0xE3B35A},
    {"badlands", 0xC9602A},
    {"savanna", 0xB2A857},
    {"jungle", 0x3FA010},
    {"swamp", 0x4C6F4E},
    {"taiga", 0x2F6656},
    {"cherry", 0xEFA9C8},
    {"crimson nether", 0xA02828},
    {"warped", 0x1A8A80},
    {"dappled", 0xC8782A},
    {"forest garden", 0x2A7A32},
    {"plains meadow", 0x8DB360},
    {"peaks hills shore basalt", 0x85858C},
    {"end", 0xB5B56A},
};

static bool has_any(const char *name, const char *words) {
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    for (char **word = each; *word; word++)
        if (strstr(name, *word))
            return true;
    return false;
}

static uint32_t hashed(const char *name) {
    return (uint32_t)sc_mix_stafford13((uint32_t)sc_string_hash(name)) & 0xFFFFFF;
}

static uint32_t colour_by(const rule *rules, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (has_any(name, rules[i].words))
            return rules[i].colour;
    // This keeps each channel away from both black and white.
    return (hashed(name) & 0x7F7F7F) + 0x404040;
}

uint32_t sc_block_colour(const char *short_name) {
    return colour_by(blocks, G_N_ELEMENTS(blocks), short_name);
}

// The hash varies the low bits of each channel, to tell apart biomes that share a rule.
uint32_t sc_biome_colour(const char *short_name) {
    return colour_by(biomes, G_N_ELEMENTS(biomes), short_name) ^ (hashed(short_name) & 0x1F1F1F);
}
