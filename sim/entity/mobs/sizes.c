// The sizes of mobs. Most babies have one of their own, and the others are half an adult's.
//
// Unverified: no capture of the game shows a size. They rest on other implementations.
#include "sim/entity/mobs/mob.h"

// A member that is 0 is that of the adult times `scale`, which is a half unless it is given.
typedef struct {
    sc_dimensions size;
    float scale;
} baby_size;

static const baby_size baby_sizes[SC_ENTITY_COUNT] = {
    [SC_ENTITY_ARMADILLO] = {.scale = 0.6F},
    [SC_ENTITY_AXOLOTL] = {.size = {0.375F, 0.21F, 0.09375F, 0.1875F, 0}},
    [SC_ENTITY_CAMEL] = {.scale = 0.6F},
    [SC_ENTITY_CAT] = {.size = {0.3F, 0.35F, 0.34375F, 0.3125F, 0}},
    [SC_ENTITY_CHICKEN] = {.size = {0.3F, 0.4F, 0.28125F, 0.375F, 0}},
    [SC_ENTITY_COW] = {.size = {0.45F, 0.7F, 0.69F, 0.75F, 0}},
    [SC_ENTITY_DOLPHIN] = {.scale = 0.65F},
    [SC_ENTITY_DROWNED] = {.size = {0.49F, 0.98F, 0.775F, 0.98F, 0.1875F}},
    [SC_ENTITY_FOX] = {{.eye_height = 0.34375F, .seat_height = 0.375F}, 0.6F},
    [SC_ENTITY_GLOW_SQUID] = {.size = {0.5F, 0.5F, 0.37F, 0.5F, 0}},
    [SC_ENTITY_HAPPY_GHAST] = {{.eye_height = 0.46875F}, 0.2375F},
    [SC_ENTITY_HOGLIN] = {.size = {0.75F, 0.85F, 0.625F, 0.875F, 0}},
    [SC_ENTITY_HORSE] = {.scale = 0.7F},
    [SC_ENTITY_HUSK] = {.size = {0.49F, 0.98F, 0.825F, 0.98F, 0.1875F}},
    [SC_ENTITY_MOOSHROOM] = {.size = {0.45F, 0.7F, 0.69F, 0.75F, 0}},
    [SC_ENTITY_NAUTILUS] = {.size = {.seat_height = 0.5F}},
    [SC_ENTITY_OCELOT] = {.size = {0.3F, 0.35F, 0.34375F, 0.3125F, 0}},
    [SC_ENTITY_PANDA] = {.size = {.eye_height = 0.28125F}},
    [SC_ENTITY_PIG] = {.size = {0.45F, 0.45F, 0.40625F, 0.5F, 0}},
    [SC_ENTITY_PIGLIN] = {.size = {0.49F, 0.98F, 0.78F, 0.98F, 0.1875F}},
    [SC_ENTITY_POLAR_BEAR] = {.size = {0.7F, 0.7F, 0.34375F, 0.625F, 0}},
    [SC_ENTITY_RABBIT] = {.size = {0.24F, 0.4F, 0.39F, 0.4F, 0}},
    [SC_ENTITY_SHEEP] = {.size = {0.45F, 0.65F, 0.65625F, 0.5625F, 0}},
    [SC_ENTITY_SKELETON_HORSE] = {.scale = 0.7F},
    [SC_ENTITY_SQUID] = {.size = {0.5F, 0.5F, 0.37F, 0.5F, 0}},
    [SC_ENTITY_STRIDER] = {.size = {0.45F, 0.85F, 0.4375F, 0.65625F, 0}},
    [SC_ENTITY_TURTLE] = {.scale = 0.3F},
    [SC_ENTITY_VILLAGER] = {.size = {0.49F, 0.98F, 0.63F, 0.98F, 0}},
    [SC_ENTITY_WOLF] = {.size = {0.3F, 0.425F, 0.34375F, 0.4375F, 0}},
    [SC_ENTITY_ZOGLIN] = {.size = {0.75F, 0.85F, 0.625F, 0.875F, 0}},
    [SC_ENTITY_ZOMBIE] = {.size = {0.49F, 0.98F, 0.775F, 0.98F, 0.1875F}},
    [SC_ENTITY_ZOMBIE_HORSE] = {.scale = 0.7F},
    [SC_ENTITY_ZOMBIE_VILLAGER] = {.size = {0.49F, 0.98F, 0.67F, 0.98F, 0.125F}},
    [SC_ENTITY_ZOMBIFIED_PIGLIN] = {.size = {0.49F, 0.98F, 0.78F, 0.98F, 0.1875F}},
};

static float either(float own, float scaled) {
    return own != 0 ? own : scaled;
}

sc_dimensions sc_mob_dimensions(const sc_entity *mob, sc_dimensions usual) {
    const sc_entity_info *info = &sc_entity_types[mob->type];
    sc_dimensions adult = {info->width, info->height, info->eye_height, info->seat_height,
                           info->rider_drop};
    if (sc_mob_hooks(mob)->scale)
        return sc_scale_dimensions(adult, sc_mob_hooks(mob)->scale(mob));
    if (!sc_is_baby(mob))
        return usual;
    const baby_size *baby = &baby_sizes[mob->type];
    sc_dimensions scaled = sc_scale_dimensions(adult, either(baby->scale, 0.5F)), own = baby->size;
    return (sc_dimensions){either(own.width, scaled.width), either(own.height, scaled.height),
                           either(own.eye_height, scaled.eye_height),
                           either(own.seat_height, scaled.seat_height),
                           either(own.rider_drop, scaled.rider_drop)};
}
