# shellcheck shell=bash disable=SC2154
# The chart, against a real API server. Sourced by deploy/test.

start_kubernetes() {
  local etcd peer port token
  etcd=http://127.0.0.1:$(free_port) peer=http://127.0.0.1:$(free_port) port=$(free_port) token=$(openssl rand -hex 16)
  (umask 077 && echo "$token,admin,admin,system:masters" >"$work/tokens" && touch "$KUBECONFIG")
  etcd --data-dir "$work/etcd" --listen-client-urls "$etcd" --advertise-client-urls "$etcd" \
    --listen-peer-urls "$peer" &>"$work/etcd.log" &
  kube-apiserver --etcd-servers "$etcd" --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "$port" \
    --endpoint-reconciler-type none --cert-dir "$work/certificates" --token-auth-file "$work/tokens" \
    --authorization-mode RBAC --service-cluster-ip-range 10.0.0.0/24 --service-account-issuer landed \
    --service-account-key-file "$work/key.p8" --service-account-signing-key-file "$work/key.p8" &>"$work/apiserver.log" &
  jq -n --arg server "https://127.0.0.1:$port" --arg ca "$work/certificates/apiserver.crt" --arg token "$token" '{
    apiVersion: "v1", kind: "Config", "current-context": "test",
    clusters: [{name: "test", cluster: {server: $server, "certificate-authority": $ca}}],
    users: [{name: "test", user: {token: $token}}],
    contexts: [{name: "test", context: {cluster: "test", user: "test", namespace: "landed"}}]}' >"$KUBECONFIG"
}

prepare_namespace() {
  eventually kubectl get --raw /readyz
  kubectl apply -f deploy/tests/cluster.yaml >/dev/null
  eventually kubectl get servicemonitors,prometheusrules
}

# render EXAMPLE [HELM OPTION...]
render() { helm template landed $chart -n landed -f "$chart/examples/$1.yaml" --set image.repository=landed "${@:2}"; }

# config_of EXAMPLE [HELM OPTION...]: the landed.yaml that the chart makes.
config_of() { render "$@" --show-only templates/secret.yaml | sed -n 's/^  "landed.yaml": "\(.*\)"$/\1/p' | base64 -d; }

# The objects as the API server would store them.
admitted() { kubectl apply --dry-run=server --validate=strict --warnings-as-errors -o json -f -; }

# A namespace only warns of a Deployment. It is the pod that it refuses.
pod_of() { jq '.items[] | select(.kind == "Deployment").spec.template | {apiVersion: "v1", kind: "Pod"} + . | .metadata.name = "p"' "$1"; }

# mount_volumes OBJECTS ROOT: writes the files of the pod's projected volumes under ROOT, as a kubelet would.
mount_volumes() {
  local path content
  jq -r -f deploy/tests/volumes.jq "$1" >"$work/files"
  while read -r path content; do
    mkdir -p "$2${path%/*}"
    base64 -d <<<"$content" >"$2$path"
  done <"$work/files"
}

landed_accepts() {
  "$tree/bin/landed" check --json -c "$1/etc/landed/landed.yaml" >"$work/check.log"
  jq -e '.valid and .warnings == []' "$work/check.log" >/dev/null
}

chart_passes_lint() {
  helm lint --strict --quiet $chart -f $chart/examples/sqlite.yaml --set image.repository=landed
  helm lint --strict --quiet $chart -f $chart/examples/postgresql.yaml -f deploy/tests/every-option.yaml
}

lint_says_what_is_missing_and_has_no_template_error() {
  local values output
  for values in '{}' '{"snowflake": {"user": "a"}}' '{"http": {"tokens": {"a": "b"}}, "subscribers": {"a": null, "b": "c"}}'; do
    output=$(helm lint $chart --set-json "config=$values" 2>&1) || fail "helm lint, with config $values: $output"
    [[ $output == *'Set config'* ]] || fail "helm lint does not say what config $values lacks: $output"
  done
}

chart_sets_max_size_from_the_volume() {
  local config=(config_of sqlite)
  [[ $("${config[@]}") == *'max-size: 4.000Gi'* ]] || fail "max-size is not 80% of the volume"
  [[ $("${config[@]}" --set config.store.max-size=1GB) == *'max-size: 1GB'* ]] || fail "the user's max-size is lost"
  [[ $("${config[@]}" --set persistence.existingClaim=mine) != *max-size* ]] || fail "max-size is set for a volume of unknown size"
  [[ $(render sqlite | grep checksum/settings) != $(render sqlite --set persistence.size=20Gi | grep checksum/settings) ]] ||
    fail "a larger volume brings no new pod, which its max-size needs"
}

# As after `helm upgrade --reuse-values`, which does not add the newer chart's defaults.
chart_renders_without_its_newer_values() { render sqlite --set kubernetesJobs=null,teams=null >/dev/null; }

chart_refuses_values_that_cannot_work() {
  refused 'Several replicas cannot share SQLite' render sqlite --set replicas=2
  refused 'must start with jdbc:postgresql:' render postgresql --set config.store.url=jdbc:sqlite:/tmp/landed.db
  refused 'Set config to your landed.yaml' helm template landed $chart --set image.repository=landed
  refused 'Set config.http.tokens' render sqlite --set config.http.tokens=null
  refused 'Set ingress.host' render sqlite --set ingress.enabled=true
  refused 'replicaCount' render sqlite --set replicaCount=2
  local job=(--set 'config.jobs.score.kubernetes.namespace=ml,config.jobs.score.kubernetes.cron-job=score')
  refused 'Add score to the list kubernetesJobs.namespaces.ml' render sqlite "${job[@]}"
  refused 'Add score to the list' render sqlite "${job[@]}" --set 'kubernetesJobs.namespaces.ml={other}'
  render sqlite "${job[@]}" --set-json 'kubernetesJobs.namespaces.ml=[]' >/dev/null
  refused 'default service account' render sqlite --set 'kubernetesJobs.namespaces.ml={a},serviceAccount.create=false'
  refused 'Growth' render sqlite --set 'teams.Growth.files.a=b'
  printf '#%01100000d' 0 >"$work/large.yaml"
  refused 'too large for a Secret' render sqlite --set-file "files.large=$work/large.yaml"
  refused 'Give yours another name' render sqlite --set 'secrets[0].name=landed-config'
}

chart_keeps_the_configuration_in_secrets() {
  local key options=()
  for key in config.store.password config.snowflake.properties.proxyPassword config.subscribers.hook.http.url \
    config.subscribers.hook.http.headers.Authorization files.token teams.growth.files.token; do
    options+=(--set "$key=hunter2")
  done
  render postgresql -f deploy/tests/every-option.yaml "${options[@]}" \
    --set-literal 'config.store.url=jdbc:postgresql://db/landed?password=hunter2' | admitted >"$work/secrets.json"
  [[ $(jq '.items[] | select(.kind != "Secret")' "$work/secrets.json") != *hunter2* ]] || fail "a secret is outside the Secrets"
  [[ $(jq -r '.items[] | select(.kind == "Secret").data[] | @base64d' "$work/secrets.json" | grep -c hunter2) == 7 ]] ||
    fail "the Secrets lack a value"
}

ingress_has_every_page_and_no_metrics() {
  local page paths
  paths=$(jq -c '[.items[] | select(.kind == "Ingress").spec.rules[].http.paths[]]' "$work/postgresql.json")
  jq -e '[.[] | select(.pathType != "Exact").path] == ["/api", "/assets"]' <<<"$paths" >/dev/null
  sed -n 's|^ *@Path("/\?\(.*\)")$|/\1|p' src/main/java/dev/landed/web/page/StatusPage.java >"$work/pages"
  grep -qx /why "$work/pages"
  while read -r page; do
    jq -e --arg page "$page" 'any(.path == $page)' <<<"$paths" >/dev/null || fail "the ingress lacks the page $page"
  done <"$work/pages"
}

restricted_namespace_accepts() {
  local kinds expected='Deployment PersistentVolumeClaim Secret Service ServiceAccount' options=()
  if [[ $1 == postgresql ]]; then
    options=(-f deploy/tests/every-option.yaml)
    expected='ConfigMap Deployment Ingress NetworkPolicy PodDisruptionBudget PrometheusRule Role RoleBinding Secret Service ServiceAccount ServiceMonitor'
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
  [[ $("${deployment[@]}" --set config.jobs.more.triggers=a) == "$before" ]] || fail "a new job restarts pods"
  [[ $("${deployment[@]}" --set config.poll.interval=1m) != "$before" ]] || fail "a new poll.interval restarts no pod"
}

each_team_gets_a_folder_that_is_included_with_its_prefix() {
  render sqlite -f deploy/tests/teams.yaml --set secrets=null | admitted >"$work/teams.json"
  pod_of "$work/teams.json" | admitted >/dev/null
  mount_volumes "$work/teams.json" "$work/teams"
  cp "$work"/plain/pod/etc/landed/{key.p8,oncall-token} "$work/teams/etc/landed"
  grep -q growth-churn "$work/teams/etc/landed-teams/growth/churn.yaml"
  [[ $(grep -A4 '^include:' "$work/teams/etc/landed/landed.yaml" | xargs) == \
    'include: - path: ../landed-teams/finance/*.yaml prefix: fin- - path: ../landed-teams/growth/*.yaml prefix: growth-' ]]
  refused 'matches no file' "$tree/bin/landed" check -c "$work/teams/etc/landed/landed.yaml"
  mkdir -p "$work/teams/etc/landed-teams/finance"
  echo 'triggers: {fin-revenue: {tables: [shop.gold.revenue]}}' >"$work/teams/etc/landed-teams/finance/revenue.yaml"
  landed_accepts "$work/teams"
}

a_team_with_only_some_of_its_files_holds_up_the_pod() {
  render sqlite -f deploy/tests/teams.yaml --set 'secrets=null,teams.growth.configMaps[0].name=more' | admitted >"$work/partial.json"
  refused 'would wait for the ConfigMap more' jq -f deploy/tests/volumes.jq "$work/partial.json"
}

landed_accepts_every_option() {
  jq -s '{items: (.[0].items + [.[1].items[] | select(.kind == "Secret" and .metadata.name != "landed-config")])}' \
    "$work/postgresql.json" "$work/encrypted/objects.json" >"$work/objects.json"
  mount_volumes "$work/objects.json" "$work/pod"
  cp "$work/plain/key.p8" "$work/pod/etc/landed"
  landed_accepts "$work/pod"
}

mounts_token() { jq -e '.items[] | select(.kind == "Deployment").spec.template.spec.automountServiceAccountToken' "$1" >/dev/null; }

# may ANSWER VERB RESOURCE [NAMESPACE]: what the API server says of the pod's service account.
may() { [[ $(kubectl auth can-i "$2" "$3" -n "${4:-ml}" --as system:serviceaccount:landed:landed) == "$1" ]]; }

pod_has_rights_only_for_the_jobs_that_are_listed() {
  local verb denied
  if mounts_token "$work/sqlite.json"; then fail "a pod with no kubernetesJobs has a token"; fi
  mounts_token "$work/postgresql.json" || fail "a pod with kubernetesJobs has no token"
  render postgresql -f deploy/tests/every-option.yaml --show-only templates/rbac.yaml | kubectl apply -f - >/dev/null
  eventually may yes get cronjobs/churn-score
  for verb in create get list patch; do may yes $verb jobs || fail "the pod may not $verb jobs"; done
  for denied in 'get cronjobs/other' 'patch cronjobs/churn-score' 'delete jobs' 'get secrets' 'create pods' 'create jobs landed'; do
    # shellcheck disable=SC2086
    may no $denied || fail "the pod may $denied"
  done
}
