# shellcheck shell=bash disable=SC2154
# The image that deploy/Dockerfile builds, run with what the chart gives a pod. Sourced by deploy/test.

image=localhost/landed-test
pod=$work/image

dockerfile_builds() {
  make_stand_in_bases
  "${buildah[@]}" build --pull-never --ignorefile deploy/Dockerfile.dockerignore -f deploy/Dockerfile -t $image \
    --build-arg BUILD_IMAGE=localhost/stand-in-maven --build-arg RUNTIME_IMAGE=localhost/stand-in-java \
    --volume "$HOME/.m2/repository:/repository" . &>"$work/build.log"
  container=$("${buildah[@]}" from --pull-never $image)
}

remove_image() { [[ -z ${container:-} ]] || { "${buildah[@]}" rm "$container" && "${buildah[@]}" rmi $image; } >/dev/null; }

in_image() { "${buildah[@]}" run "$container" -- "$@"; }

image_has_the_daemon_alone_and_its_own_user() {
  [[ $(in_image id -u) == 10001 ]] || fail "the image does not run as 10001"
  in_image test -s /opt/landed/lib/classes.jsa || fail "the image has no class archive"
  [[ -z $(in_image find /opt/landed -name 'kafka_2*' -o -name '*simulator*.jar') ]] || fail "the image has the simulator or the demo's broker"
  refused 'the container image leaves out' in_image landed simulate scenario.yaml
  refused 'Permission denied' in_image touch /opt/landed/bin/landed
}

# prepare_pod [HELM OPTION...]: writes the pod's files under $pod, and its Deployment to pod.json.
prepare_pod() {
  render sqlite -f deploy/tests/simulated.yaml --set "config.http.port=${address#*:}" \
    --set-json "config.snowflake.url=$(jq .url "$work/simulator.json")" \
    --set "config.kafka.bootstrap\.servers=$(jq -r .kafka "$work/simulator.json")" "$@" | admitted >"$work/rendered.json"
  jq -s '{items: (.[0].items + [.[1].items[] | select(.kind == "Secret" and .metadata.name == "landed")])}' \
    "$work/rendered.json" "$work/plain/objects.json" >"$work/pod.json"
  mount_volumes "$work/pod.json" "$pod"
  # A chroot shares this machine's network, and the test stays on loopback.
  sed -i 's/host: 0.0.0.0/host: 127.0.0.1/' "$pod/etc/landed/landed.yaml"
  install -d -o 10001 -g 10001 "$pod/var/lib/landed" "$pod/tmp"
  chmod -R a+rX "$pod"
}

of_container() { jq -r ".items[] | select(.kind == \"Deployment\").spec.template.spec.containers[0] | $1" "$work/pod.json"; }

probe() { get "http://$address$(of_container ".$1.httpGet.path")"; }

# start_pod [BUILDAH OPTION...]: the image's entry point, with the chart's arguments and volumes.
start_pod() {
  local command volumes
  mapfile -t command < <("${buildah[@]}" inspect --type image $image | jq -r '.OCIv1.config.Entrypoint[]' && of_container '.args[]')
  mapfile -t volumes < <(of_container ".volumeMounts[] | \"--volume=$pod\(.mountPath):\(.mountPath)\(if .readOnly then \":ro\" else \"\" end)\"")
  "${buildah[@]}" run "${volumes[@]}" "$@" "$container" -- "${command[@]}" >"$work/events.log" 2>"$work/daemon.log" &
  runner=$!
  eventually started_or_ended
  { probe readinessProbe && probe livenessProbe; } >/dev/null || fail "the pod does not answer its probes"
}

started_or_ended() { probe startupProbe || ! kill -0 "$runner"; }

stop_pod() {
  local daemon
  daemon=$(descendants "$runner" | tail -n 1)
  [[ $(ps -o comm= -p "$daemon") == java && $(ps -o ppid= -p "$daemon" | xargs ps -o comm= -p) != landed ]] ||
    fail "the JVM is not the container's first process, so it would not get SIGTERM"
  kill "$daemon"
  wait "$runner" || fail "the daemon did not end cleanly on SIGTERM"
}

# The landed events that the broker has.
on_kafka() {
  java -XX:TieredStopAtLevel=1 -cp "$tree/lib/lib/main/*:$tree/lib/lib/boot/*" deploy/tests/ReadTopic.java \
    "$(jq -r .kafka "$work/simulator.json")" refresh-landed 2>"$work/reader.log"
}

first_runs_on_kafka() { on_kafka | jq -s '[.[] | select(.subject == "executive-dashboard" and .data.reason == "first-run")] | length'; }

image_logs_in_and_sends_an_event_to_kafka() {
  "$tree/bin/landed" simulate --json --kafka "$(free_port)" deploy/tests/scenario.yaml >"$work/simulator.json" 2>"$work/simulator.log" &
  eventually grep -q url "$work/simulator.json"
  # From here on, the simulator lets in only the key that the manual's commands made.
  jq -n --arg key "$(openssl rsa -in "$work/plain/key.p8" -pubout 2>/dev/null)" '{do: "authorize", user: "LANDED", "public-key": $key}' |
    get --data-binary @- "$(jq -r .control "$work/simulator.json")" >/dev/null
  address=127.0.0.1:$(free_port)
  prepare_pod

  start_pod
  eventually grep -q '"reason":"advanced"' "$work/events.log"
  [[ $(first_runs_on_kafka) == 1 ]] || fail "the broker does not have the first event once"
  [[ $(stat -c %u "$pod/var/lib/landed/landed.db") == 10001 ]] || fail "the image's user did not write the store"
}

image_stops_on_sigterm_and_keeps_its_store() {
  stop_pod
  start_pod
  eventually grep -q '"reason":"advanced"' "$work/events.log"
  [[ $(first_runs_on_kafka) == 1 ]] || fail "the store did not outlive the restart"
  stop_pod
}

kafka_client_loads_a_jar_from_plugins() {
  javac -J-XX:TieredStopAtLevel=1 -proc:none -d "$work/classes" -cp "$tree/lib/lib/main/*" deploy/tests/LoginHandler.java
  mkdir "$pod/plugins"
  jar -c -f "$pod/plugins/login.jar" -C "$work/classes" .
  prepare_pod -f deploy/tests/plugin.yaml

  start_pod --volume "$pod/plugins:/opt/landed/plugins:ro"
  eventually grep -q 'The plugin was configured for PLAIN' "$work/daemon.log"
  stop_pod
}
