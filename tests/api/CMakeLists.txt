# Tests the shared libraries as a host program uses them, through landview.h, and then the installed files.

if(NOT TARGET lv_scene) # the tests use it to write their worlds and to compare results
    return()
endif()

function(lv_host_test name labels)
    add_test(NAME ${name} COMMAND sh ${PROJECT_SOURCE_DIR}/tests/support/in_scratch.sh ../scratch/${name} ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 600
                                            ENVIRONMENT "${sanitizer_options}")
endfunction()

# lv_host_program(NAME SOURCE LIBRARY...) makes test_api_NAME. On Windows it must be next to the DLLs.
function(lv_host_program name source)
    add_executable(test_api_${name} ${source})
    target_link_libraries(test_api_${name} PRIVATE lv_test_importer ${ARGN} lv_test_support)
    if(WIN32)
        set_target_properties(test_api_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    endif()
endfunction()

# What both libraries can do is tested on each.
foreach(library core landview)
    lv_host_program(dat_${library} test_dat.c landview::${library})
    lv_host_test(api/dat_${library} "library;dat;sampler"
                 ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test_api_dat_${library}>)
    lv_host_program(threads_${library} test_threads.c landview::${library})
    lv_host_test(api/threads_${library} "library;threads"
                 ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test_api_threads_${library}>)
    add_dependencies(thread_tests test_api_threads_${library})
endforeach()
target_compile_definitions(test_api_dat_core PRIVATE ONLY_CORE)
target_compile_definitions(test_api_threads_core PRIVATE ONLY_CORE)

if(TARGET lv_cli)
    lv_host_program(worlds test_worlds.c landview::landview lv_cli)
    lv_host_test(api/worlds "library;ray;sampler"
                 ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test_api_worlds>)
endif()

# This only checks the example for warnings and exposes it to clang-tidy. install/library runs it.
add_library(lv_example OBJECT ${PROJECT_SOURCE_DIR}/examples/ground.c)
target_link_libraries(lv_example PRIVATE landview::core lv_warnings)

if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

lv_host_program(silence test_silence.c landview::landview)
lv_host_test(api/silence library $<TARGET_FILE:test_api_silence>)

if(TARGET lv_cli)
    lv_host_program(locale test_locale.c landview::landview lv_cli)
    lv_host_test(api/locale "library;base;cli"
                 bash ${CMAKE_CURRENT_SOURCE_DIR}/in_locales.sh $<TARGET_FILE:test_api_locale>)
endif()

if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR}) # the installation could not be confined to a scratch folder
    return()
endif()

# A program that loads a sanitized library must be linked with the same sanitizer.
get_directory_property(link_options LINK_OPTIONS)
list(JOIN link_options " " link_options)
lv_host_test(install/library "library;install" env CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
             "LDFLAGS=${link_options}" CMAKE=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR}
             bash ${CMAKE_CURRENT_SOURCE_DIR}/installed_library.sh ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR}
             ${PROJECT_SOURCE_DIR}/tests/data/dat-vale)
if(TARGET landview)
    lv_host_test(install/program "cli;install" env CMAKE=${CMAKE_COMMAND}
                 bash ${CMAKE_CURRENT_SOURCE_DIR}/installed_program.sh ${PROJECT_BINARY_DIR})
endif()
