# libsimctl, static and shared: every folder but cli/, behind the headers of include/simctl.
file(STRINGS include/simctl/version.h version_line REGEX "define SC_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
string(REGEX MATCH "[0-9]+\\.[0-9]+" minor_version "${version}")

add_library(libsimctl_static STATIC)
add_library(libsimctl_shared SHARED)
foreach(library libsimctl_static libsimctl_shared)
    target_link_libraries(${library} PRIVATE simctl_objects PkgConfig::NEEDS Threads::Threads m)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME simctl LINKER_LANGUAGE C)
endforeach()

# Before version 1, the layout of the API's structs may change with each minor version.
set_target_properties(libsimctl_shared PROPERTIES VERSION ${version} SOVERSION ${minor_version})
