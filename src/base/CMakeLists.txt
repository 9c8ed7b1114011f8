lrcc_stage(base arena.c buffer.c fault.c json.c map.c memory.c name.c)
