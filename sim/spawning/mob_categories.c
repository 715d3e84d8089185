#include "sim/spawning/mob_categories.h"

const sc_mob_category_info sc_mob_categories[SC_MOB_CATEGORIES] = {
    {"monster", 70, 128},
    {"creature", 10, 128},
    {"ambient", 15, 128},
    {"axolotls", 5, 128},
    {"underground_water_creature", 5, 128},
    {"water_creature", 5, 128},
    {"water_ambient", 20, 64}};

static sc_mob_category category_of(sc_entity_type type) {
    // clang-format off
    switch (type) {
    case SC_ENTITY_BAT: return SC_AMBIENT_MOBS;
    case SC_ENTITY_AXOLOTL: return SC_AXOLOTLS;
    case SC_ENTITY_GLOW_SQUID: return SC_UNDERGROUND_WATER_CREATURES;
    case SC_ENTITY_DOLPHIN: case SC_ENTITY_NAUTILUS: case SC_ENTITY_SQUID:
        return SC_WATER_CREATURES;
    case SC_ENTITY_COD: case SC_ENTITY_PUFFERFISH: case SC_ENTITY_SALMON:
    case SC_ENTITY_TROPICAL_FISH:
        return SC_WATER_AMBIENT_MOBS;
    case SC_ENTITY_ARMOR_STAND: case SC_ENTITY_MANNEQUIN: case SC_ENTITY_COPPER_GOLEM:
    case SC_ENTITY_IRON_GOLEM: case SC_ENTITY_SNOW_GOLEM: case SC_ENTITY_VILLAGER:
        return SC_MISC_CATEGORY;
    case SC_ENTITY_ALLAY: case SC_ENTITY_ARMADILLO: case SC_ENTITY_BEE: case SC_ENTITY_CAMEL:
    case SC_ENTITY_CAT: case SC_ENTITY_CHICKEN: case SC_ENTITY_COW: case SC_ENTITY_DONKEY:
    case SC_ENTITY_FOX: case SC_ENTITY_FROG: case SC_ENTITY_GOAT: case SC_ENTITY_HAPPY_GHAST:
    case SC_ENTITY_HORSE: case SC_ENTITY_LLAMA: case SC_ENTITY_MOOSHROOM: case SC_ENTITY_MULE:
    case SC_ENTITY_OCELOT: case SC_ENTITY_PANDA: case SC_ENTITY_PARROT: case SC_ENTITY_PIG:
    case SC_ENTITY_POLAR_BEAR: case SC_ENTITY_RABBIT: case SC_ENTITY_SHEEP:
    case SC_ENTITY_SKELETON_HORSE: case SC_ENTITY_SNIFFER: case SC_ENTITY_STRIDER:
    case SC_ENTITY_TADPOLE: case SC_ENTITY_TRADER_LLAMA: case SC_ENTITY_TURTLE:
    case SC_ENTITY_WANDERING_TRADER: case SC_ENTITY_WOLF:
        return SC_CREATURES;
    default: return sc_entity_types[type].kind == SC_KIND_LIVING ? SC_MONSTERS : SC_MISC_CATEGORY;
    }
    // clang-format on
}

static sc_spawn_placement_type placement_type_of(sc_entity_type type, sc_mob_category category) {
    // clang-format off
    switch (type) {
    case SC_ENTITY_STRIDER: return SC_IN_LAVA;
    case SC_ENTITY_DROWNED: case SC_ENTITY_GUARDIAN: case SC_ENTITY_ELDER_GUARDIAN:
        return SC_IN_WATER;
    case SC_ENTITY_ALLAY: case SC_ENTITY_BEE: case SC_ENTITY_EVOKER: case SC_ENTITY_FOX:
    case SC_ENTITY_ILLUSIONER: case SC_ENTITY_PANDA: case SC_ENTITY_PHANTOM:
    case SC_ENTITY_PIGLIN_BRUTE: case SC_ENTITY_SHULKER: case SC_ENTITY_SNIFFER:
    case SC_ENTITY_TADPOLE: case SC_ENTITY_TRADER_LLAMA: case SC_ENTITY_VEX:
    case SC_ENTITY_VINDICATOR: case SC_ENTITY_WARDEN: case SC_ENTITY_ZOMBIE_NAUTILUS:
        return SC_NO_RESTRICTIONS;
    default: return category >= SC_AXOLOTLS && category <= SC_WATER_AMBIENT_MOBS ? SC_IN_WATER : SC_ON_GROUND;
    }
    // clang-format on
}

static int32_t max_cluster_size_of(sc_entity_type type) {
    // clang-format off
    switch (type) {
    case SC_ENTITY_GHAST: case SC_ENTITY_HAPPY_GHAST: case SC_ENTITY_PILLAGER: return 1;
    case SC_ENTITY_SALMON: return 5;
    case SC_ENTITY_CAMEL: case SC_ENTITY_CAMEL_HUSK: case SC_ENTITY_DONKEY: case SC_ENTITY_HORSE:
    case SC_ENTITY_LLAMA: case SC_ENTITY_MULE: case SC_ENTITY_SKELETON_HORSE:
    case SC_ENTITY_TRADER_LLAMA: case SC_ENTITY_ZOMBIE_HORSE:
        return 6;
    case SC_ENTITY_COD: case SC_ENTITY_PUFFERFISH: case SC_ENTITY_TADPOLE:
    case SC_ENTITY_TROPICAL_FISH: case SC_ENTITY_WOLF:
        return 8;
    default: return 4;
    }
    // clang-format on
}

sc_mob_spawn_info sc_mob_spawn_info_of(sc_entity_type type) {
    sc_mob_category category = category_of(type);
    bool is_persistent_category = category == SC_CREATURES || category == SC_MISC_CATEGORY;
    bool is_shulker_or_dragon = type == SC_ENTITY_SHULKER || type == SC_ENTITY_ENDER_DRAGON;
    return (sc_mob_spawn_info){
        .category = category,
        .placement_type = placement_type_of(type, category),
        .max_cluster_size = max_cluster_size_of(type),
        .spawns_far_away =
            is_persistent_category || type == SC_ENTITY_PILLAGER || type == SC_ENTITY_SHULKER,
        .allowed_in_peaceful = category != SC_MONSTERS || is_shulker_or_dragon ||
                               type == SC_ENTITY_PIGLIN || type == SC_ENTITY_HOGLIN ||
                               type == SC_ENTITY_ZOMBIE_HORSE || type == SC_ENTITY_CAMEL_HUSK ||
                               type == SC_ENTITY_ZOMBIE_NAUTILUS,
        .persists_far_away = is_persistent_category || is_shulker_or_dragon ||
                             type == SC_ENTITY_WITHER || type == SC_ENTITY_WARDEN};
}
