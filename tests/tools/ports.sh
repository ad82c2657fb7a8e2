#!/bin/sh
# Builds fxbake in other ways, and checks that each gives the pinned pixels. ./bootstrap ports runs it.
set -eu
source=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
MAKEFLAGS="-s -j$(getconf _NPROCESSORS_ONLN)"
export MAKEFLAGS
minimal=$(./configure --help | sed -n 's/^ *\(--without-[a-z]*\) *build without.*/\1/p')

# compare NAME PROGRAM [may-skip]: only a build without the optional libraries may skip the jobs that need them.
compare() {
    echo "$1:"
    CI=$([ $# = 3 ] || echo true) FXBAKE=$2 /usr/bin/python3 -B -m pytest -q -p no:cacheprovider \
        --numprocesses auto "$source/tests/cli/test_golden.py"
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
compare minimal "$scratch/minimal/fxbake" may-skip

# The AArch64 libraries are unpacked here rather than installed.
root=$scratch/arm64
libraries=$root/usr/lib/aarch64-linux-gnu
apt="-qq -oAPT::Architecture=arm64 -oAPT::Architectures=arm64 -oDir::State::Lists=$root/lists -oDir::Cache=$root/cache
    -oAPT::Sandbox::User=$(id -un)"
mkdir -p "$root/lists/partial" "$root/cache" && cd "$root"
apt-get $apt update
runtimes=$(apt-cache $apt depends libpng-dev zlib1g-dev libutf8proc-dev |
    sed -n 's/^ *Depends: \(\(libpng16\|zlib1g\|libutf8proc\)[0-9t-]*\)$/\1/p')
apt-get $apt download libpng-dev zlib1g-dev libcjson-dev libcjson1 libutf8proc-dev $runtimes
for package in ./*.deb; do dpkg -x "$package" .; done
# Debian 12 keeps zlib in /lib, behind an absolute link.
find "$root" -name 'libz.so.1.*' -exec ln -sf {} "$libraries/libz.so" \; -exec ln -sf {} "$libraries/libz.so.1" \;
build aarch64 --host=aarch64-linux-gnu $minimal REQUIRED_LIBS="-L$libraries -lpng16 -lz -lcjson -lutf8proc" \
    REQUIRED_CFLAGS="-I$root/usr/include -I$root/usr/include/cjson"
cat >"$scratch/emulated" <<END
#!/bin/sh
exec qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH='$libraries' '$scratch/aarch64/fxbake' "\$@"
END
chmod +x "$scratch/emulated"
compare aarch64 "$scratch/emulated" may-skip

git clone --quiet "file://$source" "$scratch/clone"
(cd "$scratch/clone" && autoreconf -i 2>/dev/null)
install_from clone

make -C "$source/build" distcheck
mkdir "$scratch/tarball"
tar -xzf "$source/build/fxbake-$("$source/build/fxbake" --version | sed 's/^fxbake \([0-9.]*\).*/\1/').tar.gz" \
    -C "$scratch/tarball" --strip-components 1
install_from tarball
