#!/bin/sh
# Starts or stops a private one-node Slurm that listens on loopback and runs as the calling user.
# Its configuration, key, state and logs all stay in FOLDER.
set -eu
PATH=$PATH:/usr/sbin

fail() {
  echo "one-node.sh: $1" >&2
  exit 2
}

write_configuration() {
  cat <<END
ClusterName=one-node
SlurmctldHost=$host($address)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=local NodeHostname=$host NodeAddr=$address CPUs=$(nproc)
PartitionName=local Nodes=local Default=YES State=UP
END
}

# A file of process ids can outlive its daemon, so the process must have the daemon's name too.
is_running() {
  pid=$(cat "$folder/$1.pid" 2>/dev/null) && grep -qs "^[0-9]* ($1) [^Z]" "/proc/$pid/stat"
}

stop() {
  for daemon in slurmd slurmctld munged; do
    if is_running $daemon; then kill "$pid"; fi
    while is_running $daemon; do sleep 0.2; done
  done
}

start() {
  for daemon in slurmd slurmctld munged; do
    command -v $daemon >/dev/null || fail "cannot find $daemon; install slurm-wlm and munge"
    if is_running $daemon; then fail "$daemon is already running in $folder"; fi
  done

  # Slurm binds to the address of the host's name, whatever the configuration calls the node.
  host=$(hostname -s)
  address=$(getent ahostsv4 "$(hostname)" | awk '{ print $1; exit }')
  case $address in
    127.*) ;;
    *) fail "$(hostname) resolves to ${address:-nothing}, not to loopback; see /etc/hosts" ;;
  esac

  mkdir -p "$folder/state" "$folder/spool"
  export SLURM_CONF="$folder/slurm.conf"
  write_configuration >"$SLURM_CONF"
  [ -e "$folder/munge.key" ] || mungekey --create --keyfile="$folder/munge.key"

  trap 'stop; echo "one-node.sh: Slurm did not start; see the logs in $folder" >&2' EXIT
  munged --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munged.pid" --log-file="$folder/munged.log" --seed-file="$folder/munged.seed"
  slurmctld
  slurmd -N local
  deadline=$(($(date +%s) + 30))
  until [ "$(sinfo --noheader --format=%t)" = idle ]; do
    [ "$(date +%s)" -lt $deadline ] || exit 1
    sleep 0.5
  done
  trap - EXIT
}

[ $# -eq 2 ] || fail "usage: one-node.sh start|stop FOLDER"
folder=$(realpath -m "$2")
case $1 in
  start) start ;;
  stop) stop ;;
  *) fail "usage: one-node.sh start|stop FOLDER" ;;
esac
