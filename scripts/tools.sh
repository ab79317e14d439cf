# shellcheck shell=bash
# Finds the tools that a command needs, and installs those that are missing. apt comes first. What apt lacks
# goes under $tools_dir: from conda-forge if micromamba is present, else from its makers.

tools_dir=${XDG_CACHE_HOME:-$HOME/.cache}/heapbridge
apt_lists_are_fresh=false

have() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then
    quietly "$@"
  else
    have sudo || fail "this needs root, and there is no sudo: $*"
    quietly sudo "$@"
  fi
}

refresh_apt_lists() {
  $apt_lists_are_fresh && return
  as_root apt-get update
  apt_lists_are_fresh=true
}

apt_offers() {
  have apt-get || return 1
  refresh_apt_lists || exit
  [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]]
}

# Each argument is PACKAGE, or PACKAGE:COMMAND if that command will do wherever it came from.
need_packages() {
  local wanted missing=()
  for wanted in "$@"; do
    if [[ $wanted == *:* ]]; then
      have "${wanted#*:}" || missing+=("${wanted%:*}")
    elif have dpkg-query; then # Elsewhere, CMake says which library it cannot find.
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$wanted" 2>/dev/null) == installed ]] || missing+=("$wanted")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  have apt-get || fail "there is no apt here; install your system's equivalents of: ${missing[*]}"
  say "Installing with apt: ${missing[*]}"
  refresh_apt_lists
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

install_from_conda_forge() {
  local spec=$1 prefix=$2
  need_packages ca-certificates
  say "Installing from conda-forge into $prefix: $spec"
  quietly micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge "$spec"
}

download() {
  local url=$1 file=$2
  need_packages curl:curl ca-certificates
  say "Downloading $url"
  mkdir -p "$(dirname "$file")"
  quietly curl --fail --location --proto '=https' --output "$file" "$url"
}

# ---- JDKs ----

# Prints the major version of the JDK in a folder, or nothing if the folder holds none.
jdk_version() {
  [[ -x $1/bin/javac && -f $1/release ]] || return 0
  sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release"
}

# Prints the first JDK whose major version is from $1 to $2.
find_jdk() {
  local home version on_path=
  have javac && on_path=$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")
  for home in "${JAVA_HOME-}" "$on_path" /usr/lib/jvm/* "$tools_dir"/jdk-*{,/lib/jvm}; do
    version=$(jdk_version "$home")
    if [[ -n $home && -n $version ]] && ((version >= $1 && version <= $2)); then
      echo "$home"
      return
    fi
  done
  return 1
}

install_jdk() {
  local version=$1 home=$tools_dir/jdk-$1 architecture
  if apt_offers "openjdk-$version-jdk-headless"; then
    need_packages "openjdk-$version-jdk-headless"
  elif have micromamba; then
    install_from_conda_forge "openjdk=$version" "$home"
  else
    say "Installing Eclipse Temurin $version into $home"
    architecture=$(uname -m | sed s/x86_64/x64/)
    download "https://api.adoptium.net/v3/binary/latest/$version/ga/linux/$architecture/jdk/hotspot/normal/eclipse" \
      "$home.tar.gz"
    mkdir -p "$home"
    tar --extract --file "$home.tar.gz" --directory "$home" --strip-components 1
    rm "$home.tar.gz"
  fi
}

# Sets JAVA_HOME to the JDK that builds the project and runs the demo and benchmarks.
need_jdk() {
  find_jdk 17 999 >/dev/null || install_jdk 17
  JAVA_HOME=$(find_jdk 17 999) || fail "found no JDK 17 or later, even after installing one"
  export JAVA_HOME
}

# Sets HEAPBRIDGE_JDK17 and HEAPBRIDGE_JDK25, unless the caller has.
need_test_jdks() {
  local version variable home
  for version in 17 25; do
    variable=HEAPBRIDGE_JDK$version
    home=${!variable-}
    if [[ -z $home ]]; then
      find_jdk "$version" "$version" >/dev/null || install_jdk "$version"
      home=$(find_jdk "$version" "$version") || fail "found no JDK $version, even after installing one"
    fi
    [[ $(jdk_version "$home") == "$version" ]] || fail "$variable is $home, which is not a JDK $version"
    export "$variable=$home"
  done
}

# ---- .NET ----

dotnet_has_sdk() { [[ $'\n'$("$1" --list-sdks 2>/dev/null) == *$'\n'10.* ]]; }

# Puts a dotnet that has the .NET 10 SDK on PATH, if there is one.
use_dotnet() {
  local root
  dotnet_has_sdk dotnet && return
  for root in "${DOTNET_ROOT-}" /usr/lib/dotnet "$HOME/.dotnet" "$tools_dir"/dotnet{,/lib/dotnet}; do
    if [[ -n $root ]] && dotnet_has_sdk "$root/dotnet"; then
      export DOTNET_ROOT=$root PATH=$root:$PATH
      return
    fi
  done
  return 1
}

install_dotnet() {
  if apt_offers dotnet-sdk-10.0; then
    need_packages dotnet-sdk-10.0
  elif have micromamba; then
    install_from_conda_forge dotnet=10 "$tools_dir/dotnet"
  else
    say "Installing Microsoft's .NET 10 SDK into $tools_dir/dotnet"
    download https://dot.net/v1/dotnet-install.sh "$tools_dir/dotnet-install.sh"
    quietly bash "$tools_dir/dotnet-install.sh" --channel 10.0 --install-dir "$tools_dir/dotnet" --no-path
  fi
}

need_dotnet() {
  export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
  export MSBUILDDISABLENODEREUSE=1
  # .NET will not start without ICU unless it is told that no culture data is wanted.
  [[ $(/sbin/ldconfig --print-cache) == *libicuuc* ]] || export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  use_dotnet && return
  install_dotnet
  use_dotnet || fail "found no .NET 10 SDK, even after installing one"
}

# ---- What each job needs ----

need_analyzer_tools() {
  local boost=()
  if [[ ! -f /usr/include/boost/unordered/unordered_flat_map.hpp ]]; then
    boost=(libboost-dev) # Too old on Debian 12, which has a newer one by name.
    if apt_offers libboost1.81-dev; then boost=(libboost1.81-dev); fi
  fi
  need_packages g++:c++ cmake:cmake ninja-build:ninja libfmt-dev libcli11-dev nlohmann-json3-dev libxxhash-dev \
    zlib1g-dev "${boost[@]}"
}

need_native_tools() {
  need_analyzer_tools
  need_packages libasm-java
  need_jdk
}

need_runtime_tools() {
  need_native_tools
  need_dotnet
}

need_test_libraries() {
  need_packages libgtest-dev libgmock-dev librapidcheck-dev mono-runtime-sgen mono-mcs libmono-2.0-dev
}

# Sets clang_format and clang_tidy. Other versions than 19 may disagree with it about a few lines.
need_linters() {
  local suffix=
  if have clang-tidy-19 || apt_offers clang-tidy-19; then suffix=-19; fi
  clang_format=clang-format$suffix
  clang_tidy=clang-tidy$suffix
  need_packages git:git shellcheck:shellcheck "$clang_format:$clang_format" "$clang_tidy:$clang_tidy"
}
