target_sources(lrcc-grammar PRIVATE csv.c document.c dot.c json.c markdown.c styled.c text.c write.c)
