// A selector is evaluated as it is parsed. It starts with every entity that its variable (the
// letter after @) allows, in all dimensions. The arguments type, tag, nbt and scores filter that
// list at once. Those about position, the sort and the limit are applied at the end, since they
// depend on one another and may come in any order.
//
// Unverified: no capture of the real game checks selectors, or the order of what they find. The
// evidence is simctl's own tests, and whatever use the command blocks of other projects' test
// machines make of them.
#include "sim/command/selector.h"

#include "sim/base/uuid.h"
#include "sim/command/reads.h"
#include "sim/data/foreign_names.h"
#include "sim/data/identifier.h"
#include "sim/data/snbt.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/players.h"

// These are in the order of the keywords in read_option.
enum { ARBITRARY, NEAREST, FURTHEST, RANDOM };
enum { X, Y, Z, DX, DY, DZ, DISTANCE, LIMIT, SORT, TYPE, TAG, NBT, SCORES };

typedef struct {
    sc_command_call *call;
    sc_targets found;      // the entities that have passed every filter so far
    sc_vec origin, extent; // x, y and z; and dx, dy and dz
    bool has_extent;
    bool is_local; // an option about position limits it to the command source's dimension
    sc_range distance;
    int32_t limit;
    int order;
    int type;         // the one type that it is limited to, or -1
    bool needs_tag;   // it is limited to entities with some tag
    bool tests_place; // an nbt option looks at how an entity has moved
} selection;

const char *sc_score_holder_of(sc_arena *arena, const sc_entity *entity) {
    if (entity->kind == SC_KIND_PLAYER)
        return sc_arena_text(arena, sc_player_name(entity));
    return sc_arena_text(arena, sc_spell_uuid(entity->uuid).text);
}

sc_nbt *sc_find_score(const sc_command_data *command_data, const char *objective,
                      const char *holder) {
    return sc_nbt_get_to_edit(sc_nbt_get_to_edit(command_data->scores, objective, SC_NBT_COMPOUND),
                              holder, SC_NBT_INT);
}

const sc_nbt *sc_read_score(sc_command_call *call, const char *objective, const char *holder) {
    const sc_command_data *command_data = call->source.command_data;
    const char *criterion =
        sc_nbt_text(sc_nbt_child(command_data->objectives, objective), "CriteriaName", "dummy");
    if (strcmp(criterion, "dummy") != 0 && strcmp(criterion, "trigger") != 0 &&
        sc_find_player(call->source.level->server, holder))
        sc_fail_unsupported(call->error,
                            "keeping a player's score by the criterion of \"%s\" is not supported",
                            objective);
    return sc_find_score(command_data, objective, holder);
}

// Tests an entity against a list such as {a=1..,b=2}. With no entity, it only checks the list.
static bool has_scores(sc_command_call *call, const sc_entity *entity, const char *listed) {
    g_autofree char *inside = g_strdelimit(g_strdup(listed), "{}", ' ');
    g_auto(GStrv) pairs = g_strsplit(g_strstrip(inside), ",", -1);
    bool has_all = true;
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) sides = g_strsplit(*pair, "=", 2);
        sc_range range =
            sc_parse_range(sides[0] && sides[1] ? g_strstrip(sides[1]) : "", call->error);
        const sc_nbt *score =
            entity && sides[0]
                ? sc_read_score(call, g_strstrip(sides[0]), sc_score_holder_of(call->arena, entity))
                : NULL;
        has_all &= score && sc_range_contains(range, (double)score->integer);
    }
    return has_all;
}

// `data` is the value of an nbt option, and `type` that of a type option.
static bool matches_option(sc_command_call *call, sc_entity *entity, int option, const char *text,
                           const sc_nbt *data, int type) {
    if (option == TYPE)
        return (int)entity->type == type &&
               (type != SC_ENTITY_FOREIGN || strcmp(sc_entity_type_name(entity), text) == 0);
    if (option == SCORES)
        return has_scores(call, entity, text);
    if (option == NBT)
        return sc_nbt_contains(sc_entity_save(entity->level, entity, call->arena, false), data);
    // An empty tag selects the entities that have no tags.
    if (!*text)
        return !sc_nbt_children(sc_nbt_child(entity->rest, "Tags"));
    return sc_has_tag(entity, text);
}

// Keeps the entities that match an option, or those that do not if its value starts with `!`.
static void filter_by_option(selection *self, int option, const char *text) {
    sc_command_call *call = self->call, value = *call;
    bool wanted = *text != '!';
    if (!wanted)
        text++;
    value.rest = text;
    const sc_nbt *data = option == NBT ? sc_read_nbt(&value, true) : NULL;
    int type = option == TYPE ? sc_entity_type_find(text) : 0;
    if (type < 0 && sc_is_of_a_mod(text))
        type = SC_ENTITY_FOREIGN;
    if (option == TYPE && *text == '#')
        sc_fail_unsupported(call->error, "selecting by a type's tag is not supported");
    if (type < 0)
        sc_fail(call->error, "unknown entity \"%s\"%s", text, sc_guess_entity_type(text).hint);
    else if (option == TYPE && call->source.game)
        sc_require_entity_type(call->source.game, (sc_entity_type)type, call->error);
    if (option == SCORES)
        has_scores(call, NULL, text);
    if (option == TYPE && wanted)
        self->type = type;
    self->needs_tag |= option == TAG && wanted && *text;
    self->tests_place |= option == NBT && sc_names_a_place(text);
    size_t kept = 0;
    for (size_t i = 0; i < self->found.count && !sc_failed(call->error); i++) {
        sc_entity *entity = self->found.items[i];
        if (matches_option(call, entity, option, text, data, type) == wanted)
            self->found.items[kept++] = entity;
    }
    self->found.count = kept;
}

static void read_option(selection *self, char *text) {
    sc_command_call key = *self->call, value = key;
    char *equals = strchr(text, '=');
    if (!equals) {
        sc_fail(key.error, "expected key=value in a selector, not \"%s\"", text);
        return;
    }
    *equals = '\0';
    key.rest = text;
    value.rest = g_strstrip(equals + 1);
    int option = sc_read_keyword(&key, "x y z dx dy dz distance limit sort type tag nbt scores");
    self->is_local |= option >= X && option <= DISTANCE;
    self->has_extent |= option >= DX && option <= DZ;
    if (option >= TYPE)
        filter_by_option(self, option, value.rest);
    else if (option == SORT)
        self->order = sc_read_keyword(&value, "arbitrary nearest furthest random");
    else if (option == LIMIT)
        self->limit = sc_read_integer(&value, "a limit", 1, INT32_MAX);
    else if (option == DISTANCE)
        self->distance = sc_parse_range(value.rest, key.error);
    else if (option >= DX)
        self->extent.at[option - DX] = sc_read_number(&value, "a coordinate");
    else if (option >= X)
        self->origin.at[option - X] = sc_read_number(&value, "a coordinate");
}

// Splits "[key=value,...]" in place, and reads each option. Commas inside brackets or quotes do not
// end an option.
static void read_options(selection *self, char *text) {
    char quote = 0, *start = text + 1, *next = text;
    int depth = 0;
    do {
        if (quote) {
            if (*next == quote && next[-1] != '\\')
                quote = 0;
        } else if (*next == '"' || *next == '\'') {
            quote = *next;
        } else if (*next == '[' || *next == '{') {
            depth++;
        } else if (*next == ']' || *next == '}') {
            depth--;
        }
        if (!quote && (depth == 0 || (depth == 1 && *next == ','))) {
            *next = '\0';
            if (*g_strstrip(start))
                read_option(self, start);
            start = next + 1;
        }
    } while (*++next && depth > 0);
    if (depth > 0 || *next)
        sc_fail(self->call->error, "a selector's options must end with ]");
}

static int by_distance(const void *a, const void *b, void *context) {
    const selection *self = context;
    double first =
               sc_vec_length_squared(sc_vec_subtract((*(sc_entity *const *)a)->pos, self->origin)),
           second =
               sc_vec_length_squared(sc_vec_subtract((*(sc_entity *const *)b)->pos, self->origin));
    return self->order == NEAREST ? SC_COMPARE(first, second) : SC_COMPARE(second, first);
}

static bool passes_position_options(const selection *self, sc_box volume, const sc_entity *entity) {
    if (self->is_local && entity->level != self->call->source.level)
        return false;
    if (self->has_extent && !sc_boxes_intersect(volume, entity->box))
        return false;
    double distance = sqrt(sc_vec_length_squared(sc_vec_subtract(entity->pos, self->origin)));
    return sc_range_contains(self->distance, distance);
}

// Notes a search of every level that the selector looks in. `volume` is that of dx, dy and dz.
static void note_search(const selection *self, sc_box volume) {
    sc_box origin = sc_box_move((sc_box){0}, self->origin);
    // The inner box is the largest that fits in the sphere.
    sc_entity_search search = {sc_box_inflate(origin, self->distance.high),
                               sc_box_inflate(origin, self->distance.high / sqrt(3)), self->type,
                               self->needs_tag};
    if (self->has_extent)
        search.outer = search.inner = volume;
    if (self->distance.low > 0 || self->tests_place ||
        (self->has_extent && isfinite(self->distance.high)))
        search.inner = origin;
    SC_EACH_LEVEL (level, self->call->source.level->server) {
        if (!self->is_local || level == self->call->source.level)
            sc_note_search(self->call, level, &search);
    }
}

// Applies the options about position, then the sort, then the limit. `is_search` says that it could
// find mobs.
static void finish(selection *self, bool is_search) {
    sc_targets *found = &self->found;
    // The volume is one block larger than dx, dy and dz say.
    sc_box volume =
        sc_box_move(sc_box_sweep(sc_box_of_block((sc_pos){0, 0, 0}), self->extent), self->origin);
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (passes_position_options(self, volume, found->items[i]))
            found->items[kept++] = found->items[i];
    if (is_search && sc_call_is_running(self->call))
        note_search(self, volume);
    bool picks_by_place = self->order != ARBITRARY && kept > (size_t)self->limit;
    for (size_t i = 0; i < kept; i++)
        sc_note_entity_read(self->call, found->items[i], picks_by_place || self->tests_place);
    if (self->order == NEAREST || self->order == FURTHEST)
        sc_sort(found->items, kept, sizeof(void *), by_distance, self);
    // A random order is a Fisher-Yates shuffle of them all, however low the limit is.
    sc_random random = {0};
    if (self->order == RANDOM && kept > 1)
        random = sc_new_random(self->call->source.level, (sc_pos){0});
    for (size_t left = kept; self->order == RANDOM && left > 1; left--) {
        size_t other = (size_t)sc_random_below(&random, (int32_t)left);
        sc_entity *last = found->items[left - 1];
        found->items[left - 1] = found->items[other];
        found->items[other] = last;
    }
    found->count = MIN(kept, (size_t)self->limit);
}

// `variable` is the letter after the @, or 0 to select the player with that name.
static bool is_candidate(const sc_command_call *call, const sc_entity *entity, int variable,
                         const char *name) {
    // Of the dying, only players and the entity that runs the command can be selected.
    if (entity->is_removed || ((variable == 'e' || variable == 'n') && !sc_is_alive(entity)))
        return false;
    if (variable == 's')
        return entity == call->source.self;
    if (variable == 'e' || variable == 'n')
        return true;
    if (entity->kind != SC_KIND_PLAYER)
        return false;
    return variable || g_ascii_strcasecmp(sc_player_name(entity), name) == 0;
}

static sc_targets list_candidates(sc_command_call *call, int variable, const char *name) {
    const sc_server *server =
        sc_call_is_running(call) ? call->source.level->server : &(sc_server){0};
    size_t capacity = 1;
    SC_EACH_LEVEL (level, server) {
        capacity += level->entities->all.count;
    }
    sc_targets found = {sc_arena_alloc(call->arena, capacity * sizeof(void *)), 0};
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->entities->all.count; i++)
            if (is_candidate(call, level->entities->all.items[i], variable, name))
                found.items[found.count++] = level->entities->all.items[i];
    }
    return found;
}

static int default_order(int variable) {
    if (variable == 'r')
        return RANDOM;
    return variable == 'n' || variable == 'p' ? NEAREST : ARBITRARY;
}

sc_targets sc_read_targets(sc_command_call *call) {
    char *word = sc_read_word(call, "a selector");
    int variable = word[0] == '@' ? g_ascii_tolower(word[1]) : 0;
    if (sc_is_player_name(word)) {
        sc_targets named = list_candidates(call, 0, word);
        if (sc_call_is_running(call) && named.count == 0)
            sc_fail(call->error, "no player is called %s", word);
        if (named.count > 0)
            sc_note_entity_read(call, named.items[0], false);
        return named;
    }
    if (!variable || !strchr("enspar", variable) || (word[2] && word[2] != '[')) {
        sc_fail_unsupported(
            call->error,
            "a target that is not a selector or a name, such as \"%s\", is not supported", word);
        return (sc_targets){0};
    }
    selection self = {.call = call,
                      .found = list_candidates(call, variable, ""),
                      .origin = call->source.pos,
                      .distance = {0, INFINITY},
                      .limit = strchr("npr", variable) ? 1 : INT32_MAX,
                      .order = default_order(variable),
                      .type = -1};
    if (word[2])
        read_options(&self, word + 2);
    if (self.order == RANDOM && call->source.is_query)
        sc_fail(call->error, "an expectation may not draw at random");
    if (sc_failed(call->error))
        return (sc_targets){0};
    finish(&self, variable == 'e' || variable == 'n');
    return self.found;
}
