#include "sim/level/experience.h"

#include "sim/level/broadcasts.h"
#include "sim/level/free_position.h"
#include "sim/level/player_state.h"

// Orbs merge only if their ids differ by a multiple of this, so that a heap still looks like one.
enum { ORB_GROUPS = 40 };

// More points than this would make over 4,000 orbs at once.
enum { MAX_AWARD = 10000000 };

bool sc_is_orb_of_group(const sc_entity *entity, int32_t id, int32_t value) {
    return entity->kind == SC_KIND_ORB && !entity->is_removed &&
           ((int64_t)entity->id - id) % ORB_GROUPS == 0 && sc_as_orb(entity)->value == value;
}

sc_entity *sc_spawn_orb(sc_level *level, sc_vec pos, sc_vec direction, int32_t value) {
    sc_entity *orb = sc_entity_spawn(level, SC_ENTITY_EXPERIENCE_ORB, pos);
    orb->yaw = sc_random_float(&orb->random) * 360;
    sc_vec velocity;
    velocity.x = (sc_random_double(&orb->random) * 0.2 - 0.1) * 2;
    velocity.y = sc_random_double(&orb->random) * 0.2 * 2;
    velocity.z = (sc_random_double(&orb->random) * 0.2 - 0.1) * 2;
    if (direction.x * velocity.x + direction.y * velocity.y + direction.z * velocity.z < 0)
        velocity = sc_vec_scale(velocity, -1);
    const sc_box box = orb->box;
    double size =
        ((box.max[0] - box.min[0]) + (box.max[1] - box.min[1]) + (box.max[2] - box.min[2])) / 3;
    sc_entity_set_pos(level, orb,
                      sc_vec_add(pos, sc_vec_scale(sc_vec_normalise(direction), size * 0.5)));
    sc_move_to_free_position(orb, size);
    orb->old_pos = orb->pos;
    orb->velocity = velocity;
    orb->is_random = true;
    sc_as_orb(orb)->value = value;
    return orb;
}

static int32_t largest_orb_within(int32_t points) {
    static const int32_t values[] = {2477, 1237, 617, 307, 149, 73, 37, 17, 7, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        if (points >= values[i])
            return values[i];
    return 1;
}

static bool join_an_orb(sc_level *level, sc_vec pos, int32_t value) {
    int32_t group = sc_random_below(&level->random, ORB_GROUPS);
    SC_EACH_ENTITY (other, level, sc_box_inflate(sc_box_move((sc_box){0}, pos), 0.5)) {
        if (!sc_is_orb_of_group(other, group, value))
            continue;
        sc_as_orb(other)->count = sc_wrap_add32(sc_as_orb(other)->count, 1);
        sc_as_orb(other)->age = 0;
        sc_mark_chunk_dirty(level, other->live_chunk);
        return true;
    }
    return false;
}

void sc_award_experience(sc_level *level, sc_vec pos, sc_vec direction, int32_t points) {
    if (points > MAX_AWARD) {
        sc_note_unsupported(level, sc_pos_at(pos), "dropping over %d experience", MAX_AWARD);
        return;
    }
    while (points > 0) {
        int32_t value = largest_orb_within(points);
        points -= value;
        if (!join_an_orb(level, pos, value))
            sc_spawn_orb(level, pos, direction, value);
    }
}

int32_t sc_points_for_next_level(int32_t level) {
    if (level >= 30)
        return (int32_t)MIN(112 + (level - (int64_t)30) * 9, INT32_MAX);
    return level >= 15 ? 37 + (level - 15) * 5 : 7 + MAX(level, 0) * 2;
}

static int32_t add_saturating(int32_t a, int32_t b) {
    return (int32_t)CLAMP((int64_t)a + b, INT32_MIN, INT32_MAX);
}

// Every fifth level plays a sound, but not twice within five seconds.
void sc_give_levels(sc_entity *player, int32_t levels) {
    sc_experience *experience = &player->player->experience;
    experience->has_changed = true;
    experience->level = add_saturating(experience->level, levels);
    if (experience->level < 0) {
        experience->level = experience->total = 0;
        experience->progress = 0;
    }
    if (levels <= 0 || experience->level % 5 != 0 ||
        experience->chimed_at >= (int64_t)player->ticks - 100)
        return;
    float volume = experience->level > 30 ? 1 : (float)experience->level / 30;
    sc_send_broadcast(player->level, (sc_broadcast){.pos = player->pos,
                                                    .sound = "entity.player.levelup",
                                                    .category = "player",
                                                    .volume = volume * 0.75F,
                                                    .pitch = 1});
    experience->chimed_at = player->ticks;
}

static float points_needed(const sc_experience *experience) {
    return (float)sc_points_for_next_level(experience->level);
}

void sc_give_experience(sc_entity *player, int32_t points) {
    sc_experience *experience = &player->player->experience;
    experience->has_changed = true;
    experience->score = sc_wrap_add32(experience->score, points);
    experience->progress += (float)points / points_needed(experience);
    experience->total = MAX(sc_wrap_add32(experience->total, points), 0);
    while (experience->progress < 0) {
        float owed = experience->progress * points_needed(experience);
        bool has_a_level = experience->level > 0;
        sc_give_levels(player, -1);
        experience->progress = has_a_level ? 1 + owed / points_needed(experience) : 0;
    }
    while (experience->progress >= 1) {
        experience->progress = (experience->progress - 1) * points_needed(experience);
        sc_give_levels(player, 1);
        experience->progress /= points_needed(experience);
    }
}
