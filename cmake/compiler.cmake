# Flags for all code, and the warnings that our own code is held to.

add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)

if(WIN32)
    # Windows 7's functions, and a printf that knows C99. The main thread gets the stack that it has elsewhere.
    add_compile_definitions(_WIN32_WINNT=0x0601 __USE_MINGW_ANSI_STDIO=1)
    add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:--stack,8388608>)
endif()

add_compile_definitions(SDL_MAIN_HANDLED) # or on Windows SDL.h renames `main`
add_compile_definitions(SDL_DISABLE_IMMINTRIN_H) # which is unused, and most of the time that SDL.h takes to compile

# Fused multiply-adds round differently, and a seed must give the same island on every processor.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)

if(LANDVIEW_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
endif()

if(LANDVIEW_THREAD_SANITIZE)
    add_compile_options(-fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()

add_library(lv_warnings INTERFACE)
target_compile_options(lv_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wformat=2 -Wundef -Wvla -Wwrite-strings
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    # Messages and names are cut to fit on purpose, and a struct's zero is its default.
    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation> -Wno-missing-field-initializers
    $<$<BOOL:${MINGW}>:-Wno-float-conversion> # which its own isnan and isfinite set off
    $<$<BOOL:${LANDVIEW_WERROR}>:-Werror>)
