# Each target: its name, the doubles in a vector, and its flags.
set(simctl_targets "scalar:1:-fno-tree-vectorize" "vector128:2")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND simctl_targets "avx2:4:-mavx2" "avx512:8:-mavx512f:-mavx512dq:-mavx512vl:-mavx512bw")
endif()

# Every object of every folder, for cmake/public_library.cmake.
add_library(simctl_objects INTERFACE)

# Makes the library simctl_FOLDER from a top-level folder. PER_TARGET sources are compiled once
# for each instruction set.
function(simctl_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;GENERATED;PER_TARGET")
    set(root ${PROJECT_SOURCE_DIR}/${folder})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/*.c)
    list(TRANSFORM arg_PER_TARGET PREPEND ${root}/)
    list(REMOVE_ITEM sources "" ${arg_PER_TARGET})
    add_library(simctl_${folder} STATIC ${sources} ${arg_GENERATED})
    target_link_libraries(simctl_${folder} PUBLIC ${arg_USES})
    target_sources(simctl_objects INTERFACE $<TARGET_OBJECTS:simctl_${folder}>)
    # Most files take less time to compile than these take to parse.
    target_precompile_headers(simctl_${folder} PRIVATE <glib.h> <math.h>)
    if(NOT arg_PER_TARGET)
        return()
    endif()
    foreach(target IN LISTS simctl_targets)
        string(REPLACE ":" ";" flags ${target})
        list(POP_FRONT flags name width)
        add_library(${folder}_${name} OBJECT ${arg_PER_TARGET})
        target_compile_definitions(${folder}_${name} PRIVATE SC_TARGET=${name} SC_WIDTH=${width})
        target_compile_options(${folder}_${name} PRIVATE ${flags})
        target_link_libraries(${folder}_${name} PRIVATE ${arg_USES})
        target_sources(simctl_${folder} PRIVATE $<TARGET_OBJECTS:${folder}_${name}>)
        target_sources(simctl_objects INTERFACE $<TARGET_OBJECTS:${folder}_${name}>)
    endforeach()
endfunction()
