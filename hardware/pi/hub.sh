# shellcheck shell=bash
# install.sh hub [--room NAME]
#
# Passwords pass only through files, pipes and shell builtins, never a program's arguments.

install_hub() {
  check_machine
  local moderator node feed hub room=${1-$(setting RULECRAFT_ROOM)}
  [[ $room =~ ^[abcdefghijklmnopqrstuvwxyz0123456789-]{0,32}$ ]] ||
    fail "That cannot name a room; give --room 1 to 32 lower-case letters, digits or dashes."
  moderator=$(password 'RULECRAFT_MODERATOR_PASSWORD=')
  node=$(password 'RULECRAFT_NODE_PASSWORD=')
  feed=$(password 'RULECRAFT_FEED_PASSWORD=')
  hub=$(password 'RULECRAFT_BROKER=mqtt://hub:' '@127.0.0.1:1883')

  install_packages mosquitto
  install_rulecraft
  add_service_user rulecraft-hub
  allow_picos rulecraft-hub
  keep_secret "$SETTINGS/hub.env" root <<END
# To change a password, edit it here and run the installer again. It rewrites this file.
RULECRAFT_MODERATOR_PASSWORD=$moderator
RULECRAFT_NODE_PASSWORD=$node
RULECRAFT_FEED_PASSWORD=$feed
RULECRAFT_BROKER=mqtt://hub:$hub@127.0.0.1:1883
RULECRAFT_ROOM=$room
END
  set_up_mosquitto "$hub" "$node" "$feed"
  keep_wifi_awake
  enable_service rulecraft-hub
  restart_service rulecraft-hub "sudo journalctl -u rulecraft-hub"
  announce_hub "$moderator"
}

# setting NAME prints its value in hub.env, if it has one.
setting() {
  [[ -f $SETTINGS/hub.env ]] || return 0
  # As systemd reads it: the last line wins, and outer spaces and quotes do not count.
  sed -En "s/^\s*$1\s*=\s*(['\"]?)(.*[^[:space:]])\1\s*\$/\2/p" "$SETTINGS/hub.env" | tail -1
}

# password BEFORE [AFTER] prints the one that stands between them in hub.env, or a new one.
password() {
  local file=$SETTINGS/hub.env name=${1%%=*} value
  value=$(setting "$name")
  if [[ -z $value ]]; then
    python3 -c 'import secrets
letters = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
print("-".join("".join(secrets.choice(letters) for _ in range(4)) for _ in range(3)))'
  elif [[ "$name=$value" =~ ^"$1"([A-Za-z0-9._-]+)"${2:-}"$ ]]; then
    echo "${BASH_REMATCH[1]}"
  else
    fail "In $file, write $1PASSWORD${2:-} with a password of letters, digits and dashes, or delete that line."
  fi
}

set_up_mosquitto() {
  local accounts=$ROOT/etc/mosquitto/rulecraft.passwd
  put rulecraft.conf /etc/mosquitto/conf.d
  keep_secret "$ROOT/etc/mosquitto/rulecraft.acl" mosquitto <"$HERE/files/rulecraft.acl"
  printf 'hub:%s\nnode:%s\nfeed:%s\n' "$1" "$2" "$3" | keep_secret "$accounts.plain" root
  (umask 077 && mosquitto_passwd -U "$accounts.plain") ||
    fail "Mosquitto could not store its passwords; check that the card has room, then run this again."
  keep_secret "$accounts" mosquitto <"$accounts.plain"
  rm "$accounts.plain"
  put rulecraft-limits.conf /etc/systemd/system/mosquitto.service.d
  systemctl daemon-reload
  systemctl enable --quiet mosquitto
  restart_service mosquitto "sudo tail /var/log/mosquitto/mosquitto.log"
}

announce_hub() {
  local address
  echo "The hub is running, and starts whenever the Pi does."
  for address in $(hostname -I) "$(hostname).local"; do
    [[ $address == *:* ]] || echo "Hub page            http://$address:8420"
  done
  if [[ -t 1 ]]; then # Anything but a terminal may be a log.
    echo "Moderator password  $1"
  else
    echo "Moderator password  in /etc/rulecraft/hub.env"
  fi
  echo "Fix this Pi's address in your router, then sign in and choose Add a table."
}
