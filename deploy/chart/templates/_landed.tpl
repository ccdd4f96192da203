{{- define "landed.name" -}}
{{ ternary .Release.Name (printf "%s-landed" .Release.Name) (contains "landed" .Release.Name) }}
{{- end }}

{{- define "landed.selector" -}}
app.kubernetes.io/name: landed
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* The name, namespace and labels of every object. More labels can follow it. */}}
{{- define "landed.metadata" -}}
name: {{ include "landed.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "landed.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "landed.image" -}}
{{- $image := .Values.image }}
{{- required "Set image.repository to where you pushed the image built from deploy/Dockerfile." $image.repository }}
{{- if $image.digest }}@{{ $image.digest }}{{ else }}:{{ $image.tag | default .Chart.AppVersion }}{{ end }}
{{- end }}

{{/* Not empty if the store is SQLite. */}}
{{- define "landed.sqlite" -}}
{{ if not (dig "store" "url" "" .Values.config) }}true{{ end }}
{{- end }}

{{- define "landed.port" -}}
{{ dig "http" "port" 8080 .Values.config }}
{{- end }}

{{- define "landed.scheme" -}}
{{ if dig "http" "tls" "" .Values.config }}https{{ else }}http{{ end }}
{{- end }}

{{/* landed.yaml: the user's, with what the pod decides. */}}
{{- define "landed.config" -}}
{{- include "landed.refusals" . }}
{{- $config := mergeOverwrite (deepCopy .Values.config) (dict "http" (dict "host" "0.0.0.0")) }}
{{- if include "landed.sqlite" . }}
  {{- $config = mergeOverwrite $config (dict "store" (dict "url" "jdbc:sqlite:/var/lib/landed/landed.db")) }}
{{- end }}
{{- toYaml $config }}
{{- end }}

{{- define "landed.refusals" -}}
{{- $config := .Values.config }}
{{- if not $config.snowflake }}
  {{- fail "Set config to your landed.yaml. The chart's examples folder has values to start from." }}
{{- end }}
{{- if not (dig "http" "tokens" "" $config) }}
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
{{- include "landed.refuseSecrets" $config }}
{{- end }}

{{/* config becomes a ConfigMap, so a secret in it must be a reference. */}}
{{- define "landed.refuseSecrets" -}}
{{- $secrets := dict "store.password" (dig "store" "password" "" .) }}
{{- range list "token" "private-key" "private-key-passphrase" }}
  {{- $_ := set $secrets (print "snowflake." .) (get $.snowflake .) }}
{{- end }}
{{- range $name, $token := .http.tokens }}
  {{- $_ := set $secrets (printf "http.tokens.%s.secret" $name) (get $token "secret") }}
{{- end }}
{{- range $name, $subscriber := .subscribers }}
  {{- range $i, $secret := toStrings (dig "webhook" "secrets" list $subscriber) }}
    {{- $_ := set $secrets (printf "subscribers.%s.webhook.secrets[%d]" $name $i) $secret }}
  {{- end }}
{{- end }}
{{- range $key, $value := .kafka }}
  {{- if or (regexMatch "(password|[.]key)$" $key) (regexMatch "(?i)(password|secret) *=" (toString $value)) }}
    {{- $_ := set $secrets (print "kafka." $key) $value }}
  {{- end }}
{{- end }}
{{- range $key, $value := $secrets }}
  {{- if and $value (not (contains "${" (toString $value))) }}
    {{- fail (printf "config.%s would be readable in a ConfigMap. Put it in a Secret, list that under secrets, and write ${file:KEY}." $key) }}
  {{- end }}
{{- end }}
{{- end }}
