# shellcheck shell=bash disable=SC2034
# What the CI scripts share. It leaves them at the root of the project.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tools=${XDG_CACHE_HOME:-$HOME/.cache}/turnover
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1.0/p' Cargo.toml)
# The Rust that a script takes from conda-forge where it needs another target's standard library.
recent_rust=1.96.0

# With these, the dev profile builds a dependency exactly as the test profile does. So the tests,
# the installed crate, the wheel and xtask share one build of it.
export CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_LTO=off CARGO_PROFILE_DEV_CODEGEN_UNITS=16

# Usage: need 'COMMAND PACKAGE...'...
# Installs the Debian packages of each command that is missing.
need() {
    local entry words missing=()
    for entry in "$@"; do
        read -ra words <<<"$entry"
        command -v "${words[0]}" >/dev/null || missing+=("${words[@]:1}")
    done
    [ ${#missing[@]} -eq 0 ] || apt_install "${missing[@]}"
}

apt_install() {
    local as_root=(env)
    [ "$(id -u)" = 0 ] || as_root=(sudo env)
    "${as_root[@]}" apt-get update -q
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@"
}

# Usage: use_rust VERSION TARGET...
# Puts that Rust first on the path, from conda-forge, with the standard library of each target.
use_rust() {
    local version=$1 target packages=("rust=$1") toolchain=$tools/rust-$1
    shift
    for target in "$@"; do
        packages+=("rust-std-$target=$version")
        toolchain+=+$target
    done
    # An install that was cut short leaves a folder without this file.
    if [ ! -f "$toolchain/complete" ]; then
        rm -rf "$toolchain"
        micromamba create -qy -p "$toolchain" -c conda-forge "${packages[@]}"
        touch "$toolchain/complete"
    fi
    PATH=$toolchain/bin:$PATH
}
