lrcc_stage(base arena.c buffer.c map.c memory.c name.c)
