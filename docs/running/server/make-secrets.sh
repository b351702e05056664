#!/usr/bin/env bash
# Makes a server's passwords, and a certificate for its broker that lasts ten years.
set -euo pipefail

fail() { echo "$1" >&2; exit 1; }
[[ $# = 2 ]] || fail "Usage: $0 HOST-NAME FOLDER"
[[ $1 =~ ^[A-Za-z0-9.-]*[A-Za-z]$ ]] || fail "$1 is not a host name; write it like game.example.edu."
host=$1
mkdir -p "$2" && cd "$2"
[[ ! -e hub.env ]] || fail "$2 has its secrets already, and new ones would shut out every table."
umask 077

certify() {
  openssl req -x509 -config /dev/null -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
    -days 3650 -addext subjectKeyIdentifier=hash "$@"
}
certify -keyout ca.key -out ca.crt -subj "/CN=Rulecraft tables" \
  -addext basicConstraints=critical,CA:TRUE -addext keyUsage=critical,keyCertSign
certify -keyout broker.key -out broker.crt -subj "/CN=Rulecraft broker" -CA ca.crt -CAkey ca.key \
  -addext "subjectAltName=DNS:$host" -addext extendedKeyUsage=serverAuth \
  -addext authorityKeyIdentifier=keyid
rm ca.key # Nobody can now make another certificate that the tables would trust.

hub=$(openssl rand -hex 16) node=$(openssl rand -hex 16) moderator=$(openssl rand -hex 8)
printf 'hub:%s\nnode:%s\n' "$hub" "$node" >mosquitto.passwd
mosquitto_passwd -U mosquitto.passwd
cat >hub.env <<END
RULECRAFT_MODERATOR_PASSWORD=$moderator
RULECRAFT_NODE_PASSWORD=$node
RULECRAFT_BROKER=mqtt://hub:$hub@127.0.0.1:1883
END
chmod 644 ca.crt broker.crt
echo "The moderator password is in $2/hub.env."
