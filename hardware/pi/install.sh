#!/bin/bash
# Makes a Raspberry Pi a Rulecraft table, a hub, or both. See README.md beside this file.
set -euo pipefail
umask 022

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
SOURCE=$(readlink -f "$HERE/../..")
ROOT=${RULECRAFT_TEST_ROOT:-} # The tests install into a folder.
VENV=$ROOT/opt/rulecraft/venv
SETTINGS=$ROOT/etc/rulecraft
USAGE="sudo $0 node --config FILE, sudo $0 hub [--room NAME], or sudo $0 update"

# shellcheck source-path=SCRIPTDIR
source "$HERE/common.sh"
# shellcheck source-path=SCRIPTDIR
source "$HERE/node.sh"
# shellcheck source-path=SCRIPTDIR
source "$HERE/hub.sh"
# shellcheck source-path=SCRIPTDIR
source "$HERE/update.sh"

case "$#:${1:-}:${2:-}" in
  1:hub:) install_hub ;;
  2:hub:--room=*) install_hub "${2#--room=}" ;;
  3:hub:--room) install_hub "$3" ;;
  1:node:) install_node "" ;;
  2:node:--config=?*) install_node "${2#--config=}" ;;
  3:node:--config) install_node "$3" ;;
  1:update:) update_roles ;;
  1:-h: | 1:--help: | 2:*:--help) echo "Run $USAGE." ;;
  *) fail "That is not something to install; run $USAGE." ;;
esac
