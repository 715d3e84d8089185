// Many of these rules draw random numbers, and `&&` and `||` skip a draw once the answer is known.
// So the order of the terms in each condition is behaviour.
#include "sim/spawning/spawn_placement.h"

#include "sim/data/light_traits.h"

enum {
    GROUND_EMISSION_LIMIT = 14, // no mob spawns on a block that emits this much light
    ANIMAL_LIGHT_THRESHOLD = 8, // an animal needs more light than this
    SLIME_CHUNK_END_Y = 40,     // in a slime chunk, slimes spawn below this height
    THUNDER_DARKENING = 10,     // what a thunderstorm takes off sky light, for monsters
};

// The constants are the game's. So is the mix of products that wrap at 32 bits with one that does
// not.
bool sc_is_slime_chunk(int64_t seed, sc_chunk_pos chunk) {
    int64_t mixed = (int64_t)sc_wrap_mul32(sc_wrap_mul32(chunk.x, chunk.x), 4987142) +
                    sc_wrap_mul32(chunk.x, 5947611) +
                    (int64_t)sc_wrap_mul32(chunk.z, chunk.z) * 4392871 +
                    sc_wrap_mul32(chunk.z, 389711);
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, sc_wrap_add64(seed, mixed) ^ 987234911);
    return sc_random_below(&random, 10) == 0;
}

bool sc_is_valid_spawn_block(const sc_view *view, sc_state state, sc_entity_type type) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_JACK_O_LANTERN:
    case SC_BLOCK_REDSTONE_LAMP: return true;
    case SC_BLOCK_BEDROCK: return false;
    case SC_BLOCK_ICE:
    case SC_BLOCK_FROSTED_ICE: return type == SC_ENTITY_POLAR_BEAR;
    case SC_BLOCK_MAGMA_BLOCK: return sc_entity_types[type].is_fireproof;
    default: break;
    }
    if (sc_family_of(state) == SC_FAMILY_LEAVES)
        return type == SC_ENTITY_OCELOT || type == SC_ENTITY_PARROT;
    if (!sc_face_sturdy(state, SC_UP) || sc_state_light[state].emission >= GROUND_EMISSION_LIMIT)
        return false;
    return sc_state_has(state, SC_IS_OPAQUE_CUBE) ||
           !(sc_tagged(view, SC_TAG_IMPERMEABLE, state) ||
             sc_family_of(state) == SC_FAMILY_TRAPDOOR ||
             sc_family_of(state) == SC_FAMILY_SCAFFOLDING ||
             g_str_has_suffix(sc_state_info(state)->name, "_grate"));
}

static bool is_dangerous(const sc_view *view, sc_state state, sc_entity_type type) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_CACTUS: return true;
    case SC_BLOCK_WITHER_ROSE: return type != SC_ENTITY_WITHER_SKELETON && type != SC_ENTITY_WITHER;
    case SC_BLOCK_SWEET_BERRY_BUSH: return type != SC_ENTITY_FOX;
    case SC_BLOCK_POWDER_SNOW: return type != SC_ENTITY_STRAY && type != SC_ENTITY_POLAR_BEAR;
    default:
        return !sc_entity_types[type].is_fireproof && (sc_family_of(state) == SC_FAMILY_FIRE ||
                                                       sc_state_is(state, SC_BLOCK_LAVA_CAULDRON) ||
                                                       (sc_family_of(state) == SC_FAMILY_CAMPFIRE &&
                                                        sc_state_test(state, SC_PROPERTY_LIT)));
    }
}

static bool is_valid_empty_block(sc_view *view, sc_pos pos, sc_entity_type type) {
    sc_state state = sc_view_get(view, pos);
    return !sc_state_has(state, SC_IS_FULL_CUBE | SC_IS_SIGNAL_SOURCE | SC_HAS_FLUID) &&
           !sc_tagged(view, SC_TAG_PREVENT_MOB_SPAWNING_INSIDE, state) &&
           !is_dangerous(view, state, type);
}

static sc_fluid_kind fluid_at(sc_view *view, sc_pos pos) {
    return (sc_fluid_kind)sc_state_fluid[sc_view_get(view, pos)].kind;
}

bool sc_is_spawn_position_ok(const sc_spawn_placement *placement, sc_entity_type type, sc_pos pos) {
    sc_view *view = placement->view;
    switch (sc_mob_spawn_info_of(type).placement_type) {
    case SC_NO_RESTRICTIONS: return true;
    case SC_IN_LAVA: return fluid_at(view, pos) == SC_LAVA;
    case SC_IN_WATER:
        return fluid_at(view, pos) == SC_WATER &&
               !sc_state_has(sc_view_beside(view, pos, SC_UP), SC_IS_CONDUCTOR);
    default:
        return is_valid_empty_block(view, pos, type) &&
               sc_is_valid_spawn_block(view, sc_view_beside(view, pos, SC_DOWN), type) &&
               is_valid_empty_block(view, sc_above(pos), type);
    }
}

// One try at spawning.
typedef struct {
    const sc_spawn_placement *placement;
    sc_view *view;
    sc_entity_type type;
    sc_pos pos;
    sc_state below;
    bool is_by_spawner;
    bool ignores_light; // a trial spawner asks for neither darkness nor light
} spawn_attempt;

static int draw(const spawn_attempt *self, int32_t choices) {
    return sc_random_below(self->view->random, choices);
}

static int light(const spawn_attempt *self, sc_light_kind kind) {
    return self->placement->light(self->placement, kind, self->pos);
}

static int brightness(const spawn_attempt *self, int darkening) {
    int sky = light(self, SC_LIGHT_LAYER_SKY) - darkening,
        blocks = light(self, SC_LIGHT_LAYER_BLOCK);
    return MAX(sky, blocks);
}

static int brightness_now(const spawn_attempt *self) {
    return brightness(self, self->placement->sky_darkening);
}

static bool has_trait(const spawn_attempt *self, sc_spawn_trait trait) {
    return self->placement->spawn_settings(self->placement, self->pos)->traits & trait;
}

// Monsters need darkness. Sky light alone fails by chance, the more often the brighter it is. The
// brightness must then be at most a level that is drawn from the dimension's range.
static bool is_dark_enough(const spawn_attempt *self) {
    const sc_dimension_type *dimension = &self->view->dimension;
    if (self->ignores_light)
        return true;
    if (light(self, SC_LIGHT_LAYER_SKY) > draw(self, 32) ||
        light(self, SC_LIGHT_LAYER_BLOCK) > dimension->monster_block_light)
        return false;
    int32_t spread = dimension->monster_light_max - dimension->monster_light_min;
    int here =
        self->placement->is_thundering ? brightness(self, THUNDER_DARKENING) : brightness_now(self);
    return here <= dimension->monster_light_min + (spread ? draw(self, spread + 1) : 0);
}

static bool is_on_valid_block(const spawn_attempt *self) {
    return self->is_by_spawner || sc_is_valid_spawn_block(self->view, self->below, self->type);
}

// A stray looks for the sky from the top of the powder snow that it is in.
static bool sees_sky(const spawn_attempt *self) {
    sc_pos pos = self->pos;
    while (self->type == SC_ENTITY_STRAY &&
           sc_state_is(sc_view_beside(self->view, pos, SC_UP), SC_BLOCK_POWDER_SNOW))
        pos.y++;
    return self->is_by_spawner ||
           self->placement->light(self->placement, SC_LIGHT_LAYER_SKY, pos) == 15;
}

// Slimes spawn on the surface of swamps, by the phase of the moon, and deep in slime chunks.
static bool slime_can_spawn(const spawn_attempt *self) {
    if (self->is_by_spawner)
        return true;
    if (self->pos.y > 50 && self->pos.y < 70 && has_trait(self, SC_HAS_SURFACE_SLIMES) &&
        sc_random_float(self->view->random) < self->placement->slime_chance &&
        brightness_now(self) <= draw(self, 8))
        return is_on_valid_block(self);
    return draw(self, 10) == 0 && self->pos.y < SLIME_CHUNK_END_Y &&
           sc_is_slime_chunk(self->placement->seed, sc_chunk_of(self->pos)) &&
           is_on_valid_block(self);
}

static bool is_over_water(const spawn_attempt *self) {
    return sc_state_fluid[self->below].kind == SC_WATER;
}

// Drowned are common in rivers. Elsewhere they are rarer, and spawn only well below sea level.
static bool drowned_can_spawn(const spawn_attempt *self) {
    if (!self->is_by_spawner && !is_over_water(self))
        return false;
    bool is_dark_water = !self->placement->is_peaceful && is_dark_enough(self) &&
                         (self->is_by_spawner || fluid_at(self->view, self->pos) == SC_WATER);
    if (is_dark_water &&
        (self->is_by_spawner || self->placement->reason == SC_SPAWN_REASON_REINFORCEMENT))
        return true;
    if (has_trait(self, SC_HAS_MORE_DROWNED))
        return draw(self, 15) == 0 && is_dark_water;
    return draw(self, 40) == 0 && self->pos.y < self->placement->sea_level - 5 && is_dark_water;
}

// Guardians are rare in water that is open to the sky.
static bool guardian_can_spawn(const spawn_attempt *self) {
    sc_pos top = {self->pos.x, MAX(self->pos.y, self->placement->sea_level), self->pos.z};
    bool is_open = self->placement->light(self->placement, SC_LIGHT_LAYER_SKY, top) == 15;
    while (is_open && --top.y > self->pos.y) {
        sc_state state = sc_view_get(self->view, top);
        is_open = !sc_state_light[state].dampening || sc_family_of(state) == SC_FAMILY_LIQUID;
    }
    return (draw(self, 20) == 0 || !is_open) && is_over_water(self) &&
           (self->is_by_spawner || fluid_at(self->view, self->pos) == SC_WATER);
}

static bool monster_can_spawn(const spawn_attempt *self) {
    switch (self->type) {
    case SC_ENTITY_HOGLIN:
    case SC_ENTITY_PIGLIN:
    case SC_ENTITY_ZOMBIFIED_PIGLIN: return !sc_state_is(self->below, SC_BLOCK_NETHER_WART_BLOCK);
    case SC_ENTITY_MAGMA_CUBE:
    case SC_ENTITY_SULFUR_CUBE: return true;
    case SC_ENTITY_SLIME: return slime_can_spawn(self);
    case SC_ENTITY_DROWNED: return drowned_can_spawn(self);
    case SC_ENTITY_GUARDIAN:
    case SC_ENTITY_ELDER_GUARDIAN: return guardian_can_spawn(self);
    case SC_ENTITY_GHAST: return draw(self, 20) == 0 && is_on_valid_block(self);
    case SC_ENTITY_PILLAGER:
        return light(self, SC_LIGHT_LAYER_BLOCK) <= 8 && is_on_valid_block(self);
    case SC_ENTITY_BLAZE:
    case SC_ENTITY_BREEZE:
    case SC_ENTITY_ENDERMITE:
    case SC_ENTITY_SILVERFISH:
    case SC_ENTITY_ZOGLIN: return is_on_valid_block(self);
    case SC_ENTITY_CAMEL_HUSK:
    case SC_ENTITY_HUSK:
    case SC_ENTITY_PARCHED:
    case SC_ENTITY_STRAY: return is_dark_enough(self) && is_on_valid_block(self) && sees_sky(self);
    default: return is_dark_enough(self) && is_on_valid_block(self);
    }
}

// Returns the tag of the blocks that an animal spawns on.
static sc_rule_tag spawnable_on_tag(const spawn_attempt *self) {
    switch (self->type) {
    case SC_ENTITY_ARMADILLO: return SC_TAG_ARMADILLO_SPAWNABLE_ON;
    case SC_ENTITY_CAMEL: return SC_TAG_CAMELS_SPAWNABLE_ON;
    case SC_ENTITY_FOX: return SC_TAG_FOXES_SPAWNABLE_ON;
    case SC_ENTITY_FROG: return SC_TAG_FROGS_SPAWNABLE_ON;
    case SC_ENTITY_GOAT: return SC_TAG_GOATS_SPAWNABLE_ON;
    case SC_ENTITY_MOOSHROOM: return SC_TAG_MOOSHROOMS_SPAWNABLE_ON;
    case SC_ENTITY_PARROT: return SC_TAG_PARROTS_SPAWNABLE_ON;
    case SC_ENTITY_RABBIT: return SC_TAG_RABBITS_SPAWNABLE_ON;
    case SC_ENTITY_TURTLE: return SC_TAG_SAND;
    case SC_ENTITY_WOLF: return SC_TAG_WOLVES_SPAWNABLE_ON;
    default:
        return self->type == SC_ENTITY_POLAR_BEAR && has_trait(self, SC_HAS_BEARS_ON_ICE)
                   ? SC_TAG_POLAR_BEARS_SPAWNABLE_ON_ALTERNATE
                   : SC_TAG_ANIMALS_SPAWNABLE_ON;
    }
}

static bool creature_can_spawn(const spawn_attempt *self) {
    if (self->type == SC_ENTITY_OCELOT)
        return draw(self, 3) != 0;
    if (self->type == SC_ENTITY_STRIDER) {
        sc_pos top = sc_above(self->pos);
        while (fluid_at(self->view, top) == SC_LAVA)
            top.y++;
        return sc_state_has(sc_view_get(self->view, top), SC_IS_AIR);
    }
    return sc_tagged(self->view, spawnable_on_tag(self), self->below) &&
           (self->ignores_light || brightness(self, 0) > ANIMAL_LIGHT_THRESHOLD) &&
           (self->type != SC_ENTITY_TURTLE || self->pos.y < self->placement->sea_level + 4);
}

static bool bat_can_spawn(const spawn_attempt *self) {
    return self->pos.y < self->placement->height(self->placement, SC_WORLD_SURFACE, self->pos) &&
           !sc_random_bool(self->view->random) && brightness_now(self) <= draw(self, 4) &&
           sc_tagged(self->view, SC_TAG_BATS_SPAWNABLE_ON, self->below) && is_on_valid_block(self);
}

// Water animals spawn within a band of depths under sea level.
static bool water_animal_can_spawn(const spawn_attempt *self) {
    int32_t depth = self->placement->sea_level - self->pos.y;
    bool is_right_depth =
        self->type == SC_ENTITY_NAUTILUS
            ? depth >= 5 && depth <= 25
            : (depth >= 0 && depth <= 13) || (self->type == SC_ENTITY_TROPICAL_FISH &&
                                              has_trait(self, SC_HAS_DEEP_TROPICAL_FISH));
    return is_right_depth && is_over_water(self) &&
           sc_state_is(sc_view_beside(self->view, self->pos, SC_UP), SC_BLOCK_WATER);
}

static spawn_attempt attempt_at(const sc_spawn_placement *placement, sc_entity_type type,
                                sc_pos pos) {
    bool is_trial = placement->reason == SC_SPAWN_REASON_TRIAL_SPAWNER;
    return (spawn_attempt){placement,
                           placement->view,
                           type,
                           pos,
                           sc_view_beside(placement->view, pos, SC_DOWN),
                           is_trial || placement->reason == SC_SPAWN_REASON_SPAWNER,
                           is_trial};
}

bool sc_passes_spawn_rule(const sc_spawn_placement *placement, sc_entity_type type, sc_pos pos) {
    spawn_attempt self = attempt_at(placement, type, pos);
    sc_mob_spawn_info species = sc_mob_spawn_info_of(type);
    switch (species.category) {
    case SC_MONSTERS:
        // A drowned makes its draw even in peaceful.
        return (!placement->is_peaceful || species.allowed_in_peaceful ||
                type == SC_ENTITY_DROWNED) &&
               monster_can_spawn(&self);
    case SC_CREATURES: return creature_can_spawn(&self);
    case SC_AMBIENT_MOBS: return bat_can_spawn(&self);
    case SC_AXOLOTLS: return sc_tagged(self.view, SC_TAG_AXOLOTLS_SPAWNABLE_ON, self.below);
    case SC_UNDERGROUND_WATER_CREATURES:
        return pos.y <= placement->sea_level - 33 && brightness(&self, 0) == 0 &&
               sc_state_is(sc_view_get(self.view, pos), SC_BLOCK_WATER);
    case SC_MISC_CATEGORY: return true;
    default: return water_animal_can_spawn(&self);
    }
}

sc_box sc_spawn_box(sc_entity_type type, sc_vec at) {
    float scale = type == SC_ENTITY_SLIME || type == SC_ENTITY_MAGMA_CUBE ? 4 : 1,
          half = scale * sc_entity_types[type].width / 2;
    return (sc_box){{at.x - half, at.y, at.z - half},
                    {at.x + half, at.y + scale * sc_entity_types[type].height, at.z + half}};
}

bool sc_is_free_of_blocks(sc_view *view, sc_box box) {
    sc_block_box blocks = sc_blocks_in(box);
    blocks.low.y--; // a fence reaches up into the next block
    SC_EACH_POS (pos, blocks) {
        sc_shape shape = sc_shapes[sc_state_collision[sc_view_get(view, pos)]];
        for (int i = 0; i < shape.box_count; i++)
            if (sc_boxes_intersect(sc_box_move(sc_boxes[shape.first_box + i], sc_corner_of(pos)),
                                   sc_box_inflate(box, -SC_EPSILON)))
                return false;
    }
    return true;
}

float sc_perceived_brightness(const sc_view *view, int light) {
    float share = (float)light / 15, perceived = share / (4 - 3 * share);
    return perceived + view->dimension.ambient_light * (1 - perceived);
}

// Most monsters refuse a place that is more than half lit, and most animals one that is less,
// unless it is on their favourite ground. The game calls this the walk target value.
static bool accepts_light(const spawn_attempt *self, sc_mob_category category) {
    float perceived = sc_perceived_brightness(self->view, brightness_now(self));
    // clang-format off
    switch (self->type) {
    case SC_ENTITY_ENDERMAN: case SC_ENTITY_GHAST: case SC_ENTITY_GUARDIAN: case SC_ENTITY_HOGLIN:
    case SC_ENTITY_MAGMA_CUBE: case SC_ENTITY_PILLAGER: case SC_ENTITY_SLIME:
    case SC_ENTITY_STRIDER: case SC_ENTITY_SULFUR_CUBE: case SC_ENTITY_CREAKING: case SC_ENTITY_WARDEN:
    case SC_ENTITY_PHANTOM: case SC_ENTITY_SHULKER:
        return true;
    default: break;
    }
    // clang-format on
    if (category == SC_MONSTERS)
        return perceived <= 0.5F;
    if (category != SC_CREATURES || perceived >= 0.5F)
        return true;
    sc_rule_tag favourite = SC_TAG_ANIMALS_SPAWNABLE_ON;
    if (self->type == SC_ENTITY_MOOSHROOM)
        favourite = SC_TAG_MOOSHROOMS_SPAWNABLE_ON;
    else if (self->type == SC_ENTITY_TURTLE)
        favourite = SC_TAG_SAND;
    return sc_tagged(self->view, favourite, self->below);
}

bool sc_accepts_light(const sc_spawn_placement *placement, sc_entity_type type, sc_pos pos) {
    spawn_attempt self = attempt_at(placement, type, pos);
    return (type != SC_ENTITY_OCELOT || pos.y >= placement->sea_level) &&
           accepts_light(&self, sc_mob_spawn_info_of(type).category);
}

bool sc_accepts_fluids_in(sc_view *view, sc_entity_type type, sc_box box) {
    sc_pos feet = sc_pos_at(
        sc_vec_of((box.min[0] + box.max[0]) / 2, box.min[1], (box.min[2] + box.max[2]) / 2));
    sc_state below = sc_view_beside(view, feet, SC_DOWN);
    if (type == SC_ENTITY_OCELOT && !sc_state_is(below, SC_BLOCK_GRASS_BLOCK) &&
        sc_family_of(below) != SC_FAMILY_LEAVES)
        return false;
    sc_spawn_placement_type medium = sc_mob_spawn_info_of(type).placement_type;
    if (medium == SC_IN_WATER || medium == SC_IN_LAVA)
        return true;
    sc_block_box blocks = sc_blocks_in(sc_box_inflate(box, -SC_EPSILON));
    SC_EACH_POS (pos, blocks) {
        if (fluid_at(view, pos) != SC_NO_FLUID)
            return false;
    }
    return true;
}

bool sc_passes_mob_spawn_checks(const sc_spawn_placement *placement, sc_entity_type type,
                                sc_vec at) {
    return sc_accepts_light(placement, type, sc_pos_at(at)) &&
           sc_accepts_fluids_in(placement->view, type, sc_spawn_box(type, at));
}
