lrcc_stage(base arena.c buffer.c thread_pool.c fault.c json.c limit.c map.c memory.c name.c)
target_link_libraries(lrcc_base PUBLIC pthread)
