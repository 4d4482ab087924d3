# CPack runs this script on the staged files, to add what Debian policy requires of every package.

if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()

function(compress file)
    execute_process(COMMAND gzip -9n ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

string(TIMESTAMP seconds %s UTC) # or SOURCE_DATE_EPOCH
execute_process(COMMAND date --utc --rfc-email --date @${seconds} OUTPUT_VARIABLE now COMMAND_ERROR_IS_FATAL ANY)

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
    string(TOUPPER ${component} key)
    set(folder ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${CPACK_DEBIAN_${key}_PACKAGE_NAME})
    configure_file(${CPACK_RESOURCE_FILE_LICENSE} ${folder}/copyright COPYONLY)
    file(WRITE ${folder}/changelog
         "landview (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
         "  * Release ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}")
    compress(${folder}/changelog)
endforeach()

set(share ${CPACK_TEMPORARY_DIRECTORY}/program/usr/share)
if(EXISTS ${share}/man/man1/landview.1)
    compress(${share}/man/man1/landview.1)
    file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions) # where Debian's zsh looks, under /usr
endif()

# Debian ships Dear ImGui only as a static library, so the program contains a copy and must include its licence.
set(notice /usr/share/doc/libimgui-dev/copyright)
if(EXISTS ${notice} AND EXISTS ${share}/doc/landview)
    configure_file(${notice} ${share}/doc/landview/copyright.imgui COPYONLY)
endif()

# File permissions in the packages must not depend on the builder's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
