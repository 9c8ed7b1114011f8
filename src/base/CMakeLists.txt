lrcc_stage(base arena.c buffer.c fault.c map.c memory.c name.c)
