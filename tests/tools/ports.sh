#!/bin/sh
# Builds fxbake in other ways, and checks that each gives the pixels of build/fxbake. ./bootstrap ports runs it.
set -eu
source=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
MAKEFLAGS="-s -j$(getconf _NPROCESSORS_ONLN)"
export MAKEFLAGS
minimal='--without-isal --without-stb --without-assimp --without-openexr'

# compare NAME COMMAND...: bakes and renders in an empty folder, and compares with the first call's pictures.
compare() {
    name=$1
    mkdir "$scratch/$name.out" && cd "$scratch/$name.out"
    shift
    for preset in cloud-wind burn-live roar; do
        "$@" bake $preset -o $preset --quiet
        "$@" render $preset --baked $preset --progress 0.4 -o $preset/frame.png --quiet
    done
    "$@" dissolve burn-live/frame.png --origin 0.5,0.1 -o burn-live/origin.png --quiet
    "$@" noise --kind cellular --warp 1 --size 200x120 -o roar/cells.png --quiet
    /usr/bin/python3 -c 'import hashlib, sys; from PIL import Image
for path in sys.argv[1:]: print(hashlib.sha256(Image.open(path).tobytes()).hexdigest(), path)' ./*/*.png >pixels
    diff "$scratch/native.out/pixels" pixels
    echo "$name: the same $(wc -l <pixels) pictures"
}

# build NAME CONFIGURE-ARGUMENT...
build() {
    mkdir "$scratch/$1" && cd "$scratch/$1"
    shift
    "$source/configure" --quiet --enable-werror "$@"
    make
}

# install_from NAME: installs the source tree in $scratch/NAME, and removes it.
install_from() {
    (cd "$scratch/$1" && ./configure --quiet --prefix="$scratch/$1.usr" && make install)
    rm -rf "${scratch:?}/$1"
    compare "$1" "$scratch/$1.usr/bin/fxbake"
}

compare native "$source/build/fxbake"

build clang CC=clang
compare clang "$scratch/clang/fxbake"

build minimal $minimal
compare minimal "$scratch/minimal/fxbake"

# The AArch64 libraries are unpacked here rather than installed.
root=$scratch/arm64
libraries=$root/usr/lib/aarch64-linux-gnu
apt="-qq -oAPT::Architecture=arm64 -oAPT::Architectures=arm64 -oDir::State::Lists=$root/lists -oDir::Cache=$root/cache
    -oAPT::Sandbox::User=$(id -un)"
mkdir -p "$root/lists/partial" "$root/cache" && cd "$root"
apt-get $apt update
apt-get $apt download libpng-dev libpng16-16 zlib1g-dev zlib1g libcjson-dev libcjson1
for package in ./*.deb; do dpkg -x "$package" .; done
build aarch64 --host=aarch64-linux-gnu $minimal REQUIRED_LIBS="$libraries/libpng16.a $libraries/libz.a -L$libraries -lcjson -lm" \
    REQUIRED_CFLAGS="-I$root/usr/include -I$root/usr/include/cjson"
compare aarch64 qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" "$scratch/aarch64/fxbake"

git clone --quiet "file://$source" "$scratch/clone"
(cd "$scratch/clone" && autoreconf -i 2>/dev/null)
install_from clone

make -C "$source/build" distcheck
mkdir "$scratch/tarball"
tar -xzf "$source/build/fxbake-$("$source/build/fxbake" --version | sed 's/^fxbake \([0-9.]*\).*/\1/').tar.gz" \
    -C "$scratch/tarball" --strip-components 1
install_from tarball
