#!/usr/bin/env bash
# Installs the Debian packages that are missing for some purposes, as root or through sudo.
# Usage: install-packages.sh PURPOSE...      packages.txt lists the purposes.
set -euo pipefail

missing=()
for purpose in "$@"; do
    line=$(grep "^$purpose " "$(dirname "$0")/packages.txt") || {
        echo "$0: unknown purpose '$purpose'" >&2
        exit 2
    }
    read -ra packages <<<"${line#"$purpose"}"
    for package in "${packages[@]}"; do
        status=$(dpkg-query --show --showformat='${db:Status-Abbrev}' "$package" 2>&1) || true
        [[ $status == *"ii "* ]] || missing+=("$package")
    done
done
((${#missing[@]})) || exit 0

apt_get=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
((EUID == 0)) || apt_get=(sudo "${apt_get[@]}")
echo "Installing ${missing[*]}" >&2
"${apt_get[@]}" update >&2
llvm_version=$(LC_ALL=C apt-cache depends llvm | sed -n 's/.*Depends: llvm-\([0-9]*\)$/\1/p')
"${apt_get[@]}" install --yes --no-install-recommends "${missing[@]/\*/$llvm_version}" >&2
