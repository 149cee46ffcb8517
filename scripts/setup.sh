# shellcheck shell=bash
# Sourced by the other scripts: finds or installs what they need.
# It sets `root` to the checkout, and keeps downloaded tools in `tools`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/pacarena
wasm_target=wasm32-unknown-unknown
# The latest that conda-forge has with other targets, so the code must compile with it too.
conda_rust_version=1.96.0
PATH=$PATH:$HOME/.cargo/bin:/usr/sbin

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "error: $*"
  exit 1
}

have() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

refresh_packages() {
  as_root apt-get -qq update >&2 || say "Going on with the package lists as they are."
}

# Installs those of the named Debian packages that are missing. Fails on other systems.
install_packages() {
  have apt-get || return 1
  local package missing=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing ${missing[*]}"
  refresh_packages
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes sure of the program $1, which the Debian package $2 provides.
need() {
  have "$1" || install_packages "${2:-$1}" || fail "$1 is missing; on Debian it is in the package ${2:-$1}"
}

need_rust() {
  have cargo || fail "Rust is missing; install it with rustup (https://rustup.rs)"
  need cc build-essential
}

# Succeeds if the client can be built with sound and gamepads.
set_up_devices() {
  [[ $(uname) != Linux ]] ||
    pkg-config --exists alsa libudev 2>/dev/null ||
    install_packages pkg-config libasound2-dev libudev-dev
}

# The window library loads these when it starts. Other desktops come with them.
set_up_window() {
  ! have apt-get ||
    install_packages libx11-6 libxi6 libxkbcommon0 libgl1 libgl1-mesa-dri
}

# Prints the folder of a toolchain that has the target $1. With micromamba, that is a second one of a
# pinned version from conda-forge. Without, rustup adds the target.
toolchain_for() {
  local target=$1 toolchain=$tools/rust-$conda_rust_version own action=install
  own=$(rustc --print sysroot)
  if [[ -d $own/lib/rustlib/$target ]] || ! have micromamba; then
    toolchain=$own
  fi
  if [[ ! -d $toolchain/lib/rustlib/$target ]]; then
    say "Adding the $target target"
    if [[ $toolchain == "$own" ]]; then
      rustup target add "$target" >&2 || return 1
    else
      [[ -d $toolchain ]] || action=create
      micromamba "$action" --quiet --yes --prefix "$toolchain" --channel conda-forge --no-deps \
        {rust,"rust-std-$(rustc --print host-tuple)","rust-std-$target"}"=$conda_rust_version" >&2 || return 1
    fi
  fi
  echo "$toolchain"
}

# Succeeds if the browser client can be built, and names its compiler to server/build.rs.
set_up_wasm() {
  local toolchain
  [[ -z ${PACARENA_WASM_RUSTC:-} ]] || return 0
  toolchain=$(toolchain_for "$wasm_target") || return 1
  export PACARENA_WASM_RUSTC=$toolchain/bin/rustc
}

# Everything that a complete build has; nothing here is optional.
need_full_build() {
  need_rust
  set_up_devices || fail "sound and gamepads need the ALSA and udev development files"
  set_up_wasm || fail "the browser client needs: rustup target add $wasm_target"
}

# The Colyseus server that benchmarks compare with. Its scripts are type-checked against it.
need_peer() {
  need npm
  [[ tests/peer/node_modules/.package-lock.json -nt tests/peer/package.json ]] ||
    npm install --prefix tests/peer --silent --ignore-scripts --no-audit --no-fund --no-package-lock
}
