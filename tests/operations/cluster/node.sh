#!/bin/bash
# A one-node Kubernetes cluster. It is the first process of new namespaces, and ends when its input closes.
# Usage: node.sh FOLDER IMAGE_STORE
set -euo pipefail
here=$(dirname "$(realpath "$0")")
cd "$1"
address=192.0.2.1

[ $$ = 1 ] && [ "$(ip -o link show up | wc -l)" = 0 ] || { echo "Not in new namespaces." >&2; exit 1; }
hostname node
ip link set lo up
ip address add $address/32 dev lo

# kubelet sets these three for the whole host unless they have its values already. It is shown files that do.
mount --bind -o ro /proc/sys /proc/sys
for setting in vm/overcommit_memory=1 kernel/panic=10 kernel/panic_on_oops=1; do
  name=${setting%=*}
  echo "${setting#*=}" >"sysctl-${name#*/}"
  mount --bind -o ro "sysctl-${name#*/}" "/proc/sys/$name"
done
[ ! -w /proc/sys/vm/swappiness ] || { echo "/proc/sys is still writable." >&2; exit 1; }

# Mounted anew, each hierarchy starts at the cgroup that was made for this cluster.
hierarchies=$(findmnt --raw --noheadings --types cgroup,cgroup2 --output TARGET,FSTYPE,FS-OPTIONS)
umount --recursive /sys
mount -t sysfs -o ro sysfs /sys
mount -t tmpfs tmpfs /sys/fs/cgroup
while read -r target type options; do
  mkdir -p "$target"
  mount -t "$type" -o "$options" "$type" "$target"
done <<<"$hierarchies"
for folder in /run /var/lib /var/log; do mount -t tmpfs tmpfs $folder; done
mount --make-rshared /

start() { "$@" >"$1.log" 2>&1 </dev/null & }
openssl genrsa -out accounts.key 2048 2>/dev/null
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >tokens.csv
export KUBECONFIG=$PWD/admin.conf
kubectl config set-cluster local --server=https://127.0.0.1:6443 --certificate-authority="$PWD/pki/apiserver.crt"
kubectl config set-credentials user --token="$token"
kubectl config set-context local --cluster=local --user=user
kubectl config use-context local

start etcd --data-dir=etcd --unsafe-no-fsync
start containerd --config="$here/containerd.toml" --root="$2"
start kube-apiserver --etcd-servers=http://127.0.0.1:2379 --bind-address=127.0.0.1 --advertise-address=$address \
  --cert-dir=pki --token-auth-file=tokens.csv --authorization-mode=RBAC --service-account-issuer=local \
  --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key \
  --service-cluster-ip-range=198.51.100.0/24 --kubelet-preferred-address-types=InternalIP \
  --endpoint-reconciler-type=none --disable-admission-plugins=ServiceAccount
until kubectl get --raw=/readyz >/dev/null 2>&1; do sleep 0.5; done
start kube-scheduler --kubeconfig="$KUBECONFIG" --leader-elect=false --secure-port=0
start kubelet --kubeconfig="$KUBECONFIG" --config="$here/kubelet.yaml" --root-dir="$PWD/kubelet" \
  --cert-dir=pki --node-ip=$address
read -r || true
