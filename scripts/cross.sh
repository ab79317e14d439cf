# shellcheck shell=bash disable=SC2154  # tools.sh sets tools_dir.
# The suite `cross`: libheapbridge_android against Android's headers, for Arm under qemu, and with libc++.

# need_arm_libraries DEBIAN_ARCHITECTURE FOLDER unpacks that architecture's test libraries there. It keeps apt
# lists of its own, so the machine gains no foreign architecture.
need_arm_libraries() {
  local architecture=$1 folder=$2 work archive
  local packages=(android-liblog android-liblog-dev libfmt9 libfmt-dev libgmock-dev libgtest-dev librapidcheck-dev)
  [[ ! -d $folder ]] || return 0
  say "Unpacking into $folder: ${packages[*]}"
  mkdir -p "$tools_dir"
  work=$(mktemp --directory --tmpdir="$tools_dir")
  mkdir -p "$work/lists/partial"
  local apt=(apt-get -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Architectures::=$architecture")
  quietly "${apt[@]}" update
  (cd "$work" && quietly "${apt[@]}" download "${packages[@]/%/:$architecture}")
  for archive in "$work"/*.deb; do dpkg-deb --extract "$archive" "$work/root"; done
  mv "$work/root" "$folder"
  rm -r "$work"
}

# build_cross NAME TARGET [OPTION...]
build_cross() {
  say "Building for $1"
  quietly cmake -S tests/cross -B "build/cross/$1" -G Ninja -DCMAKE_BUILD_TYPE=Release \
    -DHEAPBRIDGE_WARNINGS_AS_ERRORS=ON "${@:3}"
  quietly cmake --build "build/cross/$1" --parallel "$(nproc)" --target "$2"
}

# test_on_arm DEBIAN_ARCHITECTURE TRIPLET QEMU
test_on_arm() {
  local libraries=$tools_dir/libraries-$1
  need_packages "g++-$2" qemu-user
  need_arm_libraries "$1" "$libraries"
  build_cross "$1" all -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER="$2-gcc" -DCMAKE_CXX_COMPILER="$2-g++" \
    -DCMAKE_PREFIX_PATH="$libraries/usr" -DCMAKE_CROSSCOMPILING_EMULATOR="$3;-L;/usr/$2" \
    -DCMAKE_CXX_FLAGS=-Wno-psabi -DCMAKE_CXX_FLAGS_RELEASE=-O0
  ctest --test-dir "build/cross/$1" --output-on-failure --no-tests=error --timeout 600 --parallel "$(nproc)"
}

cross_arm64() { test_on_arm arm64 aarch64-linux-gnu qemu-aarch64; }

cross_arm32() { test_on_arm armhf arm-linux-gnueabihf qemu-arm; }

# Prints the C functions and variables that an archive needs from outside, less the compiler's own runtime.
c_imports() {
  comm -23 <(nm --undefined-only --just-symbols "$1" | sort -u) <(nm --defined-only --just-symbols "$1" | sort -u) |
    grep -Ev '^(_Z|__cxa_|_Unwind_|__gxx_personality_v0$|__u?(div|mod)ti3$|__dso_handle$|_GLOBAL_OFFSET_TABLE_$)'
}

# With Clang and libc++, as in the NDK. Version 16 is older than that of any NDK that .NET 8 or later uses.
cross_bionic() {
  local imports known missing
  # Android has these too: as its own, in what the NDK links in, or under names that its headers substitute.
  local also='__android_log_write __system_property_get atexit __errno_location __tls_get_addr stderr'
  need_packages clang-19 libc++-16-dev libc++abi-16-dev
  build_cross libc++ heapbridge_android_static -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_CXX_FLAGS_RELEASE="-O0 -nostdinc++ -isystem /usr/lib/llvm-16/include/c++/v1"
  imports=$(c_imports build/cross/libc++/heapbridge/lib/libheapbridge_android.a)
  known="$(grep -v '^#' tests/cross/bionic-21.txt) $also"
  missing=$(comm -23 <(echo "$imports") <(tr ' ' '\n' <<<"$known" | sort -u))
  [[ -z $missing ]] || fail "libheapbridge_android uses what Android 5.0 lacks: ${missing//$'\n'/ }"
}

suite_cross() {
  need_packages android-libnativehelper-dev android-liblog-dev
  run_each cross_ bionic arm64 arm32
}
