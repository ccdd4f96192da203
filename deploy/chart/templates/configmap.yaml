apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "landed.metadata" . | nindent 2 }}
data:
  {{- dict "landed.yaml" (include "landed.config" . | printf "%s\n") | merge (deepCopy .Values.files) | toYaml | nindent 2 }}
{{- range $team, $values := .Values.teams }}
{{- with $values.files }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- $name := printf "%s-team-%s" (include "landed.name" $) $team }}
  {{- include "landed.metadata" $ | fromYaml | merge (dict "name" $name) | toYaml | nindent 2 }}
data:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
