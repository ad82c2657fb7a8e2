#!/bin/sh
# Cross-builds fxbake.exe, and packs it in a zip with the manual and its libraries' notices.
# usage: build.sh FOLDER [CONFIGURE-ARGUMENT...]      Run it from the source's top folder, after autoreconf.
set -eu
source=$PWD
mkdir -p "$1"
cd "$1"
shift
host=x86_64-w64-mingw32
root=$PWD/libraries/root

# WINDOWS_MESHES=no leaves out assimp, which takes the longest to build.
packages='cjson utf8proc libpng1.6 libisal libstb giflib libyaml libjpeg-turbo libwebp tiff libxml2 libmicrohttpd
    meshoptimizer imath openexr'
[ "${WINDOWS_MESHES-}" = no ] || packages="$packages libminizip-dev assimp"
sh "$source/build-aux/windows/libraries.sh" libraries $packages

PKG_CONFIG_LIBDIR="$root/lib/pkgconfig:/usr/$host/lib/pkgconfig" "$source/configure" --quiet --host=$host \
    --disable-shared --enable-standalone PKG_CONFIG="$(command -v pkg-config)" CFLAGS=-O2 CPPFLAGS="-isystem $root/include" \
    LDFLAGS="-L$root/lib -s" "$@"
make --no-print-directory -s -j"$(getconf _NPROCESSORS_ONLN)" fxbake.exe

name=fxbake-$(sed -n 's/^VERSION = //p' Makefile)-windows-x64
rm -rf "$name" "$name.zip"
mkdir "$name"
cp -R fxbake.exe "$source/README.md" "$source/NEWS" "$source/docs" "$source/presets" "$root/notices" "$name"
cp /usr/share/doc/libz-mingw-w64-dev/copyright "$name/notices/zlib.txt"
cp /usr/share/doc/mingw-w64-common/copyright "$name/notices/mingw-w64.txt"
cp /usr/share/doc/gcc-mingw-w64-base/copyright "$name/notices/gcc.txt"
for page in fxbake.1 fxbake-preset.5; do
    mandoc -T html "$source/man/$page" >"$name/${page%.*}.html"
done
zip -qr "$name.zip" "$name"
echo "$PWD/$name.zip"
