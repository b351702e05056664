# shellcheck shell=bash
# install.sh node

install_node() {
  local config=${1:-$SETTINGS/node.toml}
  check_machine
  [[ -n $1 || -f $config ]] ||
    fail "A table needs its file; get one from Add a table on the console, and give it as --config FILE."
  [[ -f $config ]] || fail "There is no file $config; check the name after --config."

  # RPi.GPIO fails on a Pi 5. rpi-lgpio stands in for it on every model, and owns the same files.
  if has_package python3-rpi.gpio; then
    apt_get remove python3-rpi.gpio
  fi
  install_packages python3-spidev python3-lgpio python3-rpi-lgpio
  install_rulecraft
  pip_install --no-deps mfrc522==0.0.7 # Its dependencies would bring RPi.GPIO back.

  local table
  table=$("$VENV/bin/python" -I "$HERE/check_config.py" "$config")
  add_service_user rulecraft-node
  join_groups rulecraft-node spi gpio
  allow_picos rulecraft-node
  keep_secret "$SETTINGS/node.toml" rulecraft-node <"$config"

  raspi-config nonint do_spi 0 ||
    fail "SPI could not be turned on; do it under Interface Options in sudo raspi-config."
  keep_wifi_awake
  enable_service rulecraft-node

  if [[ -e $ROOT/dev/spidev0.0 ]]; then
    restart_service rulecraft-node "sudo journalctl -u rulecraft-node"
    echo "Table $table is running, and starts whenever the Pi does."
  else
    echo "Table $table is installed, and starts once SPI is on: sudo reboot"
  fi
  echo "To check its wiring: sudo rulecraft-node doctor"
}
