#include "sim/blocks/building/sleeping.h"

#include "sim/level/living/living_rules.h"
#include "sim/level/players.h"
#include "sim/level/sky.h"
#include "sim/world/suffocation.h"

enum { DEEP_SLEEP_TICKS = 100, DAY_TICKS = 24000, DARK_ENOUGH = 4 };

static double top_of(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    double top = -INFINITY;
    bool is_passed_through =
        sc_tagged(&level->view, SC_TAG_CLIMBABLE, state) ||
        (sc_family_of(state) == SC_FAMILY_TRAPDOOR && sc_state_test(state, SC_PROPERTY_OPEN));
    for (int i = 0; i < shape.box_count && !is_passed_through; i++)
        top = fmax(top, sc_boxes[shape.first_box + i].max[SC_Y]);
    return top;
}

static bool is_harmful(sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_LAVA:
    case SC_BLOCK_MAGMA_BLOCK:
    case SC_BLOCK_LAVA_CAULDRON:
    case SC_BLOCK_WITHER_ROSE:
    case SC_BLOCK_SWEET_BERRY_BUSH:
    case SC_BLOCK_CACTUS:
    case SC_BLOCK_POWDER_SNOW: return true;
    default:
        return sc_family_of(state) == SC_FAMILY_FIRE ||
               (sc_family_of(state) == SC_FAMILY_CAMPFIRE && sc_state_test(state, SC_PROPERTY_LIT));
    }
}

static bool leads_away(sc_level *level, sc_pos pos) {
    return sc_is_in_tag(level->server->packs, "block",
                        sc_state_info(sc_get_block(level, pos))->name, "invalid_spawn_inside",
                        &level->error);
}

bool sc_find_standing_place(sc_level *level, sc_pos pos, bool avoids_harm, sc_vec *found) {
    const sc_entity_info *type = &sc_entity_types[SC_ENTITY_PLAYER];
    double floor = top_of(level, pos);
    if (isinf(floor))
        floor = top_of(level, sc_below(pos)) - 1;
    if (floor < 0 || floor >= 1 || leads_away(level, pos) || leads_away(level, sc_above(pos)) ||
        (avoids_harm && (is_harmful(sc_get_block(level, pos)) ||
                         (floor <= 0 && is_harmful(sc_get_beside(level, pos, SC_DOWN))))))
        return false;
    *found = sc_vec_add(sc_bottom_centre_of(pos), sc_vec_of(0, floor, 0));
    level->obstacles.count = 0;
    level->rules.block_obstacles(
        level, &(sc_entity){.level = level, .pos = *found},
        sc_column_box(pos, type->width * 16, floor * 16, (floor + type->height) * 16),
        SC_DIRECTIONS);
    return level->obstacles.count == 0;
}

bool sc_find_beside_bed(sc_level *level, sc_pos head, sc_direction facing, float yaw,
                        sc_vec *found) {
    // Steps to the side and toward the head: all the way round the bed, and then on top of it.
    static const int steps[][2] = {{1, 0},  {1, -1}, {1, -2}, {0, -2}, {-1, -2}, {-1, -1},
                                   {-1, 0}, {-1, 1}, {0, 1},  {1, 1},  {0, 0},   {0, -1}};
    enum { AROUND = 10, PLACES = G_N_ELEMENTS(steps) };
    sc_direction side = sc_clockwise(facing);
    sc_vec way = sc_vec_toward(side, 1);
    float angle = yaw * SC_RADIANS_PER_DEGREE;
    if (way.x * -sc_sin(angle) + way.z * sc_cos(angle) > 0)
        side = sc_opposite(side);
    // From a bunk bed, the ring below comes before the top.
    int lower = sc_family_of(sc_get_beside(level, head, SC_DOWN)) == SC_FAMILY_BED ? AROUND : 0;
    for (int i = 0; i < 2 * (PLACES + lower); i++) {
        int place = i % (PLACES + lower), step = place >= AROUND ? place - lower : place;
        sc_pos pos = sc_step_by(sc_step_by(head, side, steps[step][0]), facing, steps[step][1]);
        pos.y -= place >= AROUND && place < AROUND + lower;
        if (sc_find_standing_place(level, pos, i < PLACES + lower, found))
            return true;
    }
    return false;
}

float sc_yaw_toward(sc_vec from, sc_pos pos) {
    sc_vec way = sc_vec_normalise(sc_vec_subtract(sc_bottom_centre_of(pos), from));
    return (float)sc_wrap_degrees(sc_atan2(way.z, way.x) * SC_DEGREES_PER_RADIAN - 90);
}

static bool is_near(const sc_entity *player, sc_pos pos) {
    sc_vec apart = sc_vec_subtract(player->pos, sc_bottom_centre_of(pos));
    return fabs(apart.x) <= 3 && fabs(apart.y) <= 2 && fabs(apart.z) <= 3;
}

static bool is_night(const sc_level *level) {
    return sc_sky_darkening(level) >= DARK_ENOUGH;
}

// Zombified piglins count only when they are angry, which without AI they never are.
static bool has_monsters_near(sc_level *level, sc_pos head) {
    sc_box near = sc_box_grow(sc_box_move((sc_box){0}, sc_bottom_centre_of(head)), 8, 5, 8);
    SC_EACH_ENTITY (entity, level, near) {
        if (entity->living && entity->living->rules->is_monster &&
            entity->type != SC_ENTITY_ZOMBIFIED_PIGLIN)
            return true;
    }
    return false;
}

void sc_use_bed(sc_level *level, sc_entity *player, sc_pos head, sc_state state) {
    sc_pos foot = sc_step(head, sc_opposite(sc_facing(state)));
    if (!player || player->player->is_sleeping || sc_state_test(state, SC_PROPERTY_OCCUPIED) ||
        !(is_near(player, head) || is_near(player, foot)) ||
        sc_suffocates(&level->view, sc_get_beside(level, head, SC_UP)) ||
        sc_suffocates(&level->view, sc_get_beside(level, foot, SC_UP)))
        return;
    player->player->spawn_point =
        (sc_spawn_point){sc_global_pos_in(level, head), player->yaw, player->pitch, false};
    if (!is_night(level) ||
        (!sc_is_player_in(player, SC_CREATIVE) && has_monsters_near(level, head)))
        return;
    sc_entity_dismount(player);
    sc_set_block(level, head, sc_state_with_flag(state, SC_PROPERTY_OCCUPIED, true),
                 SC_UPDATE_NEIGHBOURS);
    player->player->is_sleeping = true;
    player->player->bed = head;
    player->player->sleep_ticks = 0;
    player->living->pose = SC_POSE_SLEEPING;
    player->width = player->height = 0.2F;
    player->velocity = (sc_vec){0};
    sc_entity_set_pos(level, player,
                      sc_vec_add(sc_bottom_centre_of(head), sc_vec_of(0, 0.6875, 0)));
}

void sc_wake_up(sc_entity *player) {
    sc_level *level = player->level;
    sc_pos head = player->player->bed;
    if (!player->player->is_sleeping)
        return;
    sc_state state = sc_get_block(level, head);
    sc_vec place = player->pos;
    if (sc_family_of(state) == SC_FAMILY_BED) {
        sc_set_block(level, head, sc_state_with_flag(state, SC_PROPERTY_OCCUPIED, false),
                     SC_UPDATE_NEIGHBOURS);
        if (!sc_find_beside_bed(level, head, sc_facing(state), player->yaw, &place))
            place = sc_vec_add(sc_bottom_centre_of(sc_above(head)), sc_vec_of(0, 0.1, 0));
        player->yaw = sc_yaw_toward(place, head);
        player->pitch = 0;
    }
    player->player->is_sleeping = false;
    player->living->pose = SC_POSE_STANDING;
    player->width = sc_entity_types[SC_ENTITY_PLAYER].width;
    player->height = sc_entity_types[SC_ENTITY_PLAYER].height;
    sc_entity_set_pos(level, player, place);
}

void sc_tick_sleep(sc_entity *player) {
    sc_player *own = player->player;
    if (!own->is_sleeping)
        return;
    own->sleep_ticks = MIN(own->sleep_ticks, DEEP_SLEEP_TICKS - 1) + 1;
    if (!is_night(player->level) ||
        sc_family_of(sc_get_block(player->level, own->bed)) != SC_FAMILY_BED)
        sc_wake_up(player);
}

void sc_pass_the_night(sc_level *level) {
    sc_server *server = level->server;
    const sc_entities *players = &level->entities->players;
    int32_t active = 0, asleep = 0;
    for (size_t i = 0; i < players->count; i++) {
        const sc_player *player = players->items[i]->player;
        active += sc_is_present(players->items[i]);
        asleep += player->is_sleeping && player->sleep_ticks >= DEEP_SLEEP_TICKS;
    }
    if (asleep == 0 ||
        (int64_t)asleep * 100 <
            (int64_t)active * server->game_rules[SC_RULE_PLAYERS_SLEEPING_PERCENTAGE])
        return;
    if (server->game_rules[SC_RULE_ADVANCE_TIME])
        server->day_clock.ticks += DAY_TICKS - server->day_clock.ticks % DAY_TICKS;
    for (size_t i = 0; i < players->count; i++)
        sc_wake_up(players->items[i]);
    if (server->game_rules[SC_RULE_ADVANCE_WEATHER] && sc_is_raining(level)) {
        server->weather.rain_ticks = server->weather.thunder_ticks = 0;
        server->weather.is_raining = server->weather.is_thundering = false;
    }
}
