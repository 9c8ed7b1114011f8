#!/usr/bin/env bash
# Installs the Debian packages that are missing for some purposes, as root or through sudo. Where
# it cannot, it looks for what the packages provide, and fails only if some of that is missing.
# Usage: install-packages.sh PURPOSE...      packages.txt lists the purposes.
set -euo pipefail

has() { command -v "$1" >/dev/null; }
has_file() { compgen -G "$1" >/dev/null; }
has_module() { has python3 && python3 -c "import $1" 2>/dev/null; }

has_header() {
    local compiler
    read -ra compiler <<<"${CC:-cc}"
    has "${compiler[0]}" || compiler=(gcc)
    "${compiler[@]}" -E -xc - <<<"#include <$1>" >/dev/null 2>&1
}

# Whether what a package provides is here, however it came. Most have a command of their own name.
is_provided() {
    case $1 in
    binutils) has as && has ld ;;
    gcc) has gcc || has cc || [[ ${CC:-} ]] ;;
    libc6-dev) has_header stdio.h ;;
    libexpat1-dev) has_header expat.h ;;
    libbz2-dev) has_header bzlib.h ;;
    libffi-dev) has_header ffi.h ;;
    liblz4-dev) has_header lz4.h ;;
    libzstd-dev) has_header zstd.h ;;
    zlib1g-dev) has_header zlib.h ;;
    tcl-dev) has_header tcl.h || has_header tcl/tcl.h ;;
    libcsmith-dev) has_header csmith.h || has_file '/usr/include/csmith*/csmith.h' ;;
    libclang-rt-dev) has clang && has_file "$(clang -print-runtime-dir)/libclang_rt.fuzzer*" ;;
    libclang-rt-dev-wasm32) has clang && has_file "$(clang --target=wasm32-wasi -print-libgcc-file-name)" ;;
    binutils-aarch64-linux-gnu) has aarch64-linux-gnu-ld ;;
    gcc-aarch64-linux-gnu) has aarch64-linux-gnu-gcc ;;
    libc6-dev-arm64-cross) has_file /usr/aarch64-linux-gnu/include/stdio.h ;;
    libc6-dev-amd64-cross) has_file /usr/x86_64-linux-gnu/include/stdio.h ;;
    qemu-user) has qemu-aarch64 ;;
    lld) has wasm-ld ;;
    wasi-libc) has_file /usr/lib/wasm32-wasi/libc.a ;;
    texlive-*) has pdflatex ;;
    llvm) has llvm-dwarfdump ;;
    'llvm-*-tools') { has FileCheck && has lit; } || has_file '/usr/lib/llvm-*/build/utils/lit' ;;
    python3-*) has_module "${1#python3-}" ;;
    chromium) has chromium || has chromium-browser ;;
    chromium-driver) has chromedriver ;;
    dpkg-dev) has dpkg-source || ! has dpkg ;; # only Debian's family makes a .deb
    dejagnu) has runtest ;;
    graphviz) has dot ;;
    groff-base) has groff ;;
    iproute2) has ip ;;
    libtool) has libtoolize ;;
    ninja-build) has ninja ;;
    node-typescript) has tsc ;;
    tcl) has tclsh ;;
    time) type -P time >/dev/null ;;
    xz-utils) has xz ;;
    *) has "$1" ;;
    esac
}

is_installed() {
    has dpkg-query &&
        [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}' "$1" 2>&1) == *"ii "* ]]
}

install_with_apt() {
    local apt_get=(env DEBIAN_FRONTEND=noninteractive apt-get -q) llvm_version
    has dpkg-query && has apt-get && { ((EUID == 0)) || has sudo; } || return
    ((EUID == 0)) || apt_get=(sudo "${apt_get[@]}")
    echo "Installing $*"
    "${apt_get[@]}" update || return
    llvm_version=$(LC_ALL=C apt-cache depends llvm | sed -n 's/.*Depends: llvm-\([0-9]*\)$/\1/p')
    "${apt_get[@]}" install --yes --no-install-recommends "${@/\*/$llvm_version}"
}

uninstalled=()
for purpose in "$@"; do
    line=$(grep "^$purpose " "$(dirname "$0")/packages.txt") || {
        echo "$0: unknown purpose '$purpose'" >&2
        exit 2
    }
    read -ra packages <<<"${line#"$purpose"}"
    for package in "${packages[@]}"; do
        package=${package%"[$HOSTTYPE]"}
        [[ $package == *"]" ]] || is_installed "$package" || uninstalled+=("$package")
    done
done
if ((${#uninstalled[@]} == 0)) || install_with_apt "${uninstalled[@]}" >&2; then
    exit 0
fi

missing=()
for package in "${uninstalled[@]}"; do
    is_provided "$package" || missing+=("$package")
done
((${#missing[@]})) || exit 0
echo "$0: cannot install packages here. Install these, or your system's equivalents of these" \
    "Debian packages, and try again: ${missing[*]}" >&2
exit 1
