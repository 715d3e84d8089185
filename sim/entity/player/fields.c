// A player's NBT. What the game saves has the game's names, and the rest is simctl's own.
#include "sim/blocks/containers/menus/menu.h"
#include "sim/entity/player/parts.h"
#include "sim/movement/mover.h"

static void mover_field(const sc_codec *codec, sc_mover *mover, const sc_mover_field *field) {
    void *value = (char *)mover + field->offset;
    sc_vec vec = field->type == SC_MOVER_XYZ ? sc_vec_from(*(sc_xyz *)value) : (sc_vec){0};
    switch (field->type) {
    case SC_MOVER_BOOL: sc_field_flag(codec, field->name, value); break;
    case SC_MOVER_INT32: sc_field_int(codec, field->name, SC_NBT_INT, value); break;
    case SC_MOVER_FLOAT: sc_field_float(codec, field->name, value); break;
    case SC_MOVER_DOUBLE: sc_field_double(codec, field->name, value); break;
    default:
        sc_field_numbers(codec, field->name, SC_NBT_DOUBLE, vec.at, 3);
        *(sc_xyz *)value = sc_xyz_from(vec);
    }
}

// The mover's fields go in a compound of their own, since some have the names of the entity's.
static void mover_fields(const sc_codec *codec, sc_mover *mover) {
    sc_codec inner = sc_field_compound(codec, "movement");
    for (const sc_mover_field *field = sc_mover_fields; field->name; field++)
        mover_field(&inner, mover, field);
    mover->pose = CLAMP(mover->pose, SC_STANDING, SC_GLIDING);
}

// The position and velocity that the client has reported for the next step.
static void report_fields(const sc_codec *codec, sc_move_report *report) {
    sc_vec position = sc_vec_from(report->position), velocity = sc_vec_from(report->velocity);
    sc_field_flag(codec, "simctl:reports", &report->has_position);
    sc_field_flag(codec, "simctl:reports_velocity", &report->has_velocity);
    sc_field_numbers(codec, "simctl:reported", SC_NBT_DOUBLE, position.at, 3);
    sc_field_numbers(codec, "simctl:reported_velocity", SC_NBT_DOUBLE, velocity.at, 3);
    report->position = sc_xyz_from(position);
    report->velocity = sc_xyz_from(velocity);
}

// Reads or writes a number, and returns it kept within 0 and `last`.
static int32_t choice_field(const sc_codec *codec, const char *name, int32_t value, int32_t last) {
    sc_field_int(codec, name, SC_NBT_INT, &value);
    return CLAMP(value, 0, last);
}

static void movement_fields(const sc_codec *codec, sc_entity *entity) {
    sc_player *player = entity->player;
    sc_edition edition =
        (sc_edition)choice_field(codec, "edition", player->options.edition, SC_BEDROCK);
    if (codec->is_reading)
        player->options = sc_move_defaults(edition);
    player->options.mode =
        (sc_correction_mode)choice_field(codec, "correction", player->options.mode, SC_PASSIVE);
    sc_field_double(codec, "position_threshold", &player->options.position_threshold);
    sc_field_double(codec, "velocity_threshold", &player->options.velocity_threshold);
    player->keys =
        (uint32_t)choice_field(codec, "keys", (int32_t)player->keys, (1 << SC_KEY_COUNT) - 1);
    // Older snapshots keep a player's time in a Nether portal under this name.
    if (codec->is_reading)
        sc_field_int(codec, "portal_ticks", SC_NBT_INT, &entity->portal.ticks);
    if (codec->is_reading && entity->portal.ticks > 0 && !entity->portal.kind)
        entity->portal.kind = SC_BLOCK_NETHER_PORTAL;
    mover_fields(codec, &player->mover);
    if (codec->is_snapshot)
        report_fields(codec, &player->report);
}

// The abilities follow from the game mode, but for flying, which the mover keeps.
static void abilities_field(const sc_codec *codec, sc_entity *entity) {
    sc_game_mode mode = entity->player->inventory.game_mode;
    sc_codec inner = sc_field_compound(codec, "abilities");
    sc_field_flag(&inner, "flying", &entity->player->mover.is_flying);
    sc_field_flag(&inner, "instabuild", &(bool){mode == SC_CREATIVE});
    sc_field_flag(&inner, "invulnerable", &(bool){sc_is_invulnerable_player(entity)});
    sc_field_flag(&inner, "mayfly", &(bool){sc_is_invulnerable_player(entity)});
    sc_field_flag(&inner, "mayBuild", &(bool){mode <= SC_SURVIVAL});
    sc_field_float(&inner, "flySpeed", &(float){0.05F});
    sc_field_float(&inner, "walkSpeed", &(float){0.1F});
}

static void hunger_and_experience_fields(const sc_codec *codec, sc_player *player) {
    sc_experience *experience = &player->experience;
    sc_field_int(codec, "foodLevel", SC_NBT_INT, &player->food.level);
    sc_field_int(codec, "foodTickTimer", SC_NBT_INT, &player->food.timer);
    sc_field_float(codec, "foodSaturationLevel", &player->food.saturation);
    sc_field_float(codec, "foodExhaustionLevel", &player->food.exhaustion);
    sc_field_int(codec, "XpLevel", SC_NBT_INT, &experience->level);
    sc_field_int(codec, "XpTotal", SC_NBT_INT, &experience->total);
    sc_field_float(codec, "XpP", &experience->progress);
    sc_field_int(codec, "XpSeed", SC_NBT_INT, &player->inventory.enchantment_seed);
    sc_field_int(codec, "Score", SC_NBT_INT, &experience->score);
    experience->progress = experience->progress > 0 ? MIN(experience->progress, 1) : 0;
}

// Returns the codec of the compound that holds the place. Its tag is NULL if there is no place.
static sc_codec place_field(const sc_codec *codec, const char *name, sc_global_pos *place) {
    if (codec->is_reading && !sc_nbt_child(codec->tag, name))
        *place = (sc_global_pos){0};
    if (!place->dimension[0] && !(codec->is_reading && sc_nbt_child(codec->tag, name)))
        return (sc_codec){0};
    sc_codec inner = sc_field_compound(codec, name);
    const char *dimension = sc_arena_text(codec->arena, place->dimension);
    sc_field_text(&inner, "dimension", &dimension);
    sc_field_pos(&inner, "pos", &place->pos);
    g_strlcpy(place->dimension, dimension, sizeof place->dimension);
    return inner;
}

static void place_fields(const sc_codec *codec, sc_player *player) {
    sc_codec spawn = place_field(codec, "respawn", &player->spawn_point.place);
    if (spawn.tag) {
        sc_field_float(&spawn, "yaw", &player->spawn_point.yaw);
        sc_field_float(&spawn, "pitch", &player->spawn_point.pitch);
        sc_field_flag(&spawn, "forced", &player->spawn_point.is_forced);
    }
    place_field(codec, "LastDeathLocation", &player->last_death);
    if (codec->is_reading)
        player->is_sleeping = sc_nbt_child(codec->tag, "sleeping_pos") != NULL;
    if (player->is_sleeping)
        sc_field_pos(codec, "sleeping_pos", &player->bed);
    sc_field_int(codec, "SleepTimer", SC_NBT_SHORT, &player->sleep_ticks);
}

static void item_use_fields(const sc_codec *codec, sc_player *player) {
    sc_use_state *use = &player->use;
    sc_field_stack(codec, "simctl:using", &use->stack);
    sc_field_flag(codec, "simctl:using_offhand", &use->is_offhand);
    sc_field_int(codec, "simctl:use_left", SC_NBT_INT, &use->ticks_left);
    sc_field_int(codec, "simctl:use_length", SC_NBT_INT, &use->length);
    sc_field_int(codec, "simctl:use_sounds", SC_NBT_INT, &use->sounds_played);
    use->stabbed_count = choice_field(codec, "simctl:stabbed", use->stabbed_count, SC_MAX_STABBED);
    for (int i = 0; i < use->stabbed_count; i++) {
        g_autofree char *name = g_strdup_printf("simctl:stabbed_%d", i);
        sc_codec inner = sc_field_compound(codec, sc_arena_text(codec->arena, name));
        sc_field_int(&inner, "id", SC_NBT_INT, &use->stabbed[i].id);
        sc_field_int(&inner, "at", SC_NBT_INT, &use->stabbed[i].at);
    }
}

// They are a compound of each group's ticks.
static void cooldowns_field(const sc_codec *codec, sc_player *player) {
    sc_codec inner = sc_field_compound(codec, "simctl:cooldowns");
    const sc_nbt *saved = sc_nbt_children(inner.tag);
    for (sc_cooldown *each = player->cooldowns; each < player->cooldowns + SC_MAX_COOLDOWNS;
         each++) {
        if (!codec->is_reading && each->ticks > 0)
            sc_field_int(&inner, sc_arena_text(codec->arena, each->group), SC_NBT_INT,
                         &each->ticks);
        if (codec->is_reading && sc_nbt_is_number(saved)) {
            g_strlcpy(each->group, saved->name, sizeof each->group);
            each->ticks = sc_to_int(sc_nbt_number(saved));
            saved = saved->next;
        }
    }
}

static void digging_fields(const sc_codec *codec, sc_digging *digging) {
    sc_field_pos(codec, "simctl:dig_pos", &digging->pos);
    sc_field_int(codec, "simctl:dig_ticks", SC_NBT_INT, &digging->ticks);
    sc_field_flag(codec, "simctl:dig_held", &digging->is_held);
    sc_field_float(codec, "simctl:dig_progress", &digging->progress);
    sc_field_flag(codec, "simctl:dig_delayed", &digging->is_delayed);
    sc_field_pos(codec, "simctl:dig_delayed_pos", &digging->delayed_pos);
    sc_field_int(codec, "simctl:dig_delayed_ticks", SC_NBT_INT, &digging->delayed_ticks);
}

static void snapshot_fields(const sc_codec *codec, sc_player *player) {
    sc_stack last_held = sc_stack_of(player->last_held, 1);
    sc_field_stack(codec, "simctl:last_held", &last_held);
    player->last_held = last_held.item;
    sc_field_int(codec, "simctl:attack_ticks", SC_NBT_INT, &player->attack_ticks);
    sc_field_int(codec, "simctl:spin_ticks", SC_NBT_INT, &player->spin_ticks);
    sc_field_stack(codec, "simctl:spin_weapon", &player->spin_weapon);
    sc_field_int(codec, "simctl:orb_delay", SC_NBT_INT, &player->experience.pickup_delay);
    sc_field_int(codec, "simctl:chimed_at", SC_NBT_INT, &player->experience.chimed_at);
    sc_field_flag(codec, "simctl:gone", &player->is_gone);
    sc_field_numbers(codec, "simctl:known_movement", SC_NBT_DOUBLE, player->known_movement.at, 3);
    item_use_fields(codec, player);
    cooldowns_field(codec, player);
    digging_fields(codec, &player->digging);
    sc_menu_fields(codec, &player->inventory.menu);
}

void sc_player_fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_player *player = entity->player;
    sc_inventory *inventory = &player->inventory;
    inventory->selected =
        choice_field(codec, "SelectedItemSlot", inventory->selected, SC_HOTBAR_SLOTS - 1);
    sc_field_slots(codec, "Inventory", inventory->slots, SC_STORAGE_SLOTS);
    sc_field_slots(codec, "EnderItems", inventory->ender_chest, SC_ENDER_CHEST_SLOTS);
    sc_field_stack(codec, "SelectedItem", &(sc_stack[]){inventory->slots[inventory->selected]}[0]);
    sc_game_mode_field(codec, "playerGameType", &inventory->game_mode);
    abilities_field(codec, entity);
    hunger_and_experience_fields(codec, player);
    place_fields(codec, player);
    sc_warden_warning_fields(codec, &player->warnings);
    movement_fields(codec, entity);
    if (codec->is_snapshot)
        snapshot_fields(codec, player);
    sc_living_fields(level, codec, entity);
    if (!codec->is_reading)
        return;
    sc_update_reach(entity);
    sc_set_pose(entity, player->is_sleeping ? SC_POSE_SLEEPING : sc_pose_of_mover(&player->mover));
}
