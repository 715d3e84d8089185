// Unverified: no recording checks the bees in a hive. They rest on this project's tests.
#include "sim/blocks/mobs/hive_bees.h"

#include "sim/level/entity_nbt.h"
#include "sim/level/foreign.h"
#include "sim/level/kept_data.h"
#include "sim/level/sky.h"
#include "sim/level/smoke.h"

enum { SEDATED_TICKS = 400, ANGER_RANGE = 4 };

// Why a bee comes out.
typedef enum { DELIVERED_HONEY, RELEASED, EMERGENCY } reason;

// This spares an empty hive from looking into its NBT in each tick.
SC_OWN_STATE(bool, is_occupied)

bool sc_has_bees(sc_block_entity *hive) {
    return *is_occupied(hive);
}

void sc_hive_fields(sc_level *level, const sc_codec *codec, sc_block_entity *hive) {
    const sc_nbt *bees = sc_nbt_get(codec->tag, "bees", SC_NBT_LIST);
    if (codec->is_reading)
        *is_occupied(hive) = sc_nbt_children(bees) != NULL;
    else if (!bees)
        sc_nbt_set(codec->tag, "bees", sc_nbt_new(codec->arena, SC_NBT_LIST));
}

static int32_t number_in(const sc_nbt *tag, const char *name) {
    return (int32_t)sc_nbt_integer(tag, name, 0);
}

// A bee has grown up, and got over breeding, for as long as it was inside.
static void pass_time(sc_kept_data bee, int64_t ticks) {
    int64_t age = number_in(bee.tag, "Age"), love = number_in(bee.tag, "InLove");
    if (age != 0 && !number_in(bee.tag, "AgeLocked"))
        sc_keep_integer(bee, "Age", SC_NBT_INT,
                        age < 0 ? MIN(age + ticks, 0) : MAX(age - ticks, 0));
    if (love > 0)
        sc_keep_integer(bee, "InLove", SC_NBT_INT, MAX(love - ticks, 0));
}

// The game makes the entity before it asks whether such a one lives in hives, so even one that
// stays in takes a seed and an id. Returns NULL then.
static sc_entity *make_occupant(sc_level *level, sc_pos pos, const sc_nbt *occupant) {
    static const char *const forgotten[] = {"Air",
                                            "drop_chances",
                                            "equipment",
                                            "Brain",
                                            "CanPickUpLoot",
                                            "DeathTime",
                                            "fall_distance",
                                            "FallFlying",
                                            "Fire",
                                            "HurtByTimestamp",
                                            "HurtTime",
                                            "LeftHanded",
                                            "Motion",
                                            "NoGravity",
                                            "OnGround",
                                            "PortalCooldown",
                                            "Pos",
                                            "Rotation",
                                            "sleeping_pos",
                                            "CannotEnterHiveTicks",
                                            "TicksSincePollination",
                                            "CropsGrownSincePollination",
                                            "hive_pos",
                                            "Passengers",
                                            "leash",
                                            "UUID"};
    const sc_nbt *saved = sc_nbt_get(occupant, "entity_data", SC_NBT_COMPOUND);
    sc_touch_entity_tag(level, saved, pos);
    int type = sc_entity_type_find(sc_nbt_text(saved, "id", ""));
    if (type < 0 || type == SC_ENTITY_PLAYER)
        return NULL;
    sc_arena arena = {0};
    sc_kept_data data = {&arena, sc_nbt_copy(&arena, saved)};
    for (size_t i = 0; i < G_N_ELEMENTS(forgotten); i++)
        sc_keep_copy(data, forgotten[i], NULL);
    sc_keep_integer(data, "NoGravity", SC_NBT_BYTE, 1);
    if (type == SC_ENTITY_BEE) {
        sc_keep_pos(data, "hive_pos", pos);
        pass_time(data, number_in(occupant, "ticks_in_hive"));
    }
    sc_vec centre = sc_centre_of(pos);
    sc_entity *entity = sc_entity_load(level, data.tag, &(sc_entity_load_options){.pos = &centre});
    sc_arena_free(&arena);
    if (!entity || sc_entity_type_is_in(entity, "beehive_inhabitors"))
        return entity;
    sc_entity_discard(level, entity);
    return NULL;
}

static void deliver_honey(sc_level *level, const sc_block_entity *hive, sc_entity *bee) {
    int honey = sc_state_get(hive->state, SC_PROPERTY_HONEY_LEVEL);
    sc_keep_integer(sc_entity_data(bee), "HasNectar", SC_NBT_BYTE, 0);
    if (honey == SC_FULL_HIVE)
        return;
    honey += sc_random_below(&level->random, 100) == 0 ? 2 : 1;
    sc_set_block(level, hive->pos,
                 sc_state_with(hive->state, SC_PROPERTY_HONEY_LEVEL, MIN(honey, SC_FULL_HIVE)),
                 SC_UPDATE_NEIGHBOURS);
}

static void share_flower(sc_level *level, const sc_block_entity *hive, sc_entity *bee) {
    sc_pos flower;
    if (!sc_kept_pos(hive->rest, "flower_pos", &flower) || sc_nbt_child(bee->rest, "flower_pos"))
        return;
    if (sc_random_float(&level->random) < 0.9F)
        sc_keep_pos(sc_entity_data(bee), "flower_pos", flower);
}

// If the front is blocked, an emergency puts the bee inside the hive's own block.
static sc_entity *let_out(sc_level *level, const sc_block_entity *hive, const sc_nbt *occupant,
                          reason why) {
    if (why != EMERGENCY && sc_do_bees_stay_in(level))
        return NULL;
    sc_direction facing = sc_facing(hive->state);
    bool is_blocked = sc_state_collision[sc_get_beside(level, hive->pos, facing)] != 0;
    sc_entity *bee =
        is_blocked && why != EMERGENCY ? NULL : make_occupant(level, hive->pos, occupant);
    if (!bee)
        return NULL;
    if (bee->type == SC_ENTITY_BEE) {
        share_flower(level, hive, bee);
        if (why == DELIVERED_HONEY)
            deliver_honey(level, hive, bee);
    }
    sc_vec at = sc_vec_add(sc_centre_of(hive->pos),
                           sc_vec_toward(facing, is_blocked ? 0 : 0.55 + bee->width / 2));
    at.y -= bee->height / 2;
    sc_entity_set_pos(level, bee, at);
    bee->old_pos = at;
    sc_block_sound(level, hive->pos, NULL, "block.beehive.exit", 1, 1);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, hive->pos, bee,
                        sc_get_block(level, hive->pos));
    return bee;
}

static void turn_on(sc_level *level, sc_pos pos, sc_entity *bee, const sc_entity *player) {
    if (!player ||
        sc_vec_length_squared(sc_vec_subtract(player->pos, bee->pos)) > ANGER_RANGE * ANGER_RANGE)
        return;
    if (sc_is_smokey(level, pos))
        sc_keep_integer(sc_entity_data(bee), "CannotEnterHiveTicks", SC_NBT_INT, SEDATED_TICKS);
    else
        sc_keep_uuid_of(sc_entity_data(bee), "angry_at", player);
}

static bool is_near_fire(sc_level *level, sc_pos pos) {
    for (int i = 0; i < 27; i++) {
        sc_pos near = sc_pos_add(pos, (sc_pos){i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1});
        if (sc_state_is(sc_get_block(level, near), SC_BLOCK_FIRE))
            return true;
    }
    return false;
}

static sc_nbt *first_occupant(sc_block_entity *hive) {
    return sc_nbt_get_to_edit(hive->rest, "bees", SC_NBT_LIST)->first;
}

// Returns the bee if it has come out.
static sc_entity *take_out(sc_level *level, sc_block_entity *hive, sc_nbt *occupant, reason why) {
    sc_entity *bee = let_out(level, hive, occupant, why);
    if (bee)
        sc_nbt_remove(sc_nbt_get_to_edit(hive->rest, "bees", SC_NBT_LIST), occupant);
    return bee;
}

void sc_release_bees(sc_level *level, sc_block_entity *hive, bool is_emergency,
                     const sc_entity *player) {
    if (!sc_has_bees(hive))
        return;
    bool has_changed = false;
    for (sc_nbt *each = first_occupant(hive), *next; each; each = next) {
        next = each->next;
        sc_entity *bee = take_out(level, hive, each, is_emergency ? EMERGENCY : RELEASED);
        has_changed |= bee != NULL;
        if (bee)
            turn_on(level, hive->pos, bee, player);
    }
    *is_occupied(hive) = first_occupant(hive) != NULL;
    sc_block_entity_revise(level, hive);
    if (has_changed && !hive->is_removed)
        sc_block_entity_changed(level, hive);
}

void sc_anger_bees(sc_level *level, sc_pos pos) {
    g_auto(sc_found_entities) players;
    sc_box around = sc_box_grow(sc_box_of_block(pos), 8, 6, 8);
    sc_find_entities(level, around, &players);
    int32_t count = 0;
    for (size_t i = 0; i < players.count; i++)
        if (players.items[i]->player && !sc_is_player_in(players.items[i], SC_SPECTATOR))
            players.items[count++] = players.items[i];
    if (count == 0)
        return;
    SC_EACH_ENTITY (bee, level, around) {
        if (bee->type != SC_ENTITY_BEE || sc_nbt_child(bee->rest, "angry_at"))
            continue;
        const sc_entity *player = players.items[sc_random_below(&level->random, count)];
        sc_keep_uuid_of(sc_entity_data(bee), "angry_at", player);
    }
}

// Counts a tick of a bee's stay, and returns whether it has been in for long enough.
static bool has_rested(sc_block_entity *hive, sc_nbt *occupant) {
    if (occupant->type != SC_NBT_COMPOUND)
        return false;
    int32_t ticks = number_in(occupant, "ticks_in_hive");
    sc_nbt *count = sc_nbt_get_to_edit(occupant, "ticks_in_hive", SC_NBT_INT);
    if (!count)
        count = sc_nbt_set(occupant, "ticks_in_hive", sc_nbt_new(&hive->arena, SC_NBT_INT));
    count->integer = sc_wrap_add32(ticks, 1);
    return ticks > number_in(occupant, "min_ticks_in_hive");
}

// One bee's leaving makes the others notice a fire nearby.
void sc_tick_hive(sc_level *level, sc_block_entity *hive) {
    if (!sc_has_bees(hive))
        return;
    bool has_changed = false;
    // Delivering honey updates the neighbours, which must not empty the hive in the meantime.
    *is_occupied(hive) = false;
    for (sc_nbt *each = first_occupant(hive), *next; each; each = next) {
        next = each->next;
        bool has_nectar = number_in(sc_nbt_child(each, "entity_data"), "HasNectar");
        if (has_rested(hive, each))
            has_changed |=
                take_out(level, hive, each, has_nectar ? DELIVERED_HONEY : RELEASED) != NULL;
    }
    *is_occupied(hive) = first_occupant(hive) != NULL;
    sc_block_entity_revise(level, hive);
    sc_mark_chunk_dirty(level, hive->live_chunk);
    if (has_changed)
        sc_block_entity_changed(level, hive);
    if (has_changed && is_near_fire(level, hive->pos))
        sc_release_bees(level, hive, true, NULL);
    if (sc_has_bees(hive) && sc_random_double(&level->random) < 0.005)
        sc_block_sound_at(level, sc_bottom_centre_of(hive->pos), NULL, "block.beehive.work");
}
