# Generates the manual page and shell completion. lv_describe fills in their templates from the command and option
# tables.

file(GLOB describe_sources CONFIGURE_DEPENDS ${packaging}/describe/*.c)
add_executable(lv_describe ${describe_sources})
target_link_libraries(lv_describe PRIVATE lv_cli lv_warnings)

string(TIMESTAMP today %Y-%m-%d UTC) # or the day of SOURCE_DATE_EPOCH
target_compile_definitions(lv_describe PRIVATE LV_VERSION="${PROJECT_VERSION}")

function(lv_install_described file folder name)
    add_custom_command(
        OUTPUT ${made}/${file}
        COMMAND lv_describe ${packaging}/${file}.in ${made}/${file} ${today}
        DEPENDS lv_describe ${packaging}/${file}.in
        COMMENT "Writing ${file}"
        VERBATIM)
    set(described ${described} ${made}/${file} PARENT_SCOPE)
    install(FILES ${made}/${file} DESTINATION ${folder} RENAME ${name} COMPONENT program)
endfunction()

set(described)
lv_install_described(landview.1 ${CMAKE_INSTALL_MANDIR}/man1 landview.1)
lv_install_described(landview.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions landview)
lv_install_described(landview.zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _landview)
lv_install_described(landview.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d landview.fish)
add_custom_target(lv_manual ALL DEPENDS ${described})
add_dependencies(installed lv_manual)
