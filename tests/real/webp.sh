#!/usr/bin/env bash
# Checks that libwebp's SIMD code gives the same files as its portable code, which -noasm chooses.
# Usage: webp.sh FOLDER_OF_PROGRAMS PICTURE.ppm
set -euo pipefail
programs=$1 picture=$2

same_without_simd() {
    "$programs/$1" -quiet "${@:3}" -o "$2"
    "$programs/$1" -quiet -noasm "${@:3}" -o "portable-$2"
    cmp "$2" "portable-$2"
}

for encoding in '-m '{0..6} '-q '{0,30,100} -sharp_yuv '-resize 301 77' '-z '{0,3,6,9}; do
    read -ra options <<<"$encoding"
    same_without_simd cwebp packed.webp "${options[@]}" "$picture"
    for decoding in -ppm -pam -bmp -yuv '-nofancy -ppm' '-resize 50 333 -pam'; do
        read -ra options <<<"$decoding"
        same_without_simd dwebp unpacked "${options[@]}" packed.webp
    done
    echo "PASS: $encoding"
done
