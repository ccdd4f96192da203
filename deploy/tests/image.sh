# shellcheck shell=bash disable=SC2154
# The image, without an engine. Sourced by deploy/test.

root=$work/root

# The arguments of an instruction in the Dockerfile's last stage.
instruction() { tac deploy/Dockerfile | sed '/^FROM /q' | tac | sed -n "s/^$1 //p"; }

# Runs the Dockerfile's step that has a folder of the build stage mounted. A link stands for the mount.
archive_classes() {
  local from to script
  read -r from to script < <(instruction RUN | sed -n 's/^--mount=from=build,source=\(.*\),target=/\1 /p')
  ln -s "$tree/${from#/src/target/landed/}" "$root$to"
  "$root$script" >"$work/archive.log" 2>&1 || fail "the image's build could not archive its classes"
  rm "$root$to"
}

# Starts the Dockerfile's command, as its user, in a folder that stands for the container's root.
start_image() {
  local command user path unprivileged=()
  mapfile -t command < <({ instruction ENTRYPOINT && instruction CMD; } | jq -r '.[]')
  user=$(instruction USER) path=$(instruction ENV | sed -n 's/^PATH=\(.*\):.PATH$/\1/p')
  [[ $user =~ ^[1-9][0-9]*:[0-9]+$ ]] || fail "runAsNonRoot needs a numeric USER other than 0, not '$user'"
  if ((EUID == 0)); then
    chown "$user" "$root/var/lib/landed" "$root/tmp"
    unprivileged=(setpriv --reuid "${user%:*}" --regid "${user#*:}" --clear-groups --no-new-privs)
  fi
  chmod -R a-w "$root/opt" "$root/etc"
  env -i -C "$root$(instruction WORKDIR)" PATH="$root$path:$PATH" LANDED_JAVA_OPTS="-Djava.io.tmpdir=$root/tmp" \
    "${unprivileged[@]}" "${command[@]}" >"$work/events.log" 2>"$work/daemon.log" &
  daemon=$!
  eventually ready_or_ended
  get "http://$address/q/health/live" >/dev/null || fail "the image's command did not start the daemon"
}

ready_or_ended() { get "http://$address/q/health/ready" || ! kill -0 "$daemon"; }

stop_image() {
  kill "$daemon"
  wait "$daemon" || fail "the daemon did not end cleanly on SIGTERM"
}

image_delivers_an_event_as_an_unprivileged_user() {
  local from to
  "$tree/bin/landed" simulate --json deploy/tests/scenario.yaml >"$work/simulator.json" 2>"$work/simulator.log" &
  mkdir -p "$root/opt/landed" "$root/var/lib/landed" "$root/tmp"
  while read -r _ from to; do
    cp -r "$tree/${from#/src/target/landed/}" "$root$to"
  done < <(instruction COPY)
  [[ -z $(find "$root" -name 'kafka_2*' -o -name '*simulator*.jar') ]] || fail "the image has the simulator or the demo's broker"
  archive_classes
  refused 'the container image leaves out' "$root/opt/landed/bin/landed" simulate deploy/tests/scenario.yaml

  eventually grep -q url "$work/simulator.json"
  # From here on, the simulator lets in only the key that the manual's commands made.
  jq -n --arg key "$(openssl rsa -in "$work/plain/key.p8" -pubout 2>/dev/null)" '{do: "authorize", user: "LANDED", "public-key": $key}' |
    get --data-binary @- "$(jq -r .control "$work/simulator.json")" >/dev/null
  address=127.0.0.1:$(free_port)
  mkdir -p "$root/etc/landed"
  # The Kafka client must get as far as its login handler. It needs an address for that, but no broker.
  config_of sqlite -f deploy/tests/simulated.yaml \
    --set-json "config.snowflake.url=$(jq .url "$work/simulator.json")" --set "config.http.port=${address#*:}" \
    --set "config.kafka.bootstrap\.servers=127.0.0.1:$(jq .port "$work/simulator.json")" |
    sed -e "s|/var/lib/landed|$root&|" -e 's/host: 0.0.0.0/host: 127.0.0.1/' >"$root/etc/landed/landed.yaml"
  cp "$work"/plain/pod/etc/landed/{key.p8,oncall-token} "$root/etc/landed"
  mkdir "$root/etc/landed/growth"
  echo 'triggers: {growth-idle: {tables: [ecommerce.analytics.idle]}}' >"$root/etc/landed/growth/jobs.yaml"
  chmod -R a+rX "$root"

  start_image
  eventually grep -q refresh.landed.v1 "$work/events.log"
  [[ $(stat -c %u "$root/var/lib/landed/landed.db") != 0 ]] || fail "root wrote the store"
}

kafka_client_loads_a_jar_from_plugins() {
  eventually grep -q 'example.LoginHandler' "$work/daemon.log" # as a class that it cannot find
  stop_image
  chmod u+w "$root/opt/landed"
  javac -J-XX:TieredStopAtLevel=1 -proc:none -d "$work/classes" -cp "$tree/lib/lib/main/*" deploy/tests/LoginHandler.java
  mkdir -m 755 "$root/opt/landed/plugins"
  (umask 022 && jar -c -f "$root/opt/landed/plugins/login.jar" -C "$work/classes" .)

  start_image
  eventually grep -q 'The plugin was configured for PLAIN' "$work/daemon.log"
  eventually grep -q '"reason":"advanced"' "$work/events.log"
  if grep -q first-run "$work/events.log"; then fail "the store did not outlive the restart"; fi
}
