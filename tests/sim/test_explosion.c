// The values in ticks/misc.
#include "replay/simulation/simulation.h"
#include "sim/explosion/explosion.h"
#include "sim/explosion/rays.h"
#include "tests/unit.h"

static cJSON *capture(const char *name) {
    g_auto(GStrv) lines = capture_lines(name);
    g_autofree char *text = g_strjoinv("\n", lines);
    return cJSON_Parse(text);
}

static double number(const cJSON *array, int index) {
    return cJSON_GetArrayItem(array, index)->valuedouble;
}

static sc_vec point(const cJSON *array) {
    return sc_vec_of(number(array, 0), number(array, 1), number(array, 2));
}

static bool is_in_order(const cJSON *expected, const sc_positions *actual) {
    bool is_same = (size_t)cJSON_GetArraySize(expected) == actual->count;
    for (size_t i = 0; i < actual->count && is_same; i++)
        is_same =
            sc_pos_equal(sc_pos_at(point(cJSON_GetArrayItem(expected, (int)i))), actual->items[i]);
    return is_same;
}

static float half(void *context) {
    return 0.5F;
}

static float open_air(void *context, sc_pos pos) {
    return pos.y < -64 || pos.y > 319 ? SC_OUTSIDE_THE_WORLD : SC_OPEN_AIR;
}

static sc_positions cast_rays(sc_explosion_rays rays) {
    sc_vec steps[SC_EXPLOSION_RAYS];
    sc_ray_steps(steps);
    return sc_cast_rays(&rays, steps);
}

static void the_rays_are_javas(void **unused) {
    g_autoptr(cJSON) json = capture("ticks/misc/explosion_rays.json");
    sc_vec steps[SC_EXPLOSION_RAYS];
    sc_ray_steps(steps);
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < sizeof steps; i++)
        hash = (hash ^ ((const uint8_t *)steps)[i]) * 0x100000001B3;
    assert_int_equal(sc_json_get(json, "ray_count")->valueint, SC_EXPLOSION_RAYS);
    assert_int_equal(
        g_ascii_strtoull(sc_json_get(json, "ray_steps_fnv1a64")->valuestring, NULL, 16), hash);
}

static int by_x_y_z(const void *first, const void *second, void *context) {
    const sc_pos *a = first, *b = second;
    if (a->x != b->x)
        return SC_COMPARE(a->x, b->x);
    if (a->y != b->y)
        return SC_COMPARE(a->y, b->y);
    return SC_COMPARE(a->z, b->z);
}

static sc_digest_text sorted_digest(sc_positions reached) {
    SC_SORT(reached, by_x_y_z);
    g_autoptr(GString) bytes = g_string_new("");
    for (size_t i = 0; i < reached.count; i++) {
        sc_put_big_endian(bytes, (uint32_t)reached.items[i].x, 4);
        sc_put_big_endian(bytes, (uint32_t)reached.items[i].y, 4);
        sc_put_big_endian(bytes, (uint32_t)reached.items[i].z, 4);
    }
    sc_hash hash = sc_sha256(bytes->str, bytes->len);
    return sc_hash_hex(&hash);
}

static void blasts_in_the_air_reach_javas_blocks(void **unused) {
    g_autoptr(cJSON) json = capture("ticks/misc/explosion_rays.json");
    const cJSON *cases = sc_json_get(json, "cases"), *each;
    cJSON_ArrayForEach (each, cases) {
        SC_AUTO sc_positions reached = cast_rays((sc_explosion_rays){
            point(sc_json_get(each, "center")), (float)sc_json_get(each, "radius")->valuedouble,
            half, open_air, NULL});
        const cJSON *order = sc_json_get(each, "positions_in_java_hashset_order");
        assert_int_equal(reached.count, sc_json_get(each, "count")->valueint);
        if (order)
            assert_true(is_in_order(order, &reached));
        else
            assert_string_equal(sorted_digest(reached).text,
                                sc_json_get(each, "sha256")->valuestring);
    }
}

static void run(sc_simulation *simulation, const char *command) {
    assert_true(sc_apply_input(simulation, &(sc_input){.command = command}, &(sc_error){0}));
}

static void note_broken(void *broken, const sc_trace_event *event) {
    if (event->kind == SC_DID_CHANGE)
        SC_PUSH(*(sc_positions *)broken, event->pos);
}

// A corridor through obsidian, with three blocks of TNT in it.
static void build_corridor(sc_simulation *simulation, const cJSON *json) {
    run(simulation, "forceload add -16 -16 31 31");
    run(simulation, "fill -4 52 -4 20 80 20 obsidian");
    SC_EACH_POS (pos, ((sc_block_box){{-4, 65, -4}, {20, 67, 20}})) {
        if (ABS(pos.x + pos.z - 16) <= 1)
            sc_set_block(simulation->level, pos, SC_AIR, 0);
    }
    const cJSON *charges = sc_json_get(json, "tnt_positions"), *each;
    cJSON_ArrayForEach (each, charges) {
        sc_set_block(simulation->level, sc_pos_at(point(each)), sc_default_state(SC_BLOCK_TNT), 0);
    }
}

static float draw(void *random) {
    return sc_random_float(((sc_level *)random)->view.random);
}

static float resistance(void *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    return state == SC_AIR ? SC_OPEN_AIR : sc_state_info(state)->blast_resistance;
}

static bool primes_as_recorded(int64_t seed_error) {
    g_autoptr(cJSON) json = capture("ticks/misc/tnt_order_26.3.json");
    g_autoptr(sc_session) session = sc_session_create("");
    g_autoptr(sc_simulation) simulation =
        sc_simulation_open(session, (const char *[]){NULL}, NULL, 1, &(sc_error){0});
    sc_level *level = simulation->level;
    build_corridor(simulation, json);
    sc_random seeded =
        sc_random_seeded(SC_RANDOM_LEGACY, sc_json_get(json, "random_seed")->valueint + seed_error);
    sc_explosion explosion = {.center = point(sc_json_get(json, "explosion_center")), .radius = 4};
    level->random = seeded;
    SC_AUTO sc_positions reached =
        cast_rays((sc_explosion_rays){explosion.center, 4, draw, resistance, level});
    SC_AUTO sc_positions broken = {0};
    bool is_same = is_in_order(sc_json_get(json, "iteration"), &reached);
    level->random = seeded;
    sc_server_set_trace_listener(simulation->server,
                                 &(sc_trace_listener){.on_event = note_broken, .context = &broken});
    sc_explode(level, explosion);
    const cJSON *primed = sc_json_get(json, "primed_tnt");
    assert_int_equal(broken.count, cJSON_GetArraySize(primed));
    for (size_t i = 0; i < broken.count; i++) {
        const cJSON *each = cJSON_GetArrayItem(primed, (int)i);
        is_same &= sc_pos_equal(broken.items[i], sc_pos_at(point(sc_json_get(each, "position")))) &&
                   sc_as_primed_tnt(level->entities->all.items[i])->fuse ==
                       sc_json_get(each, "fuse")->valueint;
    }
    return is_same;
}

static void hash_order_shuffle_and_fuses_are_the_games(void **unused) {
    assert_true(primes_as_recorded(0));
    assert_false(primes_as_recorded(1));
}

static float everywhere(void *resistance, sc_pos pos) {
    return *(const float *)resistance;
}

static size_t count_reached(float radius, float (*drawn)(void *), sc_block block) {
    float blocking = sc_blocks[block].blast_resistance;
    SC_AUTO sc_positions reached =
        cast_rays((sc_explosion_rays){{{0.5, 0.5, 0.5}}, radius, drawn, everywhere, &blocking});
    return reached.count;
}

static float strongest(void *context) {
    return 1;
}

static void authored_rule_stone_obsidian_water_and_grass_stop_rays_as_worked_out(void **unused) {
    assert_int_equal(count_reached(4, half, SC_BLOCK_STONE), 1);
    assert_int_equal(count_reached(6, strongest, SC_BLOCK_OBSIDIAN), 0);
    assert_int_equal(count_reached(4, strongest, SC_BLOCK_WATER), 0);
    SC_AUTO sc_positions open =
        cast_rays((sc_explosion_rays){{{0.5, 0.5, 0.5}}, 4, half, open_air, NULL});
    int32_t farthest = 0;
    for (size_t i = 0; i < open.count; i++)
        farthest = MAX(farthest, open.items[i].x);
    assert_int_equal(farthest, 5); // 18 steps, the last 5.1 blocks out
    assert_true(count_reached(4, half, SC_BLOCK_SHORT_GRASS) < open.count);
}

RUN_TESTS(cmocka_unit_test(the_rays_are_javas),
          cmocka_unit_test(blasts_in_the_air_reach_javas_blocks),
          cmocka_unit_test(hash_order_shuffle_and_fuses_are_the_games),
          cmocka_unit_test(authored_rule_stone_obsidian_water_and_grass_stop_rays_as_worked_out))
