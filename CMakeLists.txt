cmake_minimum_required(VERSION 3.22)
project(simctl C)

option(SIMCTL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SIMCTL_FUZZ "Build the libFuzzer program; see scripts/fuzz" OFF)
option(SIMCTL_TESTS "Build the CMocka tests" OFF)

include(cmake/flags.cmake)
include(cmake/library.cmake)

find_package(Threads REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_package(PkgConfig REQUIRED)
set(needs glib-2.0>=2.72 libcjson libcrypto libzip libdeflate libzstd liblz4 libxxhash libpng)
pkg_check_modules(NEEDS IMPORTED_TARGET ${needs})
if(NOT NEEDS_FOUND)
    message(FATAL_ERROR "A library that simctl needs is missing. On Debian or Ubuntu, run: "
        "sudo apt-get install libglib2.0-dev libcjson-dev libssl-dev libzip-dev libdeflate-dev "
        "libzstd-dev liblz4-dev libxxhash-dev libpng-dev")
endif()

# Sources that scripts/tables writes.
set(generated ${PROJECT_BINARY_DIR}/generated)
set(table_scripts ${PROJECT_SOURCE_DIR}/scripts/tables)
file(GLOB_RECURSE table_inputs CONFIGURE_DEPENDS scripts/tables/*.py sim/data/tables/*.json)
file(GLOB_RECURSE pack_files CONFIGURE_DEPENDS worldgen/builtin/*.json)
file(GLOB golden_files CONFIGURE_DEPENDS goldens/data/*.json)
file(GLOB bedrock_files CONFIGURE_DEPENDS corpus/bedrock/tables/*.json)
file(GLOB legacy_files CONFIGURE_DEPENDS corpus/builds/legacy/tables/*.json)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
    OUTPUT ${generated}/block_ids.h ${generated}/tables.c
    COMMAND Python3::Interpreter -B ${table_scripts}/expand.py ${generated}
    DEPENDS ${table_inputs})
add_custom_command(
    OUTPUT ${generated}/built_in_pack.c
    COMMAND Python3::Interpreter -B ${table_scripts}/embed.py --tables
            ${PROJECT_SOURCE_DIR}/worldgen/builtin sc_built_in_files ${generated}/built_in_pack.c
    DEPENDS ${table_inputs} ${pack_files})
add_custom_command(
    OUTPUT ${generated}/golden_data.c
    COMMAND Python3::Interpreter -B ${table_scripts}/embed.py
            ${PROJECT_SOURCE_DIR}/goldens/data sc_golden_files ${generated}/golden_data.c
    DEPENDS ${table_inputs} ${golden_files})
add_custom_command(
    OUTPUT ${generated}/bedrock_tables.c
    COMMAND Python3::Interpreter -B ${table_scripts}/embed.py
            ${PROJECT_SOURCE_DIR}/corpus/bedrock/tables sc_bedrock_files ${generated}/bedrock_tables.c
    DEPENDS ${table_inputs} ${bedrock_files})
add_custom_command(
    OUTPUT ${generated}/legacy_tables.c
    COMMAND Python3::Interpreter -B ${table_scripts}/embed.py
            ${PROJECT_SOURCE_DIR}/corpus/builds/legacy/tables sc_legacy_files ${generated}/legacy_tables.c
    DEPENDS ${table_inputs} ${legacy_files})

simctl_library(sim USES PkgConfig::NEEDS Threads::Threads m
               GENERATED ${generated}/tables.c ${generated}/block_ids.h)
target_include_directories(simctl_sim PUBLIC ${PROJECT_SOURCE_DIR} include ${generated})
simctl_library(worldgen USES simctl_sim GENERATED ${generated}/built_in_pack.c
               PER_TARGET noise/kernel.c noise/float_kernel.c density/evaluate.c
                          density/blend_cell.c features/ore_shape.c)
include(cmake/plans.cmake)
simctl_library(corpus USES simctl_sim GENERATED ${generated}/bedrock_tables.c ${generated}/legacy_tables.c)
simctl_library(replay USES simctl_worldgen simctl_corpus)
simctl_library(goldens USES simctl_replay GENERATED ${generated}/golden_data.c)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(simctl ${cli_sources})
target_link_libraries(simctl PRIVATE simctl_goldens)
include(cmake/public_library.cmake)
include(cmake/python.cmake)
if(NOT SIMCTL_SANITIZE AND NOT SKBUILD)
    include(cmake/install.cmake)
endif()

add_executable(session_times EXCLUDE_FROM_ALL scripts/benchmarks/session_times.c)
target_link_libraries(session_times PRIVATE simctl_replay)
include(cmake/step_times.cmake)

if(SIMCTL_TESTS OR SIMCTL_FUZZ)
    add_library(fuzz_targets OBJECT tests/fuzz/entry.c tests/fuzz/played.c tests/fuzz/stored.c
                tests/fuzz/saved.c tests/fuzz/upgraded.c)
    target_link_libraries(fuzz_targets PUBLIC simctl_goldens)
endif()
if(SIMCTL_FUZZ)
    add_executable(fuzzer $<TARGET_OBJECTS:fuzz_targets>)
    target_link_libraries(fuzzer PRIVATE simctl_goldens -fsanitize=fuzzer)
    # Tracing every comparison in a chunk's loops takes most of the time, and guides nothing.
    target_compile_options(simctl_worldgen PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()

if(SIMCTL_TESTS)
    # The benchmarks' timers are built here too, so that a rename cannot break them unnoticed.
    set_target_properties(session_times step_times PROPERTIES EXCLUDE_FROM_ALL OFF)
    enable_testing()
    add_subdirectory(tests)
endif()
