// Turns a stored build into a build. Each state that is used, each block entity, entity and tick is
// flattened if it is from before 1.13, and then goes through the steps of sim/data/upgrades.
#include "corpus/builds/dating.h"
#include "corpus/builds/unknown_names.h"
#include "sim/data/game/presence.h"

typedef struct {
    sc_build *build;
    sc_build_date date;
    sc_upgrade upgrade;
    size_t losses_added; // how many of the upgrade's `unknown` the build has
    sc_legacy legacy;
    sc_unknown_names *unknown;
} upgrader;

// Returns the first version that is no older than the DataVersion, or else the newest.
static const sc_game *first_game_from(int32_t data_version) {
    const sc_game *game = sc_games;
    while (game < sc_games + SC_GAMES - 1 && game->last_data_version < data_version)
        game++;
    return game;
}

static sc_nbt *upgrade_at(upgrader *self, sc_data_kind kind, sc_nbt *tag, sc_pos pos) {
    if (self->date.data_version)
        tag = sc_upgrade_tag(&self->upgrade, kind, tag);
    while (self->losses_added < self->upgrade.unknown.count)
        sc_build_add_loss(self->build, pos, "%s",
                          self->upgrade.unknown.items[self->losses_added++]);
    return tag;
}

// A file that the game did not date may have been written by hand, where an unknown property is a
// slip.
static sc_build_block upgrade_state(upgrader *self, sc_nbt *state, sc_pos pos) {
    if (self->date.is_legacy)
        state = sc_flatten_state(&self->legacy, state);
    state = self->date.is_guess ? sc_upgrade_undated_state(&self->build->arena, state)
                                : upgrade_at(self, SC_DATA_BLOCK_STATE, state, pos);
    return sc_look_up_block(self->unknown, self->build, state, self->date.is_guess);
}

// The steps go by a block entity's id. Some programs leave that out, and it had no namespace until
// 1.11, so then it is taken from the block.
static void upgrade_block_entity(upgrader *self, sc_build_block *block, sc_nbt *data) {
    block->data = data;
    if (block->state == SC_STAND_IN)
        return;
    if (self->date.is_legacy)
        sc_take_state_from_block_entity(&self->legacy, block, data);
    const char *type = sc_block_entity_type(block->state);
    if (!type || !block->data)
        return;
    if (self->date.is_legacy || !strchr(sc_nbt_text(data, "id", ""), ':'))
        sc_nbt_set(data, "id", sc_nbt_new_id(&self->build->arena, type));
    if (self->date.is_legacy)
        sc_flatten_block_entity(&self->legacy, data);
    block->data = upgrade_at(self, SC_DATA_BLOCK_ENTITY, data, block->pos);
}

// An entry of the palette is looked up only when a block has it, since a palette may list blocks
// that are not used.
static void add_blocks(upgrader *self, const sc_stored_build *stored) {
    typedef struct {
        bool is_looked_up;
        sc_build_block block;
    } meaning;
    g_autofree meaning *meanings = g_new0(meaning, stored->palette.count + 1);
    for (size_t i = 0; i < stored->blocks.count; i++) {
        sc_stored_block given = stored->blocks.items[i];
        if (!meanings[given.entry].is_looked_up)
            meanings[given.entry] = (meaning){
                true, upgrade_state(self, stored->palette.items[given.entry].state, given.pos)};
        sc_build_block block = meanings[given.entry].block;
        block.pos = given.pos;
        if (given.data)
            upgrade_block_entity(self, &block, given.data);
        SC_PUSH(self->build->blocks, block);
    }
}

static void add_entities(upgrader *self, const sc_stored_build *stored) {
    for (size_t i = 0; i < stored->entities.count; i++) {
        sc_stored_entity given = stored->entities.items[i];
        // The game leaves an empty entry for a player who was standing in a structure.
        if (!sc_nbt_children(given.data) || given.data->type != SC_NBT_COMPOUND)
            continue;
        if (self->date.is_legacy)
            sc_flatten_entity(&self->legacy, given.data);
        SC_PUSH(self->build->entities,
                (sc_build_entity){
                    given.pos, upgrade_at(self, SC_DATA_ENTITY, given.data, sc_pos_at(given.pos))});
    }
}

static void upgrade_ticks(upgrader *self) {
    for (size_t i = 0; i < self->build->ticks[SC_BLOCK_TICKS].count; i++) {
        sc_saved_tick *tick = &self->build->ticks[SC_BLOCK_TICKS].items[i];
        sc_nbt *name = sc_nbt_new_text(&self->build->arena, tick->type);
        tick->type = upgrade_at(self, SC_DATA_BLOCK_NAME, name, tick->pos)->text;
    }
}

void sc_upgrade_build(sc_stored_build *stored) {
    sc_build *build = stored->build;
    sc_build_date date = sc_date_build(stored);
    build->game = date.data_version ? first_game_from(date.data_version) : NULL;
    g_auto(sc_unknown_names) unknown = {0};
    g_autoptr(cJSON) table = date.is_legacy ? sc_legacy_table() : NULL;
    upgrader self = {
        .build = build,
        .date = date,
        .upgrade = {.arena = &build->arena, .from = date.data_version, .game = build->game},
        .legacy = {&self.upgrade, table},
        .unknown = &unknown};
    add_blocks(&self, stored);
    add_entities(&self, stored);
    if (date.is_legacy)
        sc_complete_legacy_blocks(build);
    else
        upgrade_ticks(&self);
    sc_find_unknown_data(&unknown, build);
    build->caveat = sc_describe_unknown(&unknown, &build->arena);
    bool is_too_new = date.data_version > sc_games[SC_GAMES - 1].last_data_version;
    if (!sc_refuse_unknown(&unknown, stored->error) && is_too_new)
        sc_fail_within(stored->error,
                       "saved with data version %d, which is later than " SC_GAME_NAMES,
                       date.data_version);
}
