# What is installed, and CPack's packages. A wheel takes only the program and the licences.
if(SKBUILD)
  install(TARGETS qieci DESTINATION "${SKBUILD_SCRIPTS_DIR}")
  set(licences "${SKBUILD_METADATA_DIR}/licenses")
else()
  set(licences "${CMAKE_INSTALL_DOCDIR}/licences")
endif()

get_property(packages GLOBAL PROPERTY QIECI_LINKED_PACKAGES)
foreach(package ${packages} libc6 libstdc++6 python3-jieba)
  file(GLOB notices "/usr/share/doc/${package}/copyright")
  if(NOT notices)
    message(WARNING "The licence of ${package} was not found. Add it to what you distribute.")
    continue()
  endif()
  list(GET notices 0 notice)
  string(REGEX REPLACE "[*]|-dev$" "" name ${package})
  file(REAL_PATH "${notice}" notice)
  install(FILES "${notice}" DESTINATION "${licences}" RENAME ${name})
endforeach()
# Debian's notices refer to these texts.
foreach(text Apache-2.0 GPL-3 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${text} DESTINATION "${licences}" OPTIONAL)
endforeach()
if(SKBUILD)
  return()
endif()

add_custom_command(OUTPUT qieci.1
  COMMAND "${CMAKE_COMMAND}" -DPROGRAM=$<TARGET_FILE:qieci> -DVERSION=${PROJECT_VERSION}
    -P "${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake"
  DEPENDS qieci manual.cmake
  COMMENT "Writing the manual page"
  VERBATIM)
add_custom_target(qieci_manual ALL DEPENDS qieci.1)

install(TARGETS qieci)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/qieci.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME qieci)
install(FILES ../../LICENSE TYPE DOC RENAME copyright)
install(FILES ../../README.md ../../README.zh-CN.md ../../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../../docs ../../dict TYPE DOC PATTERN CMakeLists.txt EXCLUDE PATTERN *.cc EXCLUDE)

# The other headers in core/include serve the adapters. A copy of utf8proc leaves the library with
# nothing to find.
set(headers cpu_path.h dictionary.h error.h explain.h lexicon.h segmenter.h)
list(TRANSFORM headers PREPEND ../../core/include/qieci/)
install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/qieci")
install(FILES "${QIECI_utf8proc_LIBRARY}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/qieci")
cmake_path(GET QIECI_utf8proc_LIBRARY FILENAME utf8proc)
target_link_libraries(qieci_core PRIVATE
  "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/qieci/${utf8proc}>")
install(TARGETS qieci_core EXPORT qieci INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/qieci")
install(EXPORT qieci NAMESPACE qieci:: FILE qieci-config.cmake DESTINATION "${package_folder}")
include(CMakePackageConfigHelpers)
write_basic_package_version_file(qieci-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/qieci-config-version.cmake" DESTINATION "${package_folder}")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The qieci project")
set(CPACK_PACKAGE_FILE_NAME qieci-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "A Chinese word segmenter and word-count runner in one static program, with its C++ library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_STRIP_FILES ON)
include(CPack)
