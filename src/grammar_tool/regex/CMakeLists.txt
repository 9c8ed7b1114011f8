target_sources(lrcc-grammar PRIVATE
  alphabet.c command.c json.c match.c minimize.c pattern.c report.c rules.c subsets.c thompson.c)
