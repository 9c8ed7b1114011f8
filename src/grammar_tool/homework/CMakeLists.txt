target_sources(lrcc-grammar PRIVATE answer.c cell.c check.c commands.c grid.c key.c match.c sheet.c)
