// Slimes and magma cubes, and what sulfur cubes share with them. A cube's `flag` says that it was
// on the ground in its last tick. Its `phase` is how squashed it looks, which moves toward `speed`.
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/conversion.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/leads.h"
#include "sim/entity/mobs/spawn_rolls.h"

enum { MAX_SIZE = 127, SULFUR_HEALTH_PER_SIZE = 4 };

static void set_size(sc_entity *cube, int32_t wanted) {
    int32_t size = CLAMP(wanted, 1, MAX_SIZE);
    bool is_sulfur = cube->type == SC_ENTITY_SULFUR_CUBE;
    sc_as_mob(cube)->size = size;
    sc_refresh_size(cube);
    sc_set_attribute_base(cube, SC_ATTRIBUTE_MAX_HEALTH,
                          size * (is_sulfur ? SULFUR_HEALTH_PER_SIZE : size));
    sc_set_attribute_base(cube, SC_ATTRIBUTE_MOVEMENT_SPEED, 0.2F + 0.1F * (float)size);
    if (is_sulfur)
        return;
    sc_set_attribute_base(cube, SC_ATTRIBUTE_ATTACK_DAMAGE, size);
    if (cube->type == SC_ENTITY_MAGMA_CUBE)
        sc_set_attribute_base(cube, SC_ATTRIBUTE_ARMOR, size * 3);
    cube->living->experience = size;
}

// A change of size turns it to where its head looks.
void sc_resize_cube(sc_entity *cube, int32_t size) {
    if (size != sc_as_mob(cube)->size)
        sc_face_yaw(cube, cube->living->head_yaw);
    set_size(cube, size);
    sc_set_health(cube, sc_max_health(cube));
}

void sc_cube_start(sc_entity *cube) {
    sc_as_mob(cube)->size = 1;
    // Its move control starts from its yaw, as if that were in radians.
    sc_as_mob(cube)->heading = 180 * cube->living->head_yaw / SC_PI_FLOAT;
}

float sc_cube_scale(const sc_entity *cube) {
    return (float)MAX(sc_as_mob(cube)->size, 1);
}

// The size is read before the attributes and the health, which may then override what it sets.
void sc_cube_read_size(const sc_codec *codec, sc_entity *cube) {
    int32_t size = 0;
    sc_field_int(codec, "Size", SC_NBT_INT, &size);
    set_size(cube, sc_wrap_add32(size, 1));
}

void sc_cube_fields(const sc_codec *codec, sc_entity *cube) {
    sc_mob *self = sc_as_mob(cube);
    if (!codec->is_reading)
        sc_field_int(codec, "Size", SC_NBT_INT, &(int32_t){self->size - 1});
    sc_field_flag(codec, "wasOnGround", &self->flag);
}

static const char *sized_sound(const sc_entity *cube, const char *what) {
    char name[16];
    g_snprintf(name, sizeof name, "%s_small", what);
    if (sc_as_mob(cube)->size > 1)
        return sc_voice_sound(cube, what);
    return cube->type == SC_ENTITY_SULFUR_CUBE ? sc_sound_named("small_sulfur_cube", what)
                                               : sc_voice_sound(cube, name);
}

const char *sc_cube_sound(sc_entity *cube, sc_living_sound sound, const char *usual) {
    if (sound == SC_SOUND_HURT || sound == SC_SOUND_DEATH)
        return sized_sound(cube, sound == SC_SOUND_HURT ? "hurt" : "death");
    return usual;
}

// Each particle of a landing takes two draws.
void sc_cube_land(sc_level *level, sc_entity *cube) {
    sc_mob *self = sc_as_mob(cube);
    self->old_phase = self->phase;
    self->phase += (self->speed - self->phase) * 0.5F;
    if (cube->is_on_ground && !self->flag) {
        sc_random_skip(&cube->random, 2 * sc_to_int(ceilf(cube->width * 2 * 16)));
        sc_entity_sound(cube, sized_sound(cube, "squish"), sc_mob_volume(cube),
                        sc_varied_pitch(cube, 1, 0.2F) / 0.8F);
        self->speed = -0.5F;
    } else if (!cube->is_on_ground && self->flag) {
        self->speed = 1;
    }
    self->flag = cube->is_on_ground;
    self->speed *= cube->type == SC_ENTITY_MAGMA_CUBE ? 0.9F : 0.6F;
}

void sc_cube_split(sc_level *level, sc_entity *cube) {
    int32_t size = sc_as_mob(cube)->size;
    if (size <= 1 || cube->living->health > 0)
        return;
    bool is_sulfur = cube->type == SC_ENTITY_SULFUR_CUBE;
    int32_t count = is_sulfur ? 2 : 2 + sc_random_below(&cube->random, 3);
    float spacing = cube->width / 2;
    sc_drop_lead(cube, true);
    for (int32_t i = 0; i < count; i++) {
        sc_entity *piece = sc_spawn_successor(cube, cube->type);
        int32_t column = i % 2, row = i / 2;
        sc_resize_cube(piece, size / 2);
        sc_entity_set_pos(level, piece,
                          sc_vec_add(cube->pos, sc_vec_of(((float)column - 0.5F) * spacing, 0.5,
                                                          ((float)row - 0.5F) * spacing)));
        piece->old_pos = piece->pos;
        piece->yaw = piece->old_yaw = sc_random_float(&cube->random) * 360;
        if (is_sulfur)
            sc_make_baby(piece);
    }
}

static void finalize(sc_mob_spawn *spawn) {
    sc_finalize_mob(spawn);
    int32_t doublings = sc_random_below(spawn->random, 3);
    if (doublings < 2 && sc_random_float(spawn->random) < 0.5F * spawn->special)
        doublings++;
    sc_resize_cube(spawn->mob, 1 << doublings);
}

static sc_vec seat(const sc_entity *cube, const sc_entity *passenger, sc_vec usual) {
    return sc_vec_of(0, cube->height - 0.015625 * sc_as_mob(cube)->size * cube->living->scale, 0);
}

const sc_mob_rules sc_slime_mob = {SC_MOB_HOOKS,
                                   .living.category = "hostile",
                                   .living.read_first = sc_cube_read_size,
                                   .living.seat = seat,
                                   .living.before_removal = sc_cube_split,
                                   .start = sc_cube_start,
                                   .fields = sc_cube_fields,
                                   .finalize = finalize,
                                   .after_tick = sc_cube_land,
                                   .scale = sc_cube_scale,
                                   .sound = sc_cube_sound};
