// Where a chunk's entities have never ticked, each generated one must be in the save at exactly its
// position, and the save may hold no other. Where they can have ticked, that is asked only of those
// that stay put, such as minecarts and item frames.
//
// An entity is compared by the fields that generation fixes. The game adds many more when it makes
// a mob, such as its variant, equipment and attributes, and simctl does not generate those.
#include "goldens/saves/layers/entities.h"

#include "goldens/compare/compare_lists.h"
#include "goldens/saves/layers/animals.h"
#include "goldens/saves/layers/chunk_history.h"
#include "sim/data/identifier.h"
#include "sim/data/nbt_edit.h"

// An entity of either side.
typedef struct entity {
    const sc_nbt *tag;
    const char *id;
    sc_pos pos;
    bool is_animal; // it is of the `spawn` status
    size_t vehicle; // the index of the saved entity at the bottom of its stack, which may be itself
    bool carries_paired;
    struct entity *counterpart;
} entity;

typedef SC_LIST(entity) entity_list;

// The comparison of one chunk.
typedef struct {
    sc_outcomes *outcomes;
    const sc_tile *tile;
    const sc_tile_chunk *chunk;
    const sc_nbt *animals;
    entity_list generated, saved;
    bool can_have_ticked; // of its entities
    int64_t changes_left; // for players
    sc_arena arena;       // owns the lists and the animals
} chunk_check;

// An entity that lies outside its chunk is counted at the chunk's corner.
static entity entity_of(const chunk_check *self, const sc_nbt *tag) {
    entity made = {tag, .id = sc_nbt_text(tag, "id", "")};
    if (!sc_item_position(tag, &made.pos) || made.pos.y < -SC_MAX_STORED_CHUNK ||
        made.pos.y > SC_MAX_STORED_CHUNK ||
        !sc_chunk_pos_equal(sc_chunk_of(made.pos), self->chunk->saved->pos))
        made.pos = sc_pos_at_index(self->chunk->saved, 0);
    return made;
}

static void add_generated(chunk_check *self, const sc_nbt *list, bool are_animals) {
    SC_NBT_EACH (tag, list) {
        entity made = entity_of(self, tag);
        made.is_animal = are_animals;
        SC_PUSH_IN(&self->arena, self->generated, made);
    }
}

// The game may give a new mob a rider or a mount, so passengers are listed too.
static void add_saved(chunk_check *self, const sc_nbt *tag, size_t vehicle) {
    entity made = entity_of(self, tag);
    made.vehicle = vehicle;
    SC_PUSH_IN(&self->arena, self->saved, made);
    SC_NBT_EACH (passenger, sc_nbt_get(tag, "Passengers", SC_NBT_LIST))
        add_saved(self, passenger, vehicle);
}

static bool has_same(const sc_nbt *a, const sc_nbt *b, const char *field) {
    return sc_nbt_equal(sc_nbt_child(a, field), sc_nbt_child(b, field));
}

// Tells whether it is of a type that neither moves nor dies by itself.
static bool is_fixture(const entity *self) {
    static const char *const types[] = {"armor_stand",     "chest_minecart", "end_crystal",
                                        "glow_item_frame", "item_frame",     "painting"};
    return sc_find_name(self->id, types, G_N_ELEMENTS(types)) >= 0;
}

// A shulker teleports only if it is hurt, has nothing to hold on to or has no room to open.
static bool stays_put(const chunk_check *self, const entity *made) {
    if (!sc_names_vanilla(made->id, "shulker"))
        return is_fixture(made);
    return sc_state_has(sc_saved_block(self->tile, sc_below(made->pos)), SC_IS_FULL_CUBE) &&
           sc_state_has(sc_saved_block(self->tile, made->pos), SC_IS_AIR) &&
           sc_state_has(sc_saved_block(self->tile, sc_above(made->pos)), SC_IS_AIR);
}

// Gravity gives an entity motion or puts it on the ground in its first tick.
static bool is_untouched_by_gravity(const sc_nbt *tag) {
    double motion[3] = {0};
    sc_nbt_numbers(sc_nbt_child(tag, "Motion"), motion, 3);
    return motion[0] == 0 && motion[1] == 0 && motion[2] == 0 &&
           sc_nbt_integer(tag, "OnGround", 0) == 0;
}

// The game works out the position of a hanging entity from its block.
static bool is_in_place(const entity *made, const entity *saved) {
    return has_same(made->tag, saved->tag,
                    sc_nbt_child(made->tag, "block_pos") ? "block_pos" : "Pos");
}

// A fixture that has ticked may have dropped, as a minecart does onto its rail.
static bool has_dropped(const entity *made, const entity *saved) {
    return is_fixture(made) && saved->pos.x == made->pos.x && saved->pos.z == made->pos.z &&
           saved->pos.y <= made->pos.y;
}

static void pair_off(chunk_check *self, bool (*fits)(const entity *, const entity *)) {
    for (size_t i = 0; i < self->generated.count; i++) {
        entity *made = &self->generated.items[i];
        for (size_t j = 0; j < self->saved.count && !made->counterpart; j++) {
            entity *saved = &self->saved.items[j];
            if (saved->counterpart || strcmp(saved->id, made->id) != 0 || !fits(made, saved))
                continue;
            made->counterpart = saved;
            saved->counterpart = made;
            self->saved.items[saved->vehicle].carries_paired = true;
        }
    }
}

// Many chunks that could have ticked lay beyond the simulation distance. One animal or minecart
// that is still as it was made shows that, for the whole chunk.
static bool shows_no_tick(const chunk_check *self) {
    for (size_t i = 0; i < self->generated.count; i++) {
        const entity *made = &self->generated.items[i];
        if (made->counterpart && is_untouched_by_gravity(made->counterpart->tag) &&
            (made->is_animal || sc_names_vanilla(made->id, "chest_minecart")))
            return true;
    }
    return false;
}

// Returns the entity of a list that has the same loot as `tag`, or NULL. A loot seed is as good as
// a name for a minecart.
static const sc_nbt *find_by_loot(const sc_nbt *list, const sc_nbt *tag) {
    SC_NBT_EACH (other, list)
        if (sc_nbt_child(tag, "LootTableSeed") && has_same(tag, other, "LootTableSeed") &&
            has_same(tag, other, "LootTable") && has_same(tag, other, "id"))
            return other;
    return NULL;
}

// Tells whether the other side has that minecart in this chunk or the next, and it can have rolled.
static bool has_rolled(const chunk_check *self, const entity *cart, bool is_generated) {
    SC_EACH_CHUNK_AROUND (pos, self->chunk->saved->pos, 1) {
        const sc_tile_chunk *near = sc_tile_chunk_at(self->tile, pos);
        const sc_chunk *other = is_generated ? near->saved : near->generated;
        bool can_have_left = is_generated || near == self->chunk
                                 ? self->can_have_ticked
                                 : sc_entities_can_have_ticked(self->tile, pos);
        if (other && can_have_left && find_by_loot(other->entities, cart->tag))
            return true;
    }
    return false;
}

// Flowing water carries a fixture off, and lava burns it.
static bool is_near_fluid(const sc_tile *tile, sc_pos pos) {
    SC_EACH_POS (near, sc_blocks_around(pos, 1))
        if (sc_state_has(sc_saved_block(tile, near), SC_HAS_FLUID))
            return true;
    return false;
}

// A mansion's cell holds one to three allays. Their number is drawn from the same random source as
// the equipment of the mobs before them, which simctl does not draw.
static bool is_one_of_some_allays(const chunk_check *self, const entity *which) {
    for (size_t i = 0; i < self->generated.count && sc_names_vanilla(which->id, "allay"); i++) {
        const entity *made = &self->generated.items[i];
        if (made->counterpart && strcmp(made->id, which->id) == 0 && is_in_place(made, which))
            return true;
    }
    return false;
}

// The last resort for a difference: the game may have generated something else.
static sc_outcome undecided_or_wrong(const chunk_check *self, const entity *which) {
    if (!which->counterpart && is_one_of_some_allays(self, which))
        return SC_OUTCOME_UNDECIDED;
    bool is_in_doubt = which->is_animal
                           ? sc_are_animals_in_doubt(self->tile, self->chunk, self->animals)
                           : sc_is_in_doubt(self->tile, which->pos);
    return is_in_doubt ? SC_OUTCOME_UNDECIDED : SC_OUTCOME_WRONG;
}

static sc_outcome played_or_else(chunk_check *self, const entity *which) {
    return self->changes_left > 0 ? sc_charge_to_players(&self->changes_left)
                                  : undecided_or_wrong(self, which);
}

// The game takes whole turns off a yaw when it reads an entity back.
static bool has_same_yaw(const sc_nbt *a, const sc_nbt *b) {
    double first[2], second[2];
    return sc_nbt_numbers(sc_nbt_child(a, "Rotation"), first, 2) &&
           sc_nbt_numbers(sc_nbt_child(b, "Rotation"), second, 2) &&
           fmod(first[0] - second[0], 360) == 0;
}

// Returns the first field that generation fixed and that the save has otherwise, or NULL. A mob
// turns as it ticks, and the game turns a hanging entity by its facing.
static const char *differing_field(const chunk_check *self, const entity *made) {
    static const char *const fields[] = {"LootTable",   "LootTableSeed",      "Item",
                                         "Facing",      "ShowBottom",         "Invulnerable",
                                         "beam_target", "PersistenceRequired"};
    const sc_nbt *saved = made->counterpart->tag;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const sc_nbt *own = sc_nbt_child(made->tag, fields[i]);
        // The game may set a flag that a template has clear.
        bool is_fixed = own && !(own->type == SC_NBT_BYTE && own->integer == 0);
        if (is_fixed && !sc_nbt_contains(sc_nbt_child(saved, fields[i]), own))
            return fields[i];
    }
    bool has_yaw = sc_nbt_child(made->tag, "Rotation") && !sc_nbt_child(made->tag, "block_pos");
    if (has_yaw && !self->can_have_ticked && !has_same_yaw(made->tag, saved))
        return "Rotation";
    return NULL;
}

// A player can roll a minecart's loot, but cannot give it other loot.
static sc_outcome judge_field(chunk_check *self, const entity *made, const char *field) {
    if (!field)
        return SC_OUTCOME_EQUAL;
    if (!sc_nbt_child(made->counterpart->tag, "LootTable"))
        return sc_charge_to_players(&self->changes_left);
    return strcmp(field, "LootTableSeed") == 0 ? undecided_or_wrong(self, made) : SC_OUTCOME_WRONG;
}

// Unverified: no capture shows whether the game makes animals with spawn_mobs off, or monsters on
// peaceful. Either way is accepted.
static bool is_forbidden(const sc_save *save, const entity *made) {
    const char *difficulty =
        cJSON_GetStringValue(sc_json_get(save->source->provenance, "difficulty"));
    int type = sc_entity_type_find(sc_short_name(made->id));
    if (made->is_animal && !sc_save_game_rule(save, SC_RULE_SPAWN_MOBS))
        return true;
    return type >= 0 && g_strcmp0(difficulty, "peaceful") == 0 &&
           !sc_mob_spawn_info_of((sc_entity_type)type).allowed_in_peaceful;
}

static sc_outcome judge_missing(chunk_check *self, const entity *made) {
    if (is_forbidden(self->tile->dimension->save, made))
        return SC_OUTCOME_FORBIDDEN;
    if (!self->can_have_ticked)
        return undecided_or_wrong(self, made);
    if (!stays_put(self, made))
        return SC_OUTCOME_ROAMING;
    if (has_rolled(self, made, true) || is_near_fluid(self->tile, made->pos))
        return SC_OUTCOME_TICKED;
    return played_or_else(self, made);
}

// The `spawn` status puts its animals at a whole y. One that is there and has never ticked came
// from nowhere else, unless a player was near enough for natural spawning. A swimmer can come to
// rest.
static bool looks_generated(const chunk_check *self, const entity *saved) {
    int type = sc_entity_type_find(sc_short_name(saved->id));
    double point[3];
    return type >= 0 && sc_mob_spawn_info_of((sc_entity_type)type).category == SC_CREATURES &&
           sc_nbt_numbers(sc_nbt_child(saved->tag, "Pos"), point, 3) && point[1] == saved->pos.y &&
           is_untouched_by_gravity(saved->tag) && self->chunk->saved->inhabited_ticks <= 0 &&
           sc_state_fluid[sc_saved_block(self->tile, saved->pos)].kind != SC_WATER;
}

// Ticking blocks drop items and let bees out, and entities wander in from the chunks around.
static sc_outcome judge_extra(chunk_check *self, entity *saved) {
    saved->is_animal =
        self->chunk->saved->status >= SC_STATUS_SPAWN && looks_generated(self, saved);
    if (saved->is_animal || !sc_is_within_reach_of_ticks(self->tile, self->chunk->saved))
        return undecided_or_wrong(self, saved);
    if (!is_fixture(saved))
        return SC_OUTCOME_ROAMING;
    if (!is_untouched_by_gravity(saved->tag) && is_near_fluid(self->tile, saved->pos))
        return SC_OUTCOME_TICKED;
    return played_or_else(self, saved);
}

static void count_generated(chunk_check *self, const entity *made) {
    sc_counterparts pair = {made->pos, made->counterpart ? made->counterpart->tag : NULL,
                            made->tag};
    const char *field = made->counterpart ? differing_field(self, made) : NULL;
    sc_outcome outcome =
        made->counterpart ? judge_field(self, made, field) : judge_missing(self, made);
    sc_count_outcome(self->outcomes, outcome, pair, field);
}

static void compare_sides(chunk_check *self) {
    SC_NBT_EACH (tag, self->chunk->saved->entities)
        add_saved(self, tag, self->saved.count);
    pair_off(self, is_in_place);
    self->can_have_ticked =
        sc_entities_can_have_ticked(self->tile, self->chunk->saved->pos) && !shows_no_tick(self);
    if (self->can_have_ticked)
        pair_off(self, has_dropped);
    for (size_t i = 0; i < self->generated.count; i++)
        count_generated(self, &self->generated.items[i]);
    // A minecart that has rolled is counted where it was generated, and a rider with its mount.
    for (size_t i = 0; i < self->saved.count; i++) {
        entity *saved = &self->saved.items[i];
        if (saved->vehicle == i && !saved->carries_paired && !has_rolled(self, saved, false))
            sc_count_outcome(self->outcomes, judge_extra(self, saved),
                             (sc_counterparts){saved->pos, .saved = saved->tag}, NULL);
    }
}

// An unfinished chunk holds its own entities, and a full one's are in the entities folder.
static bool has_saved_entities(const sc_saved_dimension *dimension, const sc_chunk *saved) {
    sc_place place = {dimension->name, saved->pos};
    return saved->status < SC_STATUS_FULL || saved->entities ||
           sc_source_find(dimension->save->source, place)->has_entity_region;
}

void sc_count_entities(sc_outcomes *outcomes, const sc_tile *tile, const sc_tile_chunk *chunk) {
    chunk_check self = {outcomes, tile, chunk,
                        .changes_left = sc_changes_open_to_players(chunk->saved)};
    self.animals = sc_spawn_animals(tile, chunk, &self.arena);
    add_generated(&self, chunk->generated->entities, false);
    add_generated(&self, self.animals, true);
    if (has_saved_entities(tile->dimension, chunk->saved)) {
        outcomes->chunks++;
        compare_sides(&self);
    } else {
        outcomes->unsaved_chunks++;
        outcomes->counts[SC_OUTCOME_UNSAVED] += (int64_t)self.generated.count;
    }
    sc_arena_free(&self.arena);
}
