# shellcheck shell=bash disable=SC2154
# The chart, against a real API server. Sourced by deploy/test.

start_kubernetes() {
  local etcd peer port token
  etcd=http://127.0.0.1:$(free_port) peer=http://127.0.0.1:$(free_port) port=$(free_port) token=$(openssl rand -hex 16)
  (umask 077 && echo "$token,admin,admin,system:masters" >"$work/tokens" && touch "$KUBECONFIG")
  etcd --data-dir "$work/etcd" --listen-client-urls "$etcd" --advertise-client-urls "$etcd" \
    --listen-peer-urls "$peer" &>"$work/etcd.log" &
  kubernetes=($!)
  kube-apiserver --etcd-servers "$etcd" --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "$port" \
    --endpoint-reconciler-type none --cert-dir "$work/certificates" --token-auth-file "$work/tokens" \
    --authorization-mode RBAC --service-cluster-ip-range 10.0.0.0/24 --service-account-issuer landed \
    --service-account-key-file "$work/key.p8" --service-account-signing-key-file "$work/key.p8" &>"$work/apiserver.log" &
  kubernetes+=($!)
  jq -n --arg server "https://127.0.0.1:$port" --arg ca "$work/certificates/apiserver.crt" --arg token "$token" '{
    apiVersion: "v1", kind: "Config", "current-context": "test",
    clusters: [{name: "test", cluster: {server: $server, "certificate-authority": $ca}}],
    users: [{name: "test", user: {token: $token}}],
    contexts: [{name: "test", context: {cluster: "test", user: "test", namespace: "landed"}}]}' >"$KUBECONFIG"
}

stop_kubernetes() {
  kill -KILL "${kubernetes[@]}"
  wait "${kubernetes[@]}" 2>/dev/null || true
}

prepare_namespace() {
  eventually kubectl get --raw /readyz
  kubectl apply -f deploy/tests/cluster.yaml >/dev/null
  eventually kubectl get servicemonitors,prometheusrules
}

# render EXAMPLE [HELM OPTION...]
render() { helm template landed $chart -n landed -f "$chart/examples/$1.yaml" --set image.repository=landed "${@:2}"; }

# The objects as the API server would store them.
admitted() { kubectl apply --dry-run=server --validate=strict --warnings-as-errors -o json -f -; }

# A namespace only warns of a Deployment. It is the pod that it refuses.
pod_of() { jq '.items[] | select(.kind == "Deployment").spec.template | {apiVersion: "v1", kind: "Pod"} + . | .metadata.name = "p"' "$1"; }

# mount_configuration OBJECTS FOLDER: what the pod would find in /etc/landed.
mount_configuration() {
  local file data='.items[] | select(.kind == "ConfigMap" and .metadata.name == "landed").data'
  mkdir -p "$2"
  for file in $(jq -r "$data | keys[]" "$1"); do
    jq -j --arg file "$file" "$data | .[\$file]" "$1" >"$2/$file"
  done
  install -m 644 "$work/key.p8" "$2/key.p8"
  openssl rand -hex 24 | tee "$2/oncall-token" >"$2/store-password"
}

chart_passes_lint() {
  helm lint --strict --quiet $chart -f $chart/examples/sqlite.yaml --set image.repository=landed
  helm lint --strict --quiet $chart -f $chart/examples/postgresql.yaml -f deploy/tests/every-option.yaml
}

chart_refuses_values_that_cannot_work() {
  refused 'Several replicas cannot share SQLite' render sqlite --set replicas=2
  refused 'must start with jdbc:postgresql:' render postgresql --set config.store.url=jdbc:sqlite:/tmp/landed.db
  refused 'Set config to your landed.yaml' helm template landed $chart --set image.repository=landed
  refused 'Set config.http.tokens' render sqlite --set config.http.tokens=null
  refused 'Set ingress.host' render sqlite --set ingress.enabled=true
  refused 'replicaCount' render sqlite --set replicaCount=2
  printf '#%01100000d' 0 >"$work/large.yaml"
  refused 'too large for a ConfigMap' render sqlite --set-file "files.large=$work/large.yaml"
}

chart_keeps_secrets_and_metrics_in() {
  local key
  for key in store.password snowflake.token http.tokens.oncall.secret subscribers.hook.webhook.secrets 'kafka.ssl\.key\.password'; do
    refused 'would be readable in a ConfigMap' render postgresql --set "config.$key=plain"
  done
  jq -e '[.items[] | select(.kind == "Ingress").spec.rules[].http.paths[] | select(.pathType != "Exact").path] == ["/api", "/assets"]' \
    "$work/postgresql.json" >/dev/null
}

restricted_namespace_accepts() {
  local kinds expected='ConfigMap Deployment PersistentVolumeClaim Service ServiceAccount' options=()
  if [[ $1 == postgresql ]]; then
    options=(-f deploy/tests/every-option.yaml)
    expected='ConfigMap ConfigMap Deployment Ingress NetworkPolicy PodDisruptionBudget PrometheusRule Service ServiceAccount ServiceMonitor'
  fi
  render "$1" "${options[@]}" | admitted >"$work/$1.json"
  kinds=$(jq -r '[.items[].kind] | sort | join(" ")' "$work/$1.json")
  [[ $kinds == "$expected" ]] || fail "the $1 example makes $kinds"
  pod_of "$work/$1.json" | admitted >/dev/null
}

restricted_namespace_refuses_a_root_pod() {
  pod_of "$work/sqlite.json" | jq '.spec.securityContext.runAsUser = 0' | refused 'violates PodSecurity "restricted' admitted
}

only_settings_that_cannot_reload_restart_pods() {
  local before deployment=(render sqlite --show-only templates/deployment.yaml)
  before=$("${deployment[@]}")
  [[ $("${deployment[@]}" --set config.triggers.more.tables=a.b.c) == "$before" ]] || fail "a new trigger restarts pods"
  [[ $("${deployment[@]}" --set config.poll.interval=1m) != "$before" ]] || fail "a new poll.interval restarts no pod"
}

landed_accepts_the_rendered_configuration() {
  mount_configuration "$work/$1.json" "$work/$1"
  "$tree/bin/landed" check --json -c "$work/$1/landed.yaml" >"$work/check.log"
  jq -e '.valid and .warnings == []' "$work/check.log" >/dev/null
}
