# The node's library, and what lets a program load games as modules.
find_package(Threads REQUIRED)
tactus_find_library(websockets libwebsockets.h libwebsockets-dev)

tactus_sources(sources src/node)
tactus_layer(node ${sources})
target_link_libraries(tactus_node PUBLIC tactus::core tactus::web_assets tactus::websockets tactus::md Threads::Threads)

# Puts the whole public API in a program's dynamic symbols. The archives go in whole, since a module may call
# what the program never does. Only TAC_API is visible, so link-time optimisation keeps its hold on the rest.
function(tactus_export_api program)
    set_target_properties(${program} PROPERTIES ENABLE_EXPORTS ON)
    foreach(library IN ITEMS tactus_core tactus_physics)
        if(TARGET ${library} AND APPLE)
            target_link_options(${program} PRIVATE "LINKER:-force_load,$<TARGET_FILE:${library}>")
        elseif(TARGET ${library})
            target_link_options(${program} PRIVATE "LINKER:--whole-archive,$<TARGET_FILE:${library}>,--no-whole-archive")
        endif()
    endforeach()
endfunction()

# Adds a game for `tactus serve --game`, built as NAME.so from the further arguments. It links nothing.
function(tactus_module target name)
    add_library(${target} MODULE ${ARGN})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} PREFIX "" SUFFIX ".so")
    target_include_directories(${target} PRIVATE "${Tactus_SOURCE_DIR}/include")
    target_link_libraries(${target} PRIVATE m)
    if(APPLE)
        target_link_options(${target} PRIVATE "LINKER:-undefined,dynamic_lookup")
    endif()
endfunction()
