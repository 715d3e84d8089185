// Where a level may have come to differ from the game's: the places at which something unsupported
// would have acted, and the mobs whose AI would have. sim/reach works out what those could have
// changed.
#pragma once

#include "sim/level/entities.h"

// One place at which something unsupported would have acted.
typedef struct {
    int32_t what; // an index into the server's `unsupported`
    sc_pos pos;
    int64_t game_time;
} sc_unsupported_place;

// Some blocks that something unsupported would have made otherwise, before anything else acted.
typedef struct {
    int32_t what; // likewise
    sc_block_box box;
} sc_unsupported_area;

// A mob whose AI would have had control of it. It is remembered after the mob has gone, since what
// it could have done stays done.
typedef struct {
    int32_t uuid[SC_UUID_PARTS];
    sc_entity_type type;
    int32_t ticks;     // since its AI first had control
    int64_t last_seen; // the game time of its last tick
    double speed;      // the most that it could cover in a tick, in blocks
    sc_box trail;      // holds every place that its body has been in since then
    sc_box cage;       // holds every place that it could walk to, unless it is free
    sc_box victims;    // holds everything that it could have attacked, if it may fight
    bool is_free;
    bool has_tags;         // it has had scoreboard tags
    bool never_griefs;     // the game rule has forbidden that all along
    bool is_light;         // it has always been too small to trample farmland
    bool may_fight;        // it could have seen something that it attacks
    bool is_life_in_doubt; // it could have met or escaped harm
} sc_roaming_mob;

// The part of a level that holds those.
typedef struct sc_level_unsupported {
    SC_LIST(sc_unsupported_place) places;
    SC_LIST(sc_unsupported_area) areas;
    SC_LIST(sc_roaming_mob *) mobs;
    GHashTable *mobs_by_uuid;
    // These hold every chunk in which entities have ticked, with a margin, and do not touch. A mob
    // stands still in any other chunk, so it cannot get from one of them to another.
    SC_LIST(sc_box) ticked_areas;
} sc_level_unsupported;

// These give a new level that part, and free what the level's arena does not own of it.
void sc_level_unsupported_create(sc_level *level);
void sc_level_unsupported_free(sc_level *level);

// Does as sc_note_unsupported does, for an area. It reaches that area, and no blocks around it.
void sc_note_unsupported_area(sc_level *level, sc_block_box box, const char *what);

// Returns the record of a mob, or NULL if its AI has not had control yet.
sc_roaming_mob *sc_find_roaming_mob(const sc_entity *mob);

// Adds a copy of a record to the level, and returns the copy.
sc_roaming_mob *sc_add_roaming_mob(sc_level *level, const sc_roaming_mob *mob);

// Adds a box to the level's `ticked_areas`.
void sc_add_ticked_area(sc_level *level, sc_box box);

// Does the same for a chunk in which entities start to tick.
void sc_note_entities_tick_in(sc_level *level, sc_chunk_pos pos);

// Returns the box that the mob could be anywhere in by now.
sc_box sc_roaming_box(const sc_level *level, const sc_roaming_mob *mob);

// Returns whether it could have left the blocks that its body has been in.
bool sc_could_have_strayed(const sc_level *level, const sc_roaming_mob *mob);

// Notes harm that has come to a mob, which it might have escaped by being elsewhere.
void sc_doubt_harm_to(const sc_entity *mob);

// Notes harm, such as a blast, that would have come to any mob that had strayed into the box.
void sc_doubt_harm_in(sc_level *level, sc_box box);
