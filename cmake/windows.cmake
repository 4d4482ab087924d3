# Makes `landview` a GUI program with an icon and version information, and adds its console twin, landview.com.

enable_language(RC)

find_program(RSVG_CONVERT_PROGRAM rsvg-convert)
find_program(ICOTOOL_PROGRAM icotool)
if(RSVG_CONVERT_PROGRAM AND ICOTOOL_PROGRAM)
    set(drawing ${PROJECT_SOURCE_DIR}/packaging/landview.svg)
    set(icon ${CMAKE_CURRENT_BINARY_DIR}/landview.ico)
    foreach(size 16 20 24 32 40 48 64 256)
        list(APPEND draw_icons COMMAND ${RSVG_CONVERT_PROGRAM} -w ${size} -h ${size} -o icon-${size}.png ${drawing})
        list(APPEND icon_images $<$<EQUAL:${size},256>:--raw=>icon-${size}.png) # Windows wants the largest as a PNG
    endforeach()
    add_custom_command(OUTPUT ${icon} ${draw_icons} COMMAND ${ICOTOOL_PROGRAM} --create -o ${icon} ${icon_images}
                       DEPENDS ${drawing} COMMENT "Drawing the icon" VERBATIM)
else()
    message(WARNING "landview will have no icon, because rsvg-convert or icotool is missing")
endif()

file(STRINGS ${PROJECT_SOURCE_DIR}/LICENSE copyright REGEX "^Copyright" LIMIT_COUNT 1)
configure_file(cli/landview.rc.in landview.rc @ONLY)
add_library(landview_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/landview.rc)
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/landview.rc PROPERTY OBJECT_DEPENDS
             ${CMAKE_CURRENT_SOURCE_DIR}/cli/landview.manifest ${icon})

add_executable(landview_console cli/main_windows.c)
target_link_libraries(landview_console PRIVATE lv_cli lv_warnings)
set_target_properties(landview_console PROPERTIES
                      OUTPUT_NAME landview SUFFIX .com ARCHIVE_OUTPUT_NAME landview_console
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_target_properties(landview PROPERTIES WIN32_EXECUTABLE ON)
add_dependencies(landview landview_console)
foreach(program landview landview_console)
    target_link_libraries(${program} PRIVATE landview_resources)
    target_link_options(${program} PRIVATE -municode) # for wmain
endforeach()
