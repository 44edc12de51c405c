# The solver's kernels are compiled once for each instruction set, and one is chosen at run time.

# Removes from the list `variable` the kernels of other processors, and gives each of the rest its flags.
function(tactus_select_kernels variable)
    set(kernels scalar)
    set(scalar_flags -fno-tree-vectorize -fno-tree-slp-vectorize)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        list(APPEND kernels sse2 avx2 avx512)
        set(avx2_flags -mavx2)
        if(NOT TACTUS_EMULATE_AVX512)
            set(avx512_flags -mavx512f)
        endif()
        if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
            # On Windows, GCC aligns the stack to 16 bytes, yet spills wider vectors with moves that need more.
            list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
            list(APPEND avx512_flags -Wa,-muse-unaligned-vector-move)
        endif()
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
        list(APPEND kernels neon)
    endif()

    set(sources ${${variable}})
    foreach(kernel scalar sse2 neon avx2 avx512)
        set(file src/physics/solver/kernels_${kernel}.c)
        if(kernel IN_LIST kernels)
            # -fno-lto keeps a kernel's instructions in its own object file, away from code that any processor
            # runs. -Wpsabi is about vectors passed between files, and these never are.
            set_property(SOURCE ${file} PROPERTY COMPILE_OPTIONS ${${kernel}_flags} -fno-lto -Wno-psabi)
            # Clang takes minutes to instrument a kernel.
            if(TACTUS_FUZZ)
                set_property(SOURCE ${file} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
            endif()
        else()
            list(REMOVE_ITEM sources ${file})
        endif()
    endforeach()
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()
