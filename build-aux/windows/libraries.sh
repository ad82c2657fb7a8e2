#!/bin/sh
# Builds, for MinGW-w64, the static libraries that Debian has only as source. They are kept until this script changes.
# usage: libraries.sh FOLDER [PACKAGE...]      They are installed in FOLDER/root.
set -eu
recipe=$(cksum <"$0")
mkdir -p "$1"
cd "$1"
shift
top=$PWD
root=$top/root
host=x86_64-w64-mingw32
jobs=$(getconf _NPROCESSORS_ONLN)
# MinGW's own printf and strtod round as every other system's do.
export CFLAGS='-O2 -D__USE_MINGW_ANSI_STDIO=1' CXXFLAGS=-O1 CPPFLAGS="-I$root/include" LDFLAGS="-L$root/lib"
export PKG_CONFIG_LIBDIR="$root/lib/pkgconfig:/usr/$host/lib/pkgconfig"

# With lists of its own, so that the system's need no deb-src lines.
apt_source() {
    apt-get -qq -o Acquire::Retries=3 -o Dir::Etc::SourceList="$top/apt/sources.list" \
        -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$top/apt/lists" -o Dir::Cache="$top/apt" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

find_sources() {
    mkdir -p apt/lists/partial
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Identifier: Packages' |
        sort -u >apt/sources.list
    [ -s apt/sources.list ] || { echo 'apt has no list of Debian packages; run apt-get update as root.' >&2; exit 1; }
    apt_source update
}

with_cmake() {
    cmake -S . -B cross -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
        -DCMAKE_C_COMPILER=$host-gcc -DCMAKE_CXX_COMPILER=$host-g++ -DCMAKE_RC_COMPILER=$host-windres \
        -DCMAKE_FIND_ROOT_PATH="$root;/usr/$host" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY \
        -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY \
        -DCMAKE_INSTALL_PREFIX="$root" -DCMAKE_INSTALL_LIBDIR:STRING=lib -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
    ninja -C cross -j"$jobs" "${target:-install}"
}

# describe NAME VERSION CFLAGS LIBS: writes a pkg-config file.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%s/include %s\nLibs: -L%s/lib %s\n' \
        "$1" "$1" "$2" "$root" "$3" "$root" "$4" >"$root/lib/pkgconfig/$1.pc"
}

# by_hand NAME HEADERS COMPILER-ARGUMENT...: for a library whose own build knows only Unix.
by_hand() {
    name=$1
    cp $2 "$root/include"
    shift 2
    $host-gcc $CFLAGS -c "$@"
    $host-ar cr "$root/lib/lib$name.a" ./*.o
}

build() {
    case $1 in
    libpng1.6) with_cmake -DPNG_SHARED=OFF -DPNG_EXECUTABLES=OFF -DPNG_TOOLS=OFF -DPNG_TESTS=OFF ;;
    cjson)
        by_hand cjson cJSON.h -DCJSON_HIDE_SYMBOLS cJSON.c
        describe libcjson "$version" -DCJSON_HIDE_SYMBOLS -lcjson
        ;;
    utf8proc)
        by_hand utf8proc utf8proc.h -DUTF8PROC_STATIC utf8proc.c
        describe libutf8proc "$version" -DUTF8PROC_STATIC -lutf8proc
        ;;
    libisal)
        make -f Makefile.unx -j"$jobs" arch=mingw host_cpu=x86_64 AS=nasm have_as_w_avx512= lib
        mkdir -p "$root/include/isa-l"
        cp include/*.h "$root/include/isa-l"
        cp bin/isa-l.a "$root/lib/libisal.a"
        describe libisal "$version" '' -lisal
        ;;
    libstb)
        by_hand stb stb_image.h -DSTB_IMAGE_IMPLEMENTATION -x c stb_image.h
        describe stb "$version" '' -lstb
        ;;
    libjpeg-turbo) with_cmake -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF ;;
    libwebp)
        with_cmake -DWEBP_BUILD_ANIM_UTILS=OFF -DWEBP_BUILD_CWEBP=OFF -DWEBP_BUILD_DWEBP=OFF -DWEBP_BUILD_EXTRAS=OFF \
            -DWEBP_BUILD_GIF2WEBP=OFF -DWEBP_BUILD_IMG2WEBP=OFF -DWEBP_BUILD_VWEBP=OFF -DWEBP_BUILD_WEBPINFO=OFF \
            -DWEBP_BUILD_WEBPMUX=OFF -DWEBP_BUILD_LIBWEBPMUX=OFF
        ;;
    tiff)
        with_cmake -Dtiff-tools=OFF -Dtiff-tests=OFF -Dtiff-contrib=OFF -Dtiff-docs=OFF -Dcxx=OFF -Dwebp=OFF
        describe libtiff-4 "$version" '' '-ltiff -ljpeg -lz'
        ;;
    giflib)
        by_hand gif gif_lib.h dgif_lib.c gifalloc.c gif_err.c openbsd-reallocarray.c
        describe libgif "$version" '' -lgif
        ;;
    libxml2)
        with_cmake -DLIBXML2_WITH_ICONV=OFF -DLIBXML2_WITH_LZMA=OFF -DLIBXML2_WITH_ZLIB=OFF -DLIBXML2_WITH_PYTHON=OFF \
            -DLIBXML2_WITH_FTP=OFF -DLIBXML2_WITH_HTTP=OFF -DLIBXML2_WITH_HTML=OFF -DLIBXML2_WITH_MODULES=OFF \
            -DLIBXML2_WITH_SCHEMAS=OFF -DLIBXML2_WITH_SCHEMATRON=OFF -DLIBXML2_WITH_C14N=OFF -DLIBXML2_WITH_CATALOG=OFF \
            -DLIBXML2_WITH_DEBUG=OFF -DLIBXML2_WITH_XINCLUDE=OFF -DLIBXML2_WITH_XPATH=OFF -DLIBXML2_WITH_XPTR=OFF \
            -DLIBXML2_WITH_PROGRAMS=OFF -DLIBXML2_WITH_TESTS=OFF
        describe libxml-2.0 "$version" "-I$root/include/libxml2 -DLIBXML_STATIC" -lxml2
        ;;
    libyaml)
        with_cmake -DYAML_STATIC_LIB_NAME=yaml
        describe yaml-0.1 "$version" -DYAML_DECLARE_STATIC -lyaml
        ;;
    libmicrohttpd)
        # When one of Windows's own threads ends, gcc 12 frees its thread-local data before libgomp has done with it,
        # which corrupts the heap. A POSIX thread lets libgomp go first.
        ./configure --host=$host --prefix="$root" --disable-shared --disable-doc --disable-examples --disable-curl \
            --disable-https --disable-dauth --with-threads=posix
        make -j"$jobs" install
        rm "$root/lib/libmicrohttpd.la"
        describe libmicrohttpd "$version" '' '-lmicrohttpd -lws2_32 -lpthread'
        ;;
    meshoptimizer) with_cmake ;;
    libminizip-dev)
        # In later releases of Debian, it is part of zlib's source.
        (
            [ -f unzip.c ] || cd contrib/minizip
            by_hand minizip 'unzip.h ioapi.h' unzip.c ioapi.c
        )
        describe minizip "$version" '' '-lminizip -lz'
        ;;
    assimp)
        # Debian's patches ask for its own packages of these. OBJ and FBX need no Draco.
        cp -RL /usr/include/utf8cpp/. "$root/include"
        mkdir -p "$root/include/stb" && cp "$root/include/stb_image.h" "$root/include/stb"
        sed -i '/find_package(draco/d' code/CMakeLists.txt
        CXXFLAGS="$CXXFLAGS $CPPFLAGS" with_cmake -DASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF -DASSIMP_NO_EXPORT=ON \
            -DASSIMP_BUILD_OBJ_IMPORTER=ON -DASSIMP_BUILD_FBX_IMPORTER=ON -DASSIMP_BUILD_TESTS=OFF \
            -DASSIMP_BUILD_ZLIB=OFF -DASSIMP_BUILD_ASSIMP_TOOLS=OFF -DASSIMP_WARNINGS_AS_ERRORS=OFF
        describe assimp "$version" '' '-lassimp -lminizip -lz -lstdc++'
        ;;
    imath) with_cmake -DPYTHON=OFF ;;
    openexr)
        target=src/lib/OpenEXRCore/install with_cmake -DOPENEXR_BUILD_TOOLS=OFF -DOPENEXR_INSTALL_EXAMPLES=OFF
        cp cross/cmake/*Config.h "$root/include/OpenEXR"
        describe OpenEXR "$version" "-I$root/include/OpenEXR" \
            "$(basename "$root"/lib/libOpenEXRCore*.a .a | sed 's/^lib/-l/') -lz"
        ;;
    esac
}

[ "$(cat "$root/recipe" 2>/dev/null)" = "$recipe" ] || rm -rf "$root"
mkdir -p "$root/include" "$root/lib/pkgconfig" "$root/notices"
echo "$recipe" >"$root/recipe"
for package; do
    [ ! -f "$root/notices/$package.txt" ] || continue
    [ -n "${found-}" ] || find_sources
    found=yes
    echo "Building $package for Windows."
    rm -rf "source/$package" && mkdir -p "source/$package" && cd "source/$package"
    # In a condition, set -e would not hold.
    set +e
    (
        set -e
        apt_source source "$package"
        cd ./*/
        version=$(dpkg-parsechangelog -S Version | sed 's/^[0-9]*://; s/[-+~].*//')
        build "$package"
        cp debian/copyright "$root/notices/$package.txt"
    ) >"$top/$package.log" 2>&1
    set -e
    cd "$top"
    [ -f "$root/notices/$package.txt" ] || { tail -30 "$package.log" >&2; exit 1; }
    rm -rf "source/$package"
done
