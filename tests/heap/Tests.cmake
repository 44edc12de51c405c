# The tests that refuse allocations of the C library. They need the linker's --wrap, which Apple's lacks.
if(TACTUS_PHYSICS AND NOT APPLE)
    add_test_folder(heap * test_support_node test_support_physics tactus::scene)
    target_link_options(test_support_heap INTERFACE
        "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=realpath,--wrap=free")
endif()
