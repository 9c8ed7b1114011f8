# shellcheck shell=bash
# For the scripts in which one lrcc builds another. They run at the top of the checkout.

# build_stage COMPILER FOLDER [CMAKE_OPTION...]. CMake does not notice a changed compiler, so it
# starts afresh. $goals may name the targets to build.
build_stage() {
    echo "Building $2 with $1"
    rm -rf "$2"
    cmake -B "$2" -DCMAKE_C_COMPILER="$1" -DCMAKE_C_FLAGS="-Werror '-ffile-prefix-map=$2=build'" \
        "${@:3}" >/dev/null
    cmake --build "$2" --parallel "$(nproc)" --target "${goals:-all}" >"$2/log" ||
        { tail -n 30 "$2/log" && false; } >&2
}

# renew_runtime FOLDER. A build keeps the start-up objects that an earlier lrcc made there.
renew_runtime() {
    find "$1/lib/lrcc" -name '*.o' -delete
    cmake --build "$1" --target lrcc_runtime >/dev/null
}

# same_stages FOLDER FOLDER
same_stages() {
    diff --recursive "$1/bin" "$2/bin"
    diff --recursive "$1/lib" "$2/lib"
    echo "$1 and $2 are the same"
}
