#include "sim/blocks/containers/menus/openers.h"

#include "sim/blocks/containers/containers.h"
#include "sim/blocks/containers/menus/menu.h"
#include "sim/level/player_state.h"

enum { RECHECK_TICKS = 5, COUNT_EVENT = 1 };

// The sounds of a block, for closing and then for opening.
static const char *sound_of(const sc_level *level, sc_state state, bool opens) {
    static const char *const barrel[] = {"block.barrel.close", "block.barrel.open"},
                             *const box[] = {"block.shulker_box.close", "block.shulker_box.open"},
                             *const ender[] = {"block.ender_chest.close", "block.ender_chest.open"},
                             *const chest[] = {"block.chest.close", "block.chest.open"};
    static const char *const copper[][2] = {
        {"block.copper_chest.close", "block.copper_chest.open"},
        {"block.copper_chest_weathered.close", "block.copper_chest_weathered.open"},
        {"block.copper_chest_oxidized.close", "block.copper_chest_oxidized.open"}};
    switch (sc_state_block[state]) {
    case SC_BLOCK_BARREL: return barrel[opens];
    case SC_BLOCK_ENDER_CHEST: return ender[opens];
    case SC_BLOCK_WEATHERED_COPPER_CHEST:
    case SC_BLOCK_WAXED_WEATHERED_COPPER_CHEST: return copper[1][opens];
    case SC_BLOCK_OXIDIZED_COPPER_CHEST:
    case SC_BLOCK_WAXED_OXIDIZED_COPPER_CHEST: return copper[2][opens];
    default:
        if (sc_family_of(state) == SC_FAMILY_SHULKER_BOX)
            return box[opens];
        return sc_tagged(&level->view, SC_TAG_COPPER_CHESTS, state) ? copper[0][opens]
                                                                    : chest[opens];
    }
}

// A barrel sounds from its lid, and a double chest once, from between its halves.
static void play_sound(sc_level *level, sc_pos pos, sc_state state, bool opens) {
    sc_vec at = sc_centre_of(pos);
    int type = sc_family_of(state) == SC_FAMILY_CHEST ? sc_state_get(state, SC_PROPERTY_TYPE)
                                                      : SC_SINGLE_CHEST;
    if (type == SC_LEFT_CHEST)
        return;
    if (type == SC_RIGHT_CHEST)
        at = sc_vec_add(at, sc_vec_toward(sc_chest_partner(state), 0.5));
    if (sc_family_of(state) == SC_FAMILY_BARREL)
        at = sc_vec_add(at, sc_vec_toward(sc_facing(state), 0.5));
    float pitch = sc_random_float(&level->random) * 0.1F + 0.9F;
    sc_send_broadcast(level, (sc_broadcast){.pos = at,
                                            .sound = sound_of(level, state, opens),
                                            .category = "block",
                                            .volume = 0.5F,
                                            .pitch = pitch});
}

static void post_event(sc_level *level, sc_pos pos, const sc_entity *player, bool opens) {
    sc_block_game_event(level, opens ? SC_GAME_EVENT_CONTAINER_OPEN : SC_GAME_EVENT_CONTAINER_CLOSE,
                        pos, player, SC_AIR);
}

static void move_lid(sc_level *level, sc_pos pos, sc_state state, const sc_entity *player,
                     bool opens) {
    play_sound(level, pos, state, opens);
    if (sc_family_of(state) == SC_FAMILY_BARREL)
        sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_OPEN, opens),
                     SC_UPDATE_NEIGHBOURS);
    post_event(level, pos, player, opens);
}

static void announce_count(sc_level *level, sc_pos pos, sc_state state, int32_t old,
                           int32_t count) {
    sc_block block = sc_state_block[state];
    if (sc_family_of(state) != SC_FAMILY_BARREL)
        sc_queue_block_event(
            level, (sc_block_event){pos, block, COUNT_EVENT, (uint8_t)CLAMP(count, 0, UINT8_MAX)});
    if (block == SC_BLOCK_TRAPPED_CHEST && old != count) {
        sc_update_neighbours(level, pos, block);
        sc_update_neighbours(level, sc_below(pos), block);
    }
}

void sc_count_opener(sc_level *level, sc_block_entity *container, sc_entity *player, bool opens) {
    sc_pos pos = container->pos;
    sc_state state = container->state;
    sc_family family = sc_family_of(state);
    if (family != SC_FAMILY_CHEST && family != SC_FAMILY_ENDER_CHEST &&
        family != SC_FAMILY_BARREL && family != SC_FAMILY_SHULKER_BOX)
        return;
    int32_t old = sc_openers_of(container)->count, count = opens ? old + 1 : MAX(old - 1, 0);
    bool moves = opens ? old == 0 : old == 1;
    sc_openers_of(container)->count = count;
    sc_mark_chunk_dirty(level, container->live_chunk);
    if (family == SC_FAMILY_SHULKER_BOX) {
        announce_count(level, pos, state, old, count);
        if (moves) {
            post_event(level, pos, player, opens);
            play_sound(level, pos, state, opens);
        }
        return;
    }
    if (moves)
        move_lid(level, pos, state, player, opens);
    if (moves && opens)
        sc_schedule_block(level, pos, state, RECHECK_TICKS);
    announce_count(level, pos, state, old, count);
}

// A player who is out of reach has closed its menu by then, so distance need not be checked.
static int32_t count_openers(sc_level *level, const sc_block_entity *container) {
    int32_t count = sc_is_opener(&level->server->inventory, level, container);
    for (size_t i = 0; i < level->entities->players.count; i++)
        count +=
            sc_is_opener(&level->entities->players.items[i]->player->inventory, level, container);
    return count;
}

void sc_recheck_openers(sc_level *level, sc_pos pos, sc_state state) {
    sc_block_entity *container = sc_block_entity_at(level, pos);
    int32_t old = sc_openers_of(container)->count, count = count_openers(level, container);
    if ((old == 0) != (count == 0))
        move_lid(level, pos, state, NULL, count > 0);
    sc_openers_of(container)->count = count;
    announce_count(level, pos, state, old, count);
    if (count > 0)
        sc_schedule_block(level, pos, state, RECHECK_TICKS);
}

void sc_show_openers(sc_level *level, sc_block_event event, sc_state state) {
    sc_broadcast_block_event(level, event);
}

void sc_opener_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_openers *openers = sc_openers_of(entity);
    if (!codec->is_snapshot || !(codec->is_reading || openers->count || openers->lid))
        return;
    sc_field_int(codec, "simctl:openers", SC_NBT_INT, &openers->count);
    sc_field_int(codec, "simctl:lid", SC_NBT_INT, &openers->lid);
    sc_field_float(codec, "simctl:lid_progress", &openers->progress);
    openers->count = CLAMP(openers->count, 0, INT16_MAX);
    openers->progress = openers->progress > 0 ? MIN(openers->progress, 1) : 0;
}

void sc_opened_container_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_container_fields(level, codec, entity);
    sc_opener_fields(level, codec, entity);
}
