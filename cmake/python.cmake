# The Python package, assembled in build/python: its sources, the shared library, and the API's
# declarations in the form that cffi reads. `pip install .` puts the same files into a wheel.
set(package_folder ${PROJECT_BINARY_DIR}/python/simctl)
file(GLOB python_sources CONFIGURE_DEPENDS python/simctl/*.py python/simctl/py.typed)
file(GLOB public_headers CONFIGURE_DEPENDS include/simctl/*.h)
add_custom_command(
    OUTPUT ${package_folder}/api.h
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${package_folder}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${package_folder}
    COMMAND ${CMAKE_COMMAND} -E copy ${python_sources} ${package_folder}
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:libsimctl_shared> ${package_folder}/libsimctl.so
    COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/python/declarations.py
            ${PROJECT_SOURCE_DIR}/include ${package_folder}/api.h
    DEPENDS libsimctl_shared ${python_sources} ${public_headers} python/declarations.py)
add_custom_target(python_package ALL DEPENDS ${package_folder}/api.h)

if(SKBUILD)
    install(DIRECTORY ${package_folder} DESTINATION .)
    install(TARGETS simctl DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
