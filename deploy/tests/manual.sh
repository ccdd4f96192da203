# shellcheck shell=bash disable=SC2154
# Runs the manual's own commands, up to where a container would start. Sourced by deploy/test.

# commands PAGE TEXT: the page's sh block that has the text.
commands() {
  awk -v text="$2" '
    /^```/ { if (inside && index(block, text)) { printf "%s", block; found = 1; exit }; inside = $0 == "```sh"; block = ""; next }
    inside { block = block $0 "\n" }
    END { exit !found }' "docs/$1"
}

# follow FOLDER PAGE TEXT: runs that block there. What would act in a container is left out.
follow() {
  local block
  block=$(commands "$2" "$3") || fail "docs/$2 has no commands with '$3'"
  block=$(grep -vE '^(docker compose|kubectl exec) ' <<<"${block//REGISTRY/example.com}")
  env -C "$1" bash -euo pipefail -c "$block" &>"$work/manual.log" || fail "the commands with '$3' in docs/$2"
}

# A reader's checkout, with a key that is plain or encrypted.
make_the_key() {
  local reader=$work/$1
  mkdir -p "$reader/deploy/compose"
  cp -r $chart "$reader/deploy"
  cp -r deploy/compose/{compose.yaml,config} "$reader/deploy/compose"
  follow "$reader" snowflake.md 'openssl genrsa'
  if [[ $1 == encrypted ]]; then
    openssl rand -hex 24 >"$reader/key-passphrase"
    openssl pkcs8 -topk8 -v2 aes-256-cbc -passout "file:$reader/key-passphrase" -in "$reader/key.p8" -out "$reader/new.p8"
    mv "$reader/new.p8" "$reader/key.p8"
  fi
}

compose_config() { env -i -C "$work/$1/deploy/compose" "$(command -v docker-compose)" config --format json; }

check_with_composes_variables() {
  local variables
  compose_config "$1" | jq -j '.services.landed.environment | to_entries[] | "\(.key)=\(.value)\u0000"' >"$work/variables"
  mapfile -d '' variables <"$work/variables"
  env "${variables[@]}" "$tree/bin/landed" check -c "$work/$1/deploy/compose/config/landed.yaml"
}

compose_steps_give_a_configuration_that_loads() {
  refused 'set it in .env' compose_config "$1"
  follow "$work/$1" deploying.md 'docker compose up'
  if [[ $1 == encrypted ]]; then
    refused passphrase check_with_composes_variables "$1"
    follow "$work/$1" deploying.md SNOWFLAKE_PRIVATE_KEY_PASSPHRASE
  fi
  check_with_composes_variables "$1" >"$work/check.log"
}

# helm_steps_give_a_configuration_that_loads KEY EXAMPLE
helm_steps_give_a_configuration_that_loads() {
  local reader=$work/$1
  kubectl create namespace "$1" >/dev/null
  kubectl config set-context --current --namespace "$1" >/dev/null
  cp "$chart/examples/$2.yaml" "$reader/values.yaml"
  if [[ $2 == postgresql ]]; then follow "$reader" deploying.md 'secret generic landed-database'; fi
  follow "$reader" deploying.md 'helm install'
  if [[ $1 == encrypted ]]; then follow "$reader" deploying.md from-file=key-passphrase; fi
  kubectl get deployments,configmaps,secrets -o json >"$reader/objects.json"
  kubectl config set-context --current --namespace landed >/dev/null
  mount_volumes "$reader/objects.json" "$reader/pod"
  landed_accepts "$reader/pod"
}

# Docker builds for the machine that it runs on, which is often not the one that will run the image.
every_build_in_the_manual_names_its_platform() {
  if grep -rE 'docker build +[^ `]' docs deploy/Dockerfile | grep -v -- '--platform linux/amd64'; then fail "a build has no --platform"; fi
  commands recipes/inside-snowflake.md 'docker build --platform linux/amd64' >/dev/null || fail "the recipe for Snowflake has no build"
}
