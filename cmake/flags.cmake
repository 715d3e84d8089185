# Compiler flags. Those about floating point are part of the result: see docs/design.md.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# One set of objects makes the program and both libraries. Only what is marked SC_API is exported.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_compile_options(-fno-semantic-interposition)

# Assertions stay on in every build.
string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_RELWITHDEBINFO "${CMAKE_C_FLAGS_RELWITHDEBINFO}")
add_compile_options(-ffp-contract=off -fno-math-errno)
# gcc packs small structs into vectors by way of the stack, which stalls their loads.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wvla -Wcast-qual
                    -Wno-unused-parameter)
# A newer compiler's new warning must not stop someone's `pip install`.
if(NOT SKBUILD)
    add_compile_options(-Werror)
endif()
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64 GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72)

if(SIMCTL_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    # Line numbers are all that a report needs, and full debugging information slows the build.
    add_compile_options(${sanitizers} -g1 -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
endif()
