# The C client of the protocol, for the tests and the load generator.
add_library(test_client STATIC client.c replica.c websocket.c)
target_include_directories(test_client PUBLIC ../.. "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(test_client PUBLIC tactus::node)
