# shellcheck shell=bash disable=SC2154  # `run` sets the folders.
# The C libraries: installed, and as part of another CMake project.

# Sets `installed` and `library`. Moved after installing, since a package must not depend on where it was put.
install_once() {
  installed="$scratch/moved prefix"
  if [[ ! -d $installed ]]; then
    quietly cmake --install "$repository/build" --prefix "$scratch/staged"
    mv "$scratch/staged" "$installed"
  fi
  library=$(find "$installed" -name libheapbridge.so)
}

# Commits the working tree to a new repository, and prints its URL.
repository_url() {
  local copy=$scratch/heapbridge.git
  if [[ ! -d $copy ]]; then
    git init --quiet --bare --initial-branch main "$copy"
    git --git-dir "$copy" --work-tree "$repository" add --all
    git --git-dir "$copy" --work-tree "$repository" -c user.name=test -c user.email=test@example.invalid \
      -c commit.gpgsign=false commit --quiet --no-verify --message "The working tree"
  fi
  echo "file://$copy"
}

# run_c_consumer NAME CMAKE_OPTION...
run_c_consumer() {
  cp -r "$fixtures/c-consumer" "$scratch/$1"
  quietly cmake -S "$scratch/$1" -B "$scratch/$1/build" -G Ninja "${@:2}"
  quietly cmake --build "$scratch/$1/build" --target c_consumer
  expect_output "from Java" "$scratch/$1/build/c_consumer"
}

test_c_program_finds_the_installed_package() {
  install_once
  run_c_consumer found -DCMAKE_PREFIX_PATH="$installed"
}

test_c_program_fetches_the_sources() {
  # Not optimised, which halves the time.
  run_c_consumer fetched -DHEAPBRIDGE_URL="$(repository_url)" -DCMAKE_BUILD_TYPE=None
}

test_c_program_builds_with_pkg_config() {
  local flags
  install_once
  export PKG_CONFIG_PATH=${library%/*}/pkgconfig
  expect_output "$(<"$repository/version.txt")" pkg-config --modversion heapbridge
  flags=$(pkg-config --cflags --libs heapbridge)
  # Through xargs, which undoes pkg-config's escaping of spaces as make's shell would.
  xargs cc -o "$scratch/pkg-config-consumer" "$fixtures/c-consumer/main.c" <<<"$flags"
  LD_LIBRARY_PATH=${library%/*} expect_output "from Java" "$scratch/pkg-config-consumer"
}

test_libraries_need_only_the_c_library() {
  local file needed name
  install_once
  for file in "$library" "${library%.so}_android.so"; do
    needed=$(objdump --private-headers "$file" | awk '$1 == "NEEDED" { print $2 }')
    [[ $needed == *libc.so* ]] || fail "could not read what $file needs"
    for name in $needed; do
      [[ $name =~ ^(libc|libm|ld-linux.*)\.so ]] || fail "$file needs $name"
    done
  done
}

# Built on Debian 12, it must run on Ubuntu 22.04. A build on a later system may need that system's glibc.
test_library_needs_no_later_glibc_than_documented() {
  local allowed needed
  install_once
  allowed=$(getconf GNU_LIBC_VERSION | sed 's/glibc //; s/^2\.36$/2.35/')
  needed=$(objdump --private-headers "$library" | grep --only-matching --perl-regexp 'GLIBC_\K[0-9.]+' | sort -V | tail -1)
  printf '%s\n' "$needed" "$allowed" | sort -V --check=quiet || fail "it needs glibc $needed"
}

test_library_exports_its_api_and_nothing_else() {
  local exported declared name
  install_once
  exported=$(nm --dynamic --defined-only --format=just-symbols "$library")
  for name in $exported; do
    [[ $name =~ ^(heapbridge_.*|GC_Initialize|GC_VersionInfo)$ ]] || fail "it exports $name"
  done
  declared=$(grep --only-matching --perl-regexp '^HEAPBRIDGE_API .*?\Kheapbridge_\w+(?=\()' \
    "$installed/include/heapbridge/heapbridge.h")
  for name in $declared GC_Initialize GC_VersionInfo; do
    grep --quiet --line-regexp "$name" <<<"$exported" || fail "it does not export $name"
  done
}
