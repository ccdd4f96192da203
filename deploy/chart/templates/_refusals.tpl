{{/* Values that cannot work. helm lint prints a `fail` and goes on, so nothing here may rely on an earlier one. */}}
{{- define "landed.refusals" -}}
{{- $config := .Values.config }}
{{- if not $config.snowflake }}
  {{- fail "Set config to your landed.yaml. The chart's examples folder has values to start from." }}
{{- else if not (dig "http" "tokens" "" $config) }}
  {{- fail "Set config.http.tokens. Without a token, anyone who can reach the pod could pause triggers." }}
{{- end }}
{{- if include "landed.sqlite" . }}
  {{- if gt (int .Values.replicas) 1 }}
    {{- fail "Several replicas cannot share SQLite. Set config.store.url to jdbc:postgresql://HOST/DATABASE, or replicas to 1." }}
  {{- end }}
{{- else if not (hasPrefix "jdbc:postgresql:" $config.store.url) }}
  {{- fail "config.store.url must start with jdbc:postgresql:, even if a ${...} follows. Leave it out for SQLite on the chart's volume." }}
{{- end }}
{{- if hasKey .Values.files "landed.yaml" }}
  {{- fail "files cannot have a landed.yaml, since config becomes that file." }}
{{- end }}
{{- if gt (add (len (toYaml $config)) (len (join "" (values .Values.files)))) 1000000 }}
  {{- fail "config and files are too large for a ConfigMap, which holds 1 MiB. Use each patterns, or include files from extraVolumes." }}
{{- end }}
{{- include "landed.refuseJobsWithoutRights" . }}
{{- include "landed.refuseSecrets" (dict "path" "config" "value" (omit $config "triggers")) }}
{{- end }}

{{- define "landed.refuseJobsWithoutRights" -}}
{{- $granted := (.Values.kubernetesJobs).namespaces | default dict }}
{{- if and $granted (.Values.kubernetesJobs).createRoles (eq (include "landed.serviceAccount" .) "default") }}
  {{- fail "kubernetesJobs would let every pod of the default service account start Jobs. Set serviceAccount.name or serviceAccount.create." }}
{{- end }}
{{- range $name, $job := .Values.config.jobs }}
  {{- $target := dig "kubernetes" dict $job }}
  {{- $namespace := toString (get $target "namespace") }}
  {{- $cronJob := toString (get $target "cron-job") }}
  {{- if and $namespace $cronJob (not (hasKey $target "token-file")) (not (contains "${" (print $namespace $cronJob))) }}
    {{- $cronJobs := get $granted $namespace }}
    {{- if or (not (hasKey $granted $namespace)) (and $cronJobs (not (has $cronJob $cronJobs))) }}
      {{- fail (printf "The job %s needs rights in Kubernetes. Add %s to the list kubernetesJobs.namespaces.%s." $name $cronJob $namespace) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}

{{/* config becomes a ConfigMap, so a secret in it must be a reference. This walks `value`, which is at `path`. */}}
{{- define "landed.refuseSecrets" -}}
{{- $path := .path }}
{{- if kindIs "map" .value }}
  {{- range $key, $value := .value }}
    {{- include "landed.refuseSecrets" (dict "path" (print $path "." $key) "value" $value) }}
  {{- end }}
{{- else if kindIs "slice" .value }}
  {{- range .value }}
    {{- include "landed.refuseSecrets" (dict "path" $path "value" .) }}
  {{- end }}
{{- else if and .value (not (contains "${" (toString .value))) }}
  {{- $secrets := list
    `store\.password`
    `snowflake(\.reader)?\.(token|private-key|private-key-passphrase)`
    `http\.tokens\..+\.secret`
    `subscribers\.[^.]+\.(webhook\.secrets|slack\.url|pagerduty\.routing-key)`
    `jobs\.[^.]+\.(airflow|prefect|databricks)\.(password|token|client-secret)`
    `kafka\..*(password|\.key)` }}
  {{- $login := and (hasPrefix "config.kafka." $path) (regexMatch "(?i)(password|secret) *=" (toString .value)) }}
  {{- if or $login (regexMatch (printf `^config\.(%s)$` (join "|" $secrets)) $path) }}
    {{- fail (printf "%s would be readable in a ConfigMap. Put it in a Secret, list that under secrets, and write ${file:KEY}." $path) }}
  {{- end }}
{{- end }}
{{- end }}
