#!/usr/bin/env bash
# Runs a command such that it, and all that it starts, can start AArch64 programs by name. The kernel
# hands those to QEMU, by a rule that holds only in a new namespace. That takes Linux 6.7; before
# it, Debian's qemu-user-binfmt sets such a rule for the whole machine.
# Usage: emulated.sh COMMAND [ARGUMENT...]
set -euo pipefail
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
rules=/proc/sys/fs/binfmt_misc
[[ ! -e $rules/qemu-aarch64 ]] || exec "$@"

# ELF of 64 bits, little-endian; of the type 2 or 3, a program; for the machine 0xb7.
magic='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'
rule=":qemu-aarch64:M::$magic:$mask:$(command -v qemu-aarch64):P"

# shellcheck disable=SC2016 # the inner shell expands these
exec unshare --map-root-user --mount bash -c '
    mount -t binfmt_misc none "$1" || { echo "This needs Linux 6.7, or qemu-user-binfmt" >&2; exit 1; }
    echo "$2" >"$1/register" && exec unshare --map-user="$3" --map-group="$4" "${@:5}"
' bash "$rules" "$rule" "$(id -u)" "$(id -g)" "$@"
