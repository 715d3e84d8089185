# What `cmake --install` and `cpack` give. See docs/installing.md.
set(summary "Deterministic simulator and parity harness for Minecraft Java Edition")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(manual ${PROJECT_BINARY_DIR}/manual)
add_custom_command(
    OUTPUT ${manual}/simctl.1 ${manual}/simctl ${manual}/_simctl ${manual}/simctl.fish
    COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/scripts/manual.py $<TARGET_FILE:simctl> ${manual}
    DEPENDS simctl scripts/manual.py)
add_custom_target(manual ALL DEPENDS ${manual}/simctl.1)

install(TARGETS simctl)
install(PROGRAMS scripts/cluster TYPE BIN RENAME simctl-cluster)
install(FILES ${manual}/simctl.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/simctl DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${manual}/_simctl DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${manual}/simctl.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES README.md CHANGELOG.md LICENSE NOTICE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(TARGETS libsimctl_static libsimctl_shared)
install(DIRECTORY include/ TYPE INCLUDE)

# Both files find the prefix from where they are, so an unpacked archive works anywhere.
set(package ${PROJECT_BINARY_DIR}/package)
file(RELATIVE_PATH library_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN needs " " listed_needs)
string(REPLACE ">=" " >= " spaced_needs "${listed_needs}")
configure_file(cmake/simctl.pc.in ${package}/simctl.pc @ONLY)
configure_file(cmake/simctl-config.cmake.in ${package}/simctl-config.cmake @ONLY)
write_basic_package_version_file(${package}/simctl-config-version.cmake VERSION ${version}
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${package}/simctl.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${package}/simctl-config.cmake ${package}/simctl-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/simctl)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VERSION ${version})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${summary})
set(CPACK_PACKAGE_DESCRIPTION
    "Generates worlds, replays recorded inputs, and says where two worlds first differ.")
set(CPACK_PACKAGE_CONTACT "The simctl contributors")
set(CPACK_PACKAGE_FILE_NAME simctl-${version}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "python3-distributed, pkg-config, libglib2.0-dev, libcjson-dev, libssl-dev, libzip-dev, libdeflate-dev, libzstd-dev, liblz4-dev, libxxhash-dev, libpng-dev")
include(CPack)
