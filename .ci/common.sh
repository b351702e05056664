# shellcheck shell=bash
# What .ci/run and .ci/slow share. Both run in the clone's root.

export CI=true  # No test may skip for a missing program.
unset PYTHONDONTWRITEBYTECODE  # The tests start hundreds of processes.

as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)

install_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@"
}

# For a daemon, which installing would start. It goes in a folder of the first name.
unpack_packages() (
    mkdir -p ".venv/$1" && cd ".venv/$1" || exit
    apt-get download -qq "$@" || { "${as_root[@]}" apt-get update -qq && apt-get download -qq "$@"; }
    for package in ./*.deb; do dpkg -x "$package" .; done
)

# For a program that Debian 12 lacks, or has too old.
install_from_conda() {
    [ -d ".venv/$1" ] || micromamba create -q -y -p "$PWD/.venv/$1" -c conda-forge "$1"
}
