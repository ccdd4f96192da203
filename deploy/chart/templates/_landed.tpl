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

{{- define "landed.serviceAccount" -}}
{{ .Values.serviceAccount.name | default (ternary (include "landed.name" .) "default" .Values.serviceAccount.create) }}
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
  {{- /* The rest of the volume is for SQLite's log, and for what arrives between two sweeps. */}}
  {{- if not (or .Values.persistence.existingClaim (hasKey $config.store "max-size")) }}
    {{- $number := regexFind "^[0-9.]+" .Values.persistence.size }}
    {{- $_ := set $config.store "max-size" (printf "%.3f%s" (mulf $number 0.8) (trimPrefix $number .Values.persistence.size)) }}
  {{- end }}
{{- end }}
{{- range $team, $values := .Values.teams }}
  {{- $entry := dict "path" (printf "../landed-teams/%s/*.yaml" $team) "prefix" ($values.prefix | default (print $team "-")) }}
  {{- $given := $config.include | default list }}
  {{- $_ := set $config "include" (append (ternary $given (list $given) (kindIs "slice" $given)) $entry) }}
{{- end }}
{{- toYaml $config }}
{{- end }}
