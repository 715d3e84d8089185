// Fish and tadpoles. A pufferfish's `size` is how far it has puffed
// up, a salmon's is its own, and a tadpole's `timer` is its age.
//
// Unverified: no capture of the game checks these. The evidence is this project's tests alone.
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/conversion.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/entity/move.h"

enum { DROWNING_AIR = -20, TADPOLE_TICKS = 24000, PATTERNS = 12, PATTERNS_OF_A_SHAPE = 6 };

void sc_swim(sc_level *level, sc_entity *mob, double sinking) {
    sc_move(level, mob, mob->velocity);
    sc_scale_velocity(mob, 0.9, 0.9, 0.9);
    sc_add_velocity(mob, 0, -sinking, 0);
}

void sc_gasp(sc_level *level, sc_entity *mob, int32_t air, bool is_wet, const char *damage_type) {
    mob->air_ticks = is_wet || !sc_is_alive(mob) ? sc_max_air(mob) : MAX(air, DROWNING_AIR) - 1;
    if (mob->air_ticks > DROWNING_AIR)
        return;
    mob->air_ticks = 0;
    sc_entity_hurt(level, mob, 2, sc_damage_of(damage_type));
}

void sc_breathe_water(sc_level *level, sc_entity *mob) {
    int32_t air = mob->air_ticks;
    sc_living_base_tick(level, mob);
    sc_gasp(level, mob, air, sc_is_in_water(mob), "drown");
}

static void swim(sc_level *level, sc_entity *fish) {
    sc_swim(level, fish, 0.005);
}

static void flop(sc_level *level, sc_entity *fish) {
    if (sc_is_in_water(fish) || !fish->is_on_ground || !fish->collision.has_vertical_collision)
        return;
    float x = (sc_random_float(&fish->random) * 2 - 1) * 0.05F;
    sc_add_velocity(fish, x, 0.4F, (sc_random_float(&fish->random) * 2 - 1) * 0.05F);
    fish->is_on_ground = false;
    sc_make_sound(fish, sc_voice_sound(fish, "flop"));
}

static const char *const salmon_sizes[] = {"small", "medium", "large"};

static void start(sc_entity *fish) {
    sc_as_mob(fish)->size = fish->type == SC_ENTITY_SALMON;
}

static void fields(const sc_codec *codec, sc_entity *fish) {
    int32_t *size = &sc_as_mob(fish)->size;
    if (fish->type == SC_ENTITY_PUFFERFISH)
        sc_field_int(codec, "PuffState", SC_NBT_INT, size);
    for (int32_t i = 0; fish->type == SC_ENTITY_SALMON && i < 3; i++)
        if (strcmp(sc_nbt_text(codec->tag, "type", "medium"), salmon_sizes[i]) == 0)
            *size = i;
    *size = CLAMP(*size, 0, 2);
}

static float scale(const sc_entity *fish) {
    static const float puffed[] = {0.5F, 0.7F, 1}, salmon[] = {0.5F, 1, 1.5F};
    if (fish->type == SC_ENTITY_PUFFERFISH)
        return puffed[sc_as_mob(fish)->size];
    return fish->type == SC_ENTITY_SALMON ? salmon[sc_as_mob(fish)->size] : 1;
}

// The shape is in the lowest byte, and then come the pattern of that shape and the two colours.
static int32_t pack_variant(int pattern, int base, int stripes) {
    return pattern / PATTERNS_OF_A_SHAPE | pattern % PATTERNS_OF_A_SHAPE << 8 | base << 16 |
           stripes << 24;
}

// Nine schools in ten are of a common kind. A fish of any other kind spawns alone.
static void roll_tropical_fish(sc_mob_spawn *spawn) {
    static const uint8_t common[][3] = {
        {7, 1, 7},  {6, 7, 7},  {6, 7, 11},  {11, 0, 7}, {1, 11, 7}, {0, 1, 0},
        {5, 6, 3},  {9, 10, 4}, {11, 0, 14}, {5, 0, 4},  {8, 0, 7},  {11, 0, 1},
        {3, 9, 6},  {4, 5, 3},  {10, 14, 0}, {2, 7, 14}, {9, 14, 0}, {6, 0, 4},
        {0, 14, 0}, {1, 7, 0},  {3, 9, 4},   {6, 4, 4}};
    sc_spawn_group *school = spawn->group;
    if (sc_start_group(spawn, SC_NO_BABIES)) {
        school->is_full = sc_random_float(spawn->random) >= 0.9F;
        if (school->is_full) {
            int pattern = sc_random_below(spawn->random, PATTERNS);
            int base = sc_random_below(spawn->random, 16);
            school->choices[0] = pack_variant(pattern, base, sc_random_below(spawn->random, 16));
        } else {
            const uint8_t *kind = common[sc_random_below(spawn->random, G_N_ELEMENTS(common))];
            school->choices[0] = pack_variant(kind[0], kind[1], kind[2]);
        }
    }
    sc_keep_integer(sc_entity_data(spawn->mob), "Variant", SC_NBT_INT, school->choices[0]);
}

static void finalize(sc_mob_spawn *spawn) {
    sc_entity *fish = spawn->mob;
    sc_finalize_mob(spawn);
    if (fish->type == SC_ENTITY_TROPICAL_FISH)
        roll_tropical_fish(spawn);
    if (fish->type != SC_ENTITY_SALMON)
        return;
    int32_t roll = sc_random_below(&fish->random, 95);
    sc_as_mob(fish)->size = (roll >= 30) + (roll >= 80);
    sc_keep_text(sc_entity_data(fish), "type", salmon_sizes[sc_as_mob(fish)->size]);
    sc_refresh_size(fish);
}

static void sting(sc_level *level, sc_entity *fish, sc_entity *victim) {
    int32_t puff = fish->type == SC_ENTITY_PUFFERFISH ? sc_as_mob(fish)->size : 0;
    if (puff && sc_entity_hurt(level, victim, (float)(1 + puff), sc_damage_by("mob_attack", fish)))
        sc_add_effect(victim, (sc_effect){.type = SC_EFFECT_POISON, .ticks = 60 * puff});
}

static void sting_mobs(sc_level *level, sc_entity *fish) {
    if (fish->type != SC_ENTITY_PUFFERFISH || !sc_as_mob(fish)->size || !sc_is_alive(fish))
        return;
    SC_EACH_ENTITY (other, level, sc_box_inflate(fish->box, 0.3)) {
        if (sc_is_mob(other) && sc_is_alive(other) &&
            !sc_entity_type_is_in(other, "not_scary_for_pufferfish"))
            sting(level, fish, other);
    }
}

#define FISH_HOOKS                                                                                 \
    SC_SWIMMER_HOOKS, .living.base_tick = sc_breathe_water, .living.travel_in_water = swim,        \
                      .before_step = flop

const sc_mob_rules sc_fish_mob = {FISH_HOOKS,
                                  .living.player_touch = sting,
                                  .start = start,
                                  .fields = fields,
                                  .finalize = finalize,
                                  .after_step = sting_mobs,
                                  .interact = sc_catch_in_bucket,
                                  .scale = scale};

static void tadpole_fields(const sc_codec *codec, sc_entity *tadpole) {
    sc_field_int(codec, "Age", SC_NBT_INT, &sc_as_mob(tadpole)->timer);
    if (sc_view_has_change(&tadpole->level->view, SC_AGE_LOCKS))
        sc_field_flag(codec, "AgeLocked", &sc_as_mob(tadpole)->is_age_locked);
}

static void grow_by(sc_level *level, sc_entity *tadpole, int32_t ticks) {
    sc_mob *self = sc_as_mob(tadpole);
    self->timer = sc_wrap_add32(self->timer, self->is_age_locked ? 0 : ticks);
    sc_entity *frog =
        self->timer >= TADPOLE_TICKS ? sc_convert_mob(tadpole, SC_ENTITY_FROG, 0) : NULL;
    if (!frog)
        return;
    sc_finalize_spawn(level, frog, SC_SPAWN_REASON_CONVERSION);
    frog->living->is_persistent = true;
    sc_entity_sound(tadpole, "entity.tadpole.grow_up", 0.15F, 1);
}

static void grow(sc_level *level, sc_entity *tadpole) {
    grow_by(level, tadpole, 1);
}

static bool feed_tadpole(sc_level *level, sc_entity *tadpole, const sc_click *click) {
    if (!sc_holds_food(tadpole, click) || sc_as_mob(tadpole)->is_age_locked)
        return sc_catch_in_bucket(level, tadpole, click);
    sc_use_up_held(click);
    grow_by(level, tadpole,
            20 * sc_feeding_seconds(TADPOLE_TICKS - (int64_t)MAX(sc_as_mob(tadpole)->timer, 0)));
    return true;
}

static bool never(const sc_entity *tadpole, bool usual) {
    return false;
}

const sc_mob_rules sc_tadpole_mob = {FISH_HOOKS, .living.drops_experience = never,
                                     .fields = tadpole_fields, .after_step = grow,
                                     .interact = feed_tadpole};
