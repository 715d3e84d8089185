// The arguments of a scenario's commands and dumps.
#include "replay/scenario/subjects.h"

#include "sim/command/call.h"
#include "sim/data/snbt.h"

// No coordinate is larger, so that the engine's arithmetic cannot overflow.
#define MAX_COORDINATE 3e7

// Copies the list into the arena, so that taking a word need only move its start.
static sc_names kept_in(sc_arena *arena, const sc_names *words) {
    const char **items = SC_ARENA_NEW(arena, const char *, words->count + 1);
    for (size_t i = 0; i < words->count; i++)
        items[i] = words->items[i];
    return (sc_names){.items = items, .count = words->count};
}

sc_names sc_split_words(sc_arena *arena, const char *line) {
    SC_AUTO sc_names words = {0};
    int64_t depth = 0;
    bool is_quoted = false, is_in_word = false;
    for (char *next = sc_arena_text(arena, line); *next; next++) {
        is_quoted ^= *next == '"';
        if (!is_quoted)
            depth += (*next == '[' || *next == '{') - (*next == ']' || *next == '}');
        bool is_break = g_ascii_isspace(*next) && depth == 0 && !is_quoted;
        if (is_break)
            *next = '\0';
        else if (!is_in_word)
            SC_PUSH(words, next);
        is_in_word = !is_break;
    }
    return kept_in(arena, &words);
}

void sc_unpack_words(sc_scenario *self, const char *text) {
    SC_AUTO sc_names words = {0};
    for (char *part = sc_arena_text(&self->scratch, text); part;) {
        SC_PUSH(words, part);
        part = strchr(part, ',');
        if (part)
            *part++ = '\0';
    }
    for (size_t i = 0; i < self->words.count; i++)
        SC_PUSH(words, self->words.items[i]);
    self->words = kept_in(&self->scratch, &words);
}

const char *sc_take_word(sc_scenario *self) {
    if (self->words.count == 0) {
        sc_fail(self->error, "an argument is missing");
        return "";
    }
    self->words.count--;
    return *self->words.items++;
}

static int64_t take_integer(sc_scenario *self, int64_t low, int64_t high) {
    const char *word = sc_take_word(self);
    gint64 value = 0;
    if (!g_ascii_string_to_signed(word, 10, low, high, &value, NULL))
        sc_fail(self->error, "\"%s\" is not a whole number, or is out of range", word);
    return value;
}

int32_t sc_take_int(sc_scenario *self) {
    return (int32_t)take_integer(self, INT32_MIN, INT32_MAX);
}

int64_t sc_take_long(sc_scenario *self) {
    return take_integer(self, INT64_MIN, INT64_MAX);
}

double sc_take_double(sc_scenario *self) {
    const char *word = sc_take_word(self);
    char *end;
    double value = g_ascii_strtod(word, &end);
    // Java lets a number end with the letter of its type.
    bool is_whole_word = end != word && (!*end || (strchr("fFdD", *end) && !end[1]));
    if (is_whole_word && fabs(value) <= FLT_MAX)
        return value;
    sc_fail(self->error, "\"%s\" is not a number, or is out of range", word);
    return 0;
}

int sc_take_choice(sc_scenario *self, const char *choices) {
    const char *word = sc_take_word(self);
    sc_names all = sc_split_words(&self->scratch, choices);
    for (size_t i = 0; i < all.count; i++)
        if (g_ascii_strcasecmp(word, all.items[i]) == 0)
            return (int)i;
    sc_fail(self->error, "\"%s\" is not one of: %s", word, choices);
    return 0;
}

bool sc_take_bool(sc_scenario *self) {
    return sc_take_choice(self, "false true");
}

sc_pos sc_take_pos(sc_scenario *self) {
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (int32_t)take_integer(self, (int64_t)-MAX_COORDINATE, (int64_t)MAX_COORDINATE);
    return (sc_pos){at[0], at[1], at[2]};
}

sc_vec sc_take_vec(sc_scenario *self) {
    sc_vec vec;
    for (int axis = 0; axis < 3; axis++) {
        vec.at[axis] = sc_take_double(self);
        if (fabs(vec.at[axis]) > MAX_COORDINATE)
            sc_fail(self->error, "a coordinate is outside the world");
    }
    return sc_scenario_is_ok(self) ? vec : (sc_vec){0};
}

// A box loads the chunks that it covers, and loading one counts for a layer of its blocks.
sc_block_box sc_take_box(sc_scenario *self) {
    sc_pos corner = sc_take_pos(self);
    sc_block_box box = sc_block_box_between(corner, sc_take_pos(self));
    double chunks = (double)sc_area_chunks((sc_area){sc_chunk_of(box.low), sc_chunk_of(box.high)});
    if (sc_block_box_volume(box) > SC_MAX_SCENARIO_BOX)
        sc_fail(self->error, "the box is over the limit of %d blocks", SC_MAX_SCENARIO_BOX);
    return sc_spend_work(self, sc_block_box_volume(box) + chunks * SC_COLUMNS) ? box
                                                                               : (sc_block_box){0};
}

sc_state sc_take_state(sc_scenario *self) {
    const sc_game *game = self->level->view.tags->game;
    const char *word = sc_take_word(self);
    sc_state_pattern pattern;
    if (!sc_scenario_is_ok(self) || !sc_pattern_parse(&pattern, word, self->error))
        return SC_AIR;
    sc_state state = sc_pattern_state_in(game, pattern);
    return sc_require_state(game, state, self->error) ? state : SC_AIR;
}

sc_stack sc_take_stack(sc_scenario *self) {
    const char *word = sc_take_word(self);
    return sc_scenario_is_ok(self) ? sc_parse_item(word, &self->server->components, self->error)
                                   : (sc_stack){0};
}

sc_entity_type sc_take_entity_type(sc_scenario *self) {
    const char *word = sc_take_word(self);
    int type = sc_entity_type_find(word);
    if (type < 0)
        sc_fail_unsupported(self->error, "the entity %s is not supported", word);
    else
        sc_require_entity_type(self->level->view.tags->game, (sc_entity_type)type, self->error);
    return sc_scenario_is_ok(self) ? (sc_entity_type)type : SC_ENTITY_ITEM;
}

sc_entity *sc_take_entity(sc_scenario *self) {
    return sc_entity_named(self, sc_take_word(self));
}

sc_entity *sc_take_living(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity && !entity->living)
        sc_fail(self->error, "%s is not a living entity", sc_name_of(self, entity));
    return sc_scenario_is_ok(self) ? entity : NULL;
}

sc_entity *sc_take_player(sc_scenario *self) {
    sc_entity *entity = sc_take_entity(self);
    if (entity && !entity->player)
        sc_fail(self->error, "%s is not a player", sc_name_of(self, entity));
    return sc_scenario_is_ok(self) ? entity : NULL;
}

// Takes the last argument that starts with `start`, or that is just that. Returns NULL if none is.
static const char *take_anywhere(sc_scenario *self, const char *start, bool is_whole) {
    for (size_t i = self->words.count; i-- > 0;) {
        const char *word = self->words.items[i];
        if (g_str_has_prefix(word, start) && (!is_whole || strcmp(word, start) == 0)) {
            SC_REMOVE(self->words, i);
            return word;
        }
    }
    return NULL;
}

bool sc_take_flag(sc_scenario *self, const char *flag) {
    return take_anywhere(self, flag, true) != NULL;
}

const char *sc_take_option(sc_scenario *self, const char *key) {
    const char *word = take_anywhere(self, sc_scenario_text(self, "%s=", key), false);
    return word ? word + strlen(key) + 1 : NULL;
}

const sc_nbt *sc_take_snbt(sc_scenario *self) {
    const char *text = take_anywhere(self, "{", false);
    if (!text || !sc_scenario_is_ok(self))
        return NULL;
    const sc_nbt *tag = sc_snbt_read(&self->scratch, &text, self->error);
    if (*text)
        sc_fail(self->error, "there is more after the SNBT: %s", text);
    return sc_scenario_is_ok(self) ? tag : NULL;
}
