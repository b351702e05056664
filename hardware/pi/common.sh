# shellcheck shell=bash
# The steps that a table and a hub share. Each one can be repeated, and needs the internet only
# for what is missing, so that a second run works at the venue.

fail() {
  echo "$1" >&2
  exit 1
}

check_machine() {
  [[ $(id -u) == 0 ]] || fail "The installer changes the system; run it again with sudo."
  if ! command -v raspi-config >/dev/null ||
    ! grep -Eqs '^VERSION_CODENAME="?(bookworm|trixie)' "$ROOT/etc/os-release"; then
    fail "This is not Raspberry Pi OS Bookworm or Trixie; write one of them to the Pi's card."
  fi
  [[ -f $SOURCE/pyproject.toml ]] ||
    fail "The rest of Rulecraft is missing from $SOURCE; copy the whole folder to the Pi."
}

has_package() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# A new Pi updates itself in the background, and holds apt's lock meanwhile.
apt_get() {
  DEBIAN_FRONTEND=noninteractive apt-get --yes -o DPkg::Lock::Timeout=300 "$@" ||
    fail "apt could not $1 packages; check the Pi's internet and its date, then run this again."
}

install_packages() {
  local package missing=()
  for package in python3-venv iw "$@"; do
    has_package "$package" || missing+=("$package")
  done
  if ((${#missing[@]})); then
    echo "Installing ${missing[*]}."
    apt_get update
    apt_get install --no-install-recommends "${missing[@]}"
  fi
}

pip_install() {
  "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check "$@" ||
    fail "pip could not install ${*: -1}; check the Pi's internet and its date, then run this again."
}

# Not uname: the 32-bit system runs on a 64-bit kernel where it can.
is_32_bit() {
  [[ $(getconf LONG_BIT 2>/dev/null) == 32 ]]
}

# PyPI has no psutil built for 32-bit ARM. Another index, like piwheels, may have it, so we try.
# Compiling is ruled out, since we install neither Python's headers nor Rust.
install_on_32_bits() {
  echo "This system is 32-bit, and Rulecraft is made for the 64-bit one. Trying it anyway."
  "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check \
    --only-binary psutil,pydantic-core,python-calamine "$SOURCE" ||
    fail "pip could not get ready-built packages for this 32-bit system; if the Pi is online, Rulecraft cannot work on it, so write Raspberry Pi OS Lite (64-bit) to the card."
}

fingerprint() {
  python3 --version
  cd "$SOURCE" || return
  find pyproject.toml hub table_node firmware_bridge -type f ! -name '*.pyc' -print0 |
    LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum
}

install_rulecraft() {
  local wanted stamp=$VENV/installed-from
  wanted=$(fingerprint)
  if [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
    echo "Installing Rulecraft, which can take some minutes."
    rm -f "$stamp"
    # The GPIO and SPI libraries come from apt, which has them ready built.
    python3 -m venv --system-site-packages "$VENV" ||
      fail "Python could not make $VENV; check that the card has room, then run this again."
    if is_32_bit; then install_on_32_bits; else pip_install "$SOURCE"; fi
    echo "$wanted" >"$stamp"
  fi
  put rulecraft-node /usr/local/bin 755
  ln -sfn /opt/rulecraft/venv/bin/rulecraft "$ROOT/usr/local/bin/rulecraft"
  mkdir -p "$SETTINGS"
}

# put FILE FOLDER [MODE] copies one of the shipped files into the system.
put() {
  install -D -m "${3:-644}" "$HERE/files/$1" "$ROOT$2/$1"
}

# keep_secret FILE OWNER saves standard input, whole or not at all, for its owner's eyes only.
keep_secret() {
  (umask 077 && cat >"$1.new")
  chown "$2:" "$1.new"
  sync "$1.new"
  mv "$1.new" "$1"
}

add_service_user() {
  getent passwd "$1" >/dev/null ||
    useradd --system --user-group --home-dir "/var/lib/$1" --shell /usr/sbin/nologin "$1"
  install -d -m 700 "$ROOT/var/lib/$1"
  chown -R "$1:" "$ROOT/var/lib/$1"
}

# join_groups USER GROUP... passes over any that this system lacks.
join_groups() {
  local group
  for group in "${@:2}"; do
    if getent group "$group" >/dev/null; then
      usermod --append --groups "$group" "$1"
    fi
  done
}

# A Pico's port belongs to dialout, or to plugdev where a debugger's udev rules are installed.
allow_picos() {
  join_groups "$1" dialout plugdev
  put 70-rulecraft-pico.rules /etc/udev/rules.d
  udevadm control --reload
  udevadm trigger --subsystem-match=tty
}

keep_wifi_awake() {
  put rulecraft-wifi.conf /etc/NetworkManager/conf.d
  # That counts from the next boot. Restarting NetworkManager now would cut the builder's SSH.
  local radio
  for radio in "$ROOT"/sys/class/net/*/wireless; do
    [[ -d $radio ]] || continue
    iw dev "$(basename "${radio%/*}")" set power_save off ||
      echo "Wi-Fi power saving stays on until the Pi restarts."
  done
}

enable_service() {
  put "$1.service" /etc/systemd/system
  systemctl daemon-reload
  systemctl enable --quiet "$1"
}

restart_service() {
  systemctl restart "$1" || fail "$1 is installed but did not start; see why with: $2"
}
