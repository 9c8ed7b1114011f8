CFLAGS += -MMD -MP -pthread
LDLIBS = -pthread -lm

main: main.o greet.o

-include main.d greet.d
