# shellcheck shell=bash
# install.sh update

update_roles() {
  check_machine
  [[ -f $SETTINGS/hub.env || -f $SETTINGS/node.toml ]] ||
    fail "This Pi has nothing to update; install it first, as a node or a hub."
  if [[ -f $SETTINGS/hub.env ]]; then
    install_hub
  fi
  if [[ -f $SETTINGS/node.toml ]]; then
    install_node ""
    update_picos
  fi
}

# The service holds its Picos' ports. It comes back however this ends.
update_picos() {
  trap 'systemctl start --no-block rulecraft-node' EXIT
  systemctl stop rulecraft-node
  "$VENV/bin/rulecraft-node" install-firmware --config "$SETTINGS/node.toml" ||
    fail "The Pi is updated, but a Pico is not; mend that, then run this again."
}
