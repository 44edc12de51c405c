# The node's library, and what lets a program load games as modules.
find_package(Threads REQUIRED)
tactus_find_library(websockets libwebsockets.h libwebsockets-dev)

# It calls private functions of core, so it is static only, and brings the static core with it.
tactus_sources(sources src/node)
tactus_layer(node ${sources} $<TARGET_OBJECTS:tactus_web_assets>)
target_link_libraries(tactus_node PUBLIC tactus::tactus tactus::websockets tactus::md Threads::Threads)

# Puts the whole public API in a program's dynamic symbols. The archive goes in whole, since a module may call
# what the program never does. Only TAC_API is visible, so link-time optimisation keeps its hold on the rest.
function(tactus_export_api program)
    set_target_properties(${program} PROPERTIES ENABLE_EXPORTS ON)
    if(APPLE)
        target_link_options(${program} PRIVATE "LINKER:-force_load,$<TARGET_FILE:tactus_static>")
    else()
        target_link_options(${program} PRIVATE "LINKER:--whole-archive,$<TARGET_FILE:tactus_static>,--no-whole-archive")
    endif()
endfunction()

# Adds a game for `tactus serve --game`, built as NAME.so from the further arguments. It links nothing.
function(tactus_module target name)
    add_library(${target} MODULE ${ARGN})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} PREFIX "" SUFFIX ".so")
    target_link_libraries(${target} PRIVATE tactus::module)
endfunction()
